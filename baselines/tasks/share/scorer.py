"""ShARe's metrics. docs/share.md says how they count."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from baselines.context.attributes import DEFAULTS, NAMES
from baselines.records import Span
from baselines.scoring.metrics import Counts, Evaluation, Mean, Metric, Mistake
from baselines.scoring.notes import note
from baselines.tasks.share.pipes import Row, Slot

Key = tuple[str, tuple[Span, ...], int]
Tally = tuple[int, int, int]

_KINDS = ("accuracy", "values", "strict_cues", "relaxed_cues")


def score(gold: Iterable[Row], run: Iterable[Row]) -> Evaluation:
    wanted, given = _by_mention(gold), _by_mention(run)
    documents = sorted({document for document, _, _ in wanted})
    unknown = {document for document, _, _ in given}.difference(documents)
    given = {key: row for key, row in given.items() if key[0] not in unknown}
    names = [name for name in NAMES if any(name in row.slots for row in wanted.values())]
    labelled = {name for row in wanted.values() for name in row.attributes}

    totals: defaultdict[str, defaultdict[str, list[int]]] = defaultdict(
        lambda: defaultdict(lambda: [0, 0, 0])
    )
    mistakes: list[Mistake] = []
    for key in sorted(wanted.keys() | given.keys()):
        for name in names:
            theirs, ours = (_slot(rows.get(key), name) for rows in (wanted, given))
            for kind, tally in _tallies(name, theirs, ours):
                for metric in (kind, f"{name}_{kind}"):
                    total = totals[metric][key[0]]
                    total[:] = total[0] + tally[0], total[1] + tally[1], total[2] + tally[2]
            if name in labelled:
                mistakes += _mistakes(key, name, theirs, ours)

    metrics = {
        prefix + kind: _metric(kind, totals[prefix + kind])
        for prefix in ("", *(f"{name}_" for name in names))
        for kind in _KINDS
        if prefix + kind in totals
    }
    metrics["mentions"] = Counts.of_sets(_by_document(wanted), _by_document(given))
    notes = [
        *note("unknown reports, ignored", sorted(unknown)),
        *note("gold mentions that the run lacks, counted as wrong", _places(wanted, given)),
        *note("mentions that the gold lacks, left out of accuracy", _places(given, wanted)),
        *note(
            "attributes that have only their default in the gold, so may not be labelled",
            (name for name in names if name not in labelled),
        ),
    ]
    return Evaluation(metrics, notes, mistakes)


def _by_mention(rows: Iterable[Row]) -> dict[Key, Row]:
    """Rows with the same spans are paired in the order of their CUIs."""
    seen: Counter[object] = Counter()
    found = {}
    for row in sorted(rows, key=lambda row: row.cui):
        place = (row.document, tuple(sorted(row.spans)))
        found[*place, seen[place]] = row
        seen[place] += 1
    return found


def _by_document(keys: Iterable[Key]) -> dict[str, set[Key]]:
    found = defaultdict(set)
    for key in keys:
        found[key[0]].add(key)
    return found


def _places(these: dict[Key, Row], others: dict[Key, Row]) -> list[str]:
    keys = sorted(these.keys() - others.keys())
    return [f"{document} {spans[0][0]}-{spans[-1][1]}" for document, spans, _ in keys]


def _slot(row: Row | None, name: str) -> Slot | None:
    return row.slots.get(name) if row else None


def _is_marked(name: str, slot: Slot | None) -> bool:
    return slot is not None and slot.value != DEFAULTS[name]


def _tallies(name: str, gold: Slot | None, run: Slot | None) -> Iterator[tuple[str, Tally]]:
    agrees = gold is not None and run is not None and gold.value == run.value
    yield "accuracy", (agrees, gold is not None, 0)
    yield "values", _tally(agrees, _is_marked(name, gold), _is_marked(name, run))
    if name != "doctime":
        wanted, given = (sorted(slot.cues) if slot else [] for slot in (gold, run))
        yield "strict_cues", _tally(wanted == given, bool(wanted), bool(given))
        yield "relaxed_cues", _tally(_overlap(wanted, given), bool(wanted), bool(given))


def _tally(agrees: bool, is_wanted: bool, is_given: bool) -> Tally:
    return agrees and is_wanted, is_given and not agrees, is_wanted and not agrees


def _overlap(these: Sequence[Span], others: Sequence[Span]) -> bool:
    return any(a < d and c < b for a, b in these for c, d in others)


def _mistakes(key: Key, name: str, gold: Slot | None, run: Slot | None) -> Iterator[Mistake]:
    document, spans, _ = key
    if gold and run and gold.value == run.value:
        return
    span = (spans[0][0], spans[-1][1])
    if run and _is_marked(name, run):
        yield Mistake("false", document, span, code=f"{name}={run.value}")
    if gold and _is_marked(name, gold):
        yield Mistake("missed", document, span, code=f"{name}={gold.value}")


def _metric(kind: str, totals: dict[str, list[int]]) -> Metric:
    if kind == "accuracy":
        return Mean({document: (right, size) for document, (right, size, _) in totals.items()})
    return Counts({document: (tp, fp, fn) for document, (tp, fp, fn) in totals.items()})
