"""Context for mentions that are already known, such as those of a template."""

from collections.abc import Iterator, Sequence

import numpy as np

from baselines.context.engine import Context, Decision
from baselines.records import Document
from baselines.text.arrays import Ints
from baselines.text.batches import batched
from baselines.text.words import Words


def with_context(context: Context, documents: Sequence[Document]) -> Iterator[Document]:
    """The documents, with their mentions' attributes replaced."""
    for batch in batched(documents, _size):
        found = iter(context.assess(*_fragments(batch, context.lang)))
        for document in batch:
            mentions = [mention._replace(attributes=next(found)) for mention in document.mentions]
            yield document._replace(mentions=mentions)


def decisions(context: Context, documents: Sequence[Document]) -> Iterator[dict[str, Decision]]:
    """For each mention of each document in turn, what decided its attributes."""
    for batch in batched(documents, _size):
        found: list[dict[str, Decision]] = [{} for document in batch for _ in document.mentions]
        for decision in context.explain(*_fragments(batch, context.lang)):
            found[decision.mention].setdefault(decision.attribute, decision)
        yield from found


def _size(document: Document) -> int:
    return len(document.text)


def _fragments(documents: Sequence[Document], lang: str) -> tuple[Words, Ints, Ints, Ints]:
    words = Words([document.text for document in documents], lang)
    pairs = zip(documents, words.offsets.tolist(), strict=False)
    mentions = [(mention, offset) for document, offset in pairs for mention in document.mentions]
    rows = [
        (start + offset, end + offset, owner)
        for owner, (mention, offset) in enumerate(mentions)
        for start, end in mention.spans
    ]
    starts, ends, owners = np.array(rows, np.int64).reshape(-1, 3).T
    return words, starts, ends, owners
