"""The configs and word lists that ship with the package."""

import locale
from importlib.resources import files
from pathlib import Path

from baselines.errors import InputError

CONFIGS = Path(str(files("baselines.configs")))
GAZETTEERS = Path(str(files("baselines.gazetteers")))


def check_language(lang: str) -> str:
    """Any real language can be matched, even one that has no lists."""
    if not (lang.isalpha() and len(lang) <= 3 and lang != "c" and lang in locale.locale_alias):
        raise InputError(f"unknown language {lang!r}: use an ISO 639-1 code such as en, es or it")
    return lang


def shipped_list(name: str, lang: str) -> Path | None:
    """The language's own list, or else the one that all languages share."""
    paths = (GAZETTEERS / lang / f"{name}.tsv", GAZETTEERS / f"{name}.tsv")
    return next((path for path in paths if path.is_file()), None)


def shipped_rows(name: str, lang: str) -> list[list[str]]:
    """The cells of a shipped list, without comments and header; none if there is no such list."""
    path = shipped_list(name, lang)
    lines = path.read_text("utf-8-sig").splitlines() if path else []
    return [line.split("\t") for line in lines if line.strip() and line[0] != "#"][1:]


def shipped_words(name: str, lang: str) -> list[str]:
    return [row[0] for row in shipped_rows(name, lang)]
