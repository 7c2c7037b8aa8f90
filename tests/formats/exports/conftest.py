"""Awkward documents, and a reader for each format that shares no code with our own."""

import csv
import json
import re
from xml.etree import ElementTree

import pytest

from baselines import Document, Mention, Relation


def mention(text, phrase, label="SYMPTOM", **fields):
    start = text.index(phrase)
    return Mention(start, start + len(phrase), phrase, label, **fields)


@pytest.fixture
def note():
    return lambda name, text, *phrases: Document(name, text, [mention(text, p) for p in phrases])


@pytest.fixture
def awkward(note):
    return [
        note("crlf", "Ingreso\r\n\r\nCon fiebre\r\ny tos.\r\n", "fiebre", "tos"),
        note("emoji", "🤒 fiebre 👩‍👩‍👧 y tos🇪🇸 𝛂-talasemia", "fiebre", "tos", "𝛂-talasemia"),
        note(
            "accents", "Nin\u0303o con co\u0301lico, se mareo\u0301", "co\u0301lico", "mareo\u0301"
        ),
        note("ward/break", "Dolor\r\ntorácico, tos \n seca", "Dolor\r\ntorácico", "tos \n seca"),
        note("cut", "\ufeff  postinfarto\t<b>&amp; VIH+/VHC", "infarto", "VIH+"),
        note("plain", "Nada."),
    ]


@pytest.fixture
def rich():
    """A document with everything that some format cannot hold."""
    text = "Niega fiebre. Cáncer de mama y de colon."
    negation = {"negation": {"value": "yes", "cues": [[0, 5]]}}
    mentions = [
        mention(text, "fiebre", codes=("R50.9", "0016070"), attributes=negation, score=0.75),
        mention(text, "Cáncer de mama", "TUMOUR", term="cáncer de mama", source="exact"),
        mention(text, "Cáncer de mama y de colon", "TUMOUR", fragments=((14, 20), (31, 39))),
        mention(text, "mama", "SITE"),
    ]
    return Document("rich", text, mentions, [Relation("located", 1, 3)])


def in_units(text, start, end):
    """The span as code points, from JavaScript's offsets."""
    data = text.encode("utf-16-le")
    return tuple(len(data[: 2 * offset].decode("utf-16-le")) for offset in (start, end))


def read_brat(out):
    for ann in out.rglob("*.ann"):
        text = ann.with_suffix(".txt").read_bytes().decode()
        for line in ann.read_bytes().decode().splitlines():
            key, body, quoted = [*line.split("\t", 2), ""][:3]
            if key[0] == "T":
                label, offsets = body.split(" ", 1)
                spans = [tuple(map(int, span.split(" "))) for span in offsets.split(";")]
                assert quoted == " ".join(text[start:end] for start, end in spans)
                start, end = spans[0][0], spans[-1][1]
                yield ann.relative_to(out).as_posix()[:-4], start, end, text[start:end], label


def read_label_studio(out):
    for task in json.loads((out / "tasks.json").read_bytes()):
        for result in task["predictions"][0]["result"]:
            if result["type"] == "labels":
                start, end, quoted, (label,) = result["value"].values()
                assert task["data"]["text"][start:end] == quoted
                yield task["data"]["document"], start, end, quoted, label


def read_doccano(out):
    for row in map(json.loads, (out / "documents.jsonl").read_text("ascii").splitlines()):
        for *span, label in row["label"]:
            start, end = in_units(row["text"], *span)
            yield row["id"], start, end, row["text"][start:end], label


def read_xmi(out):
    cassis = pytest.importorskip("cassis")
    types = cassis.load_typesystem(out / "TypeSystem.xml")
    for path in out.rglob("*.xmi"):
        cas = cassis.load_cas_from_xmi(path, types)
        entities = cas.select("de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity")
        # Java's view of the same file.
        raw = [e.attrib for e in ElementTree.parse(path).getroot() if "begin" in e.attrib]
        spans = {in_units(cas.sofa_string, int(e["begin"]), int(e["end"])) for e in raw}
        assert spans == {(e.begin, e.end) for e in entities}
        name = path.relative_to(out).as_posix()[:-4]
        yield from ((name, e.begin, e.end, e.get_covered_text(), e.value) for e in entities)


def read_spacy(out):
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    for doc in DocBin().from_disk(out / "documents.spacy").get_docs(Vocab()):
        for span in doc.spans["sc"]:
            yield doc.user_data["id"], span.start_char, span.end_char, span.text, span.label_


def read_conll(out):
    found = []
    for line in filter(None, (out / "documents.conll").read_bytes().decode().splitlines()):
        token, name, start, end, tag = line.split()
        if tag[0] == "B":
            found.append([name, int(start), int(end), token, tag[2:]])
        elif tag[0] == "I":
            assert found[-1][4] == tag[2:]
            found[-1][2:4] = int(end), found[-1][3] + token
    return map(tuple, found)


def read_tsv(out):
    with (out / "mentions.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            text = row["text"][len(row["text"]) - int(row["end"]) + int(row["start"]) :]
            yield row["id"], int(row["start"]), int(row["end"]), text, row["label"]


def read_html(out):
    page = (out / "review.html").read_bytes().decode()
    for row in json.loads(re.search(r'json">(.*?)</script', page, re.DOTALL)[1])["documents"]:
        for found in row["mentions"]:
            start, end = in_units(row["text"], found["spans"][0][0], found["spans"][-1][1])
            yield row["id"], start, end, row["text"][start:end], found["label"]


def read_jsonl(out):
    for row in map(json.loads, (out / "mentions.jsonl").read_bytes().splitlines()):
        for found in row["mentions"]:
            yield row["id"], found["start"], found["end"], found["text"], found["label"]


@pytest.fixture(scope="session")
def read_back():
    """(document, start, end, text, label) of each span in an exported folder."""
    return lambda format, out: sorted(globals()[f"read_{format.replace('-', '_')}"](out))


@pytest.fixture
def contents():
    return lambda folder: {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }
