"""Choosing among overlapping candidates: the longest in the text, then the leftmost."""

import numpy as np

from baselines.matching.candidates import Candidates, word_runs
from baselines.text.arrays import Flags, Ints
from baselines.text.words import Words


def select(words: Words, found: Candidates, nested: bool) -> Candidates:
    """The winners in text order. With `nested`, only repeats of one span compete."""
    if found.size < 2:
        return found
    order = np.lexsort((found.entry, -found.score, found.source, found.holes, -found.end,
                        found.start))  # fmt: skip
    start, end, holes = found.start[order], found.end[order], found.holes[order]
    keep = np.ones(found.size, np.bool_)
    if nested:
        keep[1:] = (start[1:] != start[:-1]) | (end[1:] != end[:-1]) | (holes[1:] != holes[:-1])
        return found.take(order[keep])

    # Most clusters of overlapping candidates open with one that covers all the others.
    keep[1:] = start[1:] >= np.maximum.accumulate(end)[:-1]
    cluster = keep.cumsum() - 1
    is_tangled = holes[keep] != 0
    is_tangled[cluster[end > end[keep][cluster]]] = True
    tangled = is_tangled[cluster].nonzero()[0]
    if len(tangled):
        keep[tangled] = _settle(words, found.take(order[tangled]))
    return found.take(order[keep])


def _settle(words: Words, found: Candidates) -> Flags:
    """Let candidates, which come in text order, claim their words from the longest down."""
    lengths: Ints = found.end - found.start
    spans = zip(found.first.tolist(), found.last.tolist(), found.holes.tolist(), strict=True)
    runs = [word_runs(*span) for span in spans]
    for index in found.holes.nonzero()[0].tolist():
        lengths[index] = sum(words.ends[last] - words.starts[first] for first, last in runs[index])
    taken = bytearray(len(words))
    wins = np.zeros(found.size, np.bool_)
    for index in (-lengths).argsort(kind="stable").tolist():
        for first, last in runs[index]:
            if taken.find(1, first, last + 1) >= 0:
                break
        else:
            wins[index] = True
            for first, last in runs[index]:
                taken[first : last + 1] = b"\1" * (last + 1 - first)
    return wins
