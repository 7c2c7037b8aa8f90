"""DIANN's metrics. docs/scoring.md says how they count."""

from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from baselines.records import Span
from baselines.scoring.metrics import Counts, Evaluation, Mistake
from baselines.scoring.notes import note
from baselines.tasks.diann.markup import Markup, render
from baselines.tasks.rows import BadRow, parse_rows, read_rows


class Unit(NamedTuple):
    """A disability or a scope. Places are in a line, so that line ends do not matter."""

    line: int
    start: int
    end: int
    text: str
    """A scope's text has its inner tags."""
    is_scope: bool
    span: Span


Matcher = Callable[[Unit, Unit], bool]


def score(
    gold: Mapping[str, Markup], run: Mapping[str, Markup], core_terms: Path | None
) -> Evaluation:
    shared = [id for id in gold if id in run]
    recut = [id for id in shared if len(_lines(run[id])) != len(_lines(gold[id]))]
    usable = {id: run[id] for id in shared if id not in recut}
    notes = [
        *note("unknown documents, ignored", sorted(run.keys() - gold.keys())),
        *note("missing files, counted as misses", sorted(gold.keys() - run.keys())),
        *note("files with another number of lines, counted as misses", recut),
        *note(
            "files whose text differs from the gold's",
            (id for id in usable if _lines(run[id]) != _lines(gold[id])),
        ),
    ]
    if not core_terms:
        notes.append("partial matching is by overlap, since --core-terms is not given")
    matchers = {"": _is_exact, "partial_": _partial(core_terms) if core_terms else _overlaps}

    counts: defaultdict[str, dict[str, tuple[int, int, int]]] = defaultdict(dict)
    mistakes = []
    for id, markup in gold.items():
        views = _views(markup, usable.get(id, Markup("")))
        for prefix, matches in matchers.items():
            for name, (wanted, given) in views.items():
                missed, false = _unmatched(wanted, given, matches)
                counts[prefix + name][id] = (len(wanted) - len(missed), len(false), len(missed))
                if prefix + name == "disabilities":
                    mistakes += [Mistake("false", id, unit.span, unit.text) for unit in false]
                    mistakes += [Mistake("missed", id, unit.span, unit.text) for unit in missed]
    return Evaluation({name: Counts(rows) for name, rows in counts.items()}, notes, mistakes)


def _lines(markup: Markup) -> list[str]:
    text = markup.text.removeprefix("\ufeff").rstrip("\r\n")
    return [line.removesuffix("\r") for line in text.split("\n")]


def _views(gold: Markup, run: Markup) -> dict[str, tuple[list[Unit], list[Unit]]]:
    (wanted, wanted_scopes), (given, given_scopes) = _units(gold), _units(run)
    starts = [(scope.line, scope.start) for scope in wanted_scopes]
    # How far the scopes reach that start at or before a place.
    reach = [(-1, 0), *accumulate(((scope.line, scope.end) for scope in wanted_scopes), max)]

    def outside(units: Iterable[Unit]) -> list[Unit]:
        return [u for u in units if reach[bisect_right(starts, u[:2])] < (u.line, u.end)]

    return {
        "disabilities": (wanted, given),
        "negated": (wanted_scopes, given_scopes),
        "joint": (wanted_scopes + outside(wanted), given_scopes + outside(given)),
    }


def _units(markup: Markup) -> tuple[list[Unit], list[Unit]]:
    text = markup.text
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    starts[0] = int(text.startswith("\ufeff"))

    def unit(span: Span, is_scope: bool) -> Unit:
        start, end = span
        line = max(bisect_right(starts, start) - 1, 0)
        inner = Markup(text[start:end], _inside(markup.dis, span), (), _inside(markup.neg, span))
        written = render(inner) if is_scope else inner.text
        return Unit(line, start - starts[line], end - starts[line], written, is_scope, span)

    return [unit(span, False) for span in markup.dis], [unit(span, True) for span in markup.scp]


def _inside(spans: Sequence[Span], outer: Span) -> list[Span]:
    first, last = outer
    begun = spans[bisect_left(spans, (first,)) : bisect_left(spans, (last,))]
    return [(start - first, end - first) for start, end in begun if end <= last]


def _unmatched(
    wanted: Sequence[Unit], given: Sequence[Unit], matches: Matcher
) -> tuple[list[Unit], list[Unit]]:
    """Pair units one to one, exact pairs first; return the missed and the false ones."""
    exact = {unit[:-1] for unit in wanted} & {unit[:-1] for unit in given}
    ahead = deque(sorted(unit for unit in given if unit[:-1] not in exact))
    missed, false = [], []
    for unit in sorted(unit for unit in wanted if unit[:-1] not in exact):
        while ahead and (ahead[0].line, ahead[0].end) <= (unit.line, unit.start):
            false.append(ahead.popleft())
        for other in ahead:
            if (other.line, other.start) >= (unit.line, unit.end):
                missed.append(unit)
                break
            if other.is_scope == unit.is_scope and matches(unit, other):
                ahead.remove(other)
                break
        else:
            missed.append(unit)
    return missed, [*false, *ahead]


def _is_exact(wanted: Unit, given: Unit) -> bool:
    return wanted[:-1] == given[:-1]


def _overlaps(wanted: Unit, given: Unit) -> bool:
    return wanted.start < given.end and given.start < wanted.end


def _partial(path: Path) -> Matcher:
    """From rows of a mention and its core term, or of a core term alone."""

    def parse(_: int, cells: list[str]) -> tuple[str, str]:
        if len(cells) > 2:
            raise BadRow("expected a mention and its core term, or a core term alone")
        return cells[0].strip().lower(), cells[-1].strip().lower()

    cores = dict(parse_rows(path, read_rows(path), parse))

    def matches(wanted: Unit, given: Unit) -> bool:
        if not _overlaps(wanted, given):
            return False
        text = wanted.text.lower()
        held = [cores[text]] if text in cores else [core for core in cores.values() if core in text]
        return any(core in given.text.lower() for core in held or [text])

    return matches
