"""Printing scores."""

import json
import sys
from collections.abc import Mapping, Sequence
from typing import Any

_COLUMNS = {"precision": "P", "recall": "R", "f1": "F1", "value": "value"}


def say(text: str) -> None:
    """UTF-8 with plain line ends, whatever the locale."""
    sys.stdout.flush()
    sys.stdout.buffer.write(f"{text}\n".encode(errors="backslashreplace"))
    sys.stdout.buffer.flush()


def table(rows: Sequence[Sequence[str]]) -> str:
    """Aligned columns. A column that is empty below its heading is left out."""
    columns = [column for column in zip(*rows, strict=True) if any(column[1:]) or len(rows) == 1]
    padded = [[cell.ljust(max(map(len, column))) for cell in column] for column in columns]
    return "\n".join("  ".join(row).rstrip() for row in zip(*padded, strict=True))


def print_scores(report: Mapping[str, Any], as_json: bool) -> None:
    """`report` is `Scores.as_json()`, perhaps with intervals, a comparison, folds and errors."""
    if as_json:
        say(json.dumps(report, indent=2, ensure_ascii=False))
        return
    rows = [["metric", *_COLUMNS.values(), "95% interval", "difference", "its interval", "p"]]
    for name, figures in report["metrics"].items():
        versus = figures.get("comparison", {})
        rows.append(
            [
                name,
                *(figure(figures.get(column)) for column in _COLUMNS),
                _range(figures.get("interval")),
                figure(versus.get("difference"), "+"),
                _range(versus.get("interval"), "+"),
                figure(versus.get("p_value")),
            ]
        )
    say(table(rows))
    if "folds" in report:
        say(f"by fold: {' '.join(map(figure, report['folds']))}")
    say(f"signature: {report['signature']}")
    for note in report["notes"]:
        say(f"note: {note}")
    if "errors" in report:
        _print_errors(report["errors"])


def figure(value: float | None, sign: str = "") -> str:
    return "" if value is None else f"{value:{sign}.4f}"


def _range(limits: Sequence[float] | None, sign: str = "") -> str:
    return " to ".join(figure(limit, sign) for limit in limits or ())


def _print_errors(errors: Sequence[Mapping[str, Any]]) -> None:
    for kind in ("false", "missed"):
        found = [error for error in errors if error["kind"] == kind]
        say(f"\nCommonest {kind} mentions:{'' if found else ' none'}")
        for error in found:
            cause = ": ".join(filter(None, (error["source"], error["term"])))
            parts = (error["code"], error["text"], cause and f"<- {cause}")
            say(f"{error['times']:5}  {'  '.join(filter(None, parts))}")
            say(f"       {': '.join(filter(None, (error['document'], error['context'])))}")
