import json
import pickle

import pytest

from baselines import InputError, Tagger
from baselines.lexicon.entries import Entry
from baselines.lexicon.gazetteer import Gazetteer


def found(terms, text, lang="es", **options):
    return [m.text for m in Tagger.from_terms(terms, lang, **options).tag(text)]


def test_the_shared_cases(data):
    lines = (data / "cases/tagging.jsonl").read_text("utf-8").splitlines()
    for case in map(json.loads, lines):
        options = {"fuzzy": case.get("fuzzy", False), "context": "attributes" in case}
        mentions = Tagger.from_terms(case["terms"], case["lang"], **options).tag(case["text"])
        assert [m.text for m in mentions] == case["expect"], case["kind"]
        for mention in mentions:
            for name, value in case.get("attributes", {}).get(mention.text, {}).items():
                given = mention.attributes.get(name, {"value": "no"})
                assert given["value"] == value, case["kind"]


@pytest.mark.parametrize(
    ("terms", "text", "expected"),
    [
        (["neumonía"], "NEUMONIA y neumoni\u0301a", ["NEUMONIA", "neumoni\u0301a"]),
        (["fibrosis"], "ﬁbrosis, ｆｉｂｒｏｓｉｓ", ["ﬁbrosis", "ｆｉｂｒｏｓｉｓ"]),
        (["hipertensión"], "hiper\xadtensión", ["hiper\xadtensión"]),
        (["tos"], "datos, tostada, tos2, ⚕\ufe0ftos", ["tos"]),
        (["TAC craneal"], "un T.A.C. craneal", ["T.A.C. craneal"]),
        (["T.A.C."], "TAC, T.A.C y tac", ["TAC", "T.A.C"]),
        (["mg"], "5 μg", []),
        (["μg"], "5 µg", ["µg"]),
        (["β2 microglobulina"], "beta 2-microglobulina", ["beta 2-microglobulina"]),
        (["r"], "Sintrom®", []),
        (["año"], "fisura de ano, un AÑO, un an\u0303o", ["AÑO", "an\u0303o"]),
        (["HER2"], "HER2+ y HER2-", ["HER2", "HER2"]),
        (["HER2", "HER2+"], "HER2+ y HER2-neu", ["HER2+", "HER2"]),
        (["Rh- materno"], "Rh+ materno, Rh materno, Rh− materno", ["Rh− materno"]),
        (["bloqueo AV"], "bloqueo (AV) y (bloqueo AV)", ["bloqueo (AV)", "bloqueo AV"]),
        (["(R)-warfarina"], "de (R)-warfarina", ["(R)-warfarina"]),
        (["dolor agudo"], "dolor, agudo; dolor; agudo. Dolor. Agudo", []),
        (["dolor, agudo"], "dolor, agudo y dolor agudo", ["dolor, agudo", "dolor agudo"]),
        (["dolor agudo"], "dolor\r\n \r\nagudo, dolor\ragudo", ["dolor\ragudo"]),
        (["dolor muy agudo"], "dolor\nmuy\nagudo", []),
        (["E coli"], "E. coli", ["E. coli"]),
        (["vitamina D baja"], "Toma vitamina D. Baja de peso.", []),
        (["enf renal"], "enf. Renal", ["enf. Renal"]),
        (["nódulo 1.5 cm"], "nódulo 1,5 cm", ["nódulo 1,5 cm"]),
        (["астма"], "АСТМА, astma", ["АСТМА"]),
        (["a" * 70 + "b"], "a" * 70 + "c " + "A" * 70 + "B", ["A" * 70 + "B"]),
    ],
)
def test_what_matches(terms, text, expected):
    assert found(terms, text) == expected


@pytest.mark.parametrize(
    ("terms", "case", "expected"),
    [
        (["IRA", "Mg"], "auto", ["IRA", "Mg", "MG"]),
        (["IRA", "INSUFICIENCIA"], "auto", ["IRA", "ira"]),
        (["Mg", "Insuficiencia cardiaca"], "auto", ["Mg", "MG", "mg"]),
        (["IRA", "Insuficiencia cardiaca"], "auto", ["IRA"]),
        (["IRA", "INSUFICIENCIA"], "short", ["IRA"]),
        (["IRA", "Mg"], "ignore", ["IRA", "ira", "Mg", "MG", "mg"]),
        (["Mg", "fiebre"], "exact", ["Mg"]),
    ],
)
def test_short_terms_keep_their_case(terms, case, expected):
    assert found(terms, "IRA ira Mg MG mg Fiebre", case=case) == expected


def test_a_loser_hides_nothing():
    terms = ["uno dos", "uno", "dos tres cuatro"]
    assert found(terms, "uno dos tres cuatro") == ["uno", "dos tres cuatro"]


def test_nested_matches_are_an_option():
    terms = ["dolor", "dolor torácico"]
    assert found(terms, "dolor torácico", nested=True) == ["dolor torácico", "dolor"]


def test_a_term_keeps_all_its_codes():
    entries = [Entry("Fiebre", codes=("a",)), Entry("fiebre", codes=("b", "a"))]
    assert Tagger(Gazetteer.build(entries, "es")).tag("fiebre")[0].codes == ("a", "b")


def test_a_term_that_asks_for_capitals_wins_where_they_stand():
    entries = [Entry("mg"), Entry("Mg", cased=True), Entry("MG", cased=True)]
    mentions = Tagger(Gazetteer.build(entries, "en")).tag("MG mg Mg")
    assert [m.term for m in mentions] == ["MG", "mg", "Mg"]


def test_texts_of_a_batch_stay_apart():
    tagger = Tagger.from_terms(["dolor agudo", "agudo"], "es")
    results = list(tagger.tag_many(["", "dolor", "agudo", "…"]))
    assert [[m.spans for m in mentions] for mentions in results] == [[], [], [((0, 5),)], []]


def test_tag_many_is_lazy():
    def texts():
        while True:
            yield "fiebre " * 100

    assert len(next(Tagger.from_terms(["fiebre"], "es").tag_many(texts()))) == 100


@pytest.mark.parametrize("terms", [[], ["--"], ["tos"]])
@pytest.mark.parametrize("text", ["", " .", "nada"])
def test_nothing_to_find(terms, text):
    options = {"fuzzy": True, "context": True, "variants": True, "window": 9}
    assert found(terms, text, **options) == []


def test_mentions_can_be_stored_but_not_changed():
    (mention,) = Tagger.from_terms(["tos"], "es").tag("tos")
    assert pickle.loads(pickle.dumps(mention)) == mention
    with pytest.raises(TypeError, match="immutable"):
        mention.attributes["negation"] = {}


def test_mistakes_are_named():
    with pytest.raises(InputError, match="unknown language 'xx'"):
        Tagger.from_terms(["tos"], "xx")
    with pytest.raises(InputError, match="did you mean 'fuzzy'"):
        Tagger.from_terms(["tos"], "es", fuzy=True)
    with pytest.raises(InputError, match="min_score must be a number from 0 to 1"):
        Tagger.from_terms(["tos"], "es", min_score=7)
    with pytest.raises(InputError, match="past the limit"):
        Tagger.from_terms(["a" * 20_000], "es")
    with pytest.raises(TypeError, match="a text must be a string, not NoneType"):
        list(Tagger.from_terms(["tos"], "es").tag_many(["tos", None]))
    with pytest.raises(TypeError, match="not one string"):
        Tagger.from_terms("tos", "es")


def test_a_tagger_can_be_sent_to_another_process():
    tagger = Tagger.from_terms(["fiebre"], "es", fuzzy=True, context=True)
    (mention,) = pickle.loads(pickle.dumps(tagger)).tag("Niega fiebree.")
    assert (mention.source, mention.attributes["negation"]["value"]) == ("fuzzy", "yes")
