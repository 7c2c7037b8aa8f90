"""Short forms of ICD-10 descriptions, as notes would say them.

The rules are rows of `descriptions.tsv`, applied in order. Each has a cost, which stands for the
meaning that it loses. A form goes to the codes that reach it at the least cost.
"""

import re
from collections.abc import Iterable
from os.path import commonprefix

from baselines.lexicon.entries import Entry
from baselines.resources import shipped_rows

_PCS_CODE = re.compile(r"(?i)[0-9a-hx][0-9a-z]{6}")
_CM_CODE = re.compile(r"(?i)[a-z]\d[0-9a-z](\.[0-9a-z]{1,4})?")
_PCS_STEM = 4
_CATEGORY = 3
_MOST_CODES = 3
_MOST_WORDS = 12

_Forms = dict[str, tuple[int, list[str]]]
"""The least cost of each form, and the codes that have it."""


def with_short_forms(entries: Iterable[Entry], lang: str, lossy: bool) -> list[Entry]:
    """Put forms in place of the entries with an ICD-10 code. A form's score falls with its cost."""
    by_origin: dict[tuple[str, str], _Forms] = {}
    shortened = []
    for entry in entries:
        if entry.codes and not entry.annotated and _is_icd(entry.codes[0]):
            forms = by_origin.setdefault((entry.label, entry.source), {})
            _offer(forms, " ".join(entry.term.split()), 0, list(entry.codes))
        else:
            shortened.append(entry)
    for (label, source), forms in by_origin.items():
        for pattern, replacement, cost, keep in shipped_rows("descriptions", lang):
            if lossy or cost == "0":
                _rewrite(
                    forms,
                    re.compile(pattern, re.IGNORECASE),
                    replacement,
                    int(cost),
                    keep == "both",
                )
        for form, (loss, codes) in forms.items():
            if form.count(" ") < _MOST_WORDS and (settled := _settle(codes, lossy)):
                score = round(1 / (1 + loss / 4), 4)
                shortened.append(Entry(form, label, settled, source, score=score))
    return shortened


def _is_icd(code: str) -> bool:
    return bool(_CM_CODE.fullmatch(code) or _PCS_CODE.fullmatch(code))


def _rewrite(forms: _Forms, pattern: re.Pattern[str], new: str, cost: int, keep: bool) -> None:
    matching = [(form, forms[form]) for form in filter(pattern.search, forms)]
    if not keep:
        for form, _ in matching:
            del forms[form]
    for form, (loss, codes) in matching:
        if rewritten := " ".join(pattern.sub(new, form).split()).strip(", "):
            _offer(forms, rewritten, loss + cost, codes)


def _offer(forms: _Forms, form: str, cost: int, codes: list[str]) -> None:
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
