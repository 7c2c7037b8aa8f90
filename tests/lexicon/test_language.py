import pytest

from baselines.lexicon.language import guess_language


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("Niega fiebre.", "es"),
        ("Paciente sin fiebre ni tos.", "es"),
        ("The patient denies fever.", "en"),
        ("No evidence of pneumonia.", "en"),
        ("Il paziente nega febbre.", "it"),
        ("No. 120/80", None),
        ("Sin fiebre. Without fever.", None),
        ("Der Patient hat kein Fieber.", None),
        ("", None),
    ],
)
def test_only_a_clear_language_is_named(text, lang):
    assert guess_language(text) == lang
