"""The shorthand of cue phrases: `(a|b|)` choices, `<name>` word sets and `[context]` words."""

import math
import re
from collections.abc import Mapping, Sequence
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
    if not (found := _CONTEXT.fullmatch(phrase.strip(",. "))):
        raise ValueError("[context] may stand only before and after the cue's own words")
    before, after = found.groups("")
    return len(_WORD.findall(before)), len(_WORD.findall(after))


def literal(text: str) -> str:
    """Any text as a pattern that stands for its words alone."""
    return " ".join(re.sub(r"[][()<>|]", " ", text).split()).strip(",.: ")
