"""The readable traits of words and spans, which the boundary model weighs."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from baselines.lexicon.stems import stemmer_for
from baselines.matching.anchors import Lattice
from baselines.matching.candidates import Source
from baselines.matching.heads import LEVELS, VIEWS
from baselines.matching.lattice import BARRIER
from baselines.text.arrays import Flags, Floats, Ints, ranges
from baselines.text.gaps import Gap, has
from baselines.text.words import Words

_SCORE_EDGES = (0.03, 0.1, 0.25, 0.5, 0.75, 0.9)
_SCORES = ["none", *(f"from {edge}" for edge in (0, *_SCORE_EDGES))]
_SHAPES = (
    "lower case",
    "Capital",
    "mIXED",
    "CAPITALS",
    "number",
    "lower case with digit",
    "Capital with digit",
    "x",
    "CAPITALS with digit",
)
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
_GAP_NAMES = [*_GAPS, "space"]
_GAP_KINDS = np.select(
    [np.arange(1 << 16) & flags > 0 for flags in _GAPS.values()],
    list(range(len(_GAPS))),
    len(_GAPS),
)
_SPELLING_TRAITS = ("word", "stem", "last 2", "last 3", "last 5", "first 4", "first 6")
_LONGEST = 16
_GROWN_PRIOR = -5.0
CONTEXT = 2


class Trait(NamedTuple):
    """Item `i` has the value `values[index[i]]`. An empty value says nothing."""

    name: str
    values: Sequence[str]
    index: Ints

    def joined(self, other: "Trait", name: str = "") -> "Trait":
        """One trait for each pair of values."""
        size = len(other.values)
        present, index = _renumbered(self.index * size + other.index, len(self.values) * size)
        pairs = zip(*(part.tolist() for part in np.divmod(present, size)), strict=True)
        values = [f"{self.values[a]} | {other.values[b]}" for a, b in pairs]
        return Trait(name or f"{self.name} | {other.name}", values, index)

    def at(self, items: Ints, name: str) -> "Trait":
        return Trait(f"{name} {self.name}", self.values, self.index[items])


def _renumbered(numbers: Ints, limit: int) -> tuple[Ints, Ints]:
    """As `np.unique` with its inverse, and faster for small numbers."""
    if limit > 8 * len(numbers):
        return np.unique(numbers, return_inverse=True)
    is_present = np.zeros(limit, np.bool_)
    is_present[numbers] = True
    return is_present.nonzero()[0], (is_present.cumsum() - 1)[numbers]


@lru_cache(maxsize=1 << 17)
def _spelling_traits(word: str, lang: str) -> tuple[str, ...]:
    """The values of `_SPELLING_TRAITS`, then the word's rough class."""
    if word.isdigit():
        return (word if len(word) == 1 else "0" * min(len(word), 4), *[""] * 6, "0")
    stem = stemmer_for(lang).stem(word)
    parts = (word[-2:], word[-3:], word[-5:], word[:4], word[:6])
    affixes = (part if stem and len(part) < len(word) else "" for part in parts)
    rough = word if not stem else "-" + word[-2:] if len(word) > 4 else "short"
    return (word, stem, *affixes, rough)


class Traits:
    """Words are counted among `places`: those in a span, or near one."""

    def __init__(self, words: Words, lattice: Lattice, list_names: Sequence[str]):
        self._words, self._lattice, self._list_names = words, lattice, list_names
        size = len(words)
        opened = np.bincount((lattice.first - CONTEXT).clip(0), minlength=size)
        closed = np.bincount(lattice.last + CONTEXT + 1, minlength=size)[:size]
        is_place = (opened - closed).cumsum() > 0
        self.places = is_place.nonzero()[0]
        self._numbers = numbers = is_place.cumsum() - 1
        self.first, self.last = numbers[lattice.first], numbers[lattice.last]
        self._gaps = words.gaps[self.places]
        # The last word of a batch ends a document, so it may stand before the first.
        self._gaps_before = words.gaps[self.places - 1]
        self.opens: Flags = has(self._gaps_before, BARRIER)
        """Whether a word has no neighbour on its left."""

    @cached_property
    def _spelt(self) -> list[Trait]:
        spellings, inverse = self._words.distinct
        present, index = _renumbered(inverse[self.places], len(spellings))
        lang = self._words.lang
        rows = [_spelling_traits(spellings[number], lang) for number in present.tolist()]
        columns = zip((*_SPELLING_TRAITS, "class"), zip(*rows, strict=True), strict=True)
        return [Trait(name, values, index) for name, values in columns]

    def _previous(self, trait: Trait) -> Trait:
        index = np.where(self.opens, len(trait.values), np.roll(trait.index, 1))
        return Trait(f"previous {trait.name}", [*trait.values, "none"], index)

    def of_words(self) -> Iterator[Trait]:
        *spelt, rough = self._spelt
        yield from spelt
        yield self._previous(spelt[0]).joined(spelt[0], "pair")
        names, numbers = np.unique(rough.values, return_inverse=True)
        rough = Trait(rough.name, names.tolist(), numbers[rough.index])
        yield self._previous(rough).joined(rough, "classes")
        before = Trait("gap before", _GAP_NAMES, _GAP_KINDS[self._gaps_before])
        after = Trait("gap after", _GAP_NAMES, _GAP_KINDS[self._gaps])
        shape = self._shape
        yield from (before, after, before.joined(shape), shape.joined(after))
        rates = self._rates
        yield from rates
        yield rates[0].joined(shape)
        yield rates[0].joined(rates[1])
        starting, ending, covering = self._matched
        yield from (starting, ending, covering)
        yield self._previous(ending).joined(before).joined(starting, "between matches")
        yield self._previous(ending).joined(rough, "after match")
        if self._list_names:
            listed = self._lists("lists", self._lattice.listed[self.places])
            yield from (listed, listed.joined(covering), listed.joined(rates[0]))
            yield self._previous(listed).joined(before).joined(listed, "between lists")

    @cached_property
    def _rates(self) -> list[Trait]:
        levels = self._lattice.levels[:, self.places]
        return [Trait(f"{v} marked in", LEVELS, row) for v, row in zip(VIEWS, levels, strict=True)]

    @cached_property
    def _shape(self) -> Trait:
        words = self._words
        letters = np.frombuffer(words.text.encode("utf-32-le", "surrogatepass"), "<U1")
        first, last = letters[words.starts[self.places]], letters[words.ends[self.places] - 1]
        shapes = np.strings.isupper(first) + 2 * np.strings.isupper(last)
        shapes = np.where(np.strings.isdigit(last), shapes + 5, shapes)
        return Trait("shape", _SHAPES, np.where(np.strings.isdigit(first), 4, shapes))

    @cached_property
    def _match_levels(self) -> Ints:
        return np.searchsorted(_SCORE_EDGES, self._lattice.matches.score, "right") + 1

    @cached_property
    def _matched(self) -> list[Trait]:
        """The best score of the matches that start at a word, end at it, or hold it."""
        matches, levels = self._lattice.matches, self._match_levels
        held, owners = ranges(matches.first, matches.last - matches.first + 1)
        traits = []
        for name, at, values in (
            ("match starts", matches.first, levels),
            ("match ends", matches.last, levels),
            ("match holds", held, levels[owners]),
        ):
            best = np.zeros(len(self.places), np.int64)
            np.maximum.at(best, self._numbers[at], values)
            traits.append(Trait(name, _SCORES, best))
        return traits

    def _lists(self, name: str, bits: Ints) -> Trait:
        names = self._list_names
        present, index = _renumbered(bits, 1 << len(names))
        values = [
            " + ".join(name for bit, name in enumerate(names) if number >> bit & 1) or "none"
            for number in present.tolist()
        ]
        return Trait(name, values, index)

    def _count(self, flags: Flags, skip_last: bool = False) -> Ints:
        """How many words of each span have the flag."""
        totals = np.append(0, flags.cumsum())
        counts: Ints = totals[self.last + (not skip_last)] - totals[self.first]
        return counts

    def of_spans(self) -> Iterator[Trait]:
        lattice = self._lattice
        numbers = [str(number) for number in range(_LONGEST + 1)]
        length = Trait("words", numbers, (self.last - self.first + 1).clip(0, _LONGEST))
        short = Trait("words", numbers[:5], length.index.clip(0, 4))
        score = Trait("match", _SCORES, np.append(self._match_levels, 0)[lattice.match])
        sources = np.append(lattice.matches.source + 1, 0)[lattice.match]
        source = Trait("source", ["none", *(s.name.lower() for s in Source)], sources)
        yield from (length, score.joined(short), source.joined(score))
        starting, ending, covering = self._matched
        yield (
            starting.at(self.first, "first")
            .joined(ending.at(self.last, "last"))
            .joined(short, "ends")
        )
        likely = Trait("likely matches", numbers[:4], self._count(starting.index > 4).clip(0, 3))
        yield likely
        yield self._rates[0].at(self.first, "first").joined(short)
        opened = self._count(has(self._gaps, Gap.OPEN), True)
        closed = self._count(has(self._gaps, Gap.CLOSE), True)
        closed_after = has(self._gaps, Gap.CLOSE)[self.last]
        brackets = np.select(
            [closed > opened, opened > closed + closed_after, opened > closed, opened > 0],
            [1, 2, 3, 4],
        )
        yield Trait("brackets", ("", "unopened", "unclosed", "at the end", "inside"), brackets)
        gap = Trait("gap", _GAP_NAMES, _GAP_KINDS[self._gaps_before[self.first]])
        yield gap.joined(Trait("gap", _GAP_NAMES, _GAP_KINDS[self._gaps[self.last]])).joined(
            short, "gaps around"
        )
        if self._list_names:
            listed = lattice.listed[self.places]
            inside = sum(
                (self._count(listed >> bit & 1) > 0) << bit for bit in range(len(self._list_names))
            )
            held = self._lists("lists inside", inside)
            yield held.joined(short)
            yield (
                self._lists("first", listed[self.first])
                .joined(self._lists("last", listed[self.last]))
                .joined(short, "lists at the ends")
            )


def priors(lattice: Lattice) -> Floats:
    """The logits before any learning: a match keeps its score, and little else has a chance."""
    matches = lattice.matches
    scores = matches.score.clip(1e-3, 1 - 1e-3)
    return np.append(np.log(scores / (1 - scores)), _GROWN_PRIOR)[lattice.match]
