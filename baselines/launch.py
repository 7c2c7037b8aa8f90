"""Where the `baselines` program starts and ends."""

import gc
import os
import sys

from baselines.errors import InputError
from baselines.tag_command.request import parse_plain

_OBJECTS_BETWEEN_COLLECTIONS = 500_000
_INTERRUPTED = 130


def main() -> None:
    # The matrices are too small to share out, and one thread adds up the same way everywhere.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Arrow's own allocator keeps what it has freed, so memory would grow with a Parquet file.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # Entries and mentions are many and form no cycles, so frequent collections only cost time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        try:
            _dispatch(sys.argv[1:])
        finally:
            gc.freeze()
            sys.stdout.flush()
    except (InputError, OSError, KeyboardInterrupt) as error:
        # Python flushes once more at exit, which would fail again on a closed pipe or a full disk.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(_farewell(error))


def _dispatch(arguments: list[str]) -> None:
    """Loading Typer takes as long as tagging a note, so a plainly written `tag` goes without it."""
    if arguments[:1] == ["tag"] and (request := parse_plain(arguments[1:])):
        from baselines.tag_command.run import run

        run(request)
    else:
        from baselines.cli import app

        app(arguments, prog_name="baselines")


def _farewell(error: BaseException) -> str | int:
    if isinstance(error, KeyboardInterrupt | BrokenPipeError):
        return _INTERRUPTED if isinstance(error, KeyboardInterrupt) else 1
    if isinstance(error, OSError) and error.strerror:
        place = error.filename2 or error.filename
        return f"error: {f'{place}: ' if place else ''}{error.strerror}"
    return f"error: {error}"
