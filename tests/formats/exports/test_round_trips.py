import os
import pickle
import random
import subprocess
import sys

import pytest

from baselines import Document, Mention
from baselines.formats.exports import FORMATS, export

PIECES = [*" \t\n\r.,;'\"<>&=+-|#\\\x85\u2028\xa0\ufeff\u0301", "\r\n", "\n\n", "  ", "🤒", "𝛂"]
PIECES += ["fiebre", "tos", "año", "NA", "1E10", "</script>", "]]>", "{{data}}", "不"]


def expected(documents, format):
    # CoNLL has tokens and offsets, and not the spaces between them.
    kept = (lambda text: "".join(text.split())) if format == "conll" else str
    return sorted(
        (document.id, m.start, m.end, kept(m.text), m.label)
        for document in documents
        for m in document.mentions
    )


def random_document(name, rng):
    text = "".join(rng.choices(PIECES, k=rng.randrange(40)))
    edges = sorted(rng.choices(range(len(text) + 1), k=8))
    spans = [(a, b, text[a:b]) for a, b in zip(edges[::2], edges[1::2], strict=True)]
    trimmed = [span for span in spans if span[2] and span[2] == span[2].strip()]
    return Document(name, text, [Mention(*span, rng.choice("AB")) for span in trimmed])


@pytest.mark.parametrize("format", FORMATS)
def test_another_parser_finds_the_same_spans(format, awkward, read_back, tmp_path):
    assert export(iter(awkward), format, tmp_path, lang="es") == []
    assert read_back(format, tmp_path) == expected(awkward, format)


@pytest.mark.parametrize("format", FORMATS)
def test_random_documents_read_back_equal(format, read_back, tmp_path):
    rng = random.Random(6)
    documents = [random_document(f"n{number}", rng) for number in range(300)]
    export(documents, format, tmp_path, lang="en")
    assert len(expected(documents, format)) > 300
    assert read_back(format, tmp_path) == expected(documents, format)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("documents", [[], [Document("empty", "")]])
def test_nothing_to_export_still_gives_readable_files(format, documents, read_back, tmp_path):
    export(documents, format, tmp_path, lang="es")
    assert any(tmp_path.iterdir())
    assert read_back(format, tmp_path) == []


def test_exports_are_byte_identical_across_runs(awkward, rich, contents, tmp_path):
    program = """
import pathlib, pickle, sys
from baselines.formats.exports import FORMATS, export
documents = pickle.load(sys.stdin.buffer)
for name in FORMATS:
    export(documents, name, pathlib.Path(sys.argv[1], name), lang="es")
"""
    for seed, locale in (("1", "C"), ("2", "C.UTF-8")):
        env = os.environ | {"PYTHONHASHSEED": seed, "LC_ALL": locale, "PYTHONUTF8": "0"}
        command = [sys.executable, "-c", program, tmp_path / seed]
        subprocess.run(command, input=pickle.dumps([*awkward, rich]), env=env, check=True)
    assert len(contents(tmp_path / "1")) > len(FORMATS)
    assert contents(tmp_path / "1") == contents(tmp_path / "2")
