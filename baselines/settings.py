"""The engine's switches, and reading them from a TOML table."""

import dataclasses
import difflib
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, Self, get_args, get_origin

from baselines.errors import InputError

Case = Literal["auto", "short", "ignore", "exact"]
Calibrate = Literal["off", "spans", "codes"]
FuzzyMetric = Literal["levenshtein", "jaro-winkler"]


@dataclasses.dataclass(frozen=True)
class Options:
    """A set of checked options. Fields are bools, numbers, strings, literals or string tuples."""

    def updated(self, changes: Mapping[str, Any], origin: Path | str | None = None) -> Self:
        kinds = {field.name: field.type for field in dataclasses.fields(self)}
        for key, value in changes.items():
            if key not in kinds:
                close = difflib.get_close_matches(key, kinds, 1)
                hint = f"did you mean {close[0]!r}?" if close else f"use {', '.join(kinds)}"
                raise InputError(f"unknown setting {key!r}: {hint}", origin)
            if expected := _unmet_expectation(kinds[key], value):
                raise InputError(f"{key} must be {expected}, not {value!r}", origin)
        frozen = {k: tuple(v) if isinstance(v, list) else v for k, v in changes.items()}
        return dataclasses.replace(self, **frozen)


def _unmet_expectation(kind: Any, value: Any) -> str | None:
    if get_origin(kind) is Literal:
        met, expected = value in get_args(kind), "one of " + ", ".join(get_args(kind))
    elif get_origin(kind) is tuple:
        met = isinstance(value, list | tuple) and all(isinstance(item, str) for item in value)
        expected = "a list of strings"
    elif kind is float:
        met = isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= 1
        expected = "a number from 0 to 1"
    elif kind is int:
        met, expected = type(value) is int and value >= 0, "a whole number, 0 or more"
    else:
        met, expected = isinstance(value, kind), "true or false" if kind is bool else "a string"
    return None if met else expected


@dataclasses.dataclass(frozen=True)
class Settings(Options):
    """How a tagger matches. docs/matching.md describes each switch."""

    case: Case = "auto"
    nested: bool = False
    min_score: float = 0.0
    context: bool = False
    fuzzy: bool = False
    fuzzy_metric: FuzzyMetric = "levenshtein"
    fuzzy_threshold: float = 0.0
    """0 stands for the metric's own default."""
    variants: bool = False
    window: int = 0
    """How many words a gapped match may span; 0 switches gapped matches off."""
    short_forms: bool = False
    calibrate: Calibrate = "off"
    respell: bool = False
    acronyms: bool = False
    grow: int = 0
    """How many words a span may reach past its anchor; 0 switches learned boundaries off."""
    head_words: bool = False
    keep_terms: bool = False
    misspellings: bool = False
    anchor_lists: tuple[str, ...] = ()
    hint_lists: tuple[str, ...] = ()


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text("utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InputError(f"not valid TOML: {error}", path) from error
