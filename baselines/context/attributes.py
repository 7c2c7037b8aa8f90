"""The ten attributes of ShARe/CLEF 2014 task 2, in the order of its templates."""

import re
from collections.abc import Iterable

NO_CUI = "CUI-less"
CUI = re.compile(r"C\d{7}")

VALUES: dict[str, tuple[str, ...]] = {
    "negation": ("no", "yes"),
    "subject": ("patient", "family_member", "donor_family_member", "donor_other", "other", "null"),
    "uncertainty": ("no", "yes"),
    "course": (
        "unmarked", "changed", "increased", "decreased", "improved", "worsened", "resolved",
    ),
    "severity": ("unmarked", "slight", "moderate", "severe"),
    "conditional": ("false", "true"),
    "generic": ("false", "true"),
    "body_location": ("null", NO_CUI),
    "doctime": ("unknown", "before", "after", "overlap", "before_overlaps"),
    "temporal_expression": ("none", "date", "time", "duration", "set"),
}  # fmt: skip
"""The default comes first. A body location may also be a CUI."""

NAMES = tuple(VALUES)
DEFAULTS = {name: values[0] for name, values in VALUES.items()}
(NEGATION, SUBJECT, UNCERTAINTY, COURSE, SEVERITY, CONDITIONAL, GENERIC, BODY_LOCATION, DOCTIME,
 TEMPORAL_EXPRESSION) = range(len(NAMES))  # fmt: skip

_SPELLINGS = {name: {value.lower(): value for value in values} for name, values in VALUES.items()}


def cui_of(codes: Iterable[str]) -> str:
    return next((code.upper() for code in codes if CUI.fullmatch(code.upper())), NO_CUI)


def known_value(attribute: str, written: str) -> str | None:
    """The value in our own spelling, or None if the attribute has no such value."""
    if attribute == "body_location" and CUI.fullmatch(written.upper()):
        return written.upper()
    return _SPELLINGS[attribute].get(written.lower())
