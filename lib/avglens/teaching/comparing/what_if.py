"""What a figure would be after one small change, from the counts alone."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from avglens.metrics import Derivation, Exact, Outcomes
from avglens.metrics.dataset import OUTCOME_OF_CODE

Cell = tuple[int, int]


class Change(NamedTuple):
    after: Fraction | None  # None is nan
    move: Fraction | None  # None where the figure is nan before or after


def what_if(figure: Derivation, *, labels_given: bool) -> dict[Cell, Change]:
    """For a board of grids: each cell flipped or, for multiclass data, each other class predicted."""
    dataset = figure.tally.dataset
    cells = [(row, column) for row in range(dataset.n_samples) for column in range(len(dataset.classes))]

    @cache
    def change_to(after: Fraction | None) -> Change:
        return _change(figure, after)

    @cache
    def if_predicted(true: int, old: int, new: int, weight: Exact) -> Change:
        return change_to(if_moved(figure, (true, old), (true, new), weight, labels_given))

    if dataset.multilabel:
        return {cell: change_to(figure.if_flipped(*cell)) for cell in cells}
    return {
        (row, column): if_predicted(dataset.true.item(row), dataset.pred.item(row), column, figure.tally.weight(row))
        for row, column in cells
        if column != dataset.pred.item(row)
    }


def matrix_moves(figure: Derivation, source: Cell, classes: Sequence[int], *, labels_given: bool) -> dict[Cell, Change]:
    """One sample moved from `source` to each other cell among these classes. A cell is a true and a predicted class."""
    targets = [(true, pred) for true in classes for pred in classes if (true, pred) != source]
    return {target: _change(figure, if_moved(figure, source, target, 1, labels_given)) for target in targets}


def label_moves(figure: Derivation, columns: Sequence[int]) -> dict[tuple[int, str], Change]:
    """For multilabel counts: one cell of each label and outcome, predicted the other way. Not for a mean over rows."""
    tally = figure.tally
    return {
        (column, outcome): _change(figure, figure.after_flip(0 if figure.grouping == "pool" else column, outcome, 1))
        for column in columns
        for outcome, count in tally.labels[column]._asdict().items()
        if count >= 1 or (outcome == "tn" and not tally.dataset.knows_tn)
    }


def if_moved(figure: Derivation, source: Cell, target: Cell, weight: Exact, labels_given: bool) -> Fraction | None:
    """Multiclass: the figure if a sample of that weight were in another cell of the matrix.

    Unless `labels` was given, scikit-learn averages over the classes that occur, and one sample can change those.
    """
    tally = figure.tally
    follows_data = not labels_given or figure.is_standalone
    _, predicted, true = tally.dataset.confusion_sums
    absent = Outcomes(tn=tally.total_weight())
    counts: dict[int, Outcomes | None] = {}
    for column in {*source, *target}:
        if column in tally.labels or follows_data:
            after = tally.labels.get(column, absent).minus(_as_outcome(source, column, weight))
            after = after.plus(_as_outcome(target, column, weight))
            is_last = column not in target and predicted[column] + true[column] <= source.count(column)
            counts[column] = None if follows_data and is_last and after == absent else after
    if figure.grouping != "pool":
        return figure.if_counted(counts)
    pool = tally.pool
    for column, own in counts.items():
        pool = pool.minus(tally.labels.get(column, Outcomes())).plus(own or Outcomes())
    return figure.if_counted({0: pool})


def _as_outcome(cell: Cell, column: int, weight: Exact) -> Outcomes:
    true, pred = cell
    return Outcomes(**{OUTCOME_OF_CODE[2 * (true == column) + (pred == column)]: weight})


def _change(figure: Derivation, after: Fraction | None) -> Change:
    return Change(after, None if after is None or figure.exact is None else after - figure.exact)
