"""Dictionary and gazetteer taggers for clinical text."""

from typing import TYPE_CHECKING, Any

from baselines.errors import InputError
from baselines.records import Document, Mention, Relation
from baselines.version import VERSION as __version__

if TYPE_CHECKING:
    from baselines.tagger import Tagger

__all__ = ["Document", "InputError", "Mention", "Relation", "Tagger", "__version__"]


def __getattr__(name: str) -> Any:
    # NumPy loads only when a tagger is wanted, so that `baselines --help` starts at once.
    if name == "Tagger":
        from baselines.tagger import Tagger

        return Tagger
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
