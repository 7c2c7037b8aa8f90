"""Documents, mentions and relations. Offsets count code points, and ends are exclusive."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, NoReturn, TypedDict

Span = tuple[int, int]


class Attribute(TypedDict):
    value: str
    cues: list[list[int]]


class _NoAttributes(dict[str, Attribute]):
    """An empty dict that all plain mentions share, so it refuses changes."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("a Mention is immutable: use mention._replace(attributes=...)")

    __setitem__ = __ior__ = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return 0


NO_ATTRIBUTES: Mapping[str, Attribute] = _NoAttributes()


class Mention(NamedTuple):
    """A stretch of text. If it has `fragments`, then `start`, `end` and `text` envelop them."""

    start: int
    end: int
    text: str
    label: str = ""
    codes: tuple[str, ...] = ()
    term: str = ""
    """The gazetteer entry behind the mention."""
    source: str = ""
    """How it was found: exact, variant, gapped, fuzzy, acronym, or the name of a rule."""
    score: float = 1.0
    attributes: Mapping[str, Attribute] = NO_ATTRIBUTES
    """Context attributes by name. Default values are left out."""
    fragments: tuple[Span, ...] = ()
    code_scores: tuple[float, ...] = ()
    """One score for each code, where the gazetteer was calibrated."""

    @property
    def spans(self) -> tuple[Span, ...]:
        return self.fragments or ((self.start, self.end),)


class Relation(NamedTuple):
    """A link between two mentions of a document, by their indexes."""

    type: str
    origin: int
    target: int


class Document(NamedTuple):
    id: str
    text: str
    mentions: Sequence[Mention] = ()
    relations: Sequence[Relation] = ()
