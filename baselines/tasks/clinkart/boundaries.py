"""How far a result reaches beyond the value at its core, as in "about 3 cm in diameter"."""

from collections.abc import Iterable, Iterator

from baselines.records import Span
from baselines.tasks.clinkart.phrases import Parse
from baselines.tasks.clinkart.values import Value
from baselines.training.linear import fit_logistic, probability

_LONGEST_REACH = 4
_PENALTY = 0.3


class Boundaries:
    def __init__(self, examples: Iterable[tuple[Parse, Value, Span]]):
        rows, labels = [], []
        for parse, value, result in examples:
            for side, edge in enumerate(result):
                options = list(_options(parse, value, side))
                if any(offset == edge for offset, _ in options):
                    rows += [features for _, features in options]
                    labels += [float(offset == edge) for offset, _ in options]
        self.weights = fit_logistic(rows, labels, _PENALTY) if rows else {}

    def span(self, parse: Parse, value: Value) -> Span:
        start, end = (
            max(_options(parse, value, side), key=lambda o: probability(self.weights, o[1]))[0]
            for side in range(2)
        )
        return start, end


def _options(parse: Parse, value: Value, side: int) -> Iterator[tuple[int, list[str]]]:
    """Each offset at which the result could start (side 0) or end (side 1), the core's first."""
    words, kinds, *_ = parse
    name, step, edge = ("end", 1, value.stop - 1) if side else ("start", -1, value.first)
    kind = value.units[0] if value.units else value.rule
    for reach in range(_LONGEST_REACH + 1):
        at = edge + step * reach
        if not 0 <= at < len(words):
            return
        added = range(edge + step, at + step, step)
        classes = " ".join(kinds[index] for index in added)
        stems = " ".join(words[index].stem for index in added)
        beyond = [kinds[i] for i in (at + step, at + 2 * step) if 0 <= i < len(words)]
        features = [
            f"{name} adds {reach} words",
            f"{name} adds {classes}",
            f"{name} adds {classes} to {kind}",
            f"{name} adds '{stems}'",
            f"{name} adds '{stems}' to {kind}",
            f"{name} adds {classes} and leaves {beyond[:1]}",
            f"{name} leaves {beyond}",
        ]
        yield words[at].end if side else words[at].start, features
