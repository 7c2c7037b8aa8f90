"""MultiCardioNER's tables."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from baselines.errors import InputError
from baselines.records import Document, Mention
from baselines.scoring.spans import Item
from baselines.tasks.layout import gold_file, read_texts
from baselines.tasks.rows import (
    BadRow,
    check_inside,
    fields,
    parse_rows,
    parse_span,
    read_rows,
    write_rows,
)

HEADER = ("filename", "label", "start_span", "end_span", "text")
TEXT_FOLDERS = ("brat", "txt")
TABLE_FOLDERS = ("tsv",)


class MentionRow(NamedTuple):
    line: int
    document: str
    item: Item


def read_table(path: Path) -> list[MentionRow]:
    """Columns are found by name, and others, such as `ann_id`, are skipped."""
    rows = read_rows(path, quoted=True)
    first, header = next(rows, (1, []))
    names = [name.strip().lower() for name in header]
    if any(names.count(name) != 1 for name in HEADER):
        raise InputError(f"expected a tab-separated header with {', '.join(HEADER)}", path, first)
    *columns, text_column = (names.index(name) for name in HEADER)

    def parse(line: int, cells: list[str]) -> MentionRow:
        if not max(*columns, text_column) < len(cells) <= len(names):
            raise BadRow(f"expected {len(names)} tab-separated fields, found {len(cells)}")
        document, label, start, end = fields([cells[at] for at in columns], *HEADER[:-1])
        span = parse_span(f"{start} {end}")
        return MentionRow(line, document, Item(*span, cells[text_column], label))

    return parse_rows(path, rows, parse)


def write_table(documents: Sequence[Document], out: Path) -> None:
    rows = (
        (d.id, m.label, str(m.start), str(m.end), m.text) for d in documents for m in d.mentions
    )
    write_rows([HEADER, *dict.fromkeys(rows)], out, quoted=True)


def read_name_map(path: Path) -> dict[str, str]:
    """Each masked name's real one."""
    pairs = parse_rows(path, read_rows(path), lambda _, cells: fields(cells, "real", "masked"))
    return {masked.removesuffix(".txt"): real.removesuffix(".txt") for real, masked in pairs}


def split_of(table: Path) -> Path:
    return table.parent.parent if table.parent.name in TABLE_FOLDERS else table.parent


def read_tabled_split(path: Path) -> list[Document]:
    table = gold_file(path, ".tsv", TABLE_FOLDERS)
    texts = {d.id: d.text for d in read_texts(split_of(table), TEXT_FOLDERS)}
    mentions = defaultdict(list)
    for line, id, (start, end, _, label, _) in sorted(read_table(table), key=lambda row: row.item):
        text = check_inside(id, texts.get(id), end, table, line)
        mentions[id].append(Mention(start, end, text[start:end], label))
    return [Document(id, text, mentions[id]) for id, text in texts.items()]
