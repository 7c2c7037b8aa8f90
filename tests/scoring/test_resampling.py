import pytest

from baselines.scoring.metrics import Counts, Mean
from baselines.scoring.resampling import compare, interval

HALF_RIGHT = Mean({f"{n:03}": (n % 2, 1) for n in range(400)})


def test_interval_is_near_the_binomial_one():
    assert interval(HALF_RIGHT, 2000, 0) == pytest.approx((0.451, 0.549), abs=0.006)


def test_the_seed_decides_and_the_order_of_documents_does_not():
    backwards = Mean(dict(reversed(HALF_RIGHT.documents.items())))
    assert interval(HALF_RIGHT, 50, 1) == interval(backwards, 50, 1) != interval(backwards, 50, 2)


def test_pairing_finds_a_small_steady_gain():
    worse = Counts({str(n): (n % 20, 1, 20 - n % 20) for n in range(60)})
    better = Counts({id: (tp, 0, fn) for id, (tp, _, fn) in worse.documents.items()})
    assert interval(better, 500, 0)[0] < interval(worse, 500, 0)[1]
    outcome = compare(better, worse, 500, 0)
    assert 0 < outcome.low < outcome.difference < outcome.high
    assert outcome.p_value < 0.01


def test_a_run_does_not_differ_from_itself():
    assert compare(HALF_RIGHT, HALF_RIGHT, 100, 0) == (0, 0, 0, 1)


def test_no_documents():
    assert interval(Mean({}), 100, 0) == (0, 0)
