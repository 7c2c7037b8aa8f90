"""When the capitals of a short term mean something (ALL is not all, Mg is not mg)."""

import re
from collections.abc import Collection
from functools import lru_cache

_LONG_WORD = re.compile(r"[^\W\d_]{8,}")
_ENOUGH_TERMS = 2000  # An even sample shows a long file's style.
_LONGEST_SHORT_TERM = 12  # Four letters, with their dots and spaces.


def is_short_with_capitals(term: str) -> bool:
    if len(term) > _LONGEST_SHORT_TERM or term == term.lower():
        return False
    return sum(map(str.isalnum, term)) <= (4 if term.isupper() else 3)


def short_terms_with_case(terms: Collection[str]) -> set[str]:
    """The short terms of one file, except those typed in the style of its long words."""
    short = set(filter(is_short_with_capitals, terms))
    if not short:
        return short
    lines = "\n".join(sorted(terms)[:: len(terms) // _ENOUGH_TERMS + 1])
    words = _LONG_WORD.findall(lines)
    # A list in sentence case shows its style only in each term's first word.
    openers = re.findall(f"(?m)^{_LONG_WORD.pattern}", lines) or words
    if 2 * sum(map(str.isupper, words)) > len(words):
        short = {term for term in short if not term.isupper()}
    if 2 * sum(map(str.istitle, openers)) > len(openers):
        short = {term for term in short if term.isupper() or not term.istitle()}
    return short


def case_pattern(text: str) -> tuple[bool, ...]:
    return tuple(letter.isupper() for letter in text if letter.isupper() or letter.islower())


@lru_cache(maxsize=1 << 14)
def case_matches(term: str, text: str, only_as_typed: bool) -> bool:
    """Whether a text whose words fold to the term's has its capitals, or nothing but capitals."""
    return (text.isupper() and not only_as_typed) or case_pattern(term) == case_pattern(text)
