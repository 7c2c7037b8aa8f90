"""A progress bar, on a terminal only."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_QUIET_SECONDS = 0.5
_SECONDS_BETWEEN_FRAMES = 0.1


@contextmanager
def progress(title: str, total: Callable[[], int | None]) -> Iterator[Callable[[int], None]]:
    """A function to call with the amount done. Short work shows no bar, and never loads Rich."""
    due = time.monotonic() + _QUIET_SECONDS
    bar = None

    def show(done: int) -> None:
        nonlocal bar, due
        if time.monotonic() < due or not sys.stderr.isatty():
            return
        if bar is None:
            from rich.console import Console
            from rich.progress import Progress

            # Without a refreshing thread, workers can be forked safely.
            bar = Progress(
                console=Console(stderr=True),
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
            )
            stack.enter_context(bar).add_task(title, total=total())
        bar.update(bar.task_ids[0], completed=done, refresh=True)
        due = time.monotonic() + _SECONDS_BETWEEN_FRAMES

    with ExitStack() as stack:
        yield show
