"""Tagged documents as JSON Lines."""

from typing import Any

import orjson

from baselines.records import Document


def encode(document: Document, with_attributes: bool = False) -> bytes:
    """One line. `with_attributes` gives every mention its `attributes`, even an empty one."""
    mentions = []
    for (
        start, end, text, label, codes, term, source, score, attributes, fragments, code_scores
    ) in document.mentions:  # fmt: skip
        fields: dict[str, Any] = {
            "start": start,
            "end": end,
            "text": text,
            "label": label,
            "codes": codes,
            "term": term,
            "source": source,
            "score": score,
        }
        if code_scores:
            fields["code_scores"] = code_scores
        if fragments:
            fields["fragments"] = fragments
        if attributes or with_attributes:
            fields["attributes"] = attributes
        mentions.append(fields)
    line = {"id": document.id, "mentions": mentions}
    if document.relations:
        line["relations"] = [{"type": t, "from": a, "to": b} for t, a, b in document.relations]
    return orjson.dumps(line, default=dict, option=orjson.OPT_APPEND_NEWLINE)
