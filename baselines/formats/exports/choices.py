"""What a project offers its annotators: labels with their colours, attributes with their values."""

from collections import defaultdict
from collections.abc import Iterable

from baselines.formats.exports.spans import UNLABELLED, label_of
from baselines.records import Document

PALETTE = ("#7fb8f0", "#f5b861", "#86d19a", "#d7a3e8", "#f29b9b", "#72d0d0", "#d6cf66", "#b9b3a6")

# People must be able to choose a value that the tagger never gave. Defaults are left unmarked.
ATTRIBUTE_VALUES = {
    "negation": ("yes",),
    "uncertainty": ("yes",),
    "subject": ("family_member", "donor_family_member", "donor_other", "other", "null"),
    "course": ("changed", "increased", "decreased", "improved", "worsened", "resolved"),
    "severity": ("slight", "moderate", "severe"),
    "conditional": ("true",),
    "generic": ("true",),
    "doctime": ("before", "after", "overlap", "before_overlaps"),
    "temporal_expression": ("date", "time", "duration", "set"),
}


class Choices:
    """Collected while the documents stream past."""

    def __init__(self, labels: Iterable[str]) -> None:
        self._labels = {label.strip() or UNLABELLED for label in labels}
        self._values: defaultdict[str, set[str]] = defaultdict(set)
        self.relations: set[str] = set()
        self.has_codes = False

    def add(self, document: Document) -> None:
        self.relations.update(relation.type for relation in document.relations)
        for mention in document.mentions:
            self._labels.add(label_of(mention))
            self.has_codes |= bool(mention.codes)
            for name, attribute in mention.attributes.items():
                self._values[name].add(attribute["value"])

    def colours(self) -> dict[str, str]:
        """By label. A project with no mention yet still needs one label."""
        labels = sorted(self._labels) or [UNLABELLED]
        return {label: PALETTE[at % len(PALETTE)] for at, label in enumerate(labels)}

    def attributes(self) -> dict[str, list[str]]:
        values = dict(self._values)
        if values:
            values.setdefault("negation", set())
        return {
            name: list(dict.fromkeys([*ATTRIBUTE_VALUES.get(name, ()), *sorted(values[name])]))
            for name in sorted(values)
        }
