"""`baselines score`."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from baselines.cli import task_options as shared

_SAMPLES_FOR_COMPARISON = 1000


def score(
    task_name: shared.TaskName,
    gold: Annotated[Path, Option(help="The gold file or folder, or the split that holds it.")],
    pred: Annotated[Path, Option(help="A run in the task's native format, whoever made it.")],
    as_json: shared.Json = False,
    valid_codes: Annotated[
        list[Path] | None, Option(help="CodiEsp: drop codes not in this list; may be repeated.")
    ] = None,
    documents: Annotated[
        Path | None, Option(help="CodiEsp: score only these (a folder of texts, or a list).")
    ] = None,
    seen_codes: Annotated[
        list[Path] | None,
        Option(help="CodiEsp D and P: also score on this split's codes; may be repeated."),
    ] = None,
    name_map: Annotated[
        Path | None, Option(help="MultiCardioNER: rows of a real and a masked name.")
    ] = None,
    core_terms: Annotated[
        Path | None, Option(help="DIANN: rows of a mention and its core term.")
    ] = None,
    bootstrap: Annotated[
        int | None,
        Option(metavar="N", min=20, max=1_000_000, help="Add 95% intervals from N resamples."),
    ] = None,
    compare: Annotated[Path | None, Option(help="A second run, for a paired test.")] = None,
    seed: shared.Seed = 0,
    errors: shared.Errors = False,
    top: shared.Top = 20,
) -> None:
    """Check a run, and score it as the task's organisers do.

    \b
    Example:
      baselines score codiesp-d --gold codiesp/dev --pred dev.tsv --bootstrap 1000 --errors
    """
    from baselines.cli.reports import print_scores
    from baselines.experiments import scores
    from baselines.tasks.base import ScoreOptions
    from baselines.tasks.registry import load_task, make_job

    task = load_task(task_name)
    options = ScoreOptions(valid_codes or (), name_map, core_terms, documents, seen_codes or ())
    ours = scores.score(task, gold, pred, options)
    if bootstrap or compare:
        theirs = scores.score(task, gold, compare, options) if compare else None
        report = scores.resampled(ours, theirs, bootstrap or _SAMPLES_FOR_COMPARISON, seed)
    else:
        report = ours.as_json()
    if errors:
        from baselines.experiments.mistakes import commonest
        from baselines.experiments.trace import read_trace

        read_run = partial(task.read_annotated, pred, make_job(task))
        found = commonest(task, ours.evaluation, gold, read_trace(pred), top, read_run)
        report["errors"] = [mistake._asdict() for mistake in found]
    print_scores(report, as_json)
