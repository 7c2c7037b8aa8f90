"""The one error that bad input raises."""

from pathlib import Path


class InputError(ValueError):
    """A fault in what the user gave, with the file and line where they are known."""

    def __init__(self, cause: str, path: Path | str | None = None, line: int | None = None):
        place = "" if path is None else f"{path}: " if line is None else f"{path}, line {line}: "
        super().__init__(place + cause)
