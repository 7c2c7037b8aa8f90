from baselines.tasks.base import ScoreOptions
from baselines.tasks.registry import load_task, make_job


def folder(path, text, *annotations):
    path.mkdir(parents=True)
    (path / "n.txt").write_text(text)
    (path / "n.ann").write_text("".join(f"T{n}\t{a}\n" for n, a in enumerate(annotations, 1)))
    return path


def test_labels_are_scored_together_and_apart(tmp_path):
    gold = folder(tmp_path / "gold", "cough aspirin", "Sign 0 5\tcough", "Drug 6 13\taspirin")
    run = folder(tmp_path / "run", "cough aspirin", "Sign 0 5\tcough", "Sign 6 13\taspirin")
    metrics = load_task("brat").score(gold, run, ScoreOptions()).metrics
    assert {name: metric.totals for name, metric in metrics.items()} == {
        "mentions": (1, 1, 1),
        "label:Drug": (0, 0, 1),
        "label:Sign": (1, 1, 0),
    }


def test_a_copy_without_the_byte_order_mark_scores_alike(tmp_path):
    gold = folder(tmp_path / "gold", "\ufeffcough", "Sign 1 6\tcough")
    run = folder(tmp_path / "run", "cough", "Sign 0 5\tcough")
    found = load_task("brat").score(gold, run, ScoreOptions())
    assert (found.metrics["mentions"].totals, found.notes) == ((1, 0, 0), [])


def test_input_may_be_nested_and_from_windows(tmp_path):
    (folder(tmp_path / "ward", "", "not read") / "n.txt").write_bytes("riñón".encode("cp1252"))
    task = load_task("brat")
    assert task.read_input(tmp_path, make_job(task)) == [("ward/n", "riñón", (), ())]
