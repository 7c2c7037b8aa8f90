"""Label Studio tasks with scored predictions, and the labelling config that they need."""

from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import orjson

from baselines.formats.exports.choices import ATTRIBUTE_VALUES, Choices
from baselines.formats.exports.projects import LABELLING_CONFIG
from baselines.formats.exports.spans import label_of
from baselines.formats.exports.target import Loss, Target
from baselines.records import Document, Mention

ID_KEY = "document"
CODES_CONTROL = "codes"
ATTRIBUTE_PREFIX = "attribute_"
"""Names the text box of an attribute that has no fixed values."""
_LABELS_CONTROL = "label"
_TEXT = "text"


def write(documents: Iterable[Document], target: Target) -> None:
    choices = Choices(target.labels)
    with target.path.open("wb") as file:
        file.write(b"[")
        for number, document in enumerate(documents):
            choices.add(document)
            target.count_losses(document, Loss.FRAGMENTS)
            file.write((b",\n" if number else b"\n") + orjson.dumps(_task(document)))
        file.write(b"\n]\n")
    target.path.with_suffix(LABELLING_CONFIG).write_bytes(_config(choices).encode())


def _task(document: Document) -> dict[str, Any]:
    results = [r for at, mention in enumerate(document.mentions) for r in _results(at, mention)]
    for kind, origin, end in document.relations:
        link = {"from_id": f"m{origin}", "to_id": f"m{end}", "direction": "right"}
        results.append({"type": "relation", "labels": [kind], **link})
    score = fmean([mention.score for mention in document.mentions] or [0])
    # A project shows one model version, so a number here would hide the batches after an upgrade.
    prediction = {"model_version": "baselines", "score": round(score, 4)}
    return {
        "data": {_TEXT: document.text, ID_KEY: document.id},
        "predictions": [prediction | {"result": results}],
    }


def _results(index: int, mention: Mention) -> Iterator[dict[str, Any]]:
    """Results that share an id describe one region."""

    def result(control: str, kind: str, **value: Any) -> dict[str, Any]:
        span = {"start": mention.start, "end": mention.end, "text": mention.text}
        names = {"id": f"m{index}", "from_name": control, "to_name": _TEXT, "type": kind}
        return {**names, "value": span | value}

    labels = result(_LABELS_CONTROL, "labels", labels=[label_of(mention)])
    yield labels | {"score": round(mention.score, 4)}
    if mention.codes:
        yield result(CODES_CONTROL, "textarea", text=mention.codes)
    for name, attribute in sorted(mention.attributes.items()):
        if name in ATTRIBUTE_VALUES:
            yield result(name, "choices", choices=[attribute["value"]])
        else:
            yield result(ATTRIBUTE_PREFIX + name, "textarea", text=[attribute["value"]])


def _config(choices: Choices) -> str:
    view = Element("View")
    if choices.relations:
        relations = SubElement(view, "Relations")
        for kind in sorted(choices.relations):
            SubElement(relations, "Relation", value=kind)
    labels = SubElement(view, "Labels", name=_LABELS_CONTROL, toName=_TEXT)
    for label, colour in choices.colours().items():
        SubElement(labels, "Label", value=label, background=colour)
    spaced = SubElement(view, "View", style="white-space: pre-wrap")
    SubElement(spaced, "Text", name=_TEXT, value=f"${_TEXT}")
    panel = SubElement(view, "View", visibleWhen="region-selected")

    def control(tag: str, name: str, **options: str) -> Element:
        SubElement(panel, "Header", value=name.removeprefix(ATTRIBUTE_PREFIX), size="5")
        return SubElement(panel, tag, options, name=name, toName=_TEXT, perRegion="true")

    if choices.has_codes:
        control("TextArea", CODES_CONTROL, editable="true", rows="1")
    for name, values in choices.attributes().items():
        if name in ATTRIBUTE_VALUES:
            options = control("Choices", name, showInline="true")
            for value in values:
                SubElement(options, "Choice", value=value)
        else:
            control("TextArea", ATTRIBUTE_PREFIX + name, editable="true", rows="1")
    indent(view)
    return tostring(view, encoding="unicode") + "\n"
