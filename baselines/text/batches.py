"""Cutting a stream of texts into batches."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")

# A batch hides NumPy's cost per call and fits the cache. A stream starts small, to answer soon.
_FIRST_BATCH_CHARACTERS, _BATCH_CHARACTERS = 25_000, 200_000


def batched(items: Iterable[Item], size: Callable[[Item], int]) -> Iterator[list[Item]]:
    """Group items, lazily and in order, into batches that suit `Words`."""
    batch: list[Item] = []
    characters = 0
    limit = _BATCH_CHARACTERS if isinstance(items, Sequence) else _FIRST_BATCH_CHARACTERS
    for item in items:
        batch.append(item)
        characters += size(item) + 1
        if characters >= limit:
            yield batch
            batch, characters, limit = [], 0, min(2 * limit, _BATCH_CHARACTERS)
    if batch:
        yield batch
