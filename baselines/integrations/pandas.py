"""From a pandas frame of texts to a frame of mentions."""

from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from baselines.errors import InputError
from baselines.records import Mention
from baselines.tagger import Tagger

_TYPES: dict[str, Any] = {
    "start": "int64",
    "end": "int64",
    "text": str,
    "label": str,
    "term": str,
    "source": str,
    "score": "float64",
}


def tag_frame(
    frame: pd.DataFrame,
    tagger: Tagger,
    text_column: str = "text",
    id_column: str | None = None,
) -> pd.DataFrame:
    """One row for each mention: `id`, then the fields of `Mention`.

    `id` comes from `id_column`, or else from a column named `id`, or else from the index.
    A missing text has no mentions.
    """
    if id_column is None and "id" in frame.columns:
        id_column = "id"
    ids = frame.index.to_flat_index() if id_column is None else _column(frame, id_column)
    found = list(tagger.tag_many(_texts(_column(frame, text_column))))
    rows = np.repeat(np.arange(len(found)), np.fromiter(map(len, found), np.int64))
    fields = list(zip(*chain.from_iterable(found), strict=True)) or [()] * len(Mention._fields)
    columns: dict[str, Any] = {"id": ids.array.take(rows)}
    for name, values in zip(Mention._fields, fields, strict=True):
        # Mentions share their empty attributes; cells of a frame must not.
        cells = map(dict, values) if name == "attributes" else values
        array = np.fromiter(cells, object, len(rows))
        columns[name] = pd.Series(array, dtype=_TYPES.get(name, object))
    return pd.DataFrame(columns)


def _column(frame: pd.DataFrame, name: str) -> "pd.Series[Any]":
    if list(frame.columns).count(name) != 1:
        raise InputError(f"expected one column {name!r} among {list(frame.columns)}")
    return frame[name]


def _texts(column: "pd.Series[Any]") -> list[str]:
    texts: list[Any] = column.to_numpy(object, na_value="").tolist()
    for row, text in zip(column.index, texts, strict=True):
        if not isinstance(text, str):
            raise InputError(f"row {row!r} of {column.name!r} is {type(text).__name__}, not text")
    return texts
