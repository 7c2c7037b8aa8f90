"""Notes kept as text files."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from baselines.errors import InputError
from baselines.formats.decoding import decode
from baselines.limits import MAX_DOCUMENT_BYTES


def read_text(path: Path | str) -> str:
    """A user's note, in any encoding that `decode` reads."""
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123 (a Path costs as much as the read)
        check_size(os.fstat(file.fileno()).st_size, path)
        return decode(file.readall(), path)


def check_size(size: int, origin: Path | str, line: int | None = None) -> None:
    if size > MAX_DOCUMENT_BYTES:
        cause = f"past the limit of {MAX_DOCUMENT_BYTES:,} bytes for one document"
        raise InputError(cause, origin, line)


def files_under(folder: Path | str, suffixes: Collection[str], prefix: str = "") -> Iterator[str]:
    """Relative paths with one of the suffixes, in a fixed order, leaving out hidden files."""
    with os.scandir(folder) as entries:
        names = sorted(entry.name + "/" * entry.is_dir() for entry in entries)
    for name in names:
        if name.startswith((".", "~$", "__MACOSX/")):
            continue
        if name.endswith("/"):
            inner = Path(folder, name)
            if not (inner.is_symlink() and Path(folder).resolve().is_relative_to(inner.resolve())):
                yield from files_under(inner, suffixes, prefix + name)
        elif name[name.rfind(".") :].lower() in suffixes:
            yield prefix + name
