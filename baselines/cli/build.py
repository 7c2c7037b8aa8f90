"""`baselines build` and `baselines export`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from baselines.cli import term_options as shared
from baselines.cli.term_options import option
from baselines.errors import InputError
from baselines.records import Document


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
    from baselines.formats.terms import Columns
    from baselines.lexicon import storage
    from baselines.lexicon.entries import DEFAULT_LABEL
    from baselines.lexicon.sources import read_vocabulary
    from baselines.resources import check_language
    from baselines.settings import Settings
    from baselines.tag_command import choices
    from baselines.training.learn import default_settings, train

    annotations, terms, finished = annotations or [], terms or [], finished or []
    if not annotations and not terms:
        raise InputError("give --annotations, --terms or both")
    if finished and not annotations:
        raise InputError("--finished names documents of --annotations, and there are none")
    check_language(lang)
    choices.refuse_to_replace(out, [*annotations, *terms, *finished, *(exclude or []), config])
    changes = choices.chosen_settings(config, case=case, min_score=min_score)
    documents = _checked_documents(annotations, _listed(finished), lang)
    if annotations and not documents and not terms:
        raise InputError("no checked documents to learn from: correct some, or see --finished")
    # Terms without a label belong with the annotations, if those have only one.
    labels = {mention.label for document in documents for mention in document.mentions}
    label = label or (labels.pop() if len(labels) == 1 else DEFAULT_LABEL)
    columns = Columns(term_column, code_column, label_column, choices.delimiter_of(delimiter))
    vocabulary = [entry for name in terms for entry in read_vocabulary(name, lang, label, columns)]
    settings = (default_settings() if documents else Settings()).updated(changes)
    gazetteer = train(documents, vocabulary, lang, settings)
    gazetteer = choices.without_excluded(gazetteer, exclude or [])
    if not gazetteer.entries:
        raise InputError("the gazetteer would be empty: the inputs hold no terms and no mentions")
    storage.save(gazetteer, out)
    learned = f", learned from {choices.counted(len(documents), 'document')}," if documents else ""
    print(
        f"Wrote {choices.counted(len(gazetteer.entries), 'term')}{learned} to {out}",
        file=sys.stderr,
    )


def _listed(names: Sequence[str]) -> list[str]:
    """The names, with each file that lists names replaced by its lines."""
    from baselines.formats.notes import read_text

    listed: list[str] = []
    for name in names:
        path = Path(name)
        is_list = path.is_file() and not path.with_suffix(".ann").exists()
        listed += filter(str.strip, read_text(path).splitlines()) if is_list else [name]
    return listed


def _checked_documents(paths: Sequence[Path], finished: list[str], lang: str) -> list[Document]:
    from baselines.formats.corrections import is_corrected_export, read_corrected
    from baselines.tag_command import choices
    from baselines.tasks.registry import read_annotations

    documents: dict[tuple[str, str], Document] = {}
    for path in paths:
        if is_corrected_export(path):
            read, _, messages = read_corrected(path, finished)
        else:
            read, messages = read_annotations(path, lang), []
        earlier = dict(documents)
        if again := sum((document.id, document.text) in earlier for document in read):
            messages.append(
                f"{path}: {choices.counted(again, 'document')} seen before; these mentions"
                " replace the earlier ones, unless the two share no label"
            )
        for document in read:
            key = document.id, document.text
            documents[key] = _later(earlier[key], document) if key in earlier else document
        sys.stderr.writelines(f"{message}\n" for message in messages)
    return list(documents.values())


def _later(first: Document, second: Document) -> Document:
    """A second round of corrections stands; a second layer, such as drugs over diseases, adds."""
    labels = {mention.label for mention in second.mentions}
    if labels and labels.isdisjoint(mention.label for mention in first.mentions):
        return second._replace(mentions=[*second.mentions, *first.mentions])
    return second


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
    if out.exists() and not force:
        raise InputError("already exists, and may hold edits: change --out, or add --force", out)
    opened = open_gazetteer(gazetteer, lang)
    table.save(opened, out)
    print(f"Wrote {choices.counted(len(opened.entries), 'term')} to {out}", file=sys.stderr)
