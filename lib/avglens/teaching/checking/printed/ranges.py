"""The range that the label rows allow each summary number, when every score is known only to its rounding.

Ranges are arrays indexed by [low or high, column, row]. Every average is worked out from sums over the labels, so that
one label can be swapped for another without adding up the rest again.
"""

import math
from typing import Any

import numpy as np

from avglens.metrics.dataset import Array
from avglens.metrics.floats import divide
from avglens.metrics.formulas import RATIOS, Outcomes
from avglens.teaching.checking.printed.names import PRECISION, RECALL, SUPPORT
from avglens.teaching.checking.printed.numbers import Number
from avglens.teaching.checking.printed.rows import PrintedRow

NOISE = 2e-7  # scores and weights are often float32
ANY_SUPPORT = 1e30

LabelTotals = dict[str, Array]


def printed_ranges(rows: list[PrintedRow]) -> Array:
    """A blank may be anything, and nan stays nan. Supports are exact where the labels' are all whole."""
    supports = [row.numbers[SUPPORT] for row in rows if row.row == "label"]
    exact = all(support and _is_count(support) for support in supports)
    ends = [[_ends(row, column, exact) for row in rows] for column in range(4)]
    return np.moveaxis(np.array(ends, dtype=float), 2, 0)


def _is_count(number: Number) -> bool:
    """6 or 6.0, but not 1.23457e+06."""
    return number.value.is_integer() and number.decimals >= 0


def _ends(row: PrintedRow, column: int, exact_supports: bool) -> tuple[float, float]:
    number, is_support = row.numbers[column], row.metric(column) == "support"
    if not number:
        return 0, ANY_SUPPORT if is_support else 1
    if math.isnan(number.value):
        return math.nan, math.nan
    if is_support and exact_supports and _is_count(number):
        return number.value, number.value
    half = 0.5 / 10**number.decimals + NOISE * max(number.value, 1)
    return max(number.value - half, 0), min(number.value + half, math.inf if is_support else max(number.value, 1))


def overlap(printed: Array, allowed: Array) -> Array:
    """A printed nan stands for 0/0, so it fits where the figure may be nothing."""
    undefined = np.isnan(printed[0]) & ~(allowed[0] > 0)
    fits: Array = ((printed[0] <= allowed[1] + 1e-12) & (allowed[0] <= printed[1] + 1e-12)) | undefined
    return fits


def f1_range(precision: Any, recall: Any) -> Array:
    precision, recall = (np.where(np.isnan(ends), [[0], [1]], ends) for ends in (precision, recall))
    hits = precision * recall  # the counts that give these scores, scaled so that nothing is divided yet
    top, bottom = RATIOS["f1"].ratio(Outcomes(tp=hits, fp=recall - hits, fn=precision - hits))
    return divide(np.asarray(top), np.asarray(bottom), 0.0)


def hit_range(ranges: Array, whole: bool | Array) -> tuple[Array, Array]:
    """TP is recall × support. Also whether that can be whole, where it has to be."""
    hits = np.nan_to_num(ranges[:, RECALL]) * ranges[:, SUPPORT]
    rounded = np.stack([np.ceil(hits[0] - 1e-9), np.floor(hits[1] + 1e-9)])
    possible = rounded[0] <= rounded[1]
    return np.where(whole & possible, rounded, hits), possible | np.logical_not(whole)


def terms(ranges: Array, whole: bool | Array) -> LabelTotals:
    """What each row adds to each sum, if it is a label."""
    scores, kept = np.nan_to_num(ranges[:, :SUPPORT]), 1.0 * ~np.isnan(ranges[0, :SUPPORT])
    support = ranges[:, SUPPORT]
    weight = support.mean(axis=0)
    hits, _ = hit_range(ranges, whole)
    return {
        "scores": scores,
        "labels": kept,
        "weighted_scores": scores * weight,
        "weights": kept * weight,
        "support": support,
        "hits": hits,
        "false_alarms": np.maximum(divide(hits, scores[::-1, PRECISION], 0.0) - hits, 0),
        "unknown_false_alarms": 1.0 * (ranges[0, PRECISION] == 0),  # 0 of how many predictions?
    }


def summary_ranges(sums: LabelTotals, extremes: Array | None) -> dict[str, Array]:
    """By kind of row. Without supports, all that is known is that an average lies between the labels' `extremes`."""
    support, hits = sums["support"], sums["hits"]
    anything = np.zeros_like(sums["scores"]) + np.array([0, 1])[:, None, None]
    macro = divide(sums["scores"], sums["labels"], math.nan)
    if extremes is not None:
        weighted = micro = extremes + np.zeros_like(macro)
        support = anything[:, 0] * ANY_SUPPORT
    else:
        # Rounded supports move the mean by no more than their share of the error.
        rounding = np.broadcast_to((support[1] - support[0]) / 2, sums["weights"].shape)
        error = divide(rounding, sums["weights"], 0.0)
        weighted = divide(sums["weighted_scores"], sums["weights"], macro) + np.stack([-error, error])
        recall = divide(hits, support[::-1], anything[:, 0])
        precision = divide(hits, hits + sums["false_alarms"][::-1], anything[:, 0])
        precision[0] = np.where(sums["unknown_false_alarms"] > 0, 0, precision[0])
        micro = np.stack([precision, recall, f1_range(precision, recall)], axis=1)
    accuracy = micro[:, [RECALL] * 3]
    scores = {"macro": macro, "weighted": weighted, "micro": micro, "accuracy": accuracy, "samples": anything}
    ranges = {kind: np.concatenate([ends, support[:, None]], axis=1) for kind, ends in scores.items()}
    return ranges | {"repeated_accuracy": accuracy[:, [0] * 4], "unchecked": anything[:, [0] * 4]}
