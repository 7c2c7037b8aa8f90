"""The table of results."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from baselines.experiments.plan import Run

_HEADINGS = ["Task", "Lang", "Profile", "Tested on", "Metric", "P", "R", "Score", "95% interval"]
_INTRODUCTION = """\
# Results

`baselines reproduce` writes this page. The score is F1 where P and R are given. Intervals come from
a bootstrap over documents. Only a row tested on `test` can be set beside a published result:
`dev` and cross-validation rows are on data that was at hand while the taggers were developed. The
`share` rows are on stand-in sets, and are not ShARe figures. A tuned MAP comes from
`--min-score 0`.
"""


def describe(run: Run, report: Mapping[str, Any]) -> dict[str, Any]:
    """A run's entry in results.json. It holds no path of the machine."""
    shown = run.corpus.show_for.get(run.split) or run.corpus.show or list(report["metrics"])[:1]
    return {
        "task": run.task,
        "lang": run.lang,
        "profile": run.profile,
        "split": run.split,
        "folds": run.folds,
        "trained_on": [(s.parent if s.name == run.lang else s).name for s in run.train],
        "vocabularies": [path.name for path in run.vocabularies],
        "shown": [name for name in shown if name in report["metrics"]],
        "published_best": run.corpus.published.get(run.lang, {}) if run.split == "test" else {},
        **report,
    }


def summary(rows: Sequence[Mapping[str, Any]]) -> list[list[str]]:
    lines = [[*_HEADINGS, "Published best"], *(line for row in rows for line in _lines(row))]
    return lines if any(row["published_best"] for row in rows) else [line[:-1] for line in lines]


def _lines(row: Mapping[str, Any]) -> Iterator[list[str]]:
    tested = row["split"] + (f", {row['folds']}-fold cross-validation" if row["folds"] else "")
    for name in row["shown"]:
        metric = row["metrics"][name]
        values = (
            metric.get("precision"),
            metric.get("recall"),
            metric.get("f1", metric.get("value")),
        )
        yield [
            *(row["task"], row["lang"], row["profile"], tested, name),
            *("" if value is None else f"{value:.3f}" for value in values),
            " to ".join(f"{limit:.3f}" for limit in metric["interval"]),
            str(row["published_best"].get(name, "")),
        ]


def markdown(found: Mapping[str, Any]) -> str:
    outputs = [["Predictions", "Trained on", "SHA-256"]]
    for row in found["results"]:
        folds = ["the other folds"] if row["folds"] else []
        sources = ", ".join([*row["trained_on"], *folds, *row["vocabularies"]])
        for path, checksum in row["outputs"].items():
            outputs.append([f"`{path.partition('/')[2]}`", sources, f"`{checksum}`"])
    sections = [_INTRODUCTION, _table(summary(found["results"]))]
    if found["skipped"]:
        sections += ["## Skipped\n", "".join(f"- `{line}`\n" for line in found["skipped"])]
    return "\n".join([*sections, "## Checksums\n", _table(outputs)])


def _table(lines: Sequence[Sequence[str]]) -> str:
    heading, *body = (f"| {' | '.join(line)} |\n" for line in lines)
    return "".join([heading, "|---" * len(lines[0]) + "|\n", *body])
