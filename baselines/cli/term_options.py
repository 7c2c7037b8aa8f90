"""The options that `tag` and `build` share."""

from pathlib import Path
from typing import Annotated, Any

import typer


def option(help: str, metavar: str | None = None, *names: str) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, show_default=False)


Terms = Annotated[
    list[str] | None,
    option(
        "A term list or table, or a list by name: anatomy, diagnoses, disabilities, drugs,"
        " lab-tests, procedures, icd10cm. Repeatable.",
        "FILE",
    ),
]
Exclude = Annotated[list[str] | None, option("A list of terms never to tag. Repeatable.", "FILE")]
Label = Annotated[str | None, option("The label of terms that have none. Default: TERM.", "L")]
TermColumn = Annotated[str | None, option("The column of terms, by name or from 1.", "COLUMN")]
CodeColumn = Annotated[str | None, option("The column of codes.", "COLUMN")]
LabelColumn = Annotated[str | None, option("The column of labels.", "COLUMN")]
Delimiter = Annotated[
    str | None, option("The term table's delimiter: a character, tab, or none for a list.", "D")
]
Case = Annotated[str | None, option("Where capitals count: auto, short, ignore or exact.", "RULE")]
Config = Annotated[Path | None, option("A TOML file of settings. Options override it.", "FILE")]
