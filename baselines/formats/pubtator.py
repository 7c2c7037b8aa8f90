"""PubTator files as CLinkaRT uses them: a text line, then one line for each result and test."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from baselines.errors import InputError
from baselines.formats.files import read_utf8, replacing_file
from baselines.limits import MAX_DOCUMENT_CHARACTERS
from baselines.records import Document, Mention, Relation, Span

RESULT, TEST, RESULT_OF = "RESULT", "TEST", "RESULT_OF"

Link = tuple[Span, Span]
"""A result and its test."""

_TEXT_LINE = re.compile(r"\s*([^|\s]+)\|t\|(.*)")
_SPAN = re.compile(r"([0-9]{1,12})-([0-9]{1,12})")


def links_of(document: Document) -> list[Link]:
    spans = [(mention.start, mention.end) for mention in document.mentions]
    return [(spans[link.origin], spans[link.target]) for link in document.relations]


def linked_document(name: str, text: str, links: Iterable[tuple[Mention, Mention]]) -> Document:
    """A document from (result, test) pairs. A repeated mention keeps its best score."""
    pairs = list(links)
    by_score = sorted((mention for pair in pairs for mention in pair), key=lambda m: m.score)
    mentions = sorted({_identity(mention): mention for mention in by_score}.values())
    index = {_identity(mention): at for at, mention in enumerate(mentions)}
    relations = {Relation(RESULT_OF, index[_identity(a)], index[_identity(b)]) for a, b in pairs}
    return Document(name, text, tuple(mentions), tuple(sorted(relations)))


def _identity(mention: Mention) -> tuple[int, int, str]:
    return mention.start, mention.end, mention.label


def mention_at(text: str, span: Span, label: str) -> Mention:
    return Mention(*span, text[span[0] : span[1]], label)


def read_pubtator(path: Path, known_texts: Mapping[str, str] | None = None) -> list[Document]:
    """Documents in file order. With `known_texts`, the file may leave out those text lines."""
    known = known_texts or {}
    texts: dict[str, str] = {}
    links: dict[str, list[tuple[Mention, Mention]]] = {}
    # Not splitlines(): a text may hold other line separators, which count in its offsets.
    for number, line in enumerate(read_utf8(path).removeprefix("\ufeff").split("\n"), 1):
        try:
            if found := _TEXT_LINE.match(line.removesuffix("\r")):
                name, text = found.groups()
                _check_text(name, text, is_repeat=name in texts)
                texts[name], links[name] = text, []
            elif line.strip():
                name, result, test = _link_fields(line)
                if name not in texts and name not in known:
                    raise InputError(f"no line '{name}|t|…' comes before this relation")
                text = texts.setdefault(name, known.get(name, ""))
                pair = (
                    mention_at(text, parse_span(result, text), RESULT),
                    mention_at(text, parse_span(test, text), TEST),
                )
                links.setdefault(name, []).append(pair)
        except InputError as error:
            raise InputError(str(error), path, number) from None
    return [linked_document(name, text, links[name]) for name, text in texts.items()]


def _check_text(name: str, text: str, is_repeat: bool) -> None:
    if is_repeat:
        raise InputError(f"document {name} appears twice")
    if len(text) > MAX_DOCUMENT_CHARACTERS:
        raise InputError(f"a text may have {MAX_DOCUMENT_CHARACTERS:,} characters at most")
    if f"\r{name}\t" in text or "\r\r" in text:
        raise InputError("lines end in a bare carriage return: save the file with LF or CRLF")


def _link_fields(line: str) -> tuple[str, str, str]:
    fields = line.split(maxsplit=4)
    if len(fields) < 4 or fields[1] != "REL":
        raise InputError(
            f"expected 'ID|t|text' or 'ID REL start-end start-end', not {line.strip()[:60]!r}"
        )
    return fields[0], fields[2], fields[3]


def parse_span(field: str, text: str) -> Span:
    found = _SPAN.fullmatch(field)
    if not found:
        raise InputError(f"expected offsets as start-end, not {field[:40]!r}")
    start, end = int(found[1]), int(found[2])
    if start >= end:
        raise InputError(f"offsets {field} must end after they start")
    if end > len(text):
        raise InputError(f"offsets {field} lie outside the text, which has {len(text)} characters")
    return start, end


def write_pubtator(documents: Iterable[Document], path: Path) -> None:
    with replacing_file(path) as file:
        for document in documents:
            if "\n" in document.text:
                raise InputError(f"PubTator cannot hold the line breaks of document {document.id}")
            lines = [f"{document.id}|t|{document.text}"]
            for link in links_of(document):
                offsets = [f"{start}-{end}" for start, end in link]
                texts = [document.text[start:end].replace("\t", " ") for start, end in link]
                lines.append("\t".join([document.id, "REL", *offsets, *texts]))
            file.write("\n".join([*lines, "", ""]).encode())
