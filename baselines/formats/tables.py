"""Tables as people save them: finding the header and the delimiter, and writing cells safely."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from baselines.errors import InputError
from baselines.formats.decoding import stream_lines
from baselines.formats.rows import WHOLE_LINES, Row, is_comment, is_workbook, read_rows
from baselines.resources import shipped_rows

DELIMITERS = "\t;,|"
_ROWS_SEARCHED = 20
_LONGEST_HEADER = 100_000
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n])")


class Table(NamedTuple):
    path: Path
    delimiter: str
    header: Sequence[str] = ()
    header_line: int = 0
    doubtful: bool = False
    """Whether the header may be data, going by the rows round it."""

    def rows(self, comments: bool = True, verbatim: bool = False) -> Iterator[Row]:
        """The rows under the header. `comments` start with `# `.

        Short rows are filled up, unless they are `verbatim` text, where they are a sign of damage.
        """
        width, header = len(self.header), list(self.header)
        is_ragged = not width or is_workbook(self.path)
        for line, cells in read_rows(self.path, self.delimiter, self.header_line, verbatim):
            # Files that were joined end to end repeat their header.
            if (comments and is_comment(cells)) or (width > 1 and cells in (header, [""])):
                continue
            if len(cells) < width and (is_ragged or not verbatim):
                cells += [""] * (width - len(cells))
            elif len(cells) > width and not is_ragged and any(map(str.strip, cells[width:])):
                cause = f"{len(cells)} cells under a header of {width}"
                fix = f"put quotation marks round a cell that holds {self.delimiter!r}"
                raise InputError(f"{cause}: {fix}", self.path, line)
            yield line, cells

    def column(self, names: Iterable[str]) -> int | None:
        """Where the first of the names stands that the header has."""
        keys = list(map(header_key, self.header))
        for key in map(header_key, names):
            if keys.count(key) > 1:
                cause = f"two columns are named {self.header[keys.index(key)]!r}: rename one"
                raise InputError(cause, self.path, self.header_line or None)
            if key in keys:
                return keys.index(key)
        return None

    def choose(self, role: str, chosen: str | None) -> int | None:
        """The column that the user chose, by name or from 1, or else the usual one for the role."""
        if chosen is None:
            return self.column(usual_names(role))
        if (index := self.column([chosen])) is not None:
            return index
        if chosen.isdecimal() and 0 < int(chosen[:9]) <= (len(self.header) or 10_000):
            return int(chosen) - 1
        has = f"the columns are {', '.join(self.header)}" if self.header else "there is no header"
        raise InputError(f"no column {chosen!r} for --{role}-column: {has}", self.path)


def header_key(name: str) -> str:
    """A column's name without its case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


@cache
def usual_names(role: str) -> list[str]:
    """What people call a column, the surest name first."""
    return [name for kind, name in shipped_rows("columns", "") if kind == role]


def find_table(
    path: Path, names: Collection[str], others: Collection[str] = (), delimiters: str = DELIMITERS
) -> Table | None:
    """The table whose header, perhaps under a title, has one of `names` and most of `others`."""
    wanted = set(map(header_key, names)) - {""}
    known = wanted | set(map(header_key, others))
    best, best_rank = None, (0, False, 0, 0)
    for delimiter, rows in _first_rows(path, delimiters):
        above_line = above_width = 0
        for line, cells in rows:
            keys = [header_key(cell) for cell in cells if cell.strip() and len(cell) < 200]
            if not keys or is_comment(cells):
                continue
            named = len(known.intersection(keys))
            is_under_data = above_line == line - 1 and above_width >= len(keys)
            # `birth, term` among terms without a comma is one of them.
            is_prose = cells[-1].startswith(" ") and any(
                len(other) == 1 for at, other in rows if at >= line - 1
            )
            doubtful = named == 1 and (is_under_data or is_prose)
            rank = (named, not doubtful, len(keys), len(cells))
            if wanted.intersection(keys) and rank > best_rank:
                header = [cell.strip() for cell in cells]
                split_by = delimiter if len(cells) > 1 else WHOLE_LINES
                best, best_rank = Table(path, split_by, header, line, doubtful), rank
            above_line, above_width = line, len(keys)
    return best


def _first_rows(path: Path, delimiters: str) -> Iterator[tuple[str, list[Row]]]:
    if is_workbook(path):
        yield "\t", list(islice(read_rows(path, "\t"), _ROWS_SEARCHED))
        return
    numbered = enumerate(stream_lines(path), 1)
    filled = ((n, line) for n, line in numbered if line.strip() and not is_comment([line]))
    lines = [(n, line[:_LONGEST_HEADER]) for n, line in islice(filled, _ROWS_SEARCHED)]
    for delimiter in delimiters:
        # Line by line, since a title need not be valid CSV.
        yield delimiter, [(n, next(csv.reader([line], delimiter=delimiter))) for n, line in lines]


def read_table(path: Path, required: Sequence[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line, and its trimmed cells by column name in lower case. Skips `# ` comments."""
    table = find_table(path, required[:1], required)
    if table is None or any(table.column([name]) is None for name in required):
        raise InputError(f"expected a header with the columns {', '.join(required)}", path)
    spelt = {header_key(name): name for name in required}
    names = [spelt.get(header_key(name), name.lower()) for name in table.header]
    for line, cells in table.rows():
        yield line, dict(zip(names, map(str.strip, cells), strict=False))


def safe_cell(text: str) -> str:
    """Text that a spreadsheet shows and never runs as a formula."""
    return "'" + text if _FORMULA.match(text) else text


def plain_cell(cell: str) -> str:
    """The inverse of `safe_cell`."""
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def spreadsheet_row(cells: Iterable[object], delimiter: str = "\t") -> bytes:
    """One line of a table meant for a spreadsheet."""
    line = io.StringIO()
    safe = (safe_cell(cell) if isinstance(cell, str) else cell for cell in cells)
    csv.writer(line, delimiter=delimiter).writerow(safe)
    return line.getvalue().removesuffix("\r\n").encode() + b"\n"
