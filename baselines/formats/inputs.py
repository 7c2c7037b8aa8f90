"""Everything that `baselines tag` takes as notes: files, folders, tables and standard input."""

import io
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import BinaryIO

from baselines.errors import InputError
from baselines.formats.decoding import decode, stream_lines
from baselines.formats.notes import check_size, files_under, read_text
from baselines.formats.parcels import Note, NoteColumns, Parcel, pack
from baselines.limits import MAX_DOCUMENT_BYTES

STANDARD_INPUT = "-"
_SUFFIXES = {
    "text": (".txt",),
    "jsonl": (".jsonl", ".ndjson", ".json"),
    "csv": (".csv", ".tsv", ".tab"),
    "xlsx": (".xlsx", ".xlsm", ".xls", ".ods"),
    "parquet": (".parquet", ".pq"),
}
INPUT_FORMATS = tuple(_SUFFIXES)
_NOT_NOTES = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".zip", ".gz")
_BLANK_LINES_SKIPPED = 20
_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")


class Inputs:
    def __init__(self, names: Sequence[str], columns: NoteColumns, format: str | None = None):
        if format not in (None, *INPUT_FORMATS):
            raise InputError(f"unknown input format {format!r}: use {', '.join(INPUT_FORMATS)}")
        for name in names:
            if name != STANDARD_INPUT and not (name and Path(name).exists()):
                raise InputError("no such file or folder", name)
        self.names, self._columns, self._format = names, columns, format

    def parcels(self) -> Iterator[Parcel]:
        """The notes, in the order of the arguments and, in a folder, of the paths."""
        for kind, group in groupby(self._files(), key=lambda file: file[0]):
            if kind == "text":
                yield from pack((_sized(path, name) for _, path, name in group), _read_files)
            else:
                for _, path, _ in group:
                    yield from self._read(kind, path, path)

    def paths(self) -> Iterator[str]:
        """Every file that will be read. The shell may have opened one as standard input."""
        return ("/dev/stdin" if path == STANDARD_INPUT else path for _, path, _ in self._files())

    def size(self) -> int | None:
        """What the sizes of the parcels will add up to, where that is known."""
        total = 0
        for kind, path, _ in self._files():
            if kind not in ("text", "jsonl", "csv"):
                return None
            total += Path(path).stat().st_size
        return total

    def _files(self) -> Iterator[tuple[str, str, str]]:
        """Each file's kind, path and name."""
        for name in self.names:
            path = Path(name)
            if name != STANDARD_INPUT and path.is_dir():
                yield from self._folder(name)
            elif name != STANDARD_INPUT and path.is_file():
                yield self._kind(path), name, path.name
            else:
                yield "stream", name, path.name

    def _folder(self, folder: str) -> Iterator[tuple[str, str, str]]:
        kind = self._format or ("parquet" if folder.rstrip("/").endswith(".parquet") else "text")
        name, prefix = None, f"{Path(folder)}{os.sep}"
        for name in files_under(folder, _SUFFIXES[kind]):
            yield kind, prefix + name, name
        if name is None:
            hint = "name other files one by one, or see --input-format"
            raise InputError(f"no {_SUFFIXES[kind][0]} files in this folder: {hint}", folder)

    def _kind(self, path: Path) -> str:
        suffix = path.suffix.lower()
        if suffix in _NOT_NOTES and not self._format:
            raise InputError(f"cannot read {suffix} files: extract the plain text first", path)
        known = (kind for kind, ends in _SUFFIXES.items() if suffix in ends and kind != "text")
        return self._format or next(known, self._unnamed_kind())

    def _unnamed_kind(self) -> str:
        """Whoever names a column or a delimiter has a table."""
        return "csv" if any(self._columns) else "text"

    def _read(self, kind: str, path: str, origin: str) -> Iterator[Parcel]:
        if kind == "stream" and path == STANDARD_INPUT:
            yield from self._stream(sys.stdin.buffer, "stdin")
            return
        if kind == "stream":
            with Path(path).open("rb") as pipe:
                yield from self._stream(pipe, path)
            return
        from baselines.formats import note_tables

        if kind == "jsonl":
            with Path(path).open("rb") as file:
                start = file.read(2)
                if start in _UTF16_MARKS:
                    recoded = io.BytesIO("".join(stream_lines(Path(path))).encode())
                    yield from note_tables.json_parcels(recoded, origin, self._columns, b"")
                else:
                    yield from note_tables.json_parcels(
                        file, origin, self._columns, start, Path(path)
                    )
        elif kind == "parquet":
            yield from note_tables.parquet_parcels(Path(path), origin, self._columns)
        else:
            yield from note_tables.table_parcels(Path(path), origin, self._columns)

    def _stream(self, file: BinaryIO, origin: str) -> Iterator[Parcel]:
        start = file.readline(MAX_DOCUMENT_BYTES + 1)
        for _ in range(_BLANK_LINES_SKIPPED):
            start += b"" if start.strip() else file.readline(MAX_DOCUMENT_BYTES + 1)
        check_size(len(start), origin)
        kind = self._format or ("jsonl" if _is_json(start) else self._unnamed_kind())
        if kind == "text":
            data = start + file.read(MAX_DOCUMENT_BYTES + 1 - len(start))
            check_size(len(data), origin)
            note = Note(Path(origin).stem, decode(data, origin), origin)
            yield from pack([(note, len(data))], list)
        elif kind == "jsonl" and not start.startswith(_UTF16_MARKS):
            from baselines.formats.note_tables import json_parcels

            yield from json_parcels(file, origin, self._columns, start)
        else:
            from baselines.formats.pipes import spooled

            with spooled(file, Path(origin).stem + _SUFFIXES[kind][0], start) as copy:
                yield from self._read(kind, str(copy), origin)


def _is_json(line: bytes) -> bool:
    return line[:200].translate(None, b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b'{"')


def _sized(path: str, name: str) -> tuple[tuple[str, str], int]:
    size = os.stat(path).st_size  # noqa: PTH116 (a Path costs more than the call)
    check_size(size, path)
    return (path, name), size


def _read_files(files: list[tuple[str, str]]) -> list[Note]:
    return [Note(_id_of(name), read_text(path), path) for path, name in files]


def _id_of(name: str) -> str:
    """A relative path without its suffix, whatever the locale makes of its bytes."""
    stem, _, suffix = name.rpartition(".")
    name = stem if stem and suffix.isalpha() else name
    return name if name.isascii() else decode(os.fsencode(name), name)


class DistinctIds:
    def __init__(self) -> None:
        self._seen: set[str] = set()

    def add(self, places: Iterable[tuple[str, str, int | None]]) -> None:
        """Take more ids, each with its file and line, and refuse one that was seen before."""
        for name, origin, line in places:
            if name in self._seen:
                fix = "rename a file, tag their common folder, or see --id-column"
                raise InputError(f"duplicate id: two documents are {name!r}: {fix}", origin, line)
            self._seen.add(name)
