"""Named ways in which a test and its value stand to each other.

Each part of a sentence is one symbol, and a pattern describes the symbols between the two.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from baselines.tasks.clinkart.phrases import LINE_BREAK, Part

# How many parts a pattern may span. The bound keeps an endless sentence linear.
REACH = 40
WEAK = ("level", "quality")
LISTS = frozenset({"coordinated", "listed", "value-for-list", "value-first-list"})

# T likely test, F finding, G carrier such as "level", J adjective, N any other phrase.
_PHRASE_SYMBOLS = {
    **dict.fromkeys(("test", "head", "exam", "measure", "dimension", "sign", "germ"), "T"),
    **dict.fromkeys(("acronym", "testlike"), "T"),
    **dict.fromkeys(("carrier", "change"), "G"),
    **dict.fromkeys(("adjective", "modifier"), "J"),
    "finding": "F",
}
# Besides these, q is a weak qualitative word such as "high", and a dot is anything else.
_OTHER_SYMBOLS = {
    **{mark: mark for mark in "(),;:/-"},
    LINE_BREAK: ";",
    "value": "V",
    "and": "&",
    "of": "o",
    "for": "f",
    "to": "t",
    "with": "w",
    "preposition": "p",
    "between": "p",
    "copula": "=",
    "verb": "v",
    "clause": "c",
    "all": "a",
    "reference": "r",
    "respectively": "R",
}

_PHRASE = "[TFGNJ]"
_COMPLEMENTS = rf"(?:[optf/.-]{{1,2}}{_PHRASE}){{0,3}}"
_REST = rf"{_COMPLEMENTS}(?:\([^()]{{0,8}}\))?"
_ITEM = _PHRASE + _REST
_JOIN = r"[,:(.\-]{0,3}a?c?(?:[=vw]{1,3}G?=?|G)?(?:q[(,]?)?[ot]{0,2}:?"
_NEXT_VALUE = rf"{_COMPLEMENTS}[,&t(p]{{1,2}}o?"
# The first pattern that fits gives its name.
_TEST_FIRST = {
    "adjacent": "",
    "marked": r"[:(.\-]{1,3}",
    "comma": ",",
    "joined": _JOIN,
    "abbreviated": rf"\({_PHRASE}{_COMPLEMENTS}\){_JOIN}",
    "bracketed": rf"{_COMPLEMENTS}\){_JOIN}",
    "complemented": _REST + _JOIN,
    "qualified": rf"{_COMPLEMENTS}(?:[,&=]{{1,2}}[Jq]{_COMPLEMENTS}){{1,4}}[,&]?{_JOIN}",
    "coordinated": rf"{_REST}(?:[,&]{_ITEM})*,?&[of]?{_ITEM}\)?{_JOIN}",
    "listed": rf"{_REST}(?:(?:[,&]{{1,2}}[of]?|[(:]){_ITEM})*\)?{_JOIN}",
    "repeated": rf"{_COMPLEMENTS}{_JOIN}p?V(?:{_NEXT_VALUE}V){{0,4}}{_NEXT_VALUE}",
    "described": "[^TFV;]{0,24}",
}
_VALUE_FIRST = {
    "value-first": "",
    "value-of": "[o=]{1,2}",
    "value-for": "G?[ft]:?",
    "value-for-list": rf"G?[ft]:?{_ITEM}(?:[,&]{{1,2}}[ft]?{_ITEM})*[,&(]{{1,2}}[ft]?",
    "value-first-list": rf"[o=]{{0,2}}{_ITEM}(?:[,&(]{{1,2}}{_ITEM})*[,&(]{{1,2}}",
    "value-then": "[^TFV;,&()]{0,16}",
}
_TWO_LISTS = re.compile(
    rf"({_ITEM}(?:(?:,{_ITEM}){{0,6}}&o?{_ITEM})?){_JOIN}R?[ot]?(V(?:,V){{0,6}}&o?V)"
)
OWN_VALUE = re.compile(rf"{_COMPLEMENTS}[:=v]{{0,2}}o?[Vq]")
CONJUNCTION = re.compile(rf"{_REST}[,&]{{1,2}}f?")
CHAIN = re.compile(rf"{_COMPLEMENTS}[optf/.-]{{1,2}}")


def symbols_of(parts: Sequence[Part]) -> str:
    return "".join(map(_symbol, parts))


def _symbol(part: Part) -> str:
    if part.head is not None:
        return _PHRASE_SYMBOLS.get(part.kind, "N")
    return "q" if part.value and part.value.rule in WEAK else _OTHER_SYMBOLS.get(part.kind, ".")


@lru_cache(1 << 14)
def pattern_of(between: str, value_first: bool) -> str:
    """The pattern's name, or nothing if none fits."""
    patterns = _VALUE_FIRST if value_first else _TEST_FIRST
    return next((name for name, rule in patterns.items() if re.fullmatch(rule, between)), "")


def pairing_of(symbols: str, phrase: int, value: int) -> str:
    """In "A and B were 1 and 2", A with 1 is `respective` and A with 2 is `crossed`."""
    found = _TWO_LISTS.match(symbols, phrase, phrase + REACH)
    if not found or not found.start(2) <= value < found.end(2):
        return ""
    later_tests = len(re.findall("[,&]+", found[1]))
    if not later_tests and symbols[max(phrase - 1, 0)] != "&":
        return ""
    return "respective" if later_tests == symbols.count("V", value + 1, found.end(2)) else "crossed"
