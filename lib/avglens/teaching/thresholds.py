"""Every average at every threshold, from one pass over the scores."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from avglens.metrics import SCORES, Dataset, Report
from avglens.metrics.counts import Sums
from avglens.metrics.dataset import Array
from avglens.metrics.floats import BETAS, divide, f_terms, fill_value, mean

Curves = dict[str, Array]  # by figure id, a value for each threshold

_MOST_STEPS = 100
_BLOCK_CELLS = 200_000
_CANCELLED = 1e-12  # what rounding can leave of a difference of equal weights


def thresholds_over(low: float, high: float, current: float) -> list[float]:
    """Round numbers from `low` to `high`, and `current`."""
    rough = (high / _MOST_STEPS - low / _MOST_STEPS) or 0.01
    unit = 10.0 ** math.floor(math.log10(max(rough, 1e-300)))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough * 0.999)
    counts = range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)
    return sorted({current, *(float(f"{count * step:.12g}") for count in counts)})


def curves(
    report: Report,
    scores: Array,
    thresholds: list[float],
    positive: int = 1,
    chosen: bool = False,
    progress: Callable[[float], object] = lambda share: None,
) -> Curves:
    """`scores` has a column a label; or, for two classes, one score that speaks for the class at `positive`.

    Unless the report's labels were `chosen`, a class counts only at the thresholds where it occurs.
    """
    dataset, fill = report.dataset, fill_value(report.options.fill)
    weights = np.ones(len(scores)) if report.options.weights is None else report.options.weights.astype(float)
    columns, steps = list(report.options.columns) if chosen or dataset.multilabel else [0, 1], len(thresholds)
    width = len(columns) if dataset.multilabel else 1
    tp, predicted = np.zeros((width, steps)), np.zeros((width, steps))
    block_means, block_weights = [], []
    for rows in _blocks(len(scores), max(width, steps)):
        progress(rows.start / len(scores))
        if dataset.multilabel:
            values, true = scores[rows, columns], dataset.true[rows, columns]
        else:
            values, true = scores[rows, None], dataset.true[rows, None] == positive
        reached, weight = np.searchsorted(thresholds, values, side="right"), weights[rows]
        tp += _at_each(reached.T, true.T * weight, steps)
        predicted += _at_each(reached.T, np.broadcast_to(weight, true.T.shape), steps)
        if dataset.multilabel:
            by_row = Sums(_at_each(reached, true, steps).T, _at_each(reached, None, steps).T, true.sum(axis=1))
            row_scores = _scores(by_row, fill)
            block_means.append([mean(one, weight) for one in row_scores])
            block_weights.append([~np.isnan(one) @ weight for one in row_scores])
    if dataset.multilabel:
        sums = Sums(tp.T, predicted.T, report.tally.label_sums.true)
    else:
        sums = Sums(*(part[..., columns] for part in _class_sums(dataset, weights, positive, tp[0], predicted[0])))
    by_label = np.array(_scores(sums, fill))
    if not (chosen or dataset.multilabel):
        by_label[:, sums.predicted + sums.true == 0] = np.nan
    averages = {
        "micro": np.array(_scores(Sums(*(part.sum(axis=-1) for part in sums)), fill)),
        "macro": mean(by_label),
        "weighted": mean(by_label, sums.true),
    }
    if dataset.multilabel:
        means, kept = np.stack(block_means, axis=-1), np.stack(block_weights, axis=-1)
        averages["samples"] = mean(np.where(kept > 0, means, np.nan), kept)
    return {f"{name}.{metric}": averages[name][at] for name in report.averages for at, metric in enumerate(SCORES)}


def _blocks(rows: int, width: int) -> Iterator[slice]:
    size = max(_BLOCK_CELLS // width, _MOST_STEPS)
    return (slice(start, start + size) for start in range(0, rows, size))


def _class_sums(dataset: Dataset, weights: Array, positive: int, tp: Array, predicted: Array) -> Sums:
    """By threshold and class, from the positive class's: the other is predicted wherever that one is not."""
    supports, total, other = np.bincount(dataset.true, weights, len(dataset.classes)), weights.sum(), 1 - positive
    all_tp, all_predicted = np.zeros((2, len(tp), len(dataset.classes)))
    all_tp[:, positive], all_tp[:, other] = tp, supports[other] - (predicted - tp)
    all_predicted[:, positive], all_predicted[:, other] = predicted, total - predicted
    all_predicted[all_predicted < total * _CANCELLED] = 0
    return Sums(all_tp, all_predicted, supports)


def _at_each(reached: Array, amounts: Array | None, steps: int) -> Array:
    """For each row and threshold, the sum of the amounts whose score reaches it. `reached` counts thresholds."""
    bins = reached + np.arange(len(reached))[:, None] * (steps + 1)
    totals = np.bincount(bins.ravel(), None if amounts is None else amounts.ravel(), len(reached) * (steps + 1))
    return totals.reshape(-1, steps + 1)[:, :0:-1].cumsum(axis=1)[:, ::-1]


def _scores(sums: Sums, fill: float) -> list[Array]:
    return [divide(*f_terms(sums, BETAS[metric]), fill) for metric in SCORES]
