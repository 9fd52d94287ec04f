"""What a figure would be after one change to y_pred, from the counts alone."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from avglens.metrics import Derivation, Exact, Outcomes


class Change(NamedTuple):
    after: Fraction | None  # None is nan
    move: Fraction | None  # None where the figure is nan before or after


def what_if(
    figure: Derivation, rows: Sequence[int], columns: Sequence[int], *, labels_given: bool
) -> dict[tuple[int, int], Change]:
    """For an average, accuracy or Hamming loss: each cell flipped or, for multiclass data, each other class predicted.

    Unless `labels` was given, scikit-learn averages over the classes that occur, and one prediction can change those.
    """
    dataset = figure.tally.dataset

    @cache
    def change_to(after: Fraction | None) -> Change:
        return Change(after, None if after is None or figure.exact is None else after - figure.exact)

    @cache
    def if_predicted(true: int, old: int, new: int, weight: Exact) -> Change:
        return change_to(_if_predicted(figure, true, old, new, weight, labels_given))

    if dataset.multilabel:
        return {(row, column): change_to(figure.if_flipped(row, column)) for row in rows for column in columns}
    return {
        (row, column): if_predicted(dataset.true.item(row), dataset.pred.item(row), column, figure.tally.weight(row))
        for row in rows
        for column in columns
        if column != dataset.pred.item(row)
    }


def _if_predicted(
    figure: Derivation, true: int, old: int, new: int, weight: Exact, labels_given: bool
) -> Fraction | None:
    tally = figure.tally
    changes = {
        column: Outcomes(tp=amount, fn=-amount) if column == true else Outcomes(fp=amount, tn=-amount)
        for column, amount in ((old, -weight), (new, weight))
        if column in tally.labels or not labels_given
    }
    absent = Outcomes(tn=tally.total_weight())
    counts: dict[int, Outcomes | None] = {at: tally.labels.get(at, absent).plus(by) for at, by in changes.items()}
    _, predicted, occurs = tally.dataset.confusion_sums
    if not labels_given and predicted[old] + occurs[old] == 1:
        counts[old] = None
    if figure.grouping != "pool":
        return figure.if_counted(counts)
    pool = tally.pool
    for column, after in counts.items():
        pool = pool.minus(tally.labels.get(column, Outcomes())).plus(after or Outcomes())
    return figure.if_counted({0: pool})
