"""Other taggers, each set up to ignore case and to give offsets, as its docs advise."""

from collections.abc import Callable, Sequence
from typing import Any

import flashtext
import flashtext2
import iamsystem
import negspacy.negation  # noqa: F401  (registers the negex pipe)
import spacy
from negspacy.termsets import termset
from spacy.matcher import PhraseMatcher
from spacy.util import filter_spans

Run = Callable[[Sequence[str]], int]
"""Tags texts and counts the mentions."""


def flashtext2_tag(terms: Sequence[str]) -> Callable[[str], Any]:
    processor = flashtext2.KeywordProcessor(case_sensitive=False)
    for term in terms:
        processor.add_keyword(term)
    return processor.extract_keywords_with_span


def flashtext2_run(terms: Sequence[str], lang: str) -> Run:
    tag = flashtext2_tag(terms)
    return lambda texts: sum(map(len, map(tag, texts)))


def flashtext_run(terms: Sequence[str], lang: str) -> Run:
    processor = flashtext.KeywordProcessor(case_sensitive=False)
    processor.add_keywords_from_list(list(terms))
    return lambda texts: sum(len(processor.extract_keywords(t, span_info=True)) for t in texts)


def _phrase_matcher(terms: Sequence[str], lang: str) -> tuple[Any, PhraseMatcher]:
    nlp = spacy.blank(lang)
    matcher = PhraseMatcher(nlp.vocab, attr="LOWER")
    matcher.add("TERM", list(nlp.tokenizer.pipe(terms)))
    return nlp, matcher


def spacy_run(terms: Sequence[str], lang: str) -> Run:
    nlp, matcher = _phrase_matcher(terms, lang)
    return lambda texts: sum(len(matcher(doc)) for doc in nlp.tokenizer.pipe(texts))


def negspacy_run(terms: Sequence[str], lang: str) -> Run:
    nlp, matcher = _phrase_matcher(terms, lang)
    sentences = nlp.add_pipe("sentencizer")
    negex = nlp.add_pipe(
        "negex", config={"neg_termset": termset(f"{lang}_clinical").get_patterns()}
    )

    def mentions(doc: Any) -> int:
        doc.ents = filter_spans(matcher(doc, as_spans=True))
        return len(negex(sentences(doc)).ents)

    return lambda texts: sum(map(mentions, nlp.tokenizer.pipe(texts)))


def iamsystem_run(terms: Sequence[str], lang: str, **options: Any) -> Run:
    matcher = iamsystem.Matcher.build(keywords=terms, **options)
    return lambda texts: sum(len(matcher.annot_text(text)) for text in texts)


def iamsystem_fuzzy_run(terms: Sequence[str], lang: str) -> Run:
    levenshtein = {"measure": "Levenshtein", "max_distance": 1, "min_nb_char": 5}
    return iamsystem_run(terms, lang, spellwise=[levenshtein])
