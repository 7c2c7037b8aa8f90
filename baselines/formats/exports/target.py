"""What a writer is given: where to write, and a tally of what its format cannot hold."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum
from pathlib import Path

from baselines.records import Document


class Loss(Enum):
    ATTRIBUTES = "attributes cannot be held; mentions written without theirs"
    CODES = "codes cannot be held; mentions written without theirs"
    RELATIONS = "relations cannot be held; left out"
    FRAGMENTS = "discontinuous mentions cannot be held; written as one span with their gaps"
    OVERLAPS = "overlapping mentions cannot be held; left out in favour of a longer one"
    ENTS = "doc.ents cannot hold overlaps; mentions that are only in doc.spans['sc']"
    BLANK_DOCUMENTS = "documents with no text cannot be imported; left out"
    BLANK_MENTIONS = "mentions with no text cannot be held; left out"
    CONTROLS = "XML cannot hold control characters; replaced with spaces"
    SPACES_IN_CODES = "a code cannot hold spaces; codes written with _ instead"
    FILE_NAMES = "some ids are not safe and distinct as file names; files named otherwise"


class Target:
    def __init__(self, path: Path, lang: str, labels: Iterable[str]):
        self.path = path
        self.lang = lang
        self.labels = labels
        self.losses: Counter[Loss] = Counter()
        self.notes: list[str] = []

    def count_losses(self, document: Document, *kinds: Loss) -> None:
        """Count what the document has of these kinds, which the format has no place for."""
        for kind in kinds:
            if kind is Loss.RELATIONS:
                self.losses[kind] += len(document.relations)
            else:
                field = kind.name.lower()
                self.losses[kind] += sum(bool(getattr(m, field)) for m in document.mentions)

    def messages(self) -> list[str]:
        losses = [f"{kind.value}: {self.losses[kind]:,}" for kind in Loss if self.losses[kind]]
        return losses + self.notes
