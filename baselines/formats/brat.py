"""Reading brat's standoff format: a `.txt` and a `.ann` file for each document."""

import re
from pathlib import Path

from baselines.errors import InputError
from baselines.formats.codes import looks_like_codes, split_codes
from baselines.formats.files import read_utf8
from baselines.formats.notes import files_under
from baselines.records import Attribute, Document, Mention, Relation, Span

_ENTITY = re.compile(r"(\S+) (\d{1,12} \d{1,12}(?:; ?\d{1,12} \d{1,12})*)")


def read_folder(path: Path) -> list[Document]:
    """The documents that have a `.ann` file. An id is the relative path without its suffix."""
    if not path.is_dir():
        raise InputError("no such folder", path)
    names = list(files_under(path, [".ann"]))
    if not names:
        raise InputError("no .ann files here: expected a brat folder", path)
    return [read_document(path / name, name[: -len(".ann")]) for name in names]


def read_document(ann: Path, document_id: str, text: str | None = None) -> Document:
    """One `.ann` file, over `text` or else the `.txt` file beside it."""
    if text is None:
        if not ann.with_suffix(".txt").is_file():
            raise InputError(f"its text, {ann.with_suffix('.txt').name}, is missing", ann)
        text = read_utf8(ann.with_suffix(".txt"))
    lines = enumerate(read_utf8(ann).removeprefix("\ufeff").split("\n"), 1)
    rows = [(number, line.rstrip("\r").split("\t", 2)) for number, line in lines if line.strip()]
    # A line may refer to one further down, so mentions go first, then events.
    rows.sort(key=lambda row: (not row[1][0].startswith("T"), not row[1][0].startswith("E")))
    reader = _Reader(text)
    for number, fields in rows:
        try:
            reader.add(*fields)
        except InputError as error:
            raise InputError(str(error), ann, number) from error
    return Document(document_id, text, reader.mentions, reader.relations)


class _Reader:
    def __init__(self, text: str):
        self.text = text
        self.mentions: list[Mention] = []
        self.relations: list[Relation] = []
        self._indexes: dict[str, int] = {}

    def add(self, key: str, body: str = "", tail: str = "") -> None:
        kind, words = key[:1], body.split()
        if kind == "T":
            if key in self._indexes:
                raise InputError(f"{key} is defined twice")
            self._indexes[key] = len(self.mentions)
            self.mentions.append(self._mention(body, tail))
        elif kind == "E" and words:
            self._indexes[key] = self._index(words[0])
        elif kind == "R" and len(words) == 3:
            self.relations.append(Relation(words[0], self._index(words[1]), self._index(words[2])))
        elif kind == "N" and len(words) == 3:
            self._add_codes(words[1], (words[2].split(":", 1)[-1],))
        elif kind == "#" and len(words) == 2:
            if words[1] in self._indexes and looks_like_codes(tail):
                self._add_codes(words[1], split_codes(tail))
        elif kind in ("A", "M") and len(words) > 1:
            if not words[1].startswith("R"):
                self._add_attribute(words[1], words[0], " ".join(words[2:]) or "yes")
        elif kind not in ("*", "#"):
            raise InputError("not a brat annotation: expected an id, a tab and its fields")

    def _index(self, reference: str) -> int:
        key = reference.rpartition(":")[2]
        if key not in self._indexes:
            raise InputError(f"refers to {key}, which this file does not define")
        return self._indexes[key]

    def _add_codes(self, key: str, codes: tuple[str, ...]) -> None:
        mention = self.mentions[index := self._index(key)]
        self.mentions[index] = mention._replace(codes=tuple(dict.fromkeys(mention.codes + codes)))

    def _add_attribute(self, key: str, name: str, value: str) -> None:
        mention = self.mentions[index := self._index(key)]
        attributes = {**mention.attributes, name: Attribute(value=value, cues=[])}
        self.mentions[index] = mention._replace(attributes=attributes)

    def _mention(self, body: str, quoted: str) -> Mention:
        if not (entity := _ENTITY.fullmatch(body.strip())):
            raise InputError("expected an id, a tab, `LABEL start end`, a tab and the text")
        numbers = list(map(int, re.findall(r"\d+", entity[2])))
        written = list(zip(numbers[::2], numbers[1::2], strict=True))
        for start, end in written:
            if not start <= end <= len(self.text):
                size = f"{len(self.text):,} characters"
                raise InputError(f"the span {start} {end} is outside its text of {size}")
        found = " ".join(self.text[start:end] for start, end in written)
        if quoted.strip() and "".join(found.split()) != "".join(quoted.split()):
            raise InputError(
                f"the text at {entity[2]} is {found[:60]!r}, not {quoted[:60]!r}:"
                " has the .txt file, or its line ends, been changed?"
            )
        spans = self._joined_over_lines(sorted(written))
        start, end = spans[0][0], max(end for _, end in spans)
        fragments = tuple(spans) if len(spans) > 1 else ()
        return Mention(start, end, self.text[start:end], entity[1], fragments=fragments)

    def _joined_over_lines(self, spans: list[Span]) -> list[Span]:
        """brat cuts a continuous mention into fragments at each line break."""
        joined = spans[:1]
        for start, end in spans[1:]:
            gap = self.text[joined[-1][1] : start]
            if gap.isspace() and len(f"{gap}.".splitlines()) > 1:
                joined[-1] = (joined[-1][0], end)
            else:
                joined.append((start, end))
        return joined
