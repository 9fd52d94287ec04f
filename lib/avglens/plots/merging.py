"""Orders many bars and merges the thin ones, in the same way for micro, macro and weighted."""

from typing import NamedTuple

import numpy as np

from avglens.metrics import Derivation, Report
from avglens.metrics.dataset import Array

MOST_IN_OWN_ORDER = 20  # more labels than this stand in order of score
_THINNEST = 1 / 120


class DrawnBar(NamedTuple):
    """One of a derivation's bars, or several neighbours that are too thin to see. Their area is kept."""

    places: range  # in the drawing's order
    width: float
    height: float


class Drawing(NamedTuple):
    order: list[int]  # positions in the derivation's bars, from left to right
    bars: list[DrawnBar]


def drawing_of(report: Report, derivation: Derivation) -> Drawing:
    widths, heights = derivation.bar_table.widths, derivation.bar_table.heights
    if len(widths) <= MOST_IN_OWN_ORDER:
        bars = zip(range(len(widths)), widths.tolist(), heights.tolist(), strict=True)
        return Drawing(list(range(len(widths))), [DrawnBar(range(at, at + 1), *size) for at, *size in bars])
    is_label_average = derivation.grouping != "sample" and not derivation.is_standalone
    siblings = [report[f"{row}.{derivation.metric}"] for row in report.averages[:3]] if is_label_average else []
    widest = np.max([widths, *(sibling.bar_table.widths for sibling in siblings)], axis=0)
    return merged(widths, heights, widest)


def merged(widths: Array, heights: Array, widest: Array) -> Drawing:
    """The highest first. Neighbours join until they can be seen where they are `widest`."""
    order = np.argsort(-heights, kind="stable")
    starts, filled = [], _THINNEST
    for place, width in enumerate(widest[order].tolist()):
        if filled >= _THINNEST or width >= _THINNEST:
            starts.append(place)
            filled = 0
        filled += width
    total, area = (np.add.reduceat(amounts[order], starts) for amounts in (widths, widths * heights))
    mean = np.divide(area, total, out=heights[order][starts], where=total > 0)
    places = map(range, starts, [*starts[1:], len(order)])
    return Drawing(order.tolist(), list(map(DrawnBar, places, total.tolist(), mean.tolist())))
