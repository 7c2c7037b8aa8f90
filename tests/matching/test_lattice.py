import itertools
import math

import numpy as np
import pytest

from baselines.matching.lattice import best_apart, chances_among_rivals
from baselines.matching.roles import ROLES, Roles


def random_spans(rng):
    spans = sorted({(a, a + int(rng.integers(4))) for a in rng.integers(14, size=9).tolist()})
    return np.array(spans).T


@pytest.mark.parametrize("seed", range(10))
def test_chances_are_those_of_listing_every_choice(seed):
    rng = np.random.default_rng(seed)
    first, last = random_spans(rng)
    logits = rng.normal(size=len(first)) * 3
    totals, whole = np.zeros(len(first)), 0
    for choice in itertools.product([False, True], repeat=len(first)):
        chosen = np.array(choice)
        if (first[chosen][1:] > last[chosen][:-1]).all():
            weight = math.exp(logits[chosen].sum())
            totals += weight * chosen
            whole += weight
    assert chances_among_rivals(first, last, logits) == pytest.approx(totals / whole)


def test_an_endless_chain_of_sure_rivals_keeps_finite_chances():
    first = np.arange(5000)
    chances = chances_among_rivals(first, first + 1, np.full(5000, 40.0))
    assert ((chances >= 0) & (chances < 1.0001)).all()
    assert chances.sum() == pytest.approx(2500, rel=0.01)


def test_the_best_span_wins_and_then_the_longest():
    first, last = np.array([0, 1, 2, 5, 5]), np.array([1, 2, 3, 5, 6])
    wins = best_apart(first, last, np.array([0.3, 0.6, 0.3, 0.5, 0.5]))
    assert wins.tolist() == [False, True, False, False, True]


def test_a_span_adds_up_the_roles_of_its_words_but_not_over_a_sentence_end():
    weights = np.zeros((len(ROLES), 7))
    for power, (role, word) in enumerate(
        [("two before", 0), ("before", 1), ("first", 2), ("later", 3), ("last", 3), ("after", 4)]
    ):
        weights[ROLES.index(role), word] = 2**power
    opens = np.zeros(7, bool)
    assert Roles(np.array([2]), np.array([3]), opens).scores(weights) == [63]
    opens[[1, 4]] = True
    assert Roles(np.array([2]), np.array([3]), opens).scores(weights) == [63 - 1 - 32]


def test_shares_are_the_gradient_of_scores():
    rng = np.random.default_rng(0)
    first, last = random_spans(rng)
    roles = Roles(first, last, rng.random(20) < 0.2)
    weights, amounts = rng.normal(size=(len(ROLES), 20)), rng.normal(size=len(first))
    assert (roles.shares(amounts) * weights).sum() == pytest.approx(roles.scores(weights) @ amounts)
