"""Tagged documents in the formats of annotation tools, one module for each."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from baselines.errors import InputError
from baselines.formats.exports.projects import is_project_file, staged
from baselines.formats.exports.target import Target
from baselines.records import Document


class _Layout(NamedTuple):
    module: str
    main_file: str = ""
    """The file's name where `out` is a folder. Formats with a file for each document have none."""
    is_project: bool = False
    """People work on it, so it is never replaced unasked."""
    needs_suffix: bool = True
    """Its tool goes by the file's suffix, so an `out` with none is taken for a folder."""


_LAYOUTS = {
    "jsonl": _Layout("jsonl", "mentions.jsonl", needs_suffix=False),
    "brat": _Layout("brat", is_project=True),
    "label-studio": _Layout("label_studio", "tasks.json", is_project=True),
    "xmi": _Layout("xmi", is_project=True),
    "doccano": _Layout("doccano", "documents.jsonl", is_project=True),
    "spacy": _Layout("docbin", "documents.spacy"),
    "conll": _Layout("conll", "documents.conll", needs_suffix=False),
    "tsv": _Layout("tsv", "mentions.tsv", needs_suffix=False),
    "html": _Layout("review", "review.html"),
}
FORMATS = tuple(_LAYOUTS)


def export(
    documents: Iterable[Document],
    format: str,
    out: Path,
    *,
    lang: str,
    force: bool = False,
    labels: Iterable[str] = (),
) -> list[str]:
    """Write the documents, and return messages on what the format could not hold and on backups.

    A project offers its annotators `labels` as well as those that the documents have.
    """
    layout = _layout(format)
    write = import_module(f"{__name__}.{layout.module}").write
    main = main_file(format, out)
    is_file = main == out
    if main and main.is_symlink() and main.is_file():
        main = main.resolve()
    folder, name = (main.parent, main.name) if main else (out, "")
    guarded = layout.is_project or is_project_file(folder / name)
    with staged(folder, name, guarded=guarded, record=not is_file, force=force) as stage:
        target = Target(stage.path / name, lang, labels)
        write(_with_distinct_ids(documents), target)
    return [f"{format}: {message}" for message in target.messages()] + stage.messages


def _layout(format: str) -> _Layout:
    if format not in _LAYOUTS:
        raise InputError(f"unknown format {format!r}: use one of {', '.join(FORMATS)}")
    return _LAYOUTS[format]


def is_project(format: str) -> bool:
    return _layout(format).is_project


def main_file(format: str, out: Path) -> Path | None:
    """`out` itself or a file in it; None for formats with a file for each document."""
    layout = _layout(format)
    if not layout.main_file:
        return None
    # The dot of batch.2 or 2024.05 starts no suffix.
    names_a_file = not layout.needs_suffix or out.suffix[1:2].isalpha()
    is_file = not out.is_dir() if out.exists() else names_a_file
    return out if is_file else out / layout.main_file


def _with_distinct_ids(documents: Iterable[Document]) -> Iterator[Document]:
    seen = set()
    for document in documents:
        if document.id in seen:
            raise InputError(f"two documents have the id {document.id!r}")
        seen.add(document.id)
        yield document
