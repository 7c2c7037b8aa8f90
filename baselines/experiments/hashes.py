"""Checksums of files and folders."""

import hashlib
from collections.abc import Iterable
from pathlib import Path


def files_of(path: Path) -> list[Path]:
    """The file itself, or those under the folder, without hidden ones, in a fixed order."""
    if not path.is_dir():
        return [path] if path.is_file() else []
    names = sorted(child.name for child in path.iterdir() if not child.name.startswith("."))
    children = [path / name for name in names]
    loops = {c for c in children if c.is_symlink() and path.resolve().is_relative_to(c.resolve())}
    return [file for child in children if child not in loops for file in files_of(child)]


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def content_hash(path: Path) -> str:
    """A file's SHA-256, or that of a folder's listing as `sha256sum` would print it."""
    if not path.is_dir():
        return file_hash(path)
    lines = (f"{file_hash(f)}  {f.relative_to(path).as_posix()}\n" for f in files_of(path))
    return _text_hash("".join(lines))


def short_hash(hashes: Iterable[str]) -> str:
    """For signatures."""
    first, *others = hashes
    return (_text_hash("".join([first, *others])) if others else first)[:12]


def _text_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogateescape")).hexdigest()
