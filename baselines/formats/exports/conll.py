"""CoNLL columns: token, document, start, end and IOB2 tag, with a blank line between sentences."""

import re
from collections.abc import Iterable, Iterator

from baselines.formats.exports.spans import cut_at_edges, label_of, without_overlaps
from baselines.formats.exports.target import Loss, Target
from baselines.records import Document
from baselines.text.gaps import Gap, has
from baselines.text.words import Words

_MARKS = r"\u0300-\u036f\ufe0f"
_TOKEN = re.compile(rf"\w[\w{_MARKS}]*|\S[{_MARKS}]*")
_SPACE = re.compile(r"\s")


def write(documents: Iterable[Document], target: Target) -> None:
    with target.path.open("w", encoding="utf-8", newline="") as file:
        for document in documents:
            target.count_losses(
                document, Loss.ATTRIBUTES, Loss.CODES, Loss.RELATIONS, Loss.FRAGMENTS
            )
            file.writelines(_lines(document, target))


def _lines(document: Document, target: Target) -> Iterator[str]:
    text, name = document.text, _SPACE.sub("_", document.id) or "_"
    mentions = without_overlaps(document)
    target.losses[Loss.OVERLAPS] += len(document.mentions) - len(mentions)
    tokens = cut_at_edges(map(re.Match.span, _TOKEN.finditer(text)), mentions)
    waiting, breaks = mentions[::-1], _sentence_ends(text, target.lang)[::-1]
    mention_end, inside, last_end = 0, "", 0
    for start, end in tokens:
        tag = inside if start < mention_end else "O"
        while breaks and breaks[-1] <= start:
            breaks.pop()
            if tag == "O" and last_end:
                yield "\n"
        if waiting and waiting[-1].start <= start:
            mention = waiting.pop()
            label = _SPACE.sub("_", label_of(mention))
            mention_end, tag, inside = mention.end, f"B-{label}", f"I-{label}"
        yield f"{text[start:end]}\t{name}\t{start}\t{end}\t{tag}\n"
        last_end = end
    if last_end:
        yield "\n"


def _sentence_ends(text: str, lang: str) -> list[int]:
    """The first space after each sentence's last word, so that its punctuation stays with it."""
    words = Words([text], lang)
    last = has(words.gaps[:-1], Gap.SENTENCE_END | Gap.BLANK_LINE).nonzero()[0]
    ends = (words.ends[last] - words.offsets[0]).tolist()
    starts = (words.starts[last + 1] - words.offsets[0]).tolist()
    gaps = zip(ends, starts, strict=True)
    return [m.start() if (m := _SPACE.search(text, end, start)) else start for end, start in gaps]
