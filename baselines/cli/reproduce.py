"""`baselines reproduce`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from baselines.cli import task_options as shared


def reproduce(
    data: Annotated[Path, Option(help="A folder with the corpora, each in its own layout.")],
    out: Annotated[Path, Option(help="The folder for predictions, results and the manifest.")],
    vocab_dir: Annotated[
        Path | None, Option(help="A folder with the CodiEsp code lists and DrugBank's vocabulary.")
    ] = None,
    task: Annotated[list[str] | None, Option(help="Run only this task; may be repeated.")] = None,
    jobs: shared.Jobs = None,
) -> None:
    """Run every task, language and profile, and write one table of results.

    \b
    Example:
      baselines reproduce --data corpora --vocab-dir vocabularies --out results
    """
    from baselines.cli.reports import say, table
    from baselines.experiments import reproduction, results

    request = reproduction.Request(data, vocab_dir, task or [])
    found = reproduction.reproduce(request, out, jobs, lambda line: print(line, file=sys.stderr))
    say(table(results.summary(found["results"])))
    for line in found["skipped"]:
        say(f"skipped: {line}")
    print(f"Wrote results.md, results.json and manifest.json in {out}", file=sys.stderr)
