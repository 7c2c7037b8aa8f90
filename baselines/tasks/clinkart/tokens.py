"""Sentences of tokens: the organisers' own, or ours, which are cut in the same manner."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from baselines.errors import InputError
from baselines.formats.files import read_utf8
from baselines.formats.pubtator import parse_span
from baselines.records import Document, Span
from baselines.resources import shipped_words

Sentence = Sequence[Span]


class Tokenised(NamedTuple):
    document: Document
    sentences: Sequence[Sentence]


_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_TOKEN = re.compile(
    rf"""(?: [^\W_] | [\u0300-\u036f]
           | (?<=\d) [.,] (?=\d)
           | (?<={_LETTER}) [-–.'] (?={_LETTER})
         )++ (?: (?<=\d) % )?
         | \S""",
    re.VERBOSE,
)
_SHARE_OF_STRAY_TOKENS = 0.1


def own_sentences(text: str, lang: str) -> list[Sentence]:
    spans = [found.span() for found in _TOKEN.finditer(text)]
    words = [text[start:end] for start, end in spans]
    sentences: list[Sentence] = []
    first = 0
    for at in range(1, len(spans)):
        gap = text[spans[at - 1][1] : spans[at][0]]
        if gap and _starts_sentence(words[at - 2], words[at - 1], words[at], gap, lang):
            sentences.append(spans[first:at])
            first = at
    return [*sentences, spans[first:]] if spans else []


def _starts_sentence(before: str, stop: str, word: str, gap: str, lang: str) -> bool:
    if stop not in ".?!":
        return "\n" in gap
    # The corpora write a line break as two spaces.
    return len(gap) > 1 or (word[0].isupper() and before.lower() not in _abbreviations(lang))


@cache
def _abbreviations(lang: str) -> frozenset[str]:
    return frozenset(word.lower() for word in shipped_words("abbreviations", lang))


def read_sentences(path: Path, text: str) -> list[Sentence]:
    """A token file. A few tokens may be spelled unlike the text, since only offsets are used."""
    sentences: dict[str, list[Span]] = {}
    strays = []
    for number, line in enumerate(read_utf8(path).removeprefix("\ufeff").split("\n"), 1):
        if not (fields := line.split(maxsplit=2)):
            continue
        if len(fields) < 2:
            raise InputError("expected 'sentence-token start-end token'", path, number)
        try:
            start, end = parse_span(fields[1], text)
        except InputError as error:
            raise InputError(str(error), path, number) from None
        if "".join(fields[2:]).strip() not in ("", text[start:end].strip()):
            strays.append(number)
        sentences.setdefault(fields[0].partition("-")[0], []).append((start, end))
    if len(strays) > _SHARE_OF_STRAY_TOKENS * sum(map(len, sentences.values())):
        raise InputError("these tokens belong to another text", path, strays[0])
    if not sentences and text.strip():
        raise InputError("holds no tokens", path)
    return sorted((sorted(spans) for spans in sentences.values()), key=min)
