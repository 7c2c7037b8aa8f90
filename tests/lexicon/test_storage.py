from pathlib import Path

import pytest

from baselines import InputError, Tagger
from baselines.lexicon import storage
from baselines.lexicon.entries import Entry
from baselines.lexicon.gazetteer import Gazetteer


@pytest.fixture
def saved(tmp_path):
    entries = [Entry("dolor, agudo", "A", ("r52",), "list"), Entry("dolor agudo"), Entry("NA")]
    gazetteer = Gazetteer.build(entries, "es")
    storage.save(gazetteer, tmp_path / "terms.jsonl")
    return gazetteer, tmp_path / "terms.jsonl"


def test_a_gazetteer_reads_back_equal_even_with_windows_line_ends(saved):
    gazetteer, path = saved
    assert storage.load(path) == gazetteer
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert storage.load(path) == gazetteer


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"version":1', b'"version":2', "newer than this release"),
        (b"r52", b"r53", "does not match the checksum"),
        (b'"entries"', b'"entries', "damaged"),
    ],
)
def test_a_damaged_or_newer_file_is_refused(saved, old, new, cause):
    _, path = saved
    path.write_bytes(path.read_bytes().replace(old, new))
    with pytest.raises(InputError, match=cause):
        Tagger.load(path)


def test_a_file_of_format_version_1_still_opens_whole():
    """Users have such files, so this one is never built again."""
    tagger = Tagger.load(Path(__file__).with_name("stored") / "version-1.gaz")
    assert len(tagger.gazetteer.entries) == 10
    assert set(tagger.gazetteer.models) == {"calibration", "boundaries"}
    mentions = tagger.tag("Frequent headaches and nausea despite ibuprofen.")
    assert [(m.text, m.label, m.source) for m in mentions] == [
        ("headaches", "Symptom", "variant"),
        ("nausea", "Symptom", "exact"),
        ("ibuprofen", "Drug", "exact"),
    ]
