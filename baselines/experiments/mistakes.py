"""A run's commonest false and missed mentions, with their context and what found them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from baselines.errors import InputError
from baselines.records import Document, Mention, Span
from baselines.scoring.metrics import Evaluation, Mistake
from baselines.tasks.base import Task
from baselines.tasks.registry import make_job

_CONTEXT_CHARACTERS = 40


class CommonMistake(NamedTuple):
    kind: str
    times: int
    text: str
    code: str
    document: str
    """The first place where it happens. The fields below describe that place."""
    span: Span | None
    context: str
    term: str
    source: str


def commonest(
    task: Task[Any],
    evaluation: Evaluation,
    gold: Path,
    trace: Mapping[str, Sequence[Mention]],
    limit: int,
    read_run: Callable[[], Iterable[Document]],
) -> list[CommonMistake]:
    """Up to `limit` of each kind. If the scorer lists none, the run's links are compared."""
    documents = _gold_documents(task, gold)
    mistakes = evaluation.mistakes
    if mistakes is None:
        mistakes = _link_mistakes(documents.values(), read_run())
    groups = defaultdict(list)
    for mistake in mistakes:
        groups[mistake.kind, mistake.code or _one_line(mistake.text).lower()].append(mistake)
    ranked = sorted(groups, key=lambda key: (-len(groups[key]), key))
    return [
        _described(groups[key], documents, trace)
        for kind in ("false", "missed")
        for key in [key for key in ranked if key[0] == kind][:limit]
    ]


def _link_mistakes(gold: Iterable[Document], run: Iterable[Document]) -> list[Mistake]:
    wanted = _links(gold)
    scored = {id for id, _, _ in wanted}
    given = _links(document for document in run if document.id in scored)
    return [
        Mistake("false" if ours is given else "missed", link[0], link[1], text)
        for ours, theirs in ((given, wanted), (wanted, given))
        for link, text in ours.items()
        if link not in theirs
    ]


def _links(documents: Iterable[Document]) -> dict[tuple[str, Span, Span], str]:
    ends = ((d.id, d.mentions[a], d.mentions[b]) for d in documents for _, a, b in d.relations)
    return {(id, a[:2], b[:2]): f"{a.text} -> {b.text}" for id, a, b in ends}


def _gold_documents(task: Task[Any], gold: Path) -> dict[str, Document]:
    """None if the gold is a lone table, with no texts near it."""
    for place in (gold, gold.parent) if gold.is_file() else (gold,):
        with suppress(InputError):
            return {d.id: d for d in task.read_annotated(place, make_job(task))}
    return {}


def _described(
    alike: Sequence[Mistake],
    documents: Mapping[str, Document],
    trace: Mapping[str, Sequence[Mention]],
) -> CommonMistake:
    kind, id, span, text, code = mistake = alike[0]
    document = documents.get(id)
    ours = _behind(mistake, trace.get(id, ())) if kind == "false" else None
    theirs = _behind(mistake, document.mentions) if document else None
    if not span and (mention := ours or theirs):
        span = (mention.start, mention.end)
    context = ""
    if span and document:
        start, end = span
        before = document.text[max(start - _CONTEXT_CHARACTERS, 0) : start]
        inside, after = document.text[start:end], document.text[end : end + _CONTEXT_CHARACTERS]
        text, context = text or inside, f"{before}[{inside}]{after}"
    term, source = (ours.term, ours.source) if ours else ("", "")
    return CommonMistake(
        kind, len(alike), _one_line(text), code, id, span, _one_line(context), term, source
    )


def _behind(mistake: Mistake, mentions: Sequence[Mention]) -> Mention | None:
    """The best mention at the mistake's span or, if it has none, with its code."""
    if mistake.span:
        fitting = [m for m in mentions if (m.start, m.end) == mistake.span]
    else:
        fitting = [m for m in mentions if mistake.code in m.codes]
    return max(fitting, key=lambda m: (mistake.code in m.codes, m.score), default=None)


def _one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
