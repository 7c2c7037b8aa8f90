"""Gazetteer entries, from vocabularies and from annotations."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from baselines.lexicon.casing import short_terms_with_case
from baselines.records import Document, Mention

DEFAULT_LABEL = "TERM"
ANNOTATIONS = "annotations"


class Entry(NamedTuple):
    term: str
    label: str = DEFAULT_LABEL
    codes: tuple[str, ...] = ()
    """The most often annotated code comes first."""
    source: str = ""
    """`annotations`, or the vocabulary's name."""
    cased: bool = False
    """Whether this is a short term whose capitals mean something."""
    annotated: int = 0
    """How many training mentions spell the term."""
    code_counts: tuple[int, ...] = ()
    """How many of those had each code. Empty for a term that was never annotated."""
    spellings: tuple[str, ...] = ()
    """Other ways in which the term was punctuated."""
    score: float = 1.0
    """The score of a plain exact match. Calibration refines it for each mention."""


def vocabulary_entries(
    rows: Iterable[tuple[str, str, tuple[str, ...]]], source: str
) -> list[Entry]:
    """Entries from one file's rows of term, label and codes."""
    rows = list(rows)
    cased = short_terms_with_case([row[0] for row in rows])
    return [Entry(term, label, codes, source, term in cased) for term, label, codes in rows]


def term_of(mention: Mention, text: str) -> str:
    """What a mention says: its fragments in text order, with plain spaces."""
    return " ".join(" ".join(text[start:end] for start, end in sorted(mention.spans)).split())


def annotation_entries(documents: Iterable[Document]) -> list[Entry]:
    """One entry for each mention; a gazetteer merges them."""
    pairs = [(term_of(m, d.text), m) for d in documents for m in d.mentions]
    terms = {term for term, _ in pairs}
    cased = {term for term in short_terms_with_case(terms) if term.lower() not in terms}
    return [
        Entry(term, m.label, m.codes, ANNOTATIONS, term in cased, 1, (1,) * len(m.codes))
        for term, m in pairs
    ]


def merge(entries: Sequence[Entry]) -> Entry:
    """One entry for several that match the same texts. The commonest term and label stand."""
    terms: Counter[str] = Counter()
    labels: Counter[str] = Counter()
    codes: Counter[str] = Counter()
    for entry in entries:
        terms[entry.term] += entry.annotated
        terms.update(dict.fromkeys(entry.spellings, 0))
        labels[entry.label] += entry.annotated
        codes.update(
            dict(zip(entry.codes, entry.code_counts or [0] * len(entry.codes), strict=True))
        )
    annotated = sum(entry.annotated for entry in entries)
    # Ties between annotations go by spelling, so that the order of documents does not matter.
    term, *others = _ranked(terms)
    ranked_codes = tuple(_ranked(codes))
    spellings = {other.lower(): other for other in others if other.lower() != term.lower()}
    return Entry(
        term,
        _ranked(labels)[0],
        ranked_codes,
        ANNOTATIONS if annotated else entries[0].source,
        all(entry.cased for entry in entries),
        annotated,
        tuple(codes[code] for code in ranked_codes) if annotated else (),
        tuple(spellings.values()),
        max(entry.score for entry in entries),
    )


def _ranked(counts: Counter[str]) -> list[str]:
    return sorted(counts, key=lambda key: (-counts[key], key if counts[key] else ""))
