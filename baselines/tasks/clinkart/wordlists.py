"""What the lists in gazetteers/ say about each token of a sentence."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from baselines.errors import InputError
from baselines.resources import shipped_rows, shipped_words
from baselines.tasks.clinkart.tokens import Sentence
from baselines.text.folding import folding_for

QUALITATIVE = frozenset({"polar", "normal", "level", "quality"})
NOUNS = frozenset(
    {"head", "test", "exam", "measure", "dimension", "finding", "sign", "change", "carrier"}
    | {"germ", "anatomy", "drug", "person", "date", "treatment"}
)
_INFLECTED = QUALITATIVE | NOUNS | {"modifier"}
_SHORTEST_STEM = 3
_LONGEST_TERM = 8
_PIECE = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f]|(?<=\D)\.(?=\D))+|\d+|[^\s\-–'’]")

Key = tuple[str, ...]


class Word(NamedTuple):
    """A token, or the tokens of a listed expression that is not a noun."""

    start: int
    end: int
    written: str
    stem: str
    kind: str
    """Its class in the lists, or that of the term that it is part of; empty if it has none."""
    term: str = ""
    place: int = 0
    """Its position among the tokens of that term."""
    size: int = 1
    inner: str = ""
    """Within a longer term, the class that it would have alone."""


class WordLists:
    def __init__(self, lang: str, head_last: bool, more_tests: Sequence[str] = ()):
        self.lang, self.head_last = lang, head_last
        self._fold = folding_for(lang).fold
        self._pieces = lru_cache(1 << 16)(self._cut)
        self._stems = lru_cache(1 << 16)(self._stem_pieces)
        rows = _own_and_shared_rows("lab-words", lang)
        self._endings: dict[str, tuple[str, ...]] = {}
        for term, kind in rows:
            if kind.endswith("ending"):
                self._endings[kind] = (*self._endings.get(kind, ()), self._fold(term))
        self._exact: dict[Key, tuple[str, str]] = {}
        self._stemmed: dict[Key, tuple[str, str]] = {}
        self._prefixes: set[Key] = set()
        self._capitalised_tests: set[str] = set()
        # The first row for a spelling stands.
        for term, kind in [
            *(row for row in rows if row[1] not in self._endings),
            *((term, "test") for term in [*shipped_words("lab-tests", lang), *more_tests]),
            *((term, "anatomy") for term in shipped_words("anatomy", lang)),
            *((term, "drug") for term in shipped_words("drugs", lang)),
        ]:
            self._add(term, kind)
        units = _own_and_shared_rows("lab-units", lang)
        self._units = {"".join(self._pieces(unit)): kind for unit, kind in units}

    def _cut(self, written: str) -> Key:
        return tuple(self._fold(piece) or piece for piece in _PIECE.findall(written))

    def _stem_pieces(self, written: str) -> Key:
        return tuple(map(self._stem, self._pieces(written)))

    def _stem(self, piece: str) -> str:
        lengths = [len(end) for end in self._endings.get("ending", ()) if piece.endswith(end)]
        cut = max((n for n in lengths if len(piece) - n >= _SHORTEST_STEM), default=0)
        return piece[: len(piece) - cut]

    def _add(self, term: str, kind: str) -> None:
        exact, stems = self._pieces(term), self._stems(term)
        self._exact.setdefault(exact, (term, kind))
        if kind in _INFLECTED and not term.isupper():
            self._stemmed.setdefault(stems, (term, kind))
        elif kind == "test":
            self._capitalised_tests.add(term)
        self._prefixes.update(stems[:length] for length in range(1, len(stems) + 1))

    def unit_kind(self, written: str) -> str:
        """What the word measures if it is a unit, perhaps with a case ending; else empty."""
        whole = "".join(self._pieces(written))
        bare = [whole.removesuffix(end) for end in self._endings.get("ending", ()) if end[1:]]
        return next(filter(None, map(self._units.get, [whole, self._stem(whole), *bare])), "")

    def is_plural(self, word: Word) -> bool:
        return word.written.lower().endswith(self._endings.get("plural ending", ()))

    def ending(self, word: Word) -> str:
        """The inflection, which shows number and gender."""
        piece = (self._pieces(word.written) or ("",))[-1]
        return piece[len(self._stem(piece)) :]

    def is_ending(self, written: str) -> bool:
        return len(written) > 1 and written in self._endings.get("ending", ())

    def ending_kind(self, word: Word) -> str:
        """What an unlisted word's ending suggests, such as `test` for one in -emia."""
        folded = "".join(self._pieces(word.written))
        for kind in ("test", "finding", "sign", "adverb", "verb", "locative", "adjective"):
            if folded[_SHORTEST_STEM:].endswith(self._endings.get(f"{kind} ending", ())):
                return kind
        return ""

    def words(self, text: str, sentence: Sentence) -> list[Word]:
        written = [text[start:end] for start, end in sentence]
        words: list[Word] = []
        at = 0
        while at < len(written):
            size, term, kind = self._longest_term(written[at : at + _LONGEST_TERM])
            spans = sentence[at : at + size]
            if kind not in NOUNS:
                spans = [(spans[0][0], spans[-1][1])]
            for place, (start, end) in enumerate(spans):
                token = text[start:end]
                stem = " ".join(self._stems(token))
                inner = self._longest_term([token])[2] if len(spans) > 1 else ""
                words.append(Word(start, end, token, stem, kind, term, place, len(spans), inner))
            at += size
        return words

    def _longest_term(self, tokens: list[str]) -> tuple[int, str, str]:
        """The number of tokens, the term and its class."""
        best = None
        exact: Key = ()
        stems: Key = ()
        for size, token in enumerate(tokens, 1):
            exact, stems = exact + self._pieces(token), stems + self._stems(token)
            if stems not in self._prefixes or (size == 1 and not stems):
                break
            if self._pieces(token) and (
                found := self._exact.get(exact) or self._stemmed.get(stems)
            ):
                best = size, *found
        first = tokens[0]
        if best is None:
            return 1, *self._compound(first)
        if best[0] == 1 and best[2] not in NOUNS and first in self._capitalised_tests:
            return 1, first, "test"
        return best

    def _compound(self, token: str) -> tuple[str, str]:
        """An unlisted compound, or a word with an elided article, goes by a noun within it."""
        parts = re.split("[-–']", token)
        for part in reversed(parts) if self.head_last else parts:
            found = self._exact.get(self._pieces(part)) or self._stemmed.get(self._stems(part))
            if found and found[1] in NOUNS and not token[0].isdigit():
                return found
        return "", ""


def _own_and_shared_rows(name: str, lang: str) -> list[tuple[str, str]]:
    rows = shipped_rows(name, lang) + shipped_rows(name, "")
    if short := next((row for row in rows if len(row) < 2), None):
        raise InputError(f"{short[0]!r} needs a tab and a class after it", f"{name}.tsv")
    return [(row[0].strip(), row[1].strip()) for row in rows]
