import json
import random
import shutil
import zipfile

import pytest

from baselines import Document, InputError, Mention, Relation
from baselines.formats.corrections import is_corrected_export, read_corrected
from baselines.formats.exports import export

TEXT = "🤒 Sin fiebre.\r\nCon dolor\r\ntorácico y tos."
NEGATED = {"negation": {"value": "yes", "cues": []}}
FEVER = Mention(6, 12, "fiebre", "SÍNTOMA GENERAL", ("R50.9",), attributes=NEGATED)
PAIN = Mention(19, 34, "dolor\r\ntorácico", "DOLOR")
COUGH = Mention(37, 40, "tos", "DOLOR")
DOCUMENTS = [Document(name, TEXT, [FEVER, PAIN], [Relation("y", 0, 1)]) for name in ("a", "w/b")]


def exported(format, folder):
    export(DOCUMENTS, format, folder, lang="es")
    if format == "label-studio":
        return json.loads((folder / "tasks.json").read_bytes())
    if format == "doccano":
        return list(map(json.loads, (folder / "documents.jsonl").read_bytes().splitlines()))
    return folder


def lines(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def saved(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path


def submitted(tasks):
    return [
        task | {"annotations": [{"result": task["predictions"][0]["result"]}]} for task in tasks
    ]


def test_unchanged_brat_files_are_left_out_and_reported(tmp_path):
    exported("brat", tmp_path)
    with (tmp_path / "a.ann").open("a") as file:
        file.write("T9\tDOLOR 37 40\ttos\n")
    documents, left_out, (message,) = read_corrected(tmp_path)
    assert documents == [DOCUMENTS[0]._replace(mentions=[FEVER, PAIN, COUGH])]
    assert left_out == ["w/b"]
    assert "--finished" in message and "w/b" in message


@pytest.mark.parametrize("name", ["w/b", "w/b.ann", "w\\b.txt", "w/*", "{}/w/b.ann"])
def test_finished_files_are_taken(name, tmp_path):
    exported("brat", tmp_path)
    assert read_corrected(tmp_path, [name.format(tmp_path)])[:2] == ([DOCUMENTS[1]], ["a"])


def test_moving_or_resaving_a_file_is_no_correction(tmp_path):
    project = exported("brat", tmp_path / "batches" / "1")
    ann = project / "w" / "b.ann"
    ann.write_bytes(b"\xef\xbb\xbf" + ann.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    for suffix in (".ann", ".txt"):
        (project / f"a{suffix}").rename(project / "w" / f"a{suffix}")
    assert read_corrected(tmp_path)[:2] == ([], ["batches/1/w/a", "batches/1/w/b"])
    assert read_corrected(project / "w")[:2] == ([], ["a", "b"])


def test_a_corpus_that_we_did_not_export_is_taken_whole(tmp_path):
    (exported("brat", tmp_path) / "exported.sha256").unlink()
    assert len(read_corrected(tmp_path).documents) == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_submitted_tasks_read_back_equal(encoding, tmp_path):
    tasks = json.dumps(submitted(exported("label-studio", tmp_path)), indent=1, ensure_ascii=False)
    assert read_corrected(saved(tmp_path / "x.json", tasks, encoding)) == (DOCUMENTS, [], [])


def test_predictions_drafts_and_skips_are_not_learned_from(tmp_path):
    tasks = exported("label-studio", tmp_path)
    tasks[0]["drafts"] = tasks[0]["predictions"]
    tasks[1]["annotations"] = [tasks[1]["predictions"][0] | {"was_cancelled": True}]
    corrected = read_corrected(saved(tmp_path / "x.json", json.dumps(tasks)), ["*"])
    assert corrected[:2] == ([], ["a", "w/b"])


@pytest.mark.parametrize(("ground_truth", "count"), [(True, 2), (False, 0)])
def test_the_ground_truth_or_the_latest_annotator_wins(ground_truth, count, tmp_path):
    task = submitted(exported("label-studio", tmp_path))[0]
    task["annotations"][0] |= {"ground_truth": ground_truth, "updated_at": "2024-05-01T10:00:00Z"}
    task["annotations"].insert(0, {"result": [], "updated_at": "2024-05-02T09:00:00Z"})
    (document,), _, (message,) = read_corrected(saved(tmp_path / "x.json", json.dumps([task])))
    assert len(document.mentions) == count
    assert "several annotations" in message


@pytest.mark.parametrize(
    ("start", "end", "text"), [("37", 40.0, "tos"), (38, 41, "tos"), (36, 40, " tos")]
)
def test_json_min_old_offsets_and_loose_selections(start, end, text, tmp_path):
    span = {"start": start, "end": end, "text": text, "labels": ["DOLOR"]}
    path = saved(
        tmp_path / "x.json", json.dumps([{"text": TEXT, "annotation_id": 1, "ner": [span]}])
    )
    assert read_corrected(path).documents[0].mentions == [COUGH]


def test_a_task_whose_text_has_changed_is_refused(tmp_path):
    tasks = submitted(exported("label-studio", tmp_path))
    tasks[1]["data"]["text"] = "Hoy: " + TEXT
    with pytest.raises(InputError, match="item 2: the text at"):
        read_corrected(saved(tmp_path / "x.json", json.dumps(tasks)))


def test_doccano_offsets_are_utf16_and_unchanged_documents_are_left_out(tmp_path):
    rows = exported("doccano", tmp_path)
    rows[0]["label"] = [[38, 41, "DOLOR"], rows[0]["label"][1]]
    rows[1]["label"].reverse()
    path = saved(tmp_path / "admin.jsonl", lines(rows))
    assert read_corrected(path)[:2] == ([Document("a", TEXT, [PAIN, COUGH])], ["w/b"])
    assert len(read_corrected(path, ["w/b"]).documents) == 2


def test_a_doccano_archive_takes_whoever_worked_on_each_document(tmp_path):
    rows = exported("doccano", tmp_path)
    theirs = [rows[0] | {"label": [[38, 41, "DOLOR"]]}, rows[1] | {"label": []}]
    with zipfile.ZipFile(tmp_path / "x.zip", "w") as archive:
        archive.writestr("admin.jsonl", lines(rows))
        archive.writestr("second.jsonl", lines(theirs))
    assert read_corrected(tmp_path / "x.zip")[:2] == ([Document("a", TEXT, [COUGH])], ["w/b"])
    shutil.unpack_archive(tmp_path / "x.zip", tmp_path / "x")
    assert is_corrected_export(tmp_path / "x")
    assert read_corrected(tmp_path / "x")[:2] == read_corrected(tmp_path / "x.zip")[:2]


def test_exports_are_told_from_other_paths(tmp_path):
    assert not is_corrected_export(tmp_path)
    assert not is_corrected_export(tmp_path / "terms.tsv")
    assert is_corrected_export(tmp_path / "project-1.JSON")
    project = exported("brat", tmp_path / "es" / "brat")
    assert all(map(is_corrected_export, [project, project / "w", tmp_path]))
    (project / "exported.sha256").unlink()
    assert is_corrected_export(project) and not is_corrected_export(tmp_path)


def with_wrong_value(value, rng):
    if not value or not isinstance(value, dict | list) or rng.random() < 0.15:
        return rng.choice([None, True, -1, 1.5, 10**9, "", "x", [], [[]], {}, [{}], [None]])
    copy = value.copy()
    key = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    copy[key] = with_wrong_value(copy[key], rng)
    return copy


def with_wrong_bytes(data, rng):
    at = rng.randrange(len(data))
    return data[:at] + rng.randbytes(rng.randrange(3)) + data[at + rng.choice([0, 1, 9, 999]) :]


@pytest.mark.parametrize("name", ["ls.json", "d.jsonl", "d.zip", "a.ann", "exported.sha256"])
def test_damage_gives_a_message_or_sound_spans(name, tmp_path):
    rng, path = random.Random(7), tmp_path / name
    tasks = submitted(exported("label-studio", tmp_path / "ls"))
    rows = exported("doccano", tmp_path / "d")
    exported("brat", tmp_path)
    saved(tmp_path / "ls.json", json.dumps(tasks))
    saved(tmp_path / "d.jsonl", lines(rows))
    with zipfile.ZipFile(tmp_path / "d.zip", "w") as archive:
        archive.writestr(zipfile.ZipInfo("all.jsonl"), lines(rows), zipfile.ZIP_DEFLATED)
    clean, refused = path.read_bytes(), 0
    for attempt in range(600):
        if ".json" in name and attempt % 4:
            saved(path, json.dumps(with_wrong_value(tasks if name == "ls.json" else rows, rng)))
        else:
            path.write_bytes(with_wrong_bytes(clean, rng))
        try:
            corrected = read_corrected(path if is_corrected_export(path) else tmp_path, ["*"])
        except InputError:
            refused += 1
        else:
            for _, text, mentions, _ in corrected.documents:
                assert all(text[m.start : m.end] == m.text for m in mentions)
    assert 0 < refused < 600
