"""What `baselines tag` settles before it tags: the language and the gazetteer."""

import dataclasses
import sys
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from baselines.errors import InputError
from baselines.formats.parcels import Parcel
from baselines.formats.terms import Columns
from baselines.lexicon import sources, table
from baselines.lexicon.entries import DEFAULT_LABEL
from baselines.lexicon.gazetteer import Gazetteer
from baselines.settings import Settings
from baselines.tag_command.choices import labelled

_CHARACTERS_OF_EACH_NOTE = 5000
_TABLES = (*table.SUFFIXES, ".txt")


def check_gazetteer(name: str) -> None:
    """Any text is a list of terms, so a ruined gazetteer could pass for one."""
    path = Path(name)
    if path.is_file() and path.suffix.lower() not in _TABLES and not sources.has_own_language(path):
        raise InputError("not a gazetteer, or a damaged one: build it again, or use --terms", path)


def have_a_language(names: Sequence[str]) -> bool:
    return any(map(sources.has_own_language, names))


def language_of(parcels: Iterator[Parcel]) -> tuple[str | None, Iterator[Parcel]]:
    """The language of the first notes, and all the parcels again."""
    from baselines.lexicon.language import guess_language

    first = list(islice(parcels, 1))
    text = " ".join(n.text[:_CHARACTERS_OF_EACH_NOTE] for parcel in first for n in parcel.read())
    lang = guess_language(text, sources.DEFAULT_LANGUAGE)
    if lang is None and text.strip():
        raise InputError(
            "context depends on the language, which these notes leave unclear: give --lang"
        )
    return lang, chain(first, parcels)


def open_sources(
    names: Sequence[str],
    lang: str | None,
    changes: Mapping[str, Any],
    label: str | None,
    columns: Columns,
) -> Gazetteer:
    settings = Settings().updated(changes)
    if len(names) == 1:
        gazetteer = sources.open_gazetteer(names[0], lang, settings, columns=columns)
    elif have_a_language(names):
        raise InputError("a gazetteer cannot be one of several --terms: use `baselines build`")
    else:
        lang = lang or sources.DEFAULT_LANGUAGE
        entries = [
            e for name in names for e in sources.read_vocabulary(name, lang, columns=columns)
        ]
        gazetteer = Gazetteer.build(entries, lang, settings)
    if not gazetteer.entries:
        raise InputError("empty: there are no terms to look for", ", ".join(names))
    return _labelled(gazetteer, label) if label else gazetteer


def _labelled(gazetteer: Gazetteer, label: str) -> Gazetteer:
    if all(entry.label != DEFAULT_LABEL for entry in gazetteer.entries):
        print("--label changes nothing: every term has a label of its own", file=sys.stderr)
    return dataclasses.replace(gazetteer, entries=labelled(gazetteer.entries, label))
