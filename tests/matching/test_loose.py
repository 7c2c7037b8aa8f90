import pytest

from baselines import Tagger


def parts(terms, text, lang="es", **options):
    mentions = Tagger.from_terms(terms, lang, **options).tag(text)
    return [[text[start:end] for start, end in m.spans] for m in mentions]


@pytest.mark.parametrize(
    ("lang", "term", "text"),
    [
        ("es", "úlcera gástrica", "úlceras gástricas"),
        ("es", "fractura de fémur", "fractura del fémur"),
        ("es", "quiste de riñón", "quistes renales"),
        ("es", "trombosis venosa profunda", "TVP"),
        ("it", "ulcera gastrica", "ulcere gastriche"),
        ("en", "learning disability", "learning disabilities"),
    ],
)
def test_variants(lang, term, text):
    assert parts([term], text, lang) == []
    assert parts([term], text, lang, variants=True) == [[text]]


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("hepatitis A", "hepatitis crónica"),
        ("gota con tofos", "gota sin tofos"),
        ("dolor de cabeza", "dolor. Cabeza normal"),
        ("riñón", "nefrectomía"),
        ("IRA", "iras"),
    ],
)
def test_what_is_no_variant(term, text):
    assert parts([term], text, variants=True) == []


def test_a_gapped_match_takes_its_words_in_any_order_within_the_window():
    text = "En tórax se hizo después una radiografía."
    assert parts(["radiografía de tórax"], text, window=6) == [["tórax", "radiografía"]]
    assert parts(["radiografía de tórax"], text, window=5) == []


def test_a_gapped_match_does_not_hide_mentions_in_its_gaps():
    terms = ["dolor de rodilla", "edema", "dolor"]
    assert parts(terms, "dolor y edema de rodilla", window=9) == [["dolor", "rodilla"], ["edema"]]


def test_a_gapped_match_stays_in_its_document():
    tagger = Tagger.from_terms(["biopsia de piel"], "es", window=30)
    assert list(tagger.tag_many(["biopsia", "piel"])) == [[], []]


def test_a_gapped_match_takes_the_nearest_word():
    text = "piel seca, luego hubo biopsia profunda de piel"
    (mention,) = Tagger.from_terms(["biopsia de piel", "piel roja"], "es", window=30).tag(text)
    assert mention.text == "biopsia profunda de piel"


def test_a_cue_in_a_gap_counts():
    tagger = Tagger.from_terms(["dilated aorta"], "en", window=9, context=True)
    (mention,) = tagger.tag("The aorta is not dilated.")
    assert mention.attributes["negation"] == {"value": "yes", "cues": [[13, 16]]}
