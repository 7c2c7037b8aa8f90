"""The JSON objects of a tool's export, and checked access to their fields."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import orjson

from baselines.errors import InputError
from baselines.formats.decoding import decode
from baselines.records import Mention

Value = TypeVar("Value")

_MAX_EXPORT_BYTES = 2_000_000_000
_KINDS: dict[type, str] = {str: "a text", list: "a list", dict: "an object"}


class Item(NamedTuple):
    fields: dict[str, Any]
    origin: str
    """Its file and its place there, for messages."""

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.origin)

    def check(self, value: object, kind: type[Value], name: str) -> Value:
        if not isinstance(value, kind):
            raise self.error(f"expected {name} to be {_KINDS[kind]}")
        return value

    def offset(self, value: object) -> int:
        """Scripts that pass an export through a table leave 9 as 9.0 or "9"."""
        if not (whole := re.fullmatch(r"([0-9]{1,12})(\.0)?", str(value))):
            raise self.error(f"expected an offset to be a whole number, not {str(value)[:20]}")
        return int(whole[1])

    def objects(self, holder: dict[str, Any], key: str) -> list[dict[str, Any]]:
        values = self.check(holder.get(key) or [], list, f"`{key}`")
        return [self.check(value, dict, f"each of `{key}`") for value in values]

    def mention(self, text: str, start: int, end: int, label: object) -> Mention:
        if not 0 <= start <= end <= len(text):
            raise self.error(f"the span {start} {end} is outside its text of {len(text):,}")
        # People who select with the mouse often take a space along.
        selected = text[start:end]
        start += len(selected) - len(selected.lstrip())
        words = selected.strip()
        return Mention(start, start + len(words), words, self.check(label, str, "a label"))


def read_items(path: Path) -> Iterator[Item]:
    """From a JSON array, JSON Lines, or a ZIP file of them, which is what doccano downloads."""
    _check_size(path.stat().st_size, path)
    if path.suffix.lower() != ".zip":
        yield from _parse(path.read_bytes(), str(path))
        return
    try:
        with zipfile.ZipFile(path) as archive:
            members = [m for m in archive.infolist() if _is_json(m.filename)]
            _check_size(sum(member.file_size for member in members), path)
            files = sorted((member.filename, archive.read(member)) for member in members)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise InputError(f"not a readable ZIP file ({error})", path) from error
    for name, data in files:
        yield from _parse(data, f"{path}, {name}")


def _is_json(name: str) -> bool:
    return name.endswith((".json", ".jsonl")) and not name.startswith("__MACOSX/")


def _check_size(size: int, path: Path) -> None:
    if size > _MAX_EXPORT_BYTES:
        raise InputError(f"past the limit of {_MAX_EXPORT_BYTES:,} bytes for one export", path)


def _parse(data: bytes, origin: str) -> Iterator[Item]:
    text = decode(data, origin)
    if text.lstrip().startswith(("[", "{\n", "{\r")):
        whole = _load(text, origin, 0)
        values = enumerate(whole if isinstance(whole, list) else [whole], 1)
        placed = [(f"item {number}", value) for number, value in values]
    else:
        lines = enumerate(text.replace("\r", "\n" * ("\n" not in text)).split("\n"))
        placed = [(f"line {n + 1}", _load(line, origin, n)) for n, line in lines if line.strip()]
    for place, value in placed:
        if not isinstance(value, dict):
            raise InputError("expected a document, as a JSON object", f"{origin}, {place}")
        yield Item(value, f"{origin}, {place}")


def _load(text: str, origin: str, lines_before: int) -> object:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        cause = f"not the JSON that Label Studio or doccano exports ({error.msg})"
        raise InputError(cause, origin, lines_before + error.lineno) from error
