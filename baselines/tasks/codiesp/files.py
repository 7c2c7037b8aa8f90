"""CodiEsp's splits, gold files and runs. Codes are kept in lower case."""

from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from baselines.records import Document, Mention, Span
from baselines.tasks.layout import gold_file, read_texts
from baselines.tasks.rows import BadRow, check_inside, fields, parse_rows, parse_span, read_rows

DIAGNOSIS, PROCEDURE = "DIAGNOSTICO", "PROCEDIMIENTO"
TEXT_FOLDERS = ("text_files",)


class CodeRow(NamedTuple):
    line: int
    document: str
    code: str
    label: str = ""
    spans: tuple[Span, ...] = ()
    """In the order written."""


def read_codes(path: Path) -> list[CodeRow]:
    """A D or P file, gold or predicted."""

    def parse(line: int, cells: list[str]) -> CodeRow:
        document, code = fields(cells, "document", "code")
        return CodeRow(line, document, code.lower())

    return parse_rows(path, read_rows(path, quoted=True), parse)


def read_gold_evidence(path: Path) -> list[CodeRow]:
    def parse(line: int, cells: list[str]) -> CodeRow:
        document, label, code, _, spans = fields(
            cells, "document", "label", "code", "text", "spans"
        )
        # A spreadsheet quotes the cell that holds a semicolon.
        fragments = tuple(map(parse_span, spans.strip('"').split(";")))
        return CodeRow(line, document, code.lower(), label, fragments)

    return parse_rows(path, read_rows(path), parse)


def read_predicted_evidence(path: Path) -> list[CodeRow]:
    def parse(line: int, cells: list[str]) -> CodeRow:
        document, span, label, code = fields(cells, "document", "span", "label", "code")
        if ";" in span:
            raise BadRow("a predicted row has one span: give the first start and the last end")
        return CodeRow(line, document, code.lower(), label, (parse_span(span),))

    return parse_rows(path, read_rows(path, quoted=True), parse)


def read_first_column(paths: Sequence[Path]) -> set[str]:
    return {cells[0].strip() for path in paths for _, cells in read_rows(path)}


def read_split(path: Path) -> list[Document]:
    """One mention for each row of the X file, with its fragments in text order."""
    evidence = gold_file(path, "X.tsv")
    texts = {d.id: d.text for d in read_texts(evidence.parent, TEXT_FOLDERS)}
    mentions = defaultdict(list)
    for row in read_gold_evidence(evidence):
        last = max(map(itemgetter(1), row.spans))
        text = check_inside(row.document, texts.get(row.document), last, evidence, row.line)
        if spans := sorted({span for span in row.spans if span[0] < span[1]}):
            start, end = spans[0][0], max(map(itemgetter(1), spans))
            fragments = tuple(spans) if len(spans) > 1 else ()
            mentions[row.document].append(
                Mention(start, end, text[start:end], row.label, (row.code,), fragments=fragments)
            )
    return [Document(id, text, sorted(mentions[id], key=_place)) for id, text in texts.items()]


def _place(mention: Mention) -> tuple[object, ...]:
    return mention.start, mention.end, mention.fragments, mention.codes
