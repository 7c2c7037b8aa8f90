"""The `baselines` command, with one module for each subcommand.

Command modules import the library inside their functions, so each command loads only what it uses.
A command's docstring is its help, and ends with an example.
"""

import gc
import os
import sys
from typing import Annotated

import typer

from baselines.cli.build import build, export
from baselines.cli.crossval import crossval
from baselines.cli.demo import demo
from baselines.cli.reproduce import reproduce
from baselines.cli.run import run
from baselines.cli.score import score
from baselines.cli.tag import tag
from baselines.cli.verify import verify
from baselines.errors import InputError
from baselines.version import VERSION

_OBJECTS_BETWEEN_COLLECTIONS = 200_000

app = typer.Typer(
    name="baselines",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"clinical-baselines {VERSION}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Dictionary and gazetteer taggers for clinical text.

    \b
    Example:
      baselines demo
    """


COMMANDS = (demo, tag, build, export, run, score, crossval, reproduce, verify)
for command in COMMANDS:
    app.command()(command)


def main() -> None:
    # Terms and mentions are many and form no cycles, so frequent collections only cost time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        try:
            app(prog_name="baselines")
        finally:
            gc.freeze()
            sys.stdout.flush()
    except BrokenPipeError:
        _discard_output()
        sys.exit(1)
    except InputError as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        _discard_output()
        place = error.filename2 or error.filename
        sys.exit(f"error: {f'{place}: ' if place else ''}{error.strerror or error}")


def _discard_output() -> None:
    """Python flushes once more at exit, which would fail again on a closed pipe or a full disk."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
