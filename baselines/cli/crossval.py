"""`baselines crossval`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from baselines.cli import task_options as shared


def crossval(
    task_name: shared.TaskName,
    data: Annotated[Path, Option(help="The annotated split to cut into folds, by document.")],
    train: Annotated[
        list[Path] | None, Option(help="A split added to every fold's training; may be repeated.")
    ] = None,
    folds: Annotated[int, Option(help="How many folds.")] = 5,
    seed: shared.Seed = 0,
    profile: shared.Profile = "tuned",
    lang: shared.Lang = None,
    vocab: shared.Vocab = None,
    min_score: shared.MinScore = None,
    fuzzy: shared.Fuzzy = None,
    config: shared.Config = None,
    tokens: shared.Tokens = None,
    cues: shared.Cues = None,
    out: Annotated[Path | None, Option(help="Also write all the folds' predictions.")] = None,
    as_json: shared.Json = False,
    errors: shared.Errors = False,
    top: shared.Top = 20,
) -> None:
    """Cross-validate a baseline, and score the folds' predictions together.

    \b
    Example:
      baselines crossval diann --data English_Training --folds 5
    """
    from baselines.cli.reports import print_scores
    from baselines.experiments import runs
    from baselines.experiments.delivery import check_destination, deliver
    from baselines.experiments.languages import language_of
    from baselines.experiments.mistakes import commonest
    from baselines.tasks.layout import require
    from baselines.tasks.registry import load_task, make_job

    task = load_task(task_name)
    changes = shared.given(min_score=min_score, fuzzy=fuzzy)
    extras = shared.given(vocabularies=vocab, tokens=tokens, cues=cues)
    lang = lang or language_of(task_name, data, train or ())
    job = make_job(task, lang, profile, config=config, changes=changes, **extras)
    inputs = [require(path) for path in (data, *(train or ()), config) if path]
    if out:
        check_destination(task, job, out, inputs, task.read_annotated(data, job))

    prediction = runs.cross_validate(task, job, data, train or (), folds, seed)
    if out:
        print(*deliver(task, job, prediction.documents, out), sep="\n", file=sys.stderr)
    scores = runs.score_prediction(task, job, prediction, data).signed(folds=folds, seed=seed)
    report = scores.as_json() | {"folds": runs.by_fold(scores, prediction, folds, seed)}
    if errors:
        trace = {document.id: document.mentions for document in prediction.documents}
        gold = task.split_for(data, job.lang)
        found = commonest(task, scores.evaluation, gold, trace, top, lambda: prediction.documents)
        report["errors"] = [mistake._asdict() for mistake in found]
    print_scores(report, as_json)
