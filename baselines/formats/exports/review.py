"""One self-contained review page. Notes travel as JSON, and the script shows them as text."""

import base64
import hashlib
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

import orjson

from baselines.formats.exports.choices import PALETTE
from baselines.formats.exports.spans import Utf16, label_of
from baselines.formats.exports.target import Target
from baselines.records import Document


def write(documents: Iterable[Document], target: Target) -> None:
    head, tail = _template().split(b"{{data}}")
    with target.path.open("wb") as file:
        file.write(head + b'{"lang":%s,"palette":%s' % (_json(target.lang), _json(PALETTE)))
        file.write(b',"documents":[')
        for number, document in enumerate(documents):
            file.write((b",\n" if number else b"\n") + _json(_fields(document)))
        file.write(b"]}" + tail)


def _template() -> bytes:
    page, style, script = (
        files(__package__).joinpath(f"review.{suffix}").read_text("utf-8").encode()
        for suffix in ("html", "css", "js")
    )
    # The page's policy lets this one script run, and lets nothing reach the network.
    digest = base64.b64encode(hashlib.sha256(script).digest())
    page = page.replace(b"{{digest}}", digest).replace(b"{{style}}", style)
    return page.replace(b"{{script}}", script)


def _json(value: object) -> bytes:
    """With no `<`, nothing in a note can end the element that holds it."""
    return orjson.dumps(value).replace(b"<", rb"\u003c")


def _fields(document: Document) -> dict[str, Any]:
    units = Utf16(document.text).units
    mentions = []
    for mention in document.mentions:
        attributes = [
            (name, attribute["value"], [document.text[a:b] for a, b in attribute["cues"]])
            for name, attribute in sorted(mention.attributes.items())
        ]
        fields = {
            "spans": [(units(start), units(end)) for start, end in mention.spans],
            "label": label_of(mention),
            "term": mention.term or mention.text,
            "score": round(mention.score, 4),
        }
        details = {"codes": mention.codes, "source": mention.source, "attributes": attributes}
        mentions.append(fields | {name: value for name, value in details.items() if value})
    relations = list(map(tuple, document.relations))
    return {"id": document.id, "text": document.text, "mentions": mentions, "relations": relations}
