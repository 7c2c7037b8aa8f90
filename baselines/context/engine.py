"""The context of mentions: find cues, work out their scopes, and give each mention the nearest."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from baselines.context.attributes import DEFAULTS, NAMES, NEGATION
from baselines.context.cues import BY_DATE, Cue, load_cues
from baselines.context.dates import doctime_of, read_header
from baselines.context.finder import CueFinder
from baselines.context.grammar import grammar_for
from baselines.context.layout import Layout
from baselines.context.links import link
from baselines.context.marks import find_marks
from baselines.records import NO_ATTRIBUTES, Attribute
from baselines.text.arrays import Ints
from baselines.text.words import Words


class Decision(NamedTuple):
    """A cue's word on a mention. `start` and `end` are offsets in the mention's own text."""

    mention: int
    attribute: str
    value: str
    start: int
    end: int
    cue: Cue | None
    phrase: str


class Context:
    """`doctimes` replaces, for a header's report type, the DocTime of mentions with no cue."""

    def __init__(
        self, layers: Sequence[Sequence[Cue]], lang: str, doctimes: Mapping[str, str] | None = None
    ):
        self.layers, self.lang, self.doctimes = layers, lang, dict(doctimes or {})
        self._grammar = grammar_for(lang)
        self._finder = CueFinder(layers, self._grammar, lang)

    def __reduce__(self) -> tuple[object, ...]:
        return Context, (self.layers, self.lang, self.doctimes)

    @classmethod
    def load(cls, lang: str, cue_files: Sequence[Path] = (), shipped: bool = True) -> "Context":
        if shipped and not cue_files:
            return cls._shipped(lang)
        return cls(load_cues(lang, cue_files, shipped), lang)

    @classmethod
    @lru_cache
    def _shipped(cls, lang: str) -> Self:
        return cls(load_cues(lang), lang)

    def assess(
        self, words: Words, starts: Ints, ends: Ints, owners: Ints | None = None
    ) -> list[Mapping[str, Attribute]]:
        """The attributes, less defaults, of the mentions at these positions in `words.text`.

        For discontinuous mentions, pass their fragments, and in `owners` the index of the mention
        that each belongs to. A cue between two fragments then counts.
        """
        owners = np.arange(len(starts)) if owners is None else owners
        found: defaultdict[int, dict[str, Attribute]] = defaultdict(dict)
        documents = np.zeros(owners.max(initial=-1) + 1, np.int64)
        documents[owners] = words.document_of(starts)
        headers = [read_header(text, self._grammar) for text in words.texts]
        for mention, name, value, start, end, _, _ in self._decide(words, starts, ends, owners):
            if value == BY_DATE:
                document = documents[mention]
                written = words.texts[document][start:end]
                value = doctime_of(written, headers[document], self._grammar)
            if value != DEFAULTS[name]:
                cues = [] if name == "doctime" else [[start, end]]
                found[mention].setdefault(name, {"value": value, "cues": cues})
        if any(headers):
            for mention, document in enumerate(documents.tolist()):
                header = headers[document]
                usual = header and self.doctimes.get(header.kind, header.doctime)
                if usual and usual != DEFAULTS["doctime"]:
                    found[mention].setdefault("doctime", {"value": usual, "cues": []})
        return list(map(found.get, range(len(documents)), repeat(NO_ATTRIBUTES)))

    def explain(self, words: Words, starts: Ints, ends: Ints, owners: Ints) -> list[Decision]:
        """Which cue decided each attribute of each mention."""
        return list(map(Decision._make, self._decide(words, starts, ends, owners)))

    def _decide(
        self, words: Words, starts: Ints, ends: Ints, owners: Ints
    ) -> Iterator[tuple[int, str, str, int, int, Cue | None, str]]:
        first, last = words.covered(starts, ends)
        has_words = first <= last
        if not has_words.any():
            return
        first, last, owners = first[has_words], last[has_words], owners[has_words]
        starts, ends = starts[has_words], ends[has_words]
        layout = Layout(words, self._grammar, first, last)
        finder = self._finder
        hits = finder.find(layout)
        links = link(layout, hits, finder.is_stop[hits.cue], first, last, owners)
        won = hits.take(links.hit)
        cue_starts, cue_ends = words.starts[won.first], words.ends[won.last]
        offsets = words.offsets[words.document_of(cue_starts)]
        cues = [finder.cues[index] for index in won.cue.tolist()]
        yield from zip(
            links.mention.tolist(),
            map(NAMES.__getitem__, won.attribute.tolist()),
            [cue.value for cue in cues],
            (cue_starts - offsets).tolist(),
            (cue_ends - offsets).tolist(),
            cues,
            map(finder.phrases.__getitem__, won.phrase.tolist()),
            strict=True,
        )
        offsets = words.offsets[words.document_of(starts)]
        denied = set(links.mention[won.attribute == NEGATION].tolist())
        for index, name, start, end in find_marks(layout, starts, ends, first, last):
            if (owner := int(owners[index])) not in denied:
                offset = int(offsets[index])
                yield owner, name, "yes", int(start) - offset, int(end) - offset, None, ""
