"""A brat collection: texts, standoff annotations, and the .conf files that make them valid."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from unidecode import unidecode

from baselines.formats.exports.choices import Choices
from baselines.formats.exports.names import FileNames
from baselines.formats.exports.spans import label_of
from baselines.formats.exports.target import Loss, Target
from baselines.records import Document, Mention, Span

# brat reads an .ann file with str.splitlines, so a fragment may hold none of its line ends.
_BREAKS = r"\n\r\v\f\x1c-\x1e\x85\u2028\u2029"
_WITHIN_A_LINE = re.compile(rf"\S(?:[^{_BREAKS}]*\S)?")
_NOT_IN_NAMES = re.compile(r"[^A-Za-z0-9_-]+|^-")
_DATABASE = "Code"


def spelling(name: str) -> str:
    """brat's names are plain ASCII."""
    return _NOT_IN_NAMES.sub("_", unidecode(name)) or "_"


class _Names(dict[str, str]):
    """brat's spelling of each name, distinct from the others."""

    def __missing__(self, name: str) -> str:
        spelt = spelling(name)
        while spelt in self.values():
            spelt += "_"
        self[name] = spelt
        return spelt


def write(documents: Iterable[Document], target: Target) -> None:
    files, names, choices = FileNames(target), _Names(), Choices(target.labels)
    for document in documents:
        stem = files.stem_for(document.id)
        choices.add(document)
        Path(f"{stem}.txt").write_bytes(document.text.encode())
        _write_lines(Path(f"{stem}.ann"), _annotations(document, names, target))
    _write_lines(target.path / "annotation.conf", _annotation_conf(choices, names))
    _write_lines(target.path / "visual.conf", _visual_conf(choices, names))
    _write_lines(target.path / "tools.conf", _TOOLS_CONF)
    if changed := [f"{name!r} as {names[name]}" for name in sorted(names) if names[name] != name]:
        target.notes.append(f"names must be plain ASCII; wrote {', '.join(changed)}")


def _write_lines(path: Path, lines: Iterable[str]) -> None:
    path.write_bytes("".join(f"{line}\n" for line in lines).encode())


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _fragments(mention: Mention, text: str) -> list[Span]:
    fragments: list[Span] = []
    for start, end in sorted(mention.spans):
        start = max(start, fragments[-1][1]) if fragments else start
        fragments += (match.span() for match in _WITHIN_A_LINE.finditer(text, start, end))
    return fragments


def _annotations(document: Document, names: _Names, target: Target) -> Iterator[str]:
    attributes = codes = 0
    blank = set()
    for index, mention in enumerate(document.mentions):
        entity = f"T{index + 1}"
        if not (fragments := _fragments(mention, document.text)):
            blank.add(index)
            continue
        offsets = ";".join(f"{start} {end}" for start, end in fragments)
        text = " ".join(document.text[start:end] for start, end in fragments)
        yield f"{entity}\t{names[label_of(mention)]} {offsets}\t{text}"
        for name, attribute in sorted(mention.attributes.items()):
            attributes += 1
            yield f"A{attributes}\t{names[name]} {entity} {_value(attribute['value'])}"
        for code in mention.codes:
            codes += 1
            key = "_".join(code.split())
            if key != code:
                target.losses[Loss.SPACES_IN_CODES] += 1
            term = _one_line(mention.term or text)
            yield f"N{codes}\tReference {entity} {_DATABASE}:{key}\t{term}"
    target.losses[Loss.BLANK_MENTIONS] += len(blank)
    for number, (kind, origin, end) in enumerate(document.relations, 1):
        if origin not in blank and end not in blank:
            yield f"R{number}\t{names[kind]} Arg1:T{origin + 1} Arg2:T{end + 1}"


def _value(value: str) -> str:
    return re.sub(r"[\s,|]+", "_", value)


def _annotation_conf(choices: Choices, names: _Names) -> Iterator[str]:
    yield "[entities]"
    yield from (names[label] for label in choices.colours())
    yield "\n[relations]"
    yield from (
        f"{names[kind]}\tArg1:<ENTITY>, Arg2:<ENTITY>" for kind in sorted(choices.relations)
    )
    yield "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>"
    yield "\n[events]"
    yield "\n[attributes]"
    for name, values in choices.attributes().items():
        yield f"{names[name]}\tArg:<ENTITY>, Value:{'|'.join(map(_value, values))}"


def _visual_conf(choices: Choices, names: _Names) -> Iterator[str]:
    colours = choices.colours()
    yield "[labels]"
    yield from (f"{names[label]} | {_one_line(label)}" for label in colours)
    yield "\n[drawing]"
    yield "SPAN_DEFAULT\tfgColor:black, bgColor:lightgreen, borderColor:darken"
    yield "ARC_DEFAULT\tcolor:black, arrowHead:triangle-5"
    yield "ATTRIBUTE_DEFAULT\tglyph:*"
    yield from (f"{names[label]}\tbgColor:{colour}" for label, colour in colours.items())
    if "negation" in choices.attributes():
        yield f"{names['negation']}\tbox:crossed"


# brat skips a database that has no address, and a real one would be told the codes looked up.
_TOOLS_CONF = (
    "[options]",
    "Tokens\ttokenizer:whitespace",
    "Sentences\tsplitter:newline",
    "Validation\tvalidate:all",
    "\n[normalization]",
    f"{_DATABASE}\t<URL>:about:blank",
    "\n[search]",
    "\n[annotators]",
    "\n[disambiguators]",
)
