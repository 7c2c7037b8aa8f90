"""File names for document ids: inside the output folder, and distinct on any file system."""

import hashlib
import re
import unicodedata
from pathlib import Path

from baselines.formats.exports.target import Loss, Target

# Leaves room for a hash, a suffix and a backup's suffix within the usual 255 bytes.
_LONGEST_PART = 200
_LONGEST_PATH = 800
_UNSAFE = re.compile(r'[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff/\\:*?"<>|]|^[.\s]|[.\s]$')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_PROJECT_FILE = re.compile(r"\.(txt|ann|conf|xmi|xml|sha256|bak)/", re.IGNORECASE)


class FileNames:
    """An id such as `ward/note1` keeps its folders. One that has to change gains its hash."""

    def __init__(self, target: Target):
        self._target = target
        self._taken: set[str] = set()

    def stem_for(self, document_id: str) -> Path:
        """The path of the document's files, less their suffix, in a folder that exists."""
        name = document_id
        if not _is_safe(name) or _folded(name) in self._taken:
            self._target.losses[Loss.FILE_NAMES] += 1
        while not _is_safe(name) or _folded(name) in self._taken:
            digest = hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()[:10]
            name = f"{_UNSAFE.sub('_', document_id.replace('.', '_'))[:40]}-{digest}"
        self._taken.add(_folded(name))
        path = self._target.path / name
        if "/" in name:
            path.parent.mkdir(parents=True, exist_ok=True)
        return path


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()


def _is_safe(name: str) -> bool:
    return (
        all(map(_is_safe_part, name.split("/")))
        and len(name.encode()) <= _LONGEST_PATH
        and not _PROJECT_FILE.search(name)
    )


def _is_safe_part(part: str) -> bool:
    if _UNSAFE.search(part) or _WINDOWS_DEVICE.match(part):
        return False
    return 0 < len(part.encode()) <= _LONGEST_PART
