"""`baselines run`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from baselines.cli import task_options as shared
from baselines.errors import InputError


def run(
    task_name: shared.TaskName,
    texts: Annotated[Path, Option("--input", help="The texts, or the split that holds them.")],
    out: Annotated[Path, Option(help="The task's native file or folder.")],
    train: Annotated[list[Path] | None, Option(help="An annotated split; may be repeated.")] = None,
    profile: shared.Profile = "tuned",
    lang: shared.Lang = None,
    vocab: shared.Vocab = None,
    min_score: shared.MinScore = None,
    fuzzy: shared.Fuzzy = None,
    config: shared.Config = None,
    gold: Annotated[Path | None, Option(help="Score at once against this file or split.")] = None,
    as_json: shared.Json = False,
    templates: Annotated[Path | None, Option(help="share: the templates to fill.")] = None,
    tokens: shared.Tokens = None,
    cues: shared.Cues = None,
    format: Annotated[
        str | None, Option(help="A format of `baselines tag`, in place of the native one.")
    ] = None,
    force: shared.Force = False,
    trace: Annotated[
        bool, Option(help="Keep each mention's entry or rule beside --out, for `score --errors`.")
    ] = True,
) -> None:
    """Train a task's baseline, and write its predictions.

    \b
    Example:
      baselines run codiesp-x --train codiesp/train --input codiesp/dev --out dev.tsv \\
        --gold codiesp/dev
    """
    from baselines.cli.reports import print_scores
    from baselines.experiments.delivery import check_destination, deliver
    from baselines.experiments.languages import language_of
    from baselines.experiments.runs import predict, score_prediction
    from baselines.tasks.layout import require
    from baselines.tasks.registry import load_task, make_job

    task = load_task(task_name)
    changes = shared.given(min_score=min_score, fuzzy=fuzzy)
    extras = shared.given(vocabularies=vocab, templates=templates, tokens=tokens, cues=cues)
    lang = lang or language_of(task_name, texts, train or ())
    job = make_job(task, lang, profile, config=config, changes=changes, **extras)
    if force and not (format or task.export_format):
        raise InputError(f"{task_name} takes --force only with --format")
    if as_json and not gold:
        raise InputError("--json prints scores, so it needs --gold")
    inputs = [require(path) for path in (texts, *(train or ()), gold, config) if path]
    if (format or task.export_format) == "brat" and out.resolve().is_relative_to(texts.resolve()):
        raise InputError("brat keeps copies of the texts: choose an --out outside --input", out)
    documents = task.read_input(texts, job)
    check_destination(task, job, out, inputs, documents, format)

    prediction = predict(task, job, train or (), documents)
    messages = deliver(task, job, prediction.documents, out, format, force=force, trace=trace)
    print(*messages, sep="\n", file=sys.stderr)
    if gold:
        print_scores(score_prediction(task, job, prediction, gold, train or ()).as_json(), as_json)
