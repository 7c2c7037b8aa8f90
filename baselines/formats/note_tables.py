"""Notes kept one to a row: JSON Lines, CSV, Excel and Parquet."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, BinaryIO

import orjson

from baselines.errors import InputError
from baselines.formats.decoding import decode
from baselines.formats.extras import needing
from baselines.formats.notes import check_size
from baselines.formats.parcels import PARCEL_BYTES, Note, NoteColumns, Parcel, pack
from baselines.formats.rows import WHOLE_LINES
from baselines.formats.tables import DELIMITERS, Table, find_table, plain_cell, usual_names
from baselines.limits import MAX_DOCUMENT_BYTES

_PARQUET_ROWS = 256


def _note(name: object, text: object, origin: str, line: int) -> Note:
    """A missing text is an empty note. A missing id is a fault."""
    if not isinstance(text, str):
        if text is not None and text == text:
            raise InputError(f"the text is {type(text).__name__}, not a string", origin, line)
        text = ""
    if name is None or name != name or isinstance(name, list | dict) or not str(name).strip():
        raise InputError("the id is empty, or is not a string or a number", origin, line)
    if isinstance(name, float) and name.is_integer():
        name = int(name)
    return Note(str(name).strip(), text, origin, line)


def _columns(table: Table, chosen: NoteColumns) -> tuple[int, int | None]:
    text = table.choose("text", chosen.text)
    if text is None:
        cause = f"which of {', '.join(table.header)} holds the text? Say so with --text-column"
        raise InputError(cause, table.path, table.header_line or None)
    return text, table.choose("id", chosen.id)


def json_parcels(
    file: BinaryIO, origin: str, chosen: NoteColumns, start: bytes, path: Path | None = None
) -> Iterator[Parcel]:
    """Blocks of whole lines. `start` is what has been read of the file already.

    With the file's `path`, a parcel says only where its block lies.
    """
    line, offset = 1, 0
    while block := start + file.read(PARCEL_BYTES):
        last = file.readline(MAX_DOCUMENT_BYTES + 1)
        size, breaks = len(block) + len(last), block.count(b"\n")
        check_size(len(last), origin, line + breaks)
        read = (
            partial(_read_range, path, offset, size) if path else partial(_read_json, block + last)
        )
        yield Parcel(partial(read, origin, line, chosen), size)
        start, line, offset = b"", line + breaks + 1, offset + size


def _read_range(
    path: Path, offset: int, size: int, origin: str, first: int, chosen: NoteColumns
) -> list[Note]:
    with path.open("rb") as file:
        file.seek(offset)
        return _read_json(file.read(size), origin, first, chosen)


def _read_json(block: bytes, origin: str, first: int, chosen: NoteColumns) -> list[Note]:
    notes = []
    for number, line in enumerate(block.splitlines(), first):
        if line.strip():
            record = _json_object(line, origin, number)
            try:
                text_key, id_key = _keys(tuple(record), chosen)
            except InputError as error:
                cause = str(error).removeprefix(f"{Path()}: ")
                raise InputError(cause, origin, number) from error
            name = _numbered(origin, number) if id_key is None else record[id_key]
            notes.append(_note(name, record[text_key], origin, number))
    return notes


@lru_cache(maxsize=64)
def _keys(keys: tuple[str, ...], chosen: NoteColumns) -> tuple[str, str | None]:
    text, name = _columns(Table(Path(), "", keys or ("",)), chosen)
    return keys[text], None if name is None else keys[name]


def _json_object(line: bytes, origin: str, number: int) -> dict[str, Any]:
    try:
        record = orjson.loads(line)
    except orjson.JSONDecodeError:
        record = _lenient_json(decode(line, origin))
    if not isinstance(record, dict):
        found = ", not an array" if line.lstrip().startswith(b"[") else ""
        cause = f"expected JSON Lines: one whole JSON object on each line{found}"
        raise InputError(cause, origin, number)
    return record


def _lenient_json(line: str) -> object:
    """Python writes NaN, and JavaScript half of a cut emoji; neither is valid JSON."""
    import json

    try:
        record = json.loads(line, strict=False)
        return json.loads(
            re.sub("[\ud800-\udfff]", "\ufffd", json.dumps(record, ensure_ascii=False))
        )
    except (ValueError, RecursionError):
        return None


def _numbered(origin: str, line: int) -> str:
    return f"{Path(origin).stem}-{line}"


def table_parcels(path: Path, origin: str, chosen: NoteColumns) -> Iterator[Parcel]:
    return _ready(_table_notes(path, origin, chosen))


def _table_notes(path: Path, origin: str, chosen: NoteColumns) -> Iterator[Note]:
    by_name = chosen.text is not None and not chosen.text.isdecimal()
    ids = [chosen.id] if chosen.id else usual_names("id")
    texts = [chosen.text] if chosen.text and by_name else usual_names("text")
    delimiters = chosen.delimiter or DELIMITERS
    table = find_table(path, texts, ids, delimiters) or find_table(path, ids, (), delimiters)
    if table is None or (table.doubtful and not by_name):
        if chosen.text is None or by_name:
            wanted = repr(chosen.text) if by_name else "'text'"
            fix = "name it with --text-column, or give its number if there is no header"
            raise InputError(f"no header has the column {wanted}: {fix}", origin)
        table = Table(path, chosen.delimiter or ("\t" if path.suffix == ".tsv" else ","))
    if table.delimiter == WHOLE_LINES and not chosen.delimiter:
        table = table._replace(delimiter="\t" if path.suffix == ".tsv" else ",")
    text_at, id_at = _columns(table, chosen)
    for count, (line, cells) in enumerate(table.rows(comments=False, verbatim=True), 1):
        if len(cells) <= max(text_at, id_at or 0):
            fix = "put quotation marks round a text with line breaks, or see --input-delimiter"
            raise InputError(f"too few cells in this row: {fix}", origin, line)
        name = _numbered(origin, count) if id_at is None else plain_cell(cells[id_at])
        yield _note(name, cells[text_at], origin, line)


def parquet_parcels(path: Path, origin: str, chosen: NoteColumns) -> Iterator[Parcel]:
    return _ready(_parquet_notes(path, origin, chosen))


def _parquet_notes(path: Path, origin: str, chosen: NoteColumns) -> Iterator[Note]:
    with needing("pyarrow", "Parquet"):
        import pyarrow.parquet
    try:
        file = pyarrow.parquet.ParquetFile(path, buffer_size=PARCEL_BYTES, pre_buffer=False)
        names = file.schema_arrow.names
        text_at, id_at = _columns(Table(path, "", names), chosen)
        wanted = [names[at] for at in {text_at, id_at} if at is not None]
        batches = file.iter_batches(_PARQUET_ROWS, columns=wanted, use_threads=False)
        for row, record in enumerate((r for batch in batches for r in batch.to_pylist()), 1):
            name = _numbered(origin, row) if id_at is None else record[names[id_at]]
            text = record[names[text_at]]
            yield _note(name, decode(text, origin) if type(text) is bytes else text, origin, row)
    except (pyarrow.ArrowException, OSError, UnicodeError) as error:
        raise InputError("not a Parquet file, or a damaged one", origin) from error


def _ready(notes: Iterator[Note]) -> Iterator[Parcel]:
    return pack(((note, len(note.text)) for note in notes), list)
