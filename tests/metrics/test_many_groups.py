"""Thousands of classes with float weights, where every score has a long denominator of its own."""

import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from sklearn.metrics import f1_score

import avglens


def weighted_classes(classes):
    rng = np.random.default_rng(0)
    true = np.arange(classes * 3) % classes
    return true, np.where(rng.random(len(true)) < 0.7, true, rng.permutation(true)), rng.random(len(true))


@pytest.mark.parametrize("average", ["macro", "weighted"])
def test_the_mean_is_exact(average):
    true, pred, weights = weighted_classes(450)
    exact = np.array([Fraction(repr(weight)) for weight in weights.tolist()])
    supports = [exact[true == label].sum() for label in range(450)]
    scores = [
        2 * exact[(true == label) & (pred == label)].sum() / (support + exact[pred == label].sum())
        for label, support in enumerate(supports)
    ]
    mean = sum(scores) / 450 if average == "macro" else np.dot(scores, supports) / sum(supports)
    derivation = avglens.explain(true, pred, sample_weight=weights)[f"{average}.f1"]
    assert derivation.exact == mean
    assert derivation.value == f1_score(true, pred, average=average, sample_weight=weights)


def test_adding_the_scores_takes_memory_in_proportion_to_their_number():
    def peak(classes):
        true, pred, weights = weighted_classes(classes)
        derivation = avglens.explain(true, pred, sample_weight=weights)["macro.f1"]
        assert len(derivation.groups) == classes
        tracemalloc.start()
        try:
            assert derivation.exact
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(3_000) < 15 * peak(300)
