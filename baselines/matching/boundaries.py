"""Where mentions start and end, by the weights that training learned."""

import numpy as np

from baselines.lexicon.entries import Entry
from baselines.lexicon.gazetteer import BOUNDARIES, Gazetteer
from baselines.matching.anchors import Anchors, Lattice
from baselines.matching.candidates import SCORE_DIGITS, Candidates, Source
from baselines.matching.guards import count_inside
from baselines.matching.heads import Heads, keys_of
from baselines.matching.lattice import best_apart, chances_among_rivals
from baselines.matching.roles import ROLES, Roles
from baselines.matching.span_traits import priors, span_traits
from baselines.matching.traits import UNIT, Scales
from baselines.matching.word_traits import WordTraits
from baselines.settings import Settings
from baselines.text import characters as ch
from baselines.text.arrays import Flags, Floats, Ints, ranges
from baselines.text.gaps import Gap
from baselines.text.words import Words

# A span's chance is at most that of its logit alone, so most spans need not compete.
_HOPELESS = -5.0
_LEAST_GROWN_SCORE = 0.05
_KEPT_SCORE = 0.5


class Boundaries:
    """`entries` are the gazetteer's, followed by one for each rule that can anchor a mention."""

    def __init__(self, gazetteer: Gazetteer, settings: Settings):
        model = gazetteer.models[BOUNDARIES]
        self._settings, self._trained = settings, gazetteer.settings
        self._anchors = Anchors(gazetteer.settings, gazetteer.lang)
        self._heads = Heads(model["heads"], gazetteer.lang)
        self._of_words = Scales(model["words"], len(ROLES))
        self._of_spans = Scales(model["spans"], 1)
        self._is_trusted = np.array(
            [entry.score >= _KEPT_SCORE for entry in gazetteer.entries], np.bool_
        )

        labels = model["labels"]
        keys = sorted(key for key, (_, marked) in model["heads"].items() if marked)
        self._first_row = len(gazetteer.entries)
        self.entries = [
            *gazetteer.entries,
            *(
                Entry(rule, labels.get(rule, labels[""]))
                for rule in (*self._anchors.lists.rows, *keys)
            ),
        ]
        self._head_entries = {key: n for n, key in enumerate(keys, len(self.entries) - len(keys))}

    def redraw(self, words: Words, found: Candidates) -> Candidates:
        """The likeliest spans that reach `min_score`, from scored candidates."""
        least = self._settings.min_score
        lattice = self._anchors.lattice(words, found, self._heads.levels(words))
        parts = [found.take((found.score >= least) & ((found.holes > 0) | self._settings.nested))]
        if not len(lattice.first):
            return parts[0]
        logits = self._logits(words, lattice)
        spans = ((logits > _HOPELESS) | (lattice.match >= 0)).nonzero()[0]
        first, last, match = lattice.first[spans], lattice.last[spans], lattice.match[spans]
        scores = chances_among_rivals(first, last, logits[spans]).round(SCORE_DIGITS)
        is_open = (scores >= _LEAST_GROWN_SCORE) | (match >= 0)
        if self._settings.keep_terms:
            scores[self._overlooked(lattice, spans, scores)] = _KEPT_SCORE
        passes = (is_open & (scores >= least)).nonzero()[0]
        wins = passes[best_apart(first[passes], last[passes], scores[passes])]
        return Candidates.join([self._traced(words, lattice, spans[wins], scores[wins]), *parts])

    def _logits(self, words: Words, lattice: Lattice) -> Floats:
        traits = WordTraits(words, lattice, self._trained)
        roles = Roles(traits.first, traits.last, traits.opens)
        total = roles.scores(self._of_words.total(traits, len(traits.places)))
        total += self._of_spans.total(span_traits(traits), len(total))[0]
        logits: Floats = total / UNIT + priors(lattice)
        return logits

    def _overlooked(self, lattice: Lattice, spans: Ints, scores: Floats) -> Flags:
        """The exact matches of terms that people do not delete, where no span is as likely."""
        first, last, matches = lattice.first[spans], lattice.last[spans], lattice.matches
        likely = scores >= self._trained.min_score
        is_taken = np.zeros(last.max(initial=0) + 1, np.bool_)
        is_taken[ranges(first[likely], (last - first + 1)[likely])[0]] = True
        taken = np.append(0, is_taken.cumsum())
        is_trusted = self._is_trusted[matches.entry] & (matches.source == Source.EXACT)
        flags: Flags = np.append(is_trusted, False)[lattice.match[spans]]
        flags &= taken[last + 1] == taken[first]
        return flags

    def _traced(self, words: Words, lattice: Lattice, spans: Ints, scores: Floats) -> Candidates:
        """Spans that do not overlap, each with the entry of the best anchor that it holds."""
        first, last = lattice.first[spans], lattice.last[spans]
        anchors = Candidates.join([lattice.matches, lattice.rules])
        holders = first.searchsorted(anchors.first, "right") - 1
        held = (anchors.last <= np.append(last, -1)[holders]).nonzero()[0]
        anchors, holders, is_rule = anchors.take(held), holders[held], held >= lattice.matches.size
        # A term, then a listed word, then a learned one; the longest, likeliest and leftmost.
        merits = (anchors.first, -anchors.score, anchors.first - anchors.last)
        order = np.lexsort((*merits, anchors.entry < 0, is_rule, holders))
        best = order[np.diff(holders[order], prepend=-1) > 0]
        anchors, is_rule = anchors.take(best), is_rule[best]

        entry = anchors.entry + is_rule * self._first_row
        learned = (anchors.entry < 0).nonzero()[0]
        for index, word in zip(learned.tolist(), words.spell(anchors.first[learned]), strict=True):
            stem, ending, _ = keys_of(word, words.lang)
            entry[index] = self._head_entries[
                stem if anchors.source[index] == Source.HEAD else ending
            ]
        is_same = (anchors.first == first) & (anchors.last == last)
        source = np.where(is_same | is_rule, anchors.source, Source.GROWN)
        end = np.where(anchors.last == last, anchors.end, words.ends[last])
        opened, closed = (count_inside(words, first, last, gap) for gap in (Gap.OPEN, Gap.CLOSE))
        end += (opened > closed) & (end == words.ends[last]) & (words.classes[end] == ch.CLOSE)
        holes = np.zeros_like(entry)
        return Candidates(first, last, words.starts[first], end, entry, source, scores, holes)
