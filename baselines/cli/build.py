"""`baselines build` and `baselines export`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from baselines.cli import term_options as shared
from baselines.cli.term_options import option
from baselines.errors import InputError


def build(
    lang: Annotated[str, option("The language of the texts, such as es.", "L")],
    out: Annotated[Path, option("The gazetteer file to write.", "FILE")],
    annotations: Annotated[
        list[Path] | None,
        option(
            "A brat folder, a Label Studio or doccano export, or a task's split. Repeatable.",
            "PATH",
        ),
    ] = None,
    terms: shared.Terms = None,
    finished: Annotated[
        list[str] | None,
        option(
            "A document that was checked and needed no change: an id, a pattern such as '*', or a"
            " file that lists them. Repeatable.",
            "NAME",
        ),
    ] = None,
    exclude: shared.Exclude = None,
    label: shared.Label = None,
    case: shared.Case = None,
    min_score: Annotated[
        float | None, option("The cut that `tag` applies by default.", "S")
    ] = None,
    config: shared.Config = None,
    term_column: shared.TermColumn = None,
    code_column: shared.CodeColumn = None,
    label_column: shared.LabelColumn = None,
    delimiter: shared.Delimiter = None,
) -> None:
    """Make a gazetteer from annotated texts, term lists, or both.

    \b
    Example:
      baselines build --annotations batch-1 --terms terms.xlsx --lang es --out cardio.gaz
    """
    from baselines.cli import building
    from baselines.formats.terms import Columns
    from baselines.lexicon import storage
    from baselines.lexicon.sources import read_source
    from baselines.resources import check_language
    from baselines.tag_command import choices

    annotations, terms, finished = annotations or [], terms or [], finished or []
    if not annotations and not terms:
        raise InputError("give --annotations, --terms or both")
    if finished and not annotations:
        raise InputError("--finished names documents of --annotations, and there are none")
    check_language(lang)
    named = [*annotations, *terms, *finished, *(exclude or []), config]
    choices.refuse_to_replace(out, [*named, *building.files_at_risk(annotations, out)])
    choices.refuse_to_replace_work(out)
    changes = choices.chosen_settings(config, case=case, min_score=min_score)
    documents = building.checked_documents(annotations, finished, lang)
    if annotations and not documents and not terms:
        raise InputError("no checked documents to learn from: correct some, or see --finished")
    columns = Columns(term_column, code_column, label_column, choices.delimiter_of(delimiter))
    sources = [read_source(name, lang, columns=columns) for name in terms]
    gazetteer = building.gazetteer_of(documents, sources, lang, label, changes)
    gazetteer = choices.without_excluded(gazetteer, exclude or [])
    if not gazetteer.entries:
        raise InputError("the gazetteer would be empty: the inputs hold no terms and no mentions")
    storage.save(gazetteer, out)
    learned = f", learned from {choices.counted(len(documents), 'document')}," if documents else ""
    print(
        f"Wrote {choices.counted(len(gazetteer.entries), 'term')}{learned} to {out}",
        file=sys.stderr,
    )


def export(
    gazetteer: Annotated[
        str, typer.Argument(metavar="GAZETTEER", help="A gazetteer, a term file or a list's name.")
    ],
    out: Annotated[Path, option("The table to write: .xlsx, .tsv or .csv.", "FILE")],
    lang: Annotated[str | None, option("The language of a term file or list.", "L")] = None,
    force: Annotated[bool, option("Replace an existing table.", None, "--force")] = False,
) -> None:
    """Write a gazetteer as a table, which can be edited and given to `tag --gazetteer`.

    \b
    Example:
      baselines export cardio.gaz --out cardio.xlsx
    """
    from baselines.lexicon import table
    from baselines.lexicon.sources import open_gazetteer
    from baselines.tag_command import choices

    choices.refuse_to_replace(out, [gazetteer])
    choices.refuse_to_replace_work(out)
    if out.exists() and not force:
        raise InputError("already exists, and may hold edits: change --out, or add --force", out)
    opened = open_gazetteer(gazetteer, lang)
    table.save(opened, out)
    print(f"Wrote {choices.counted(len(opened.entries), 'term')} to {out}", file=sys.stderr)
