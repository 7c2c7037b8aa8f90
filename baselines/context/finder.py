"""Finding cues in a text, with the automaton that finds terms."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from baselines.context import attributes as at
from baselines.context.cues import DIRECTIONS, PSEUDO, REACHES, STOP, Cue
from baselines.context.grammar import Grammar
from baselines.context.layout import Layout
from baselines.context.patterns import context_sizes
from baselines.matching.automaton import Automaton
from baselines.text.arrays import Flags, Ints, ranges
from baselines.text.gaps import Gap, has
from baselines.text.phrases import sequence_hashes
from baselines.text.words import Words

FORWARD, BACKWARD, BOTH, ANSWER, HEADING, FALLBACK = range(len(DIRECTIONS))
LIST, SENTENCE, PARAGRAPH, SECTION = (-1 - index for index in range(len(REACHES)))

READS_INSIDE = np.isin(np.arange(len(at.NAMES)), [at.SEVERITY, at.COURSE, at.BODY_LOCATION])
"""The attributes whose cue may be a part of the mention, as in "severe chest pain"."""

# A longer phrase hides a shorter one of its family: "not ruled out" hides "not".
_FAMILIES = np.arange(len(at.NAMES))
_FAMILIES[at.UNCERTAINTY] = at.NEGATION
_LITERAL = Gap.SLASH | Gap.COLON | Gap.DOT | Gap.COMMA
_OPENINGS = {",": Gap.COMMA, "-": Gap.DASH}
_BARRIERS = Gap.PAUSE | Gap.WALL | Gap.COLON


class Hits(NamedTuple):
    """Cues in a text. `first` and `last` leave out context words; `phrase` indexes the finder's."""

    first: Ints
    last: Ints
    phrase: Ints
    cue: Ints
    attribute: Ints
    direction: Ints
    reach: Ints

    def take(self, which: Flags | Ints) -> "Hits":
        return Hits(*(column[which] for column in self))


class CueFinder:
    def __init__(self, layers: Sequence[Sequence[Cue]], grammar: Grammar, lang: str):
        self.grammar = grammar
        self.cues = cues = [cue for layer in layers for cue in layer]
        self._attributes = np.array([at.NAMES.index(cue.attribute) for cue in cues])
        self._directions = np.array([DIRECTIONS.index(cue.direction) for cue in cues])
        self._reaches = np.array([_reach_code(cue.reach) for cue in cues])
        self.is_stop = np.array([cue.value == STOP for cue in cues])
        self._is_pseudo = np.array([cue.value == PSEUDO for cue in cues])
        # What ends a section does so even as a part of a longer cue.
        ends_section = self.is_stop & (self._reaches == SECTION)
        self._families = _FAMILIES[self._attributes] + len(at.NAMES) * ends_section

        numbers: dict[str, int] = {}
        uses = [numbers.setdefault(phrase, len(numbers)) for cue in cues for phrase in cue.phrases]
        self.phrases = list(numbers)
        words = Words(self.phrases, lang)
        symbols = grammar.symbols(words)
        self._automaton = Automaton(symbols, words.bounds)
        self._read_punctuation(words)

        phrase = np.array(uses, np.int64)
        cue = np.arange(len(cues)).repeat([len(cue.phrases) for cue in cues])
        if len(layers) > 1:
            layer = np.arange(len(layers)).repeat(list(map(len, layers)))[cue]
            family = _FAMILIES[self._attributes[cue]].astype(np.uint64)
            keys = sequence_hashes(symbols, words.bounds)[phrase] + family
            groups = np.unique(keys, return_inverse=True)[1]
            latest = np.zeros(len(groups), np.int64)
            np.maximum.at(latest, groups, layer)
            phrase, cue = phrase[layer == latest[groups]], cue[layer == latest[groups]]
        self._is_wide = np.zeros(len(self.phrases), np.bool_)
        is_wide = (self._reaches == PARAGRAPH) | (self._reaches == SECTION)
        self._is_wide[phrase[(is_wide | (self._directions == HEADING))[cue]]] = True
        self._cues_by_phrase = cue[phrase.argsort(kind="stable")]
        self._cue_counts = np.bincount(phrase, minlength=len(self.phrases))
        self._cue_starts = self._cue_counts.cumsum() - self._cue_counts

    def _read_punctuation(self, words: Words) -> None:
        self._bounds, self._gaps = words.bounds, words.gaps
        is_number = words.classes[words.starts] <= ord("9")
        between_numbers = is_number & np.roll(is_number, -1)
        self._needed = words.gaps & np.where(between_numbers, _LITERAL | Gap.DASH, _LITERAL)
        self._opening = np.array([_OPENINGS.get(phrase[:1], 0) for phrase in self.phrases])
        self._before_pause = np.array([phrase[-2:] == " ." for phrase in self.phrases])
        self._before_colon = np.array([phrase[-2:] == " :" for phrase in self.phrases])
        sizes = [context_sizes(phrase) if "[" in phrase else (0, 0) for phrase in self.phrases]
        self._leading, self._trailing = np.array(sizes, np.int64).T

    def find(self, layout: Layout) -> Hits:
        """The cues and stops that hold, by attribute family and then in text order."""
        first, last, phrase = self._automaton.find(self.grammar.symbols(layout.words))
        matters = layout.matters[first] | self._is_wide[phrase]
        first, last, phrase = first[matters], last[matters], phrase[matters]
        fits = self._fits_punctuation(layout, first, last, phrase)
        first, last, phrase = first[fits], last[fits], phrase[fits]
        uses, owners = ranges(self._cue_starts[phrase], self._cue_counts[phrase])
        first, last, phrase = first[owners], last[owners], phrase[owners]
        cue = self._cues_by_phrase[uses]
        own_first = np.minimum(first + self._leading[phrase], last)
        own_last = np.maximum(last - self._trailing[phrase], own_first)
        attribute, direction = self._attributes[cue], self._directions[cue]
        hits = Hits(own_first, own_last, phrase, cue, attribute, direction, self._reaches[cue])
        placed = (_is_outside_mentions(layout, hits) & _is_in_place(layout, hits)).nonzero()[0]
        family = self._families[cue] * (len(layout.words) + 1)
        # An answer outgrows the same word read as a cue: "Diabetes: no".
        ends = (last + family) * 2 + (direction == ANSWER)
        kept = placed[_outermost(((first + family) * 2)[placed], ends[placed])]
        # Without their context too: "March 10" hides "[in] March".
        kept = kept[_outermost((own_first + family)[kept], (own_last + family)[kept])]
        return hits.take(kept[~self._is_pseudo[cue[kept]]])

    def _fits_punctuation(self, layout: Layout, first: Ints, last: Ints, phrase: Ints) -> Flags:
        fits: Flags = layout.gaps[first - 1] & self._opening[phrase] == self._opening[phrase]
        fits &= ~self._before_pause[phrase] | ends_phrase(layout, last)
        fits &= ~self._before_colon[phrase] | layout.is_colon[last]
        inner, owners = ranges(first, last - first)
        places = inner + (self._bounds[phrase] - first)[owners]
        gaps, needed, own = layout.gaps[inner], self._needed[places], self._gaps[places]
        is_wrong = has(gaps & ~own, _BARRIERS) | (gaps & needed != needed)
        is_wrong |= layout.ends_sentence[inner] & ~has(own, Gap.SENTENCE_END)
        fits[owners[is_wrong]] = False
        return fits


def ends_phrase(layout: Layout, last: Ints) -> Flags:
    return layout.ends_phrase[last] | has(layout.gaps[last], Gap.CLOSE)


def _reach_code(reach: str) -> int:
    return -1 - REACHES.index(reach) if reach in REACHES else int(reach)


def _is_outside_mentions(layout: Layout, hits: Hits) -> Flags:
    touches = layout.mention_reach[hits.last] >= hits.first
    allowed: Flags = ~touches | READS_INSIDE[hits.attribute] | (hits.direction == HEADING)
    return allowed


def _is_in_place(layout: Layout, hits: Hits) -> Flags:
    """Headings and answers count only where the page sets them apart."""
    in_place = np.ones(len(hits.first), np.bool_)
    headings = (hits.direction == HEADING).nonzero()[0]
    before, last = hits.first[headings] - 1, hits.last[headings]
    opens_line = layout.ends_line[before]
    is_label = layout.is_colon[last] & (opens_line | layout.ends_sentence[before])
    is_alone = opens_line & layout.ends_line[last] & layout.ends_sentence[before]
    in_place[headings] = is_label | is_alone

    answers = (hits.direction == ANSWER).nonzero()[0]
    before, last = hits.first[answers] - 1, hits.last[answers]
    is_asked = layout.is_colon[before] | has(layout.gaps[before], Gap.QUESTION | Gap.OPEN)
    is_asked |= layout.ends_mention[before] & ~layout.ends_phrase[before]
    is_asked &= ~has(layout.gaps[before], Gap.WALL)
    is_whole = ends_phrase(layout, last) | (layout.ends_line[last] & layout.is_short_line(last))
    # In "Fever: no Cough: yes", the next label starts straight after the answer.
    next_colon = layout.colons.after(last + 1)
    is_whole |= layout.is_colon[before] & (next_colon <= last + 2) & (
        layout.mention_reach.take(last + 1, mode="clip") == next_colon
    )  # fmt: skip
    in_place[answers] = is_asked & is_whole
    return in_place


def _outermost(starts: Ints, ends: Ints) -> Ints:
    """The indexes, by start, of the spans that no longer span holds."""
    order = (starts * 1024 - np.minimum(ends - starts, 1023)).argsort(kind="stable")
    starts, ends = starts[order], ends[order]
    furthest = np.maximum.accumulate(ends)
    is_record = np.diff(furthest, prepend=-1) > 0
    holder_starts = np.maximum.accumulate(np.where(is_record, starts, 0))
    kept: Ints = order[(ends == furthest) & (starts == holder_starts)]
    return kept
