"""The readable traits of the words in and around spans."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from struct import Struct

import numpy as np

from baselines.lexicon.stems import stemmer_for
from baselines.matching.acronyms import definitions
from baselines.matching.anchors import Lattice, characters_of
from baselines.matching.heads import LEVELS, VIEWS
from baselines.matching.lattice import BARRIER
from baselines.matching.roles import REACH
from baselines.matching.traits import Trait, renumbered
from baselines.settings import Settings
from baselines.text.arrays import Flags, Floats, Ints, ranges
from baselines.text.gaps import Gap, Gaps, has
from baselines.text.words import Words

_SPELLING = ("word", "stem", "last 2", "last 3", "last 5", "first 4", "first 6", "class")
LEXICAL = frozenset((*_SPELLING, "pair", "classes", "after match"))
"""The traits with many rare values."""
_PACKED = Struct(f"{len(_SPELLING)}q")

_SCORE_EDGES = (0.0, 0.03, 0.1, 0.25, 0.5, 0.75, 0.9)
SCORES = ("none", *(f"from {edge}" for edge in _SCORE_EDGES))
_CASES = ("lower case", "Capital", "mixeD", "CAPITALS")
_SHAPES = (*_CASES, *(f"{case} with digit" for case in _CASES), "number")
_GAPS = {
    "stop": BARRIER,
    "comma": Gap.COMMA,
    "colon": Gap.COLON,
    "(": Gap.OPEN,
    ")": Gap.CLOSE,
    "slash": Gap.SLASH,
    "dash": Gap.DASH,
    "symbol": Gap.SYMBOL,
    "dot": Gap.DOT,
}


@cache
def _gap_kinds() -> Ints:
    gaps = np.arange(1 << 16)
    return np.select([gaps & flags > 0 for flags in _GAPS.values()], range(len(_GAPS)), len(_GAPS))


def _gap_trait(name: str, gaps: Gaps) -> Trait:
    return Trait.of(name, (*_GAPS, "space"), _gap_kinds().take(gaps))


def score_levels(scores: Floats) -> Ints:
    """Indexes in `SCORES`."""
    return np.searchsorted(_SCORE_EDGES, scores, "right")


def _spelling(word: str, lang: str) -> tuple[str, ...]:
    """The values of `_SPELLING`. The class is the ending, which hints at the part of speech."""
    if word.isdigit():
        return (word if len(word) == 1 else "0" * min(len(word), 4), *[""] * 6, "0")
    stem = stemmer_for(lang).stem(word)
    parts = (word[-2:], word[-3:], word[-5:], word[:4], word[:6])
    affixes = [part if stem and len(part) < len(word) else "" for part in parts]
    return (word, stem, *affixes, word if not stem else "-" + word[-2:] * (len(word) > 4))


@cache
def _spelling_keys(lang: str) -> Callable[[str], bytes]:
    return lru_cache(maxsize=1 << 17)(lambda word: _PACKED.pack(*map(hash, _spelling(word, lang))))


class WordTraits:
    """Words are counted among `places`: those in a span, or near one."""

    def __init__(self, words: Words, lattice: Lattice, settings: Settings):
        self._words, self.lattice, self._acronyms = words, lattice, settings.acronyms
        self.list_names = (*settings.anchor_lists, *settings.hint_lists)
        size = len(words)
        # One more on the left, since a word's traits take in the word before it.
        opened = np.bincount((lattice.first - REACH - 1).clip(0), minlength=size)
        closed = np.bincount(lattice.last + REACH + 1, minlength=size)[:size]
        is_place = (opened - closed).cumsum() > 0
        self.places = is_place.nonzero()[0]
        self._numbers = is_place.cumsum() - 1
        self.first, self.last = self._numbers[lattice.first], self._numbers[lattice.last]
        self.gaps = words.gaps[self.places]
        # The last word of a batch ends a document, so it may stand before the first.
        gaps_before = words.gaps[self.places - 1]
        self.opens: Flags = has(gaps_before, BARRIER)
        """Whether a word has no neighbour on its left."""
        self.before = _gap_trait("gap before", gaps_before)
        self.after = _gap_trait("gap after", self.gaps)
        levels = zip(VIEWS, lattice.levels.take(self.places, axis=1), strict=True)
        self.rates = [Trait.of(f"{view} marked in", LEVELS, row) for view, row in levels]
        matches = lattice.matches
        held, owners = ranges(matches.first, matches.last - matches.first + 1)
        scores = score_levels(matches.score)
        self.starting = self._best("match starts", matches.first, scores)
        self.ending = self._best("match ends", matches.last, scores)
        self._holding = self._best("match holds", held, scores[owners])
        self.listed = lattice.listed[self.places]

    def __iter__(self) -> Iterator[Trait]:
        *spelt, rough = self._spelt()
        yield from spelt
        yield self._previous(spelt[0]).joined(spelt[0], "pair")
        yield self._previous(rough).joined(rough, "classes")
        yield self._previous(self.ending).joined(rough, "after match")
        shape = self._shape()
        yield from (self.before, self.after, self.before.joined(shape), shape.joined(self.after))
        rate = self.rates[0]
        yield from (*self.rates, rate.joined(shape), rate.joined(self.rates[1]))
        yield from (self.starting, self.ending, self._holding)
        yield self._between(self.ending, self.starting, "between matches")
        if self.list_names:
            listed = self.lists("lists", self.listed)
            yield from (listed, listed.joined(self._holding), listed.joined(rate))
            yield self._between(listed, listed, "between lists")
        if self._acronyms:
            yield self._defined().joined(shape)

    def lists(self, name: str, bits: Ints) -> Trait:
        names = self.list_names
        present, which = renumbered(bits, 1 << len(names))
        values = (
            " + ".join(name for bit, name in enumerate(names) if number >> bit & 1) or "none"
            for number in present.tolist()
        )
        return Trait.of(name, tuple(values), which)

    def _spelt(self) -> list[Trait]:
        spellings, inverse = self._words.distinct
        present, which = renumbered(inverse[self.places], len(spellings))
        used, lang = [spellings[number] for number in present.tolist()], self._words.lang
        keys = np.frombuffer(b"".join(map(_spelling_keys(lang), used)), np.int64)
        keys = keys.reshape(len(used), -1)
        values = cache(lambda number: _spelling(used[number], lang))

        def trait(column: int) -> Trait:
            return Trait(_SPELLING[column], keys[:, column], lambda n: values(n)[column], which)

        *spelt, rough = map(trait, range(len(_SPELLING)))
        # Few classes make few pairs.
        classes, examples, numbers = np.unique(rough.keys, return_index=True, return_inverse=True)
        return [*spelt, Trait("class", classes, lambda n: rough.spell(examples[n]), numbers[which])]

    def _previous(self, trait: Trait) -> Trait:
        return trait._replace(which=np.roll(trait.which, 1)).or_none(self.opens.nonzero()[0])

    def _between(self, left: Trait, right: Trait, name: str) -> Trait:
        return self._previous(left).joined(self.before).joined(right, name)

    def _shape(self) -> Trait:
        words = self._words
        letters = characters_of(words)
        first, last = letters[words.starts[self.places]], letters[words.ends[self.places] - 1]
        upper, digit = np.strings.isupper, np.strings.isdigit
        shapes = upper(first) + 2 * upper(last) + len(_CASES) * digit(last)
        return Trait.of("shape", _SHAPES, np.where(digit(first), len(_SHAPES) - 1, shapes))

    def _best(self, name: str, at: Ints, levels: Ints) -> Trait:
        best = np.zeros(len(self.places), np.int64)
        np.maximum.at(best, self._numbers[at], levels)
        return Trait.of(name, SCORES, best)

    def _defined(self) -> Trait:
        """For an acronym that its document defines, the score of the match that it follows."""
        words, matches = self._words, self.lattice.matches
        at = np.array([definition.first for definition in definitions(words)], np.int64)
        ending = np.zeros(len(words), np.int64)
        np.maximum.at(ending, matches.last, score_levels(matches.score))
        spellings, inverse = words.distinct
        keys = (
            np.repeat(np.arange(len(words.texts)), np.diff(words.bounds)) * len(spellings) + inverse
        )
        defined, which = np.unique(np.append(keys[at], keys.max() + 1), return_inverse=True)
        best = np.zeros(len(defined), np.int64)
        np.maximum.at(best, which[:-1], ending[at - 1] + 1)
        rows = defined.searchsorted(keys[self.places])
        levels = best[rows] * (defined[rows] == keys[self.places])
        return Trait.of("defined after match", ("undefined", *SCORES), levels)
