"""Both tracks of MultiCardioNER, which share their formats and their scorer."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from baselines.errors import InputError
from baselines.records import Document
from baselines.scoring.metrics import Counts, Evaluation
from baselines.scoring.notes import note
from baselines.scoring.spans import Item, span_mistakes
from baselines.tasks.base import ScoreOptions
from baselines.tasks.layout import find_files, gold_file, read_texts, require, texts_if_any
from baselines.tasks.multicardioner import files
from baselines.tasks.multicardioner.files import TABLE_FOLDERS, TEXT_FOLDERS, MentionRow
from baselines.tasks.tagging import TaggingJob, TaggingTask


class MultiCardioNer(TaggingTask):
    suffix = ".tsv"
    accepts = TaggingTask.accepts | {"name_map"}

    def split_for(self, path: Path, lang: str) -> Path:
        return path / lang if (path / lang).is_dir() else path

    def read_input(self, path: Path, job: TaggingJob) -> list[Document]:
        return read_texts(self.split_for(path, job.lang), TEXT_FOLDERS)

    def read_annotated(self, path: Path, job: TaggingJob) -> list[Document]:
        split = self.split_for(require(path), job.lang)
        return _read_brat(split) or files.read_tabled_split(split)

    def write(self, documents: Sequence[Document], out: Path, job: TaggingJob) -> None:
        files.write_table(documents, out)

    def score(self, gold: Path, predicted: Path, options: ScoreOptions) -> Evaluation:
        wanted = _by_document(_gold_rows(require(gold)))
        if not wanted:
            raise InputError("the gold has no mentions", gold)
        rows = files.read_table(predicted)
        if options.name_map:
            real = files.read_name_map(options.name_map)
            rows = [row._replace(document=real.get(row.document, row.document)) for row in rows]
        given = {id: items for id, items in _by_document(rows).items() if id in wanted}
        split = gold if gold.is_dir() else files.split_of(gold)
        return Evaluation(
            {"mentions": Counts.of_sets(wanted, given)},
            _notes(rows, wanted, texts_if_any(split, TEXT_FOLDERS)),
            span_mistakes(wanted, given),
        )


def _read_brat(split: Path) -> list[Document]:
    """None unless the split has .ann files. The annotators' notes are free text, not codes."""
    if not (annotations := find_files(split, ".ann", TEXT_FOLDERS)):
        return []
    from baselines.formats.brat import read_folder

    return [
        Document(d.id, d.text, [mention._replace(codes=()) for mention in d.mentions])
        for d in read_folder(annotations[0].parent)
    ]


def _gold_rows(gold: Path) -> list[MentionRow]:
    if not find_files(gold, ".tsv", TABLE_FOLDERS) and (documents := _read_brat(gold)):
        mentions = ((d.id, m) for d in documents for m in d.mentions)
        return [MentionRow(0, id, Item(m.start, m.end, m.text, m.label)) for id, m in mentions]
    return files.read_table(gold_file(gold, ".tsv", TABLE_FOLDERS))


def _by_document(rows: Iterable[MentionRow]) -> dict[str, set[Item]]:
    items = defaultdict(set)
    for row in rows:
        items[row.document].add(row.item)
    return dict(items)


def _notes(
    rows: Sequence[MentionRow], gold: dict[str, set[Item]], texts: dict[str, str]
) -> list[str]:
    first_lines = {row[1:]: row.line for row in reversed(rows)}
    ignored = {row.document for row in rows} - gold.keys()
    labels = {item.label for items in gold.values() for item in items}
    known = texts.keys()
    written = {(id, *item[:2]): item.text for id, items in gold.items() for item in items}

    def is_misquoted(id: str, item: Item) -> bool:
        start, end, text, *_ = item
        there = texts[id][start:end] if id in texts else text
        return text != written.get((id, start, end), there)

    misfits = [line for line, id, item in rows if is_misquoted(id, item)]
    return [
        *note("unknown documents, ignored (see --name-map)", sorted(ignored - known)),
        *note("documents with no gold mention, whose rows are ignored", sorted(ignored & known)),
        *note("repeated lines, dropped", (r.line for r in rows if first_lines[r[1:]] != r.line)),
        *note("labels that the gold lacks", sorted({row.item.label for row in rows} - labels)),
        *note("lines whose text is not the one at their offsets", misfits),
    ]
