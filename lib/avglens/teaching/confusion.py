"""The confusion matrix of multiclass data of any size."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from avglens.metrics import Matrix, Report
from avglens.metrics.dataset import Array

_SIGNIFICANT = "{:.12g}"


class MatrixCell(NamedTuple):
    true: int
    pred: int
    amount: float


def confusion_cells(report: Report, columns: Sequence[int]) -> Array:
    """Rows are true. A last row and a last column hold all the other classes together."""
    dataset, size = report.dataset, len(columns) + 1
    true, pred, amounts = dataset.true, dataset.pred, report.options.weights
    if isinstance(matrix := dataset.counts, Matrix):
        true, pred, amounts = matrix.true, matrix.pred, matrix.amounts
    place = np.full(len(dataset.classes), len(columns))
    place[list(columns)] = range(len(columns))
    cells = np.bincount(place[true] * size + place[pred], amounts, size * size)
    if (cells % 1).any():  # 0.1 + 0.2 is 0.3, as it is everywhere else on the page
        cells = np.array([float(_SIGNIFICANT.format(cell)) for cell in cells])
    return cells.reshape(size, size)


def mistakes_of(matrix: Matrix, column: int, kind: str) -> list[MatrixCell]:
    """The cells that hold a class's "fp" or its "fn"."""
    own = (matrix.true != matrix.pred) & ((matrix.pred if kind == "fp" else matrix.true) == column)
    return list(map(MatrixCell, matrix.true[own].tolist(), matrix.pred[own].tolist(), matrix.amounts[own].tolist()))
