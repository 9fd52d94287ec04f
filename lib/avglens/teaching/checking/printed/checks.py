"""Every check of a report's numbers against one another."""

import numpy as np

from avglens.metrics.dataset import Array
from avglens.teaching.checking.printed.names import F1, PRECISION, RECALL, SUPPORT
from avglens.teaching.checking.printed.ranges import f1_range, hit_range, overlap, printed_ranges, summary_ranges, terms
from avglens.teaching.checking.printed.rows import PrintedRow


class Checks:
    """`whole` says that supports count samples, so that each TP is a whole number."""

    def __init__(self, rows: list[PrintedRow], *, whole: bool) -> None:
        self.rows, self.whole = rows, whole
        self.summaries = [row for row in rows if row.row != "label"]
        self.is_label = np.array([row.row == "label" for row in rows])
        self.has_own_f1 = np.array([row.row in ("label", "micro") for row in rows])
        self.ranges = printed_ranges(rows)
        labels = self.ranges[..., self.is_label]
        self.sums = {name: term.sum(axis=-1, keepdims=True) for name, term in terms(labels, whole).items()}
        self.extremes = None
        if not all(row.numbers[SUPPORT] for row in rows if row.row == "label"):
            low, high = np.nan_to_num(labels[0, :SUPPORT]), np.nan_to_num(labels[1, :SUPPORT])
            self.extremes = np.stack([low.min(axis=-1, keepdims=True), high.max(axis=-1, keepdims=True)])
        self.allowed = summary_ranges(self.sums, self.extremes)
        # Beside these rows, accuracy is over other samples than the label rows, or asks for whole rows to match.
        self.accuracy_follows = not any(
            row.row == "samples" or (row.row == "micro" and len({n.value for n in row.numbers[:SUPPORT] if n}) > 1)
            for row in self.summaries
        )
        self.own_failures = self.failures_within(self.ranges, np.arange(len(rows)))
        self.summary_failures = np.zeros((4, len(rows)), dtype=bool)
        for row in self.summaries:
            self.summary_failures[:, row.place] = ~self.fits_as(row, self.rule(row))

    @property
    def failed(self) -> Array:
        """By column and row."""
        failed: Array = self.own_failures | self.summary_failures
        return failed

    def rule(self, row: PrintedRow) -> str:
        """The key of the ranges that a summary row must keep to."""
        if row.row == "accuracy" and not self.accuracy_follows:
            return "unchecked" if row.repeats_accuracy else "samples"
        return "repeated_accuracy" if row.repeats_accuracy else row.row

    def fits_as(self, row: PrintedRow, rule: str) -> Array:
        """By column."""
        fits: Array = overlap(self.ranges[..., row.place], self.allowed[rule][..., 0]) | blanks(row)
        return fits

    def failures_within(self, ranges: Array, places: Array) -> Array:
        """The checks that read one row alone, by column and row."""
        failed = np.zeros(ranges.shape[1:], dtype=bool)
        failed[:SUPPORT] = ranges[1, :SUPPORT] > 1
        failed[RECALL] |= ~hit_range(ranges, self.whole & self.is_label[places])[1]
        failed[F1] |= ~self.f1_fits(ranges, places)
        return failed

    def f1_fits(self, ranges: Array, places: Array) -> Array:
        fits = overlap(ranges[:, F1], f1_range(ranges[:, PRECISION], ranges[:, RECALL]))
        return np.where(self.has_own_f1[places], fits, True)


def blanks(row: PrintedRow) -> Array:
    return np.array([number is None for number in row.numbers])
