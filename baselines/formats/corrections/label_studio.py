"""Label Studio's JSON and JSON-MIN exports. Only submitted annotations are read."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from baselines.formats.codes import split_codes
from baselines.formats.corrections.checked import Corrected, report
from baselines.formats.corrections.items import Item
from baselines.formats.exports.label_studio import ATTRIBUTE_PREFIX, CODES_CONTROL, ID_KEY
from baselines.formats.exports.spans import Utf16
from baselines.records import Attribute, Document, Mention, Relation

Fields = dict[str, Any]

_SEVERAL = "with several annotations, of which the ground truth or else the latest was taken"


def read(path: Path, items: Sequence[Item]) -> Corrected:
    tasks: dict[tuple[str, str], list[tuple[Item, Fields]]] = {}
    for number, item in enumerate(items, 1):
        task = item.fields if "data" in item.fields else _from_json_min(item.fields)
        data = item.check(task["data"], dict, "`data`")
        name = str(data.get(ID_KEY, data.get("id", task.get("id", number))))
        submitted = [a for a in item.objects(task, "annotations") if not a.get("was_cancelled")]
        key = (name, _text(item, data, submitted))
        tasks.setdefault(key, []).extend((item, annotation) for annotation in submitted)
    documents = [
        _document(name, text, *max(found, key=lambda pair: _precedence(pair[1])))
        for (name, text), found in tasks.items()
        if found
    ]
    waiting = [name for (name, _), found in tasks.items() if not found]
    several = [name for (name, _), found in tasks.items() if len(found) > 1]
    messages = report(path, waiting, "left out for want of a submitted annotation")
    return Corrected(documents, waiting, messages + report(path, several, _SEVERAL))


def _from_json_min(row: Fields) -> Fields:
    """A row is one annotation, and does not say which region a code or an attribute is for."""
    lists = (value for value in row.values() if isinstance(value, list))
    spans = [v for values in lists for v in values if isinstance(v, dict) and "labels" in v]
    annotation = {**row, "id": row.get("annotation_id"), "result": [{"value": v} for v in spans]}
    return {"data": row, "annotations": [annotation] if annotation["id"] else []}


def _precedence(annotation: Fields) -> tuple[bool, str, str]:
    changed = annotation.get("updated_at") or annotation.get("created_at") or ""
    return bool(annotation.get("ground_truth")), str(changed), str(annotation.get("id")).zfill(20)


def _text(item: Item, data: Fields, annotations: list[Fields]) -> str:
    names = [str(r.get("to_name")) for a in annotations for r in item.objects(a, "result")]
    texts = [name for name, value in data.items() if isinstance(value, str) and name != ID_KEY]
    for name in [*names, "text", *(texts if len(texts) == 1 or not annotations else ())]:
        if name in texts:
            return str(data[name])
    raise item.error("cannot tell which field of `data` is the text: name it `text`")


def _document(name: str, text: str, item: Item, annotation: Fields) -> Document:
    results = item.objects(annotation, "result")
    details: dict[str, list[Fields]] = {}
    regions = []
    for result in results:
        value = item.check(result.get("value", {}), dict, "`value`")
        if "labels" in value and "start" in value:
            for label in item.check(value["labels"], list, "`labels`"):
                regions.append((_mention(item, text, value, label), str(result.get("id"))))
        elif "id" in result:
            details.setdefault(str(result["id"]), []).append(result)
    regions = sorted((pair for pair in regions if pair[0].text), key=lambda pair: pair[0][:4])
    indexes = {region: index for index, (_, region) in enumerate(regions)}
    relations = [
        Relation(str(kind), indexes[str(link.get("from_id"))], indexes[str(link.get("to_id"))])
        for link in results
        if str(link.get("from_id", "")) in indexes and str(link.get("to_id")) in indexes
        for kind in item.check(link.get("labels") or [""], list, "`labels`")
    ]
    mentions = [_detailed(item, mention, details.get(region, [])) for mention, region in regions]
    return Document(name, text, mentions, relations)


def _mention(item: Item, text: str, value: Fields, label: object) -> Mention:
    start, end = item.offset(value.get("start")), item.offset(value.get("end"))
    quoted = value.get("text")
    if isinstance(quoted, str) and _letters(quoted) != _letters(text[start:end]):
        # The releases of 2021 counted UTF-16 units.
        start, end = map(Utf16(text).points, (start, end))
        if _letters(quoted) != _letters(text[start:end]):
            found = f"the text at {start} {end} is {text[start:end][:60]!r}, not {quoted[:60]!r}"
            raise item.error(f"{found}: was the task's text changed?")
    return item.mention(text, start, end, label)


def _letters(text: str) -> str:
    """The editor quotes a line break as a backslash and an n."""
    return "".join(text.replace("\\n", "").split())


def _detailed(item: Item, mention: Mention, results: list[Fields]) -> Mention:
    for result in results:
        control, value = str(result.get("from_name")), result.get("value", {})
        given = value.get("choices", value.get("text"))
        if not isinstance(given, list) or not given:
            continue
        given = [item.check(entry, str, f"each value of `{control}`") for entry in given]
        if control == CODES_CONTROL:
            mention = mention._replace(codes=split_codes("|".join(given)))
        elif "choices" in value or control.startswith(ATTRIBUTE_PREFIX):
            added = {control.removeprefix(ATTRIBUTE_PREFIX): Attribute(value=given[0], cues=[])}
            mention = mention._replace(attributes={**mention.attributes, **added})
    return mention
