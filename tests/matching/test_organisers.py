import pytest

from baselines.matching.organisers import OrganisersLookup


def tag(rows, text):
    return next(OrganisersLookup(rows, "es").tag_many([text]))


@pytest.mark.parametrize(
    ("terms", "text", "expected"),
    [
        (["dolor torácico"], "(DOLOR  toracico).", ["DOLOR  toracico"]),
        (["abdómino-pélvico"], "abdominopélvico, abdómino pélvico", ["abdominopélvico"]),
        (["fiebre"], "fiebre/tos «fiebre» fiebre", ["fiebre"]),
        (["HTA", "tos"], "hta HTA Tos tos", ["HTA", "tos"]),
        (["Rx tórax"], "Rx tórax, rx tórax", []),
        (["rx tórax"], "Rx tórax", ["Rx tórax"]),
        (["de la", "a b", "para"], "de la a b para", []),
        (["dolor", "dolor lumbar"], "dolor lumbar", ["dolor lumbar"]),
        (["masa renal", "renal derecha"], "masa renal derecha", ["masa renal", "renal derecha"]),
        (["masa renal"], "una masa. Renal", ["masa. Renal"]),
        ([], "fiebre", []),
        (["masa renal"], "", []),
    ],
)
def test_recipe(terms, text, expected):
    mentions = tag([(term, "X", ()) for term in terms], text)
    assert [text[m.start : m.end] for m in mentions] == [m.text for m in mentions] == expected


def test_a_match_gives_all_its_codes_commonest_first():
    rows = [("Masa", "X", ("a",)), ("masa", "X", ("b",)), ("masa", "X", ("b",))]
    assert [(m.term, m.codes) for m in tag(rows, "masa")] == [("masa", ("b", "a"))]


def test_the_digest_follows_the_rows_and_not_their_order():
    rows = [("masa", "X", ("a",)), ("tos", "X", ("b",))]
    digests = [OrganisersLookup(some, "es").digest for some in (rows, rows[::-1], rows[:1])]
    assert digests[0] == digests[1] != digests[2]
