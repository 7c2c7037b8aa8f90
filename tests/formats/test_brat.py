import pytest

from baselines import InputError, Relation
from baselines.formats.brat import read_folder

TEXT = "Dolor de\r\npecho y brazo 😀 fiebre"


def read(folder, ann):
    (folder / "a.txt").write_bytes(TEXT.encode())
    (folder / "a.ann").write_bytes(ann.encode())
    return read_folder(folder)[0]


def test_codes_attributes_and_relations_in_any_order(tmp_path):
    document = read(
        tmp_path,
        "\ufeffR1\tCause Arg1:T2 Arg2:T1\r\nN1\tReference T2 ICD:R50.9\tfiebre\r\n"
        "T1\tD 18 23;0 5\tbrazo Dolor\r\nT2\tD 26 32\tfiebre\r\nA1\tNegated T2\r\n"
        "A2\tseverity T1 slight\r\n#1\tAnnotatorNotes T1\t M79.6|22220005\r\n"
        "#2\tAnnotatorNotes T2\tfiebre de 39C\r\n",
    )
    pain, fever = document.mentions
    assert (pain.fragments, pain.codes) == (((0, 5), (18, 23)), ("M79.6", "22220005"))
    assert pain.attributes["severity"]["value"] == "slight"
    assert (fever.text, fever.codes) == ("fiebre", ("R50.9",))
    assert fever.attributes["Negated"]["value"] == "yes"
    assert document.relations == [Relation("Cause", 1, 0)]


def test_fragments_at_a_line_break_are_one_span(tmp_path):
    [mention] = read(tmp_path, "T1\tD 0 8;10 15\tDolor de pecho\n").mentions
    assert (mention.text, mention.fragments) == ("Dolor de\r\npecho", ())


def test_an_empty_ann_is_a_negative_and_a_missing_one_is_not(tmp_path):
    (tmp_path / "b.txt").write_text("fiebre")
    assert read(tmp_path, "").mentions == []
    assert [document.id for document in read_folder(tmp_path)] == ["a"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("T2\tD 0 500\tDolor", "outside its text"),
        ("T2\tD 9 14\tpecho", "line ends"),
        ("T2\tD 0\tDolor", "LABEL start end"),
        ("T1\tD 0 5\tDolor", "twice"),
        ("A1\tNegated T9", "T9"),
        ("pecho", "not a brat annotation"),
    ],
)
def test_faults_name_their_line(tmp_path, line, cause):
    with pytest.raises(InputError, match=f"a.ann, line 2: .*{cause}"):
        read(tmp_path, f"T1\tD 0 5\tDolor\n{line}\n")


def test_the_real_corpora_load(data):
    documents = read_folder(data / "corpora/multicardioner/track1/distemist_train/brat")
    assert (len(documents), sum(len(d.mentions) for d in documents)) == (1000, 10664)
