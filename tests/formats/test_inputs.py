import json

import pandas as pd
import pytest

from baselines import InputError
from baselines.formats.inputs import Inputs
from baselines.formats.notes import read_text
from baselines.formats.parcels import NoteColumns
from baselines.limits import MAX_DOCUMENT_BYTES

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
NOTES = [("007", 'Riñón, "sano";\nsin fiebre'), ("NA", "NA"), ("c", ""), ("d", "# 1 dolor")]


def notes(*paths, format=None, **columns):
    inputs = Inputs(list(map(str, paths)), NoteColumns(**columns), format)
    return [note[:2] for parcel in inputs.parcels() for note in parcel.read()]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_note_keeps_its_line_ends_in_any_encoding(tmp_path, encoding):
    (tmp_path / "n.txt").write_bytes("riñón;año\r\n".encode(encoding))
    assert read_text(tmp_path / "n.txt") == "riñón;año\r\n"


def test_utf16_without_a_mark_is_refused(tmp_path):
    (tmp_path / "n.txt").write_bytes("fiebre".encode("utf-16-le"))
    with pytest.raises(InputError, match="save it as UTF-8"):
        read_text(tmp_path / "n.txt")


def test_folders_go_by_path_without_hidden_files_or_loops(tmp_path):
    for name in ["b.txt", "a/z.v2.TXT", "a/z.ann", ".git/x.txt", "._b.txt"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("x")
    (tmp_path / "a/up").symlink_to(tmp_path)
    assert [name for name, _ in notes(tmp_path)] == ["a/z.v2", "b"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("delimiter", ",;\t")
def test_csv(tmp_path, encoding, delimiter):
    table = pd.DataFrame(NOTES, columns=["ID", "Text"]).to_csv(index=False, sep=delimiter)
    (tmp_path / "n.csv").write_bytes(f"Ward A, May\n\n{table}\n".encode(encoding))
    assert notes(tmp_path / "n.csv") == NOTES


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_json_lines(tmp_path, encoding):
    lines = [json.dumps({"id": name, "text": text}, ensure_ascii=False) for name, text in NOTES]
    (tmp_path / "n.jsonl").write_bytes("\r\n\r\n".join(lines).encode(encoding))
    assert notes(tmp_path / "n.jsonl") == NOTES


@pytest.mark.parametrize(("suffix", "writer"), [("xlsx", "to_excel"), ("parquet", "to_parquet")])
def test_chosen_columns_of_binary_tables(tmp_path, suffix, writer):
    path = tmp_path / f"n.{suffix}"
    getattr(pd.DataFrame(NOTES, columns=["case", "story"]), writer)(path, index=False)
    assert notes(path, text="story", id="case") == NOTES
    with pytest.raises(InputError, match="--text-column"):
        notes(path)


def test_an_empty_note_keeps_its_row_number(tmp_path):
    (tmp_path / "n.csv").write_text('text\na\n""\n"b,\nc"\n')
    assert notes(tmp_path / "n.csv") == [("n-1", "a"), ("n-2", ""), ("n-3", "b,\nc")]


def test_windows_1252_first_seen_far_into_a_table(tmp_path):
    (tmp_path / "n.csv").write_bytes(f"id,text\n1,{'a' * 3_000_000}\n2,riñón\n".encode("cp1252"))
    assert notes(tmp_path / "n.csv")[1] == ("2", "riñón")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("n.csv", "id,text\n1,fiebre, tos\n", "line 2: 3 cells"),
        ("n.csv", "id,text\n1,fiebre\ntos\n", "line 3: too few cells"),
        ("n.csv", 'id,text\n1,"fiebre\n2,tos\n', "line 2: .*quotation"),
        ("n.csv", "id,text\n,fiebre\n", "line 2: the id is empty"),
        ("n.jsonl", '{"text": "a"}\n' * 100_000 + '{"text": 3}', "line 100001: the text is int"),
        ("n.jsonl", '{"story": "a"}', "line 1: .*--text-column"),
        ("n.json", '[{"text": "a"}]', "not an array"),
        ("n.docx", "PK", "plain text"),
    ],
    ids=lambda value: value[:20],
)
def test_faults(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=cause):
        notes(tmp_path / name)


def test_a_note_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "n.txt").open("wb") as file:
        file.truncate(MAX_DOCUMENT_BYTES + 1)
    with pytest.raises(InputError, match="past the limit"):
        next(Inputs([str(tmp_path)], NoteColumns()).parcels())
