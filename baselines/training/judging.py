"""Whether the annotations bear out a claim. Each function gives 1 or 0 for each claim."""

from collections.abc import Iterator, Sequence

import numpy as np

from baselines.matching.claims import Claims, Senses
from baselines.records import Document, Mention
from baselines.text.arrays import Floats, Ints
from baselines.text.words import Words


class Judge:
    def __init__(self, words: Words, documents: Sequence[Document], senses: Senses):
        self._words, self._senses = words, senses
        self._mentions = list(_in_words(words, documents))
        self._numbers = {name: number for number, name in enumerate(senses.names)}

    def span(self, claims: Claims) -> Floats:
        """A mention has the claim's first and last word, and is as whole or as broken."""
        gold = {(runs[0][0], runs[-1][1], len(runs) > 1) for _, _, runs in self._mentions}
        found = claims.found
        columns = (found.first, found.last, found.holes > 0)
        spans = zip(*(column.tolist() for column in columns), strict=True)
        return np.array([span in gold for span in spans], np.float64)

    def evidence(self, claims: Claims) -> Floats:
        """The claim's first and last word both lie in mentions with its code."""
        gold = [
            word * len(self._numbers) + code
            for _, mention, runs in self._mentions
            for code in self._codes(mention)
            for first, last in runs
            for word in range(first, last + 1)
        ]
        found = claims.found
        return self._holds(gold, found.first, claims) * self._holds(gold, found.last, claims)

    def code(self, claims: Claims) -> Floats:
        """The claim's document has its code, anywhere."""
        gold = [
            document * len(self._numbers) + code
            for document, mention, _ in self._mentions
            for code in self._codes(mention)
        ]
        return self._holds(gold, self._words.document_of(claims.found.start), claims)

    def _holds(self, gold: list[int], places: Ints, claims: Claims) -> Floats:
        claimed = places * len(self._numbers) + self._senses.codes[claims.senses]
        return np.isin(claimed, gold).astype(np.float64)

    def _codes(self, mention: Mention) -> list[int]:
        return [self._numbers[code] for code in mention.codes or ("",) if code in self._numbers]


def _in_words(
    words: Words, documents: Sequence[Document]
) -> Iterator[tuple[int, Mention, list[tuple[int, int]]]]:
    """Each mention with its document and the first and last word of each fragment."""
    for number, document in enumerate(documents):
        for mention in document.mentions:
            first, last = words.covered(
                *(np.array(sorted(mention.spans)) + words.offsets[number]).T
            )
            yield number, mention, list(zip(first.tolist(), last.tolist(), strict=True))
