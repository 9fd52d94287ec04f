"""The figures when every sample of one label is repeated."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from avglens.metrics import Dataset, Derivation, Matrix, Report
from avglens.metrics.counts import Tally
from avglens.metrics.dataset import Array
from avglens.metrics.floats import Floats, divide, fill_value, formula_terms, mean

MOST_TIMES = 100
_MOST_COPIED_CELLS = 1_000_000


def repeated(report: Report, figures: Sequence[str], column: int, times: Sequence[int]) -> dict[str, list[float]]:
    """Each figure for each of `times`. Counts grow in step, so no row is copied. The label must have support."""
    dataset, weights = report.dataset, report.options.weights
    if isinstance(dataset.counts, Matrix):
        reports = [_with_row_multiplied(report, dataset.counts, column, count) for count in times]
        return {figure: [one[figure].value for one in reports] for figure in figures}
    rows = np.flatnonzero(_has_label(dataset, column))
    own_rows = Dataset(dataset.true[rows], dataset.pred[rows], dataset.classes)
    own = Tally(own_rows, report[figures[0]].tally.columns, None if weights is None else weights[rows])
    copies = np.array(times) - 1
    curves = {}
    for figure in figures:
        if report[figure].figure.row in ("micro", "macro", "weighted"):
            curves[figure] = _over_labels(report[figure], own, copies).tolist()
        else:
            curves[figure] = _over_rows(report[figure], Floats(own, report.options), copies).tolist()
    return curves


def repeated_report(report: Report, column: int, times: int) -> Report | None:
    """With the rows really copied, which alone gives scikit-learn's digit at a rounding tie. None if too large."""
    dataset, options = report.dataset, report.options
    if isinstance(dataset.counts, Matrix):
        return _with_row_multiplied(report, dataset.counts, column, times)
    repeats = np.where(_has_label(dataset, column), times, 1)
    if repeats.sum() * dataset.true[0].size > _MOST_COPIED_CELLS:
        return None
    copied = Dataset(dataset.true.repeat(repeats, axis=0), dataset.pred.repeat(repeats, axis=0), dataset.classes)
    return report.with_data(copied, None if options.weights is None else options.weights.repeat(repeats))


def _with_row_multiplied(report: Report, matrix: Matrix, column: int, times: int) -> Report:
    multiplied = replace(matrix, amounts=matrix.amounts * np.where(matrix.true == column, times, 1))
    return report.with_data(Dataset.of_counts(multiplied, report.dataset.classes))


def most_parting(report: Report, figures: Sequence[str], columns: Sequence[int]) -> int:
    """The column whose repeats leave the figures furthest apart."""

    def spread(column: int) -> float:
        ends = [end for (end,) in repeated(report, figures, column, [MOST_TIMES]).values() if not math.isnan(end)]
        return max(ends, default=0) - min(ends, default=0)

    return max(columns, key=spread)


def _has_label(dataset: Dataset, column: int) -> Array:
    has_label: Array = dataset.true[:, column] if dataset.multilabel else dataset.true == column
    return has_label


def _over_labels(figure: Derivation, own: Tally, copies: Array) -> Array:
    formula = figure.formula
    counts = figure.tally.counts_for(formula) + copies[:, None, None] * own.counts_for(formula)
    if figure.row == "micro":
        counts = counts.sum(axis=1, keepdims=True)
    scores = divide(*formula_terms(formula, counts), fill_value(figure.fill))
    supports = counts[..., 0] + counts[..., 2]
    return mean(scores, supports if figure.row == "weighted" else None)


def _over_rows(figure: Derivation, own: Floats, copies: Array) -> Array:
    """A mean over rows slides towards the mean of the repeated rows, as their part of the weight grows."""
    weights = np.ones(own.tally.dataset.n_samples) if own.tally.weights is None else own.tally.weights
    if figure.is_standalone:
        own_value, total = getattr(own, figure.metric)(), figure.tally.total_weight()
    else:
        own_value, total = own.average("samples", figure.metric), figure.total_weight
        weights = weights[~np.isnan(own.scores("sample", figure.metric))]
    values = np.tile([figure.value, own_value], (len(copies), 1))
    return mean(values, np.column_stack([np.full(len(copies), float(total)), copies * weights.sum()]))
