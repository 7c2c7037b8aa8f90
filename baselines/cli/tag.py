"""`baselines tag`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from baselines.cli import term_options as shared
from baselines.cli.term_options import option
from baselines.errors import InputError

_FORMATS = "jsonl (default), brat, label-studio, xmi, doccano, spacy, conll, tsv or html."


def tag(
    inputs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="INPUT...",
            help="Text files, folders of .txt files, JSON Lines, CSV, Excel, Parquet, or - for"
            " standard input.",
            show_default=False,
        ),
    ] = None,
    terms: shared.Terms = None,
    gazetteer: Annotated[str | None, option("A file from `baselines build`.", "FILE")] = None,
    lang: Annotated[str | None, option("Default: the gazetteer's language, or en.", "L")] = None,
    fuzzy: Annotated[bool | None, option("Match misspelt words too.")] = None,
    fuzzy_metric: Annotated[str | None, option("levenshtein or jaro-winkler.", "NAME")] = None,
    fuzzy_threshold: Annotated[float | None, option("The least similarity, to 1.", "S")] = None,
    context: Annotated[bool | None, option("Add negation and the other attributes.")] = None,
    cues: Annotated[list[Path] | None, option("More context cues. Repeatable.", "FILE")] = None,
    only_cues: Annotated[
        bool, option("Use the --cues files instead of the shipped cues.", None, "--only-cues")
    ] = False,
    nested: Annotated[bool | None, option("Keep matches inside longer ones.")] = None,
    case: shared.Case = None,
    label: shared.Label = None,
    exclude: shared.Exclude = None,
    min_score: Annotated[float | None, option("Drop mentions that score less.", "S")] = None,
    config: shared.Config = None,
    format: Annotated[str, option(_FORMATS, "NAME")] = "jsonl",
    out: Annotated[Path | None, option("Default: standard output.", "PATH")] = None,
    force: Annotated[
        bool, option("Replace a project, after backing up its edited files.", None, "--force")
    ] = False,
    jobs: Annotated[int, typer.Option(min=1, metavar="N", help="Processes that tag.")] = 1,
    text_column: Annotated[str | None, option("The column or key of the texts.", "COLUMN")] = None,
    id_column: Annotated[str | None, option("The column or key of the ids.", "COLUMN")] = None,
    input_format: Annotated[
        str | None, option("text, jsonl, csv, xlsx or parquet. Default: by suffix.", "NAME")
    ] = None,
    input_delimiter: Annotated[
        str | None, option("The delimiter of a table of notes.", "D")
    ] = None,
    term_column: shared.TermColumn = None,
    code_column: shared.CodeColumn = None,
    label_column: shared.LabelColumn = None,
    delimiter: shared.Delimiter = None,
) -> None:
    """Find the terms of a list or a gazetteer in notes.

    \b
    Examples:
      baselines tag notes/ --terms terms.xlsx --lang es --context
      baselines tag notes.csv --gazetteer cardio.gaz --format brat --out batch-2
    """
    from baselines.cli import tag_output, tag_setup
    from baselines.formats.inputs import STANDARD_INPUT, Inputs
    from baselines.formats.parcels import NoteColumns
    from baselines.formats.terms import Columns
    from baselines.tagger import Tagger

    if bool(terms) == bool(gazetteer):
        raise InputError("give either --terms or --gazetteer; `baselines build` can join them")
    if not inputs and sys.stdin.isatty():
        raise InputError("name the notes to tag: files, folders, or - for standard input")
    if only_cues and not cues:
        raise InputError("--only-cues needs a file of cues: add --cues")
    sources = terms or [gazetteer or ""]
    names = inputs or [STANDARD_INPUT]
    note_columns = NoteColumns(text_column, id_column, shared.delimiter_of(input_delimiter))
    notes = Inputs(names, note_columns, input_format)
    tag_output.check(format, out, names, [*sources, *(exclude or []), *(cues or []), config])
    tunes_fuzzy = fuzzy_metric is not None or fuzzy_threshold is not None
    changes = shared.chosen_settings(
        config,
        fuzzy=True if fuzzy is None and tunes_fuzzy else fuzzy,
        fuzzy_metric=fuzzy_metric,
        fuzzy_threshold=fuzzy_threshold,
        context=True if context is None and cues else context,
        nested=nested,
        case=case,
        min_score=min_score,
    )
    parcels = notes.parcels()
    if lang is None and changes.get("context") and not tag_setup.have_a_language(sources):
        lang, parcels = tag_setup.language_of(parcels)
    columns = Columns(term_column, code_column, label_column, shared.delimiter_of(delimiter))
    known = tag_setup.open_sources(sources, lang, changes, label, columns)
    known = shared.without_excluded(known, exclude or [])
    tagger = Tagger(known, cues=cues or [], shipped_cues=not only_cues, **changes)
    tag_output.Run(tagger, parcels, jobs, notes.size).write(format, out, force)
