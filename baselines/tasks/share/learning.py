"""Learning cues, and which cues to trust, from gold templates."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from baselines.context.attributes import DEFAULTS, NO_CUI
from baselines.context.cues import BY_DATE, PSEUDO, Cue
from baselines.context.dates import read_header
from baselines.context.documents import decisions
from baselines.context.engine import Context, Decision
from baselines.context.grammar import grammar_for
from baselines.context.patterns import literal
from baselines.records import Document, Mention, Span

_LEAST_EXAMPLES = 2
_LEAST_FAULTS = 3
"""A cue changes its value once another value leads by this many examples."""
_LONGEST_CUE = 60
_FURTHEST_CUE = 12


class Example(NamedTuple):
    """One attribute of one gold mention, and what the rules made of it."""

    text: str
    mention: Mention
    attribute: str
    value: str
    cue: Span | None
    decision: Decision | None


Rule = tuple[str, str, str, str]
"""A phrase, with its attribute, value and direction."""


def learn(context: Context, documents: Sequence[Document]) -> Context:
    """Only attributes that the documents label are touched."""
    added = _new_cues(_examples(context, documents))
    layers = [*context.layers, added] if added else context.layers
    examples = list(_examples(Context(layers, context.lang), documents))
    outcomes: defaultdict[Rule, Counter[str]] = defaultdict(Counter)
    for example in examples:
        if (decision := example.decision) and decision.cue:
            outcomes[_rule(decision.phrase, decision.cue)][example.value] += 1
    revised = [
        [new for cue in layer for new in _revised(cue, outcomes)] for layer in context.layers
    ]
    if kept := [cue for cue in added if _is_reliable(cue, outcomes)]:
        revised.append(kept)
    return Context(revised, context.lang, _usual_doctimes(examples, context.lang))


def _examples(context: Context, documents: Sequence[Document]) -> Iterator[Example]:
    pairs = [(document.text, mention) for document in documents for mention in document.mentions]
    labelled = sorted({name for _, mention in pairs for name in mention.attributes})
    for (text, mention), decided in zip(pairs, decisions(context, documents), strict=True):
        for name in labelled:
            gold = mention.attributes.get(name, {"value": DEFAULTS[name], "cues": []})
            cue = (gold["cues"][0][0], gold["cues"][0][1]) if len(gold["cues"]) == 1 else None
            yield Example(text, mention, name, _plain(name, gold["value"]), cue, decided.get(name))


def _plain(attribute: str, value: str) -> str:
    """Which CUI a body location has is looked up afterwards."""
    return NO_CUI if attribute == "body_location" and value != DEFAULTS[attribute] else value


def _rule(phrase: str, cue: Cue) -> Rule:
    return phrase, cue.attribute, cue.value, cue.direction


def _new_cues(examples: Iterable[Example]) -> list[Cue]:
    """The gold cues that the rules missed, or found with another span."""
    reaches: defaultdict[Rule, list[str]] = defaultdict(list)
    agreed: Counter[tuple[str, str]] = Counter()
    for text, mention, attribute, value, cue, decision in examples:
        if not cue or cue[1] - cue[0] > _LONGEST_CUE or not (words := _words(text, *cue)):
            continue
        if decision and decision.cue and _plain(attribute, decision.value) == value:
            if (decision.start, decision.end) == cue:
                agreed[words, attribute] += 1
            elif decision.start < cue[1] and cue[0] < decision.end:
                before, after = (
                    _words(text, decision.start, cue[0]),
                    _words(text, cue[1], decision.end),
                )
                phrase = f"[{before}] {words} [{after}]".replace("[]", "").strip()
                reaches[phrase, attribute, value, decision.cue.direction].append(decision.cue.reach)
        elif placed := _placed(text, mention, cue):
            reaches[words, attribute, value, placed[0]].append(str(placed[1]))
    return [
        Cue([phrase], attribute, value, direction, max(seen, key=lambda reach: (len(reach), reach)))
        for (phrase, attribute, value, direction), seen in sorted(reaches.items())
        if len(seen) >= _LEAST_EXAMPLES
        and len(seen) > agreed[literal(phrase), attribute]
        and (phrase, attribute) not in agreed
    ]


def _words(text: str, start: int, end: int) -> str:
    words = literal(text[start:end]).lower()
    return words if any(map(str.isalnum, words)) else ""


def _placed(text: str, mention: Mention, cue: Span) -> tuple[str, int] | None:
    """The direction and the reach that a cue would need."""
    if cue[1] <= mention.start:
        direction, between = "forward", text[cue[1] : mention.start]
    elif cue[0] >= mention.end:
        direction, between = "backward", text[mention.end : cue[0]]
    else:
        direction, between = "both", ""
    distance = len(between.split(maxsplit=_FURTHEST_CUE))
    return (direction, distance) if distance <= _FURTHEST_CUE else None


def _is_reliable(cue: Cue, outcomes: dict[Rule, Counter[str]]) -> bool:
    seen = outcomes.get(_rule(cue.phrases[0], cue), Counter())
    return seen[cue.value] >= _LEAST_EXAMPLES and 2 * seen[cue.value] > seen.total()


def _revised(cue: Cue, outcomes: dict[Rule, Counter[str]]) -> list[Cue]:
    """The cue, split by the value that the gold gives each of its phrases."""
    phrases: defaultdict[str, list[str]] = defaultdict(list)
    for phrase in cue.phrases:
        value = cue.value
        if value != BY_DATE and (seen := outcomes.get(_rule(phrase, cue))):
            usual = commonest(seen)
            if seen[usual] - seen[_plain(cue.attribute, value)] >= _LEAST_FAULTS:
                is_idle = usual == DEFAULTS[cue.attribute] and cue.direction != "heading"
                value = PSEUDO if is_idle else usual
        phrases[value].append(phrase)
    return [cue._replace(phrases=alike, value=value) for value, alike in phrases.items()]


def _usual_doctimes(examples: Iterable[Example], lang: str) -> dict[str, str]:
    """For each type of report, the DocTime of the mentions that have no cue."""
    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for text, _, attribute, value, _, decision in examples:
        is_open = attribute == "doctime" and not decision
        if is_open and (header := read_header(text, grammar_for(lang))):
            seen[header.kind][value] += 1
    return {kind: commonest(n) for kind, n in sorted(seen.items()) if n.total() >= _LEAST_FAULTS}


def commonest(counts: Counter[str]) -> str:
    return min(counts, key=lambda value: (-counts[value], value))
