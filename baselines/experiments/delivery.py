"""Writing a run's output, which never replaces an input."""

from collections.abc import Iterable, Sequence, Set
from itertools import chain
from pathlib import Path
from typing import Any

from baselines.errors import InputError
from baselines.experiments.trace import is_our_output, trace_path, write_trace
from baselines.records import Document
from baselines.tasks.base import Job, Task

# No reader looks further down a split than lang/brat/text.
_LEVELS = ("*", "*/*", "*/*/*")


def check_destination(
    task: Task[Any],
    job: Job[Any],
    out: Path,
    inputs: Iterable[Path],
    documents: Sequence[Document],
    format: str | None = None,
) -> None:
    """Refuse before any work is done. The job's own files count as inputs too."""
    if format:
        from baselines.formats.exports import main_file

        out = main_file(format, out) or out
    if not out.exists():
        return
    if not (out.is_file() or out.is_dir()):
        raise InputError("--out must be a file or a folder, not a device or a pipe", out)
    stems = {_stem(document.id) for document in documents}
    extras = [*map(Path, job.vocabularies), *job.cues, job.templates, job.tokens]
    for given in (path for path in (*inputs, *extras) if path and path.exists()):
        if out.samefile(given):
            raise InputError("is also an input: choose another --out", out)
        if _overlaps(out, given, stems) and not is_our_output(out):
            raise InputError(f"would replace part of the input {given}: choose another --out", out)
    if not format and task.suffix and out.is_file():
        from baselines.formats.exports.projects import is_project_file

        if is_project_file(out):
            raise InputError("belongs to an annotation project: choose another --out", out)
    if not format and bool(task.suffix) == out.is_dir():
        found, written = ("a folder", "one file") if task.suffix else ("a file", "a folder")
        raise InputError(f"is {found}, and {task.name} writes {written}", out)


def deliver(
    task: Task[Any],
    job: Job[Any],
    documents: Sequence[Document],
    out: Path,
    format: str | None = None,
    *,
    force: bool = False,
    trace: bool = True,
) -> list[str]:
    """Write the native output or an export, and return messages for the user."""
    messages = []
    if exported := format or task.export_format:
        from baselines.formats.exports import export

        messages = export(documents, exported, out, lang=job.lang, force=force)
    else:
        task.write(documents, out.resolve(), job)
    if trace and exported == task.export_format:
        try:
            write_trace(documents, out)
        except OSError as error:
            messages.append(f"{trace_path(out)} is not written: {error.strerror}")
    mentions = sum(len(document.mentions) for document in documents)
    about = f"language: {job.lang}, documents: {len(documents):,}, mentions: {mentions:,}"
    return [*messages, f"Wrote {out} ({about})"]


def _stem(name: str) -> str:
    return name.partition(".")[0]


def _overlaps(out: Path, given: Path, stems: Set[str]) -> bool:
    written = [out] if out.is_file() else [f for f in out.iterdir() if _stem(f.name) in stems]
    read = chain([given], *map(given.glob, _LEVELS))
    at_risk = set(map(_identity, filter(Path.exists, written)))
    return bool(at_risk) and any(_identity(f) in at_risk for f in filter(Path.exists, read))


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino
