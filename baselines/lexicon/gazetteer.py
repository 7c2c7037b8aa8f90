"""A language's terms, with whatever training learned about them."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np

from baselines.errors import InputError
from baselines.lexicon.casing import case_pattern, is_short_with_capitals
from baselines.lexicon.descriptions import with_short_forms
from baselines.lexicon.entries import Entry, merge
from baselines.limits import MAX_TERM_CHARACTERS, MAX_TERMS
from baselines.resources import check_language
from baselines.settings import Case, Settings
from baselines.text.arrays import Flags, Hashes, ranges
from baselines.text.gaps import Gap, Gaps
from baselines.text.phrases import Phrases, sequence_hashes

CALIBRATION, BOUNDARIES, EXCLUDED = "calibration", "boundaries", "excluded"
"""The keys of `Gazetteer.models`. Terms never to tag stand there, since a rule may find them."""


@dataclasses.dataclass(frozen=True)
class Gazetteer:
    entries: Sequence[Entry]
    lang: str
    settings: Settings = dataclasses.field(default_factory=Settings)
    """The switches that it was built for."""
    models: Mapping[str, Any] = dataclasses.field(default_factory=dict)
    """What each learner found, as plain JSON values under the learner's name."""

    @classmethod
    def build(cls, entries: Iterable[Entry], lang: str, settings: Settings | None = None) -> Self:
        """Merge the entries that match the same texts, and drop those with no word."""
        raw = cls(with_short_forms(entries, check_language(lang)), lang, settings or Settings())
        raw._check_limits()
        keys = raw.keys
        _, inverse, sizes = np.unique(keys, return_inverse=True, return_counts=True)
        has_words = raw.phrases.lengths > 0
        shared = (has_words & (sizes[inverse] > 1)).nonzero()[0].tolist()
        if has_words.all() and not shared:
            return raw
        cased = raw.keeps_case(raw.settings.case)
        groups: defaultdict[object, list[int]] = defaultdict(list)
        for index in shared:
            pattern = case_pattern(raw.entries[index].term) if cased[index] else None
            groups[keys[index], pattern].append(index)
        merged, keep = list(raw.entries), has_words
        for indexes in groups.values():
            merged[indexes[0]] = merge([raw.entries[index] for index in indexes])
            keep[indexes[1:]] = False
        kept = [merged[index] for index in keep.nonzero()[0].tolist()]
        # Between entries for one span the earlier wins, so MG goes before Mg, and Mg before mg.
        kept.sort(key=lambda entry: -entry.cased * (1 + entry.term.isupper()))
        return cls(kept, lang, raw.settings)

    def __reduce__(self) -> tuple[object, ...]:
        return Gazetteer, (self.entries, self.lang, self.settings, self.models)

    def _check_limits(self) -> None:
        if len(self.entries) > MAX_TERMS:
            raise InputError(f"{len(self.entries):,} terms are past the limit of {MAX_TERMS:,}")
        for entry in self.entries:
            if len(entry.term) > MAX_TERM_CHARACTERS:
                cause = f"is past the limit of {MAX_TERM_CHARACTERS:,} characters"
                raise InputError(f"the term {entry.term[:40]!r}… {cause}", entry.source or None)

    def without(self, terms: Iterable[str]) -> Self:
        """The gazetteer less every entry whose words are those of one of the terms."""
        excluded = sorted({*terms, *self.models.get(EXCLUDED, ())})
        unwanted = Phrases.of(excluded, self.lang)
        dropped = np.isin(
            sequence_hashes(self.phrases.hashes, self.phrases.bounds),
            sequence_hashes(unwanted.hashes, unwanted.bounds),
        )
        kept = [self.entries[index] for index in (~dropped).nonzero()[0].tolist()]
        return dataclasses.replace(self, entries=kept, models={**self.models, EXCLUDED: excluded})

    @cached_property
    def phrases(self) -> Phrases:
        return Phrases.of((entry.term for entry in self.entries), self.lang)

    @cached_property
    def keys(self) -> Hashes:
        """A hash of each entry's words and signs."""
        hashes, gaps, bounds = self.phrases
        return sequence_hashes(hashes + (gaps & Gap.SIGN), bounds)

    @cached_property
    def term_gaps(self) -> Gaps:
        """What follows each word of `phrases`, in any of the term's spellings."""
        others = [(i, s) for i, entry in enumerate(self.entries) for s in entry.spellings]
        spelt = Phrases.of((spelling for _, spelling in others), self.lang)
        owners = np.array([index for index, _ in others], np.int64)
        gaps = self.phrases.gaps.copy()
        np.bitwise_or.at(gaps, ranges(self.phrases.bounds[owners], spelt.lengths)[0], spelt.gaps)
        return gaps

    def keeps_case(self, case: Case) -> Flags:
        if case == "auto":
            return np.array([entry.cased for entry in self.entries], np.bool_)
        if case == "short":
            return np.array([is_short_with_capitals(e.term) for e in self.entries], np.bool_)
        return np.full(len(self.entries), case == "exact")
