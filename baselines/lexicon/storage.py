"""The gazetteer file: JSON Lines, with a header and then one entry a line."""

import dataclasses
import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from baselines.errors import InputError
from baselines.formats.files import replacing_file
from baselines.lexicon.entries import Entry
from baselines.lexicon.gazetteer import Gazetteer
from baselines.limits import MAX_TERMS
from baselines.resources import check_language
from baselines.settings import Settings

FORMAT = "clinical-baselines gazetteer"
FORMAT_VERSION = 1
_DEFAULTS = Entry("")


def _body(gazetteer: Gazetteer) -> Iterator[bytes]:
    learned = {
        "lang": gazetteer.lang,
        "settings": {
            field.name: getattr(gazetteer.settings, field.name)
            for field in dataclasses.fields(Settings)
        },
        "models": gazetteer.models,
    }
    yield orjson.dumps(learned, option=orjson.OPT_SORT_KEYS | orjson.OPT_APPEND_NEWLINE)
    for entry in gazetteer.entries:
        fields = zip(Entry._fields, entry, _DEFAULTS, strict=True)
        row = {name: value for name, value, default in fields if value != default}
        yield orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE)


def digest(gazetteer: Gazetteer) -> str:
    """The SHA-256 of everything that decides what the gazetteer tags."""
    return hashlib.sha256(b"".join(_body(gazetteer))).hexdigest()


def save(gazetteer: Gazetteer, path: Path) -> None:
    body = b"".join(_body(gazetteer))
    header = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "entries": len(gazetteer.entries),
        "sha256": hashlib.sha256(body).hexdigest(),
    }
    with replacing_file(path) as file:
        file.write(orjson.dumps(header, option=orjson.OPT_APPEND_NEWLINE))
        file.write(body)


def is_saved_gazetteer(path: Path) -> bool:
    with path.open("rb") as file:
        return FORMAT.encode() in file.read(200)


def load(path: Path) -> Gazetteer:
    # Git on Windows may have changed the line ends; JSON escapes every other carriage return.
    head, _, body = path.read_bytes().replace(b"\r\n", b"\n").partition(b"\n")
    try:
        header = orjson.loads(head.removeprefix(b"\xef\xbb\xbf"))
        _check_header(header, hashlib.sha256(body).hexdigest(), path)
        learned, *rows = body.splitlines()
        about = orjson.loads(learned)
        entries = [_entry(orjson.loads(row)) for row in rows]
        settings = Settings().updated(about["settings"], path)
        return Gazetteer(entries, check_language(about["lang"]), settings, about["models"])
    except (orjson.JSONDecodeError, KeyError, TypeError) as error:
        raise InputError("not a gazetteer, or a damaged one: build it again", path, 1) from error


def _check_header(header: dict[str, Any], checksum: str, path: Path) -> None:
    if header["version"] > FORMAT_VERSION:
        cause = f"format version {header['version']} is newer than this release reads"
        raise InputError(f"{cause} ({FORMAT_VERSION}): upgrade clinical-baselines", path, 1)
    if header["entries"] > MAX_TERMS:
        raise InputError(
            f"{header['entries']:,} terms are past the limit of {MAX_TERMS:,}", path, 1
        )
    if header["sha256"] != checksum:
        raise InputError(
            "damaged, cut short or edited: the content does not match the checksum. Build it again,"
            " or export it as a table to edit it",
            path,
        )


def _entry(row: dict[str, Any]) -> Entry:
    for name, value in row.items():
        if type(value) is list:
            row[name] = tuple(value)
    return Entry(**row)
