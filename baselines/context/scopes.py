"""How far each cue reaches."""

from typing import NamedTuple

import numpy as np

from baselines.context import attributes as at
from baselines.context import finder as f
from baselines.context.cues import DIRECTIONS
from baselines.context.finder import Hits
from baselines.context.layout import Fence, Layout
from baselines.text.arrays import Flags, Ints
from baselines.text.gaps import Gap, has

# These end at a semicolon or a colon; "Mother: diabetes; asthma" shows that the others do not.
_IS_LOCAL = ~np.isin(
    np.arange(len(at.NAMES)), [at.SUBJECT, at.CONDITIONAL, at.DOCTIME, at.BODY_LOCATION]
)
_GOES_BACK = np.isin(np.arange(len(DIRECTIONS)), [f.BACKWARD, f.BOTH, f.ANSWER])
_LONGEST_SENTENCE = 120
_RUN_IN_WORDS = 8
_LEAD_IN_WORDS = 2
_CROWD = 6
"""A scope ends once this many nearer cues of its attribute have passed, which bounds the work."""
_STEP = 1000
NEAR, LABEL, SECTION, FALLBACK = (tier * _STEP for tier in range(4))
"""Added to the distance in words, so that a nearer kind of evidence always wins."""


class Scopes(NamedTuple):
    """The words from `first` to `last` are in reach of the cue `hit`."""

    hit: Ints
    first: Ints
    last: Ints
    tier: Ints


class _Stops:
    """Terminators of all attributes in one sorted array."""

    def __init__(self, stops: Hits, size: int):
        self._size = size + 2
        self._keys = np.sort(np.append(self._key(stops, stops.first), [-self._size, 2**62]))

    def _key(self, hits: Hits, words: Ints) -> Ints:
        return hits.attribute * self._size + words

    def after(self, hits: Hits, words: Ints) -> Ints:
        """The word before the next stop."""
        keys = self._key(hits, words)
        return words + self._keys[self._keys.searchsorted(keys, "right")] - keys - 1

    def before(self, hits: Hits, words: Ints) -> Ints:
        """The word after the previous stop."""
        keys = self._key(hits, words)
        return words + self._keys[self._keys.searchsorted(keys) - 1] - keys + 1


def forward_scopes(layout: Layout, hits: Hits, is_stop: Flags) -> Scopes:
    goes_forward = (hits.direction != f.BACKWARD) & (hits.direction != f.ANSWER)
    stops = _Stops(hits.take(is_stop & goes_forward), len(layout.words))
    index = (goes_forward & ~is_stop & (hits.direction != f.HEADING)).nonzero()[0]
    cues = hits.take(index)
    last, is_local = cues.last, _IS_LOCAL[cues.attribute]
    is_label = layout.is_colon[last] & (cues.attribute == at.BODY_LOCATION)
    reach = np.where(is_label, f.SENTENCE, cues.reach)
    sets_time = _opens_with_time(layout, cues)
    reach[sets_time] = f.SENTENCE

    end = np.where(is_local, layout.clauses.after(last), layout.sentences.after(last))
    end = _least(end, layout.colons.after(last + 1), is_local | (reach >= 0))
    end = _least(end, layout.lists.after(last + 1), sets_time)
    is_denial = cues.attribute == at.NEGATION
    end = _least(end, layout.lists.after(last), (reach == f.LIST) & ~is_denial)
    denied_lists = layout.denied_lists(cues.first[is_denial & (cues.direction == f.FORWARD)])
    end = _least(end, denied_lists.after(last), (reach == f.LIST) & is_denial)
    end = _least(end, np.minimum(layout.phrases.after(last), last + 1 + reach), reach >= 0)
    end = _least(end, last, (reach >= 0) & layout.is_colon[last] & (cues.direction == f.BOTH))
    end = _least(end, last, is_denial & layout.is_comma[last])
    # "Dolor intenso y fiebre": a cue that has qualified one mention is spent.
    follows_mention = layout.ends_mention[cues.first - 1] & ~layout.ends_phrase[cues.first - 1]
    is_spent = follows_mention & ~layout.in_mention.take(last + 1, mode="clip")
    is_spent |= layout.in_mention[last] & (cues.attribute != at.BODY_LOCATION)
    end = _least(end, last, is_spent & (cues.direction == f.BOTH))
    # "Masa no móvil y úlcera": only a quality of the first mention is denied.
    addition = layout.additions.after(last)
    denies_quality = layout.mention_reach.take(addition, mode="clip") < last
    end = _least(end, addition, is_denial & (reach == f.LIST) & follows_mention & denies_quality)
    end = _least(end, layout.closes.after(last), layout.in_brackets(cues.first))
    end = _least(end, stops.after(cues, last), ~is_label)
    end = np.minimum(end, last + _LONGEST_SENTENCE)
    successor = np.roll(last, -_CROWD)
    end = _least(end, successor, _is_crowded(cues, -_CROWD) & (successor > last))
    tier = np.select([cues.direction == f.FALLBACK, is_label], [FALLBACK, LABEL], NEAR)
    return Scopes(index, last + 1, end, tier)


def backward_scopes(layout: Layout, hits: Hits, is_stop: Flags) -> Scopes:
    goes_back = _GOES_BACK[hits.direction]
    stops = _Stops(hits.take(is_stop & goes_back), len(layout.words))
    index = (goes_back & ~is_stop & (hits.first > 0)).nonzero()[0]
    cues = hits.take(index)
    first, reach = cues.first, cues.reach
    # A cue that is a phrase of its own speaks of the phrase before: "Pneumonia, resolved."
    is_afterthought = f.ends_phrase(layout, cues.last) & ~layout.ends_clause[first - 1]
    is_afterthought &= layout.ends_mention[first - 1]
    anchor = first - (is_afterthought | (cues.direction == f.ANSWER))

    start = np.maximum(layout.clauses.before(anchor), layout.colons.before(first - 1))
    start = _most(start, layout.lists.before(anchor), reach == f.LIST)
    start = _most(start, np.maximum(layout.phrases.before(anchor), first - 1 - reach), reach >= 0)
    opened = layout.opens.before(first)
    start = _most(start, opened, layout.in_brackets(first) & (opened < first))
    # "Fever: no cough" and "fever (severe cough)" say nothing of the fever.
    is_apart = layout.is_colon[first - 1] | has(layout.gaps[first - 1], Gap.OPEN)
    following = np.minimum(cues.last + 1, len(layout.words) - 1)
    leads_mention = layout.in_mention[following] & ~f.ends_phrase(layout, cues.last)
    leads_mention &= cues.direction != f.ANSWER
    start = _most(start, first, leads_mention & (is_apart | (cues.direction == f.BOTH)))
    start = _most(start, first, layout.is_colon[cues.last] & (cues.direction == f.BOTH))
    start = np.maximum(start, np.maximum(stops.before(cues, first), first - _LONGEST_SENTENCE))
    predecessor = np.roll(first, _CROWD)
    start = _most(start, predecessor, _is_crowded(cues, _CROWD) & (predecessor < first))
    return Scopes(index, start, first - 1, np.full(len(index), NEAR))


def section_scopes(layout: Layout, hits: Hits, is_stop: Flags) -> Scopes:
    """What lies under a heading, or under a cue that opens a block: "Denies:" and then a list."""
    is_heading = hits.direction == f.HEADING
    colon = np.minimum(layout.colons.after(hits.last), len(layout.words) - 1)
    opens_block = layout.is_colon[colon] & layout.ends_line[colon]
    opens_block &= (hits.direction == f.FORWARD) & (hits.reach < 0)
    is_far_sighted = (hits.attribute == at.CONDITIONAL) | (hits.attribute == at.DOCTIME)
    opens_block &= colon <= np.where(is_far_sighted, layout.sentences.after(hits.last), hits.last)
    is_wide = (hits.direction == f.FORWARD) & (hits.reach <= f.PARAGRAPH)
    index = ((is_heading | opens_block | is_wide) & ~is_stop).nonzero()[0]
    if not len(index):
        return Scopes(index, index, index, index)
    cues = hits.take(index)
    last = np.where(opens_block[index], colon[index], cues.last)

    ends_section = has(layout.gaps, Gap.DOCUMENT_END)
    ends_section[hits.first[is_heading] - 1] = True
    label_first, label_last = layout.labels
    stands_apart = layout.ends_line[label_last] | has(layout.gaps[label_first - 1], Gap.WALL)
    ends_section[label_first[stands_apart] - 1] = True
    ends_paragraph = ends_section | has(layout.gaps, Gap.BLANK_LINE)
    ends_paragraph[label_first - 1] = True

    end = Fence(ends_section).after(last)
    is_short = (cues.reach != f.SECTION) | ~layout.ends_line[last]
    end = _least(end, Fence(ends_paragraph).after(last + 1), is_short)
    # Text that has lost its line breaks gives no other sign that a run-in section is over.
    is_run_in = (cues.direction == f.HEADING) & ~layout.ends_line[last]
    end = _least(end, layout.run_in_labels.after(last + 1), is_run_in & (cues.reach != f.SECTION))
    soon = layout.sentences.after(last + _RUN_IN_WORDS)
    end = _least(end, soon, is_run_in & (cues.attribute == at.SUBJECT))
    is_final = is_stop & (hits.reach == f.SECTION)
    stops = _Stops(hits.take(is_final), len(layout.words))
    end = _least(end, stops.after(cues, last), is_short)
    # Of several wide cues of one attribute, the latest holds.
    end = np.minimum(end, _Stops(cues, len(layout.words)).after(cues, last))
    return Scopes(index, last + 1, end, np.full(len(index), SECTION))


def _opens_with_time(layout: Layout, cues: Hits) -> Flags:
    """A time that opens its sentence dates the whole list after it: "A week ago, a, b and c"."""
    is_time = np.isin(cues.last, cues.last[cues.attribute == at.TEMPORAL_EXPRESSION])
    is_time &= (cues.attribute == at.TEMPORAL_EXPRESSION) | (cues.attribute == at.DOCTIME)
    start = layout.sentences.before(cues.first)
    is_first = (cues.first - start <= _LEAD_IN_WORDS) & (layout.mention_reach[cues.last] < start)
    opens: Flags = is_time & is_first & (cues.direction == f.BOTH)
    return opens


def _is_crowded(cues: Hits, shift: int) -> Flags:
    is_same: Flags = np.roll(cues.attribute, shift) == cues.attribute
    return is_same & (len(is_same) > _CROWD)


def _least(values: Ints, limits: Ints, where: Flags) -> Ints:
    return np.where(where & (limits < values), limits, values)


def _most(values: Ints, limits: Ints, where: Flags) -> Ints:
    return np.where(where & (limits > values), limits, values)
