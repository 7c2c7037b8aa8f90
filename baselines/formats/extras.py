"""Libraries that only one format needs."""

from collections.abc import Iterator
from contextlib import contextmanager

from baselines.errors import InputError


@contextmanager
def needing(library: str, purpose: str) -> Iterator[None]:
    """Round an import: a missing library gets its install command."""
    try:
        yield
    except ImportError as error:
        raise InputError(f"{purpose} needs one more library: pip install {library}") from error
