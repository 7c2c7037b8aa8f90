"""Reading reports and templates, and writing the templates filled."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from baselines.context.attributes import DEFAULTS, NAMES, NO_CUI, cui_of
from baselines.errors import InputError
from baselines.formats.files import read_utf8, replacing_folder
from baselines.records import NO_ATTRIBUTES, Document, Mention
from baselines.scoring.metrics import Evaluation
from baselines.tasks.base import Prediction, ScoreOptions, Task
from baselines.tasks.layout import find_files, read_texts
from baselines.tasks.rows import check_inside
from baselines.tasks.share import pipes, scorer
from baselines.tasks.share.options import LABEL, ShareJob, ShareOptions
from baselines.tasks.share.pipes import Row, Slot

Templates = dict[Path, list[Row]]

_SEMEVAL_SUFFIX = ".text"
_VARIANTS = {"clef": NAMES, "semeval": pipes.SEMEVAL_NAMES}


class Share(Task[ShareOptions]):
    options_type = ShareOptions
    needs_training = False
    accepts = frozenset({"vocabularies", "templates", "cues"})

    def __init__(self, name: str):
        super().__init__(name)
        self._templates: Templates | None = None
        self._last_annotated: Templates = {}
        self._report_suffix = ".txt"

    def read_input(self, path: Path, job: ShareJob) -> list[Document]:
        reports = _read_reports(path)
        self._report_suffix = _SEMEVAL_SUFFIX if _semeval_reports(path) else ".txt"
        if job.templates is None:
            return reports
        self._templates = pipes.read_folder(job.templates, "templates", values=False)
        return _with_mentions(reports, self._templates)

    def read_annotated(self, path: Path, job: ShareJob) -> list[Document]:
        split = path.parent if path.name == "gold" else path
        if not ((split / "reports").is_dir() and (split / "gold").is_dir()):
            raise InputError("expected a folder that holds reports/ and gold/", path)
        self._last_annotated = gold = pipes.read_folder(split, "gold")
        # A report with no gold file was not annotated, which is not to say that it has no mention.
        named = {row.document for rows in gold.values() for row in rows}
        named.update(map(pipes.document_of, gold))
        return [d for d in _with_mentions(_read_reports(split), gold) if d.id in named]

    def unlabelled(self, document: Document) -> Document:
        """The gold files serve as the templates."""
        self._templates = self._last_annotated
        blank = [mention._replace(attributes=NO_ATTRIBUTES) for mention in document.mentions]
        return document._replace(mentions=blank)

    def predict(
        self, training: Sequence[Document], documents: Sequence[Document], job: ShareJob
    ) -> Prediction:
        # The engine loads here, so that scoring does not wait for it.
        from baselines.tasks.share.prediction import predict

        return predict(training, documents, job, find=self._templates is None)

    def write(self, documents: Sequence[Document], out: Path, job: ShareJob) -> None:
        templates = self._templates
        if templates is None:
            templates = _templates_of(documents, self._report_suffix)
        found = {(d.id, m.spans): m.attributes for d in documents for m in d.mentions}
        names = _VARIANTS.get(job.options.variant)
        with replacing_folder(out) as folder:
            for file, rows in templates.items():
                lines = (
                    pipes.format_row(
                        row._replace(slots=_defaults(names)) if names else row,
                        found[row.document, tuple(sorted(row.spans))],
                    )
                    for row in rows
                )
                (folder / file.name).write_bytes("".join(lines).encode())

    def score(self, gold: Path, predicted: Path, options: ScoreOptions) -> Evaluation:
        wanted, given = (
            [row for rows in pipes.read_folder(path, "gold").values() for row in rows]
            for path in (gold, predicted)
        )
        if not wanted:
            raise InputError("the gold files have no rows", gold)
        return scorer.score(wanted, given)


def _semeval_reports(path: Path) -> list[Path]:
    if path.is_file():
        return [path] if path.suffix.lower() == _SEMEVAL_SUFFIX else []
    return find_files(path, _SEMEVAL_SUFFIX, ["reports"])


def _read_reports(path: Path) -> list[Document]:
    if files := _semeval_reports(path):
        return [Document(file.stem, read_utf8(file)) for file in files]
    return read_texts(path, ["reports"])


def _with_mentions(reports: Sequence[Document], templates: Templates) -> list[Document]:
    texts = {report.id: report.text for report in reports}
    mentions = defaultdict(list)
    for file, rows in templates.items():
        for row in rows:
            spans = tuple(sorted(row.spans))
            start, end = spans[0][0], max(end for _, end in spans)
            text = check_inside(row.document, texts.get(row.document), end, file, row.line)
            mention = Mention(
                start,
                end,
                text[start:end],
                LABEL,
                () if cui_of([row.cui]) == NO_CUI else (row.cui,),
                source="template",
                attributes=row.attributes or NO_ATTRIBUTES,
                fragments=spans if len(spans) > 1 else (),
            )
            mentions[row.document].append(mention)
    return [
        report._replace(mentions=sorted(mentions[report.id], key=lambda m: (m.start, -m.end)))
        for report in reports
    ]


def _defaults(names: Sequence[str]) -> Mapping[str, Slot]:
    return {name: Slot(DEFAULTS[name]) for name in names}


def _templates_of(documents: Sequence[Document], report_suffix: str) -> Templates:
    slots = _defaults(NAMES)
    return {
        Path(f"{id}.pipe.txt"): [
            Row(id + report_suffix, m.spans, cui_of(m.codes), slots) for m in mentions
        ]
        for id, _, mentions, _ in documents
    }
