import pytest

from baselines.scoring.ranking import average_precision, mean_average_precision


def test_average_precision_is_divided_by_all_gold_codes():
    assert average_precision(["a", "x", "b"], {"a", "b", "c"}) == pytest.approx((1 + 2 / 3) / 3)
    assert average_precision(["a", "x", "b"], {"a", "b", "c"}, depth=2) == pytest.approx(1 / 3)


def test_only_strict_map_punishes_leaving_documents_out():
    gold, run = {"1": {"a"}, "2": {"b"}}, {"1": ["a"]}
    assert mean_average_precision(gold, run).value == 1
    assert mean_average_precision(gold, run, strict=True).value == 0.5


@pytest.mark.parametrize("strict", [False, True])
def test_a_document_with_no_gold_code_counts_as_zero(strict):
    run = {"1": ["a"], "2": ["a"]}
    assert mean_average_precision({"1": {"a"}}, run, strict=strict).value == 0.5
