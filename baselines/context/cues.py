"""Cues, from the shipped lists and from users' files."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from baselines.context.attributes import NAMES, NO_CUI, VALUES, known_value
from baselines.context.grammar import grammar_for
from baselines.context.patterns import check_context, expand
from baselines.errors import InputError
from baselines.resources import shipped_list, shipped_rows, shipped_words

COLUMNS = ("phrase", "attribute", "value", "direction", "reach")
DIRECTIONS = ("forward", "backward", "both", "answer", "heading", "fallback")
REACHES = ("list", "sentence", "paragraph", "section")
STOP, PSEUDO = "stop", "pseudo"
BY_DATE = "by_date"
"""A DocTime that depends on how the cue's date compares with the report's."""
MAX_REACH = 100

_DEFINE, _ALL = "define", "all"
_ANATOMY_REACH = "5"
_SHIPPED = ("cues", "sections", "times")


class Cue(NamedTuple):
    """One row: phrases that act alike."""

    phrases: Sequence[str]
    attribute: str
    value: str
    direction: str = "forward"
    reach: str = "sentence"


Row = tuple[int | None, Sequence[str]]
Sets = dict[str, list[str]]


def load_cues(lang: str, files: Sequence[Path] = (), shipped: bool = True) -> list[list[Cue]]:
    """Layers of cues. A later layer replaces what earlier ones say about the same phrase."""
    sets: Sets = {"<month>": list(grammar_for(lang).months)}
    layers = [_shipped_cues(lang, sets)] if shipped else []
    layers += [_parse(_read_rows(path), sets, path) for path in files]
    if not any(layers):
        hint = f"none ship for {lang!r}" if shipped else "the shipped ones are off"
        raise InputError(f"context needs cues, and {hint}: give a file of your own")
    return layers


def _shipped_cues(lang: str, sets: Sets) -> list[Cue]:
    cues = []
    for name in _SHIPPED:
        rows = [(None, row) for row in shipped_rows(name, lang)]
        cues += _parse(rows, sets, shipped_list(name, lang))
    if anatomy := shipped_words("anatomy", lang):
        cues.append(Cue(anatomy, "body_location", NO_CUI, "both", _ANATOMY_REACH))
    return cues


def _read_rows(path: Path) -> list[Row]:
    from baselines.formats.tables import read_table

    table = read_table(path, COLUMNS[:3])
    rows: list[Row] = [(line, [row.get(name, "") for name in COLUMNS]) for line, row in table]
    if not rows:
        raise InputError("no cues under the header", path)
    return rows


def _parse(rows: Iterable[Row], sets: Sets, path: Path | None) -> list[Cue]:
    cues: list[Cue] = []
    for line, cells in rows:
        pattern, *rest = (cell.strip() for cell in [*cells, *[""] * len(COLUMNS)][: len(COLUMNS)])
        attributes, value, direction, reach = map(str.lower, rest)
        try:
            phrases = _phrases(pattern, sets)
            if attributes == _DEFINE:
                sets.setdefault(f"<{value.strip('<>')}>", []).extend(phrases)
                continue
            names = NAMES if attributes == _ALL else attributes.replace(",", " ").split()
            for name in names or [""]:
                cues.append(_checked(Cue(phrases, name, value, direction, reach)))
        except ValueError as error:
            raise InputError(f"cue {pattern!r}: {error}", path, line) from error
    return cues


def _phrases(pattern: str, sets: Sets) -> list[str]:
    phrases = expand(pattern, sets)
    if not (phrases and any(map(str.isalnum, pattern))):
        raise ValueError("a phrase needs at least one word")
    check_context(phrases)
    return phrases


def _checked(cue: Cue) -> Cue:
    phrases, attribute, written, direction, reach = cue
    if attribute not in VALUES:
        raise ValueError(f"unknown attribute {attribute!r}: use {', '.join(NAMES)}")
    special = (STOP, PSEUDO, BY_DATE) if attribute == "doctime" else (STOP, PSEUDO)
    value = written if written in special else known_value(attribute, written)
    if value is None:
        allowed = ", ".join([*VALUES[attribute], *special])
        raise ValueError(f"{attribute} has no value {written!r}: use {allowed}")
    direction = direction or ("both" if value == STOP else "forward")
    if direction not in DIRECTIONS:
        raise ValueError(f"unknown direction {direction!r}: use {', '.join(DIRECTIONS)}")
    reach = reach or ("section" if direction == "heading" else "sentence")
    if reach not in REACHES and not (reach.isdecimal() and int(reach) <= MAX_REACH):
        allowed = f"a number of words up to {MAX_REACH}, or {', '.join(REACHES)}"
        raise ValueError(f"unknown reach {reach!r}: use {allowed}")
    return Cue(phrases, attribute, value, direction, reach)
