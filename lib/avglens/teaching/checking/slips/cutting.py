"""Slips in how scores become predictions."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from avglens.metrics import Dataset
from avglens.metrics.counts import Tally
from avglens.metrics.dataset import Array
from avglens.teaching.checking.calculation import by_label, calculation_of
from avglens.teaching.checking.slips.case import CLASSIC, COMMON, OCCASIONAL, Case, Guesses, guess
from avglens.teaching.checking.slips.recounting import recounted

_BATCH_SIZES = (1, 2, 4, 8, 16, 32, 64)


class _Cut(NamedTuple):
    form: str
    pred: Array  # shaped as the scores
    likelihood: float
    values: Mapping[str, Any] = {}


def other_cut(case: Case) -> Guesses:
    figure, dataset, scores = case.figure, case.dataset, case.scores
    if scores is None:
        return
    if dataset.multilabel:
        cuts = [*_thresholds(scores, dataset.pred), _Cut("top_only", _top_only(scores), 1.5 * CLASSIC)]
        recut = [(cut, replace(dataset, pred=cut.pred)) for cut in cuts]
    elif scores.ndim == 1:
        recut = list(_one_score(dataset, scores, figure.at))
    else:
        recut = list(_one_class_a_row(dataset, scores))
    for cut, data in recut:
        tally = Tally(data, figure.tally.columns, figure.tally.weights)
        if figure.is_standalone and data.multilabel != dataset.multilabel:  # on a grid it is another formula
            continue
        if figure.grouping == "sample" or figure.is_count or figure.is_standalone:
            yield guess(cut.form, calculation_of(figure, tally), cut.likelihood, row=case.row, then="", **cut.values)
            continue
        if figure.at is None and case.has_every_label:  # a grid has every column of the scores
            tally = Tally(data, data.default_columns, tally.weights) if data.multilabel else tally
        labels = by_label(tally, case.right.formula, case.right.fill)
        yield from recounted(case, cut.form, labels, cut.likelihood, **cut.values)


def _thresholds(scores: Array, pred: Array) -> Iterator[_Cut]:
    """`pred` says how the report cut the scores."""
    above_half = scores > 0.5
    in_unit = (scores >= 0) & (scores <= 1)
    if np.array_equal(pred, scores >= 0.5):
        yield _Cut("above", above_half, 1.5 * CLASSIC)
    elif np.array_equal(pred, scores >= 0):
        yield _Cut("logits_at_half", above_half, 1.5 * CLASSIC, {"in_unit": bool(in_unit.all())})
        if not in_unit.all():
            yield _Cut("above_zero", scores > 0, CLASSIC)
            yield from _by_batch(scores, in_unit)
    else:
        yield _Cut("at_half", above_half, CLASSIC)


def _by_batch(logits: Array, in_unit: Array) -> Iterator[_Cut]:
    """A batch whose logits all lie between 0 and 1 is taken for probabilities."""
    rows = in_unit.reshape(len(logits), -1).min(axis=1)
    for size in _BATCH_SIZES if rows.any() else ():
        mistaken = np.logical_and.reduceat(rows, np.arange(0, len(rows), size)).repeat(size)[: len(rows)]
        if mistaken.any():
            yield _Cut("logits_by_batch", (0.5 * mistaken < logits.T).T, OCCASIONAL, {"size": size})


def _top_only(scores: Array) -> Array:
    """With its ties, unless it is 0."""
    top: Array = (scores == scores.max(axis=1, keepdims=True)) & (scores != 0)
    return top


def _one_score(dataset: Dataset, scores: Array, at: int | None) -> Iterator[tuple[_Cut, Dataset]]:
    if len(dataset.classes) < 2:
        return
    highest, lowest = dataset.pred[scores.argmax()], dataset.pred[scores.argmin()]
    positive = 1 if highest == lowest else int(highest)
    cuts = list(_thresholds(scores, dataset.pred == positive))
    if scores.min() >= 0:
        cuts.append(_Cut("all_positive", scores > 0, CLASSIC))
    for cut in cuts:
        values = {**cut.values, "of_positive": at == positive}
        yield cut._replace(values=values), replace(dataset, pred=np.where(cut.pred, positive, 1 - positive))


def _one_class_a_row(dataset: Dataset, scores: Array) -> Iterator[tuple[_Cut, Dataset]]:
    rows, columns = scores.shape
    classes = (*dataset.classes, *range(len(dataset.classes), columns))
    cut = _Cut("softmax_at_half", scores > 0.5, CLASSIC)
    yield cut, Dataset(dataset.true[:, None] == np.arange(columns), cut.pred, classes)
    if columns > 2:
        higher = (scores > scores[np.arange(rows), dataset.true][:, None]).sum(axis=1)
        pred = np.where(higher < 2, dataset.true, dataset.pred)
        yield _Cut("top_two", pred, COMMON / 2), replace(dataset, pred=pred)
