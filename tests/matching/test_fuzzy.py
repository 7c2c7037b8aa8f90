import pytest

from baselines import Tagger


def tag(terms, text, **options):
    return Tagger.from_terms(terms, "es", fuzzy=True, **options).tag(text)


@pytest.mark.parametrize("metric", ["levenshtein", "jaro-winkler"])
def test_a_misspelt_word_matches_with_its_similarity(metric):
    (mention,) = tag(["insuficiencia renal"], "Con insuficencia renal.", fuzzy_metric=metric)
    assert (mention.text, mention.source) == ("insuficencia renal", "fuzzy")
    assert 0.9 < mention.score < 1


@pytest.mark.parametrize("typo", ["emorragia", "jemorragia", "hhemorragia"])
def test_the_first_letter_may_slip(typo):
    assert [m.term for m in tag(["hemorragia"], typo)] == ["hemorragia"]


@pytest.mark.parametrize("metric", ["levenshtein", "jaro-winkler"])
@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("hipertensión", "hipotensión"),
        ("antihipertensivo", "antihipotensivo"),
        ("microcefalia", "macrocefalia"),
        ("sintomático", "asintomático"),
        ("afebril", "febril"),
        ("abducción", "aducción"),
        ("uretritis", "ureteritis"),
        ("disfagia", "disfasia"),
        ("gastrectomía", "gastrostomía"),
        ("interleucina12", "interleucina13"),
        ("diabetes tipo II", "diabetes tipo III"),
        ("gota", "gata"),
    ],
)
def test_the_meaning_never_changes(term, text, metric):
    assert tag([term], text, fuzzy_metric=metric, fuzzy_threshold=0.7) == []


def test_an_exact_match_is_never_displaced():
    assert [m.text for m in tag(["diabetes", "diabetes mellitus"], "diabetes melitus")] == [
        "diabetes"
    ]


def test_the_threshold_decides():
    assert tag(["amoxicilina"], "amoxicilna", fuzzy_threshold=0.95) == []
    assert len(tag(["amoxicilina"], "amosicilna", fuzzy_threshold=0.8)) == 1
