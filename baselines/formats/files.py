"""Reading annotated text exactly, and writing outputs whole or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from baselines.errors import InputError


def read_utf8(path: Path) -> str:
    """A corpus file as it is: offsets depend on its line ends and on any BOM."""
    data = path.read_bytes()
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError("not UTF-8, which annotated corpora must be", path, line) from error


def is_stream(out: Path) -> bool:
    """A device or a pipe, or a name such as /dev/stdout: it can be written to, not replaced."""
    return out.is_char_device() or out.is_fifo() or str(out).startswith(("/dev/std", "/dev/fd/"))


@contextmanager
def replacing_file(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once the block has ended well."""
    if is_stream(path):
        with path.open("ab") as stream:
            yield stream
        return
    if path.is_dir():
        raise InputError("a folder, where a file is to be written", path)
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=path.parent) as scratch:
        partial = Path(scratch, path.name)
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        _replace(path, partial)


@contextmanager
def replacing_folder(path: Path) -> Iterator[Path]:
    """An empty folder whose files move into `path` once the block has ended well."""
    if path.exists() and not path.is_dir():
        raise InputError("a file, where a folder is to be written", path)
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    # An existing folder may be a mount, or the only place that the user can write to.
    beside = path if path.exists() else path.parent
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=beside) as scratch:
        partial = Path(scratch, "new")
        partial.mkdir()
        yield partial
        if not path.exists():
            partial.rename(path)
            return
        for file in sorted(filter(Path.is_file, partial.rglob("*"))):
            target = path / file.relative_to(partial)
            target.parent.mkdir(parents=True, exist_ok=True)
            _replace(target, file)


def _replace(old: Path, new: Path) -> None:
    """A file that its owner made private stays private."""
    if old.is_file():
        new.chmod(old.stat().st_mode)
    new.replace(old)
