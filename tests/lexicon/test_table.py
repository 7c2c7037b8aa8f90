import dataclasses

import pytest

from baselines import InputError
from baselines.lexicon import storage, table
from baselines.lexicon.entries import Entry
from baselines.lexicon.gazetteer import Gazetteer
from baselines.lexicon.sources import open_gazetteer
from baselines.settings import Settings

ENTRIES = [
    Entry("IRA", "D", ("0016070", "1E10"), "annotations", True, 2, (1, 1), score=0.25),
    Entry("=tos seca", spellings=('"tos", seca',)),
    Entry("# de cadera"),
]
GAZETTEER = dataclasses.replace(
    Gazetteer.build(ENTRIES, "es", Settings(nested=True)), models={"notes": ['a "b", c'] * 3000}
)


@pytest.mark.parametrize("suffix", ["tsv", "csv", "xlsx"])
def test_nothing_is_lost(tmp_path, suffix):
    table.save(GAZETTEER, path := tmp_path / f"g.{suffix}")
    assert storage.digest(open_gazetteer(path)) == storage.digest(GAZETTEER)


def test_rows_can_be_added_deleted_rewritten_and_sorted(tmp_path):
    table.save(GAZETTEER, path := tmp_path / "g.tsv")
    header, *rows = path.read_text("utf-8").replace("'=tos seca", "disnea").splitlines()
    path.write_text("\n".join([header, *sorted([*rows[1:], "HTA\tI10"], reverse=True)]), "utf-8")
    edited = open_gazetteer(path)
    assert {entry.term for entry in edited.entries} == {"disnea", "# de cadera", "HTA"}
    assert Entry("HTA", codes=("I10",), cased=True) in edited.entries
    assert Entry("disnea") in edited.entries
    assert (edited.lang, edited.models) == ("es", GAZETTEER.models)


def test_a_lost_piece_of_the_model_is_refused(tmp_path):
    table.save(GAZETTEER, path := tmp_path / "g.tsv")
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:-1]))
    with pytest.raises(InputError, match="export the table again"):
        open_gazetteer(path)
