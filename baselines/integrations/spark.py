"""From a Spark DataFrame of texts to a DataFrame of mentions."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import pandas as pd

from baselines.errors import InputError
from baselines.integrations.pandas import tag_frame
from baselines.tagger import Tagger

if TYPE_CHECKING:
    from pyspark.sql import DataFrame

_MENTION = (
    "start long, end long, text string, label string, codes array<string>, term string,"
    " source string, score double,"
    " attributes map<string, struct<value: string, cues: array<array<long>>>>,"
    " fragments array<array<long>>, code_scores array<double>"
)


def tag_spark(
    frame: "DataFrame", tagger: Tagger, text_column: str = "text", id_column: str = "id"
) -> "DataFrame":
    """The columns of `tag_frame`, lazily. The tagger is broadcast, once to each executor."""
    for name in (text_column, id_column):
        if name not in frame.columns:
            raise InputError(f"expected a column {name!r} among {frame.columns}")
    if not frame.schema[text_column].dataType.simpleString().startswith(("string", "void")):
        raise InputError(f"the column {text_column!r} does not hold strings")
    shared = frame.sparkSession.sparkContext.broadcast(tagger)

    def tag_partition(batches: Iterable[pd.DataFrame]) -> Iterator[pd.DataFrame]:
        return (tag_frame(batch, shared.value) for batch in batches)

    # Ids travel as strings: pandas would round a column of large integers that has a null.
    ids, texts = (frame[f"`{name.replace('`', '``')}`"] for name in (id_column, text_column))
    notes = frame.select(ids.cast("string").alias("id"), texts.cast("string").alias("text"))
    mentions = notes.mapInPandas(tag_partition, f"id string, {_MENTION}")
    return mentions.withColumn("id", mentions["id"].cast(frame.schema[id_column].dataType))
