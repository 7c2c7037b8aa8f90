"""What lies between one word and the next, as bit flags."""

import numpy as np
from numpy.typing import NDArray

from baselines.text import characters as ch
from baselines.text.arrays import Flags, Ints

Gaps = NDArray[np.uint16]


class Gap:
    """Plain integers, because an IntFlag is slow in NumPy expressions."""

    LINE = 1 << 0
    BLANK_LINE = 1 << 1
    COMMA = 1 << 2
    """Not a decimal comma."""
    SEMICOLON = 1 << 3
    SENTENCE_END = 1 << 4
    DOT = 1 << 5
    """Any full stop, even that of an abbreviation or a number."""
    QUESTION = 1 << 6
    COLON = 1 << 7
    OPEN = 1 << 8
    CLOSE = 1 << 9
    DASH = 1 << 10
    SLASH = 1 << 11
    SYMBOL = 1 << 12
    PLUS_SIGN = 1 << 13
    """A + that ends the word and has no word straight after it."""
    MINUS_SIGN = 1 << 14
    DOCUMENT_END = 1 << 15

    SIGN = PLUS_SIGN | MINUS_SIGN
    WALL = BLANK_LINE | DOCUMENT_END
    """No match crosses these."""
    PAUSE = COMMA | SEMICOLON | SENTENCE_END
    """A match crosses these only where its term has them."""


_FLAGS = np.zeros(ch.FIRST_WORD_CLASS, np.uint16)
for _kind, _flags in {
    ch.SYMBOL: Gap.SYMBOL,
    ch.LINE: Gap.LINE,
    ch.RETURN: Gap.LINE,
    ch.PARAGRAPH: Gap.LINE | Gap.BLANK_LINE,
    ch.COMMA: Gap.COMMA,
    ch.SEMICOLON: Gap.SEMICOLON,
    ch.DOT: Gap.DOT | Gap.SENTENCE_END,
    ch.EXCLAMATION: Gap.SENTENCE_END,
    ch.QUESTION: Gap.QUESTION | Gap.SENTENCE_END,
    ch.COLON: Gap.COLON,
    ch.OPEN: Gap.OPEN,
    ch.CLOSE: Gap.CLOSE,
    ch.MINUS: Gap.DASH | Gap.MINUS_SIGN,
    ch.DASH: Gap.DASH,
    ch.PLUS: Gap.SYMBOL | Gap.PLUS_SIGN,
    ch.SLASH: Gap.SLASH,
}.items():
    _FLAGS[_kind] = _flags


_OTHER, _DIGIT, _LETTER, _LINE_FEED = range(4)
_NEIGHBOUR = np.full(256, _OTHER, np.uint16)
_NEIGHBOUR[ch.FIRST_WORD_CLASS :] = _DIGIT
_NEIGHBOUR[ch.FIRST_LETTER_CLASS :] = _LETTER
_NEIGHBOUR[ch.LINE] = _LINE_FEED


def _flags_by_neighbours() -> Gaps:
    """The flags of a separator, by its class and by the classes on its left and right."""
    table = np.repeat(_FLAGS, 16).reshape(-1, 4, 4)
    unsigned = ~np.uint16(Gap.SIGN)
    table[:, (_OTHER, _LINE_FEED), :] &= unsigned
    table[:, :, (_DIGIT, _LETTER)] &= unsigned
    table[ch.COMMA, _DIGIT, _DIGIT] = Gap.SYMBOL
    table[ch.DOT, :, _DIGIT] = Gap.DOT
    table[ch.RETURN, :, _LINE_FEED] = 0
    return table.ravel()


_FLAGS_IN_PLACE = _flags_by_neighbours()


def find_gaps(classes: NDArray[np.uint8], places: Ints, owners: Ints, count: int) -> Gaps:
    """The flags of `count` gaps, from their separators' places and the gap that each lies in.

    Every dot that is not part of a number ends a sentence here.
    """
    situation = _NEIGHBOUR.take(classes[places - 1]) * 4 + _NEIGHBOUR.take(classes[places + 1])
    flags = _FLAGS_IN_PLACE.take(classes[places].astype(np.uint16) * 16 + situation)
    gaps = np.zeros(count, np.uint16)
    np.bitwise_or.at(gaps, owners, flags)
    lines = owners[has(flags, Gap.LINE)]
    gaps[lines[1:][lines[1:] == lines[:-1]]] |= Gap.BLANK_LINE
    return gaps


def has(gaps: Gaps, flags: int) -> Flags:
    return (gaps & flags).astype(np.bool_)
