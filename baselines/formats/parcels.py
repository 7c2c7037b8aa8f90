"""Notes in parcels that are cheap to send to another process, which then reads them."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")

PARCEL_BYTES = 1 << 20
_COST_OF_A_NOTE = 200


class Note(NamedTuple):
    id: str
    text: str
    origin: str
    line: int | None = None


class Parcel(NamedTuple):
    read: Callable[[], list[Note]]
    size: int
    """About how many bytes of input it stands for."""


class NoteColumns(NamedTuple):
    """The user's choice of a table's columns, by name or from 1, and of its delimiter."""

    text: str | None = None
    id: str | None = None
    delimiter: str | None = None


def pack(
    sized: Iterable[tuple[Item, int]], read: Callable[[list[Item]], list[Note]]
) -> Iterator[Parcel]:
    items: list[Item] = []
    total = 0
    for item, size in sized:
        items.append(item)
        total += size
        if total + _COST_OF_A_NOTE * len(items) >= PARCEL_BYTES:
            yield Parcel(partial(read, items), total)
            items, total = [], 0
    if items:
        yield Parcel(partial(read, items), total)
