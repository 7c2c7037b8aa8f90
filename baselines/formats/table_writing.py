"""Writing a table for a spreadsheet: TSV, CSV or an Excel workbook, by the file's suffix."""

import codecs
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import BinaryIO

from baselines.errors import InputError
from baselines.formats.files import replacing_file
from baselines.formats.rows import is_workbook
from baselines.formats.tables import safe_cell, spreadsheet_row

_SHEET_ROWS = 1 << 20


def write_table(rows: Iterable[Sequence[str]], path: Path) -> None:
    with replacing_file(path) as file:
        if is_workbook(path):
            _write_workbook(rows, file)
        elif path.suffix.lower() == ".csv":
            file.write(codecs.BOM_UTF8)  # Without it, Excel reads Windows-1252.
            file.writelines(spreadsheet_row(row, ",") for row in rows)
        else:
            file.writelines(map(spreadsheet_row, rows))


def _write_workbook(rows: Iterable[Sequence[str]], file: BinaryIO) -> None:
    """Every cell is text, so that Excel leaves codes such as 0016070 alone."""
    import zipfile

    import openpyxl
    from openpyxl.cell import WriteOnlyCell

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for number, row in enumerate(rows, 1):
        if number > _SHEET_ROWS:
            raise InputError(f"a sheet holds only {_SHEET_ROWS:,} rows: write a .tsv file")
        texts = (re.sub("[\0-\x08\x0b-\x1f]", lambda m: f"_x{ord(m[0]):04X}_", t) for t in row)
        cells = [WriteOnlyCell(sheet, safe_cell(text)) for text in texts]
        for cell in cells:
            cell.data_type, cell.number_format = "s", "@"
        sheet.append(cells)
    book.save(dated := io.BytesIO())
    # The same table gives the same bytes only without the time of writing.
    with zipfile.ZipFile(dated) as source, zipfile.ZipFile(file, "w") as target:
        for name in source.namelist():
            part = re.sub(rb"<dcterms:(created|modified)\b.*?</dcterms:\1>", b"", source.read(name))
            target.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
