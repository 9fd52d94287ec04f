"""Slips in which a library counts other cells than the report does."""

from dataclasses import replace
from typing import Any

import numpy as np

from avglens.locales import Message
from avglens.metrics import Matrix
from avglens.metrics.counts import Tally
from avglens.metrics.dataset import Array
from avglens.teaching.checking.calculation import FN, FP, TN, TP, Calculation, by_label
from avglens.teaching.checking.slips.case import COMMON, OCCASIONAL, RARE, Case, Guesses, guess


def recounted(case: Case, form: str, labels: Calculation, likelihood: float, **values: Any) -> Guesses:
    """The figure from these counts of its labels; and the micro figure, which is many libraries' default."""
    figure = case.figure
    if figure.at is not None:
        labels = labels.only([figure.tally.columns.index(figure.at)])
    yield guess(form, labels.averaged(case.row), likelihood, row=case.row, then="", **values)
    if case.row in ("macro", "weighted"):
        then = Message("check.then_pooled")
        yield guess(form, labels.averaged("micro"), likelihood / 4, row="micro", then=then, **values)


def is_score_of_labels(case: Case) -> bool:
    figure = case.figure
    return not (figure.is_count or figure.is_standalone or figure.grouping == "sample" or figure.formula.reads_tn)


def ignored_label(case: Case) -> Guesses:
    if not is_score_of_labels(case):
        return
    labels, columns = case.labels, case.figure.tally.columns
    if case.dataset.multilabel:
        counts = labels.counts * np.array([1, 0, 1, 0])
        if case.has_rows:
            yield from recounted(case, "ignored_zeros", replace(labels, counts=counts), RARE)
        return
    if len(columns) < 2:
        return
    # Padding and background classes come first or last, or are the commonest.
    likelihoods = {len(columns) - 1: OCCASIONAL, int(labels.true.argmax()): OCCASIONAL, 0: 1.5 * COMMON}
    for position, likelihood in likelihoods.items():
        if columns[position] == case.figure.at or not labels.true[position]:
            continue
        counts = labels.counts.copy()
        counts[:, FP] -= _predicted_for(case, columns[position])
        counts[position, [TP, FP, FN]] = 0, labels.counts[position, FP], 0
        rest = replace(labels, counts=counts.round(9))
        if case.figure.at is None:  # a class that no longer occurs is not averaged
            rest = rest.only(rest.true + rest.predicted > 0)
        if len(rest.counts):
            yield from recounted(case, "ignored", rest, likelihood, name=case.report.column_names[columns[position]])


def _predicted_for(case: Case, column: int) -> Array:
    """How often each of the figure's classes is predicted where the truth is this one."""
    dataset, tally = case.dataset, case.figure.tally
    true, pred, weights = dataset.true, dataset.pred, tally.weights
    if isinstance(cells := dataset.counts, Matrix):
        true, pred, weights = cells.true, cells.pred, cells.amounts
    rows = true == column
    return np.bincount(pred[rows], None if weights is None else weights[rows], len(dataset.classes)).take(tally.columns)


def classes_as_binary(case: Case) -> Guesses:
    dataset, right = case.dataset, case.right
    if not is_score_of_labels(case) or dataset.multilabel:
        return
    names = [str(label) for label in dataset.classes]
    are_numbers = all(name.isdecimal() for name in names)
    if are_numbers and "0" not in names:
        every_sample = np.array([[case.figure.tally.total_weight(), 0, 0, 0]], float)
        yield guess("as_binary", replace(right, counts=every_sample, weights=np.ones(1)), COMMON, name="0")
        return
    if len(names) < 3:  # that is the second class's own score
        return
    zero = names.index("0") if are_numbers else 0
    own = by_label(Tally(dataset, (zero,), case.figure.tally.weights), right.formula, right.fill)
    rest = replace(own, counts=own.counts[:, [TN, FN, FP, TP]])
    yield guess("as_binary", rest, COMMON if are_numbers else RARE, name=case.report.column_names[zero])
