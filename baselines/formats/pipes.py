"""Pipes as files, for the readers that look at their input twice."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def spooled(pipe: BinaryIO, name: str, start: bytes = b"") -> Iterator[Path]:
    """A private, temporary copy. `start` is what has been read of the pipe already."""
    with tempfile.TemporaryDirectory() as folder:
        with Path(folder, name).open("wb") as copy:
            copy.write(start)
            shutil.copyfileobj(pipe, copy)
        yield Path(folder, name)
