"""Putting a finished export in place without losing anyone's work."""

import filecmp
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

from baselines.errors import InputError
from baselines.formats.exports.fingerprints import (
    RECORD,
    Record,
    file_fingerprint,
    read_record,
    write_record,
)


class Stage(NamedTuple):
    path: Path
    messages: list[str]


@contextmanager
def staged(
    folder: Path, main_file: str, *, guarded: bool, record: bool, force: bool
) -> Iterator[Stage]:
    """An empty folder whose files move into `folder` once the block has ended well.

    `guarded` files are replaced only by `force`; `record` keeps their hashes beside them.
    """
    main = folder / main_file
    if folder.exists() and not folder.is_dir():
        raise InputError("is a file, but a folder is needed here", folder)
    if main_file and main.exists():
        if not main.is_file():
            raise InputError("is not a regular file, so it cannot be replaced", main)
        if guarded and not force:
            raise _refusal([main])
    # Renaming works within one file system only, and an existing folder may be a mount point.
    home = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=home) as scratch:
        stage = Stage(Path(scratch, "new"), [])
        stage.path.mkdir()
        yield stage
        names = sorted(p.relative_to(stage.path) for p in stage.path.rglob("*") if p.is_file())
        if guarded:
            exported = read_record(folder) if record else set()
            taken = _replaced_files(stage.path, folder, names, exported)
            if taken and not force:
                raise _refusal([folder / name for name in taken])
            stage.messages.extend(_back_up_edits(stage.path, folder, taken, exported))
            if record:
                # Earlier hashes stay, and the record moves first: wherever a run is cut short,
                # no unchecked file passes for a corrected one.
                write_record(stage.path, exported | {_entry(stage.path, name) for name in names})
                names.insert(0, Path(RECORD))
        _move(stage.path, folder, names)


def _entry(folder: Path, name: Path) -> tuple[str, str]:
    return name.as_posix(), file_fingerprint(folder / name)


def _same(first: Path, second: Path) -> bool:
    return filecmp.cmp(first, second, shallow=False)


def _refusal(taken: list[Path]) -> InputError:
    others = f", and so do {len(taken) - 1:,} more of the project's files" if taken[1:] else ""
    advice = "choose another --out, or add --force, which backs up edited files first"
    return InputError(f"already exists{others}: {advice}", taken[0])


def _replaced_files(new: Path, folder: Path, names: list[Path], exported: Record) -> list[Path]:
    """The existing files at stake. An equal text or config is not: it stays as it is."""
    for parent in sorted({parent for name in names for parent in name.parents[:-1]}):
        if (folder / parent).is_symlink() or (folder / parent).is_file():
            raise InputError("is a link or a file, where the ids need a folder", folder / parent)
    taken = []
    for name in names:
        old = folder / name
        if old.is_dir():
            raise InputError("is a folder, where a file is to be written", old)
        if not old.exists() or (name.suffix not in (".ann", ".xmi") and _same(old, new / name)):
            continue
        is_note = name.suffix == ".txt" and (new / name).with_suffix(".ann").exists()
        if (
            is_note
            and not old.with_suffix(".ann").exists()
            and _entry(folder, name) not in exported
        ):
            raise InputError("is a note that would be overwritten: choose another --out", old)
        taken.append(name)
    return sorted(taken, key=lambda name: name.suffix != ".ann")


def _back_up_edits(new: Path, folder: Path, taken: list[Path], exported: Record) -> list[str]:
    changing = {name for name in taken if not _same(folder / name, new / name)}
    edited = {name for name in taken if _entry(folder, name) not in exported}
    # Offsets mean nothing without their text.
    texts = {name.with_suffix(".txt") for name in edited if name.suffix == ".ann"}
    copies = [_back_up(folder / name, new.parent) for name in sorted(changing & (edited | texts))]
    return [f"edited files backed up: {len(copies):,}, such as {copies[0]}"] if copies else []


def _back_up(path: Path, scratch: Path) -> Path:
    names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
    copy = shutil.copyfile(path, scratch / "backup")
    _flush(copy)
    shutil.copystat(path, copy)
    return copy.rename(next(name for name in names if not os.path.lexists(name)))


def _flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def _move(new: Path, folder: Path, names: list[Path]) -> None:
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        new.rename(folder)
        return
    moving = []
    for name in names:
        if (folder / name).exists():
            if _same(folder / name, new / name):
                continue
            _flush(new / name)
            shutil.copymode(folder / name, new / name)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        moving.append(name)
    for name in moving:
        (new / name).replace(folder / name)
