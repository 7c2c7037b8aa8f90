"""Where sentences, phrases, lists and form labels end.

Gap `i` follows word `i`. Each kind of boundary is a `Fence`: a sorted array of gaps.
"""

from functools import cached_property

import numpy as np

from baselines.context.dates import header_length
from baselines.context.grammar import Grammar
from baselines.text import characters as ch
from baselines.text.arrays import Flags, Ints, bounds_of
from baselines.text.gaps import Gap, has
from baselines.text.words import Words

# A line with fewer characters than this was ended by its writer, and not by wrapping.
_SHORT_LINE, _SHORT_LINE_WITH_MENTION, _FULL_LINE = 28, 45, 60
_LABEL_WORDS = 5
_ITEM_WORDS = 6
_BULLETS = np.zeros(256, np.bool_)
_BULLETS[[ch.MINUS, ch.DASH, ch.PLUS, ch.SYMBOL]] = True


class Fence:
    def __init__(self, is_boundary: Flags):
        self.gaps: Ints = np.concatenate(([-1], is_boundary.nonzero()[0], [len(is_boundary)]))

    def after(self, words: Ints) -> Ints:
        """The last word of the stretch that holds each word."""
        return self.gaps[1:].take(self.gaps[1:].searchsorted(words), mode="clip")

    def before(self, words: Ints) -> Ints:
        """The first word of the stretch that holds each word."""
        return self.gaps[self.gaps[1:].searchsorted(words)] + 1


class Layout:
    """`first` and `last` are the mentions' words."""

    def __init__(self, words: Words, grammar: Grammar, first: Ints, last: Ints):
        self.words, self.grammar = words, grammar
        # The gap between two texts holds punctuation from both, so none of it can be trusted.
        self.gaps = words.gaps.copy()
        self.gaps[has(self.gaps, Gap.DOCUMENT_END)] = Gap.DOCUMENT_END
        headers = [(i, header_length(text)) for i, text in enumerate(words.texts)]
        header_ends = [words.offsets[i] + length for i, length in headers if length]
        self.gaps[words.starts.searchsorted(header_ends) - 1] |= Gap.BLANK_LINE
        size = len(words)
        self.ends_mention = np.zeros(size, np.bool_)
        self.ends_mention[last] = True
        self.mention_reach = np.full(size, -1)
        """The furthest last word of the mentions that start at or before each word."""
        np.maximum.at(self.mention_reach, first, last)
        np.maximum.accumulate(self.mention_reach, out=self.mention_reach)
        index = np.arange(size)
        self.in_mention: Flags = self.mention_reach >= index
        self.within_mention: Flags = self.mention_reach > index
        """Whether each gap lies inside a mention."""

        self._is_conjunction = grammar.conjunctions.holds(words.hashes)
        self.ends_line = has(self.gaps, Gap.LINE | Gap.DOCUMENT_END)
        self.lines = Fence(self.ends_line)
        self.opens = Fence(has(self.gaps, Gap.OPEN))
        self.closes = Fence(has(self.gaps, Gap.CLOSE | Gap.WALL))
        self.is_colon = self._colons()
        self.colons = Fence(self.is_colon)
        self.ends_sentence = self._sentence_ends()
        self.sentences = Fence(self.ends_sentence)
        self.is_comma = self._outside_mentions(Gap.COMMA)
        self.ends_clause = self.ends_sentence | self._outside_mentions(Gap.SEMICOLON)
        self.clauses = Fence(self.ends_clause)
        self.ends_phrase = self.ends_clause | self.is_comma
        self.phrases = Fence(self.ends_phrase)

    def _outside_mentions(self, flags: int) -> Flags:
        return has(self.gaps, flags) & ~self.within_mention

    def _colons(self) -> Flags:
        """Colons, and dashes with space around them, but not the colon of 10:30."""
        words = self.words
        colons = self._outside_mentions(Gap.COLON | Gap.DASH)
        at = colons.nonzero()[0]
        width = words.starts.take(at + 1, mode="clip") - words.ends[at]
        in_number = (width == 1) & self._is_number(at) & self._is_number(at + 1)
        is_spaced = (width > 2) & ~has(self.gaps[at], Gap.LINE | Gap.OPEN | Gap.CLOSE)
        colons[at] = np.where(has(self.gaps[at], Gap.COLON), ~in_number, is_spaced)
        return colons

    def _is_number(self, indexes: Ints) -> Flags:
        starts = self.words.starts.take(indexes, mode="clip")
        return self.words.classes[starts] < ch.FIRST_LETTER_CLASS

    def _sentence_ends(self) -> Flags:
        words = self.words
        ends = self._outside_mentions(Gap.SENTENCE_END) | has(self.gaps, Gap.WALL)
        open_lines = (self.ends_line & ~ends & ~self.within_mention).nonzero()[0]
        if len(open_lines):
            ends[open_lines] = ~self._is_wrapped(open_lines)
        # "1) no fever 2) cough"
        closed = has(self.gaps[1:], Gap.CLOSE).nonzero()[0] + 1
        closed = closed[self._is_number(closed)]
        ends[closed[~self.in_brackets(closed) & ~self.in_mention[closed]] - 1] = True
        # The last dot of T.B. may end the sentence too.
        dotted = (words.classes.take(words.ends[:-1] - 1) == ch.COMPLEX).nonzero()[0]
        seams = words.slices(words.ends[dotted] - 1, words.starts[dotted + 1] + 2)
        ends[dotted] |= np.array([s[0] == "." and s[-2:].istitle() for s in seams], np.bool_)
        return ends

    def _is_wrapped(self, last: Ints) -> Flags:
        """Whether the sentence goes on after each of these ends of lines."""
        words, gaps, following = self.words, self.gaps[last], last + 1
        starts = words.starts[following]
        heads = words.slices(starts, starts + 2)
        is_title = np.array([head.istitle() and not head[1].isdigit() for head in heads], np.bool_)
        is_upper = np.array([head[0].isupper() for head in heads], np.bool_)
        width = self.line_width(last)
        shortest = np.where(self.ends_mention[last], _SHORT_LINE_WITH_MENTION, _SHORT_LINE)
        is_full = np.where(is_upper, ~is_title & (width >= _FULL_LINE), width >= shortest)
        is_joined = self.grammar.joiners.holds(words.hashes[last]) & ~self.is_colon[last - 1]
        is_joined |= self._is_conjunction[following] & ~is_title
        is_joined |= has(gaps, Gap.COMMA | Gap.COLON)
        has_bullet = _BULLETS[words.classes[starts - 1]] | _BULLETS[words.classes[starts - 2]]
        has_bullet &= (words.classes[starts - 1] != ch.LINE) & ~has(gaps, Gap.OPEN)
        is_numbered = self._is_number(following)
        is_numbered &= has(self.gaps[following], Gap.SENTENCE_END | Gap.CLOSE)
        is_new = has_bullet | is_numbered | self._starts_label(following)
        wrapped: Flags = (is_full | is_joined) & ~is_new
        return wrapped

    def in_brackets(self, words: Ints) -> Flags:
        is_first = has(self.gaps[words - 1], Gap.OPEN)
        return is_first | (self.opens.before(words) > self.closes.before(words))

    def line_width(self, last: Ints) -> Ints:
        return self.words.ends[last] - self.words.starts[self.lines.before(last)]

    def is_short_line(self, last: Ints) -> Flags:
        return self.line_width(last) < _SHORT_LINE_WITH_MENTION

    def _starts_label(self, first: Ints) -> Flags:
        colon = self.colons.after(first)
        last = np.minimum(self.lines.after(first), first + _LABEL_WORDS - 1)
        return colon <= np.minimum(last, Fence(has(self.gaps, Gap.PAUSE)).after(first))

    @cached_property
    def matters(self) -> Flags:
        """The words of sentences that hold a mention, answer a question or open a block."""
        first, last = self.sentences.gaps[:-2] + 1, self.sentences.gaps[1:-1]
        matters = (self.mention_reach[last] >= first) | has(self.gaps[first - 1], Gap.QUESTION)
        matters[last.searchsorted((self.is_colon & self.ends_line).nonzero()[0])] = True
        return np.repeat(matters, last - first + 1)

    @cached_property
    def labels(self) -> tuple[Ints, Ints]:
        """The first and last words of each `Label:` that opens a line and holds no mention."""
        first = self.lines.gaps[:-2] + 1
        first = first[self._starts_label(first)]
        last = self.colons.after(first)
        is_plain = self.mention_reach[last] < first
        return first[is_plain], last[is_plain]

    @cached_property
    def run_in_labels(self) -> Fence:
        """The gaps before sentences that open with a `Label:` that holds no mention."""
        last = self.colons.gaps[1:-1]
        first = self.sentences.before(last)
        is_label = (last - first < _LABEL_WORDS) & (self.mention_reach[last] < first)
        precedes = np.zeros(len(self.words), np.bool_)
        precedes[first[is_label] - 1] = True
        return Fence(precedes)

    @cached_property
    def lists(self) -> Fence:
        """Like `phrases`, less the commas of lists.

        A list is a run of short items. The last has a conjunction, or nothing but mentions.
        """
        return self._lists(self._is_conjunction, np.empty(0, int))

    def denied_lists(self, denials: Ints) -> Fence:
        """Like `lists`, but an item with a denial of its own starts afresh: "no a, b, no c"."""
        return self._lists(self._closes_denial, denials)

    @cached_property
    def _closes_denial(self) -> Flags:
        return self.grammar.denied_conjunctions.holds(self.words.hashes)

    @cached_property
    def additions(self) -> Fence:
        """The conjunctions that close no denied list, such as Spanish "y" as against "ni"."""
        return Fence(self._is_conjunction & ~self._closes_denial)

    @cached_property
    def _plain_words(self) -> Ints:
        """How many words outside mentions come before each word."""
        return bounds_of((~self.in_mention).astype(np.int64))

    def _lists(self, is_conjunction: Flags, openers: Ints) -> Fence:
        last = self.phrases.gaps[1:-1]
        first = self.phrases.gaps[:-2] + 1
        conjunction = Fence(is_conjunction).after(first)
        any_conjunction = Fence(self._is_conjunction).after(first)
        plain_words = self._plain_words
        size = plain_words[np.minimum(conjunction, last + 1)] - plain_words[first]
        is_short = size <= _ITEM_WORDS
        is_bare = plain_words[last + 1] - plain_words[first] <= (any_conjunction <= last)
        items = last.searchsorted(openers)
        is_short[items[openers < conjunction[items]]] = False
        closes = is_short & ((conjunction <= last) | is_bare)
        is_decisive = closes | ~is_short | self.ends_clause[last]
        in_list = closes[Fence(is_decisive).after(np.arange(len(last)))]
        ends = self.ends_phrase.copy()
        ends[last[:-1][in_list[1:]]] = False
        return Fence(ends | self.ends_clause)
