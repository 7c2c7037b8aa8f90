"""A batch of texts as arrays of words.

A word is a span of the original text plus the hash of its folded spelling. The text itself is never
rewritten, so offsets are exact whatever folding does to a word's length.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from baselines.resources import shipped_words
from baselines.text import characters as ch
from baselines.text.arrays import Hashes, Ints, bounds_of, ranges
from baselines.text.folding import folding_for
from baselines.text.gaps import Gap, Gaps, find_gaps
from baselines.text.hashing import LONGEST_DIRECT_WORD, HashIndex, hash_slices, hash_spellings

_MARGIN = " " * 8
_BETWEEN = " " * 2


class Words:
    """`starts` and `ends` are positions in `text`, which joins the texts; see `offsets`."""

    def __init__(self, texts: Sequence[str], lang: str):
        self.texts = texts
        self.lang = lang
        self.text = _BETWEEN.join([_MARGIN, *texts, _MARGIN])
        self.offsets: Ints = bounds_of([len(text) + len(_BETWEEN) for text in texts])
        self.offsets += len(_MARGIN + _BETWEEN)
        """Where each text starts in `text`, and where one more would."""
        self.classes = ch.classify(self.text)
        self._folding = folding_for(lang)
        self._join_initials()
        unusual = self._settle_marks()
        self.starts, self.ends = self._cut(unusual)
        self.hashes = self._hash(unusual)

    def __len__(self) -> int:
        return len(self.starts)

    def _join_initials(self) -> None:
        """Make the dots of T.A.C. part of one word."""
        classes = self.classes
        dots = (classes == ch.DOT).nonzero()[0]
        dots = dots[classes[dots - 2] < ch.FIRST_WORD_CLASS]
        dots = dots[classes[dots - 1] >= ch.FIRST_LETTER_CLASS]
        if len(dots):
            dots = dots[classes[dots + 1] >= ch.FIRST_LETTER_CLASS]
            dots = dots[classes[dots + 2] < ch.FIRST_WORD_CLASS]
            final = dots[classes[dots + 2] == ch.DOT] + 2
            classes[final[classes[final + 1] < ch.FIRST_WORD_CLASS]] = ch.COMPLEX
            classes[dots] = ch.COMPLEX

    def _settle_marks(self) -> Ints:
        """Keep combining marks only after a word; return where the unusual word characters are."""
        classes = self.classes
        unusual = (classes >= ch.COMPLEX).nonzero()[0]
        marks = unusual[classes[unusual] == ch.MARK]
        if not len(marks):
            return unusual
        bases = np.maximum.accumulate(np.where(classes[marks - 1] == ch.MARK, 0, marks - 1))
        classes[marks[classes[bases] < ch.FIRST_WORD_CLASS]] = ch.SYMBOL
        classes[marks[classes[bases] == ch.GREEK]] = ch.GREEK_MARK
        return unusual[classes[unusual] >= ch.COMPLEX]

    def _cut(self, unusual: Ints) -> tuple[Ints, Ints]:
        classes = self.classes
        in_word = classes >= ch.FIRST_WORD_CLASS
        edges = (in_word[1:] != in_word[:-1]).nonzero()[0]
        starts, ends = edges[::2] + 1, edges[1::2] + 1
        greek = unusual[classes[unusual] >= ch.GREEK]
        if len(greek):
            cuts = np.union1d(greek, greek + 1)
            cuts = cuts[in_word[cuts - 1] & in_word[cuts] & (classes[cuts] != ch.GREEK_MARK)]
            starts = np.insert(starts, starts.searchsorted(cuts), cuts)
            ends = np.insert(ends, ends.searchsorted(cuts), cuts)
        return starts, ends

    def _hash(self, unusual: Ints) -> Hashes:
        lengths = self.ends - self.starts
        hashes = hash_slices(self.classes, self.starts, lengths)
        is_slow = lengths > LONGEST_DIRECT_WORD
        is_slow[self.ends.searchsorted(unusual, "right")] = True
        slow = is_slow.nonzero()[0]
        if len(slow):
            hashes[slow] = self._folding.hashes(self.written(slow))
        return hashes

    def slices(self, starts: Ints, ends: Ints) -> list[str]:
        text = self.text
        return [text[a:b] for a, b in zip(starts.tolist(), ends.tolist(), strict=True)]

    def written(self, indexes: Ints) -> list[str]:
        """These words as the text has them."""
        return self.slices(self.starts[indexes], self.ends[indexes])

    def spell(self, indexes: Ints) -> list[str]:
        """These words, folded."""
        return list(map(self._folding.fold, self.written(indexes)))

    @cached_property
    def distinct(self) -> tuple[list[str], Ints]:
        """The batch's different folded words, and each word's index among them."""
        unique, inverse = np.unique(self.hashes, return_inverse=True)
        examples = np.empty(len(unique), np.int64)
        examples[inverse] = np.arange(len(inverse))
        return self.spell(examples), inverse

    @cached_property
    def bounds(self) -> Ints:
        """The index of each text's first word, and the number of words."""
        return self.starts.searchsorted(self.offsets)

    def covered(self, starts: ArrayLike, ends: ArrayLike) -> tuple[Ints, Ints]:
        """The first and last word that each span touches; the first is the greater if none."""
        first = self.ends.searchsorted(np.asarray(starts), "right")
        return first, self.starts.searchsorted(np.asarray(ends)) - 1

    def document_of(self, positions: Ints) -> Ints:
        """The index of the text that holds each position."""
        return self.offsets.searchsorted(positions, "right") - 1

    @cached_property
    def gaps(self) -> Gaps:
        """The `Gap` flags of what follows each word."""
        is_marked = (self.classes - np.uint8(1)) < ch.FIRST_WORD_CLASS - 1
        # What comes before a text's first word follows no word of that text.
        leads = np.minimum(
            np.append(self.starts, len(self.text))[self.bounds[:-1]], self.offsets[1:]
        )
        is_marked[ranges(self.offsets[:-1], leads - self.offsets[:-1])[0]] = False
        places = is_marked.nonzero()[0]
        return self._gaps(np.arange(len(self)), places, self.starts.searchsorted(places) - 1)

    def gaps_after(self, indexes: Ints) -> Gaps:
        """`gaps[indexes]`, at a cost that does not depend on the other words."""
        ends = self.ends[indexes]
        nexts = self.starts.take(indexes + 1, mode="clip")
        limits = self.offsets[self.document_of(ends) + 1]
        nexts = np.where(nexts < ends, limits, np.minimum(nexts, limits))
        return self._gaps(indexes, *ranges(ends, nexts - ends))

    def _gaps(self, indexes: Ints, places: Ints, owners: Ints) -> Gaps:
        gaps = find_gaps(self.classes, places, owners, len(indexes))
        is_last = np.zeros(len(self) + 1, np.bool_)
        is_last[self.bounds - 1] = True
        gaps[is_last[indexes]] |= Gap.DOCUMENT_END
        stops = (gaps & (Gap.SENTENCE_END | Gap.DOCUMENT_END) == Gap.SENTENCE_END).nonzero()[0]
        stops = stops[self.classes[self.ends[indexes[stops]]] == ch.DOT]
        if len(stops):
            gaps[stops[self._is_abbreviated(indexes[stops])]] &= ~np.uint16(Gap.SENTENCE_END)
        return gaps

    def is_spaced(self, indexes: Ints) -> NDArray[np.bool_]:
        """Whether just one space follows each of these words, so that its gap has no flags."""
        ends = self.ends[indexes]
        is_spaced: NDArray[np.bool_] = self.classes[ends] == ch.SPACE
        return is_spaced & (self.classes[ends + 1] >= ch.FIRST_WORD_CLASS)

    def _is_abbreviated(self, indexes: Ints) -> NDArray[np.bool_]:
        """A listed abbreviation, or an initial before a word in lower case (E. coli)."""
        _, found = _abbreviations(self.lang).find(self.hashes[indexes])
        starts = self.starts[indexes]
        is_letter = self.classes[starts] >= ch.FIRST_LETTER_CLASS
        initials = (is_letter & (self.ends[indexes] - starts == 1)).nonzero()[0]
        following = self.starts.take(indexes[initials] + 1, mode="clip").tolist()
        found[initials] |= np.array([self.text[at].islower() for at in following], np.bool_)
        return found


@cache
def _abbreviations(lang: str) -> HashIndex:
    words = map(folding_for(lang).fold, shipped_words("abbreviations", lang))
    return HashIndex(np.sort(hash_spellings(words)))


def folded_words(texts: Sequence[str], lang: str) -> list[list[str]]:
    """Each text's folded words, for short texts such as the rows of a list."""
    words = Words(texts, lang)
    spellings, inverse = words.distinct
    flat = [spellings[index] for index in inverse.tolist()]
    bounds = words.bounds.tolist()
    return [flat[start:end] for start, end in pairwise(bounds)]
