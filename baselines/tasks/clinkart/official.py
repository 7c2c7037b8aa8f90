"""Vocabulary transfer: look up the tests and results of training, and pair them in a sentence."""

import hashlib
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from baselines.formats.pubtator import RESULT, TEST, linked_document, mention_at
from baselines.records import Document, Mention
from baselines.tasks.clinkart.tokens import Sentence, Tokenised

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_MOST_TOKENS = 16
_MOST_CHARACTERS = 200


def _key(written: str, label: str) -> str:
    general = _NUMBER.sub("0", written) if label == RESULT else written
    return "".join(general.lower().split())


class VocabularyTransfer:
    def __init__(self, training: Sequence[Tokenised], more_tests: Sequence[str]):
        self._terms: dict[tuple[str, str], str] = {}
        seen = {(m.label, m.text) for item in training for m in item.document.mentions}
        for label, term in sorted(seen | {(TEST, term) for term in more_tests}):
            if len(term) <= _MOST_CHARACTERS:
                self._terms.setdefault((label, _key(term, label)), term)
        self._prefixes = {
            (label, key[:length]) for label, key in self._terms for length in range(len(key) + 1)
        }
        self.digest = hashlib.sha256(repr(self._terms).encode()).hexdigest()

    def link(self, item: Tokenised) -> Document:
        text = item.document.text
        links = []
        for sentence in item.sentences:
            tests = list(self._look_up(text, sentence, TEST))
            for result in self._look_up(text, sentence, RESULT):
                if at := bisect_right(tests, result.start, key=lambda test: test.end):
                    links.append((result, tests[at - 1]))
        return linked_document(item.document.id, text, links)

    def _look_up(self, text: str, sentence: Sentence, label: str) -> Iterator[Mention]:
        """The longest match at each token, from left to right."""
        free_from = 0
        for at, (start, _) in enumerate(sentence):
            if start < free_from:
                continue
            term = None
            for _, end in sentence[at : at + _MOST_TOKENS]:
                key = label, _key(text[start:end], label)
                if key not in self._prefixes:
                    break
                if key in self._terms:
                    term, free_from = self._terms[key], end
            if term is not None:
                yield mention_at(text, (start, free_from), label)._replace(
                    term=term, source="exact"
                )
