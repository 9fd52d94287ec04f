"""The single numbers that could be changed to make every check pass, and what to.

Each check moves one way with any one number. So the values that pass are one range, and halving finds its ends.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from avglens.metrics.dataset import Array
from avglens.teaching.checking.printed.checks import Checks, blanks
from avglens.teaching.checking.printed.names import PRECISION, RECALL, SUPPORT
from avglens.teaching.checking.printed.ranges import hit_range, overlap, summary_ranges, terms
from avglens.teaching.checking.printed.rows import PrintedRow

_HALVINGS = 32


class Suspect(NamedTuple):
    row: PrintedRow
    column: int
    bounds: tuple[float, float]


def suspects(checks: Checks) -> list[Suspect]:
    failing = np.flatnonzero(checks.own_failures.any(axis=0))
    if len(failing) > 1 or not checks.failed.any():
        return []
    rows = [checks.rows[failing[0]]] if len(failing) else checks.rows
    found = [suspect for column in range(4) for suspect in _in_column(checks, rows, column)]
    return sorted(found, key=lambda suspect: (suspect.row.row == "label", suspect.row.place))


def _in_column(checks: Checks, rows: list[PrintedRow], column: int) -> Iterator[Suspect]:
    places = np.array([row.place for row in rows if row.numbers[column]], dtype=int)
    most = 1.0
    if column == SUPPORT:
        most = 100 * (1 + sum(number.value for row in checks.rows if (number := row.numbers[SUPPORT])))
    # Whole hits would make the checks move in steps with recall and support. They are applied to the result.
    whole = checks.whole and column not in (RECALL, SUPPORT)
    places = places[_Trial(checks, places, column).passes(0.0, most, whole)]
    if not len(places):
        return
    trial = _Trial(checks, places, column)
    low, high = np.zeros((2, len(places))) + np.array([[0], [most]])
    for halving in range(1, _HALVINGS + int(np.log2(most))):
        step = most / 2**halving
        low = np.where(trial.passes(0.0, low + step, whole), low, low + step)
        high = np.where(trial.passes(high - step, most, whole), high, high - step)
    low, high = trial.narrowed(low, high)
    passes = (low <= high) & trial.passes(low, high, whole | (checks.whole & (low == high)))
    passes &= ~checks.failures_within(trial.with_cell(low, high), places).any(axis=0)
    for at in np.flatnonzero(passes):
        yield Suspect(checks.rows[places[at]], column, (float(low[at]), float(high[at])))


class _Trial:
    """Many changes to the report, each by itself: one column's number, in each of some rows."""

    def __init__(self, checks: Checks, places: Array, column: int) -> None:
        self.checks, self.places, self.column = checks, places, column
        self.ranges, self.is_label = checks.ranges[..., places], checks.is_label[places]
        own = terms(self.ranges, checks.whole)
        rest = {name: checks.sums[name] - np.where(self.is_label, term, 0) for name, term in own.items()}
        self.rest = {name: np.where(total > 1e-10, total, 0) for name, total in rest.items()}  # or a speck stands for 0

    def with_cell(self, low: Array | float, high: Array | float) -> Array:
        ranges = self.ranges.copy()
        ranges[0, self.column], ranges[1, self.column] = low, high
        return ranges

    def passes(self, low: Array | float, high: Array | float, whole: bool | Array) -> Array:
        """Whether each check passes for some value between `low` and `high`."""
        checks, changed = self.checks, self.with_cell(low, high)
        at_low, at_high = (self._allowed(self.with_cell(end, end), whole) for end in (low, high))
        passes = checks.f1_fits(changed, self.places)
        for row in checks.summaries:
            first, second = at_low[checks.rule(row)], at_high[checks.rule(row)]
            allowed = np.stack([np.minimum(first[0], second[0]), np.maximum(first[1], second[1])])
            printed = np.where(self.places == row.place, changed, checks.ranges[..., [row.place]])
            passes &= overlap(printed, allowed)[~blanks(row)].all(axis=0)
        return passes

    def narrowed(self, low: Array, high: Array) -> tuple[Array, Array]:
        """To the values that the row's counts can give."""
        if self.column == PRECISION:  # without a hit, precision is 0, or 1 as the fill for 0/0
            no_hits = self.is_label & (hit_range(self.ranges, self.checks.whole)[0][1] == 0)
            return np.where(no_hits, np.ceil(low), low), np.where(no_hits, np.floor(high), high)
        if not self.checks.whole or self.column not in (RECALL, SUPPORT):
            return low, high
        is_count = np.array([self.checks.rows[place].metric(self.column) == "support" for place in self.places])
        parts = np.where(self.is_label & (self.column == RECALL), self.ranges[0, SUPPORT], 1.0 * is_count)
        stepped, parts = parts > 0, np.maximum(parts, 1)
        fewest, most = np.ceil(low * parts - 1e-9) / parts, np.floor(high * parts + 1e-9) / parts
        return np.where(stepped, np.abs(fewest), low), np.where(stepped, most, high)

    def _allowed(self, changed: Array, whole: bool | Array) -> dict[str, Array]:
        sums = {
            name: self.rest[name] + np.where(self.is_label, term, 0) for name, term in terms(changed, whole).items()
        }
        extremes = self.checks.extremes
        if extremes is not None:
            scores = np.where(self.is_label, changed[:, :SUPPORT], extremes)
            extremes = np.stack([np.fmin(scores[0], extremes[0]), np.fmax(scores[1], extremes[1])])
        return summary_ranges(sums, extremes)
