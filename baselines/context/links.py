"""Choosing, for each mention and attribute, the one cue that decides it."""

from typing import NamedTuple

import numpy as np

from baselines.context import attributes as at
from baselines.context import scopes
from baselines.context.finder import READS_INSIDE, Hits
from baselines.context.layout import Layout
from baselines.text.arrays import Flags, Ints, ranges

_FURTHEST = scopes.LABEL - 2


class Links(NamedTuple):
    mention: Ints
    hit: Ints
    cost: Ints
    """The cheapest link wins."""

    def take(self, which: Flags | Ints) -> "Links":
        return Links(*(column[which] for column in self))


def link(
    layout: Layout, hits: Hits, is_stop: Flags, first: Ints, last: Ints, owners: Ints
) -> Links:
    """The winning links, by mention and attribute. `first` and `last` are fragments' words."""
    by_first, by_last = first.argsort(kind="stable"), last.argsort(kind="stable")
    found = [_inner_links(layout, hits, is_stop, first, last)]
    for find, order, edges in (
        (scopes.forward_scopes, by_first, first),
        (scopes.section_scopes, by_first, first),
        (scopes.backward_scopes, by_last, last),
    ):
        reached = find(layout, hits, is_stop)
        places, scope = _between(edges[order], reached.first, reached.last)
        fragment, hit = order[places], reached.hit[scope]
        distance = np.maximum(first[fragment] - hits.last[hit], hits.first[hit] - last[fragment])
        found.append(Links(fragment, hit, np.minimum(distance, _FURTHEST) + reached.tier[scope]))
    fragment, hit, cost = map(np.concatenate, zip(*found, strict=True))
    links = Links(owners[fragment], hit, cost)

    slots = links.mention * len(at.NAMES) + hits.attribute[hit]
    order = (slots * (scopes.FALLBACK + scopes.LABEL) + cost).argsort(kind="stable")
    is_best = np.diff(slots[order], prepend=-1) > 0
    return _settle_doubt(layout, hits, links.take(order[is_best]))


def _between(places: Ints, first: Ints, last: Ints) -> tuple[Ints, Ints]:
    """The indexes of the sorted places within each range, and the range of each."""
    lows = places.searchsorted(first)
    return ranges(lows, np.maximum(places.searchsorted(last, "right") - lows, 0))


def _inner_links(layout: Layout, hits: Hits, is_stop: Flags, first: Ints, last: Ints) -> Links:
    """Cues that share a word with the mention."""
    touches = layout.mention_reach[hits.last] >= hits.first
    inner = (touches & READS_INSIDE[hits.attribute] & ~is_stop).nonzero()[0]
    inner = inner[hits.first[inner].argsort(kind="stable")]
    longest = int((hits.last[inner] - hits.first[inner]).max(initial=0))
    places, fragment = _between(hits.first[inner], first - longest, last)
    hit = inner[places]
    overlaps = hits.last[hit] >= first[fragment]
    # A mention that is nothing but a cue, such as "progression", does not qualify itself.
    is_whole = (hits.first[hit] == first[fragment]) & (hits.last[hit] == last[fragment])
    overlaps &= ~is_whole | (hits.attribute[hit] == at.BODY_LOCATION)
    return Links(fragment, hit, np.zeros(len(hit), np.int64)).take(overlaps)


def _settle_doubt(layout: Layout, hits: Hits, links: Links) -> Links:
    """A mention is negated or doubted, and not both.

    In one phrase, a negation governs the doubt after it: "no signs suggestive of pneumonia".
    Otherwise the nearer cue wins.
    """
    attribute = hits.attribute[links.hit]
    denials, doubts = ((attribute == name).nonzero()[0] for name in (at.NEGATION, at.UNCERTAINTY))
    _, left, right = np.intersect1d(links.mention[denials], links.mention[doubts], True, True)
    denials, doubts = denials[left], doubts[right]
    denial, doubt = hits.first[links.hit[denials]], hits.first[links.hit[doubts]]
    governs = (denial < doubt) & (doubt <= layout.phrases.after(denial))
    denial_wins = governs | (links.cost[denials] < links.cost[doubts])
    keep = np.ones(len(attribute), np.bool_)
    keep[np.where(denial_wins, doubts, denials)] = False
    return links.take(keep)
