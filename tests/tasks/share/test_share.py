import shutil

import pytest

from baselines.errors import InputError
from baselines.experiments.demo import SAMPLES
from baselines.experiments.runs import cross_validate, predict
from baselines.tasks.base import ScoreOptions
from baselines.tasks.registry import load_task, make_job

SAMPLE = SAMPLES / "share"
BLANK = "no|null|patient|null|no|null|unmarked|null|unmarked|null|false|null|false|null|null|null"
FIELDS = {"negation": 3, "course": 9, "body_location": 17, "doctime": 19}


def row(spans, report="a.txt", cui="CUI-less", **slots):
    cells = f"{report}|{spans}|{cui}|{BLANK}|unknown|none|null".split("|")
    for name, values in slots.items():
        cells[FIELDS[name] : FIELDS[name] + values.count("|") + 1] = values.split("|")
    return "|".join(cells)


def split(folder, text, rows, kind="templates"):
    for name, content in (("reports/a.txt", text), (f"{kind}/a.pipe", "\n".join(rows) + "\n")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode())
    return folder


def run(source, out, train=(), profile="tuned", lang=None, **inputs):
    task = load_task("share")
    inputs.setdefault("templates", source)
    job = make_job(task, lang, profile, **inputs)
    task.write(predict(task, job, train, task.read_input(source, job)).documents, out, job)
    return [line for file in sorted(out.iterdir()) for line in file.read_text().splitlines()]


def score(gold, predicted):
    return load_task("share").score(gold, predicted, ScoreOptions())


def test_found_mentions_name_a_semeval_report_as_it_is_called(tmp_path):
    (report := tmp_path / "a.text").write_text("No cough.")
    (terms := tmp_path / "terms.txt").write_text("cough\n")
    for source in (report, tmp_path):
        (line,) = run(source, tmp_path / "out", templates=None, vocabularies=[str(terms)])
        assert line.startswith("a.text|3-8|")


def test_order_spans_and_cuis_are_kept(tmp_path):
    rows = [row("28-33", cui="C0000002"), row("19-26,6-11"), row("28-33", cui="C0000001")]
    source = split(tmp_path / "in", "\r\nThe aorta is not dilated. Cough.", rows)
    filled = row("19-26,6-11", negation="yes|15-18", body_location="CUI-less|6-11")
    assert run(source, tmp_path / "out") == [rows[0], filled, rows[2]]


def test_official_writes_defaults_whatever_the_template_says(tmp_path):
    rows = [row("3-8", negation="yes|0-2"), row("3-8").replace("|no|", "|*NO|")]
    source = split(tmp_path / "in", "No cough.", rows)
    assert run(source, tmp_path / "out", profile="official") == [row("3-8")] * 2


def test_semeval_variant(tmp_path):
    source = split(tmp_path / "in", "No cough.", [f"a.text|3-8|C0000001|{BLANK}|"])
    (source / "reports/a.txt").rename(source / "reports/a.text")
    wanted = f"a.text|3-8|C0000001|yes|0-2|{BLANK.removeprefix('no|null|')}|"
    assert run(source, tmp_path / "out") == [wanted]
    assert "doctime_accuracy" not in score(tmp_path / "out", tmp_path / "out").metrics
    clef = run(source, tmp_path / "clef", changes={"variant": "clef"})
    assert clef == [row("3-8", "a.text", "C0000001", negation="yes|0-2")]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("a.txt|3-8|CUI-less|no", "expected 22 fields"),
        (row("3-80"), "offset 80 is outside 'a'"),
        (row("8-3"), "ends before it starts"),
        (row("3"), "expected a start and an end"),
        (row("3-8", "b.txt"), "no text file for the document 'b'"),
    ],
)
def test_a_bad_template_is_named(tmp_path, bad, cause):
    source = split(tmp_path / "in", "No cough.", [row("3-8"), bad])
    with pytest.raises(InputError, match=f"a.pipe, line 2: .*{cause}"):
        run(source, tmp_path / "out")


def test_without_templates_mentions_come_from_a_vocabulary(tmp_path):
    source = split(tmp_path / "in", "No knee pain.", [])
    (vocabulary := tmp_path / "v.tsv").write_text("term\tcode\npain\tC0000001\nknee\tC0000002\n")
    found = run(source, tmp_path / "out", templates=None, vocabularies=[str(vocabulary)])
    assert found == [row("8-12", cui="C0000001", negation="yes|0-2", body_location="C0000002|3-7")]
    with pytest.raises(InputError, match="needs --templates"):
        run(source, tmp_path / "none", templates=None)


@pytest.mark.parametrize(
    ("text", "spans", "slots"),
    [
        ("Zilch cough.", "6-11", lambda at: {"negation": f"yes|{at}-{at + 5}"}),
        ("Never cough.", "6-11", lambda at: {"course": f"changed|{at}-{at + 5}"}),
        ("Ankle cough.", "6-11", lambda at: {"body_location": f"C0000003|{at}-{at + 5}"}),
        ("No evidence of cough.", "15-20", lambda at: {"negation": f"yes|{at}-{at + 2}"}),
    ],
    ids=["new cue", "unreliable cue", "CUI", "cue span"],
)
def test_training_teaches(tmp_path, text, spans, slots):
    start, end = map(int, spans.split("-"))
    places = [len(text) * copy for copy in range(3)]
    rows = [row(f"{start + at}-{end + at}", **slots(at)) for at in places]
    at = 3 * len(text)
    rows.append(row(f"{at + 7}-{at + 10}", negation=f"yes|{at}-{at + 6}"))
    train = split(tmp_path / "train", text * 3 + "Denies flu.", rows, "gold")
    source = split(tmp_path / "in", text, [row(spans)])
    assert run(source, tmp_path / "before") != rows[:1]
    assert run(source, tmp_path / "after", [train]) == rows[:1]


def test_training_leaves_unlabelled_attributes_alone(tmp_path):
    rows = [row(f"{3 + at}-{8 + at}") for at in range(0, 45, 9)]
    train = split(tmp_path / "train", "No cough." * 5, rows, "gold")
    source = split(tmp_path / "in", "No cough.", [row("3-8")])
    assert run(source, tmp_path / "out", [train]) == [row("3-8", negation="yes|0-2")]


def test_training_teaches_the_doctime_of_a_report_type(tmp_path):
    text = "1||||2||||3||||NOTE||||2020-01-01\nFlu. Flu. Flu."
    rows = [row(f"{at}-{at + 3}", doctime="BEFORE") for at in (34, 39, 44)]
    train = split(tmp_path / "train", text, rows, "gold")
    assert run(split(tmp_path / "in", text, rows), tmp_path / "out", [train]) == rows


def test_cross_validation_hides_the_gold(tmp_path):
    shutil.copytree(SAMPLE / "test", data := tmp_path / "data")
    task = load_task("share")
    job = make_job(task, profile="official")
    task.write(cross_validate(task, job, data, (), 2, 0).documents, tmp_path / "out", job)
    for template in (data / "templates").iterdir():
        assert (tmp_path / "out" / template.name).read_bytes() == template.read_bytes()


def test_scores(tmp_path):
    gold = [row(span, negation="yes|0-9") for span in ("10-11", "12-13", "14-15")] + [row("16-17")]
    predicted = [gold[0], row("12-13", negation="YES|0-2"), row("16-17", negation="yes|0-2")]
    evaluation = score(
        split(tmp_path / "gold", "", gold, "gold"),
        split(tmp_path / "run", "", [*predicted, row("1-2", "b.txt")]) / "templates",
    )
    metrics = evaluation.metrics
    assert metrics["accuracy"].value == 29 / 40
    assert metrics["negation_accuracy"].value == 2 / 4
    assert metrics["negation_values"].totals == (2, 1, 1)
    assert metrics["negation_strict_cues"].totals == (1, 2, 2)
    assert metrics["negation_relaxed_cues"].totals == (2, 1, 1)
    assert metrics["mentions"].totals == (3, 0, 1)
    assert evaluation.notes[0] == "unknown reports, ignored (1): b"


@pytest.mark.parametrize(
    ("corpus", "metric", "least"),
    [
        ("negex-en", "negation_values", 0.975),
        ("negex-en", "conditional_values", 0.85),
        ("e3c-en", "negation_values", 0.85),
        ("nubes-es", "negation_values", 0.92),
        ("nubes-es", "negation_strict_cues", 0.88),
        ("nubes-es", "uncertainty_values", 0.75),
    ],
)
def test_real_corpora(data, tmp_path, corpus, metric, least):
    source = data / "corpora/context" / corpus
    run(source, tmp_path / "out", lang=corpus[-2:])
    assert score(source, tmp_path / "out").metrics[metric].values["f1"] >= least


def test_options_switch_learning_and_shipped_cues_off(tmp_path):
    source, train = SAMPLE / "test", [SAMPLE / "train"]
    untrained = run(source, tmp_path / "untrained")
    assert run(source, tmp_path / "trained", train) != untrained
    assert run(source, tmp_path / "off", train, changes={"learn": False}) == untrained
    (cues := tmp_path / "cues.tsv").write_text("phrase\tattribute\tvalue\nnix\tnegation\tyes\n")
    own = run(source, tmp_path / "own", cues=[cues], changes={"shipped_cues": False})
    assert not any("|yes|" in line for line in own)
