"""From a request to its output."""

import sys
from typing import Any

from baselines.errors import InputError
from baselines.formats.inputs import STANDARD_INPUT, Inputs
from baselines.formats.parcels import NoteColumns
from baselines.formats.terms import Columns
from baselines.tag_command import output, preparation
from baselines.tag_command.choices import chosen_settings, delimiter_of, without_excluded
from baselines.tag_command.request import Request
from baselines.tagger import Tagger


def run(request: Request) -> None:
    _check(request)
    sources = request.terms or [request.gazetteer or ""]
    names = request.inputs or [STANDARD_INPUT]
    cues, exclude = request.cues or [], request.exclude or []
    out = None if str(request.out) == "-" else request.out
    delimiter = delimiter_of(request.input_delimiter)
    notes = Inputs(
        names, NoteColumns(request.text_column, request.id_column, delimiter), request.input_format
    )
    output.check(request.format, out, notes, [*sources, *exclude, *cues, request.config])
    changes = _changes(request)
    lang, parcels = request.lang, notes.parcels()
    if lang is None and changes.get("context") and not preparation.have_a_language(sources):
        lang, parcels = preparation.language_of(parcels)
    delimiter = delimiter_of(request.delimiter)
    columns = Columns(request.term_column, request.code_column, request.label_column, delimiter)
    gazetteer = preparation.open_sources(sources, lang, changes, request.label, columns)
    gazetteer = without_excluded(gazetteer, exclude)
    tagger = Tagger(gazetteer, cues=cues, shipped_cues=not request.only_cues, **changes)
    tagging = output.Tagging(tagger, parcels, request.jobs, notes.size)
    tagging.write(request.format, out, request.force)


def _check(request: Request) -> None:
    if bool(request.terms) == bool(request.gazetteer):
        raise InputError("give either --terms or --gazetteer; `baselines build` can join them")
    if not request.inputs and sys.stdin.isatty():
        raise InputError("name the notes to tag: files, folders, or - for standard input")
    if request.only_cues and not request.cues:
        raise InputError("--only-cues needs a file of cues: add --cues")
    if request.jobs < 1:
        raise InputError(f"--jobs must be 1 or more, not {request.jobs}")
    if request.gazetteer:
        preparation.check_gazetteer(request.gazetteer)


def _changes(request: Request) -> dict[str, Any]:
    """An option that tunes a feature switches it on."""
    tunes_fuzzy = request.fuzzy_metric is not None or request.fuzzy_threshold is not None
    return chosen_settings(
        request.config,
        fuzzy=True if request.fuzzy is None and tunes_fuzzy else request.fuzzy,
        fuzzy_metric=request.fuzzy_metric,
        fuzzy_threshold=request.fuzzy_threshold,
        context=True if request.context is None and request.cues else request.context,
        nested=request.nested,
        case=request.case,
        min_score=request.min_score,
    )
