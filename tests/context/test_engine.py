import doctest
import json
import random
from pathlib import Path

import pytest

from baselines import Tagger
from baselines.context.attributes import DEFAULTS
from baselines.context.documents import with_context
from baselines.context.engine import Context
from baselines.records import Document, Mention

TERMS = ["fever", "pain", "chest pain", "cough"]
PIECES = [
    *TERMS,
    *["no", "denies", "if", "severe", "Mother", "or", "but", "ruled out", "in 1999", "negative"],
    *["Family history", "PMH", "Lungs", "resolved", "possible", "1", "T.B.", "é", "for 2 days"],
    *[",", ".", ":", ";", "(", ")", "?", "-", "(-)", "\n", "\n\n", ":\n", "||||"],
]


@pytest.fixture(scope="module")
def tagger():
    return Tagger.from_terms(TERMS, "en", context=True, nested=True)


def attributes_of(text, *spans):
    mention = Mention(spans[0][0], spans[-1][1], "", fragments=spans)
    (document,) = with_context(Context.load("en"), [Document("", text, [mention])])
    return document.mentions[0].attributes


def test_texts_of_a_batch_do_not_affect_each_other(tagger):
    pick = random.Random(0)
    texts = [" ".join(pick.choices(PIECES, k=pick.randrange(12))) for _ in range(1500)]
    together = list(tagger.tag_many(texts))
    assert sum(bool(m.attributes) for mentions in together for m in mentions) > 200
    for text, mentions in zip(texts, together, strict=True):
        assert tagger.tag(text) == mentions, text


def test_defaults_are_left_out(tagger):
    assert tagger.tag("Fever.")[0].attributes == {}
    assert tagger.tag("No fever.")[0].attributes == {"negation": {"value": "yes", "cues": [[0, 2]]}}


def test_nested_mentions_share_a_cue(tagger):
    assert ["negation" in m.attributes for m in tagger.tag("No chest pain.")] == [True, True]


def test_a_cue_between_fragments_counts():
    found = attributes_of("The aorta is not dilated.", (4, 9), (17, 24))
    assert found["negation"]["cues"] == [[13, 16]]


def test_a_prefix_negates_the_rest_of_its_word():
    assert attributes_of("Soft, nontender.", (9, 15))["negation"]["cues"] == [[6, 9]]


@pytest.mark.parametrize("text", ["", "...", "No ... fever"])
def test_a_mention_with_no_word_has_no_attributes(text):
    assert attributes_of(text, (min(3, len(text)), min(6, len(text)))) == {}


@pytest.mark.parametrize(
    ("unit", "count"), [("no ", 1), ("no fever ", 20_001), ("denies:\nfever\n", 20_001)]
)
def test_repeats(tagger, unit, count):
    mentions = tagger.tag(unit * 20_000 + "no fever")
    assert sum("negation" in mention.attributes for mention in mentions) == count


def test_the_documented_example():
    page = Path(__file__).parents[2] / "docs/context.md"
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


def test_shared_cases(data):
    lines = (data / "cases/tagging.jsonl").read_text("utf-8").splitlines()
    cases = [case for case in map(json.loads, lines) if "attributes" in case]
    assert cases
    for case in cases:
        mentions = Tagger.from_terms(case["terms"], case["lang"], context=True).tag(case["text"])
        found = {
            m.text: DEFAULTS | {k: v["value"] for k, v in m.attributes.items()} for m in mentions
        }
        for text, wanted in case["attributes"].items():
            assert wanted.items() <= found[text].items(), case["kind"]
