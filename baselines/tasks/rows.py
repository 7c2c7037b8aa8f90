"""The tasks' tab-separated files."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from baselines.errors import InputError
from baselines.formats.files import replacing_file
from baselines.formats.notes import read_text
from baselines.records import Span
from baselines.scoring.notes import note
from baselines.tasks.layout import require

Parsed = TypeVar("Parsed")
Row = tuple[int, list[str]]

# Spreadsheets and pandas write whole numbers as 12.0 once a column has had an empty cell.
_OFFSET = r"([0-9]{1,12})(?:\.0+)?"
_SPAN = re.compile(rf"\s*{_OFFSET}\s+{_OFFSET}\s*")


class BadRow(Exception):
    """What is wrong with one row. `parse_rows` adds the file and the line."""


def read_rows(path: Path, *, quoted: bool = False) -> Iterator[Row]:
    """Each row that is not blank, with its line number and without trailing empty cells."""
    lines = io.StringIO(read_text(require(path)), newline="")
    reader = csv.reader(lines, delimiter="\t", quotechar='"' if quoted else None, strict=True)
    line = 1
    try:
        for cells in reader:
            while cells and not cells[-1].strip():
                cells.pop()
            if cells and not quoted and all(c[:1] == c[-1:] == '"' for c in cells):
                cells = [cell[1:-1] for cell in cells]
            if cells:
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        cause = "an unclosed or stray quotation mark, or " if quoted else ""
        raise InputError(f"{cause}a cell that is far too long", path, line) from error


def parse_rows(
    path: Path, rows: Iterable[Row], parse: Callable[[int, list[str]], Parsed]
) -> list[Parsed]:
    """Parse every row, or raise one error that names all the malformed ones."""
    parsed, faults = [], []
    for line, cells in rows:
        try:
            parsed.append(parse(line, cells))
        except BadRow as fault:
            faults.append((line, str(fault)))
    if faults:
        (line, cause), *others = faults
        more = note("more malformed lines", (line for line, _ in others))
        raise InputError("; ".join([cause, *more]), path, line)
    return parsed


def fields(cells: Sequence[str], *names: str) -> list[str]:
    """The cells, trimmed, if there is a filled one for each name."""
    if len(cells) != len(names):
        expected = f"{len(names)} tab-separated fields ({', '.join(names)})"
        raise BadRow(f"expected {expected}, found {len(cells)}")
    values = list(map(str.strip, cells))
    if "" in values:
        raise BadRow(f"the field {names[values.index('')]!r} is empty")
    return values


def parse_span(written: str) -> Span:
    if not (found := _SPAN.fullmatch(written)):
        raise BadRow(f"expected a start and an end offset, found {written[:40]!r}")
    start, end = int(found[1]), int(found[2])
    if start > end:
        raise BadRow(f"the span {start} {end} ends before it starts")
    return start, end


def check_inside(document: str, text: str | None, end: int, path: Path, line: int) -> str:
    """The text of a row's document, if there is one and the row's span lies in it."""
    if text is None:
        raise InputError(f"there is no text file for the document {document!r}", path, line)
    if end > len(text):
        cause = f"offset {end} is outside {document!r}, which has {len(text)} characters"
        raise InputError(cause, path, line)
    return text


def write_rows(rows: Iterable[Sequence[str]], out: Path, *, quoted: bool = False) -> None:
    with replacing_file(out) as file:
        for cells in rows:
            line = "\t".join(_cell(cell, quoted, out) for cell in cells)
            file.write(f"{line}\n".encode())


def _cell(cell: str, quoted: bool, out: Path) -> str:
    breaks_row = "\t" in cell or "\n" in cell or "\r" in cell
    if quoted and (breaks_row or '"' in cell):
        return '"' + cell.replace('"', '""') + '"'
    if breaks_row:
        raise InputError(f"this format cannot hold the tab or line break in {cell!r}", out)
    return cell
