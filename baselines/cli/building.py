"""What `baselines build` makes of its annotations, term lists and earlier gazetteers."""

import dataclasses
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from baselines.formats.corrections import is_corrected_export, read_corrected
from baselines.formats.notes import read_text
from baselines.lexicon.entries import DEFAULT_LABEL, Entry
from baselines.lexicon.gazetteer import EXCLUDED, Gazetteer
from baselines.lexicon.storage import is_saved_gazetteer
from baselines.records import Document
from baselines.settings import Settings
from baselines.tag_command import choices
from baselines.tasks.registry import read_annotations
from baselines.training.learn import default_settings, train


def gazetteer_of(
    documents: Sequence[Document],
    sources: Sequence[list[Entry] | Gazetteer],
    lang: str,
    label: str | None,
    changes: Mapping[str, Any],
) -> Gazetteer:
    """Terms that an earlier gazetteer had dropped or excluded do not come back."""
    earlier = [source for source in sources if isinstance(source, Gazetteer)]
    learned = [gazetteer for gazetteer in earlier if set(gazetteer.models) - {EXCLUDED}]
    # What was learned holds for more terms, but not beside new annotations or another's weights.
    base = (learned or earlier)[0] if earlier and not documents and len(learned) < 2 else None
    entries = [entry for source in sources for entry in _entries(source, source is base)]
    # Terms without a label belong with the annotations, if those have only one.
    labels = {mention.label for document in documents for mention in document.mentions}
    labels |= {entry.label for entry in entries if entry.annotated}
    entries = choices.labelled(
        entries, label or (min(labels) if len(labels) == 1 else DEFAULT_LABEL)
    )
    if base:
        joined = Gazetteer.build(entries, lang, base.settings.updated(changes))
        gazetteer = dataclasses.replace(joined, models=base.models)
    else:
        settings = (default_settings() if documents else Settings()).updated(changes)
        gazetteer = train(documents, entries, lang, settings)
    excluded = [term for source in earlier for term in source.models.get(EXCLUDED, ())]
    return gazetteer.without(excluded) if excluded else gazetteer


def _entries(source: list[Entry] | Gazetteer, keeps_its_cut: bool) -> Sequence[Entry]:
    if isinstance(source, list):
        return source
    cut = 0 if keeps_its_cut else source.settings.min_score
    return [entry for entry in source.entries if entry.score >= cut]


def files_at_risk(annotations: Sequence[Path], out: Path) -> Iterator[Path]:
    """The files in the annotated folders, unless `out` can be none of them."""
    if out.is_file() and not is_saved_gazetteer(out):
        yield from (file for path in annotations for file in path.rglob("*"))


def _listed(names: Sequence[str]) -> list[str]:
    """The names, with each file that lists names replaced by its lines."""
    listed: list[str] = []
    for name in names:
        path = Path(name)
        is_list = path.is_file() and not path.with_suffix(".ann").exists()
        listed += filter(str.strip, read_text(path).splitlines()) if is_list else [name]
    return listed


def checked_documents(paths: Sequence[Path], finished: Sequence[str], lang: str) -> list[Document]:
    finished = _listed(finished)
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
