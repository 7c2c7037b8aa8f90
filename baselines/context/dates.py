"""A report's header, and where a written date lies in relation to it."""

import re
from functools import cache
from typing import NamedTuple

from baselines.context.grammar import Grammar
from baselines.resources import shipped_rows

_SEPARATOR = "||||"
_LONGEST_HEADER = 1000
_FIRST_LINE = re.compile(rf"\s*[^\r\n]{{0,{_LONGEST_HEADER}}}")
_TOKEN = re.compile(r"\d+|[^\W\d_]+")

Date = tuple[int, ...]
"""Year, month and day, as far as they are written. A missing year is 0."""


class Header(NamedTuple):
    kind: str
    doctime: str
    """That of a mention about which the text says nothing more."""
    dates: list[Date]


def header_length(text: str) -> int:
    """Where the header line ends, or 0 if there is none."""
    found = text.find(_SEPARATOR, 0, _LONGEST_HEADER) >= 0 and _FIRST_LINE.match(text)
    return found.end() if found and found[0].count(_SEPARATOR) >= 4 else 0


def read_header(text: str, grammar: Grammar) -> Header | None:
    """ShARe's first line: the fourth field is the report's type, and the fifth its date."""
    if not (length := header_length(text)):
        return None
    fields = text[:length].split(_SEPARATOR)
    types = _report_types()
    words = list(map(grammar.fold, _TOKEN.findall(fields[3])))
    doctime = next((types[word] for word in words if word in types), "overlap")
    dates = [date for date in _readings(fields[4], grammar) if date[0]]
    return Header(" ".join(words), doctime, dates)


@cache
def _report_types() -> dict[str, str]:
    return {row[0]: row[1] for row in shipped_rows("report-types", "")}


def doctime_of(written: str, header: Header | None, grammar: Grammar) -> str:
    """A date is in the past unless each way to read it and the header's date says otherwise."""
    verdicts = {
        _compare(date, today)
        for today in (header.dates if header else ())
        for date in _readings(written, grammar)
    }
    return verdicts.pop() if len(verdicts) == 1 else "before"


def _compare(date: Date, today: Date) -> str:
    year, *rest = date
    if not year:
        # Reports look back much further than they look ahead.
        ahead = (rest[0] - today[1]) % 12 if len(today) > 1 else 0
        year = today[0] + (len(today) > 1 and rest[0] < today[1]) - (ahead > 2)
    elif year < 100:
        year = today[0] + 1 - (today[0] + 1 - year) % 100
    size = min(len(date), len(today))
    date, today = (year, *rest)[:size], today[:size]
    if date == today and size == 3:
        return "overlap"
    return "after" if date > today else "before"


def _readings(written: str, grammar: Grammar) -> list[Date]:
    tokens = _TOKEN.findall(written)
    months = [grammar.months[name] for name in map(grammar.fold, tokens) if name in grammar.months]
    numbers = [int(token) for token in tokens if token.isdecimal() and len(token) <= 4][:3]
    if months:
        year = next((number for number in numbers if number > 31), 0)
        return [(year, months[0], *[number for number in numbers if number <= 31][:1])]
    match numbers:
        case [year, *rest] if year > 31:
            return [(year, *rest)]
        case [month, year] if year > 31:
            return [(year, month)]
        case [one, other, *years]:
            orders = ((one, other), (other, one))
            return [(sum(years), month, day) for month, day in orders if month <= 12]
    return []
