"""The rows of a delimited text file or an Excel workbook, every cell as text."""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from baselines.errors import InputError
from baselines.formats.decoding import stream_lines
from baselines.limits import MAX_DOCUMENT_CHARACTERS

Row = tuple[int, list[str]]
"""The line where a row starts, and its cells."""

WHOLE_LINES = "\0"
"""The delimiter of a file with one column."""
# Also Excel's `sep=;` line, and the fence round a table copied from a chat or a wiki.
_COMMENT = re.compile(r"#(?:[ #]|$)|sep=.?\s*$|```\w*\s*$")


def is_workbook(path: Path) -> bool:
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise InputError(f"cannot read {path.suffix} files: save it as .xlsx or CSV", path)
    return path.suffix.lower() in (".xlsx", ".xlsm")


def is_comment(cells: list[str]) -> bool:
    """`#NOF` is a term, and `#` before other cells is the header of row numbers."""
    first = cells[0]
    return bool(_COMMENT.match(first)) and (first != "#" or len(cells) == 1)


def read_rows(path: Path, delimiter: str, skip: int = 0, verbatim: bool = False) -> Iterator[Row]:
    """The rows that are not blank, after the first `skip` lines.

    `verbatim` keeps the spaces after a delimiter, and a row that is one empty cell.
    """
    if is_workbook(path):
        rows: Iterator[Row] = islice(_sheet_rows(path), skip, None)
    else:
        lines = islice(stream_lines(path), skip, None)
        rows = _split(lines, delimiter, path, skip + 1, verbatim)
    return (row for row in rows if any(map(str.strip, row[1])) or (verbatim and row[1] == [""]))


def _split(
    lines: Iterable[str], delimiter: str, path: Path, first: int, verbatim: bool
) -> Iterator[Row]:
    if delimiter == WHOLE_LINES:
        yield from enumerate(([_unquoted(line.strip())] for line in lines), first)
        return
    csv.field_size_limit(max(csv.field_size_limit(), MAX_DOCUMENT_CHARACTERS))
    if delimiter == "\t":
        lines = _with_literal_quotes(lines)
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=not verbatim)
    number = first
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + first
    except csv.Error as error:
        cause = f'cannot read this row ({error}): is a quotation mark (") left open?'
        raise InputError(cause, path, number) from error


_OPENS_WITH_QUOTATION = re.compile(r'(?<![^\t])"[^"\t]+"[^"\t\r\n][^\t\r\n]*')


def _with_literal_quotes(lines: Iterable[str]) -> Iterator[str]:
    """Excel quotes the cells of a TSV file and most programs do not: `"tennis" elbow`."""
    in_cell = False
    for line in lines:
        if '"' in line:
            if not in_cell:
                line = _OPENS_WITH_QUOTATION.sub(
                    lambda m: '"' + m[0].replace('"', '""') + '"', line
                )
            in_cell ^= line.count('"') % 2 == 1
        yield line


def _unquoted(line: str) -> str:
    if line[:1] == '"' == line[-1:] and '"' not in line[1:-1].replace('""', ""):
        return line[1:-1].replace('""', '"')
    return line


def _sheet_rows(path: Path) -> Iterator[Row]:
    import openpyxl

    with path.open("rb") as file:
        try:
            with warnings.catch_warnings(action="ignore"):
                book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            sheets: list[Any] = [s for s in book.worksheets if s.sheet_state == "visible"]
            for sheet in sheets:
                sheet.reset_dimensions()  # Some programs record a wrong size.
            filled = [sheet for sheet in sheets if any(map(any, sheet.values))]
            if len(filled) > 1:
                names = ", ".join(sheet.title for sheet in filled)
                raise InputError(f"several sheets hold data ({names}): hide all but one", path)
            for sheet in filled:
                for number, cells in enumerate(sheet.iter_rows(), 1):
                    yield number, list(map(_shown, cells))
        except InputError:
            raise
        except Exception as error:  # Damage surfaces as any error of zip, zlib or XML.
            raise InputError("not an Excel workbook, or a damaged one", path) from error


def _shown(cell: Any) -> str:
    """A cell as Excel shows it, so that a code keeps the zeros of its number format."""
    value = cell.value
    if value is None:
        return ""
    if type(value) in (int, float):
        if zeros := re.fullmatch(r"0+(?:\.(0+))?", cell.number_format):
            return f"{value:0{len(zeros[0])}.{len(zeros[1] or '')}f}"
        return str(value).removesuffix(".0")
    if isinstance(value, str):
        # A workbook writes a carriage return as _x000D_.
        return re.sub("_x(00[01][0-9A-F])_", lambda m: chr(int(m[1], 16)), value)
    return str(value).removesuffix(" 00:00:00")
