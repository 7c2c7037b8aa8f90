"""doccano's JSON Lines for a sequence labelling project."""

import json
from collections.abc import Iterable

from baselines.formats.exports.fingerprints import SPANS_KEY, spans_fingerprint
from baselines.formats.exports.spans import Utf16, label_of, without_overlaps
from baselines.formats.exports.target import Loss, Target
from baselines.records import Document


def write(documents: Iterable[Document], target: Target) -> None:
    with target.path.open("wb") as file:
        for document in documents:
            if not document.text.strip():
                target.losses[Loss.BLANK_DOCUMENTS] += 1
                continue
            target.count_losses(
                document, Loss.ATTRIBUTES, Loss.CODES, Loss.RELATIONS, Loss.FRAGMENTS
            )
            # By default doccano drops overlaps itself, which would later pass for a correction.
            mentions = without_overlaps(document)
            target.losses[Loss.OVERLAPS] += len(document.mentions) - len(mentions)
            units = Utf16(document.text).units
            spans = [(units(m.start), units(m.end), label_of(m)) for m in mentions]
            row = {"id": document.id, "text": document.text, "label": spans}
            # ASCII escapes, because doccano guesses a file's encoding.
            file.write(json.dumps(row | {SPANS_KEY: spans_fingerprint(spans)}).encode() + b"\n")
