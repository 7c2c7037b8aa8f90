"""Short forms of ICD-10 descriptions, as notes would say them.

The rules are rows of `descriptions.tsv`, applied in order. Each has a cost, which stands for the
meaning that it loses. A form goes to the codes that reach it at the least cost.
"""

import re
from collections.abc import Iterable
from os.path import commonprefix

from baselines.lexicon.casing import is_short_with_capitals
from baselines.lexicon.entries import Entry
from baselines.resources import shipped_rows

DESCRIPTIONS = "ICD-10 descriptions"
"""The source of entries that are yet to be shortened."""
_SOURCE = "ICD-10"
_PCS_CODE = re.compile(r"(?i)[0-9a-hx][0-9a-z]{6}")
_WORD = re.compile(r"[^\W\d_]{3}")
_PCS_STEM = 4
_CATEGORY = 3
_MOST_CODES = 3
_MOST_WORDS = 12
_LONGEST_SAID = 80
_BEST_SCORE = 0.9

_Forms = dict[str, tuple[int, list[str]]]
"""The least cost of each form, and the codes that have it."""


def with_short_forms(entries: Iterable[Entry], lang: str, lossy: bool = False) -> list[Entry]:
    """Add the forms that lose no meaning or, if `lossy`, put all forms in the descriptions' place.

    Lossy forms are only guesses, for calibration to judge. Their scores fall with their costs.
    """
    kept: list[Entry] = []
    by_label: dict[str, _Forms] = {}
    for entry in entries:
        if entry.source != DESCRIPTIONS:
            kept.append(entry)
            continue
        if not lossy:
            kept.append(entry._replace(source=_SOURCE))
        if lossy or (len(entry.term) <= _LONGEST_SAID and not _PCS_CODE.fullmatch(entry.codes[0])):
            term = " ".join(entry.term.split())
            _offer(by_label.setdefault(entry.label, {}), term, 0, list(entry.codes))
    for label, forms in by_label.items():
        whole = set() if lossy else set(forms)
        for pattern, replacement, cost, keep in shipped_rows("descriptions", lang):
            if lossy or cost == "0":
                rule = re.compile(pattern, re.IGNORECASE)
                _rewrite(forms, rule, replacement, int(cost), keep == "both")
        for form, (loss, codes) in forms.items():
            settled = _settle(codes, lossy)
            is_sayable = form.count(" ") < _MOST_WORDS and _WORD.search(form)
            if settled and is_sayable and form not in whole:
                score = round(_BEST_SCORE / (1 + loss / 4), 4)
                kept.append(
                    Entry(form, label, settled, _SOURCE, is_short_with_capitals(form), score=score)
                )
    return kept


def _rewrite(forms: _Forms, pattern: re.Pattern[str], new: str, cost: int, keep: bool) -> None:
    matching = [(form, forms[form]) for form in filter(pattern.search, forms)]
    if not keep:
        for form, _ in matching:
            del forms[form]
    for form, (loss, codes) in matching:
        if rewritten := " ".join(pattern.sub(new, form).split()).strip(", "):
            _offer(forms, rewritten, loss + cost, codes)


def _offer(forms: _Forms, form: str, cost: int, codes: list[str]) -> None:
    if form[1:2].islower():
        form = form[0].lower() + form[1:]
    best = forms.get(form)
    if best is None or cost < best[0]:
        forms[form] = (cost, list(codes))
    elif cost == best[0]:
        best[1].extend(codes)


def _settle(codes: list[str], lossy: bool) -> tuple[str, ...]:
    """Several codes give way to the parent that they share."""
    distinct = sorted(set(codes))
    if len(distinct) == 1 or not lossy:
        return tuple(distinct)
    parent = commonprefix(distinct).rstrip(".")  # noqa: RUF071
    if _PCS_CODE.fullmatch(distinct[0]):
        distinct = sorted({code[:_PCS_STEM] for code in distinct})
    elif len(parent) >= _CATEGORY:
        return (parent,)
    return tuple(distinct) if len(distinct) <= _MOST_CODES else ()
