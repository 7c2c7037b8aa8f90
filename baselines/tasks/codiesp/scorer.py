"""CodiEsp's metrics. docs/scoring.md says how they count."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from baselines.errors import InputError
from baselines.records import Span
from baselines.scoring.metrics import Counts, Evaluation, Metric, Mistake
from baselines.scoring.notes import note
from baselines.scoring.ranking import DEPTH, mean_average_precision
from baselines.tasks.base import ScoreOptions
from baselines.tasks.codiesp import files
from baselines.tasks.codiesp.files import CodeRow
from baselines.tasks.layout import files_in, gold_file, require, texts_if_any

_SHALLOW_DEPTH = {"D": 30, "P": 10}
_CATEGORY_LENGTH = {"D": 3, "P": 4}
_TOLERANCE = 10

Units = Mapping[str, Mapping[str, Sequence[CodeRow]]]
"""The rows of each document and code, in the order written."""


def score(subtask: str, gold: Path, predicted: Path, options: ScoreOptions) -> Evaluation:
    gold = gold_file(gold, f"{subtask}.tsv")
    if subtask == "X":
        wanted, given = files.read_gold_evidence(gold), files.read_predicted_evidence(predicted)
    else:
        wanted, given = files.read_codes(gold), files.read_codes(predicted)
    if not wanted:
        raise InputError("the gold file has no rows", gold)
    texts = texts_if_any(gold.parent, files.TEXT_FOLDERS)
    notes = []
    if options.documents:
        named = _named_documents(options.documents)
        wanted = [row for row in wanted if row.document in named]
        if not wanted:
            raise InputError("names no document of the gold file", options.documents)
        notes += note("documents left out by --documents", sorted(_units(given).keys() - named))
        given = [row for row in given if row.document in named]
    if options.valid_codes:
        valid = {code.lower() for code in files.read_first_column(options.valid_codes)}
        invalid = sorted({row.code for row in given} - valid)
        notes += note("codes that are not valid, dropped", invalid)
        given = [row for row in given if row.code in valid]

    truth, run = _units(wanted), _units(given)
    unknown = sorted(run.keys() - truth.keys() - texts.keys())
    notes += note("unknown documents, whose codes count as false (see --documents)", unknown)
    uncoded = sorted(run.keys() & texts.keys() - truth.keys())
    notes += note(
        "documents with no gold code, whose codes count as false (see --documents)", uncoded
    )
    notes += note("gold documents with no prediction", sorted(truth.keys() - run.keys()))
    if subtask == "X":
        checked = (row for row in given if row.document in texts)
        outside = (row.line for row in checked if row.spans[0][1] > len(texts[row.document]))
        notes += note("lines whose span ends outside the text", outside)
        labels = {row.label for row in given} - {files.DIAGNOSIS, files.PROCEDURE}
        notes += note("unknown labels, which scoring ignores", sorted(labels))
        counts, mistakes = _count(truth, run, _has_evidence)
        return Evaluation({"evidence": counts}, notes, mistakes)

    repeats = [row.line for codes in run.values() for rows in codes.values() for row in rows[1:]]
    notes += note("lines that repeat a code, dropped", sorted(repeats))
    deep = [document for document, codes in run.items() if len(codes) > DEPTH]
    notes += note(f"documents whose codes past the first {DEPTH:,} do not count for MAP", deep)
    metrics = _code_metrics(truth, run, subtask)
    size = _CATEGORY_LENGTH[subtask]
    views = {
        "category": [[row._replace(code=row.code[:size]) for row in r] for r in (wanted, given)]
    }
    if options.seen_codes:
        seen = _codes_in(options.seen_codes)
        views["seen"] = [[row for row in rows if row.code in seen] for rows in (wanted, given)]
    for view, (view_gold, view_run) in views.items():
        more = _code_metrics(_units(view_gold), _units(view_run), subtask)
        metrics |= {f"{view}_{name}": more[name] for name in ("codes", "map")}
    return Evaluation(metrics, notes, _count(truth, run, lambda *_: True)[1])


def _named_documents(path: Path) -> set[str]:
    """A split, a folder of texts, or a file with an id at the start of each line."""
    if require(path).is_dir():
        texts = files_in(path / files.TEXT_FOLDERS[0], ".txt") or files_in(path, ".txt")
        return {file.stem for file in texts}
    return {name.removesuffix(".txt") for name in files.read_first_column([path])}


def _codes_in(splits: Iterable[Path]) -> set[str]:
    tables = (gold_file(split, "X.tsv") for split in splits)
    return {row.code for table in tables for row in files.read_gold_evidence(table)}


def _units(rows: Iterable[CodeRow]) -> Units:
    units: defaultdict[str, dict[str, list[CodeRow]]] = defaultdict(dict)
    for row in rows:
        units[row.document].setdefault(row.code, []).append(row)
    return dict(units)


def _code_metrics(truth: Units, run: Units, subtask: str) -> dict[str, Metric]:
    gold = {document: set(codes) for document, codes in truth.items()}
    ranked = {document: list(codes) for document, codes in run.items()}
    depth = _SHALLOW_DEPTH[subtask]
    return {
        "codes": Counts.of_sets(gold, {document: set(codes) for document, codes in run.items()}),
        "map": mean_average_precision(gold, ranked),
        "strict_map": mean_average_precision(gold, ranked, strict=True),
        f"map@{depth}": mean_average_precision(gold, ranked, depth),
    }


def _count(
    truth: Units, run: Units, is_right: Callable[[Sequence[CodeRow], Sequence[CodeRow]], bool]
) -> tuple[Counts, list[Mistake]]:
    counts, mistakes = {}, []
    for document in sorted({*truth, *run}):
        wanted, given = truth.get(document, {}), run.get(document, {})
        right = {code for code in given if code in wanted and is_right(wanted[code], given[code])}
        counts[document] = (len(right), len(given) - len(right), len(wanted) - len(right))
        mistakes += [
            Mistake("false" if side is given else "missed", document, _extent(rows[0]), code=code)
            for side in (given, wanted)
            for code, rows in side.items()
            if code not in right
        ]
    return Counts(counts), mistakes


def _extent(row: CodeRow) -> Span | None:
    return (min(row.spans)[0], max(end for _, end in row.spans)) if row.spans else None


def _has_evidence(wanted: Sequence[CodeRow], given: Sequence[CodeRow]) -> bool:
    """A gold span runs from the first number written to the last, even out of text order."""
    spans = {row.spans[0] for row in given}
    margins = range(_TOLERANCE + 1)
    return any(
        (row.spans[0][0] - before, row.spans[-1][1] + after) in spans
        for row in wanted
        for before in margins
        for after in margins
    )
