import errno
import subprocess
import sys
from pathlib import Path

import pytest

from baselines import InputError
from baselines.formats.corrections import read_corrected
from baselines.formats.exports import FORMATS, export

PROJECTS = {
    "brat": "rich.ann",
    "xmi": "rich.xmi",
    "label-studio": "tasks.json",
    "doccano": "documents.jsonl",
}


@pytest.mark.parametrize(
    ("format", "out", "written"),
    [
        ("label-studio", "tasks.json", "tasks.json"),
        ("label-studio", "project", "project/tasks.json"),
        ("doccano", "new/batch.2", "new/batch.2/documents.jsonl"),
        ("html", "page.html", "page.html"),
        ("html", "review", "review/review.html"),
        ("tsv", "table", "table"),
        ("tsv", ".", "mentions.tsv"),
        ("brat", "v1.final", "v1.final/rich.ann"),
    ],
)
def test_out_is_a_file_or_a_folder(format, out, written, rich, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    export([rich], format, Path(out), lang="es")
    assert (tmp_path / written).is_file()


@pytest.mark.parametrize(("format", "name"), PROJECTS.items())
def test_work_needs_force_and_is_backed_up_even_then(format, name, rich, contents, tmp_path):
    export([rich], format, tmp_path, lang="es")
    exported = contents(tmp_path)
    for number, edit in enumerate([b"first edit", b"second edit"], 1):
        (tmp_path / name).write_bytes(edit)
        before = contents(tmp_path)
        with pytest.raises(InputError, match="--force"):
            export([rich], format, tmp_path, lang="es")
        assert contents(tmp_path) == before
        assert "backed up: 1" in export([rich], format, tmp_path, lang="es", force=True)[-1]
        exported[f"{name}.{number}.bak"] = edit
        assert contents(tmp_path) == exported


@pytest.mark.parametrize("format", PROJECTS)
def test_an_unedited_project_needs_force_but_no_backup(format, rich, tmp_path):
    export([rich], format, tmp_path, lang="es")
    with pytest.raises(InputError, match="--force"):
        export([rich], format, tmp_path, lang="es")
    export([rich._replace(mentions=[], relations=[])], format, tmp_path, lang="es", force=True)
    assert not list(tmp_path.glob("*.bak"))


def test_an_edited_annotation_is_backed_up_with_its_text(note, tmp_path):
    export([note("n", "Con tos.", "tos")], "brat", tmp_path, lang="es")
    (tmp_path / "n.ann").write_text("T1\tX 0 3\tCon\n")
    export([note("n", "Otra tos.", "tos")], "brat", tmp_path, lang="es", force=True)
    assert (tmp_path / "n.txt.1.bak").read_text() == "Con tos."


def test_no_format_overwrites_an_annotation_file(rich, tmp_path):
    (tmp_path / "n.ann").write_text("work")
    with pytest.raises(InputError, match="--force"):
        export([rich], "tsv", tmp_path / "n.ann", lang="es")


def test_no_format_overwrites_another_project(rich, tmp_path):
    export([rich], "doccano", out := tmp_path / "batch.jsonl", lang="es")
    with pytest.raises(InputError, match="--force"):
        export([rich], "jsonl", out, lang="es")


def test_a_note_is_never_overwritten(note, tmp_path):
    (tmp_path / "n.txt").write_bytes("Año".encode("cp1252"))
    with pytest.raises(InputError, match="is a note"):
        export([note("n", "Año")], "brat", tmp_path, lang="es", force=True)


def test_a_later_batch_keeps_the_earlier_one_on_record(note, tmp_path):
    for name in "ab":
        export([note(name, "Con tos.", "tos")], "brat", tmp_path, lang="es")
    assert read_corrected(tmp_path).left_out == ["a", "b"]


@pytest.mark.parametrize("format", ["brat", "xmi"])
def test_ids_stay_inside_the_folder_and_apart(format, note, read_back, tmp_path):
    ids = ["../up", "a/../../up", str(tmp_path / "abs"), "..", "", "C:\\x", "a\nb", "a\0", ".hid"]
    ids += ["Note", "note", "é", "e\u0301", "x" * 300, "🤒" * 99, "NUL", "a", "a.txt/b", "a//b"]
    ids += ["a/b", "a/./b", "annotation.conf/x", "a.xmi/b", "d/" * 3000 + "x"]
    documents = [note(name, f"tos{at}", f"tos{at}") for at, name in enumerate(ids)]
    out = tmp_path / "deep" / "out"
    (message,) = export(documents, format, out, lang="es")
    assert "file names" in message
    assert all(path.is_relative_to(out) for path in tmp_path.rglob("*") if path.is_file())
    rows = read_back(format, out)
    assert {row[3] for row in rows} == {document.text for document in documents}
    assert len({row[0].casefold() for row in rows}) == len(ids)


def test_a_linked_subfolder_is_not_followed(note, tmp_path):
    for name in ("out", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "out" / "ward").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(InputError, match="link"):
        export([note("ward/n", "tos")], "brat", tmp_path / "out", lang="es")
    assert not any((tmp_path / "elsewhere").iterdir())


@pytest.mark.parametrize("format", FORMATS)
def test_a_failed_export_changes_nothing(format, rich, awkward, contents, tmp_path):
    def disk_fills():
        yield from awkward
        raise OSError(errno.ENOSPC, "No space left on device")

    export([rich], format, tmp_path, lang="es")
    before = contents(tmp_path)
    with pytest.raises(OSError, match="No space"):
        export(disk_fills(), format, tmp_path, lang="es", force=True)
    with pytest.raises(InputError, match="two documents have the id 'crlf'"):
        export(awkward * 2, format, tmp_path / "new" / "out", lang="es")
    assert contents(tmp_path) == before
    assert not (tmp_path / "new").exists()


def test_a_killed_export_leaves_the_project_intact(note, contents, tmp_path):
    program = """
import os, pathlib, sys
from baselines import Document
from baselines.formats.exports import export
def documents():
    yield Document("n", "Another text.")
    os._exit(9)
export(documents(), "brat", pathlib.Path(sys.argv[1]), lang="es", force=True)
"""
    export([note("n", "Con tos.", "tos")], "brat", tmp_path, lang="es")
    before = contents(tmp_path)
    assert subprocess.run([sys.executable, "-c", program, tmp_path]).returncode == 9
    assert {k: v for k, v in contents(tmp_path).items() if not k.startswith(".")} == before
    assert read_corrected(tmp_path)[:2] == ([], ["n"])
