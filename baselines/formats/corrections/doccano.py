"""doccano's JSON Lines export of a sequence labelling project."""

from collections.abc import Sequence
from pathlib import Path

from baselines.formats.corrections.checked import UNCHANGED, Corrected, Finished, report
from baselines.formats.corrections.items import Item
from baselines.formats.exports.fingerprints import SPANS_KEY, spans_fingerprint
from baselines.formats.exports.spans import Utf16
from baselines.records import Document

_SPAN_KEYS = ("label", "entities", "labels")
_SEVERAL = "with several corrected versions, of which the first was taken"


def read(path: Path, items: Sequence[Item], finished: Finished) -> Corrected:
    """An export does not say what was confirmed, so the hash in our metadata tells instead."""
    versions: dict[tuple[str, str], list[tuple[bool, Document]]] = {}
    for number, item in enumerate(items, 1):
        spans = _spans(item)
        document = _document(item, number, spans)
        is_ours = item.fields.get(SPANS_KEY) == spans_fingerprint(spans)
        versions.setdefault((document.id, document.text), []).append((is_ours, document))
    documents, unchanged, disputed = [], [], []
    for (name, _), found in versions.items():
        changed = [document for is_ours, document in found if not is_ours]
        # Where people annotate apart, whoever never opened a document has it with no spans.
        if len(found) > 1:
            changed = [document for document in changed if document.mentions]
        if changed:
            documents.append(changed[0])
            disputed += [name] * any(document != changed[0] for document in changed)
        elif finished.holds(name):
            documents.append(max(found, key=lambda version: version[0])[1])
        else:
            unchanged.append(name)
    messages = report(path, unchanged, f"left out as {UNCHANGED}")
    return Corrected(documents, unchanged, messages + report(path, disputed, _SEVERAL))


def _spans(item: Item) -> list[tuple[int, int, str]]:
    key = next((key for key in _SPAN_KEYS if key in item.fields), None)
    if key is None:
        raise item.error("not a Label Studio or doccano export: it has no `data` and no `label`")
    spans = []
    for span in item.check(item.fields[key], list, f"`{key}`"):
        if isinstance(span, dict):
            span = [span.get(name) for name in ("start_offset", "end_offset", "label")]
        if not isinstance(span, list) or len(span) < 3:
            raise item.error(f"expected each of `{key}` to be a start, an end and a label")
        start, end = map(item.offset, span[:2])
        spans.append((start, end, item.check(span[2], str, "a label")))
    return spans


def _document(item: Item, number: int, spans: list[tuple[int, int, str]]) -> Document:
    # Older releases call the text `data`.
    text = item.check(item.fields.get("text", item.fields.get("data")), str, "`text`")
    points = Utf16(text).points
    mentions = (item.mention(text, points(a), points(b), name) for a, b, name in sorted(set(spans)))
    return Document(str(item.fields.get("id", number)), text, [m for m in mentions if m.text])
