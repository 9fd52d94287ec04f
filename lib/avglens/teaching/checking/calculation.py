"""A derivation as arrays of floats, so that a slip can change one part of it in microseconds."""

from dataclasses import dataclass, replace

import numpy as np

from avglens.lazy import lazy
from avglens.metrics import Derivation, Formula, Outcomes
from avglens.metrics.counts import Sums, Tally
from avglens.metrics.dataset import Array
from avglens.metrics.floats import divide, fill_value, formula_terms
from avglens.teaching.checking.arithmetic import Mean, Method, written

TP, FP, FN, TN = range(4)
MAX_GROUPS = 200


@dataclass
class Calculation:
    counts: Array  # a row for each group: TP, FP, FN, TN
    formula: Formula
    weights: Array
    fill: float

    @property
    def true(self) -> Array:
        return self.counts[..., TP] + self.counts[..., FN]

    @property
    def predicted(self) -> Array:
        return self.counts[..., TP] + self.counts[..., FP]

    @lazy
    def ratios(self) -> tuple[Array, Array]:
        return formula_terms(self.formula, self.counts)

    @lazy
    def scores(self) -> Array:
        return divide(*self.ratios, self.fill)

    @lazy
    def mean(self) -> Mean:
        return Mean(self.scores, self.weights, None if self.formula.all_or_nothing else self.ratios)

    @property
    def value(self) -> float:
        return self.mean.value

    def using(self, formula: Formula) -> "Calculation":
        return Calculation(self.counts, formula, self.weights, self.fill)

    def only(self, groups: Array | list[int]) -> "Calculation":
        return replace(self, counts=self.counts[groups], weights=self.weights[groups])

    def averaged(self, row: str) -> "Calculation":
        """These groups as a row of the report combines them: pooled, by support, or as they are."""
        if row == "micro":
            return Calculation(self.counts.sum(axis=-2, keepdims=True), self.formula, np.ones(1), self.fill)
        return replace(self, weights=self.true) if row == "weighted" else self

    def arithmetic(self) -> str:
        if len(self.counts) != 1 or self.formula.all_or_nothing:
            return self.mean.arithmetic()
        if self.formula.bottom is None:
            return self._sum(self.formula.top).strip("()")
        if not self.ratios[1].item():
            return f"0/0 → {written(self.fill)}"
        return f"{self._sum(self.formula.top)} / {self._sum(self.formula.bottom)}"

    def _sum(self, coefficients: Outcomes) -> str:
        terms = [
            written(count) if times == 1 else f"{written(float(times))} × {written(count)}"
            for times, count in zip(coefficients, self.counts[0], strict=True)
            if times
        ]
        return terms[0] if len(terms) == 1 else f"({' + '.join(terms)})"


def mean_of(method: Method) -> Mean | None:
    """Its scores and weights, if it has any."""
    return method.mean if isinstance(method, Calculation) else method if isinstance(method, Mean) else None


def calculation_of(derivation: Derivation, tally: Tally | None = None) -> Calculation:
    """The figure's own calculation, or the same one on another tally."""
    tally, formula, at = tally or derivation.tally, derivation.formula, derivation.at
    fill = fill_value(derivation.fill)
    if derivation.grouping == "sample" and at is not None:
        return Calculation(np.array([tally.row(at)], float), formula, np.ones(1), fill)
    if derivation.grouping == "sample":
        return by_sample(tally, formula, fill)
    labels = by_label(tally, formula, fill)
    if at is not None:
        return labels.only([tally.columns.index(at)])
    return labels.averaged("micro" if derivation.grouping == "pool" else derivation.row)


def by_label(tally: Tally, formula: Formula, fill: float) -> Calculation:
    return Calculation(tally.counts_for(formula), formula, np.ones(len(tally.columns)), fill)


def by_sample(tally: Tally, formula: Formula, fill: float) -> Calculation:
    """Past MAX_GROUPS samples, those with equal counts merge and add their weights."""
    sums, weights = tally.row_sums, tally.weights
    if tally.dataset.n_samples > MAX_GROUPS:
        rows, _, merged = zip(*tally.alike_rows, strict=True)
        sums, weights = Sums(*(part.take(rows) for part in sums)), np.array(merged)
    weights = np.ones(len(sums.tp)) if weights is None else weights.astype(float)
    return Calculation(sums.counts(len(tally.columns)), formula, weights, fill)
