"""What the options that `tag` and `build` share come to."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from baselines.errors import InputError
from baselines.formats.files import is_stream
from baselines.formats.rows import WHOLE_LINES
from baselines.lexicon.gazetteer import Gazetteer
from baselines.lexicon.sources import read_vocabulary
from baselines.settings import Settings, read_toml


def delimiter_of(written: str | None) -> str | None:
    names = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "none": WHOLE_LINES}
    if written is None or (len(written) == 1 and written not in '"\r\n'):
        return written
    if written.lower() not in names:
        raise InputError(f"a delimiter is one character, tab or none, not {written!r}")
    return names[written.lower()]


def chosen_settings(config: Path | None, **options: object) -> dict[str, Any]:
    """The settings that the user changed: those of the file, then those of the command line."""
    changes = read_toml(config) if config else {}
    Settings().updated(changes, config)
    changes |= {name: value for name, value in options.items() if value is not None}
    Settings().updated(changes)
    return changes


def without_excluded(gazetteer: Gazetteer, lists: Sequence[str]) -> Gazetteer:
    terms = [entry.term for name in lists for entry in read_vocabulary(name, gazetteer.lang)]
    return gazetteer.without(terms) if terms else gazetteer


def refuse_to_replace(out: Path, inputs: Sequence[str | Path | None]) -> None:
    """Refuse an output that is an input file, or a note or annotation in an input folder."""
    if is_stream(out):
        raise InputError("is not a regular file, which this output needs", out)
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
