"""`baselines verify`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from baselines.cli import task_options as shared


def verify(
    folder: Annotated[Path, Argument(metavar="DIR", help="What `baselines reproduce` wrote.")],
    data: Annotated[Path | None, Option(help="Where the corpora are, if they moved.")] = None,
    vocab_dir: Annotated[Path | None, Option(help="Where the lists are, if they moved.")] = None,
    jobs: shared.Jobs = None,
) -> None:
    """Run a reproduction again, and show the first rows that differ.

    \b
    Example:
      baselines verify results
    """
    from baselines.cli.reports import say
    from baselines.experiments import verification

    differences = 0
    for line in verification.verify(
        folder, data, vocab_dir, jobs, lambda line: print(line, file=sys.stderr)
    ):
        differences += 1
        say(line)
    if differences:
        say(f"FAILED: {folder} does not reproduce")
        raise Exit(1)
    say(f"OK: the inputs, predictions and scores in {folder} reproduce byte for byte")
