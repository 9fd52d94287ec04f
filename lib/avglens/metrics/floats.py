"""Figures in scikit-learn's floating point, operation for operation.

Its printed digit at a rounding tie depends on the order of those operations, so no rule on the exact fraction gives it.
Whatever else divides or averages in floats calls the functions here.
"""

import math
from functools import lru_cache

import numpy as np

from avglens.lazy import lazy
from avglens.metrics.counts import Sums, Tally
from avglens.metrics.dataset import Array
from avglens.metrics.formulas import RATIOS, Formula, Outcomes
from avglens.metrics.options import Options


def divide(numerators: Array, denominators: Array, fill: float | Array) -> Array:
    """`fill` takes the place of 0/0."""
    filled = np.full(numerators.shape, fill, float)
    quotients: Array = np.divide(numerators, denominators, out=filled, where=denominators != 0)
    return quotients


def mean(scores: Array, weights: Array | None = None) -> Array:
    """Along the last axis. A nan drops out with its weight; if no weight is left, the mean is plain."""
    if scores.ndim == 1:
        total = (scores if weights is None else scores * weights).sum()
        weight = len(scores) if weights is None else weights.sum(dtype=float)
        if weight and not math.isnan(total):
            quotient: Array = total / weight
            return quotient
    kept = ~np.isnan(scores)
    if scores.ndim == 1 and weights is not None:  # scikit-learn removes them here, which changes the order of the sum
        scores, weights, kept = scores[kept], weights[kept], kept[kept]
    scores = np.where(kept, scores, 0)
    plain = divide(scores.sum(axis=-1), kept.sum(axis=-1), math.nan)
    if weights is None:
        return plain
    return divide((scores * weights).sum(axis=-1), (kept * weights).sum(axis=-1, dtype=float), plain)


def formula_terms(formula: Formula, counts: Array) -> tuple[Array, Array]:
    """The numerators and denominators of any formula. The last axis of `counts` is TP, FP, FN, TN."""
    numerators = counts @ _coefficients(formula.top)
    if formula.bottom is None:
        return numerators, np.ones(numerators.shape)
    denominators = counts @ _coefficients(formula.bottom)
    if formula.all_or_nothing:
        return (numerators == denominators).astype(float), np.ones(numerators.shape)
    return numerators, denominators


def f_terms(sums: Sums, beta: float) -> tuple[Array, Array]:
    """The numerators and denominators of F-beta, which is precision at beta 0 and recall at infinity."""
    tp, predicted, true = sums
    if beta in (0, math.inf):
        return tp, true if beta else predicted
    return (1 + beta**2) * tp, beta**2 * true + predicted


BETAS = {"precision": 0.0, "recall": math.inf, "f1": 1.0}


def fill_value(fill: int | None) -> float:
    return math.nan if fill is None else float(fill)


class Floats:
    """The figures of one tally."""

    def __init__(self, tally: Tally, options: Options) -> None:
        self.tally = tally
        self.fill = fill_value(options.fill)
        self._betas = BETAS | {"fbeta": options.beta}
        self._scores: dict[tuple[str, str], Array] = {}

    def scores(self, grouping: str, metric: str) -> Array:
        """One score for each group of "pool", "label" or "sample"."""
        if (grouping, metric) not in self._scores:
            self._scores[grouping, metric] = divide(*self._terms(grouping, metric), self.fill)
        return self._scores[grouping, metric]

    def average(self, average: str, metric: str) -> float:
        if average == "micro":
            return float(self.scores("pool", metric)[0])
        if average == "samples":
            return float(mean(self.scores("sample", metric), self.tally.weights))
        return float(mean(self.scores("label", metric), self.tally.label_sums.true if average == "weighted" else None))

    def accuracy(self) -> float:
        return float(mean(self._wrong_cells == 0, self.tally.weights))

    def hamming_loss(self) -> float:
        dataset, weights = self.tally.dataset, self.tally.weights
        if not dataset.multilabel:
            return float(mean(self._wrong_cells > 0, weights))
        if weights is None:
            return float(self._wrong_cells.sum() / dataset.true.size)
        return float(np.dot(self._wrong_cells, weights) / (dataset.true.size * weights.mean()))

    @lazy
    def _wrong_cells(self) -> Array:
        tp, predicted, true = self.tally.row_sums
        wrong: Array = predicted + true - 2 * tp
        return wrong

    @lazy
    def _pool(self) -> Sums:
        return Sums(*(sums.sum(keepdims=True) for sums in self.tally.label_sums))

    def _sums(self, grouping: str) -> Sums:
        if grouping == "pool":
            return self._pool
        return self.tally.label_sums if grouping == "label" else self.tally.weighted_row_sums

    def _terms(self, grouping: str, metric: str) -> tuple[Array, Array]:
        if metric in self._betas:
            return f_terms(self._sums(grouping), self._betas[metric])
        if metric != "jaccard":  # scikit-learn does not have it, so there is no order to follow
            return formula_terms(RATIOS[metric], self._counts(grouping))
        tp, predicted, true = self._sums(grouping)
        if grouping == "pool":
            return tp, self._terms("label", metric)[1].sum(keepdims=True)
        return tp, tp + (predicted - tp) + (true - tp)

    def _counts(self, grouping: str) -> Array:
        tally = self.tally
        if grouping == "pool":
            return np.array([tally.pool], float)
        if grouping == "label":
            return tally.label_counts
        counts = tally.row_sums.counts(len(tally.columns))
        return counts if tally.weights is None else counts * tally.weights[:, None]


@lru_cache(maxsize=256)
def _coefficients(outcomes: Outcomes) -> Array:
    return np.array(outcomes, float)
