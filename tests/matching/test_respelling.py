import pytest

from baselines import Tagger


@pytest.mark.parametrize(
    ("term", "lang", "text"),
    [
        ("hydrochlorothiazide", "es", "hidroclorotiazida"),
        ("hydrochlorothiazide", "it", "idroclorotiazide"),
        ("amoxicillin", "es", "amoxicilina"),
        ("cyclophosphamide", "it", "ciclofosfamide"),
        ("spironolactone", "es", "espironolactona"),
        ("spironolactone", "it", "spironolattone"),
        ("amphotericin B", "es", "anfotericina B"),
    ],
)
def test_a_name_is_found_as_another_language_spells_it(term, lang, text):
    (mention,) = Tagger.from_terms([term], lang, respell=True).tag(f"- {text} 10 mg")
    assert (mention.text, mention.term, mention.source) == (text, term, "respelt")
    assert not Tagger.from_terms([term], lang).tag(text)


@pytest.mark.parametrize(
    ("term", "text"),
    [("hipertensión", "hipotensión"), ("casa", "caso"), ("prednisone", "prednisolona")],
)
def test_other_words_and_short_ones_stay_apart(term, text):
    assert not Tagger.from_terms([term], "es", respell=True).tag(text)


def test_the_exact_spelling_wins():
    tagger = Tagger.from_terms(["heparin", "heparina"], "es", respell=True)
    assert [(m.term, m.source) for m in tagger.tag("heparina")] == [("heparina", "exact")]
