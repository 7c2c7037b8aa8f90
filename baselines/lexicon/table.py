"""A gazetteer as a table that people can edit and load again.

A row holds one entry. The last rows hold the language, the settings and the learned weights, as
JSON in numbered pieces that fit a spreadsheet's cells and survive sorting.
"""

import dataclasses
import re
from collections.abc import Iterator
from itertools import compress
from pathlib import Path

import orjson

from baselines.errors import InputError
from baselines.formats.codes import split_codes
from baselines.formats.rows import is_comment
from baselines.formats.table_writing import write_table
from baselines.formats.tables import Table, find_table, plain_cell
from baselines.lexicon.casing import is_short_with_capitals
from baselines.lexicon.entries import DEFAULT_LABEL, Entry
from baselines.lexicon.gazetteer import Gazetteer
from baselines.settings import Settings
from baselines.text.words import folded_words

COLUMNS = (
    "term", "code", "label", "score", "cased", "annotated", "code_counts", "spellings", "source"
)  # fmt: skip
SUFFIXES = (".xlsx", ".tsv", ".csv")
_PIECE = re.compile(r"# gazetteer (\d{1,9})/(\d{1,9})")
_PIECE_SIZE = 8000


def save(gazetteer: Gazetteer, path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"a table's name ends in one of {', '.join(SUFFIXES)}", path)
    write_table(_rows(gazetteer), path)


def _rows(gazetteer: Gazetteer) -> Iterator[tuple[str, ...]]:
    yield COLUMNS
    for entry in gazetteer.entries:
        yield (
            entry.term,
            "|".join(entry.codes),
            entry.label,
            repr(float(entry.score)),
            str(int(entry.cased)),
            str(entry.annotated),
            "|".join(map(str, entry.code_counts)),
            orjson.dumps(entry.spellings).decode() if entry.spellings else "",
            entry.source,
        )
    settings = dataclasses.asdict(gazetteer.settings)
    learned = {"lang": gazetteer.lang, "settings": settings, "models": gazetteer.models}
    text = orjson.dumps(learned, option=orjson.OPT_SORT_KEYS).decode()
    starts = range(0, len(text), _PIECE_SIZE)
    for number, start in enumerate(starts, 1):
        # The brackets keep a spreadsheet from reading a piece as a number.
        piece = f"[{text[start : start + _PIECE_SIZE]}]"
        yield (f"# gazetteer {number}/{len(starts)}", *[""] * (len(COLUMNS) - 2), piece)


def find_exported(path: Path) -> Table | None:
    table = find_table(path, ["code_counts"], COLUMNS)
    return table if table and table.column(["term"]) is not None else None


def load(table: Table, lang: str, label: str = DEFAULT_LABEL) -> Gazetteer:
    """`lang` is for a table that has lost its last rows, and `label` for rows with none."""
    places = {name: at for name in COLUMNS if (at := table.column([name])) is not None}
    entries, pieces, expected = [], {}, 0
    for line, cells in table.rows(comments=False):
        row = {name: plain_cell(cells[at].strip()) for name, at in places.items()}
        if piece := _PIECE.fullmatch(row["term"]):
            pieces[int(piece[1])], expected = row.get("source", "")[1:-1], int(piece[2])
        elif row["term"] and (row.get("label") or not is_comment(cells)):
            try:
                entries.append(_entry(row, label))
            except ValueError as error:
                raise InputError(f"{row['term']!r}: {error}", table.path, line) from error
    if not pieces:
        return _built(entries, lang, Settings())
    try:
        learned = orjson.loads("".join(pieces[number + 1] for number in range(expected)))
        settings = Settings().updated(learned["settings"], table.path)
        gazetteer = _built(entries, learned["lang"], settings)
        return dataclasses.replace(gazetteer, models=learned["models"])
    except (orjson.JSONDecodeError, KeyError, TypeError, AttributeError) as error:
        cause = "the rows that start with '# gazetteer' were changed: export the table again"
        raise InputError(cause, table.path) from error


def _built(entries: list[Entry], lang: str, settings: Settings) -> Gazetteer:
    for index, entry in enumerate(entries):
        if entry.spellings:
            # Those of a term that has been rewritten no longer belong to it.
            term, *others = folded_words([entry.term, *entry.spellings], lang)
            kept = compress(entry.spellings, (words == term for words in others))
            entries[index] = entry._replace(spellings=tuple(kept))
    return Gazetteer.build(entries, lang, settings)


def _entry(row: dict[str, str], label: str) -> Entry:
    """A row that someone added needs only its term."""
    term, codes = row["term"], split_codes(row.get("code", ""))
    score = (row.get("score") or "1").replace(",", ".")
    if not re.fullmatch(r"[\d.]+(?:[eE]-\d+)?", score) or not 0 <= float(score) <= 1:
        raise ValueError(f"score must be from 0 to 1, not {score!r}")
    cased = _count(row.get("cased") or str(int(is_short_with_capitals(term))), "cased")
    annotated = _count(row.get("annotated") or "0", "annotated")
    counts = [
        _count(count, "code_counts") for count in re.findall(r"[^|\s]+", row.get("code_counts", ""))
    ]
    spellings = orjson.loads(row.get("spellings") or "[]")
    if not isinstance(spellings, list) or not all(isinstance(s, str) for s in spellings):
        raise ValueError("spellings must be a JSON list of strings, or empty")
    return Entry(
        term,
        row.get("label") or label,
        codes,
        row.get("source", ""),
        bool(cased),
        annotated,
        tuple((counts + [0] * len(codes))[: len(codes)]) if counts or annotated else (),
        tuple(spellings),
        float(score),
    )


def _count(cell: str, column: str) -> int:
    if not re.fullmatch(r"\d{1,12}(\.0)?", cell):
        raise ValueError(f"{column} must be a whole number, not {cell!r}")
    return int(float(cell))
