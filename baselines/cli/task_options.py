"""The options that the task commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

TaskName = Annotated[
    str,
    Argument(
        metavar="TASK",
        help="codiesp-d, codiesp-p, codiesp-x, cardiodis, multidrug, diann, share, clinkart, brat.",
    ),
]
Profile = Annotated[str, Option(metavar="official|tuned", help="The organisers' look-up, or ours.")]
Lang = Annotated[str | None, Option(help="The texts' language. [default: told from the texts]")]
Vocab = Annotated[
    list[str] | None, Option(metavar="FILE", help="A term file or a shipped list; may be repeated.")
]
MinScore = Annotated[float | None, Option(help="Drop what scores less; 0 keeps the full ranking.")]
Fuzzy = Annotated[bool | None, Option("--fuzzy/--no-fuzzy", help="Also match misspelt words.")]
Config = Annotated[Path | None, Option(help="A TOML file that changes the profile's settings.")]
Tokens = Annotated[Path | None, Option(help="clinkart: the folder of the organisers' tokens.")]
Cues = Annotated[list[Path] | None, Option(help="share: more context cues; may be repeated.")]
Force = Annotated[bool, Option("--force", help="Replace an annotation project, after a backup.")]
Json = Annotated[bool, Option("--json", help="Print the scores as JSON.")]
Errors = Annotated[bool, Option("--errors", help="List the commonest false and missed mentions.")]
Top = Annotated[int, Option(min=1, help="How many of each kind --errors lists.")]
Seed = Annotated[int, Option(min=0, max=2**32 - 1, help="Fixes the random choices.")]
Jobs = Annotated[int | None, Option(min=1, help="Processes. [default: one a core, up to 4]")]


def given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}
