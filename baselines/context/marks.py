"""Cues that are not words: "(-)", "?" and the prefix of a word that a mention cuts."""

import re
from collections.abc import Iterator

import numpy as np

from baselines.context.layout import Layout
from baselines.text.arrays import Ints
from baselines.text.gaps import Gap, has

_MINUS = r"(?P<negation>[(\[] ?[-−–] ?[)\]])"
_AFTER = re.compile(
    rf"[ :]{{0,3}}(?:{_MINUS}(?! ?\w)|(?P<uncertainty>\(\?\)|\?(?=[,;.)]|[ \r]*$)))", re.MULTILINE
)
_BEFORE = re.compile(rf"(?:{_MINUS} ?|(?<![\w?)])(?P<uncertainty>\(\?\) ?|(?<!\w )\? |\?))\Z")
_LONGEST_MARK = 6
_MARKED = Gap.QUESTION | Gap.DASH | Gap.DOCUMENT_END


def find_marks(
    layout: Layout, starts: Ints, ends: Ints, first: Ints, last: Ints
) -> Iterator[tuple[int, str, int, int]]:
    """The index of the span, the attribute whose value is yes, and the cue's start and end."""
    words, text = layout.words, layout.words.text
    documents = words.document_of(starts)
    lows, highs = words.offsets[documents], words.offsets[documents + 1] - 1
    before = layout.gaps[first - 1]
    for index in has(before, _MARKED).nonzero()[0].tolist():
        low = max(starts[index] - _LONGEST_MARK, lows[index])
        if found := _BEFORE.search(text[low : starts[index]]):
            start = low + found.start()
            yield index, str(found.lastgroup), start, start + len(found[0].rstrip())
    for index in has(layout.gaps[last], _MARKED).nonzero()[0].tolist():
        if found := _AFTER.match(text, ends[index], highs[index]):
            yield index, str(found.lastgroup), *found.span(str(found.lastgroup))
    word_starts = words.starts[first]
    is_cut = (word_starts < starts) & (starts - word_starts <= _LONGEST_MARK)
    for index in np.flatnonzero(is_cut).tolist():
        start, end = word_starts[index], starts[index]
        if layout.grammar.fold(text[start:end]) in layout.grammar.negating_prefixes:
            yield index, "negation", start, end
