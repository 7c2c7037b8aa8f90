"""The pipeline: fold, find candidates, select, add context."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from baselines.errors import InputError
from baselines.lexicon.entries import DEFAULT_LABEL, vocabulary_entries
from baselines.lexicon.gazetteer import EXCLUDED, Gazetteer
from baselines.limits import MAX_DOCUMENT_CHARACTERS
from baselines.matching.acronyms import with_acronyms
from baselines.matching.boundaries import MODEL as BOUNDARIES
from baselines.matching.boundaries import Boundaries
from baselines.matching.calibration import MODEL, Calibration
from baselines.matching.exclusions import Exclusions
from baselines.matching.finder import Finder
from baselines.matching.mentions import MentionBuilder
from baselines.matching.selection import select
from baselines.records import Mention
from baselines.settings import Settings
from baselines.text.words import Words, batched

if TYPE_CHECKING:
    from baselines.context.engine import Context

_State = tuple[Gazetteer, Settings, "Context | None"]


class Tagger:
    """Finds a gazetteer's terms in texts. Keyword arguments override the gazetteer's `Settings`.

    `cues` are files of context cues; they add to the shipped ones unless `shipped_cues` is off.
    """

    def __init__(
        self,
        gazetteer: Gazetteer,
        *,
        cues: Sequence[str | Path] = (),
        shipped_cues: bool = True,
        **settings: Any,
    ):
        chosen, context = gazetteer.settings.updated(settings), None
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
        if MODEL in gazetteer.models:
            self._calibration = Calibration(gazetteer, self._finder.term_stems)
        self._boundaries = None
        if self.settings.grow and BOUNDARIES in gazetteer.models:
            self._boundaries = Boundaries(gazetteer, self.settings)
        self._exclusions = None
        if EXCLUDED in gazetteer.models:
            self._exclusions = Exclusions(gazetteer.models[EXCLUDED], gazetteer.lang)
        self._builder = MentionBuilder((self._boundaries or gazetteer).entries)

    @classmethod
    def from_terms(
        cls, terms: Iterable[str], lang: str = "en", *, label: str = DEFAULT_LABEL, **options: Any
    ) -> Self:
        _require_strings(terms, "terms")
        entries = vocabulary_entries(((term.strip(), label, ()) for term in terms), "")
        return cls(Gazetteer.build(entries, lang, _merging_settings(options)), **options)

    @classmethod
    def load(cls, path: str | Path, lang: str | None = None, **options: Any) -> Self:
        """From a gazetteer saved by `baselines build`, a term table, or a shipped list's name."""
        from baselines.lexicon.sources import open_gazetteer

        return cls(open_gazetteer(path, lang, _merging_settings(options)), **options)

    def tag(self, text: str) -> list[Mention]:
        return self._tag_batch([text])[0]

    def tag_many(self, texts: Iterable[str]) -> Iterator[list[Mention]]:
        """Lazily, one list for each text, in order. Much faster than `tag` on short texts."""
        _require_strings(texts, "texts")
        return (mentions for batch in batched(texts, len) for mentions in self._tag_batch(batch))

    def _tag_batch(self, texts: Sequence[str]) -> list[list[Mention]]:
        if (longest := max(map(len, texts))) > MAX_DOCUMENT_CHARACTERS:
            limit = f"the limit of {MAX_DOCUMENT_CHARACTERS:,}"
            raise InputError(f"a text of {longest:,} characters is past {limit}")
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
            found = select(words, with_acronyms(words, found), self.settings.nested)
        if self._exclusions:
            found = self._exclusions.apply(words, found)
        attributes = self._context.assess(words, *found.fragments(words)) if self._context else None
        return self._builder.build(words, found, rankings, attributes)


def _merging_settings(options: dict[str, Any]) -> Settings:
    """The case rule decides which terms are one entry, so it must be known while building."""
    return Settings().updated({"case": options.get("case", "auto")})


def _require_strings(values: Iterable[str], name: str) -> None:
    if isinstance(values, str):
        raise TypeError(f"{name} must be several strings, such as a list, and not one string")
