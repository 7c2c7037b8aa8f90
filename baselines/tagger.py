"""The pipeline: fold, find candidates, select, add context.

A stage is imported only where it is used, so that a plain tagger starts fast.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from baselines.errors import InputError
from baselines.lexicon.entries import DEFAULT_LABEL, vocabulary_entries
from baselines.lexicon.gazetteer import BOUNDARIES, CALIBRATION, EXCLUDED, Gazetteer
from baselines.limits import MAX_DOCUMENT_CHARACTERS
from baselines.matching.finder import Finder
from baselines.matching.mentions import MentionBuilder
from baselines.matching.selection import select
from baselines.records import Mention
from baselines.settings import Settings
from baselines.text.batches import batched
from baselines.text.words import Words

if TYPE_CHECKING:
    from baselines.context.engine import Context

_State = tuple[Gazetteer, Settings, "Context | None"]


class Tagger:
    """Finds a gazetteer's terms in texts. Keyword arguments override the gazetteer's `Settings`.

    `cues` are files of context cues, and switch context on. They add to the shipped cues unless
    `shipped_cues` is off.
    """

    def __init__(
        self,
        gazetteer: Gazetteer,
        *,
        cues: Sequence[str | Path] = (),
        shipped_cues: bool = True,
        **settings: Any,
    ):
        chosen = gazetteer.settings.updated({"context": True} | settings if cues else settings)
        context = None
        if chosen.context:
            from baselines.context.engine import Context

            context = Context.load(gazetteer.lang, [Path(c) for c in cues], shipped_cues)
        self.__setstate__((gazetteer, chosen, context))

    def __getstate__(self) -> _State:
        # Pickling an automaton leaks memory, so another process builds its own.
        return self.gazetteer, self.settings, self._context

    def __setstate__(self, state: _State) -> None:
        self.gazetteer, self.settings, self._context = state
        gazetteer = self.gazetteer
        self._finder = Finder(gazetteer, self.settings)
        self._calibration = None
        if CALIBRATION in gazetteer.models:
            from baselines.matching.calibration import Calibration

            self._calibration = Calibration(gazetteer, self._finder.term_stems)
        self._boundaries = None
        if self.settings.grow and BOUNDARIES in gazetteer.models:
            from baselines.matching.boundaries import Boundaries

            self._boundaries = Boundaries(gazetteer, self.settings)
        self._exclusions = None
        if EXCLUDED in gazetteer.models:
            from baselines.matching.exclusions import Exclusions

            self._exclusions = Exclusions(gazetteer.models[EXCLUDED], gazetteer.lang)
        self._builder = MentionBuilder((self._boundaries or gazetteer).entries)

    @classmethod
    def from_terms(
        cls, terms: Iterable[str], lang: str = "en", *, label: str = DEFAULT_LABEL, **options: Any
    ) -> Self:
        _refuse_one_string(terms, "term")
        entries = vocabulary_entries(((_string(t, "term").strip(), label, ()) for t in terms), "")
        return cls(Gazetteer.build(entries, lang, _merging_settings(options)), **options)

    @classmethod
    def load(
        cls,
        path: str | Path,
        lang: str | None = None,
        *,
        label: str = DEFAULT_LABEL,
        **options: Any,
    ) -> Self:
        """From a gazetteer saved by `baselines build`, a term table, or a shipped list's name."""
        from baselines.lexicon.sources import open_gazetteer

        return cls(open_gazetteer(path, lang, _merging_settings(options), label), **options)

    def tag(self, text: str) -> list[Mention]:
        return next(self.tag_many([text]))

    def tag_many(self, texts: Iterable[str]) -> Iterator[list[Mention]]:
        """Lazily, one list for each text, in order. Much faster than `tag` on short texts."""
        _refuse_one_string(texts, "text")
        return chain.from_iterable(map(self._tag_batch, batched(texts, _length)))

    def _tag_batch(self, texts: Sequence[str]) -> Iterator[list[Mention]]:
        words = Words(texts, self.gazetteer.lang)
        found, rankings = self._finder.find(words), None
        if self._calibration and self._boundaries:
            found = self._boundaries.redraw(words, self._calibration.score(words, found, 0).found)
        elif self._calibration:
            found, rankings = self._calibration.score(words, found, self.settings.min_score)
        elif self.settings.min_score:
            found = found.take(found.score >= self.settings.min_score)
        found = select(words, found, self.settings.nested)
        if self.settings.acronyms and not rankings:
            from baselines.matching.acronyms import with_acronyms

            found = select(words, with_acronyms(words, found), self.settings.nested)
        if self._exclusions:
            found = self._exclusions.apply(words, found)
        attributes = self._context.assess(words, *found.fragments(words)) if self._context else None
        return self._builder.build(words, found, rankings, attributes)


def _merging_settings(options: dict[str, Any]) -> Settings:
    """The case rule decides which terms are one entry, so it must be known while building."""
    return Settings().updated({"case": options.get("case", "auto")})


def _refuse_one_string(values: Iterable[str], kind: str) -> None:
    if isinstance(values, str):
        raise TypeError(f"{kind}s must be several strings, such as a list, and not one string")


def _string(value: object, kind: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"a {kind} must be a string, not {type(value).__name__}")
    return value


def _length(text: str) -> int:
    if (length := len(_string(text, "text"))) > MAX_DOCUMENT_CHARACTERS:
        limit = f"the limit of {MAX_DOCUMENT_CHARACTERS:,}"
        raise InputError(f"a text of {length:,} characters is past {limit}")
    return length
