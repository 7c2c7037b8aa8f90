"""A spaCy DocBin, whose tokens are cut to fit the mentions."""

from collections.abc import Iterable

import spacy
from spacy.tokens import Doc, DocBin, Span

from baselines.formats.exports.spans import cut_at_edges, label_of, without_overlaps
from baselines.formats.exports.target import Loss, Target
from baselines.records import Document, Mention


def write(documents: Iterable[Document], target: Target) -> None:
    try:
        nlp = spacy.blank(target.lang)
    except ImportError:
        nlp = spacy.blank("xx")
    docs = DocBin(store_user_data=True)
    for document in documents:
        target.count_losses(document, Loss.FRAGMENTS, Loss.RELATIONS)
        docs.add(_annotated(nlp.tokenizer(document.text), document, target))
    docs.to_disk(target.path)


def _annotated(plain: Doc, document: Document, target: Target) -> Doc:
    mentions = [mention for mention in document.mentions if mention.text.strip()]
    target.losses[Loss.BLANK_MENTIONS] += len(document.mentions) - len(mentions)
    doc = _fitted(plain, document.text, mentions)
    starts = {start: at for at, start in enumerate(doc.to_array("IDX").tolist())}
    ends = {end: at + 1 for at, end in enumerate(doc.to_array(["IDX", "LENGTH"]).sum(1).tolist())}

    def span(mention: Mention) -> Span:
        first, last, code = starts[mention.start], ends[mention.end], "|".join(mention.codes)
        return Span(doc, first, last, label_of(mention), kb_id=code, span_id=mention.term)

    doc.spans["sc"] = list(map(span, mentions))
    entities = without_overlaps(document)
    doc.set_ents(list(map(span, entities)))
    target.losses[Loss.ENTS] += len(mentions) - len(entities)
    doc.user_data["id"] = document.id
    doc.user_data["scores"] = [mention.score for mention in mentions]
    doc.user_data["attributes"] = [
        {name: attribute["value"] for name, attribute in sorted(mention.attributes.items())}
        for mention in mentions
    ]
    return doc


def _fitted(plain: Doc, text: str, mentions: list[Mention]) -> Doc:
    """The same Doc if every mention starts and ends with a token, and else one where they do."""
    rows = plain.to_array(["IDX", "LENGTH", "SPACY"]).tolist()
    starts, ends = {row[0] for row in rows}, {row[0] + row[1] for row in rows}
    if all(mention.start in starts and mention.end in ends for mention in mentions):
        return plain
    # A space that follows a token is no token itself, unless a mention starts or ends with it.
    firsts, lasts = {m.start for m in mentions}, {m.end for m in mentions}
    tokens = []
    for start, length, has_space in rows:
        end = start + length
        tokens.append((start, end))
        if has_space and (end in firsts or end + 1 in lasts):
            tokens.append((end, end + 1))
    tokens = list(cut_at_edges(tokens, mentions))
    following = [start for start, _ in tokens[1:]] + [len(text)]
    spaces = [end < after for (_, end), after in zip(tokens, following, strict=True)]
    return Doc(plain.vocab, [text[start:end] for start, end in tokens], spaces)
