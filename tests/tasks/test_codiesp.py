import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baselines import Document, InputError, Mention
from baselines.experiments.runs import predict
from baselines.tasks.base import ScoreOptions
from baselines.tasks.codiesp import files
from baselines.tasks.registry import load_task, make_job

REFERENCE = {"d": (0.742, 0.551, 0.633), "p": (0.590, 0.360, 0.447), "x": (0.670, 0.477, 0.557)}


def main_figures(evaluation):
    return tuple(next(iter(evaluation.metrics.values())).values.values())


@pytest.fixture
def score(tmp_path):
    def scored(subtask, gold, run, **options):
        for name, text in {"gold": gold, "run": run, **options}.items():
            (tmp_path / name).write_text(text)
        paths = {n: [tmp_path / n] if n.endswith("codes") else tmp_path / n for n in options}
        task = load_task(f"codiesp-{subtask}")
        return task.score(tmp_path / "gold", tmp_path / "run", ScoreOptions(**paths))

    return scored


@pytest.mark.parametrize(
    ("subtask", "maps"),
    [
        ("d", {"map": 0.441, "strict_map": 0.425}),
        ("p", {"map": 0.371, "strict_map": 0.291}),
        ("x", {}),
    ],
)
def test_reference_scores(data, subtask, maps):
    run = data / f"reference/codiesp-{subtask}.tsv"
    found = load_task(run.stem).score(data / "corpora/codiesp/dev", run, ScoreOptions())
    assert tuple(round(value, 3) for value in main_figures(found)) == REFERENCE[subtask]
    assert {name: round(found.metrics[name].value, 3) for name in maps} == maps


@pytest.mark.parametrize("subtask", "dpx")
def test_official_profile_is_the_organisers_baseline(data, tmp_path, subtask):
    task, corpus, out = load_task(f"codiesp-{subtask}"), data / "corpora/codiesp", tmp_path / "run"
    job = make_job(task, profile="official")
    prediction = predict(task, job, [corpus / "train"], task.read_input(corpus / "dev", job))
    task.write(prediction.documents, out, job)
    f1 = main_figures(task.score(corpus / "dev", out, ScoreOptions()))[2]
    assert f1 == pytest.approx(REFERENCE[subtask][2], abs=0.01)
    if subtask == "x":
        reference = data / "reference/codiesp-x.tsv"
        ours, theirs = (set(path.read_text().splitlines()) for path in (out, reference))
        assert 2 * len(ours & theirs) / (len(ours) + len(theirs)) >= 0.97


@pytest.mark.parametrize(
    ("gold", "span", "right"),
    [
        ("20 30", "10 40", 1),
        ("20 30", "9 30", 0),
        ("20 30", "20 41", 0),
        ("20 30", "21 30", 0),
        ("20 25;60 70", "20 70", 1),
        ("60 70;20 25", "20 70", 0),
    ],
)
def test_evidence_tolerance(score, gold, span, right):
    found = score("x", f"n\tDIAGNOSTICO\tr52\tdolor\t{gold}\n", f"n\t{span}\tDIAGNOSTICO\tR52\n")
    assert found.metrics["evidence"].totals == (right, 1 - right, 1 - right)


def test_case_repeats_and_categories(score):
    found = score("d", "n\tr52\nn\tc50.9\n", "n\tC50.1\nn\tR52\nn\tr52\n")
    assert found.metrics["codes"].totals == (1, 1, 1)
    assert found.metrics["map"].value == 0.25
    assert found.metrics["category_codes"].totals == (2, 0, 0)
    assert found.notes == ["lines that repeat a code, dropped (1): 3"]


def test_options_narrow_what_counts(score):
    gold, run = "n\tr52\nn\ti10\n", "n\tzzz\nn\tr52\nbackground\tr52\n"
    assert score("d", gold, run).metrics["codes"].totals == (1, 2, 1)
    assert "background" in score("d", gold, run).notes[0]
    assert score("d", gold, run, valid_codes="R52\tDolor\n").metrics["codes"].totals == (1, 1, 1)
    assert score("d", gold, run, documents="n.txt\n").metrics["codes"].totals == (1, 1, 1)
    seen = score("d", gold, run, seen_codes="t\tDIAGNOSTICO\tr52\tdolor\t0 5\n")
    assert seen.metrics["seen_codes"].totals == (1, 1, 0)


def test_every_malformed_row_is_named(score):
    with pytest.raises(InputError, match=r"run, line 2: expected 2 .* lines \(2\): 4, 5"):
        score("d", "n\tr52\n", "n\tr52\nn\n\nn r52\nn\tr52\t0.9\n")


@pytest.mark.parametrize(
    ("row", "cause"),
    [("n\tD\tr52\tx\t0 99", "outside"), ("m\tD\tr52\tx\t0 1", "no text"), ("n\tD\tr52", "fields")],
)
def test_bad_training_rows(tmp_path, row, cause):
    (tmp_path / "n.txt").write_text("dolor")
    (tmp_path / "trainX.tsv").write_text(f"n\tD\tr52\tdolor\t0 5\n{row}\n")
    with pytest.raises(InputError, match=f"trainX.tsv, line 2: .*{cause}"):
        files.read_split(tmp_path)


def test_fragments_are_sorted_and_empty_ones_dropped(tmp_path):
    (tmp_path / "n.txt").write_text("dolor leve lumbar")
    (tmp_path / "trainX.tsv").write_text("n\tD\tr52\tlumbar dolor\t11 17;0 5;6 6\n")
    assert files.read_split(tmp_path)[0].mentions[0].fragments == ((0, 5), (11, 17))


def test_a_term_with_both_kinds_of_code_is_split():
    rows = [(files.DIAGNOSIS, "z94.0"), (files.PROCEDURE, "0ty0")]
    document = Document("n", "trasplante", [Mention(0, 10, "trasplante", a, (b,)) for a, b in rows])
    for subtask, expected in {"d": rows[:1], "p": rows[1:], "x": rows}.items():
        task = load_task(f"codiesp-{subtask}")
        (tagged,), _ = task.predict([document], [document], make_job(task, profile="official"))
        assert [(m.label, *m.codes) for m in tagged.mentions] == expected


NAMES = st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"), min_size=1).filter(
    lambda name: name == name.strip()
)


@settings(derandomize=True, deadline=None)
@given(NAMES, st.lists(NAMES.map(str.lower), unique=True), st.integers(0, 10**9))
def test_runs_read_back_equal(tmp_path_factory, id, codes, start):
    out = tmp_path_factory.getbasetemp() / "codiesp.tsv"
    mention = Mention(start, start + 3, "", files.DIAGNOSIS, tuple(codes))
    for name, read in ("codiesp-d", files.read_codes), ("codiesp-x", files.read_predicted_evidence):
        load_task(name).write([Document(id, "", [mention])], out, None)
        assert [(row.document, row.code) for row in read(out)] == [(id, code) for code in codes]
    assert all((row.label, row.spans) == (mention.label, mention.spans) for row in read(out))
