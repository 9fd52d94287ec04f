"""Every average at every threshold, from one pass over the scores."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from avglens.metrics import Report
from avglens.metrics.dataset import Array
from avglens.metrics.layout import SCORES

Curves = dict[str, Array]  # by figure id, a value for each threshold

_MOST_STEPS = 100
_BLOCK_CELLS = 200_000
_TRACE = 1e-12  # of weights that should cancel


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
    dataset, options = report.dataset, report.options
    fill = math.nan if options.fill is None else options.fill
    weights = np.ones(len(scores)) if options.weights is None else options.weights.astype(float)
    columns, steps = list(options.columns) if chosen or dataset.multilabel else [0, 1], len(thresholds)
    true = dataset.true if dataset.multilabel else (dataset.true == positive)[:, None]
    width = len(columns) if dataset.multilabel else 1
    tp, predicted, by_sample = np.zeros((width, steps)), np.zeros((width, steps)), np.zeros((2, len(SCORES), steps))
    for rows in _blocks(len(scores), max(width, steps)):
        progress(rows.start / len(scores))
        values, cells = (
            (scores[rows, columns], true[rows, columns]) if scores.ndim == 2 else (scores[rows, None], true[rows])
        )
        reached, weight = np.searchsorted(thresholds, values, side="right"), weights[rows, None]
        tp += _at_each(reached.T, (cells * weight).T, steps)
        predicted += _at_each(reached.T, np.broadcast_to(weight, cells.shape).T, steps)
        if dataset.multilabel:
            counts = _at_each(reached, cells, steps), _at_each(reached, np.ones(cells.shape), steps)
            by_sample += _sums(_ratios(*counts, cells.sum(axis=1, keepdims=True), fill), weight)
    support = report.tally.label_sums.true[:, None] if dataset.multilabel else _supports(report, weights)
    present = np.ones((len(columns), 1))
    if not dataset.multilabel:  # the other class is predicted wherever the positive one is not
        every = [np.zeros((len(dataset.classes), steps)) for _ in range(2)]
        every[0][positive], every[0][1 - positive] = tp[0], support[1 - positive] - (predicted[0] - tp[0])
        every[1][positive], every[1][1 - positive] = predicted[0], weights.sum() - predicted[0]
        tp, predicted, support = every[0][columns], every[1][columns], support[columns]
    by_label = _ratios(tp, predicted, support, fill)
    if not (chosen or dataset.multilabel):
        by_label[:, predicted + support <= weights.sum() * _TRACE] = np.nan
    macro, weighted = _mean(_sums(by_label, present)), _mean(_sums(by_label, support))
    averages = {
        "micro": _ratios(tp.sum(axis=0), predicted.sum(axis=0), support.sum(), fill),
        "macro": macro,
        "weighted": np.where(np.isnan(weighted), macro, weighted),  # scikit-learn's rule where nothing has support
        "samples": _mean(by_sample),
    }
    return {f"{name}.{metric}": averages[name][at] for name in report.averages for at, metric in enumerate(SCORES)}


def _blocks(rows: int, width: int) -> Iterator[slice]:
    size = max(_BLOCK_CELLS // width, _MOST_STEPS)
    return (slice(start, start + size) for start in range(0, rows, size))


def _supports(report: Report, weights: Array) -> Array:
    return np.bincount(report.dataset.true, weights, len(report.dataset.classes))[:, None]


def _at_each(reached: Array, amounts: Array, steps: int) -> Array:
    """For each row and threshold, the sum of the amounts whose score reaches it. `reached` counts thresholds."""
    bins = reached + np.arange(len(reached))[:, None] * (steps + 1)
    totals = np.bincount(bins.ravel(), amounts.ravel(), len(reached) * (steps + 1)).reshape(-1, steps + 1)
    return totals[:, :0:-1].cumsum(axis=1)[:, ::-1]


def _ratios(tp: Array, predicted: Array, support: Array, fill: float) -> Array:
    """Precision, recall and F1."""
    below = np.stack(np.broadcast_arrays(predicted, support, (predicted + support) / 2))
    return np.asarray(np.divide(tp, below, out=np.full(below.shape, fill, float), where=below > below.max() * _TRACE))


def _sums(ratios: Array, weights: Array) -> Array:
    """The weighted sum over groups, and the sum of the weights, without the groups that are nan."""
    known = ~np.isnan(ratios)
    return np.stack([weights[:, 0] @ np.where(known, ratios, 0), weights[:, 0] @ known.astype(float)])


def _mean(sums: Array) -> Array:
    return np.asarray(np.divide(sums[0], sums[1], out=np.full(sums[0].shape, np.nan), where=sums[1] > 0))
