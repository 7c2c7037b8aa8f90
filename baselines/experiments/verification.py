"""Checking a reproduction against its manifest and against a fresh run."""

import json
import tempfile
from collections.abc import Iterator, Mapping
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

from baselines.errors import InputError
from baselines.experiments.hashes import file_hash, files_of
from baselines.experiments.plan import MANIFEST, Planner
from baselines.experiments.reproduction import (
    FORMAT,
    Log,
    Request,
    fingerprint,
    reproduce,
    versions,
)

_FILES_SHOWN = 10
_ROWS_SHOWN = 3
_WIDTH = 120
_SECTIONS = ("versions", "scores", "configs", "inputs", "outputs")


def verify(
    folder: Path, data: Path | None, vocab_dir: Path | None, jobs: int | None, log: Log
) -> Iterator[str]:
    """One message for each difference. Those that need no new run come first."""
    recorded = _read_manifest(folder / MANIFEST)
    vocab_dir = vocab_dir or (Path(recorded["vocab_dir"]) if recorded["vocab_dir"] else None)
    request = Request(data or Path(recorded["data"]), vocab_dir, recorded["tasks"]).absolute()
    for name, version in versions().items():
        if (earlier := recorded["versions"].get(name)) != version:
            log(f"note: {name} was {earlier}, and is now {version}")
    planned = list(Planner(request.data, request.vocab_dir).runs(request.tasks))
    for section, hashes in fingerprint(request, planned).items():
        yield from _few(_changes(recorded[section], hashes, "since the manifest was written"))
    stored = _stored_outputs(folder, recorded["outputs"])
    yield from _few(_changes(recorded["outputs"], stored, "since the manifest was written"))

    with tempfile.TemporaryDirectory() as scratch:
        reproduce(request, fresh := Path(scratch, "fresh"), jobs, log)
        again = _read_manifest(fresh / MANIFEST)
        names = [
            n for n in {**stored, **again["outputs"]} if stored.get(n) != again["outputs"].get(n)
        ]
        yield from _few(_first_rows(name, folder / name, fresh / name) for name in names)
    yield from _few(_changes(recorded["scores"], again["scores"], f"among {MANIFEST}'s scores"))


def _read_manifest(path: Path) -> dict[str, Any]:
    if not path.is_file():
        raise InputError(f"no {MANIFEST}: give the --out of `baselines reproduce`", path.parent)
    try:
        manifest: dict[str, Any] = json.loads(path.read_bytes())
        is_whole = (
            manifest["format"] == FORMAT
            and all(isinstance(manifest[section], dict) for section in _SECTIONS)
            and isinstance(manifest["tasks"], list)
            and all(
                isinstance(text, str)
                for text in (manifest["data"], manifest["vocab_dir"] or "", *manifest["tasks"])
            )
        )
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError("a damaged manifest", path, getattr(error, "lineno", None)) from error
    if not is_whole:
        raise InputError("a damaged manifest, or one from a newer release", path)
    return manifest


def _stored_outputs(folder: Path, recorded: Mapping[str, str]) -> dict[str, str]:
    """The recorded files, and any that were added to a run's folder."""
    runs = {name.rpartition("/")[0] for name in recorded if name.count("/") > 1}
    files = {file.relative_to(folder).as_posix(): file for file in files_of(folder)}
    return {
        name: file_hash(file)
        for name, file in files.items()
        if name in recorded or name.rpartition("/")[0] in runs
    }


def _changes(before: Mapping[str, Any], now: Mapping[str, Any], when: str) -> Iterator[str]:
    for name in sorted({*before, *now}):
        if before.get(name) != now.get(name):
            change = "new" if name not in before else "missing" if name not in now else "changed"
            yield f"{name}: {change} {when}"


def _few(messages: Iterator[str]) -> Iterator[str]:
    yield from islice(messages, _FILES_SHOWN)
    if rest := sum(1 for _ in messages):
        yield f"… and {rest:,} more"


def _first_rows(name: str, stored: Path, fresh: Path) -> str:
    if not (stored.is_file() and fresh.is_file()):
        return f"{name}: only in the {'stored' if stored.is_file() else 'new'} run"
    pairs = zip_longest(*(path.read_bytes().splitlines(keepends=True) for path in (stored, fresh)))
    differing = ((number, old, new) for number, (old, new) in enumerate(pairs, 1) if old != new)
    lines = []
    for number, old, new in islice(differing, _ROWS_SHOWN):
        columns = enumerate(zip_longest(old or b"", new or b""))
        start = max(next(at for at, (a, b) in columns if a != b) - _WIDTH // 2, 0)
        lines.append(f"{name}, line {number}: differs from the new run")
        lines += [f"  stored: {_excerpt(old, start)}", f"  new:    {_excerpt(new, start)}"]
    return "\n".join(lines)


def _excerpt(row: bytes | None, start: int) -> str:
    if row is None:
        return "(no such line)"
    return repr(row[start : start + _WIDTH].decode(errors="replace"))
