from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baselines import Document, InputError, Mention
from baselines.experiments.demo import SAMPLES
from baselines.tasks.base import ScoreOptions
from baselines.tasks.diann import scorer
from baselines.tasks.diann.markup import TAG, parse, render
from baselines.tasks.registry import load_task, make_job

FILE = Path("n.txt")


def totals(gold, run, core_terms=None):
    found = scorer.score({"n": parse(gold, FILE)}, {"n": parse(run, FILE)}, core_terms)
    return {name: metric.totals for name, metric in found.metrics.items()}


def test_reference_scores(data):
    gold = data / "corpora/diann/English/English_Training"
    metrics = load_task("diann").score(gold, data / "reference/diann-en", ScoreOptions()).metrics
    figures = {name: [round(v, 4) for v in m.values.values()] for name, m in metrics.items()}
    assert figures["disabilities"] == [0.8779, 0.7431, 0.8049]
    assert figures["negated"] == [0.8125, 0.65, 0.7222]
    assert figures["joint"] == pytest.approx([0.8773, 0.7383, 0.8018], abs=0.005)


def test_the_corpus_is_written_back_as_it_was_read(data):
    files = sorted(data.glob("corpora/diann/*/*/Annotated/*.txt"))
    assert files
    for file in files:
        tagged = file.read_bytes().decode()
        assert render(parse(tagged, file)) == tagged


def test_a_scope_must_be_equal_with_its_inner_tags():
    gold = "<dis>deaf</dis>, <scp><neg>not</neg> yet <dis>blind</dis></scp>"
    found = totals(gold, gold.replace("</neg> yet", " yet</neg>"))
    assert (found["disabilities"], found["negated"]) == ((2, 0, 0), (0, 1, 1))
    assert (found["joint"], found["partial_joint"]) == ((1, 1, 1), (2, 0, 0))


def test_another_number_of_lines_is_a_miss_but_line_ends_do_not_matter():
    gold = "a\n<dis>deaf</dis>\n"
    assert totals(gold, "a <dis>deaf</dis>\n")["disabilities"] == (0, 0, 1)
    assert totals(gold, "\ufeffa\r\n<dis>deaf</dis>")["disabilities"] == (1, 0, 0)


def test_partial_matching_needs_the_core_term_if_there_is_one(tmp_path):
    (cores := tmp_path / "cores.tsv").write_text("severe hearing loss\thearing loss\n")
    gold = "<dis>severe hearing loss</dis>"
    with_core, without = "severe <dis>hearing loss</dis>", "<dis>severe</dis> hearing loss"
    assert totals(gold, without)["partial_disabilities"] == (1, 0, 0)
    assert totals(gold, without, cores)["partial_disabilities"] == (0, 1, 1)
    assert totals(gold, with_core, cores)["partial_disabilities"] == (1, 0, 0)


@pytest.mark.parametrize("tagged", ["a\n<dis>b", "a\nb</scp>"])
def test_unbalanced_tags(tagged):
    with pytest.raises(InputError, match=r"n\.txt, line 2"):
        parse(tagged, FILE)


def test_annotated_texts_are_not_taken_as_input():
    task = load_task("diann")
    with pytest.raises(InputError, match="give the Raw folder"):
        task.read_input(SAMPLES / "diann/English_Test/Annotated", make_job(task))


PIECES = [
    "without ",
    "no ",
    "deaf",
    "blind",
    " and ",
    " ",
    ". ",
    "<",
    "&",
    ">",
    "\r\n",
    "\n",
    "é😀",
]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, "\ufeff"]), max_size=20))
def test_output_nests_and_gives_back_the_input(tmp_path_factory, pieces):
    text, mentions = "", []
    for piece in pieces:
        if piece in ("deaf", "blind"):
            mentions.append(Mention(len(text), len(text) + len(piece), piece))
        text += piece
    task, out = load_task("diann"), tmp_path_factory.getbasetemp() / "diann"
    task.write([Document("n", text, mentions)], out, make_job(task))
    tagged = (out / FILE).read_bytes().decode()
    assert parse(tagged, FILE)[:2] == (text, [mention[:2] for mention in mentions])
    opened = []
    for closes, name in TAG.findall(tagged):
        if closes:
            assert opened.pop() == name
        else:
            opened.append(name)


@pytest.mark.parametrize(("lang", "name"), [("en", "English"), ("es", "Spanish")])
def test_scopes_given_the_gold_disabilities(data, tmp_path, lang, name):
    task, split = load_task("diann"), data / f"corpora/diann/{name}/{name}_Training"
    job = make_job(task, lang)
    task.write(task.read_annotated(split, job), tmp_path / "run", job)
    negated = task.score(split, tmp_path / "run", ScoreOptions()).metrics["negated"]
    assert negated.values["f1"] >= 0.75
