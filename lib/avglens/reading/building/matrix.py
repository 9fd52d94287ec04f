"""A confusion matrix as data, in its own order of classes and its own way round."""

import re

import numpy as np

from avglens.errors import InputError
from avglens.metrics import Dataset, counted
from avglens.reading.classes import classes_of
from avglens.reading.column import number_of
from avglens.reading.names import is_total, may_be_class
from avglens.reading.plan import Plan, Source
from avglens.reading.table import Matrix


def count_of(cell: str, column: str, row: int) -> int:
    """`1,000` and `1.000` are refused, since each is a thousand in one country and one in another."""
    number = number_of(cell)
    if not (0 <= number <= counted.MAX_COUNT and number % 1 == 0) or re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}|.*%", cell):
        raise InputError("reading.not_count", column=column, row=row, cell=repr(cell[:60]))
    return int(number)


def dataset_of_matrix(matrix: Matrix, source: Source, plan: Plan) -> Dataset:
    down, across = matrix.down, matrix.across
    rows = enumerate(matrix.cells, 1)
    counts = np.array([[count_of(*cell, at) for cell in zip(row, across, strict=True)] for at, row in rows])
    unnamed_totals = plan.of(source).last_row == "drop"
    if (unnamed_totals or is_total(down[-1])) and len(down) > 2 and (counts[-1] == counts[:-1].sum(axis=0)).all():
        down, counts = down[:-1], counts[:-1]
    if (unnamed_totals or is_total(across[-1])) and (counts[:, -1] == counts[:, :-1].sum(axis=1)).all():
        across, counts = across[:-1], counts[:, :-1]
    for name, other in ((down[-1], across), (across[-1], down)):
        if is_total(name) and not (may_be_class(name) and name in other):
            raise InputError("reading.wrong_total", total=name)
    if not counts.any():
        raise InputError("reading.empty", name=source.name)
    label_of = classes_of([*down, *across], merge=True)
    ones, others = ({label_of[name] for name in names} for names in (down, across))
    if (len(ones), len(others)) != counts.shape or ones.isdisjoint(others):
        raise InputError("reading.matrix_names")
    position = {label: at for at, label in enumerate(dict.fromkeys(label_of.values()))}
    square = np.zeros((len(position), len(position)), np.int64)
    square[np.ix_(*([position[label_of[name]] for name in names] for names in (down, across)))] = counts
    cells = counted.Matrix.of(square, "true" if plan.orientation == "true_rows" else "pred")
    return Dataset.of_counts(cells, tuple(position))
