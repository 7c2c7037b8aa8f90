"""Where the `baselines` program starts.

Loading Typer takes as long as the whole of `baselines tag` on one note, so a plainly written `tag`
goes straight to work. Every other command line, and all help, is Typer's.
"""

import gc
import os
import sys

from baselines.errors import InputError
from baselines.tag_command.request import parse_plain


def main() -> None:
    request = parse_plain(sys.argv[2:]) if sys.argv[1:2] == ["tag"] else None
    if request is None:
        from baselines import cli

        cli.main()
        return
    # Tagging does no linear algebra, and entries and mentions form no cycles to collect.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Arrow's own allocator keeps what it has freed, so memory would grow with a Parquet file.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    gc.set_threshold(1_000_000)
    try:
        from baselines.tag_command.run import run

        run(request)
    except (InputError, OSError, KeyboardInterrupt) as error:
        # Python flushes once more at exit, which would fail again on a closed pipe or a full disk.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(_farewell(error))
    gc.freeze()


def _farewell(error: BaseException) -> str | int:
    if isinstance(error, KeyboardInterrupt | BrokenPipeError):
        return 130 if isinstance(error, KeyboardInterrupt) else 1
    if isinstance(error, OSError) and error.strerror:
        place = error.filename2 or error.filename
        return f"error: {f'{place}: ' if place else ''}{error.strerror}"
    return f"error: {error}"
