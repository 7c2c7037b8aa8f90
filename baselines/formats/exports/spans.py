"""Fitting mentions to formats that know less about spans than we do."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from baselines.records import Document, Mention, Span

UNLABELLED = "TERM"
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def label_of(mention: Mention) -> str:
    """Every tool needs a label."""
    return mention.label.strip() or UNLABELLED


def without_overlaps(document: Document) -> list[Mention]:
    """In text order. Continuous mentions come first, then the longest, then the leftmost."""
    mentions = sorted(
        (m for m in document.mentions if m.text.strip()), key=lambda m: (m.start, m.end)
    )
    if all(first.end <= second.start for first, second in pairwise(mentions)):
        return mentions
    covered = bytearray(len(document.text))
    kept = []
    for mention in sorted(mentions, key=lambda m: (bool(m.fragments), m.start - m.end)):
        if covered.find(1, mention.start, mention.end) < 0:
            covered[mention.start : mention.end] = b"\1" * (mention.end - mention.start)
            kept.append(mention)
    return sorted(kept, key=lambda m: m.start)


def cut_at_edges(tokens: Iterable[Span], mentions: Sequence[Mention]) -> Iterator[Span]:
    """The tokens, divided wherever a mention starts or ends inside one."""
    edges = sorted({edge for mention in mentions for edge in (mention.start, mention.end)})
    for start, end in tokens:
        inside = edges[bisect_right(edges, start) : bisect_left(edges, end)]
        if inside:
            yield from pairwise([start, *inside, end])
        else:
            yield start, end


class Utf16:
    """Offsets to and from those of JavaScript, where an emoji counts twice."""

    def __init__(self, text: str):
        self._points = [match.start() for match in _ASTRAL.finditer(text)]
        self._units = [point + before for before, point in enumerate(self._points)]

    def units(self, offset: int) -> int:
        return offset + bisect_left(self._points, offset)

    def points(self, offset: int) -> int:
        return offset - bisect_left(self._units, offset)
