"""Reading annotated text exactly, and writing outputs whole or not at all."""

import filecmp
import os
import tempfile
from collections.abc import Iterable, Iterator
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
        flush(partial)
        _replace(path, partial)


@contextmanager
def replacing_folder(path: Path) -> Iterator[Path]:
    """An empty folder whose files move into `path` once the block has ended well."""
    with partial_folder(path) as new:
        yield new
        move_files(new, path, files_of(new))


@contextmanager
def partial_folder(path: Path) -> Iterator[Path]:
    """An empty, temporary folder from which files can be renamed into `path`."""
    if path.exists() and not path.is_dir():
        raise InputError("a file, where a folder is to be written", path)
    # Renaming works within one file system only, and an existing folder may be a mount point.
    path = path.resolve()
    home = next(folder for folder in (path, *path.parents) if folder.exists())
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=home) as scratch:
        (new := Path(scratch, "new")).mkdir()
        yield new


def files_of(folder: Path) -> list[Path]:
    return sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())


def move_files(new: Path, folder: Path, names: Iterable[Path]) -> None:
    """Whatever can fail on a full disk comes before the first file is replaced."""
    folder = folder.resolve()
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        new.rename(folder)
        return
    moving = [name for name in names if not same_bytes(folder / name, new / name)]
    for name in moving:
        if (folder / name).exists():
            flush(new / name)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    for name in moving:
        _replace(folder / name, new / name)


def same_bytes(old: Path, new: Path) -> bool:
    return old.is_file() and filecmp.cmp(old, new, shallow=False)


def flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def _replace(old: Path, new: Path) -> None:
    """A file that its owner made private stays private."""
    if old.is_file():
        new.chmod(old.stat().st_mode)
    new.replace(old)
