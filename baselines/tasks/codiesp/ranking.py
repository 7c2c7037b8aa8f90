"""The ranking of a document's codes."""

from collections.abc import Sequence

from baselines.records import Mention


def rank_codes(mentions: Sequence[Mention]) -> list[str]:
    """Best score first. Ties, and so all of the official look-up's codes, stay in text order."""
    best: dict[str, float] = {}
    for mention in mentions:
        scores = mention.code_scores or [mention.score] * len(mention.codes)
        for code, score in zip(mention.codes, scores, strict=True):
            best[code] = max(score, best.get(code, 0.0))
    return sorted(best, key=lambda code: -best[code])
