"""The rows with a mistake, ranked by what each costs a figure. In floats, since there can be millions."""

from typing import NamedTuple

import numpy as np

from avglens.metrics import Derivation, Report
from avglens.metrics.counts import Sums
from avglens.metrics.dataset import Array
from avglens.metrics.floats import divide, fill_value, formula_terms
from avglens.metrics.formulas import better_way

_BLOCK_CELLS = 500_000
_NOISE = 1e-11
# What putting one right does to TP, FP, FN and TN.
_MISS_FOUND, _FALSE_ALARM_DROPPED = np.array([1.0, 0, -1, 0]), np.array([0.0, -1, 0, 1])


class WrongRows(NamedTuple):
    rows: Array  # the dearest first
    costs: Array  # how much better the figure would be if that row alone were wholly right


class _Mistakes(NamedTuple):
    """One entry for each wrong cell of some rows."""

    rows: Array  # a position among those rows
    places: Array  # among the tally's columns
    changes: Array  # of the label's four counts, if the cell were right


def wrong_rows(report: Report, figure: Derivation, column: int | None, labels_given: bool) -> WrongRows:
    """Those that are wrong in `column`, or in any of the figure's labels. A cost is over all of its labels."""
    dataset, tally = report.dataset, figure.tally
    if column is None:
        tp, predicted, true = tally.row_sums
        rows = np.flatnonzero(predicted + true > 2 * tp)
    elif dataset.multilabel:
        rows = np.flatnonzero(dataset.true[:, column] != dataset.pred[:, column])
    else:
        rows = np.flatnonzero((dataset.true == column) != (dataset.pred == column))
    block = max(1, _BLOCK_CELLS // (len(tally.columns) if dataset.multilabel else 2))
    after = [_if_right(figure, rows[start : start + block], labels_given) for start in range(0, len(rows), block)]
    costs = (np.concatenate([[], *after]) - figure.value) * better_way(figure.metric)
    order = np.argsort(-costs.round(14), kind="stable")
    return WrongRows(rows[order], costs[order])


def _if_right(figure: Derivation, rows: Array, labels_given: bool) -> Array:
    tally = figure.tally
    weights = np.ones(len(rows)) if tally.weights is None else tally.weights[rows].astype(float)
    if figure.grouping == "sample":
        return _mean_over_rows(figure, rows, weights)
    mistakes = _mistakes(figure, rows, weights)
    if figure.is_mean:
        return _mean_over_labels(figure, mistakes, len(rows), labels_given)
    own = np.ones(len(mistakes.rows), bool) if figure.at is None else mistakes.places == tally.columns.index(figure.at)
    changes = [np.bincount(mistakes.rows[own], change, len(rows)) for change in mistakes.changes[own].T]
    counts = np.array(figure.groups[0].counts, float) + np.transpose(changes)
    if figure.at is None and not labels_given:  # a class that goes takes its TN with it
        counts[:, 3] -= np.bincount(mistakes.rows, _vanishes(figure, mistakes), len(rows)) * float(tally.total_weight())
    return _scores(figure, counts)


def _mistakes(figure: Derivation, rows: Array, weights: Array) -> _Mistakes:
    dataset, columns = figure.tally.dataset, list(figure.tally.columns)
    true, pred = dataset.true[rows], dataset.pred[rows]
    if dataset.multilabel:
        true, pred = true.take(columns, axis=1), pred.take(columns, axis=1)
        at, places = np.nonzero(true != pred)
        is_miss = true[at, places]
    else:
        place_of = np.full(len(dataset.classes), -1)
        place_of[columns] = range(len(columns))
        both = place_of[np.column_stack([true, pred])]
        at, side = np.nonzero(both >= 0)
        places, is_miss = both[at, side], side == 0
    return _Mistakes(at, places, np.where(is_miss[:, None], _MISS_FOUND, _FALSE_ALARM_DROPPED) * weights[at, None])


def _vanishes(figure: Derivation, mistakes: _Mistakes) -> Array:
    """Whether the mistake is all that there is of its class, which scikit-learn then leaves out."""
    dataset = figure.tally.dataset
    if dataset.multilabel:
        return np.zeros(len(mistakes.rows), bool)
    _, predicted, true = (sums.take(figure.tally.columns) for sums in dataset.confusion_sums)
    vanishes: Array = ((predicted == 1) & (true == 0))[mistakes.places]
    return vanishes


def _mean_over_labels(figure: Derivation, mistakes: _Mistakes, rows: int, labels_given: bool) -> Array:
    counts = figure.tally.label_counts
    weights = counts[:, 0] + counts[:, 2] if figure.row == "weighted" else np.ones(len(counts))
    before = _scores(figure, counts)
    after = _scores(figure, counts[mistakes.places] + mistakes.changes)
    if not labels_given:
        after[_vanishes(figure, mistakes)] = np.nan

    def mean(weights: Array, fill: float | Array) -> Array:
        old, new = _terms(before, weights), _terms(after, weights[mistakes.places])
        sums = [
            old_terms.sum() + np.bincount(mistakes.rows, new_terms - old_terms[mistakes.places], rows)
            for old_terms, new_terms in zip(old, new, strict=True)
        ]
        return divide(sums[0], _cleaned(sums[1]), fill)

    return mean(weights, mean(np.ones(len(counts)), np.nan))


def _mean_over_rows(figure: Derivation, rows: Array, weights: Array) -> Array:
    tally = figure.tally
    tp, predicted, true = (sums[rows] for sums in tally.row_sums)
    before, after = (
        _terms(_scores(figure, one.counts(len(tally.columns))), weights)
        for one in (Sums(tp, predicted, true), Sums(true, true, true))
    )
    total = float(figure.total_weight)
    top = float(figure.exact or 0) * total
    return divide(top + after[0] - before[0], _cleaned(total + after[1] - before[1]), np.nan)


def _scores(figure: Derivation, counts: Array) -> Array:
    return divide(*formula_terms(figure.formula, _cleaned(counts)), fill_value(figure.fill))


def _terms(scores: Array, weights: Array) -> tuple[Array, Array]:
    """What each group adds to a mean's numerator and to its divisor. A nan adds to neither."""
    kept = ~np.isnan(scores)
    return np.where(kept, scores, 0) * weights, kept * weights


def _cleaned(sums: Array) -> Array:
    """Weights that cancel leave 1e-17, which would hide a 0/0."""
    return np.where(np.abs(sums) < _NOISE, 0, sums)
