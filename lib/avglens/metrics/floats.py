"""Figures in scikit-learn's floating point, operation for operation.

Its printed digit at a rounding tie depends on the order of those operations, so no rule on the exact fraction gives it.
"""

import math

import numpy as np

from avglens.lazy import lazy
from avglens.metrics.counts import Sums, Tally
from avglens.metrics.dataset import Array
from avglens.metrics.options import Options


class Floats:
    def __init__(self, tally: Tally, options: Options) -> None:
        self.tally = tally
        self.fill = math.nan if options.fill is None else float(options.fill)
        self.beta = options.beta
        self._scores: dict[tuple[str, str], Array] = {}

    def scores(self, grouping: str, metric: str) -> Array:
        """One score for each group of "pool", "label" or "sample"."""
        if (grouping, metric) not in self._scores:
            numerator, denominator = self._ratio(grouping, metric)
            filled = np.full(len(numerator), self.fill)
            self._scores[grouping, metric] = np.divide(numerator, denominator, out=filled, where=denominator != 0)
        return self._scores[grouping, metric]

    def average(self, average: str, metric: str) -> float:
        if average == "micro":
            return float(self.scores("pool", metric)[0])
        if average == "samples":
            return self._mean(self.scores("sample", metric), self.tally.weights)
        return self._mean(self.scores("label", metric), self.tally.label_sums.true if average == "weighted" else None)

    def accuracy(self) -> float:
        return float(np.average(self._wrong_cells == 0, weights=self.tally.weights))

    def hamming_loss(self) -> float:
        dataset, weights = self.tally.dataset, self.tally.weights
        if not dataset.multilabel:
            return float(np.average(self._wrong_cells > 0, weights=weights))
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

    def _ratio(self, grouping: str, metric: str) -> tuple[Array, Array]:
        tp, predicted, true = self._sums(grouping)
        if metric == "jaccard" and grouping == "pool":
            return tp, self._ratio("label", metric)[1].sum(keepdims=True)
        if metric == "jaccard":
            return tp, tp + (predicted - tp) + (true - tp)
        beta = {"precision": 0, "recall": math.inf, "f1": 1.0, "fbeta": self.beta}[metric]
        if beta in (0, math.inf):
            return tp, true if beta else predicted
        return (1 + beta**2) * tp, beta**2 * true + predicted

    def _mean(self, scores: Array, weights: Array | None) -> float:
        if math.isnan(self.fill):
            kept = ~np.isnan(scores)
            if not kept.any():
                return math.nan
            if weights is None:
                return float(np.where(kept, scores, 0).sum() / np.count_nonzero(kept))
            scores, weights = scores[kept], weights[kept]
        if weights is not None and (total := weights.sum(dtype=float)):
            return float((scores * weights).sum() / total)
        return float(scores.sum() / len(scores))
