"""Entries and gazetteers from whatever the user names: a file or a shipped list."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from baselines.errors import InputError
from baselines.formats.rows import is_workbook
from baselines.formats.terms import Columns, TermRow, find_layout, term_rows
from baselines.lexicon import storage, table, vocabularies
from baselines.lexicon.descriptions import DESCRIPTIONS
from baselines.lexicon.entries import DEFAULT_LABEL, Entry, vocabulary_entries
from baselines.lexicon.gazetteer import Gazetteer
from baselines.limits import MAX_TERMS
from baselines.resources import GAZETTEERS, check_language, shipped_list, shipped_rows
from baselines.settings import Settings

SHIPPED_LISTS = ("anatomy", "diagnoses", "disabilities", "drugs", "lab-tests", "procedures")
ICD10CM = "icd10cm"
DEFAULT_LANGUAGE = "en"
_BY_HEADER = Columns()
_NOT_TERMS = (".json", ".jsonl", ".gaz", ".gazetteer", ".pkl", ".pickle")


def read_vocabulary(
    name_or_path: str | Path, lang: str, label: str = DEFAULT_LABEL, columns: Columns = _BY_HEADER
) -> list[Entry]:
    """A vocabulary's entries, unmerged. `label` is for those that have none of their own."""
    read = _read(name_or_path, check_language(lang), label, columns)
    return read if isinstance(read, list) else list(read.entries)


def open_gazetteer(
    path_or_name: str | Path,
    lang: str | None = None,
    settings: Settings | None = None,
    label: str = DEFAULT_LABEL,
    columns: Columns = _BY_HEADER,
) -> Gazetteer:
    """A saved or exported gazetteer, with its own language and settings, or one made of terms."""
    read = read_source(path_or_name, lang, label, columns)
    if isinstance(read, list):
        return Gazetteer.build(read, lang or DEFAULT_LANGUAGE, settings)
    return read


def read_source(
    name: str | Path, lang: str | None, label: str = DEFAULT_LABEL, columns: Columns = _BY_HEADER
) -> list[Entry] | Gazetteer:
    """A vocabulary's entries, or a saved or exported gazetteer of that language."""
    read = _read(name, check_language(lang or DEFAULT_LANGUAGE), label, columns)
    if isinstance(read, Gazetteer) and lang not in (None, read.lang):
        raise InputError(f"this gazetteer was built for {read.lang}, not {lang}", name)
    return read


def has_own_language(name_or_path: str | Path) -> bool:
    """Whether this is a saved or exported gazetteer."""
    path = Path(name_or_path)
    return path.is_file() and (storage.is_saved_gazetteer(path) or bool(table.find_exported(path)))


def _read(name: str | Path, lang: str, label: str, columns: Columns) -> list[Entry] | Gazetteer:
    path = Path(name)
    if path.is_fifo():
        from baselines.formats.pipes import spooled

        with path.open("rb") as pipe, spooled(pipe, path.name) as copy:
            return _read(copy, lang, label, columns)
    if not path.is_file():
        if str(name).lower().replace("-", "") == ICD10CM:
            return _entries(vocabularies.icd10cm_rows(lang, label), path, DESCRIPTIONS)
        return _entries(_shipped_rows(str(name), lang, label), path)
    if storage.is_saved_gazetteer(path):
        return storage.load(path)
    if _is_broken_gazetteer(path):
        raise InputError("not a term list, and if a gazetteer then damaged: build it again", path)
    if vocabularies.is_umls(path):
        return _entries(vocabularies.umls_rows(path, lang, label), path)
    _check_lines(path)
    if columns.term is None:
        if exported := table.find_exported(path):
            return table.load(exported, lang, label)
        if vocabularies.is_code_list(path):
            return _entries(vocabularies.code_list_rows(path, lang, label), path, DESCRIPTIONS)
        if vocabularies.is_drugbank(path):
            return _entries(vocabularies.drugbank_rows(path, label), path)
    return _entries(term_rows(find_layout(path, columns), label), path)


def _is_broken_gazetteer(path: Path) -> bool:
    with path.open("rb") as file:
        lines = file.read(1000).splitlines()
    return path.suffix.lower() in _NOT_TERMS or any(line.startswith(b'{"') for line in lines)


def _shipped_rows(name: str, lang: str, label: str) -> Iterable[TermRow]:
    if name not in SHIPPED_LISTS:
        cause = "a folder, not a term file" if Path(name).is_dir() else "no such file"
        lists = ", ".join([*SHIPPED_LISTS, ICD10CM])
        raise InputError(f"{cause} (the lists known by name are {lists})", name)
    if shipped_list(name, lang) is None:
        known = ", ".join(sorted(path.parent.name for path in GAZETTEERS.glob(f"*/{name}.tsv")))
        raise InputError(f"the list {name!r} ships in {known}, not {lang}: see --lang")
    return [(term, label, tuple(codes)) for term, *codes in shipped_rows(name, lang)]


def _entries(rows: Iterable[TermRow], path: Path, source: str = "") -> list[Entry]:
    kept = list(islice(rows, MAX_TERMS + 1))
    if len(kept) > MAX_TERMS:
        raise InputError(f"past the limit of {MAX_TERMS:,} terms", path)
    return vocabulary_entries(kept, source or path.stem)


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
