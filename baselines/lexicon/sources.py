"""Entries and gazetteers from whatever the user names: a file or a shipped list."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from baselines.errors import InputError
from baselines.formats.rows import is_workbook
from baselines.formats.terms import Columns, TermRow, find_layout, term_rows
from baselines.lexicon import storage, vocabularies
from baselines.lexicon.entries import DEFAULT_LABEL, Entry, vocabulary_entries
from baselines.lexicon.gazetteer import Gazetteer
from baselines.limits import MAX_TERMS
from baselines.resources import GAZETTEERS, check_language, shipped_list, shipped_words
from baselines.settings import Settings

SHIPPED_LISTS = ("anatomy", "disabilities", "drugs", "lab-tests")
ICD10CM = "icd10cm"
DEFAULT_LANGUAGE = "en"
_BY_HEADER = Columns()


def read_vocabulary(
    name_or_path: str | Path, lang: str, label: str = DEFAULT_LABEL, columns: Columns = _BY_HEADER
) -> list[Entry]:
    """A vocabulary's entries, unmerged. `label` is for those that have none of their own."""
    check_language(lang)
    path = Path(name_or_path)
    if not path.is_file():
        return _entries(_named_rows(str(name_or_path), lang, label), path)
    if storage.is_saved_gazetteer(path):
        return list(storage.load(path).entries)
    if vocabularies.is_umls(path):
        return _entries(vocabularies.umls_rows(path, lang, label), path)
    _check_lines(path)
    if columns.term is None and vocabularies.is_code_list(path):
        return _entries(vocabularies.code_list_rows(path, lang, label), path)
    if columns.term is None and vocabularies.is_drugbank(path):
        return _entries(vocabularies.drugbank_rows(path, label), path)
    return _entries(term_rows(find_layout(path, columns), label), path)


def open_gazetteer(
    path_or_name: str | Path, lang: str | None = None, settings: Settings | None = None
) -> Gazetteer:
    """A saved gazetteer, which has its own language and settings, or one built from terms."""
    path = Path(path_or_name)
    if path.is_file() and storage.is_saved_gazetteer(path):
        gazetteer = storage.load(path)
        if lang not in (None, gazetteer.lang):
            raise InputError(f"this gazetteer was built for {gazetteer.lang}, not {lang}", path)
        return gazetteer
    lang = lang or DEFAULT_LANGUAGE
    return Gazetteer.build(read_vocabulary(path_or_name, lang), lang, settings)


def _named_rows(name: str, lang: str, label: str) -> Iterable[TermRow]:
    if name.lower().replace("-", "") == ICD10CM:
        return vocabularies.icd10cm_rows(lang, label)
    if name not in SHIPPED_LISTS:
        cause = "a folder, not a term file" if Path(name).is_dir() else "no such file"
        lists = ", ".join([*SHIPPED_LISTS, ICD10CM])
        raise InputError(f"{cause} (the lists known by name are {lists})", name)
    if shipped_list(name, lang) is None:
        known = ", ".join(sorted(path.parent.name for path in GAZETTEERS.glob(f"*/{name}.tsv")))
        raise InputError(f"the list {name!r} ships in {known}, not {lang}: see --lang")
    return [(term, label, ()) for term in shipped_words(name, lang)]


def _entries(rows: Iterable[TermRow], path: Path) -> list[Entry]:
    kept = list(islice(rows, MAX_TERMS + 1))
    if len(kept) > MAX_TERMS:
        raise InputError(f"past the limit of {MAX_TERMS:,} terms", path)
    return vocabulary_entries(kept, path.stem)


def _check_lines(path: Path) -> None:
    """Counting lines refuses a huge file in a moment, where reading it would take a minute."""
    if path.stat().st_size < MAX_TERMS or is_workbook(path):
        return
    lines = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            lines += block.count(b"\n") - block.count(b"\n\n") - block.count(b"\n\r\n")
            if lines > MAX_TERMS + 20:
                raise InputError(f"past the limit of {MAX_TERMS:,} terms", path)
