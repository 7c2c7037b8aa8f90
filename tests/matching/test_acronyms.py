import pytest

from baselines import Tagger

TERMS = ["mild cognitive impairment", "dementia", "attention deficit"]


def tagged(*texts, terms=TERMS, **options):
    tagger = Tagger.from_terms(terms, "en", acronyms=True, **options)
    return [[mention.text for mention in mentions] for mentions in tagger.tag_many(texts)]


def test_an_acronym_holds_throughout_its_document_and_only_there():
    defining = "MCI is common. Mild cognitive impairment (MCI) precedes it; MCI, not mci or MCIX."
    assert tagged("MCI here.", defining, "MCI there.") == [
        [],
        ["MCI", "Mild cognitive impairment", "MCI", "MCI"],
        [],
    ]


def test_an_acronym_traces_to_its_long_form():
    tagger = Tagger.from_terms(TERMS, "en", acronyms=True)
    last = tagger.tag("Mild cognitive impairment [M.C.I.]. M.C.I. again")[-1]
    assert (last.text, last.term, last.source) == ("M.C.I.", TERMS[0], "acronym")


def test_the_documents_meaning_replaces_that_of_the_list():
    tagger = Tagger.from_terms([*TERMS, "AD"], "en", acronyms=True)
    defined, plain = tagger.tag_many(["Attention deficit (AD). AD.", "AD."])
    assert [defined[-1].term, plain[-1].term] == ["attention deficit", "AD"]


@pytest.mark.parametrize(
    "text",
    [
        "dementia (MMSE) and MMSE",
        "frontotemporal dementia (FTD) and FTD",
        "dementia (Dem) and Dem",
        "dementia. (DE) and DE",
        "dementia in care (DE) and DE",
        "(DE) dementia DE",
    ],
)
def test_other_brackets_define_nothing(text):
    assert tagged(text) == [["dementia"]]


def test_a_definition_does_not_cross_documents():
    assert tagged("dementia", "(DE) DE") == [["dementia"], []]


def test_acronyms_are_off_by_default():
    assert len(Tagger.from_terms(TERMS, "en").tag("Mild cognitive impairment (MCI)")) == 1
