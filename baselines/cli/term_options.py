"""The options that `tag` and `build` share, and what they come to."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from baselines.errors import InputError

if TYPE_CHECKING:
    from baselines.lexicon.gazetteer import Gazetteer


def option(help: str, metavar: str | None = None, *names: str) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, show_default=False)


Terms = Annotated[
    list[str] | None,
    option(
        "A term list or table, or a list by name: anatomy, disabilities, drugs, lab-tests,"
        " icd10cm. Repeatable.",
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


def delimiter_of(written: str | None) -> str | None:
    from baselines.formats.rows import WHOLE_LINES

    names = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "none": WHOLE_LINES}
    if written is None or (len(written) == 1 and written not in '"\r\n'):
        return written
    if written.lower() not in names:
        raise InputError(f"a delimiter is one character, tab or none, not {written!r}")
    return names[written.lower()]


def chosen_settings(config: Path | None, **options: object) -> dict[str, Any]:
    """The settings that the user changed: those of the file, then those of the command line."""
    from baselines.settings import Settings, read_toml

    changes = read_toml(config) if config else {}
    Settings().updated(changes, config)
    changes |= {name: value for name, value in options.items() if value is not None}
    Settings().updated(changes)
    return changes


def without_excluded(gazetteer: "Gazetteer", lists: Sequence[str]) -> "Gazetteer":
    from baselines.lexicon.sources import read_vocabulary

    terms = [entry.term for name in lists for entry in read_vocabulary(name, gazetteer.lang)]
    return gazetteer.without(terms) if terms else gazetteer


def refuse_to_replace(out: Path, inputs: Sequence[str | Path | None]) -> None:
    """Refuse an output that is an input file, or a note or annotation in an input folder."""
    is_note = out.suffix.lower() in (".txt", ".ann")
    for path in (Path(name) for name in inputs if name):
        if path.is_dir():
            clashes = is_note and out.resolve().is_relative_to(path.resolve())
        else:
            clashes = path.is_file() and out.is_file() and out.samefile(path)
        if clashes:
            raise InputError(f"the output would replace an input ({path}): change --out", out)
    if out.suffix.lower() == ".ann" and out.exists():
        raise InputError("the output would replace annotations: change --out", out)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
