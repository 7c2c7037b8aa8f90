"""Hashes taken at export, by which unchecked output is later told from corrections."""

import codecs
import hashlib
import re
from collections.abc import Iterable
from pathlib import Path

from baselines.errors import InputError
from baselines.formats.files import read_utf8

RECORD = "exported.sha256"
SPANS_KEY = "baselines_hash"
Record = set[tuple[str, str]]
"""The name, within its project, and the hash of each file that was ever exported there."""

_LINE = re.compile(r"([0-9a-f]{64})  (.+)")


def file_fingerprint(path: Path) -> str:
    """For annotations, what an editor or Git does to line ends is no change."""
    if path.suffix != ".ann":
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    lines = path.read_bytes().removeprefix(codecs.BOM_UTF8).splitlines()
    kept = sorted(filter(None, map(bytes.rstrip, lines)))
    return hashlib.sha256(b"\n".join(kept)).hexdigest()


def spans_fingerprint(spans: Iterable[tuple[int, int, str]]) -> str:
    lines = (f"{start} {end} {label}\n" for start, end, label in sorted(set(spans)))
    return hashlib.sha256("".join(lines).encode()).hexdigest()[:16]


def read_record(folder: Path) -> Record:
    path = folder / RECORD
    record: Record = set()
    text = read_utf8(path).removeprefix("\ufeff") if path.is_file() else ""
    for number, line in enumerate(text.splitlines(), 1):
        if match := _LINE.fullmatch(line.strip()):
            record.add((match[2], match[1]))
        elif line.strip():
            raise InputError("damaged, so unchecked files cannot be told apart", path, number)
    return record


def write_record(folder: Path, record: Record) -> None:
    lines = (f"{fingerprint}  {name}\n" for name, fingerprint in sorted(record))
    (folder / RECORD).write_bytes("".join(lines).encode())
