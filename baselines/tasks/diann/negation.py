"""DIANN's negation scopes."""

from collections.abc import Sequence
from typing import NamedTuple

from baselines.records import Mention, Span


class Scope(NamedTuple):
    span: Span
    cue: Span


def find_scopes(text: str, mentions: Sequence[Mention], lang: str) -> list[Scope]:
    """Scopes in text order. They do not overlap, and each holds its cue and whole mentions."""
    return []
