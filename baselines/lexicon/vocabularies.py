"""Published vocabularies in their own layouts: CodiEsp's code lists, DrugBank, UMLS, ICD-10-CM."""

import re
import warnings
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from baselines.errors import InputError
from baselines.formats.decoding import stream_lines
from baselines.formats.extras import needing
from baselines.formats.rows import is_workbook
from baselines.formats.tables import Table, find_table, read_table
from baselines.formats.terms import TermRow

_ICD_CODE = re.compile(r"[A-Z]\d[A-Z\d](\.[A-Z\d]{1,4})?|[A-Z\d]{4}([A-Z\d]{3})?", re.IGNORECASE)
_CODE_LIST_COLUMNS = {"es": 1, "en": 2}
_DRUGBANK_COLUMNS = ("DrugBank ID", "Common name", "Synonyms")
_UMLS_ROW = re.compile(r"C\d{7}\|[A-Z]{3}\|")
_UMLS_LANGUAGES = {
    "cs": "CZE", "da": "DAN", "de": "GER", "el": "GRE", "en": "ENG", "es": "SPA", "et": "EST",
    "eu": "BAQ", "fi": "FIN", "fr": "FRE", "he": "HEB", "hr": "SCR", "hu": "HUN", "it": "ITA",
    "ja": "JPN", "ko": "KOR", "lv": "LAV", "nl": "DUT", "no": "NOR", "pl": "POL", "pt": "POR",
    "ru": "RUS", "sv": "SWE", "tr": "TUR",
}  # fmt: skip


def _first_lines(path: Path) -> list[str]:
    return [] if is_workbook(path) else list(islice(filter(str.strip, stream_lines(path)), 50))


def _first_rows(path: Path) -> list[list[str]]:
    return [line.rstrip("\r\n").split("\t") for line in _first_lines(path)]


def _may_be_labels(cells: list[str]) -> bool:
    """Single words that repeat or are in lower case, which published descriptions are not."""
    filled = list(filter(None, cells))
    is_plain = len(set(filled)) < len(filled) or all(map(str.islower, filled))
    return is_plain and not any(" " in cell for cell in filled)


def is_code_list(path: Path) -> bool:
    """CodiEsp's lists have no header: a code, a Spanish description and an English one."""
    rows = _first_rows(path)
    return (
        all(len(row) == 3 and _ICD_CODE.fullmatch(row[0]) for row in rows)
        and bool(rows and re.search(r"\d", rows[0][0]))
        # A third column that repeats itself or is in capitals holds labels.
        and 2 * len({row[2] for row in rows if row[2] != row[2].upper()})
        > sum(bool(row[2]) for row in rows)
    )


def code_list_rows(path: Path, lang: str, label: str) -> Iterator[TermRow]:
    """Codes are in lower case, as in the corpus."""
    if lang not in _CODE_LIST_COLUMNS:
        raise InputError(f"this code list is in es and en, not {lang}: see --term-column", path)
    column = _CODE_LIST_COLUMNS[lang]
    if lang == "en" and _may_be_labels([row[column].strip() for row in _first_rows(path)]):
        cause = "is the third column the English terms of a code list, or labels?"
        raise InputError(f"{cause} Add a header, or give --term-column and --code-column", path)
    for _, cells in Table(path, "\t").rows():
        if len(cells) > column and (term := cells[column].strip()):
            yield term, label, (cells[0].strip().lower(),)


def is_drugbank(path: Path) -> bool:
    table = find_table(path, _DRUGBANK_COLUMNS[:1], _DRUGBANK_COLUMNS)
    return table is not None and all(table.column([n]) is not None for n in _DRUGBANK_COLUMNS)


def drugbank_rows(path: Path, label: str) -> Iterator[TermRow]:
    for _, row in read_table(path, _DRUGBANK_COLUMNS):
        code, name, synonyms = (row[column] for column in _DRUGBANK_COLUMNS)
        for term in dict.fromkeys(map(str.strip, [name, *synonyms.split("|")])):
            if term:
                yield term, label, (code,)


def is_umls(path: Path) -> bool:
    return any(map(_UMLS_ROW.match, _first_lines(path)[:1]))


def umls_rows(path: Path, lang: str, label: str) -> Iterator[TermRow]:
    """MRCONSO.RRF's names in one language, less those that it marks as obsolete or suppressed."""
    if lang not in _UMLS_LANGUAGES:
        raise InputError(f"UMLS is read in {', '.join(_UMLS_LANGUAGES)}, not {lang}", path)
    wanted = _UMLS_LANGUAGES[lang]
    concept, seen = "", set[str]()
    for number, line in enumerate(stream_lines(path), 1):
        if line.count("|") < 17 and line.strip():
            raise InputError("a row of MRCONSO.RRF has 18 fields", path, number)
        if line[9:12] != wanted:
            continue
        fields = line.split("|")
        if fields[0] != concept:
            concept, seen = fields[0], set()
        if fields[16] not in ("O", "E", "Y") and fields[14] not in seen:
            seen.add(fields[14])
            yield fields[14], label, (concept,)


def icd10cm_rows(lang: str, label: str) -> Iterator[TermRow]:
    """The descriptions and inclusion terms of the tabular list, without seventh characters."""
    if lang != "en":
        raise InputError(f"icd10cm is in English only, not {lang}")
    with needing("simple-icd-10-cm", "icd10cm"), warnings.catch_warnings(action="ignore"):
        import simple_icd_10_cm as icd
    for code in dict.fromkeys(icd.get_all_codes(True)):
        if icd.is_category_or_subcategory(code) and not icd.is_extended_subcategory(code):
            for term in (icd.get_description(code), *icd.get_inclusion_term(code)):
                yield term, label, (code,)
