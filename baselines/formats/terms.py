"""Term lists and term tables: which column holds what."""

import csv
import dataclasses
import re
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from baselines.errors import InputError
from baselines.formats.codes import looks_like_codes, split_codes
from baselines.formats.rows import WHOLE_LINES, is_workbook
from baselines.formats.tables import (
    DELIMITERS,
    Table,
    find_table,
    header_key,
    plain_cell,
    usual_names,
)

TermRow = tuple[str, str, tuple[str, ...]]
"""A term, its label and its codes."""

_ROWS_SAMPLED = 1000
_LONGEST_TITLE = 4
_WORD = re.compile(r"[^\W_]+")
_SHORT_CODE = re.compile(r"[A-Za-z]\d")
_ROUNDED_NUMBER = re.compile(r"\d([.,]\d+)?[eE]\+\d+")
_SYNONYM_BREAK = re.compile(r"[|;\n]")


@dataclasses.dataclass(frozen=True)
class Columns:
    """What the user said of a table. A column is a header name, or a number from 1."""

    term: str | None = None
    code: str | None = None
    label: str | None = None
    delimiter: str | None = None


class Layout(NamedTuple):
    table: Table
    term: int = 0
    code: int | None = None
    label: int | None = None
    synonyms: int | None = None
    every_cell: bool = False
    """Whether the file is one line of terms."""


def find_layout(path: Path, chosen: Columns) -> Layout:
    by_name = chosen.term is not None and not chosen.term.isdecimal()
    others = [*usual_names("code"), *usual_names("label"), chosen.code or "", chosen.label or ""]
    names = [chosen.term] if chosen.term and by_name else usual_names("term")
    table = find_table(path, names, others, chosen.delimiter or DELIMITERS)
    if table and table.doubtful and not by_name:
        name, is_alone = table.header[0], not any(table.header[1:])
        if chosen.term is None and is_alone and table.header_line <= _LONGEST_TITLE:
            cause = f"is {name!r} a header under a title, or a term?"
            fix = f"Say --term-column {name!r} for a header, or --term-column 1 for a term"
            raise InputError(f"{cause} {fix}", path, table.header_line)
        table = None
    table = table or _table_without_term_column(path, others, chosen)
    if table.header or chosen.term:
        term = table.choose("term", chosen.term)
        if term is None:
            taken = table.choose("code", chosen.code), table.choose("label", chosen.label)
            rest = [at for at, name in enumerate(table.header) if name and at not in taken]
            term = rest[0] if len(rest) == 1 else None
        if term is None:
            cause = f"which of the columns {', '.join(table.header)} holds the terms?"
            raise InputError(f"{cause} Say so with --term-column", path, table.header_line)
        layout = Layout(table, term, synonyms=table.choose("synonyms", None))
    else:
        layout = _layout_by_content(table, chosen)
    code, label = table.choose("code", chosen.code), table.choose("label", chosen.label)
    if table.header and code is None:
        code = _code_column_by_a_word(table, taken=(layout.term, label, layout.synonyms))
    if not table.header and (rows := _sample(table)):
        width, last = max(map(len, rows)), max(layout.term, code or 0, label or 0) + 1
        if last > width:
            raise InputError(f"no column {last}: the rows have {width}; see --delimiter", path)
    return layout._replace(
        code=layout.code if code in (None, layout.term) else code,
        label=layout.label if label in (None, layout.term) else label,
    )


def _code_column_by_a_word(table: Table, taken: Collection[int | None]) -> int | None:
    """`snomed_code` or `HPO id`, if it holds codes and no row numbers."""
    for role in ("code", "id"):
        names = set(map(header_key, usual_names(role)))
        for at, name in enumerate(table.header):
            if at not in taken and names.intersection(map(header_key, _WORD.findall(name))):
                cells = [row[at].strip() for row in _sample(table) if row[at].strip()]
                if cells and all(map(looks_like_codes, cells)):
                    return at
    return None


def _table_without_term_column(path: Path, others: list[str], chosen: Columns) -> Table:
    table = find_table(path, others, (), chosen.delimiter or DELIMITERS)
    if table and len(table.header) > 1 and not table.doubtful:
        # In `diabetes, type` the second word is no header.
        first = next(
            table._replace(header=(), header_line=table.header_line - 1).rows(verbatim=True)
        )[1]
        if not any(cell.startswith(" ") or looks_like_codes(cell) for cell in first):
            return table
    return _with_unusual_header(Table(path, chosen.delimiter or _delimiter(path, chosen)))


def _with_unusual_header(table: Table) -> Table:
    """A word on top of a column of codes is a header, whatever it says."""
    rows = [row for row in islice(table.rows(), _ROWS_SAMPLED) if len(row[1]) > 1]
    if len(rows) < 3 or any(map(looks_like_codes, rows[0][1])):
        return table
    (line, first), *rest = rows
    for at, name in enumerate(first):
        cells = [cells[at] for _, cells in rest if cells[at:] and cells[at].strip()]
        if name.strip() and len(cells) > 1 and all(map(looks_like_codes, cells)):
            return table._replace(header_line=line)
    return table


def _sample(table: Table) -> list[list[str]]:
    return [cells for _, cells in islice(table.rows(), _ROWS_SAMPLED)]


def _delimiter(path: Path, chosen: Columns) -> str:
    """Without a header, commas and semicolons divide columns only where the cells say so."""
    lines = [] if is_workbook(path) else [cells[0] for cells in _sample(Table(path, WHOLE_LINES))]
    if not lines or any("\t" in line for line in lines):
        return "\t"
    wants_columns = chosen.code or chosen.label or chosen.term not in (None, "1")
    best, best_rank = WHOLE_LINES, (0, 0)
    for delimiter in ";,|":
        # Not those of `1,25-dihydroxy`, `t(9;22)` and `50,000`.
        divides = re.compile(rf"(?<!\d)[{delimiter}]|[{delimiter}](?!\d{{1,3}}(?!\d))")
        divided = list(filter(divides.search, lines))
        rows = [next(csv.reader([line], delimiter=delimiter)) for line in divided]
        coded = sum(len(cells) > 1 and any(map(looks_like_codes, cells)) for cells in rows)
        is_prose = any(line.count(delimiter) == line.count(f"{delimiter} ") for line in divided)
        is_everywhere = len(divided) >= max(len(lines) - 2, len(lines) * 0.6)
        divides_columns = (
            coded > 0.7 * len(lines)
            or (is_everywhere and (wants_columns or delimiter != "," or not is_prose))
            or (not is_prose and all(looks_like_codes(cells[-1]) for cells in rows))
        )
        if divides_columns and (coded, len(divided)) > best_rank:
            best, best_rank = delimiter, (coded, len(divided))
    return best


def _layout_by_content(table: Table, chosen: Columns) -> Layout:
    rows = _sample(table)
    columns = {
        index: cells
        for index in range(min(max(map(len, rows), default=0), 100))
        if (cells := [row[index].strip() for row in rows if row[index:] and row[index].strip()])
    }
    if len(columns) < 2:
        return Layout(table, min(columns, default=0))
    code, label = table.choose("code", chosen.code), table.choose("label", chosen.label)
    free = [index for index in columns if index not in (code, label)]
    if code is None:
        shares = {i: sum(map(_is_code_in_a_column, columns[i])) / len(columns[i]) for i in free}
        code = max(reversed(free), key=shares.__getitem__, default=None)
        code = code if code is not None and shares[code] > 0.8 else None
    words = [index for index in free if index != code]
    if label is None and len(words) == 2:
        last = columns[words[1]]
        is_usual_order = code == words[0] + 1 and not any(" " in cell for cell in last)
        label = words.pop() if is_usual_order or _looks_like_labels(last) else None
    if len(words) == 1:
        return Layout(table, words[0], code, label)
    if len(rows) == 1 and code is None and table.delimiter == ";":
        return Layout(table, every_cell=True)
    raise InputError(
        "there is no header, and it is unclear which column holds the terms. Add a header (term,"
        " code, label), or give --term-column with a number; for one term a line, give"
        " --delimiter none",
        table.path,
    )


def _is_code_in_a_column(cell: str) -> bool:
    """`C1` is too weak a sign to split `fracture, C1`, but enough once the columns are known."""
    return looks_like_codes(cell) or bool(_SHORT_CODE.fullmatch(cell))


def _looks_like_labels(cells: list[str]) -> bool:
    distinct = set(cells)
    return 2 * len(distinct) <= len(cells) or all(c.isupper() and len(c) > 3 for c in distinct)


def term_rows(layout: Layout, default_label: str) -> Iterator[TermRow]:
    table, term_at, code_at, label_at, synonyms_at, every_cell = layout
    width = 1 + max(term_at, code_at or 0, label_at or 0)
    for line, cells in table.rows():
        cells += [""] * (width - len(cells))
        if "\n" in cells[term_at] and table.delimiter in cells[term_at].partition("\n")[0][1:]:
            raise InputError('a quotation mark (") is left open', table.path, line)
        terms = cells if every_cell else [cells[term_at]]
        if synonyms_at is not None:
            terms += _SYNONYM_BREAK.split(cells[synonyms_at])
        label = "" if label_at is None else " ".join(plain_cell(cells[label_at]).split())
        written = "" if code_at is None else plain_cell(cells[code_at])
        if "+" in written and _ROUNDED_NUMBER.fullmatch(written.strip()):
            cause = f"a spreadsheet has turned this code into the number {written.strip()}"
            raise InputError(f"{cause}: format the column as text and retype it", table.path, line)
        codes = split_codes(written) if written else ()
        for term in terms:
            if term := " ".join(plain_cell(term).split()):
                yield term, label or default_label, codes
