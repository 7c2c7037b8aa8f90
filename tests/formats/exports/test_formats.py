import csv
import json
import sys
from xml.etree import ElementTree

import pytest

from baselines import Document, InputError, Mention
from baselines.context.attributes import VALUES
from baselines.formats.exports import export
from baselines.formats.exports.choices import ATTRIBUTE_VALUES


@pytest.mark.parametrize(
    ("format", "lost"),
    [
        ("jsonl", []),
        ("brat", []),
        ("html", []),
        ("tsv", ["relations"]),
        ("label-studio", ["discontinuous"]),
        ("xmi", ["relations", "discontinuous"]),
        ("spacy", ["relations", "discontinuous", "doc.ents"]),
        ("conll", ["attributes", "codes", "relations", "discontinuous", "overlapping"]),
        ("doccano", ["attributes", "codes", "relations", "discontinuous", "overlapping"]),
    ],
)
def test_says_what_a_format_cannot_hold(format, lost, rich, tmp_path):
    assert [message.split()[1] for message in export([rich], format, tmp_path, lang="es")] == lost


def test_brat_holds_everything_and_declares_it(rich, tmp_path):
    export([rich], "brat", tmp_path, lang="es")
    assert (tmp_path / "rich.ann").read_text("utf-8").splitlines() == [
        "T1\tSYMPTOM 6 12\tfiebre",
        "A1\tnegation T1 yes",
        "N1\tReference T1 Code:R50.9\tfiebre",
        "N2\tReference T1 Code:0016070\tfiebre",
        "T2\tTUMOUR 14 28\tCáncer de mama",
        "T3\tTUMOUR 14 20;31 39\tCáncer de colon",
        "T4\tSITE 24 28\tmama",
        "R1\tlocated Arg1:T2 Arg2:T4",
    ]
    conf = (tmp_path / "annotation.conf").read_text("utf-8")
    assert conf.startswith("[entities]\nSITE\nSYMPTOM\nTUMOUR\n\n[relations]\nlocated\tArg1:")
    assert conf.endswith("[events]\n\n[attributes]\nnegation\tArg:<ENTITY>, Value:yes\n")
    assert "[normalization]\nCode\t<URL>:" in (tmp_path / "tools.conf").read_text("utf-8")


def test_label_studio_config_declares_every_result(rich, tmp_path):
    export([rich], "label-studio", tmp_path / "batch.json", lang="es")
    config = ElementTree.parse(tmp_path / "batch.config.xml")
    controls = {element.get("name"): element for element in config.iter()}
    (task,) = json.loads((tmp_path / "batch.json").read_bytes())
    *regions, link = task["predictions"][0]["result"]
    for result in regions:
        control = controls[result["from_name"]]
        assert (control.tag.lower(), control.get("toName")) == (result["type"], result["to_name"])
        assert set(result["value"].get(result["type"], [])) <= {c.get("value") for c in control}
    assert {result["type"] for result in regions} == {"labels", "choices", "textarea"}
    assert regions[0]["score"] == 0.75
    assert link["labels"] == [config.find("Relations/Relation").get("value")]


def test_spacy_keeps_overlaps_in_spans_and_the_text_as_it_is(rich, awkward, tmp_path):
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    export([rich, *awkward], "spacy", tmp_path / "x.spacy", lang="es")
    docs = list(DocBin().from_disk(tmp_path / "x.spacy").get_docs(Vocab()))
    assert [doc.text for doc in docs] == [document.text for document in [rich, *awkward]]
    assert [(e.text, e.kb_id_) for e in docs[0].ents] == [
        ("fiebre", "R50.9|0016070"),
        ("Cáncer de mama", ""),
    ]
    assert len(docs[0].spans["sc"]) == 4
    assert docs[0].user_data["attributes"][0] == {"negation": "yes"}


def test_conll_ends_sentences_but_never_inside_a_mention(note, tmp_path):
    document = note("n", "Hay tos. Con hepatitis. Aguda hoy.\n\nFin", "hepatitis. Aguda")
    export([document], "conll", tmp_path / "x", lang="es")
    blocks = (tmp_path / "x").read_text("utf-8").strip().split("\n\n")
    assert [" ".join(line.split()[0] for line in block.splitlines()) for block in blocks] == [
        "Hay tos .",
        "Con hepatitis . Aguda hoy .",
        "Fin",
    ]


def test_xmi_keeps_offsets_around_control_characters(note, read_back, tmp_path):
    (message,) = export([note("n", "a\x0c\x00b tos", "tos")], "xmi", tmp_path, lang="es")
    assert message.endswith("replaced with spaces: 2")
    assert read_back("xmi", tmp_path) == [("n", 5, 8, "tos", "SYMPTOM")]


def test_a_missing_library_is_named(monkeypatch, rich, tmp_path):
    monkeypatch.setitem(sys.modules, "cassis", None)
    with pytest.raises(InputError, match="pip install dkpro-cassis"):
        export([rich], "xmi", tmp_path / "out", lang="es")
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+1", "@SUM(1)", "\t=1", " =1"])
def test_a_table_holds_no_formula(text, tmp_path):
    mention = Mention(0, len(text), text, text, (text,), text, text)
    export([Document(text, text, [mention])], "tsv", tmp_path / "x.tsv", lang="es")
    with (tmp_path / "x.tsv").open(encoding="utf-8", newline="") as file:
        _, row = csv.reader(file, delimiter="\t")
    assert [cell for cell in row if text in cell] == [f"'{text}"] * 6


def test_annotators_are_offered_every_value_that_context_knows():
    fixed = {name: values[1:] for name, values in VALUES.items() if name != "body_location"}
    assert fixed == ATTRIBUTE_VALUES


@pytest.mark.parametrize(
    ("format", "config"), [("brat", "annotation.conf"), ("label-studio", "tasks.config.xml")]
)
def test_a_project_offers_labels_that_its_batch_lacks(format, config, rich, tmp_path):
    export([rich], format, tmp_path, lang="es", labels=["DRUG"])
    assert "DRUG" in (tmp_path / config).read_text("utf-8")
