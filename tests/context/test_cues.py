import pytest

from baselines import Tagger
from baselines.context.patterns import expand
from baselines.errors import InputError

HEADER = "phrase\tattribute\tvalue\tdirection\treach\n"


@pytest.fixture
def cues(tmp_path):
    def write(rows, header=HEADER, encoding="utf-8"):
        (path := tmp_path / "cues.tsv").write_text(header + rows, encoding)
        return [path]

    return write


def test_expansion():
    sets = {"<o>": ["o", "a"]}
    assert expand("(muy |)(sever<o>|grave)", sets) == [
        *["muy severo", "muy severa", "muy grave", "severo", "severa", "grave"]
    ]


def test_own_cues_add_to_the_shipped_ones(check, cues):
    text = "Zilch {fever=yes:Zilch}. No {cough=yes:No}."
    check(text, "negation", cues=cues("zilch\tnegation\tyes\n"))


def test_own_cues_replace_the_shipped_ones(check, cues):
    text = "Zilch {fever=yes:Zilch}. No {cough}."
    check(text, "negation", cues=cues("zilch\tnegation\tyes\n"), shipped_cues=False)


@pytest.mark.parametrize(
    ("row", "attribute", "text"),
    [
        ("Denies\tnegation\tpseudo", "negation", "Denies {fever}."),
        ("save for\tall\tstop", "negation", "Denies {fever=yes:Denies} save for {cough}."),
        ("nix\tnegation\tyes\tbackward\t1", "negation", "{Rash} or {fever=yes:nix} is nix."),
        ("[is] nix\tnegation\tyes\tbackward", "negation", "{Rash=yes:nix} is nix. {Flu} nix."),
        ("somebody\tsubject\tnull", "subject", "Somebody had {flu=null:Somebody}."),
        ("knee\tbody_location\tc0000001", "body_location", "Knee {pain=C0000001:Knee}."),
        ("kin\tsubject\tother\theading", "subject", "Kin:\n{Flu=other:Kin}.\nExam:\n{Rash}"),
        ("week 1\ttemporal_expression\tdate", "temporal_expression", "Week 12 {flu=date:Week 12}"),
    ],
)
def test_rows(check, cues, row, attribute, text):
    check(text, attribute, cues=cues(row + "\n"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_spreadsheet_export(check, cues, encoding):
    files = cues("Negation;Yes;jamás de\r\n", "My cues\r\n\r\nAttribute;Value;Phrase\r\n", encoding)
    check("Jamas de {fièvre=yes:Jamas de}.", "negation", "fr", cues=files)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("nix\tnegated\tyes", "unknown attribute 'negated'"),
        ("nix\tnegation\ttrue", "negation has no value 'true'"),
        ("nix\tnegation\tyes\tleft", "unknown direction 'left'"),
        ("nix\tnegation\tyes\tforward\t-1", "unknown reach '-1'"),
        ("(a|b\tnegation\tyes", "choices are written"),
        ("<verb>\tnegation\tyes", "no earlier row defines <verb>"),
        ("a [b] c\tnegation\tyes", "context"),
        ("(a|b [c] d)\tnegation\tyes", "context"),
        ("?\tuncertainty\tyes", "at least one word"),
        ("(a|b) " * 20 + "\tnegation\tyes", "more than 20,000 phrases"),
    ],
)
def test_a_bad_row_is_named(cues, row, cause):
    with pytest.raises(InputError, match=f"cues.tsv, line 2: .*{cause}"):
        Tagger.from_terms(["fever"], context=True, cues=cues(row + "\n"))


def test_a_language_without_cues_is_refused():
    with pytest.raises(InputError, match="none ship for 'fr'"):
        Tagger.from_terms(["fièvre"], "fr", context=True)
