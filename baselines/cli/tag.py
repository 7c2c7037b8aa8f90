"""`baselines tag`."""

from pathlib import Path
from typing import Annotated

import typer

from baselines.cli import term_options as shared
from baselines.cli.term_options import option
from baselines.tag_command.request import Request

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
    jobs: Annotated[int, option("Processes that tag. Default: 1.", "N")] = 1,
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
    request = Request(**locals())
    from baselines.tag_command.run import run

    run(request)
