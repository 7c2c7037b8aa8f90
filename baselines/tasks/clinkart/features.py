"""Candidate links between a value and a word, each described by readable features."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from baselines.tasks.clinkart import patterns
from baselines.tasks.clinkart.phrases import Parse, Part
from baselines.tasks.clinkart.values import Value
from baselines.tasks.clinkart.wordlists import QUALITATIVE

# How many parts may lie between a test and a value that fit no pattern.
_LOOSE_REACH = 22
_WORDED = ("verdict", "weak")
_WARNINGS = frozenset({"drug", "treatment", "date", "reference"})


class Candidate(NamedTuple):
    value: int
    """An index into the sentence's parts, like `phrase`."""
    phrase: int
    word: int
    pattern: str
    features: list[str]


def _bucket(count: int) -> int:
    return count if count < 4 else 4 if count < 6 else 6 if count < 10 else 10


def _family(value: Value, units: Sequence[str]) -> str:
    if value.rule in QUALITATIVE or value.rule == "signs":
        return "weak" if value.rule in patterns.WEAK else "verdict"
    if not units:
        return "bare"
    if value.rule == "size" or units[-1] == "length":
        return "size"
    if units[0] in ("time", "dose") or units[:2] == ("temperature", "time"):
        return "time"
    return "amount" if units[0] in ("mass", "volume", "amount") and len(units) == 1 else "measured"


class Describer:
    def __init__(self, parse: Parse):
        self._words, self._kinds, self._parts, self._endings, self._plurals = parse
        self._symbols = patterns.symbols_of(parse.parts)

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
            for other in range(at - patterns.REACH, at + patterns.REACH):
                if other not in described or not (pattern := self._pattern(at, other, family)):
                    continue
                path = self._path_features(at, other, family, pattern)
                side = "before" if other < at else "after"
                for word, (role, features) in described[other]:
                    stem = self._words[word].stem
                    rough = role.split()[0] + " " + self._symbols[other]
                    joint = [
                        f"{rough} & {pattern} & {family}",
                        f"{rough} & {family}",
                        *self._agreement(at, word, family, pattern),
                        f"{role} & {family}",
                        f"{role} & {family} & {side}",
                        f"{role} & {pattern}",
                        f"{role} & units={'/'.join(units)}",
                        f"word={stem} & {family}",
                        f"{self._context(other, -1)} word & {pattern}",
                        f"word {self._context(other, 1)} & {pattern}",
                    ]
                    yield Candidate(at, other, word, pattern, [*own, *path, *features, *joint])

    def _agreement(self, value: int, word: int, family: str, pattern: str) -> list[str]:
        if family not in _WORDED:
            return []
        last = self._parts[value].stop - 1
        inflected = [
            p.first for p in self._parts[max(value - 2, 0) : value + 2] if p.kind == "copula"
        ]
        if " " not in self._words[last].written:
            inflected.append(last)
        number = "unmarked"
        if inflected:
            number = "plural" if any(self._plurals[at] for at in inflected) else "singular"
        return [
            f"{number} & {pattern}",
            f"{number} with plural={self._plurals[word]}",
            f"-{self._endings[last]} with -{self._endings[word]}",
        ]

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
        found = re.match("(?:,V){0,3}[&t]V", self._symbols[at + 1 : at + 9])
        if found and value and not value.units and value.rule == "number":
            value = self._parts[at + found.end()].value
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
            *(f"{kind} near {family}" for kind in sorted(near & _WARNINGS)),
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

    def _pattern(self, value: int, phrase: int, family: str) -> str:
        """The name of what joins the two; nothing if they are no candidate."""
        between = self._between(value, phrase)
        if (
            phrase < value
            and family not in _WORDED
            and (pairing := patterns.pairing_of(self._symbols, phrase, value))
        ):
            return pairing if pairing == "respective" else ""
        if pattern := patterns.pattern_of(between, phrase > value):
            return pattern
        if ";" in between or len(between) > _LOOSE_REACH:
            return ""
        is_likely, values = self._symbols[phrase] in "TF", between.count("V")
        if phrase > value:
            return "loose" if is_likely and not values else ""
        return "loose" if values <= (3 if is_likely else 0) else ""

    def _between(self, value: int, phrase: int) -> str:
        return self._symbols[min(value, phrase) + 1 : max(value, phrase)]

    def _path_features(self, value: int, phrase: int, family: str, pattern: str) -> list[str]:
        side = "before" if phrase < value else "after"
        between = self._between(value, phrase)
        outside = between
        for _ in range(2):
            outside = re.sub(r"\([^()]*\)", "", outside)
        features = [f"pattern={pattern} & {side}", f"pattern={pattern} & {family}"]
        if pattern in patterns.LISTS and family in _WORDED:
            # In a list, distance says little, and the company that a word keeps says much.
            members = [symbol for symbol in outside if symbol in "TFGNJ"]
            features.append(f"list of mostly tests={2 * members.count('T') > len(members)}")
            features.append(f"list item {self._symbols[max(phrase - 1, 0) : phrase + 2]}")
            outside = outside[-3:] if phrase < value else outside[:3]
        else:
            features += [
                f"{side} by {_bucket(len(between))}",
                f"{side} across {_bucket(outside.count('T'))} tests",
                f"{side} across {_bucket(outside.count('V'))} values",
            ]
        features += [
            f"{side} & {family}",
            *(f"{side} across {mark}" for mark in sorted(set(outside))),
            *(f"{side} across {mark} & {family}" for mark in sorted(set(outside) & set("TFV,&:"))),
        ]
        if len(outside) <= 4:
            features.append(f"{side} path={outside}")
        if phrase > value:
            features.append(f"{self._context(value, -1)} value & {pattern}")
            if patterns.OWN_VALUE.match(self._symbols, phrase + 1):
                features.append("has a value of its own")
        else:
            features.append(f"value {self._context(value, 1)} & {pattern}")
        return features
