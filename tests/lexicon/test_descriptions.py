from baselines.lexicon.descriptions import DESCRIPTIONS, with_short_forms
from baselines.lexicon.entries import Entry


def forms(rows, lang="es", lossy=False):
    entries = [Entry(term, codes=(code,), source=DESCRIPTIONS) for code, term in rows.items()]
    return {e.term.lower(): e.codes for e in with_short_forms(entries, lang, lossy)}


def test_forms_that_lose_nothing_join_the_description():
    assert forms({"x00.9": "Tos (seca), no especificada", "x00.8": "Otros tipos de tos"}) == {
        "tos (seca), no especificada": ("x00.9",),
        "otros tipos de tos": ("x00.8",),
        "tos": ("x00.9",),
    }
    assert forms({"x00.9": "Cough, unspecified"}, "en")["cough"] == ("x00.9",)


def test_a_lossy_form_goes_to_the_cheapest_code_or_the_shared_parent():
    rows = {
        "x00.8": "Otros tipos de tos",
        "x00.1": "Tos aguda sin fiebre",
        "x01.11": "Quiste de pie, derecho",
        "x01.12": "Quiste de pie, izquierdo",
        "0abc0zz": "Resección de uña, abordaje abierto",
        "0abc3zz": "Resección de uña, abordaje percutáneo",
    }
    lossy = forms(rows, lossy=True)
    assert lossy["tos"] == ("x00.8",)
    assert lossy["quiste de pie"] == ("x01.1",)
    assert lossy["resección de uña"] == ("0abc",)


def test_other_vocabularies_are_left_alone():
    entries = [Entry("Tos, no especificada", codes=("x00.9",), source="mine")]
    assert with_short_forms(entries, "es", lossy=True) == entries
