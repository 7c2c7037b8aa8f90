"""Finding texts and gold files in a split's folder."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from baselines.errors import InputError
from baselines.formats.files import read_utf8
from baselines.formats.notes import check_size, files_under
from baselines.records import Document

_CONTROL_OR_UNDECODED = re.compile(r"[\x00-\x1f\ud800-\udfff]")


def require(path: Path) -> Path:
    if not path.exists():
        raise InputError("no such file or folder", path)
    return path


def files_in(folder: Path, ending: str) -> list[Path]:
    """Sorted by stem, in any letter case, without the hidden files that macOS leaves."""
    paths = folder.iterdir() if folder.is_dir() else ()
    found = [p for p in paths if p.name.lower().endswith(ending.lower()) and p.name[0] != "."]
    return sorted(found, key=lambda path: (path.stem, path.name))


def find_files(path: Path, ending: str, subfolders: Sequence[str]) -> list[Path]:
    """Those in the first subfolder that has any, or else in the folder itself."""
    places = (path / subfolder for subfolder in (*subfolders, ""))
    return next(filter(None, (files_in(place, ending) for place in places)), [])


def text_files(path: Path, subfolders: Sequence[str], *, nested: bool = False) -> dict[str, Path]:
    """By document id. `path` is a split, a folder of texts or one text."""
    if require(path).is_file():
        if path.suffix.lower() != ".txt":
            raise InputError("expected a folder of .txt files", path)
        return {path.stem: path}
    found = find_files(path, ".txt", subfolders)
    folder = found[0].parent if found else path
    files: dict[str, Path] = {}
    for name in files_under(folder, [".txt"]) if nested else (file.name for file in found):
        id, file = name[: -len(".txt")], folder / name
        if _CONTROL_OR_UNDECODED.search(id):
            raise InputError(f"the file name {name!r} cannot be a document's id", folder)
        if (first := files.setdefault(id, file)) != file:
            raise InputError(f"two documents have the id {id!r}: see {first.name}", file)
    if not files:
        places = "".join(f" or in {subfolder}/" for subfolder in subfolders)
        raise InputError(f"no .txt files in this folder{places}", path)
    return dict(sorted(files.items()))


def read_texts(
    path: Path,
    subfolders: Sequence[str],
    read: Callable[[Path], str] = read_utf8,
    *,
    nested: bool = False,
) -> list[Document]:
    files = text_files(path, subfolders, nested=nested)
    for file in files.values():
        check_size(file.stat().st_size, file)
    return [Document(id, read(file)) for id, file in files.items()]


def texts_if_any(split: Path, subfolders: Sequence[str]) -> dict[str, str]:
    """For checking a submission, which goes ahead without them."""
    try:
        places = (split / name for name in subfolders if (split / name).is_dir())
        return {id: text for place in places for id, text, _, _ in read_texts(place, ())}
    except InputError:
        return {}


def gold_file(path: Path, ending: str, subfolders: Sequence[str] = ()) -> Path:
    """`path` itself, or the one file with that ending in the split."""
    if not require(path).is_dir():
        return path
    found = find_files(path, ending, subfolders)
    if not found:
        raise InputError(f"no gold file (*{ending}) in this folder", path)
    if len(found) > 1:
        raise InputError(f"several gold files: {', '.join(file.name for file in found)}", path)
    return found[0]
