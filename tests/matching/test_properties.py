"""The vectorised path against a naive matcher, and offsets on any text."""

import re
import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st

from baselines import Tagger
from baselines.text.hashing import hash_spellings
from baselines.text.words import Words

seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)

WORDS = ["tos", "seca", "dolor", "útero", "utero", "gastroenteritis", "gastroenterites", "12"]
SEPARATORS = [" ", " ", " ", "  ", "-", "/", ", ", "; ", ". ", "\n", "\r\n", "\n\n", " ® ", "'"]
STYLES = [str.lower, str.upper, str.title, lambda word: unicodedata.normalize("NFD", word)]

words = st.sampled_from(WORDS)
terms = st.lists(st.lists(words, min_size=1, max_size=3).map(" ".join), max_size=8)
pieces = st.tuples(words, st.sampled_from(STYLES), st.sampled_from(SEPARATORS))
texts = st.lists(pieces, max_size=25).map(lambda ps: "".join(f(w) + gap for w, f, gap in ps))


def plain(text):
    return unicodedata.normalize("NFD", text).replace("\u0301", "").lower()


def naive(terms, text):
    tokens = list(re.finditer(r"[\w\u0301]+", text))
    spans = set()
    for term in map(str.split, map(plain, terms)):
        for at in range(len(tokens) - len(term) + 1):
            run = tokens[at : at + len(term)]
            covered = text[run[0].start() : run[-1].end()]
            is_open = covered.count("\n") <= 1 and not re.search("[,;.]", covered)
            if is_open and [plain(token[0]) for token in run] == term:
                spans.add((run[0].start(), run[-1].end()))
    winners = []
    for start, end in sorted(spans, key=lambda span: (span[0] - span[1], span[0])):
        if all(end <= a or b <= start for a, b in winners):
            winners.append((start, end))
    return sorted(winners)


@seeded
@given(terms, st.lists(texts, max_size=3))
def test_the_fast_path_agrees_with_a_naive_matcher(terms, texts):
    results = Tagger.from_terms(terms, "es").tag_many(texts)
    spans = [[(m.start, m.end) for m in mentions] for mentions in results]
    assert spans == [naive(terms, text) for text in texts]


TRICKY = "aAbİßﬁñÑ.+-() \n\r\u0301\xad\ufe0fαµς²½🩺\ud800"
any_text = st.text(st.characters() | st.sampled_from(TRICKY), max_size=40)


@seeded
@given(st.lists(any_text, max_size=4), st.booleans())
def test_offsets_hold_on_any_text(parts, loose):
    text = " ".join([*parts, "; fiebre"])
    options = dict.fromkeys(("fuzzy", "context", "variants", "acronyms"), loose)
    tagger = Tagger.from_terms([*parts, "fiebre"], "es", window=9 * loose, **options)
    mentions = tagger.tag(text)
    assert any(m.end == len(text) for m in mentions)
    assert all(0 <= m.start < m.end and text[m.start : m.end] == m.text for m in mentions)
    assert list(tagger.tag_many([text, "", text])) == [mentions, [], mentions]


@seeded
@given(any_text)
def test_both_ways_of_hashing_a_word_agree(text):
    words = Words([text], "es")
    spellings = words.spell(words.starts.argsort())
    assert words.hashes.tolist() == hash_spellings(spellings).tolist()


@seeded
@given(st.lists(any_text | texts, max_size=3))
def test_both_ways_of_finding_gaps_agree(parts):
    words = Words(parts, "es")
    indexes = words.starts.argsort()
    assert words.gaps_after(indexes).tolist() == words.gaps.tolist()
    assert not words.gaps[words.is_spaced(indexes)].any()
    assert words.gaps.tolist() == [gap for part in parts for gap in Words([part], "es").gaps]
