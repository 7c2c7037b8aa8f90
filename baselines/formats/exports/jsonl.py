"""Our own JSON Lines, which hold everything."""

from collections.abc import Iterable

from baselines.formats.exports.target import Target
from baselines.formats.jsonl import encode
from baselines.records import Document


def write(documents: Iterable[Document], target: Target) -> None:
    with target.path.open("wb") as file:
        file.writelines(map(encode, documents))
