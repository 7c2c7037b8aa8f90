import json
import re
import shutil
import sys
from pathlib import Path

import pandas as pd
import pytest

from baselines import InputError, Mention, Tagger
from baselines.integrations.pandas import tag_frame
from baselines.integrations.spark import tag_spark
from baselines.lexicon.entries import Entry
from baselines.lexicon.gazetteer import Gazetteer

NOTES = [
    (2**60 + 1, "😀 Niega fiebre y dolor intenso lumbar."),
    (2, None),
    (None, "fiebre"),
    (4, ""),
]


@pytest.fixture(scope="module")
def tagger():
    entries = [Entry("fiebre", codes=("R50", "R50.9")), Entry("dolor lumbar")]
    return Tagger(Gazetteer.build(entries, "es"), context=True, fuzzy=True, window=4)


def expected(tagger):
    return [[name, *mention] for name, text in NOTES for mention in tagger.tag(text or "")]


def test_pandas_gives_the_mentions_of_the_library(tagger):
    frame = pd.DataFrame(NOTES, columns=["case", "story"], dtype=object)
    assert tag_frame(frame, tagger, "story", "case").to_numpy().tolist() == expected(tagger)
    assert tag_frame(frame, tagger, "story")["id"].tolist() == [0, 0, 2]
    assert list(tag_frame(frame[:0], tagger, "story")) == ["id", *Mention._fields]


def test_pandas_refuses_what_is_not_text(tagger):
    with pytest.raises(InputError, match="row 1"):
        tag_frame(pd.DataFrame({"text": ["a", 3]}), tagger)
    with pytest.raises(InputError, match="column 'text'"):
        tag_frame(pd.DataFrame({"story": ["a"]}), tagger)


@pytest.fixture
def spark(monkeypatch, tmp_path):
    if not shutil.which("java"):
        pytest.skip("Spark needs Java")
    sql = pytest.importorskip("pyspark.sql")
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    config = {
        "spark.driver.host": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.sql.warehouse.dir": str(tmp_path),
    }
    session = sql.SparkSession.builder.master("local[1]").config(map=config).getOrCreate()
    yield session
    session.stop()


def canonical(rows):
    return sorted(json.dumps(row, sort_keys=True) for row in rows)


def test_spark_gives_the_mentions_of_the_library(spark, tagger):
    frame = spark.createDataFrame(NOTES, "`case.id` long, story string")
    for partitions in (1, 4):
        found = tag_spark(frame.repartition(partitions), tagger, "story", "case.id").collect()
        rows = [list(row.asDict(recursive=True).values()) for row in found]
        assert canonical(rows) == canonical(expected(tagger))
    page = (Path(__file__).parents[2] / "docs/library.md").read_text("utf-8")
    names = {"spark": spark, "tagger": tagger}
    exec(re.search(r"(?s)```python\n(.*?)```", page)[1], names)
    assert names["negated"].count() == 1
