"""Turning selected candidates into mentions."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, pairwise, repeat

import numpy as np

from baselines.lexicon.entries import Entry
from baselines.matching.candidates import Candidates, Ranking, Source
from baselines.records import NO_ATTRIBUTES, Attribute, Mention, Span
from baselines.text.arrays import bounds_of
from baselines.text.words import Words

_SOURCE_NAMES = np.array([source.name.lower() for source in Source], object)


class MentionBuilder:
    """Works a column at a time, since building mentions can cost as much as finding them."""

    def __init__(self, entries: Sequence[Entry]):
        self._labels = np.fromiter((entry.label for entry in entries), object, len(entries))
        self._codes = np.fromiter((entry.codes for entry in entries), object, len(entries))
        self._terms = np.fromiter((entry.term for entry in entries), object, len(entries))

    def build(
        self,
        words: Words,
        found: Candidates,
        rankings: Mapping[tuple[int, int, int], Ranking] | None = None,
        attributes: Sequence[Mapping[str, Attribute]] | None = None,
    ) -> Iterator[list[Mention]]:
        """Each text's mentions, from candidates in text order."""
        bounds = found.start.searchsorted(words.offsets)
        counts = bounds[1:] - bounds[:-1]
        offsets = words.offsets[:-1].repeat(counts)
        fragments: list[tuple[Span, ...]] = [()] * found.size
        if found.holes.any():
            starts, ends, owners = found.fragments(words)
            starts, ends = starts - offsets[owners], ends - offsets[owners]
            pieces = tuple(zip(starts.tolist(), ends.tolist(), strict=True))
            edges = pairwise(bounds_of(np.bincount(owners)).tolist())
            fragments = [pieces[a:b] if b - a > 1 else () for a, b in edges]
        codes: Iterable[tuple[str, ...]] = self._codes[found.entry].tolist()
        code_scores: Iterable[tuple[float, ...]] = repeat(())
        if rankings:
            spans = zip(found.start.tolist(), found.end.tolist(), found.holes.tolist(), strict=True)
            codes, code_scores = zip(*map(rankings.__getitem__, spans), strict=True)
        rows = zip(
            (found.start - offsets).tolist(),
            (found.end - offsets).tolist(),
            words.slices(found.start, found.end),
            self._labels[found.entry].tolist(),
            codes,
            self._terms[found.entry].tolist(),
            _SOURCE_NAMES[found.source].tolist(),
            found.score.tolist(),
            repeat(NO_ATTRIBUTES) if attributes is None else attributes,
            fragments,
            code_scores,
            strict=False,
        )
        # Built as they are asked for, mentions are often gone before the garbage collector looks.
        mentions = map(tuple.__new__, repeat(Mention), rows)
        return map(list, map(islice, repeat(mentions), counts.tolist()))
