"""Spans grown around anchors, and how overlapping spans compete."""

from itertools import pairwise

import numpy as np

from baselines.matching.candidates import Candidates
from baselines.text.arrays import Flags, Floats, Ints, ranges
from baselines.text.gaps import Gap, has
from baselines.text.words import Words

BARRIER = Gap.WALL | Gap.SENTENCE_END | Gap.LINE | Gap.SEMICOLON
"""No span grows over these."""
# Rivals are weighed a word at a time, so an endless chain of them is cut into stretches.
_STRETCH = 256
_SPANS_AT_ONCE = 1 << 17


def grown_spans(
    words: Words, anchors: Candidates, may_start: Flags, may_end: Flags, grow: int
) -> tuple[Ints, Ints]:
    """The first and last word of each span that holds an anchor, in text order.

    It reaches `grow` words past its anchors, half as many before them, and twice as many in all.
    """
    size = len(words)
    everywhere = np.arange(size)
    next_first, next_last = np.full((2, size), 2 * size + grow)
    next_first[anchors.first] = anchors.first
    np.minimum.at(next_last, anchors.first, anchors.last)
    next_first = np.minimum.accumulate(next_first[::-1])[::-1]
    next_last = np.minimum.accumulate(next_last[::-1])[::-1]
    previous_last = np.full(size, -grow - 1)
    previous_last[anchors.last] = anchors.last
    previous_last = np.maximum.accumulate(previous_last)

    firsts = (may_start & (next_first - everywhere <= (grow + 1) // 2)).nonzero()[0]
    lasts = (may_end & (everywhere - previous_last <= grow)).nonzero()[0]
    barriers = has(words.gaps, BARRIER).nonzero()[0]
    limits = np.minimum(barriers[barriers.searchsorted(firsts)], firsts + 2 * grow - 1)
    nearest = lasts.searchsorted(next_last[firsts])
    indexes, owners = ranges(nearest, (lasts.searchsorted(limits, "right") - nearest).clip(0))
    return firsts[owners], lasts[indexes]


def chances_among_rivals(first: Ints, last: Ints, logits: Floats) -> Floats:
    """Each span's chance of being chosen, when chosen spans cannot overlap. `first` is sorted.

    These are the marginals of a semi-Markov model in which a word outside every span scores 0.
    """
    if not len(first):
        return np.empty(0)
    opens = np.ones(len(first), np.bool_)
    opens[1:] = first[1:] > np.maximum.accumulate(last)[:-1]
    depth = first - first[opens][opens.cumsum() - 1]
    chances = _in_stretches(first, last, logits, opens, depth // _STRETCH)
    # A span near a cut has lost rivals, so it is weighed again with the cuts elsewhere.
    margin = _STRETCH // 4
    is_near_cut = (depth > margin) & ((depth + margin) % _STRETCH < 2 * margin)
    if is_near_cut.any():
        again = _in_stretches(first, last, logits, opens, (depth + 2 * margin) // _STRETCH)
        chances[is_near_cut] = again[is_near_cut]
    return chances


def _in_stretches(first: Ints, last: Ints, logits: Floats, opens: Flags, stretch: Ints) -> Floats:
    opens = opens | (np.diff(stretch, prepend=0) != 0)
    heads = opens.nonzero()[0]
    cuts = heads[np.diff(heads // _SPANS_AT_ONCE, prepend=-1) > 0].tolist()
    parts = [slice(low, high) for low, high in pairwise([*cuts, len(first)])]
    return np.concatenate([_chances(first[at], last[at], logits[at], opens[at]) for at in parts])


def _chances(first: Ints, last: Ints, logits: Floats, opens: Flags) -> Floats:
    """`opens` marks the first span of each chain of rivals."""
    chain = opens.cumsum() - 1
    origins = first[opens]
    sizes = np.maximum.reduceat(last, opens.nonzero()[0]) + 1 - origins
    before, after = first - origins[chain], last + 1 - origins[chain]

    # Each chain is walked from both ends at once: its mirror image is one more chain.
    paths, rows = _log_totals(
        np.concatenate((sizes, sizes)),
        np.concatenate((chain, chain + len(sizes))),
        np.concatenate((before, sizes[chain] - after)),
        np.concatenate((after, sizes[chain] - before)),
        np.concatenate((logits, logits)),
    )
    up_to, beyond = paths.reshape(2, -1)
    chances: Floats = np.exp(up_to + logits + beyond - rows[chain])
    return chances


def _log_totals(
    sizes: Ints, chain: Ints, before: Ints, after: Ints, logits: Floats
) -> tuple[Floats, Floats]:
    """The log weight of all choices up to each span's start, and of those in each whole chain."""
    ranks = np.empty(len(sizes), np.int64)
    ranks[(-sizes).argsort(kind="stable")] = np.arange(len(sizes))
    # Row `step` of `totals` has the chains that are at least that long, the longest first.
    widths = np.bincount(sizes)[::-1].cumsum()[::-1]
    rows = widths.cumsum() - widths
    totals = np.zeros(widths.sum())
    sources, targets = rows[before] + ranks[chain], rows[after] + ranks[chain]
    order = after.astype(np.min_scalar_type(len(widths))).argsort(kind="stable")
    cuts = after[order].searchsorted(np.arange(1, len(widths) + 1)).tolist()
    ordered_sources, ordered_targets, ordered_logits = sources[order], targets[order], logits[order]
    steps = zip(pairwise(rows.tolist()), widths[1:].tolist(), pairwise(cuts), strict=True)
    for (previous, row), width, (low, high) in steps:
        totals[row : row + width] = totals[previous : previous + width]
        arriving = totals[ordered_sources[low:high]] + ordered_logits[low:high]
        np.logaddexp.at(totals, ordered_targets[low:high], arriving)
    return totals[sources], totals[rows[sizes] + ranks]


def best_apart(first: Ints, last: Ints, scores: Floats) -> Flags:
    """Spans that do not overlap, taken from the best score down, then the longest."""
    wins = np.zeros(len(first), np.bool_)
    taken = bytearray(int(last.max(initial=0)) + 1)
    order = np.lexsort((first - last, -scores))
    rows = zip(order.tolist(), first[order].tolist(), (last[order] + 1).tolist(), strict=True)
    for index, start, end in rows:
        if taken.find(1, start, end) < 0:
            wins[index] = True
            taken[start:end] = b"\1" * (end - start)
    return wins
