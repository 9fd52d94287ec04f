"""TP, FP and FN for each label."""

from typing import NamedTuple

import numpy as np

from avglens.errors import InputError
from avglens.metrics import CountTable, Dataset
from avglens.reading import limits
from avglens.reading.building.matrix import count_of
from avglens.reading.classes import classes_of
from avglens.reading.column import number_of
from avglens.reading.names import count_kind, is_index, is_summary, may_be_class, role
from avglens.reading.plan import Plan
from avglens.reading.table import Matrix, Table


class Counts(NamedTuple):
    names: list[str]  # empty where the labels have none
    by_kind: dict[str, list[int]]  # "tp", "fp", "fn" and perhaps "tn"


def counts_in(table: Table) -> Counts:
    """Without rows of totals and averages."""
    limits.check("labels", len(table) - 9)
    kinds = {count_kind(name): name for name in table.columns if count_kind(name)}
    others = {
        name: column for name, column in table.columns.items() if not count_kind(name) and len(column) == len(table)
    }
    naming = [
        column
        for name, column in others.items()
        if not column.numeric or role(name) in ("label", "id", "name") or is_index(name)
    ]
    names = min(naming, key=lambda column: (not column.unique, column.numeric)).cells() if naming else []
    if any(len(table.columns[name]) != len(table) for name in kinds.values()) or len(kinds) < len(table.columns) - len(
        others
    ):
        raise InputError("reading.count_lengths")
    cells = {kind: table.columns[name].cells() for kind, name in kinds.items()}
    kept = [row for row in range(len(table)) if not (names and _is_summary_row(row, names, cells))] or [0]
    if "tn" in cells and len(kept) > 1 and np.isnan([number_of(cells["tn"][row]) for row in kept]).any():
        del cells["tn"]  # no figure of the report needs it
    by_kind = {kind: [count_of(found[row], kinds[kind], row + 1) for row in kept] for kind, found in cells.items()}
    return Counts([names[row] for row in kept] if names else [], by_kind)


def _is_summary_row(row: int, names: list[str], cells: dict[str, list[str]]) -> bool:
    """A row with no name, or one that a class may have, must hold the sums or the means of the others."""
    if names[row] and not may_be_class(names[row]):
        return is_summary(names[row])
    others = [at for at, name in enumerate(names) if at != row and (may_be_class(name) or not is_summary(name))]
    counts = np.array([list(map(number_of, cells[kind])) for kind in ("tp", "fp", "fn")])
    sums = counts[:, others].sum(axis=1)
    return len(others) > 1 and any((abs(counts[:, row] - whole) < 0.06).all() for whole in (sums, sums / len(others)))


def matrix_of_counts(counts: Counts) -> Matrix | None:
    """Four counts alone are a matrix of two classes."""
    if len(counts.by_kind.get("tn", ())) != 1:
        return None
    tp, fp, fn, tn = (str(counts.by_kind[kind][0]) for kind in ("tp", "fp", "fn", "tn"))
    classes = ["positive", "negative"]
    return Matrix(classes, classes, [[tp, fn], [fp, tn]], "true_rows")


def dataset_of_counts(counts: Counts, plan: Plan) -> Dataset:
    kinds = ("tp", "fn", "fp", "tn") if plan.swap else ("tp", "fp", "fn", "tn")
    cells = np.array([counts.by_kind[kind] for kind in kinds if kind in counts.by_kind]).T
    names = counts.names or [str(at) for at in range(len(cells))]
    classes = tuple(classes_of(names).values())
    if len(set(classes)) < len(names) or not all(names):
        raise InputError("reading.count_lengths")
    limits.check("labels", len(classes))
    return Dataset.of_counts(CountTable.of(cells), classes)
