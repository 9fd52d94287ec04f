"""What a slip is given, and what it gives back."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from avglens.lazy import lazy
from avglens.locales import Message
from avglens.metrics import Derivation, Matrix, Report
from avglens.metrics.counts import Tally
from avglens.metrics.dataset import Array
from avglens.teaching.checking.arithmetic import Method
from avglens.teaching.checking.calculation import Calculation, by_label, by_sample, calculation_of
from avglens.teaching.checking.typed import Typed
from avglens.teaching.lighting import group_lights, lights

# How often people take a route, relative to one another. benchmarks/diagnosis.py measures the order that they give.
CLASSIC, COMMON, OCCASIONAL, RARE = 30.0, 10.0, 3.0, 1.0

# The codes and forms that nobody makes by hand.
_BY_PROGRAM = {"batch_mean", "ignored_label", "other_cut", "classes_as_binary", "entities"}
_BY_PROGRAM |= {"absent", "single_precision", "flattened", "two_classes_each", "one_hot_loss"}


class Place(NamedTuple):
    """Some cells of one group."""

    grouping: str  # pool, label or sample
    at: int | None  # the group's column or row; None for the pool
    cells: tuple[str, ...]  # their kinds

    @property
    def group_selector(self) -> str:
        """For all the group's cells; see lighting.py. It holds only numbers and kinds of cell."""
        return "" if self.at is None else lights(self.grouping, self.at)

    def selector(self, figure: Derivation) -> str:
        columns = figure.tally.columns
        only = None if len(columns) == len(figure.tally.dataset.classes) else columns
        return group_lights("pool" if self.at is None else self.grouping, self.at or 0, self.cells, only)


class Guess(NamedTuple):
    """One way to make a slip."""

    form: str
    reason: Message  # its values are also what a library's rule can ask about
    method: Method
    likelihood: float
    code: str = ""  # the name of the slip that yielded it
    place: Place | None = None

    @property
    def by_program(self) -> bool:
        return self.code in _BY_PROGRAM or self.form in _BY_PROGRAM

    @property
    def regroups(self) -> bool:
        """Whether its groups are rows where the figure's are columns, or the other way round."""
        return bool(self.reason.values.get("regroups"))


Guesses = Iterator[Guess]


def guess(form: str, method: Method, likelihood: float, among: int = 1, **values: object) -> Guess:
    """`among` is how many like it were searched for the nearest; they share the likelihood."""
    return Guess(form, Message(f"check.slip.{form}", **values), method, likelihood / among)


class Case:
    """One figure of one report, the number typed for it, and what is known of where that came from."""

    def __init__(
        self,
        report: Report,
        figure: Derivation,
        typed: Typed,
        scores: Array | None = None,
        source: str = "",
        programs: bool = True,
    ) -> None:
        self.report = report
        self.dataset = report.dataset
        self.figure = figure
        self.typed = typed
        self.scores = scores
        self.source = source
        self.programs = programs
        self.right = calculation_of(figure)
        # Every average row prints the pooled count.
        self.row = "micro" if figure.grouping == "pool" else figure.row
        beta = report.options.beta if figure.metric == "fbeta" else 1
        self.is_f = figure.metric in ("f1", "fbeta") and 0 < beta < math.inf
        self.beta_squared = beta**2
        self.has_rows = self.dataset.rows_known
        self.is_matrix = isinstance(self.dataset.counts, Matrix)
        self.has_grid = self.dataset.multilabel and self.has_rows
        self.averages_labels = figure.at is None and not figure.is_standalone

    @lazy
    def labels(self) -> Calculation:
        """The figure's formula on each label."""
        return by_label(self.figure.tally, self.right.formula, self.right.fill)

    @lazy
    def unweighted_labels(self) -> Calculation:
        """These say whether a label occurs, since a sample may weigh 0."""
        tally = self.figure.tally
        if tally.weights is None:
            return self.labels
        return by_label(Tally(self.dataset, tally.columns, None), self.right.formula, self.right.fill)

    @lazy
    def samples(self) -> Calculation:
        """The figure's formula on each sample."""
        return by_sample(self.figure.tally, self.right.formula, self.right.fill)

    def average(self, row: str) -> Calculation:
        return self.samples if row == "samples" else self.labels.averaged(row)

    @property
    def n_samples(self) -> float:
        """0 where a table of counts leaves it unknown."""
        return float(self.figure.tally.total_weight() if self.is_matrix else self.dataset.n_samples)

    @lazy
    def total_weight(self) -> float:
        """What the mean divides by."""
        kept = self.right.weights[~np.isnan(self.right.scores)]
        return float(kept.sum() or len(kept))

    @lazy
    def has_every_label(self) -> bool:
        return set(self.figure.tally.columns) == set(self.dataset.default_columns)

    @property
    def is_binary(self) -> bool:
        return not self.dataset.multilabel and len(self.figure.tally.columns) == 2

    @property
    def in_sklearn(self) -> bool:
        figure = self.figure
        return figure.metric != "specificity" and not (figure.metric == "jaccard" and figure.fill is None)

    def is_changed_by(self, guess: Guess) -> bool:
        """A slip that changes nothing on this data explains nothing."""
        return not Typed(self.figure.value, None).fits(guess.method.value)

    def place(self, position: int, cells: tuple[str, ...]) -> Place:
        """`position` is among the figure's groups."""
        grouping = self.figure.grouping
        return Place(grouping, None if grouping == "pool" else self.figure.members[position], cells)
