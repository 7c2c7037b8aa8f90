"""The grammar of values. Each word becomes one symbol, and a pattern runs over the symbols."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from baselines.tasks.clinkart.wordlists import NOUNS, QUALITATIVE, Word, WordLists


class Value(NamedTuple):
    """The words from `first` up to `stop`, which may be a result."""

    first: int
    stop: int
    rule: str
    """number, range, ratio, size, signs, or the class of a qualitative word."""
    units: tuple[str, ...] = ()
    """What each of its units measures."""


_NUMBER = re.compile(r"(\d[\d.,]*(?:[xX]\d[\d.,]*|e\d+|[²³¹⁰⁴-⁹]+)*)(.*)")
_SYMBOL_OF_CLASS = {
    **dict.fromkeys(QUALITATIVE, "q"),
    "comparator": "<",
    "numeral": "n",
    "times": "x",
    "per": "p",
    "between": "b",
    "and": "&",
    "intensifier": "i",
    "negator": "!",
}
# N number, Q number and unit in one token, X number and times sign in one token, T group of
# thousands, U unit, s sign, r colon of a titre, e case ending, w other word.
# Repeats are bounded, which keeps the scan linear.
_VALUE = re.compile(
    r"""
    (?P<numeric>
        (?: <[=/]{0,2} | b(?=[NT]&[NTQ]) )? s? %?
        (?: X{0,2} (?: [NT]T{0,3} | Q ) | n(?=U) )
        (?: (?: [-/r^±] | (?<=[NT])\+(?=N) | U?x | \+/- | (?<=b[NT])& ) %?[NTQ] ){0,5}
        (?: (?<=N)N\^N )?
        [U%]{0,2}
        (?: p | /[NT]?U | /[Qw] | (?<=U)\^N | xU | xN(?:\^N)? ){0,4}
        (?: -e )?
    )
    | (?P<qualitative> !?i{0,2}q )
    | (?P<signs> \+{1,4} (?: /\+{1,4} )? | (?<=\()-(?=\)) )
    """,
    re.VERBOSE,
)


def find_values(words: Sequence[Word], lists: WordLists) -> list[Value]:
    read = [_read(words, at, lists) for at in range(len(words))]
    values = []
    for found in _VALUE.finditer("".join(symbol for symbol, _ in read)):
        first, stop = found.span()
        if found.lastgroup == "numeric":
            units = tuple(unit for _, unit in read[first:stop] if unit)
            values.append(Value(first, stop, _numeric_rule(found[0], words[first:stop]), units))
        else:
            values.append(Value(first, stop, "signs" if found["signs"] else words[stop - 1].kind))
    return values


def _numeric_rule(symbols: str, words: Sequence[Word]) -> str:
    if re.search(r"\d ?[xX×] ?\d", " ".join(word.written for word in words)) and "/" not in symbols:
        return "size"
    if re.search("[NQ][/r]N[/r]N", symbols):
        return "date"
    if re.search("[NQ][/r][NQ]", symbols):
        return "ratio"
    return "range" if re.search("[NQ][-&][NQ]", symbols) else "number"


def _read(words: Sequence[Word], at: int, lists: WordLists) -> tuple[str, str]:
    """The word's symbol, and what it measures if it is or holds a unit."""
    word = words[at]
    before = words[at - 1] if at else None
    after = words[at + 1] if at + 1 < len(words) else None
    if word.place or is_name_suffix(words, at):
        return "w", ""
    if word.size == 1 and (number := _NUMBER.fullmatch(word.written)):
        return _read_number(number[1], number[2], before, lists)
    if (unit := lists.unit_kind(word.written)) and _may_be_unit(word, before, after):
        return "%" if unit == "percent" else "U", unit
    if word.kind in _SYMBOL_OF_CLASS:
        return _SYMBOL_OF_CLASS[word.kind], ""
    if before and before.written in "-–" and lists.is_ending(word.written):
        return "e", ""
    if word.written[0].isalnum():
        return "w", ""
    return _read_mark(word, before, after), ""


def is_name_suffix(words: Sequence[Word], at: int) -> bool:
    """Whether this is the number of a name such as GLUT-1."""
    if at < 2 or words[at - 1].written != "-" or not words[at].written.isdigit():
        return False
    name = words[at - 2]
    return name.written[0].isalpha() and name.end + 1 == words[at].start


def _read_number(digits: str, rest: str, before: Word | None, lists: WordLists) -> tuple[str, str]:
    if not rest:
        is_group = len(digits) == 3 and digits.isdigit() and before and before.written.isdigit()
        return "T" if is_group else "N", ""
    if rest in "xX":
        return "X", ""
    unit = lists.unit_kind(rest)
    return "Q" if unit else "w", unit


def _may_be_unit(word: Word, before: Word | None, after: Word | None) -> bool:
    """Not `Mg` in "K 4 Mg 2", nor an article."""
    following = after.written if after else " "
    if before and before.written == "/":
        return True
    if word.kind == "test" and word.written[0].isupper():
        return not (following[0].isdigit() or following in ":=")
    return not word.kind or word.kind in NOUNS or (len(word.written) == 1 and following not in "’'")


def _read_mark(word: Word, before: Word | None, after: Word | None) -> str:
    mark = "-" if word.written in "–−" else word.written
    closes_word = before and before.end == word.start and before.written[-1].isalnum()
    opens_number = after and after.start == word.end and after.written[0].isdigit()
    follows_number = before and before.written[-1].isdigit()
    if mark == "-" and before and word.start - before.end > 1:
        return "."  # A bullet.
    if mark in "+-" and opens_number and not closes_word and not follows_number:
        return "s"
    if mark == ":" and opens_number and closes_word and follows_number:
        return "r"
    if mark == "+" and closes_word:
        return "."
    return mark if mark in tuple("+-/^±=()") else "."
