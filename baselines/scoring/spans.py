"""Exact matching of spans."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from baselines.scoring.metrics import Mistake


class Item(NamedTuple):
    """A mention as a scorer compares it: every field must be equal."""

    start: int
    end: int
    text: str
    label: str = ""
    fragments: tuple[tuple[int, int], ...] = ()


Items = Mapping[str, Set[Item]]


def span_mistakes(gold: Items, predicted: Items) -> list[Mistake]:
    return [
        Mistake("false" if ours is predicted else "missed", document, item[:2], item.text)
        for ours, theirs in ((predicted, gold), (gold, predicted))
        for document in sorted(ours)
        for item in sorted(ours[document] - theirs.get(document, set()))
    ]
