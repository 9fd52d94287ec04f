"""The figures when every sample of one label is repeated. Counts grow in step, so no row is ever copied."""

import math
from collections.abc import Sequence

import numpy as np

from avglens.metrics import Dataset, Derivation, Report
from avglens.metrics.counts import Sums, Tally
from avglens.metrics.floats import Floats

MOST_TIMES = 100


def repeated(report: Report, figures: Sequence[str], column: int, times: Sequence[int]) -> dict[str, list[float]]:
    """Each figure for each of `times`. The label's support must not be 0."""
    dataset, weights = report.dataset, report.options.weights
    rows = np.flatnonzero(dataset.true[:, column] if dataset.multilabel else dataset.true == column)
    own = Dataset(dataset.true[rows], dataset.pred[rows], dataset.classes)
    part = Tally(own, report[figures[0]].tally.columns, None if weights is None else weights[rows])
    by_label = [figure for figure in figures if report[figure].row != "samples" and "." in figure]
    grown = [_grown(report, part, count) for count in times] if by_label else []
    return {
        figure: [floats.average(report[figure].row, report[figure].metric) for floats in grown]
        if figure in by_label
        else _over_rows(report[figure], Floats(part, report.options), times)
        for figure in figures
    }


def most_parting(report: Report, figures: Sequence[str], columns: Sequence[int]) -> int:
    """The column whose repeats leave the figures furthest apart."""

    def spread(column: int) -> float:
        ends = [end for (end,) in repeated(report, figures, column, [MOST_TIMES]).values() if not math.isnan(end)]
        return max(ends, default=0) - min(ends, default=0)

    return max(columns, key=spread)


def _grown(report: Report, part: Tally, times: int) -> Floats:
    tally = Tally(report.dataset, part.columns, None)
    sums = zip(report.tally.label_sums, part.label_sums, strict=True)
    tally.label_sums = Sums(*(whole + (times - 1) * extra for whole, extra in sums))
    return Floats(tally, report.options)


def _over_rows(figure: Derivation, part: Floats, times: Sequence[int]) -> list[float]:
    """A mean over rows slides towards the mean of the repeated rows, as their part of the weight grows."""
    weights = np.ones(part.tally.dataset.n_samples) if part.tally.weights is None else part.tally.weights
    if figure.id == figure.metric:
        target, total = getattr(part, figure.metric)(), figure.tally.total_weight()
    else:
        target, total = part.average("samples", figure.metric), figure.total_weight
        weights = weights[~np.isnan(part.scores("sample", figure.metric))]
    if math.isnan(target):
        return [figure.value] * len(times)
    added = [(count - 1) * float(weights.sum()) for count in times]
    return [figure.value + (target - figure.value) * extra / (total + extra) for extra in added]
