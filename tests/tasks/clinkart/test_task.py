from functools import cache

import pytest

from baselines.errors import InputError
from baselines.formats.pubtator import links_of, read_pubtator, write_pubtator
from baselines.records import Document
from baselines.resources import CONFIGS
from baselines.settings import read_toml
from baselines.tasks.base import Job, ScoreOptions
from baselines.tasks.clinkart import ClinkartOptions, task_for
from baselines.tasks.clinkart.examples import from_markup
from baselines.tasks.clinkart.scorer import evaluate

HEADLINE = [
    "{TSH}1 [<0.005 mUI/L]1, {FT4}2 [44.9 ng/L]2",
    "Chest Pain {Score}1 e Wells {Score}2 [bassi]1,2",
]
CASES = {
    "it": [
        *HEADLINE,
        "{ANA}1 e {ANCA}2 [negativi]1,2.",
        "{ANA}1 e  {ANCA}2 [negativi]1,2.",
        "[Negativi]1,2 {HBsAg}1 e {ANA}2.",
        "{Ferritina}1 [12 ng/ml]1 (v.n. 15-150).",
        "Il {PSA}1 passava da [4]1 a [19 ng/ml]1.",
        "Donna di 81 anni, dal 2011 in terapia con furosemide 25 mg.",
    ],
    "es": [
        "{Urea}1 y {creatinina}2 de [90]1 y [2,2 mg/dl]2, respectivamente.",
        "Se vio un {nódulo}1 renal de [unos 2 cm de diámetro]1.",
        "El {cultivo}1 fue [positivo]1,2 para {Candida}2.",
    ],
    "eu": [
        "{Potasioa}1 ({K}2), [3,1]1,2; {hematokritoa}3, [% 29]3.",
        "Gibelean [2 cm-ko]1 {lesioa}1 du.",
    ],
}


def job_for(lang="it", profile="tuned", **fields):
    options = ClinkartOptions().updated(read_toml(CONFIGS / "clinkart.toml")[profile])
    return Job(lang, profile, options, **fields)


def pairs(document):
    return [tuple(document.text[a:b] for a, b in link) for link in links_of(document)]


def predicted(texts, training=(), job=None):
    documents = [Document(str(at), text) for at, text in enumerate(texts)]
    return task_for("clinkart").predict(training, documents, job or job_for()).documents


@cache
def untrained(lang):
    texts = [from_markup("", case).text for case in CASES[lang]]
    return dict(zip(CASES[lang], predicted(texts, job=job_for(lang)), strict=True))


@pytest.mark.parametrize(("lang", "case"), [(lang, c) for lang in CASES for c in CASES[lang]])
def test_links_with_no_training(lang, case):
    assert links_of(untrained(lang)[case]) == links_of(from_markup("", case))


def test_mentions_name_their_rules():
    assert [(m.text, m.label, m.source) for m in untrained("it")[HEADLINE[1]].mentions] == [
        ("Score", "TEST", "coordinated"),
        ("Score", "TEST", "adjacent"),
        ("bassi", "RESULT", "level"),
    ]


def test_the_order_of_training_documents_does_not_matter():
    training = [from_markup(str(at), case) for at, case in enumerate(CASES["it"])]
    forward, backward = (
        task_for("clinkart").predict(documents, training, job_for())
        for documents in (training, training[::-1])
    )
    assert forward == backward


def test_one_endless_sentence_and_texts_with_no_words():
    endless, *blank = predicted(["sodio 140 mEq/l, " * 300, "", " ", "-"])
    assert pairs(endless) == [("140 mEq/l", "sodio")] * 300
    assert not any(document.relations for document in blank)


def test_official_generalises_numbers_within_a_sentence():
    training = [from_markup("1", "{Hb}1 [9,5 g/dl]1 e {VES}2 [alta]2.")]
    texts = ["HB 11 g/dl, PCR 3 mg/l, VES alta. Albumina 4 g/dl."]
    (document,) = predicted(texts, training, job_for(profile="official"))
    assert pairs(document) == [("11 g/dl", "HB"), ("alta", "VES")]


def test_official_needs_training():
    with pytest.raises(InputError, match="no links to learn from"):
        predicted(["Hb 9"], job=job_for(profile="official"))


@pytest.mark.parametrize("folder", ["in_tokenized", "elsewhere"])
def test_given_tokens_replace_ours(tmp_path, folder):
    write_pubtator([from_markup("1", "{K+}1 [3 mEq]1")], tmp_path / "in.txt")
    (tmp_path / folder).mkdir()
    (tmp_path / folder / "1.tsv").write_text("1-1\t0-2\tK+\n1-2\t3-4\t3\n1-3\t5-8\tmEq\n")
    task, job = task_for("clinkart"), job_for(tokens=next(tmp_path.glob("elsewhere"), None))
    documents = task.read_input(tmp_path / "in.txt", job)
    assert not documents[0].relations
    assert pairs(task.predict([], documents, job).documents[0]) == [("3 mEq", "K+")]
    assert pairs(predicted([documents[0].text])[0]) == [("3 mEq", "K")]


def test_a_token_folder_for_other_documents_is_refused(tmp_path):
    with pytest.raises(InputError, match="no token file"):
        predicted(["Hb 9"], job=job_for(tokens=tmp_path))


def test_the_scorer_says_what_it_ignores():
    linked, plain = "{Hb}1 [9]1", "Hb 9"
    gold = {"right": linked, "empty": plain, "absent": linked, "swapped": linked}
    run = {"right": linked + "!", "empty": linked, "unknown": linked, "swapped": "[Hb]1 {9}1"}
    evaluation = evaluate(*([from_markup(*item) for item in side.items()] for side in (gold, run)))
    assert evaluation.metrics["relations"].values["precision"] == 1 / 2
    assert evaluation.metrics["relations"].values["recall"] == 1 / 3
    assert evaluation.metrics["strict"].values["precision"] == 1 / 3
    named = [note.rpartition(": ")[2] for note in evaluation.notes]
    assert named == ["empty", "unknown", "absent", "right", "swapped"]


def test_a_gold_file_without_links_is_refused(tmp_path):
    (bare := tmp_path / "test.txt").write_text("1|t|Hb 9\n")
    with pytest.raises(InputError, match="no REL lines"):
        task_for("clinkart").score(bare, bare, ScoreOptions())


def test_reference_score(data):
    gold, run = data / "corpora/clinkart/it", data / "reference/clinkart-it.txt"
    values = task_for("clinkart").score(gold, run, ScoreOptions()).metrics["relations"].values
    assert values == pytest.approx({"precision": 0.7407, "recall": 0.6813, "f1": 0.7097}, abs=5e-5)


def test_headline_cases_after_real_training(data):
    task, job = task_for("clinkart"), job_for()
    training = task.read_annotated(data / "corpora/clinkart/it/training.txt", job)
    wanted = [from_markup("", case) for case in HEADLINE]
    found = task.predict(training, list(map(task.unlabelled, wanted)), job).documents
    assert list(map(links_of, found)) == list(map(links_of, wanted))


@pytest.mark.parametrize(("lang", "floor"), [("it", 0.6), ("es", 0.6), ("eu", 0.7)])
def test_accuracy_on_held_out_documents(data, lang, floor):
    gold = read_pubtator(data / "corpora/clinkart" / lang / "training.txt")
    task = task_for("clinkart")
    run = task.predict(gold[::2], list(map(task.unlabelled, gold[1::2])), job_for(lang))
    assert evaluate(gold[1::2], run.documents).metrics["relations"].values["f1"] > floor
