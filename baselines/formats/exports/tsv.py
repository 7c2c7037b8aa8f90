"""A table for a spreadsheet, with a row for each mention."""

from collections.abc import Iterable

from baselines.formats.exports.target import Loss, Target
from baselines.formats.tables import spreadsheet_row
from baselines.records import Document, Mention

_HEADER = "id start end text label codes term source score attributes fragments"


def write(documents: Iterable[Document], target: Target) -> None:
    with target.path.open("wb") as file:
        file.write(spreadsheet_row(_HEADER.split()))
        for document in documents:
            target.count_losses(document, Loss.RELATIONS)
            file.writelines(spreadsheet_row((document.id, *_cells(m))) for m in document.mentions)


def _cells(mention: Mention) -> tuple[object, ...]:
    attributes = (f"{name}:{a['value']}" for name, a in sorted(mention.attributes.items()))
    return (
        mention.start,
        mention.end,
        mention.text,
        mention.label,
        "|".join(mention.codes),
        mention.term,
        mention.source,
        round(mention.score, 4),
        "|".join(attributes),
        "|".join(f"{start} {end}" for start, end in mention.fragments),
    )
