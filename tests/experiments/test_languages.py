import pytest

from baselines import InputError
from baselines.experiments.languages import language_of

TEXTS = {
    "es": "El paciente acude por fiebre y tos, sin dolor en el pecho. Se pauta el tratamiento. ",
    "it": "Il paziente giunge per febbre e tosse, senza dolore al petto. Si inizia la terapia. ",
    "eu": "Odol analisian hemoglobina baxua zen eta leukozitoak normalak ziren. Gernua ez. ",
    "en": "The patient was admitted with a fever and a cough, and she had no pain in the chest. ",
}


def texts(folder, text):
    folder.mkdir(parents=True)
    (folder / "a.txt").write_text(text, "utf-8")
    return folder


def pubtator(path, text):
    path.write_text(f"1|t|{text}\n", "utf-8")
    return path


@pytest.mark.parametrize("lang", ["it", "es", "eu"])
@pytest.mark.parametrize("repeats", [1, 40])
def test_short_and_long_texts(tmp_path, lang, repeats):
    assert language_of("clinkart", pubtator(tmp_path / "a.txt", TEXTS[lang] * repeats)) == lang


def test_a_short_input_takes_the_training_language(tmp_path):
    train = texts(tmp_path / "train", TEXTS["it"] * 40)
    assert language_of("multidrug", texts(tmp_path / "in", "Furosemide 25 mg"), [train]) == "it"


def test_a_split_with_several_languages_takes_the_training_language(tmp_path):
    for lang in ("es", "it"):
        texts(tmp_path / "test" / lang, TEXTS[lang] * 40)
    train = texts(tmp_path / "train", TEXTS["it"] * 40)
    assert language_of("multidrug", tmp_path / "test", [train]) == "it"


def test_a_language_that_the_task_lacks_is_refused(tmp_path):
    with pytest.raises(InputError, match="give --lang"):
        language_of("clinkart", pubtator(tmp_path / "a.txt", TEXTS["en"] * 40))
