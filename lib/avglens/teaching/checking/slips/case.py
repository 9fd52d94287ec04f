"""What a slip is given, and what it gives back."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from avglens.lazy import lazy
from avglens.locales import Message
from avglens.metrics import Derivation, Report
from avglens.teaching.checking.arithmetic import Method
from avglens.teaching.checking.calculation import Calculation, by_label, by_sample, calculation_of
from avglens.teaching.checking.typed import Typed

# How often people take a route, relative to one another. These are judgement, not measurement.
CLASSIC, COMMON, OCCASIONAL, RARE = 30.0, 10.0, 3.0, 1.0


class Guess(NamedTuple):
    """One way to make a slip."""

    reason: Message
    method: Method
    likelihood: float
    among: int = 1  # how many like it were searched for the nearest; they share the likelihood


Guesses = Iterator[Guess]


def guess(key: str, method: Method, likelihood: float, among: int = 1, **values: object) -> Guess:
    return Guess(Message(f"check.slip.{key}", **values), method, likelihood / among, among)


class Case:
    """One figure of one report, and the wrong number typed for it."""

    def __init__(self, report: Report, figure: Derivation, typed: Typed) -> None:
        self.report = report
        self.dataset = report.dataset
        self.figure = figure
        self.typed = typed
        self.right = calculation_of(figure)
        # Every average row prints the pooled count.
        self.row = "micro" if figure.grouping == "pool" else figure.row
        beta = report.options.beta if figure.metric == "fbeta" else 1
        self.is_f = figure.metric in ("f1", "fbeta") and 0 < beta < math.inf
        self.beta_squared = beta**2
        self.has_grid = self.dataset.multilabel and self.dataset.rows_known
        self.averages_labels = figure.at is None and not figure.is_standalone

    @lazy
    def labels(self) -> Calculation:
        """The figure's formula on each label."""
        return by_label(self.figure.tally, self.right.formula, self.right.fill)

    @lazy
    def samples(self) -> Calculation:
        """The figure's formula on each sample."""
        return by_sample(self.figure.tally, self.right.formula, self.right.fill)

    def average(self, row: str) -> Calculation:
        return self.samples if row == "samples" else self.labels.averaged(row)
