"""Putting a finished export in place without losing anyone's work."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

from baselines.errors import InputError
from baselines.formats.exports.fingerprints import (
    RECORD,
    SPANS_KEY,
    Record,
    file_fingerprint,
    read_record,
    write_record,
)
from baselines.formats.files import files_of, flush, move_files, partial_folder, same_bytes
from baselines.limits import MAX_DOCUMENT_BYTES

LABELLING_CONFIG = ".config.xml"


class Stage(NamedTuple):
    path: Path
    messages: list[str]


def is_project_file(path: Path) -> bool:
    """Whether an existing file is part of what annotators work on, in any tool."""
    if not path.is_file():
        return False
    path = path.resolve()
    suffix = path.suffix.lower()
    if suffix == ".ann" or (suffix == ".txt" and path.with_suffix(".ann").exists()):
        return True
    for folder in path.parents:
        name = path.relative_to(folder).as_posix()
        if name == RECORD or any(name == known for known, _ in read_record(folder)):
            return True
    # A project that is one file has no record.
    with path.open("rb") as file:
        line = file.readline(MAX_DOCUMENT_BYTES)
    is_for_label_studio = line.startswith(b"[") and path.with_suffix(LABELLING_CONFIG).exists()
    return is_for_label_studio or f'"{SPANS_KEY}":'.encode() in line


@contextmanager
def staged(
    folder: Path, main_file: str, *, guarded: bool, record: bool, force: bool
) -> Iterator[Stage]:
    """An empty folder whose files move into `folder` once the block has ended well.

    `guarded` files are replaced only by `force`; `record` keeps their hashes beside them.
    """
    main = folder / main_file
    if main_file and main.exists():
        if not main.is_file():
            raise InputError("is not a regular file, so it cannot be replaced", main)
        if guarded and not force:
            raise _refusal([main])
    with partial_folder(folder) as new:
        yield (stage := Stage(new, []))
        names = files_of(new)
        if guarded:
            exported = read_record(folder) if record else set()
            taken = _replaced_files(new, folder, names, exported)
            if taken and not force:
                raise _refusal([folder / name for name in taken])
            stage.messages.extend(_back_up_edits(new, folder, taken, exported))
            if record:
                # Earlier hashes stay, and the record moves first: wherever a run is cut short,
                # no unchecked file passes for a corrected one.
                write_record(new, exported | {_entry(new, name) for name in names})
                names.insert(0, Path(RECORD))
        move_files(new, folder, names)


def _entry(folder: Path, name: Path) -> tuple[str, str]:
    return name.as_posix(), file_fingerprint(folder / name)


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
        if not old.exists() or (
            name.suffix not in (".ann", ".xmi") and same_bytes(old, new / name)
        ):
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
    changing = {name for name in taken if not same_bytes(folder / name, new / name)}
    edited = {name for name in taken if _entry(folder, name) not in exported}
    # Offsets mean nothing without their text.
    texts = {name.with_suffix(".txt") for name in edited if name.suffix == ".ann"}
    copies = [_back_up(folder / name, new.parent) for name in sorted(changing & (edited | texts))]
    return [f"edited files backed up: {len(copies):,}, such as {copies[0]}"] if copies else []


def _back_up(path: Path, scratch: Path) -> Path:
    names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
    copy = shutil.copyfile(path, scratch / "backup")
    flush(copy)
    shutil.copystat(path, copy)
    return copy.rename(next(name for name in names if not os.path.lexists(name)))
