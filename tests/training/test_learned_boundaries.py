import itertools
import os
import re
import subprocess
import sys

import pytest

from baselines import Tagger
from baselines.errors import InputError
from baselines.lexicon import storage
from baselines.lexicon.entries import Entry
from baselines.records import Document, Mention
from baselines.training.learn import default_settings, train

VALVES = ["mitral", "aórtica", "tricúspide", "pulmonar"]
LESIONS = ["insuficiencia", "estenosis"]
GRADES = ["severa", "leve", "moderada"]
DRUGS = ["enalapril", "ramipril", "captopril", "lisinopril", "quinapril", "perindopril"]
DRUGS += ["fosinopril", "cilazapril", "imidapril", "benazepril", "moexipril", "espirapril"]


def document(number, markup):
    """`[text|LABEL|code]` is a mention."""
    text, mentions = "", []
    for index, part in enumerate(re.split(r"[][]", markup)):
        if index % 2:
            part, label, *codes = [*part.split("|"), "X"][: max(2, part.count("|") + 1)]
            mentions.append(Mention(len(text), len(text) + len(part), part, label, tuple(codes)))
        text += part
    return Document(f"d{number:03}", text, mentions)


def learned(markups, terms=(), lang="es", **changes):
    documents = [document(number, markup) for number, markup in enumerate(markups)]
    vocabulary = [term if isinstance(term, Entry) else Entry(term, "X") for term in terms]
    return train(documents, vocabulary, lang, default_settings().updated(changes))


def texts_of(gazetteer, text, **options):
    return [mention.text for mention in Tagger(gazetteer, **options).tag(text)]


def cardiology():
    """No document has "insuficiencia mitral severa", and each drug is in two documents at most."""
    cases = list(itertools.product(LESIONS, VALVES, GRADES))[1:]
    markups = [
        f"Presenta [{' '.join(case)}|DISEASE] desde ayer. Toma [{drug}|DRUG] cada día en su casa."
        for case, drug in zip(cases, DRUGS * 2, strict=False)
    ]
    return learned(markups, [Entry("insuficiencia mitral", "DISEASE", ("I34.0",))])


@pytest.fixture(scope="module")
def gazetteer():
    return cardiology()


def test_a_term_grows_over_its_grade_and_keeps_its_code(gazetteer):
    (mention,) = Tagger(gazetteer).tag("Presenta insuficiencia mitral severa desde ayer.")
    assert mention.text == "insuficiencia mitral severa"
    assert (mention.term, mention.source) == ("insuficiencia mitral", "grown")
    assert (mention.label, mention.codes) == ("DISEASE", ("I34.0",))


def test_a_new_drug_is_known_by_its_ending_and_gets_the_label_of_its_kind(gazetteer):
    (mention,) = Tagger(gazetteer).tag("Toma zofenopril cada día.")
    assert (mention.text, mention.label) == ("zofenopril", "DRUG")
    assert (mention.term, mention.source) == ("-pril", "ending")


def test_no_span_grows_over_a_sentence_end_or_into_another_text(gazetteer):
    texts = ["Presenta insuficiencia mitral. Severa", "Presenta insuficiencia mitral", "severa"]
    for mentions in Tagger(gazetteer, min_score=0.0).tag_many(texts):
        assert not any("mitral" in m.text and "evera" in m.text for m in mentions)
    assert texts_of(gazetteer, texts[0], min_score=0.0)[0] == "insuficiencia mitral"


def test_a_text_is_tagged_alike_in_any_batch(gazetteer):
    texts = ["Toma zofenopril", "", "estenosis mitral (EM) severa, EM", "…", "leve", "ramipril"]
    tagger = Tagger(gazetteer, min_score=0.0)
    assert list(tagger.tag_many(texts)) == [tagger.tag(text) for text in texts]


def test_min_score_only_cuts(gazetteer):
    text = "Presenta estenosis rara desde ayer. Toma ramipril cada día. Casa de zofenopril leve."
    everything = Tagger(gazetteer, min_score=0.0).tag(text)
    assert len({mention.score for mention in everything}) > 1
    for mention in everything:
        above = [other for other in everything if other.score >= mention.score]
        assert Tagger(gazetteer, min_score=mention.score).tag(text) == above


def test_a_saved_gazetteer_tags_as_the_fresh_one(gazetteer, tmp_path):
    storage.save(gazetteer, tmp_path / "saved")
    text = "Presenta insuficiencia mitral severa desde ayer. Toma zofenopril cada día."
    assert Tagger.load(tmp_path / "saved").tag(text) == Tagger(gazetteer).tag(text) != []


def test_the_model_does_not_depend_on_the_hash_seed(gazetteer):
    script = f"import runpy; m = runpy.run_path({__file__!r})"
    script += "; print(m['storage'].digest(m['cardiology']()))"
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.strip() == storage.digest(gazetteer)


def test_an_excluded_term_is_not_found_by_a_rule_either(gazetteer):
    text = "Toma ramipril cada día. Toma zofenopril cada día."
    assert texts_of(gazetteer.without(["Ramipril"]), text) == ["zofenopril"]


def test_one_term_repeated_is_tagged_to_the_end(gazetteer):
    mentions = Tagger(gazetteer).tag("ramipril " * 3000)
    assert mentions[-1].end > 9 * 2980


def test_a_disability_is_composed_of_listed_words():
    functions = "memory speech gait hearing vision balance attention language mobility reading"
    impairments = "impaired reduced poor delayed limited altered abnormal"
    pairs = zip(itertools.cycle(impairments.split()), functions.split() * 2)
    markups = [f"They had [{a} {b}] and {a} prices. The {b} test was done." for a, b in pairs]
    text = "They had disturbed swallowing and disturbed prices."
    lists = {"anchor_lists": ["impairments", "functions"]}
    (mention,) = Tagger(learned(markups, lang="en", **lists)).tag(text)
    assert (mention.text, mention.term, mention.source) == (text[9:29], "disturbed", "listed")
    assert texts_of(learned(markups, lang="en"), text) == []


@pytest.mark.parametrize("joined", [True, False])
def test_combinations_are_joined_or_split_as_the_annotations_do(joined):
    slash = "/" if joined else "]/["
    pairs = list(itertools.combinations(DRUGS[1:], 2))[::2]
    markups = [f"Toma [{a}{slash}{b}] y [{a}] cada día, con [{b}]." for a, b in pairs]
    found = texts_of(learned(markups, DRUGS), "Toma enalapril/moexipril y nada más.")
    assert found == (["enalapril/moexipril"] if joined else ["enalapril", "moexipril"])


@pytest.mark.parametrize("size", [1, 5, 25])
def test_a_few_corrected_documents_add_and_drop_terms_and_invent_nothing(size):
    markup = "Caso {}: acude con [fiebre] y [tos seca]. Control en planta, con alta y reposo."
    terms = ["fiebre", "control", "alta", "reposo", "disnea", "dolor torácico", "dolor"]
    gazetteer = learned([markup.format(number) for number in range(size)], terms)
    text = "Hoy tiene tos seca, disnea y dolor torácico por la noche, sin fiebre. Pasa a planta."
    assert texts_of(gazetteer, text) == ["tos seca", "disnea", "dolor torácico", "fiebre"]
    if size > 1:
        assert texts_of(gazetteer, "Control tras el alta.") == []


@pytest.mark.parametrize("markups", [[""], ["Nada."], ["[.]"], ["[tos]"], ["[de]", "", "[de] [5]"]])
def test_documents_with_next_to_nothing_leave_the_list_working(markups):
    assert texts_of(learned(markups, ["fiebre"]), "Con fiebre.") == ["fiebre"]


def test_a_word_of_one_document_outside_its_mentions_is_not_stored():
    markups = [f"Paciente {name} con [fiebre] alta." for name in ("Zubizarreta", "Quintanilla")]
    model = str(learned(markups).models).lower()
    assert "pacient" in model
    assert "zubiz" not in model


def test_an_unknown_word_list_is_refused():
    with pytest.raises(InputError, match="no list named 'nouns'"):
        learned(["[tos]"], hint_lists=["nouns"])


@pytest.mark.parametrize(("misspellings", "terms"), [(True, ["furosemida"]), (False, [])])
def test_a_misspelt_drug_traces_to_the_listed_one(misspellings, terms):
    names = "digoxina warfarina morfina insulina heparina paracetamol omeprazol diazepam metformina"
    markups = [f"Toma [{name}] cada día." for name in [*names.split(), *DRUGS]]
    gazetteer = learned(markups, anchor_lists=["drugs"], misspellings=misspellings)
    assert [m.term for m in Tagger(gazetteer).tag("Toma fursoemida cada día.")] == terms


def test_a_listed_term_repeated_is_tagged_every_time():
    gazetteer = learned([f"Caso {number}: [tos] y [fiebre]." for number in range(5)], ["disnea"])
    for term in ("fiebre", "disnea"):
        assert texts_of(gazetteer, f"{term} " * 2000) == [term] * 2000
