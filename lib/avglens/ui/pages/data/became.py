"""What an input became: its first samples, or the matrix the way round that it was understood, or the counts."""

from typing import NamedTuple

import numpy as np

from avglens.locales import first_few, say
from avglens.metrics import Matrix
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
    counts = result.data.dataset.counts
    if counts is None:
        return _samples(result, names, threshold)
    size = min(len(result.data.dataset.classes), _LABELS_SHOWN)
    cells = counts.written(len(result.data.dataset.classes))[
        :size, : size if isinstance(counts, Matrix) else 4
    ].tolist()
    if isinstance(counts, Matrix):
        header = [say(f"data.corner.{counts.rows}_rows"), *names[:size]]
    else:
        header = [say("data.label"), *("TP", "FP", "FN", "TN")[: len(cells[0])]]
    return Table(header, [[name, *row] for name, row in zip(names, cells, strict=False)])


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
