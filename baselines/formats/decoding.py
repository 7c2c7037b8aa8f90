"""Users' bytes as text: UTF-8, UTF-16 with a byte order mark, or Windows-1252."""

from collections.abc import Iterator
from pathlib import Path

from baselines.errors import InputError

_BLOCK = 1 << 20
_NOT_TEXT = "not text in UTF-8, UTF-16 with a byte order mark, or Windows-1252: save it as UTF-8"


def decode(data: bytes, origin: Path | str) -> str:
    """The text with its line ends as they are, and without a leading byte order mark."""
    return _read(data, origin)[0]


def _read(data: bytes, origin: Path | str) -> tuple[str, str]:
    try:
        text, encoding = data.decode().removeprefix("\ufeff"), "utf-8"
    except UnicodeDecodeError:
        # Importing this takes longer than tagging a note, so UTF-8 does without.
        from bs4.dammit import UnicodeDammit

        read = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
        text, encoding = read.unicode_markup or "", read.original_encoding or ""
    is_binary = "\0" in text and text.count("\0") > 2 + len(text) // 1000
    if is_binary or not encoding.startswith(("utf-", "cp1252")):
        raise InputError(_NOT_TEXT, origin)
    return text, encoding


def stream_lines(path: Path) -> Iterator[str]:
    """The lines of a file of any size, with their ends."""
    with path.open("rb") as binary:
        while block := binary.read(_BLOCK) + binary.readline(_BLOCK):
            if not block.isascii() or b"\0" in block:
                break
    # The block may end in the middle of a UTF-16 line break.
    encoding = _read(block + b" " * (len(block) % 2), path)[1]
    with path.open(encoding=encoding, newline="") as file:
        try:
            yield file.readline().removeprefix("\ufeff")
            yield from file
        except UnicodeError as error:
            raise InputError("damaged, or in mixed encodings: save it as UTF-8", path) from error
