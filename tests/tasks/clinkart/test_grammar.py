from functools import cache

import pytest

from baselines.errors import InputError
from baselines.tasks.clinkart.examples import from_markup
from baselines.tasks.clinkart.phrases import parse
from baselines.tasks.clinkart.tokens import own_sentences, read_sentences
from baselines.tasks.clinkart.wordlists import WordLists


@cache
def lists(lang):
    return WordLists(lang, head_last=lang == "eu")


def parsed(text, lang):
    (sentence,) = own_sentences(text, lang)
    return parse(text, sentence, lists(lang))


def test_own_tokens_and_sentences():
    text = "Dott. Neri: l’HbA1c 7,5%, anti-GAD 1.200/mmc. E. coli S-100"
    cut = [" ".join(text[a:b] for a, b in sentence) for sentence in own_sentences(text, "it")]
    assert cut == ["Dott . Neri : l ’ HbA1c 7,5% , anti-GAD 1.200 / mmc .", "E . coli S - 100"]


@pytest.mark.parametrize(
    ("lang", "before", "value", "rule"),
    [
        ("it", "TSH ", "<0.005 mUI/L", "number"),
        ("it", "PA ", "160/90 mmHg", "ratio"),
        ("it", "ANA ", "1:160", "ratio"),
        ("it", "neutrofili = ", "8,12 × 10³/μl", "number"),
        ("it", "BE ", "-4,5", "number"),
        ("it", "CA 19-9 ", "35-40 U/ml", "range"),
        ("it", "VES ", "nei limiti della norma", "normal"),
        ("it", "HCV-RNA ", "non rilevabile", "polar"),
        ("es", "GLUT-1 ", "débilmente positivo", "polar"),
        ("es", "masa de ", "3 x 2,5 cm", "size"),
        ("es", "masa de ", "entre 2 y 4 cm", "range"),
        ("es", "FG ", "inferior a 30 ml/min/1,73 m2", "number"),
        ("es", "proteinuria ", "+++", "signs"),
        ("eu", "hematokritoa, ", "% 38", "number"),
        ("eu", "plaketak ", "210 000", "number"),
        ("eu", "nodulua, ", "7 mm-koa", "number"),
    ],
)
def test_values(lang, before, value, rule):
    text = f"{before}{value}."
    words, _, parts, *_ = parsed(text, lang)
    values = [part.value for part in parts if part.value]
    assert [(text[words[v.first].start : words[v.stop - 1].end], v.rule) for v in values] == [
        (value, rule)
    ]


def test_a_test_that_is_spelled_like_a_unit_is_no_unit():
    assert [part.kind for part in parsed("potassio 4 Mg 2", "it").parts] == ["test", "value"] * 2


@pytest.mark.parametrize(
    ("lang", "phrase", "head"),
    [
        ("it", "pressione arteriosa", "pressione"),
        ("it", "Wells Score", "Score"),
        ("es", "nueva ecografía abdominal", "ecografía"),
        ("eu", "arnas maiztasuna", "maiztasuna"),
        ("eu", "tentsio arteriala", "tentsio"),
        ("eu", "AST/GOT", "AST"),
    ],
)
def test_heads(lang, phrase, head):
    words, _, parts, *_ = parsed(f"{phrase} 5", lang)
    assert words[parts[0].head].written == head


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("1-1\t0-2\tHb\n1-2\n", "line 2: expected 'sentence-token"),
        ("1-1\t0-2\tHb\n1-2\t3-9\t9\n", "line 2: offsets 3-9 lie outside"),
        ("1-1\t0-2\tNa\n", "line 1: these tokens belong to another text"),
        ("\n", "holds no tokens"),
    ],
)
def test_broken_token_files(tmp_path, content, message):
    (tmp_path / "1.tsv").write_text(content)
    with pytest.raises(InputError, match=message):
        read_sentences(tmp_path / "1.tsv", "Hb 9")


def test_an_example_must_name_its_tests():
    with pytest.raises(InputError, match="no test has the number 2"):
        from_markup("1", "{Hb}1 [9]2")
