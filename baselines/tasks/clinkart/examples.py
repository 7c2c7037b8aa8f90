"""The shipped example sentences, which teach the patterns when there is little training data."""

import re

from baselines.errors import InputError
from baselines.formats.pubtator import RESULT, TEST, linked_document, mention_at
from baselines.records import Document, Span
from baselines.resources import shipped_words
from baselines.tasks.clinkart.tokens import Tokenised, own_sentences

_MARKED = re.compile(r"\{([^{}]+)\}(\d+)|\[([^][]+)\](\d+(?:,\d+)*)")


def from_markup(name: str, marked: str) -> Document:
    """Read "{Na}1 and {K}2 [normal]1,2", where numbers join each result to its tests."""
    text, position = "", 0
    tests: dict[str, Span] = {}
    results: list[tuple[Span, str]] = []
    for found in _MARKED.finditer(marked):
        text += marked[position : found.start()]
        written, position = found[1] or found[3], found.end()
        span = len(text), len(text) + len(written)
        text += written
        if found[1]:
            tests[found[2]] = span
        else:
            results += [(span, number) for number in found[4].split(",")]
    text += marked[position:]
    if missing := sorted({number for _, number in results} - tests.keys()):
        raise InputError(f"no test has the number {missing[0]} in the example {marked!r}")
    links = ((mention_at(text, s, RESULT), mention_at(text, tests[n], TEST)) for s, n in results)
    return linked_document(name, text, links)


def shipped_examples(lang: str) -> list[Tokenised]:
    documents = [from_markup("example", row) for row in shipped_words("lab-examples", lang)]
    return [Tokenised(document, own_sentences(document.text, lang)) for document in documents]
