"""The checks that keep equal words from matching where the meaning differs."""

import numpy as np

from baselines.lexicon.casing import case_matches
from baselines.lexicon.gazetteer import Gazetteer
from baselines.matching.candidates import Candidates
from baselines.settings import Case
from baselines.text import characters as ch
from baselines.text.arrays import Flags, Ints, ranges
from baselines.text.gaps import Gap, Gaps, has
from baselines.text.words import Words


def count_inside(words: Words, first: Ints, last: Ints, flags: int) -> Ints:
    """How many gaps inside each span have one of the flags."""
    flagged = has(words.gaps, flags).nonzero()[0]
    return flagged.searchsorted(last) - flagged.searchsorted(first)


class Guards:
    """Checks candidates whose words pair off, one by one, with those of their term."""

    def __init__(self, gazetteer: Gazetteer, case: Case):
        self._entries = gazetteer.entries
        self._bounds = gazetteer.phrases.bounds
        term_gaps = gazetteer.term_gaps
        self._signs: Gaps = term_gaps & np.uint16(Gap.SIGN)
        self._is_signed = np.zeros(len(self._entries), np.bool_)
        self._is_signed[self._bounds.searchsorted(self._signs.nonzero()[0], "right") - 1] = True
        self._barred: Gaps = ~term_gaps & np.uint16(Gap.PAUSE) | np.uint16(Gap.WALL)
        self._barred[has(term_gaps, Gap.DOT)] &= ~np.uint16(Gap.SENTENCE_END)
        self._cased = gazetteer.keeps_case(case)
        self._as_typed = case == "exact"

    def apply(self, words: Words, found: Candidates) -> Candidates:
        """The candidates that pass, stretched over a final sign and their own brackets."""
        if not found.size:
            return found
        passes = np.ones(found.size, np.bool_)
        # Most words need no look: they are followed by one space, or end a term with no sign.
        at, owner = ranges(found.first, found.last - found.first + 1)
        is_signed = self._is_signed[found.entry]
        doubtful = (is_signed[owner] | (at != found.last[owner]) & ~words.is_spaced(at)).nonzero()[
            0
        ]
        cased = self._cased[found.entry].nonzero()[0]
        if len(cased):
            passes[cased] = self._case_matches(words, found, cased)
        if len(doubtful):
            found = self._check_gaps(words, found, at[doubtful], owner[doubtful], passes)
        return found if passes.all() else found.take(passes)

    def _check_gaps(
        self, words: Words, found: Candidates, at: Ints, owner: Ints, passes: Flags
    ) -> Candidates:
        """Check what follows the words `at`, each of the candidate `owner`; update `passes`."""
        term_words = at + self._bounds[found.entry[owner]] - found.first[owner]
        gaps, signs = words.gaps_after(at), self._signs[term_words]
        is_inner = at != found.last[owner]
        inner = gaps * is_inner
        passes[owner[(inner & self._barred[term_words] | signs & ~gaps).astype(np.bool_)]] = False
        lines = owner[has(inner, Gap.LINE)]
        passes[lines[1:][lines[1:] == lines[:-1]]] = False

        end = found.end.copy()
        end[owner[~is_inner & (signs != 0)]] += 1
        start = found.start
        if has(inner, Gap.OPEN | Gap.CLOSE).any():
            steps = has(inner, Gap.OPEN).astype(np.float64) - has(inner, Gap.CLOSE)
            depth = np.bincount(owner, steps, found.size)
            start = start - ((depth < 0) & (words.classes[start - 1] == ch.OPEN))
            end += (depth > 0) & (words.classes[end] == ch.CLOSE)
        return found._replace(start=start, end=end)

    def _case_matches(self, words: Words, found: Candidates, which: Ints) -> Flags:
        texts = words.slices(found.start[which], found.end[which])
        terms = [self._entries[index].term for index in found.entry[which].tolist()]
        as_typed = self._as_typed
        pairs = zip(terms, texts, strict=True)
        return np.array(
            [term == text or case_matches(term, text, as_typed) for term, text in pairs]
        )
