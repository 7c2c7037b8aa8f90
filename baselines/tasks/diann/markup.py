"""DIANN's inline tags. They are not XML: nothing is escaped, and a bare < is text."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from baselines.errors import InputError
from baselines.records import Mention, Span

TAG = re.compile(r"<(/?)(dis|scp|neg)>")
_OUTER_FIRST = ("scp", "dis", "neg")


class Markup(NamedTuple):
    text: str
    dis: Sequence[Span] = ()
    scp: Sequence[Span] = ()
    neg: Sequence[Span] = ()


def line_of(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def parse(tagged: str, path: Path) -> Markup:
    spans: dict[str, list[Span]] = {name: [] for name in _OUTER_FIRST}
    opened: dict[str, list[tuple[int, int]]] = {name: [] for name in _OUTER_FIRST}
    removed = 0
    for tag in TAG.finditer(tagged):
        closes, name = tag.groups()
        position = tag.start() - removed
        removed += len(tag[0])
        if not closes:
            opened[name].append((position, tag.start()))
        elif opened[name]:
            spans[name].append((opened[name].pop()[0], position))
        else:
            raise InputError(f"</{name}> closes no <{name}>", path, line_of(tagged, tag.start()))
    for name, unclosed in opened.items():
        if unclosed:
            raise InputError(f"<{name}> is never closed", path, line_of(tagged, unclosed[0][1]))
    return Markup(TAG.sub("", tagged), **{name: sorted(found) for name, found in spans.items()})


def render(markup: Markup) -> str:
    """Spans must not be empty, nor cross each other."""
    tags = []
    for depth, name in enumerate(_OUTER_FIRST):
        for start, end in getattr(markup, name):
            tags += [(start, 1, -end, depth, f"<{name}>"), (end, 0, -start, -depth, f"</{name}>")]
    pieces, done = [], 0
    for position, *_, tag in sorted(tags):
        pieces += [markup.text[done:position], tag]
        done = position
    return "".join([*pieces, markup.text[done:]])


def taggable(mentions: Iterable[Mention]) -> list[Mention]:
    """Mentions on one line, in text order. Of two that overlap, the longer stays."""
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda mention: (mention.start, -mention.end)):
        if "\n" in mention.text or not mention.text:
            continue
        if not kept or kept[-1].end <= mention.start:
            kept.append(mention)
        elif len(mention.text) > len(kept[-1].text):
            kept[-1] = mention
    return kept
