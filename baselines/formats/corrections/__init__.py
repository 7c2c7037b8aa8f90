"""The way back: the documents that people have checked in brat, Label Studio or doccano."""

from collections.abc import Collection
from pathlib import Path

from baselines.errors import InputError
from baselines.formats.corrections import brat, doccano, label_studio
from baselines.formats.corrections.checked import Corrected, Finished
from baselines.formats.corrections.items import Item, read_items
from baselines.formats.exports.fingerprints import RECORD
from baselines.formats.notes import files_under

__all__ = ["Corrected", "is_corrected_export", "read_corrected"]

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson", ".zip")


def is_corrected_export(path: Path) -> bool:
    """Whether the path is for `read_corrected`, going by file names alone."""
    if not path.is_dir():
        return path.suffix.lower() in _JSON_SUFFIXES
    return (path / RECORD).is_file() or any(files_under(path, [".ann"]))


def read_corrected(path: Path, finished: Collection[str] = ()) -> Corrected:
    """A brat folder, or a Label Studio or doccano export, less what nobody has checked.

    `finished` names documents that were checked and needed no change: ids, file names or
    patterns such as `*`. Label Studio needs none, since it records what was submitted.
    """
    if not path.exists():
        raise InputError("no such file or folder", path)
    if path.is_dir():
        return brat.read(path, Finished(finished))
    items = list(read_items(path))
    if not items:
        raise InputError("holds no documents", path)
    if any(map(_is_from_label_studio, items)):
        return label_studio.read(path, items)
    return doccano.read(path, items, Finished(finished))


def _is_from_label_studio(item: Item) -> bool:
    return isinstance(item.fields.get("data"), dict) or "annotation_id" in item.fields
