import pytest

from baselines.errors import InputError
from baselines.formats.pubtator import links_of, read_pubtator, write_pubtator
from baselines.records import Document

CLEAN = "7|t|Hb 9 g/dl\u2028e VES più alta \n7\tREL\t3-9\t0-2\t9 g/dl\tHb\n\n8|t|a|t|b\n\n"


def saved(tmp_path, content):
    path = tmp_path / "in.txt"
    path.write_bytes(content.encode())
    return path


def test_a_file_is_written_back_unchanged(tmp_path):
    documents = read_pubtator(saved(tmp_path, CLEAN))
    assert [links_of(document) for document in documents] == [[((3, 9), (0, 2))], []]
    assert [(m.text, m.label) for m in documents[0].mentions] == [
        ("Hb", "TEST"),
        ("9 g/dl", "RESULT"),
    ]
    write_pubtator(documents, tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_bytes() == CLEAN.encode()


@pytest.mark.parametrize(
    "variant",
    [
        CLEAN.replace("\t", "    "),
        CLEAN.replace("\t9 g/dl\tHb", ""),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n\n", "\n").rstrip("\n"),
        CLEAN.replace("Hb\n", "Hb\n7 REL 3-9 0-2\n"),
        "\ufeff" + CLEAN,
    ],
    ids=["spaces", "no text columns", "CRLF", "no blank lines", "repeated link", "BOM"],
)
def test_variants_read_the_same(tmp_path, variant):
    assert read_pubtator(saved(tmp_path, variant)) == read_pubtator(saved(tmp_path, CLEAN))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1\tREL\t3-4", "expected 'ID|t|text'"),
        ("the rest of a wrapped text", "expected 'ID|t|text'"),
        ("1\tREL\t3:4\t0-2", "start-end, not '3:4'"),
        ("1\tREL\t3-40\t0-2", "3-40 lie outside the text, which has 4 characters"),
        ("1\tREL\t4-3\t0-2", "must end after they start"),
        ("2\tREL\t3-4\t0-2", "no line '2|t|"),
        ("1|t|again", "appears twice"),
        ("2|t|Hb 9\r2\tREL\t3-4\t0-2", "bare carriage return"),
    ],
)
def test_a_broken_line_is_named(tmp_path, line, cause):
    with pytest.raises(InputError, match=r"in\.txt, line 2: ") as error:
        read_pubtator(saved(tmp_path, f"1|t|Hb 9\n{line}\n"))
    assert cause in str(error.value)


def test_known_texts_stand_in_for_text_lines(tmp_path):
    (document,) = read_pubtator(saved(tmp_path, "1\tREL\t3-4\t0-2\n"), {"1": "Hb 9"})
    assert [mention.text for mention in document.mentions] == ["Hb", "9"]


def test_a_text_with_a_line_break_leaves_no_file(tmp_path):
    with pytest.raises(InputError, match="line breaks"):
        write_pubtator([Document("1", "a"), Document("2", "a\nb")], tmp_path / "out.txt")
    assert not list(tmp_path.iterdir())
