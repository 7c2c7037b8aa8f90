"""DIANN's negation scopes. The words that shape them are in gazetteers/<lang>/scope-words.tsv."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from baselines.context.documents import decisions
from baselines.context.engine import Context, Decision
from baselines.records import Document, Mention, Span
from baselines.resources import shipped_rows

_WORD_BEFORE = re.compile(r"(?<!\w)(\w+) \Z")
_WORD_AFTER = re.compile(r" (\w+)")
_REST_OF_CLAUSE = re.compile(r"(?: [\w-]+){1,8}(?= ?[.,;(])")
_LONGEST_WORD = 30
_WORDS_BETWEEN, _WORDS_IN_A_LIST = 4, 7

Roles = Mapping[str, frozenset[str]]


class Scope(NamedTuple):
    span: Span
    cue: Span


def find_scopes(text: str, mentions: Sequence[Mention], lang: str) -> list[Scope]:
    """Scopes in text order. They do not overlap, and each holds its cue and whole mentions.

    `mentions` come in text order, and do not overlap.
    """
    roles = _roles(lang)
    decided = decisions(Context.load(lang), [Document("", text, mentions)])
    scopes: list[Scope] = []
    open_cue, reached = None, 0
    for index, (mention, found) in enumerate(zip(mentions, decided, strict=True)):
        cue = _denial(mention, found)
        ceiling = mentions[index + 1].start if index + 1 < len(mentions) else len(text)
        floor = max(reached, scopes[-1].span[1] if scopes else 0)
        if cue and cue == open_cue and _is_next_item(text[reached : mention.start], roles):
            end = _scope_end(text, mention.end, ceiling, roles)
            scopes[-1] = scopes[-1]._replace(span=(scopes[-1].span[0], end))
        elif cue and cue[0] >= floor and _is_direct(text[cue[0] : mention.start], cue, roles):
            start = _scope_start(text, cue[0], floor, roles)
            end = _scope_end(text, mention.end, ceiling, roles)
            scopes.append(Scope((start, end), _with_noun(text, cue, mention.start, roles)))
            open_cue = cue
        else:
            open_cue = None
        reached = mention.end
    return scopes


@cache
def _roles(lang: str) -> Roles:
    rows = {role: words for words, role in shipped_rows("scope-words", lang)}
    names = ("opens", "extends", "ends", "joins", "cue noun")
    return {name: frozenset(rows.get(name, "").split()) for name in names}


def _denial(mention: Mention, found: Mapping[str, Decision]) -> Span | None:
    """The corpus does not mark what has gone away, nor what a relative lacks."""
    cue = found.get("negation")
    if not cue or cue.value != "yes" or cue.end > mention.start:
        return None
    qualifiers = (found[name] for name in ("course", "subject") if name in found)
    is_qualified = any(cue.start <= other.start < mention.start for other in qualifiers)
    return None if is_qualified else (cue.start, cue.end)


def _is_direct(from_cue: str, cue: Span, roles: Roles) -> bool:
    """Abstracts deny many things about a disability; a scope needs the disability itself denied."""
    words = from_cue[cue[1] - cue[0] :].lower().split()
    if "\n" in from_cue or (roles["ends"].intersection(words)):
        return False
    is_listed = bool(words) and words[-1] in roles["joins"]
    return len(words) <= (_WORDS_IN_A_LIST if is_listed else _WORDS_BETWEEN)


def _is_next_item(between: str, roles: Roles) -> bool:
    words = between.lower().replace(",", " ").split()
    return "\n" not in between and all(word in roles["joins"] | roles["ends"] for word in words)


def _scope_start(text: str, start: int, floor: int, roles: Roles) -> int:
    before = _WORD_BEFORE.search(text, max(start - _LONGEST_WORD, floor), start)
    return before.start() if before and before[1].lower() in roles["opens"] else start


def _scope_end(text: str, end: int, ceiling: int, roles: Roles) -> int:
    """A short complement belongs to the scope, if it closes its clause: "... at admission"."""
    rest = _REST_OF_CLAUSE.match(text, end, ceiling)
    words = rest[0].lower().split() if rest else []
    if not rest or roles["ends"].intersection(words):
        return end
    return rest.end() if words[0] in roles["extends"] or words[0].isdecimal() else end


def _with_noun(text: str, cue: Span, ceiling: int, roles: Roles) -> Span:
    noun = _WORD_AFTER.match(text, cue[1], ceiling)
    return (cue[0], noun.end()) if noun and noun[1].lower() in roles["cue noun"] else cue
