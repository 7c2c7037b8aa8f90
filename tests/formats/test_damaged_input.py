"""Seeded properties: damage gives a result or an InputError, and writers read back equal."""

import json
from contextlib import suppress

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baselines import Document, InputError, Mention, Relation
from baselines.formats import brat, jsonl
from baselines.formats.inputs import Inputs
from baselines.formats.parcels import NoteColumns
from baselines.formats.table_writing import write_table
from baselines.formats.tables import Table, plain_cell, safe_cell
from baselines.lexicon import storage, table
from baselines.lexicon.entries import Entry
from baselines.lexicon.gazetteer import Gazetteer
from baselines.lexicon.sources import open_gazetteer

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=80)
pieces = st.binary(max_size=3) | st.sampled_from([bytes([byte]) for byte in b'",;|\t\r\n\0# '])
edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), pieces), min_size=1, max_size=4)
FILES = {
    "terms.csv": 'term,code\n"tos, seca",R05\nriñón,N28.9\n',
    "terms.txt": "tos;R05\nriñón;N28.9\nfiebre;R50\n",
    "terms.tsv": "A00.0\tCólera\tCholera\nA01.0\tTifus\tTyphoid\n",
    "terms.rrf": "C0000001|SPA|P|L|PF|S|Y|A||||MSH|MH|D|tos|0|N||\n" * 2,
    "terms-drugbank.csv": "DrugBank ID,Common name,Synonyms\nDB1,Aspirin,ASA | AAS\n",
    "notes.csv": 'id,text\n1,"tos,\nseca"\n2,riñón\n',
    "notes.jsonl": '{"id": 1, "text": "tos"}\n{"id": 2, "text": "riñón"}\n',
    "notes.txt": "riñón",
    "a.ann": "T1\tD 0 1;2 3\tt s\nE1\tD:T1\nA1\tn E1\nN1\tR T1 a:b\nR1\tr A:T1 B:T1\n",
}
MADE = ["terms.gaz", "terms.xlsx", "terms-exported.tsv", "notes.parquet", "notes.xlsx"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    for name, content in {**FILES, "a.txt": "tos"}.items():
        (folder / name).write_bytes(content.encode())
    gazetteer = Gazetteer.build([Entry("tos seca", codes=("R05",)), Entry("tos, seca")], "es")
    storage.save(gazetteer, folder / "terms.gaz")
    table.save(gazetteer, folder / "terms.xlsx")
    table.save(gazetteer, folder / "terms-exported.tsv")
    pd.DataFrame({"text": ["tos"]}).to_parquet(folder / "notes.parquet")
    write_table([["text"], ["tos"]], folder / "notes.xlsx")
    return folder


def read(path):
    if path.name.startswith("terms"):
        return open_gazetteer(path, "es").entries
    if path.suffix == ".ann":
        return brat.read_document(path, "a").mentions
    return [parcel.read() for parcel in Inputs([str(path)], NoteColumns()).parcels()]


@pytest.mark.parametrize("name", [*FILES, *MADE])
@seeded
@given(edits=edits)
def test_damage_never_crashes_a_reader(folder, name, edits):
    path = folder / name
    assert read(path)
    data = sound = path.read_bytes()
    for place, length, piece in edits:
        at = int(place * len(data))
        data = data[:at] + piece + data[at + length :]
    try:
        path.write_bytes(data)
        with suppress(InputError):
            read(path)
    finally:
        path.write_bytes(sound)


@pytest.mark.parametrize("suffix", ["csv", "tsv"])
@seeded
@given(cells=st.lists(st.text("=+-@'\"\t\r\n ,;a1ñ😀"), min_size=1, max_size=4))
def test_cells_read_back_equal_and_are_no_formulas(folder, suffix, cells):
    write_table([["x", *cells]], path := folder / f"written.{suffix}")
    [(_, read_back)] = Table(path, "," if suffix == "csv" else "\t").rows(verbatim=True)
    assert list(map(plain_cell, read_back[1:])) == cells
    assert not any(safe_cell(cell).lstrip().startswith(tuple("=+-@")) for cell in cells)


@seeded
@given(text=st.text(min_size=1))
def test_json_lines_read_back_equal(text):
    mention = Mention(0, len(text), text, fragments=((0, 1), (1, len(text))))
    line = jsonl.encode(Document(text, text, [mention], [Relation("r", 0, 0)]), True)
    record = json.loads(line)
    assert (record["id"], line.count(b"\n")) == (text, 1)
    assert record["relations"] == [{"type": "r", "from": 0, "to": 0}]
    [written] = record["mentions"]
    assert (written["text"], written["attributes"]) == (text, {})
    assert written["fragments"] == [[0, 1], [1, len(text)]]
