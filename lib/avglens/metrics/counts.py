"""TP, FP, FN and TN for each label and each sample."""

import math
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from avglens.lazy import lazy
from avglens.metrics.counted import CountTable, Matrix
from avglens.metrics.dataset import Array, Dataset
from avglens.metrics.formulas import Exact, Formula, Outcomes, as_typed, typed_ratio

_BYTE_MAX = 255


class Sums(NamedTuple):
    """One entry a group: TP, TP + FP and TP + FN."""

    tp: Array
    predicted: Array
    true: Array

    def counts(self, cells: float) -> Array:
        """A row of TP, FP, FN and TN for each group of so many cells."""
        tp, predicted, true = self
        return np.array([tp, predicted - tp, true - tp, np.maximum(cells - predicted - true + tp, 0)], float).T


class Tally:
    """Counts over some of a dataset's columns. Each is made when first asked for."""

    def __init__(self, dataset: Dataset, columns: tuple[int, ...], weights: Array | None) -> None:
        self.dataset = dataset
        self.columns = columns
        self.weights = weights

    @lazy
    def label_sums(self) -> Sums:
        """In the order of `columns`; with weights, in scikit-learn's floating point."""
        if self._matrix_cells:
            return self._matrix_cells.label_sums
        if isinstance(table := self.dataset.counts, CountTable):
            tp, fp, fn = table.cells.take(self.columns, axis=0).T[:3]
            return Sums(tp, tp + fp, tp + fn)
        if self.weights is not None:
            return _as_rounded(self._weighted_label_sums(self.weights.astype(float)))
        if self.dataset.multilabel:
            return Sums(*map(_count_down, self._grids))
        return Sums(*(sums.take(self.columns) for sums in self.dataset.confusion_sums))

    @lazy
    def row_sums(self) -> Sums:
        """Without weights, which cancel within a row."""
        if self.dataset.multilabel:
            return Sums(*map(_count_across, self._grids))
        selected = np.zeros(len(self.dataset.classes), np.intp)
        selected[list(self.columns)] = 1
        true, pred = self.dataset.true, self.dataset.pred
        return Sums(selected[true] * (true == pred), selected[pred], selected[true])

    @lazy
    def weighted_row_sums(self) -> Sums:
        if self.weights is None:
            return self.row_sums
        return _as_rounded(Sums(*(sums * self.weights for sums in self.row_sums)))

    @lazy
    def labels(self) -> dict[int, Outcomes]:
        """Exact, by column. A TN that is unknown is 0 here."""
        return dict(zip(self.columns, map(self._exact, self.label_units.tolist()), strict=True))

    @lazy
    def label_units(self) -> Array:
        """`labels` as rows of Python's whole numbers, which `from_units` turns into counts."""
        if self._matrix_cells:
            return self._matrix_cells.label_units
        units = np.zeros((len(self.columns), 4), object)
        if isinstance(table := self.dataset.counts, CountTable):
            units[:, : table.cells.shape[1]] = self._units[0].reshape(table.cells.shape).take(self.columns, axis=0)
        elif self.weights is None:
            units.T[:] = _outcomes(*self.label_sums, self.dataset.n_samples)
        else:
            sums = (part.astype(object) for part in self._weighted_label_sums(self._units[0]))
            units.T[:] = _outcomes(*Sums(*sums), int(self._units[0].sum()))
        return units

    def from_units(self, units: Exact) -> Exact:
        scale = (self._matrix_cells or self)._units[1] if self.is_weighted else 1
        return units if scale == 1 else Fraction(units, scale)

    @lazy
    def label_counts(self) -> Array:
        """`labels` as rows of floats."""
        return np.asarray(self.label_units / self.from_units(1).denominator, float)

    def counts_for(self, formula: Formula) -> Array:
        """Rows of floats that serve the formula. Only exact sums tell a weighted TN of 0 from one of 1e-17."""
        if self._matrix_cells:
            return self._matrix_cells.counts_for(formula)
        if not self.dataset.rows_known or (formula.reads_tn and self.weights is not None):
            return self.label_counts
        return self._rounded_label_counts

    @lazy
    def is_weighted(self) -> bool:
        """Whether the counts are sums of weights, and not numbers of samples."""
        counts = self.dataset.counts
        return self.weights is not None if counts is None else not counts.is_whole

    @lazy
    def pool(self) -> Outcomes:
        return self._exact(self.label_units.sum(axis=0).tolist())

    def row(self, row: int) -> Outcomes:
        tp, predicted, true = self.row_sums
        return _outcomes(tp.item(row), predicted.item(row), true.item(row), len(self.columns))

    def weight(self, row: int) -> Exact:
        return 1 if self.weights is None else as_typed(self.weights.item(row))

    def total_weight(self) -> Exact:
        if self._matrix_cells:
            return self._matrix_cells.total_weight()
        return self.dataset.n_samples if self.weights is None else self.from_units(int(self._units[0].sum()))

    @lazy
    def alike_rows(self) -> list[tuple[int, int, Exact]]:
        """Rows with equal counts, merged: the first of them, how many there are, and their weight together."""
        tp, predicted, true = (sums.astype(np.int64) for sums in self.row_sums)
        base = len(self.columns) + 1
        keys = (tp * base + predicted) * base + true
        _, first, kind, sizes = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
        weights = sizes.tolist()
        if self.weights is not None:
            weights = list(map(self.from_units, _add_up(kind, self._units[0], len(sizes)).tolist()))
        return list(zip(first.tolist(), sizes.tolist(), weights, strict=True))

    @lazy
    def _matrix_cells(self) -> "Tally | None":
        """A matrix counts as one sample for each of its cells, with the cell as its weight."""
        if not isinstance(cells := self.dataset.counts, Matrix):
            return None
        return Tally(Dataset(cells.true, cells.pred, self.dataset.classes), self.columns, cells.amounts)

    def _exact(self, units: list[int]) -> Outcomes:
        return Outcomes(*(map(self.from_units, units) if self.is_weighted else units))

    @lazy
    def _rounded_label_counts(self) -> Array:
        return self.label_sums.counts(self.dataset.n_samples if self.weights is None else self.weights.sum())

    @lazy
    def _grids(self) -> tuple[Array, Array, Array]:
        true, pred = self.dataset.true, self.dataset.pred
        if self.columns != tuple(range(true.shape[1])):
            true, pred = true.take(self.columns, axis=1), pred.take(self.columns, axis=1)
        return true & pred, pred, true

    @lazy
    def _units(self) -> tuple[Array, int]:
        """The weights, or a table's counts, as whole numbers over one denominator, so that their sums are exact."""
        table = self.dataset.counts
        amounts = table.cells.ravel() if isinstance(table, CountTable) else self.weights
        assert amounts is not None
        if amounts.dtype.kind == "i" and int(amounts.max(initial=0)) * len(amounts) < 2**63:
            return amounts, 1
        distinct, which = np.unique(amounts, return_inverse=True)
        ratios = [typed_ratio(amount) for amount in distinct.tolist()]
        scale = math.lcm(*{denominator for _, denominator in ratios})
        units = [numerator * (scale // denominator) for numerator, denominator in ratios]
        return np.array(units, np.int64 if units[-1] * len(which) < 2**63 else object)[which], scale

    def _weighted_label_sums(self, weights: Array) -> Sums:
        if self.dataset.multilabel:
            size = len(self.columns)
            cells = (np.divmod(np.flatnonzero(grid), size) for grid in self._grids)
            return Sums(*(_add_up(columns, weights[rows], size) for rows, columns in cells))
        true, pred, size = self.dataset.true, self.dataset.pred, len(self.dataset.classes)
        parts = ((true, weights * (true == pred)), (pred, weights), (true, weights))
        return Sums(*(_add_up(classes, amounts, size).take(self.columns) for classes, amounts in parts))


def _outcomes(tp: Any, predicted: Any, true: Any, cells: int) -> Outcomes:
    """Of numbers, or of arrays."""
    return Outcomes(tp, predicted - tp, true - tp, cells - predicted - true + tp)


def _as_rounded(sums: Sums) -> Sums:
    """scikit-learn stores FP and FN and adds TP back, which can move the last bit."""
    tp, predicted, true = sums
    return Sums(tp, tp + (predicted - tp), tp + (true - tp))


def _add_up(bins: Array, amounts: Array, size: int) -> Array:
    totals = np.zeros(size, amounts.dtype)
    np.add.at(totals, bins, amounts)
    return totals


def _count_down(grid: Array) -> Array:
    """Column sums. Adding bytes, 255 at most at a time, is several times faster than widening each cell."""
    cells = grid.view(np.uint8)
    whole = len(cells) - len(cells) % _BYTE_MAX
    counts: Array = cells[whole:].sum(axis=0, dtype=np.int64)
    if whole:
        counts += cells[:whole].reshape(_BYTE_MAX, -1, cells.shape[1]).sum(axis=0, dtype=np.uint8).sum(0, np.int64)
    return counts


def _count_across(grid: Array) -> Array:
    cells = grid.view(np.uint8)
    counts: Array = np.einsum("ij->i", cells[:, :_BYTE_MAX]).astype(np.int64)
    for start in range(_BYTE_MAX, cells.shape[1], _BYTE_MAX):
        counts += np.einsum("ij->i", cells[:, start : start + _BYTE_MAX])
    return counts
