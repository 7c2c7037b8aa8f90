"""The second look at each candidate: how it stands among the others of its sentence."""

from collections import defaultdict
from collections.abc import Sequence

from baselines.tasks.clinkart.features import Candidate
from baselines.tasks.clinkart.patterns import CHAIN, CONJUNCTION, LISTS, symbols_of
from baselines.tasks.clinkart.phrases import Parse

# Fainter candidates are no rivals.
_FAINT = 0.02


def rival_features(
    parse: Parse, candidates: Sequence[Candidate], chances: Sequence[float]
) -> list[dict[str, float]]:
    symbols = symbols_of(parse.parts)
    of_value: dict[int, list[tuple[Candidate, float]]] = defaultdict(list)
    of_word: dict[int, list[tuple[Candidate, float]]] = defaultdict(list)
    for candidate, chance in zip(candidates, chances, strict=True):
        if chance > _FAINT:
            of_value[candidate.value].append((candidate, chance))
            of_word[candidate.word].append((candidate, chance))
    rows = []
    for candidate, chance in zip(candidates, chances, strict=True):
        row: dict[str, float] = {}
        rivals = [(c, p) for c, p in of_value[candidate.value] if c is not candidate]
        for rival, strength in rivals:
            name = "rival " + _standing(candidate, rival, symbols)
            row[name] = max(row.get(name, 0.0), strength)
        for other, strength in of_word[candidate.word]:
            if other is not candidate:
                same_side = (other.value > other.phrase) == (candidate.value > candidate.phrase)
                nearer = abs(other.value - other.phrase) < abs(candidate.value - candidate.phrase)
                name = f"word taken: same side={same_side} nearer={nearer}"
                if candidate.pattern == "repeated" and same_side:
                    name += " repeated"
                row[name] = max(row.get(name, 0.0), strength)
        row["best"] = float(all(chance >= strength for _, strength in rivals))
        rows.append(row)
    return rows


def _standing(candidate: Candidate, rival: Candidate, symbols: str) -> str:
    if rival.phrase == candidate.phrase:
        return "in the phrase"
    if (rival.phrase > rival.value) != (candidate.phrase > candidate.value):
        return f"on the other side of {candidate.pattern}"
    nearer = abs(rival.phrase - rival.value) < abs(candidate.phrase - candidate.value)
    low, high = sorted((rival.phrase, candidate.phrase))
    between = symbols[low + 1 : high]
    if CONJUNCTION.fullmatch(between):
        return f"coordinated nearer={nearer}"
    if between == "(":
        return f"in brackets closed={symbols[high + 1 : high + 2] == ')'}"
    if CHAIN.fullmatch(between):
        return "in the chain"
    if candidate.pattern in LISTS and rival.pattern in LISTS:
        return "in the list"
    return f"elsewhere nearer={nearer}"
