"""The `baselines` command, with one module for each subcommand.

Command modules import the library inside their functions, so each command loads only what it uses.
A command's docstring is its help, and ends with an example.
"""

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
from baselines.version import VERSION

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
