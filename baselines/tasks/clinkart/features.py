"""Candidate links between a value and a word, each described by readable features."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from baselines.tasks.clinkart.phrases import LINE_BREAK, Parse, Part
from baselines.tasks.clinkart.values import Value
from baselines.tasks.clinkart.wordlists import QUALITATIVE

_REACH_BACK, _REACH_AHEAD = 24, 18
_TESTS = frozenset({"head", "test", "exam", "measure", "dimension", "acronym", "testlike", "sign"})
_SYMBOLS = {
    **{mark: mark for mark in "(),;:/-"},
    LINE_BREAK: ";",
    "value": "V",
    "and": "&",
    "of": "o",
    "for": "f",
    "to": "t",
    "with": "w",
    "preposition": "p",
    "between": "p",
    "copula": "=",
    "verb": "v",
    "clause": "c",
    "all": "a",
    "reference": "r",
    "respectively": "R",
}


class Candidate(NamedTuple):
    value: int
    """An index into the sentence's parts, like `phrase`."""
    phrase: int
    word: int
    pattern: str
    features: list[str]


def bucket(count: int) -> int:
    return count if count < 4 else 4 if count < 6 else 6 if count < 10 else 10


def symbols_of(parts: Sequence[Part]) -> str:
    """One letter for each part: T a likely test, F a finding, G a carrier, N another phrase."""
    return "".join(map(_symbol, parts))


def _symbol(part: Part) -> str:
    if part.head is None:
        return _SYMBOLS.get(part.kind, ".")
    if part.kind in _TESTS:
        return "T"
    return {"finding": "F", "carrier": "G", "change": "G"}.get(part.kind, "N")


_P = "[TFGN]"
_TAIL = rf"(?:[optf/.-]{{1,2}}{_P}){{0,3}}"
_ASIDE = r"(?:\([^()]{0,8}\))?"
_ITEM = rf"{_P}{_TAIL}{_ASIDE}"
_LIST = rf"{_TAIL}{_ASIDE}(?:[,&]{{1,2}}{_ITEM})"
_JOIN = r"[,:(.\-]{0,3}a?c?(?:[=vw]{1,3}G?=?)?[ot]?:?"
# What lies between a test and a later value, or a value and a later test. The first match names it.
_TEST_FIRST = {
    "adjacent": r"",
    "marked": r"[:(.\-]{1,3}",
    "comma": r",",
    "joined": _JOIN,
    "abbreviated": rf"\({_P}{_TAIL}\){_JOIN}",
    "bracketed": rf"{_TAIL}\){_JOIN}",
    "complemented": rf"{_TAIL}{_ASIDE}{_JOIN}",
    "coordinated": rf"{_LIST}{{0,12}}{_JOIN}",
    "repeated": rf"{_TAIL}{_JOIN}p?V(?:{_TAIL}[,&t(p]{{1,2}}o?V){{0,4}}{_TAIL}[,&t(p]{{1,2}}o?",
    "described": r"[^TFV;]*",
}
_VALUE_FIRST = {
    "value-first": r"",
    "value-of": r"[o=]{1,2}",
    "value-for": r"G?[ft]:?",
    "value-for-list": rf"G?[ft]:?{_ITEM}(?:[,&]{{1,2}}f?{_ITEM}){{0,12}}[,&(]{{1,2}}f?",
    "value-first-list": rf"[o=]{{0,2}}{_ITEM}(?:[,&]{{1,2}}{_ITEM}){{0,12}}[,&(]{{1,2}}",
    "value-then": r"[^TFV;,&()]*",
}
_PATTERNS = [
    re.compile("|".join(f"(?P<{name.replace('-', '_')}>{rule})" for name, rule in rules.items()))
    for rules in (_TEST_FIRST, _VALUE_FIRST)
]


def _family(value: Value, units: Sequence[str]) -> str:
    if value.rule in QUALITATIVE or value.rule == "signs":
        return "weak" if value.rule in ("level", "quality") else "verdict"
    if not units:
        return "bare"
    if (units[0] == "length" and len(units) < 2) or value.rule == "size" or units[-1] == "length":
        return "size"
    if units[0] in ("time", "dose") or units[:2] == ("temperature", "time"):
        return "time"
    return "amount" if units[0] in ("mass", "volume", "amount") and len(units) == 1 else "measured"


class Describer:
    def __init__(self, parse: Parse):
        self._words, self._kinds, self._parts = parse
        self._symbols = symbols_of(parse.parts)

    def candidates(self) -> Iterator[Candidate]:
        parts = self._parts
        described = {
            at: [(word, self._word_features(at, word)) for word in self._eligible(part)]
            for at, part in enumerate(parts)
            if part.head is not None
        }
        for at, part in enumerate(parts):
            if part.value is None:
                continue
            units = self._units(at)
            family = _family(part.value, units)
            own = self._value_features(at, part.value, family, units)
            for other in range(max(at - _REACH_BACK, 0), min(at + _REACH_AHEAD, len(parts))):
                if other not in described:
                    continue
                pattern, path = self._path_features(at, other, family)
                if not pattern and not self._is_worth_a_look(at, other):
                    continue
                side = "before" if other < at else "after"
                for word, (role, features) in described[other]:
                    stem = self._words[word].stem
                    joint = [
                        f"{role} & {family}",
                        f"{role} & {family} & {side}",
                        f"{role} & {pattern}",
                        f"{role} & units={'/'.join(units)}",
                        f"word={stem} & {family}",
                        f"{self._context(other, -1)} word & {pattern}",
                        f"word {self._context(other, 1)} & {pattern}",
                    ]
                    yield Candidate(at, other, word, pattern, [*own, *path, *features, *joint])

    def _is_worth_a_look(self, value: int, phrase: int) -> bool:
        between = self._symbols[phrase + 1 : value]
        if phrase > value:
            return self._symbols[phrase] in "TF" and "V" not in self._symbols[value + 1 : phrase]
        return between.count("V") <= (3 if self._symbols[phrase] in "TF" else 0)

    def _eligible(self, part: Part) -> list[int]:
        return [
            at
            for at in range(part.first, part.stop)
            if at == part.head
            or (
                self._kinds[at] not in ("modifier", "code") and self._words[at].written[0].isalpha()
            )
        ]

    def _context(self, at: int, step: int) -> str:
        return self._parts[at + step].kind if 0 <= at + step < len(self._parts) else "edge"

    def _units(self, at: int) -> tuple[str, ...]:
        """Its own, or those of the value that it is coordinated with, as in "20 and 33 mm"."""
        value = self._parts[at].value
        if value and not value.units and value.rule == "number":
            if found := re.match("(?:,V){0,3}[&t]V", self._symbols[at + 1 : at + 9]):
                last = self._parts[at + found.end()].value
                return last.units if last else ()
        return value.units if value else ()

    def _value_features(
        self, at: int, value: Value, family: str, units: Sequence[str]
    ) -> list[str]:
        words = self._words[value.first : value.stop]
        shape = re.sub(r"\d", "0", " ".join(word.stem for word in words))
        before, after = self._context(at, -1), self._context(at, 1)
        near = {part.kind for part in self._parts[max(at - 5, 0) : at]}
        return [
            f"value={shape}",
            f"value last={re.sub('[0-9]+', '0', words[-1].stem)}",
            f"rule={value.rule}",
            f"rule={value.rule} & {family}",
            f"units={'/'.join(units)}",
            f"value is {family}",
            f"{before} value",
            f"{before} {family}",
            f"{self._context(at, -2)} {before} value",
            f"value {after}",
            f"{family} {after}",
            f"{family} starts with {words[0].kind}",
            *(
                f"{kind} near {family}"
                for kind in sorted(near & {"drug", "treatment", "date", "reference"})
            ),
        ]

    def _word_features(self, at: int, index: int) -> tuple[str, list[str]]:
        part, word, kind = self._parts[at], self._words[index], self._kinds[index]
        position = "head" if index == part.head else "inner"
        role = f"{position} {kind}"
        before, after = self._context(at, -1), self._context(at, 1)
        left = self._kinds[index - 1] if index > part.first else "start"
        right = self._kinds[index + 1] if index + 1 < part.stop else "end"
        features = [
            position,
            role,
            f"{position} {self._symbols[at]}",
            f"word={word.stem}",
            f"{position} in {left} _ {right}" if position == "inner" else f"head then {right}",
            f"{position} after {left}",
            f"{position} first={index == part.first} last={index + 1 == part.stop}",
            f"{before} phrase",
            f"phrase {after}",
            f"{before} {self._symbols[at]}",
            f"capital={word.written[0].isupper()} & {kind}",
        ]
        if word.size > 1:
            features.append(f"{position} at {word.place} of a term")
        if before in ("of", "for", "to", "preposition", "/", "("):
            features.append(f"{self._context(at, -2)} {before} phrase")
            features.append(f"{self._symbols[max(at - 2, 0) : at + 1]} ends in phrase")
        if after in ("of", "for", "/", "(", ":"):
            features.append(f"{self._symbols[at : at + 3]} starts with phrase")
            features.append(f"{kind} {after} {self._context(at, 2)}")
        return role, features

    def _path_features(self, value: int, phrase: int, family: str) -> tuple[str, list[str]]:
        side = "before" if phrase < value else "after"
        between = self._symbols[min(value, phrase) + 1 : max(value, phrase)]
        found = _PATTERNS[phrase > value].fullmatch(between)
        pattern = (found.lastgroup or "") if found else ""
        outside = between
        for _ in range(2):
            outside = re.sub(r"\([^()]*\)", "", outside)
        features = [
            f"pattern={pattern} & {side}",
            f"pattern={pattern} & {family}",
            f"{side} by {bucket(len(between))}",
            f"{side} & {family}",
            *(f"{side} across {mark}" for mark in sorted(set(outside))),
            *(f"{side} across {mark} & {family}" for mark in sorted(set(outside) & set("TFV,&:"))),
            f"{side} across {bucket(outside.count('T'))} tests",
            f"{side} across {bucket(outside.count('V'))} values",
        ]
        if len(outside) <= 4:
            features.append(f"{side} path={outside}")
        if phrase > value:
            features.append(f"{self._context(value, -1)} value & {pattern}")
        else:
            features.append(f"value {self._context(value, 1)} & {pattern}")
        return pattern, features
