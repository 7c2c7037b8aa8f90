"""The readable traits of whole spans, and their scores before any learning."""

from collections.abc import Iterator

import numpy as np

from baselines.matching.anchors import Lattice
from baselines.matching.candidates import Source
from baselines.matching.evidence import logit
from baselines.matching.traits import UNIT, Trait
from baselines.matching.word_traits import SCORES, WordTraits, score_levels
from baselines.text.arrays import Flags, Floats, Ints
from baselines.text.gaps import Gap, has

_NUMBERS = tuple(map(str, range(17)))
_SOURCES = ("none", *(source.name.lower() for source in Source))
_BRACKETS = ("", "unopened", "unclosed", "at the end", "inside")
_LIKELY = SCORES.index("from 0.5")
_GROWN_PRIOR, _NESTED_PRIOR = -5.0, -1.5


def priors(lattice: Lattice) -> Floats:
    """Logits: a match keeps its score, yields to a longer one, and little else has a chance."""
    first, last = lattice.matches.first, lattice.matches.last
    is_nested = np.zeros(len(first), np.bool_)
    is_nested[:-1] = first[:-1] == first[1:]
    is_nested[1:] |= last[1:] <= np.maximum.accumulate(last)[:-1]
    logits = logit(lattice.matches.score.clip(1e-3, 1 - 1e-3)) + _NESTED_PRIOR * is_nested
    # Growing over a match gives up that match, so the longer span starts from what it was worth.
    worth = np.append(0, (logits[~is_nested].clip(0) * UNIT).round().cumsum())
    since = np.bincount(first[~is_nested] + 1, minlength=len(lattice.listed) + 1).cumsum()
    until = np.bincount(last[~is_nested], minlength=len(lattice.listed)).cumsum()
    held = (worth[until[lattice.last]] - worth[since[lattice.first]]).clip(0)
    grown = _GROWN_PRIOR + held / UNIT
    return np.where(lattice.match < 0, grown, np.append(logits, 0)[lattice.match])


def span_traits(words: WordTraits) -> Iterator[Trait]:
    first, last, lattice = words.first, words.last, words.lattice

    def count(flags: Flags, up_to: Ints = last + 1) -> Ints:
        totals = np.append(0, flags.cumsum())
        counts: Ints = totals[up_to] - totals[first]
        return counts

    def number(name: str, counts: Ints, most: int) -> Trait:
        return Trait.of(name, _NUMBERS[: most + 1], np.minimum(counts, most))

    yield number("words", last - first + 1, 16)
    short = number("words", last - first + 1, 4)
    levels = np.append(score_levels(lattice.matches.score), 0)
    score = Trait.of("match", SCORES, levels[lattice.match])
    source = Trait.of("source", _SOURCES, np.append(lattice.matches.source + 1, 0)[lattice.match])
    yield from (score.joined(short), source.joined(score))
    yield words.starting.at(first, "first").joined(words.ending.at(last, "last")).joined(short)
    yield number("likely matches", count(words.starting.which >= _LIKELY), 3)
    yield words.rates[0].at(first, "first").joined(short)
    yield words.before.at(first, "first").joined(words.after.at(last, "last")).joined(short)

    closes = has(words.gaps, Gap.CLOSE)
    opened, closed = count(has(words.gaps, Gap.OPEN), last), count(closes, last)
    cases = [closed > opened, opened > closed + closes[last], opened > closed, opened > 0]
    yield Trait.of("brackets", _BRACKETS, np.select(cases, range(1, len(_BRACKETS))))

    if words.list_names:
        inside = np.zeros(len(first), np.int64)
        for bit in range(len(words.list_names)):
            inside |= (count(words.listed >> bit & 1 > 0) > 0) << bit
        yield words.lists("lists inside", inside).joined(short)
        listed = words.lists("lists", words.listed)
        yield listed.at(first, "first").joined(listed.at(last, "last")).joined(short)
