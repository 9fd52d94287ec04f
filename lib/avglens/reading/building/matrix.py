"""A confusion matrix as data, in its own order of classes and its own way round."""

import re

import numpy as np

from avglens.errors import InputError
from avglens.metrics import Dataset, counted
from avglens.metrics.dataset import Array
from avglens.reading.classes import classes_of
from avglens.reading.column import number_of
from avglens.reading.plan import Plan
from avglens.reading.table import BLANKS, Matrix


def count_of(cell: str, column: str, row: int) -> int:
    """`1,000` and `1.000` are refused, since each is a thousand in one country and one in another."""
    number = number_of(cell)
    if not (0 <= number <= counted.MAX_COUNT and number % 1 == 0) or re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}|.*%", cell):
        raise InputError("reading.not_count", column=column, row=row, cell=repr(cell[:60]))
    return int(number)


def numbers_in(matrix: Matrix) -> Array:
    """With 0 for a blank cell."""
    counts = dict.fromkeys(BLANKS, 0)  # each different cell is read once
    for at, row in enumerate(matrix.cells, 1):
        pairs = zip(row, matrix.across, strict=True)
        counts |= {cell: count_of(cell, name, at) for cell, name in pairs if cell not in counts}
    return np.array([list(map(counts.__getitem__, row)) for row in matrix.cells])


def dataset_of_matrix(down: list[str], across: list[str], counts: Array, plan: Plan) -> Dataset:
    label_of = classes_of([*down, *across], merge=True)
    ones, others = ({label_of[name] for name in names} for names in (down, across))
    if (len(ones), len(others)) != counts.shape or ones.isdisjoint(others):
        raise InputError("reading.matrix_names")
    position = {label: at for at, label in enumerate(dict.fromkeys(label_of.values()))}
    square = np.zeros((len(position), len(position)), np.int64)
    square[np.ix_(*([position[label_of[name]] for name in names] for names in (down, across)))] = counts
    cells = counted.Matrix.of(square, "true" if plan.orientation == "true_rows" else "pred")
    return Dataset.of_counts(cells, tuple(position))
