"""ShARe's templates: one mention a line, in 22 fields, or in SemEval's 19 and a closing pipe."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from baselines.context.attributes import DEFAULTS, NAMES, VALUES, known_value
from baselines.errors import InputError
from baselines.formats.notes import read_text
from baselines.records import Attribute, Span
from baselines.tasks.layout import files_in, require
from baselines.tasks.rows import BadRow, parse_rows, parse_span

SEMEVAL_NAMES = NAMES[:8]
_NAMES_BY_WIDTH = {22: NAMES, 19: SEMEVAL_NAMES}
_NULL = "null"
_REPORT_SUFFIX = re.compile(r"\.(?:txt|text)\Z", re.IGNORECASE)
_FILE_SUFFIX = re.compile(r"(?:\.(?:pipe|txt))+\Z", re.IGNORECASE)


class Slot(NamedTuple):
    value: str
    cues: tuple[Span, ...] = ()


class Row(NamedTuple):
    report: str
    """The report's file name, as written."""
    spans: tuple[Span, ...]
    cui: str
    slots: Mapping[str, Slot]
    line: int = 0

    @property
    def document(self) -> str:
        return _REPORT_SUFFIX.sub("", self.report)

    @property
    def attributes(self) -> dict[str, Attribute]:
        return {
            name: {"value": value, "cues": list(map(list, cues))}
            for name, (value, cues) in self.slots.items()
            if value != DEFAULTS[name]
        }


def document_of(file: Path) -> str:
    """The report that a file is named after."""
    return _FILE_SUFFIX.sub("", file.name)


def read_folder(path: Path, subfolder: str, *, values: bool = True) -> dict[Path, list[Row]]:
    """`path` is one file, a folder of them, or a split that has `subfolder`."""
    if require(path).is_file():
        return {path: read_file(path, values=values)}
    folder = path / subfolder if (path / subfolder).is_dir() else path
    files = sorted([*files_in(folder, ".txt"), *files_in(folder, ".pipe")])
    if not files:
        raise InputError(f"no .pipe or .txt files in this folder or in {subfolder}/", path)
    return {file: read_file(file, values=values) for file in files}


def read_file(path: Path, *, values: bool = True) -> list[Row]:
    """Without `values`, every attribute gets its default, whatever the file says."""
    lines = enumerate(re.split(r"\r\n?|\n", read_text(path)), 1)
    rows = ((number, line.split("|")) for number, line in lines if line.strip("| \t"))
    return parse_rows(path, rows, lambda line, cells: _parse(line, cells, values))


def _parse(line: int, cells: list[str], values: bool) -> Row:
    cells = [cell.strip() for cell in cells]
    if len(cells) - 1 in _NAMES_BY_WIDTH and not cells[-1]:
        cells.pop()
    if len(cells) not in _NAMES_BY_WIDTH:
        raise BadRow(f"expected 22 fields joined by |, or SemEval's 19, found {len(cells)}")
    report, spans, cui, *rest = cells
    if not report:
        raise BadRow("the report's name is empty")
    fields = (cell.lstrip("*") for cell in rest)
    slots = {
        name: _slot(name, next(fields), "" if name == "doctime" else next(fields))
        if values
        else Slot(DEFAULTS[name])
        for name in _NAMES_BY_WIDTH[len(cells)]
    }
    return Row(report, _spans(spans), cui, slots, line)


def _slot(name: str, written: str, cues: str) -> Slot:
    value = known_value(name, written)
    if value is None and written.lower() in ("", _NULL):
        value = DEFAULTS[name]
    if value is None:
        raise BadRow(f"{name} has no value {written[:40]!r}: use {', '.join(VALUES[name])}")
    return Slot(value, () if cues.lower() in ("", _NULL) else _spans(cues))


def _spans(written: str) -> tuple[Span, ...]:
    return tuple(parse_span(span.replace("-", " ", 1)) for span in written.split(","))


def format_row(row: Row, attributes: Mapping[str, Attribute]) -> str:
    """The row's own report, spans and CUI, with these attributes."""
    cells = [row.report, _format_spans(row.spans), row.cui]
    for name in row.slots:
        found = attributes.get(name)
        if name == "doctime":
            cells.append(found["value"].upper() if found else DEFAULTS[name])
        else:
            cells += [found["value"], _format_spans(found["cues"])] if found else _blank(name)
    return "|".join(cells) + ("|\n" if len(row.slots) == len(SEMEVAL_NAMES) else "\n")


def _blank(name: str) -> list[str]:
    return [DEFAULTS[name], _NULL]


def _format_spans(spans: Sequence[Sequence[int]]) -> str:
    return ",".join(f"{start}-{end}" for start, end in spans) or _NULL
