"""What an input became: its first samples, or the matrix the way round that it was understood, or the counts."""

from typing import NamedTuple

import numpy as np

from avglens.locales import first_few, say
from avglens.metrics.dataset import Array
from avglens.ui.pages.data.result import Result

ROWS_SHOWN = 5
_LABELS_SHOWN = 8
_LONGEST_NAME = 60


class Table(NamedTuple):
    header: list[str]
    rows: list[list[object]]


def became(result: Result, threshold: float | None) -> Table:
    names = [name[:_LONGEST_NAME] for name in result.report.column_names]
    if result.data.layout == "confusion":
        return _matrix(result, names[: min(len(result.data.dataset.classes), _LABELS_SHOWN)])
    return _counts(result) if result.data.layout == "counts" else _samples(result, names, threshold)


def _matrix(result: Result, names: list[str]) -> Table:
    dataset, size = result.data.dataset, len(names)
    inside = (dataset.true < size) & (dataset.pred < size)
    pairs = dataset.true[inside].astype(np.intp) * size + dataset.pred[inside]
    matrix = np.bincount(pairs, minlength=size**2).reshape(size, size)
    orientation = result.data.keywords.get("orientation", "true_rows")
    rows = matrix if orientation == "true_rows" else matrix.T
    return Table(
        [say(f"data.corner.{orientation}"), *names], [[name, *row] for name, row in zip(names, rows, strict=True)]
    )


def _counts(result: Result) -> Table:
    sums, names = result.report.tally.label_sums, result.report.options.names[:_LABELS_SHOWN]
    rows: list[list[object]] = [
        [name[:_LONGEST_NAME], tp, predicted - tp, true - tp]
        for name, tp, predicted, true in zip(names, *sums, strict=False)
    ]
    return Table([say("data.label"), "TP", "FP", "FN"], rows)


def _samples(result: Result, names: list[str], threshold: float | None) -> Table:
    top, ids = result.data.first(ROWS_SHOWN), result.data.dataset.row_names
    dataset = (top if threshold is None else top.cut(threshold)).dataset

    def labels(cells: Array) -> str:
        found = [names[column] for column in (np.flatnonzero(cells) if dataset.multilabel else [int(cells)])]
        return " · ".join(first_few(found, _LABELS_SHOWN)) or say("data.no_label")

    rows: list[list[object]] = [
        [ids[row][:_LONGEST_NAME] if ids else row + 1, labels(dataset.true[row]), labels(dataset.pred[row])]
        for row in range(dataset.n_samples)
    ]
    return Table([say("data.sample"), "y_true", "y_pred"], rows)
