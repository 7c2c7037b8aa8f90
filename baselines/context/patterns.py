"""The shorthand of cue phrases: `(a|b|)` choices, `<name>` word sets and `[context]` words."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product

MAX_EXPANSIONS = 20_000

_GROUP = re.compile(r"\(([^()]*)\)")
_SET = re.compile(r"(<[^<>]*>)")
_CONTEXT = re.compile(r"(?:\[([^][]*)\])?[^][]+(?:\[([^][]*)\])?")
_WORD = re.compile(r"[^\W_]+")


def expand(pattern: str, sets: Mapping[str, Sequence[str]]) -> list[str]:
    """Every phrase that the pattern stands for. Raises ValueError if it is malformed."""
    known = dict(sets)
    while innermost := _GROUP.search(pattern):
        name = f"<#{len(known)}>"
        known[name] = [text for one in innermost[1].split("|") for text in _fill(one, known)]
        pattern = pattern[: innermost.start()] + name + pattern[innermost.end() :]
    if not set(_SET.sub("", pattern)).isdisjoint("()<>|"):
        raise ValueError("choices are written (a|b), and word sets <name>")
    return list(map(str.strip, _fill(pattern, known)))


def _fill(pattern: str, sets: Mapping[str, Sequence[str]]) -> list[str]:
    if "<" not in pattern:
        return [pattern]
    parts = _SET.split(pattern)
    if unknown := [name for name in parts[1::2] if name not in sets]:
        raise ValueError(f"no earlier row defines {unknown[0]}")
    choices = [sets[part] if index % 2 else [part] for index, part in enumerate(parts)]
    if math.prod(map(len, choices)) > MAX_EXPANSIONS:
        raise ValueError(f"it stands for more than {MAX_EXPANSIONS:,} phrases")
    return list(map("".join, product(*choices)))


def context_sizes(phrase: str) -> tuple[int, int]:
    """How many words at each end must be there, yet are no part of the cue's span."""
    before, _, rest = phrase.partition("]") if phrase.lstrip(", ")[0] == "[" else ("", "", phrase)
    return _word_count(before), _word_count(rest.partition("[")[2])


@cache
def _word_count(text: str) -> int:
    return len(_WORD.findall(text))


def check_context(phrases: Sequence[str]) -> None:
    marked = (phrase.strip(",.: ") for phrase in phrases if "[" in phrase or "]" in phrase)
    if not all(map(_CONTEXT.fullmatch, marked)):
        raise ValueError("[context] may stand only before and after the cue's own words")


def literal(text: str) -> str:
    """Any text as a pattern that stands for its words alone."""
    return " ".join(re.sub(r"[][()<>|]", " ", text).split()).strip(",.: ")
