"""The way back: the documents that people have checked in brat, Label Studio or doccano."""

from collections.abc import Collection
from itertools import chain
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
    """Whether the path is for `read_corrected`, going by file names alone.

    A task's split is not, although it may hold brat folders, one for each language.
    """
    if not path.is_dir():
        return path.suffix.lower() in _JSON_SUFFIXES
    records = chain((up / RECORD for up in path.resolve().parents), path.rglob(RECORD))
    return any(chain(map(Path.is_file, records), path.glob("*.ann"), _loose_exports(path)))


def _loose_exports(folder: Path) -> list[Path]:
    """A folder of JSON files, such as doccano's download once it is unpacked."""
    names = list(files_under(folder, [*_JSON_SUFFIXES, ".ann", ".txt"]))
    paths = [folder / name for name in names if name.lower().endswith(_JSON_SUFFIXES)]
    return paths if len(paths) == len(names) else []


def read_corrected(path: Path, finished: Collection[str] = ()) -> Corrected:
    """A brat folder, or a Label Studio or doccano export, less what nobody has checked.

    `finished` names documents that were checked and needed no change: ids, file names or
    patterns such as `*`. Label Studio needs none, since it records what was submitted.
    """
    if not path.exists():
        raise InputError("no such file or folder", path)
    files = _loose_exports(path) if path.is_dir() else [path]
    if not files:
        return brat.read(path, Finished(finished))
    items = [item for file in files for item in read_items(file)]
    if not items:
        raise InputError("holds no documents", path)
    if any(map(_is_from_label_studio, items)):
        return label_studio.read(path, items)
    return doccano.read(path, items, Finished(finished))


def _is_from_label_studio(item: Item) -> bool:
    return isinstance(item.fields.get("data"), dict) or "annotation_id" in item.fields
