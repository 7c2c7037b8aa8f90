"""An acronym that a document defines, as in "mild cognitive impairment (MCI)", holds there only."""

import re
from typing import NamedTuple

import numpy as np

from baselines.matching.candidates import Candidates, Source
from baselines.text import characters as ch
from baselines.text.arrays import Ints
from baselines.text.gaps import Gap, has
from baselines.text.words import Words

_BRACKETED = re.compile(r"[(\[]\s?(\w[\w.-]{1,11})\s?[)\];,]")
_LONGEST_LONG_FORM = 12


class Definition(NamedTuple):
    """An acronym in brackets, by its first and last word."""

    first: int
    last: int
    written: str


def definitions(words: Words) -> list[Definition]:
    found = [
        match
        for match in _BRACKETED.finditer(words.text)
        if sum(map(str.isupper, match[1])) >= max(2, sum(map(str.islower, match[1])))
    ]
    first = words.starts.searchsorted([match.start(1) for match in found])
    last = words.starts.searchsorted([match.end(1) for match in found]) - 1
    follows = (first <= last) & ~has(words.gaps[first - 1], Gap.WALL | Gap.SENTENCE_END)
    rows = zip(first.tolist(), last.tolist(), found, follows.tolist(), strict=True)
    return [
        Definition(a, b, words.text[words.starts[a] : words.ends[b]]) for a, b, _, ok in rows if ok
    ]


def _abbreviates(acronym: str, long_form: list[str]) -> bool:
    """Word order differs between languages, so the letters may come in any order."""
    letters = [ch.fold_character(letter) for letter in acronym if letter.isupper()]
    joined = "".join(long_form)
    return (
        len(joined) > len(acronym)
        and any(word.startswith(letters[0]) for word in long_form)
        and all(joined.count(letter) >= letters.count(letter) for letter in letters)
    )


def with_acronyms(words: Words, found: Candidates) -> Candidates:
    """Selected candidates in text order, and each use of the acronyms that they define."""
    defined = definitions(words) if found.size else []
    if not defined:
        return found
    # A mention may run on past its acronym, as in "atrial fibrillation (AF) with ...".
    whole = (found.holes == 0).nonzero()[0]
    reach = np.maximum.accumulate(found.last[whole])
    holders = np.append(whole, -1)[reach.searchsorted([d.first - 1 for d in defined])]
    documents: Ints = np.repeat(np.arange(len(words.texts)), np.diff(words.bounds))
    meanings: dict[tuple[int, int], dict[str, tuple[int, int]]] = {}
    for (first, last, written), holder in zip(defined, holders.tolist(), strict=True):
        if holder < 0 or found.first[holder] >= first:
            continue
        start = max(found.first[holder], first - _LONGEST_LONG_FORM)
        if _abbreviates(written, words.spell(np.arange(start, first))):
            key = int(documents[first]), int(words.hashes[first])
            meanings.setdefault(key, {}).setdefault(written, (holder, last - first))

    uses = []
    places = np.isin(words.hashes, np.array([key[1] for key in meanings], np.uint64)).nonzero()[0]
    keys = zip(documents[places].tolist(), words.hashes[places].tolist(), strict=True)
    for place, key in zip(places.tolist(), keys, strict=True):
        for written, (holder, more) in meanings.get(key, {}).items():
            last = min(place + more, len(words) - 1)
            if words.text[words.starts[place] : words.ends[last]] == written:
                uses.append((place, last, holder))
    firsts, lasts, long_forms = np.array(uses, np.int64).reshape(-1, 3).T
    acronyms = Candidates.of(words, firsts, lasts, found.entry[long_forms], Source.ACRONYM)
    # The document's own meaning replaces the gazetteer's.
    size = len(words)
    others = found.take(~np.isin(found.first * size + found.last, firsts * size + lasts))
    return Candidates.join([others, acronyms._replace(score=found.score[long_forms])])
