"""Which documents count as checked, and the report on those that do not."""

from collections.abc import Collection, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from baselines.records import Document

UNCHANGED = "unchanged since the export (name those that were checked with --finished)"


class Corrected(NamedTuple):
    documents: list[Document]
    left_out: list[str]
    """The ids of the documents that nobody is known to have checked."""
    messages: list[str]
    """For the user: what was left out or chosen, and why."""


class Finished:
    """Documents that the user vouches for, by id, file name, path or pattern."""

    def __init__(self, names: Collection[str]):
        typed = {normalize("NFC", name.strip()).replace("\\", "/") for name in names}
        self._names = typed | {name[:-4] for name in typed if name.endswith((".ann", ".txt"))}
        self._patterns = [name for name in self._names if "*" in name or "?" in name]
        self._paths = {Path(name).absolute() for name in self._names if "/" in name}

    def holds(self, document_id: str, folder: Path | None = None) -> bool:
        name = normalize("NFC", document_id)
        return (
            name in self._names
            or any(fnmatchcase(name, pattern) for pattern in self._patterns)
            or (folder is not None and (folder / name).absolute() in self._paths)
        )


def report(path: Path, ids: Sequence[str], what: str) -> list[str]:
    """One message on these documents, or none if there are none."""
    count = f"{len(ids):,} document" + "s" * (len(ids) != 1)
    rest = f" and {len(ids) - 10:,} more" if ids[10:] else ""
    return [f"{path}: {count} {what}: {', '.join(ids[:10])}{rest}"] if ids else []
