"""Telling concept codes from words."""

import re

_SEPARATORS = re.compile(r"\s*[|;,]\s*")
_CODE = re.compile(r"(?=\D*\d)[A-Za-z0-9][A-Za-z0-9.:/_+*†-]{2,}")


def split_codes(cell: str) -> tuple[str, ...]:
    """The codes of one cell, which `|`, `;` or `,` may separate."""
    if cell.replace(".", "").isalnum():  # Most cells hold one plain code.
        return (cell,)
    return tuple(dict.fromkeys(filter(None, _SEPARATORS.split(cell.strip()))))


def looks_like_codes(cell: str) -> bool:
    codes = split_codes(cell)
    return bool(codes) and all(map(_CODE.fullmatch, codes))
