"""UIMA CAS XMI for INCEpTION: a file for each document, and the type system."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from baselines.formats.exports.choices import ATTRIBUTE_VALUES
from baselines.formats.exports.names import FileNames
from baselines.formats.exports.spans import label_of
from baselines.formats.exports.target import Loss, Target
from baselines.formats.extras import needing
from baselines.records import Document

# INCEpTION silently drops layers that its project lacks, and every project can have this one.
_ENTITY = "de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity"
_ATTRIBUTES = (*ATTRIBUTE_VALUES, "body_location")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write(documents: Iterable[Document], target: Target) -> None:
    with needing("dkpro-cassis", "the xmi format"):
        from cassis import Cas, TypeSystem

    types = TypeSystem()
    entity = types.create_type(_ENTITY)
    for feature in ("value", "identifier", "codes", "term", *_ATTRIBUTES):
        types.create_feature(entity, feature, "uima.cas.String")
    types.create_feature(entity, "score", "uima.cas.Double")
    files = FileNames(target)
    for document in documents:
        if not document.text.strip():
            target.losses[Loss.BLANK_DOCUMENTS] += 1
            continue
        cas = Cas(typesystem=types)
        cas.sofa_string, replaced = _NOT_IN_XML.subn(" ", document.text)
        cas.sofa_mime = "text/plain"
        target.losses[Loss.CONTROLS] += replaced
        target.count_losses(document, Loss.FRAGMENTS, Loss.RELATIONS)
        cas.add_all(entity(**features) for features in _entities(document, target))
        cas.to_xmi(Path(f"{files.stem_for(document.id)}.xmi"), pretty_print=True)
    types.to_xml(target.path / "TypeSystem.xml")


def _entities(document: Document, target: Target) -> Iterable[dict[str, Any]]:
    for mention in document.mentions:
        values = {n: a["value"] for n, a in mention.attributes.items() if n in _ATTRIBUTES}
        target.losses[Loss.ATTRIBUTES] += len(values) < len(mention.attributes)
        values |= {"value": label_of(mention), "codes": "|".join(mention.codes)}
        values |= {"term": mention.term}
        texts = {name: _NOT_IN_XML.sub(" ", value) for name, value in values.items() if value}
        # cassis turns these offsets into UTF-16 units itself.
        yield {"begin": mention.start, "end": mention.end, "score": mention.score, **texts}
