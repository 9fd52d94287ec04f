"""Reports from a confusion matrix or from counts for each label, or an error that names the number at fault."""

import re
from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np

from avglens.errors import InputError
from avglens.metrics.counted import CountTable, Matrix, MatrixRows, are_counts
from avglens.metrics.dataset import Array, Dataset, Label
from avglens.metrics.report import Report

_SIDE_WORD = re.compile(
    r"^(?:y[ _])?(?:actual|true|truth|real|gold|pred[a-z]*|真实|实际|预测)[\s_:：=-]*", re.IGNORECASE
)
_PREDICTION = re.compile("pred|预测", re.IGNORECASE)


def explain_matrix(matrix: Any, rows: MatrixRows | None = None, **keywords: Any) -> Report:
    """The report of the samples that a confusion matrix stands for. The keywords are those of `explain`.

    Its rows are the true classes, unless `rows` or a DataFrame's own names say that they are the predictions.

    >>> explain_matrix([[8, 10, 1], [5, 60, 50], [3, 30, 200]], rows="pred")["micro.precision"].exact
    Fraction(268, 367)
    """
    if rows not in (None, "true", "pred"):
        raise InputError("input.matrix_rows", value=repr(rows))
    cells = _counts("matrix", matrix, 2)
    classes: Sequence[Label] = range(len(cells))
    if hasattr(matrix, "columns"):
        rows = _direction(matrix, rows)
        cells, classes = _by_name(cells, matrix.index.tolist(), matrix.columns.tolist())
    if cells.shape[0] != cells.shape[1]:
        raise InputError("input.matrix_shape", rows=cells.shape[0], columns=cells.shape[1])
    if not cells.any():
        raise InputError("input.matrix_zero")
    return Report(Dataset.of_counts(Matrix.of(cells, rows or "true"), classes), **keywords)


def explain_counts(tp: Any, fp: Any, fn: Any, tn: Any = None, **keywords: Any) -> Report:
    """The report for these counts, one of each for each label. The keywords are those of `explain`.

    >>> explain_counts(tp=[10, 90], fp=[10, 10], fn=[10, 10])["macro.precision"].exact
    Fraction(7, 10)
    """
    given = {"tp": tp, "fp": fp, "fn": fn} | ({} if tn is None else {"tn": tn})
    columns = {kind: _counts(kind, [one] if isinstance(one, Real) else one, 1) for kind, one in given.items()}
    for kind, column in columns.items():
        if len(column) != len(columns["tp"]):
            raise InputError("input.counts_lengths", kind=kind, count=len(column), labels=len(columns["tp"]))
    indexes = {tuple(one.keys()) for one in given.values() if hasattr(one, "keys")}
    if len(indexes) > 1:
        raise InputError("input.counts_index")
    table = CountTable.of(np.column_stack(list(columns.values())))
    classes = _classes(indexes.pop()) if indexes else range(len(table.cells))
    return Report(Dataset.of_counts(table, classes), **keywords)


def _counts(name: str, given: Any, dimensions: int) -> Array:
    try:
        numbers = np.asarray(given, float)
    except (TypeError, ValueError, OverflowError):
        numbers = np.empty(0)
    if numbers.ndim != dimensions or not numbers.size:
        raise InputError("input.matrix_array" if dimensions == 2 else "input.counts_array", name=name)
    if not (valid := are_counts(numbers)).all():
        place = np.unravel_index(valid.argmin(), valid.shape)
        raise InputError("input.count", place=name + "".join(f"[{at}]" for at in place), value=f"{numbers[place]:g}")
    return numbers


def _direction(frame: Any, rows: MatrixRows | None) -> MatrixRows | None:
    down, across = (
        bool(_PREDICTION.search(str(axis.name))) or all(_PREDICTION.search(str(name)) for name in axis)
        for axis in (frame.index, frame.columns)
    )
    named: MatrixRows | None = None if down == across else "pred" if down else "true"
    if rows and named and rows != named:
        raise InputError("input.matrix_direction", rows=rows, named=named)
    return rows or named


def _by_name(cells: Array, down: list[Any], across: list[Any]) -> tuple[Array, Sequence[Label]]:
    """A crosstab leaves out a class that one side never has, so its rows and columns are matched by name."""
    is_total = [str(names[-1]).lower() in ("all", "total") for names in (down, across)]
    if all(is_total) and _ends_with_totals(cells):
        cells, down, across = cells[:-1, :-1], down[:-1], across[:-1]
    elif any(is_total) and down[-1] != across[-1]:
        raise InputError("input.matrix_margins")
    if not {*down} & {*across}:  # "Actual cat" and "Predicted cat"; or, from a CSV, 1 and "1"
        is_unnamed = [names == list(range(len(names))) for names in (down, across)]
        plain = [[_SIDE_WORD.sub("", str(name)) or str(name) for name in names] for names in (down, across)]
        if {*plain[0]} & {*plain[1]}:
            down, across = plain
        elif any(is_unnamed):
            return cells, _classes(across if is_unnamed[0] else down)
        else:
            raise InputError("input.matrix_names")
    if len({*down}) < len(down) or len({*across}) < len(across):
        raise InputError("input.counts_names")
    position = {name: at for at, name in enumerate(dict.fromkeys([*down, *across]))}
    square = np.zeros((len(position), len(position)))
    square[np.ix_([position[name] for name in down], [position[name] for name in across])] = cells
    return square, _classes(list(position))


def _ends_with_totals(cells: Array) -> bool:
    return np.allclose(cells[-1], cells[:-1].sum(axis=0)) and np.allclose(cells[:, -1], cells[:, :-1].sum(axis=1))


def _classes(names: Sequence[Any]) -> list[Label]:
    if len(set(names)) < len(names):
        raise InputError("input.counts_names")
    return list(names) if all(isinstance(name, int) for name in names) else [str(name) for name in names]
