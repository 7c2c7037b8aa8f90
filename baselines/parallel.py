"""Tagging parcels of notes in order, in one process or several."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain, islice
from typing import Any, Generic, NamedTuple, TypeVar

from baselines.errors import InputError
from baselines.formats import jsonl
from baselines.formats.inputs import DistinctIds
from baselines.formats.parcels import Parcel
from baselines.records import Document
from baselines.tagger import Tagger

Output = TypeVar("Output")
Finish = Callable[[Iterator[Document], Tagger], Output]

_PARCELS_AHEAD = 2
_workers_tagger: Tagger


class Tagged(NamedTuple, Generic[Output]):
    output: Output
    places: list[tuple[str, str, int | None]]
    """Each note's id, file and line."""
    mentions: int
    size: int


def as_json_lines(documents: Iterator[Document], tagger: Tagger) -> bytes:
    """Sending mentions between processes costs as much as finding them; bytes cost little."""
    return b"".join([jsonl.encode(document, tagger.settings.context) for document in documents])


def as_documents(documents: Iterator[Document], _: Tagger) -> list[Document]:
    return list(documents)


def tag_parcels(
    tagger: Tagger, parcels: Iterable[Parcel], finish: Finish[Output], jobs: int = 1
) -> Generator[Tagged[Output], None, None]:
    """Each parcel's result, in order. Only a few parcels are in memory at a time."""
    rest = iter(parcels)
    first = list(islice(rest, jobs))
    parcels = chain(first, rest)
    if len(first) > 1:
        results = _in_workers(tagger, parcels, finish, len(first))
    else:
        results = (_tag(tagger, parcel, finish) for parcel in parcels)
    ids = DistinctIds()
    for result in results:
        ids.add(result.places)
        yield result


def _tag(tagger: Tagger, parcel: Parcel, finish: Finish[Output]) -> Tagged[Output]:
    notes = parcel.read()
    counts = []

    def documents() -> Iterator[Document]:
        for note, mentions in zip(notes, tagger.tag_many([n.text for n in notes]), strict=True):
            counts.append(len(mentions))
            yield Document(note.id, note.text, mentions)

    output = finish(documents(), tagger)
    return Tagged(output, [(n.id, n.origin, n.line) for n in notes], sum(counts), parcel.size)


def _in_workers(
    tagger: Tagger, parcels: Iterable[Parcel], finish: Finish[Output], jobs: int
) -> Iterator[Tagged[Output]]:
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(tagger,))
    pending: deque[Future[Any]] = deque()
    try:
        for parcel in parcels:
            pending.append(pool.submit(_tag_in_worker, parcel, finish))
            if len(pending) > _PARCELS_AHEAD * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor as error:
        raise InputError("a worker was killed, perhaps for memory: try fewer --jobs") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(tagger: Tagger) -> None:
    import multiprocessing
    import signal
    import threading

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    global _workers_tagger
    _workers_tagger = tagger
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    threading.Thread(target=end_with_parent, daemon=True).start()


def _tag_in_worker(parcel: Parcel, finish: Finish[Output]) -> Tagged[Output]:
    return _tag(_workers_tagger, parcel, finish)
