"""What the options that `tag` and `build` share come to."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from baselines.errors import InputError
from baselines.formats.files import is_stream
from baselines.formats.rows import WHOLE_LINES
from baselines.lexicon.entries import DEFAULT_LABEL, Entry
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


def labelled(entries: Iterable[Entry], label: str) -> list[Entry]:
    return [e._replace(label=label) if e.label == DEFAULT_LABEL else e for e in entries]


def refuse_to_replace(out: Path, inputs: Iterable[str | Path | None]) -> None:
    """Refuse an output that is one of the files, or would be a note in one of the folders."""
    if is_stream(out):
        raise InputError("is not a regular file, which this output needs", out)
    is_note, exists = out.suffix.lower() in (".txt", ".ann"), out.is_file()
    for path in map(Path, filter(None, inputs)) if is_note or exists else ():
        if path.is_dir():
            clashes = is_note and out.resolve().is_relative_to(path.resolve())
        else:
            clashes = exists and path.is_file() and out.samefile(path)
        if clashes:
            raise InputError(f"the output would replace an input ({path}): change --out", out)


def refuse_to_replace_work(out: Path) -> None:
    """For an output that is no project itself, which `--force` could put in place of one."""
    from baselines.formats.exports.projects import is_project_file

    if is_project_file(out):
        raise InputError("belongs to an annotation project: change --out", out)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
