"""TP, FP and FN for each label."""

import re
from typing import NamedTuple

import numpy as np

from avglens.errors import InputError
from avglens.metrics import CountTable, Dataset
from avglens.reading import limits
from avglens.reading.building.matrix import count_of
from avglens.reading.classes import classes_of
from avglens.reading.column import Column
from avglens.reading.names import COUNT_NAMES, NOT_GIVEN, count_kind, counts_samples, is_index, role
from avglens.reading.plan import Plan
from avglens.reading.table import Matrix, Table

_MODEL = re.compile(r"(?:model|classifier|system|method|algorithm|epoch)s?\b|模型|分类器|算法", re.I)


class Counts(NamedTuple):
    names: list[str]
    columns: dict[str, Column]  # "tp", "fp", "fn" and perhaps "tn", in that order
    totals: dict[str, Column]  # by names such as `n` and `support`

    def take(self, rows: list[int]) -> "Counts":
        columns, totals = ({name: one.take(np.array(rows)) for name, one in part.items()} for part in self[1:])
        return Counts([self.names[row] for row in rows], columns, totals)


def counts_in(table: Table) -> Counts:
    limits.check("labels", len(table) - 9)
    found = [(kind, one) for kind in COUNT_NAMES for name, one in table.columns.items() if count_kind(name) == kind]
    if len(dict(found)) < len(found) or any(len(column) != len(table) for _, column in found):
        raise InputError("reading.count_lengths")
    others = {name: one for name, one in table.columns.items() if not count_kind(name) and len(one) == len(table)}
    totals = {name: one for name, one in others.items() if counts_samples(name) and one.numeric}
    naming = [n for n, one in others.items() if not one.numeric or role(n) in ("label", "id", "name") or is_index(n)]
    if not (naming := [name for name in naming if name not in totals]):
        return Counts([str(at) for at in range(len(table))], dict(found), totals)
    heading = min(naming, key=lambda name: (not others[name].unique, others[name].numeric))
    names = others[heading].cells()
    if len(names) > 1 and (_MODEL.match(heading) or all(map(_MODEL.match, names))):
        raise InputError("reading.several_models")
    return Counts(names, dict(found), totals)


def without_unknown_tn(counts: Counts) -> Counts:
    """No average needs TN, so it may be left open. Where it is given, it must be a count."""
    cells = counts.columns["tn"].cells() if "tn" in counts.columns else []
    given = [(row, cell) for row, cell in enumerate(cells, 1) if not re.fullmatch(NOT_GIVEN, cell, re.I)]
    if len(given) == len(cells):
        return counts
    for row, cell in given:
        count_of(cell, "TN", row)
    return counts._replace(columns={kind: column for kind, column in counts.columns.items() if kind != "tn"})


def matrix_of_counts(counts: Counts) -> Matrix | None:
    """Four counts alone are a matrix of two classes."""
    if len(counts.names) > 1 or "tn" not in counts.columns:
        return None
    tp, fp, fn, tn = (str(count_of(column.cell(0), kind.upper(), 1)) for kind, column in counts.columns.items())
    return Matrix(["positive", "negative"], ["positive", "negative"], [[tp, fn], [fp, tn]], "true_rows")


def dataset_of_counts(counts: Counts, plan: Plan) -> Dataset:
    kinds = ["tp", "fn", "fp"] if plan.swap else ["tp", "fp", "fn"]
    kinds += ["tn"] if "tn" in counts.columns else []
    rows = enumerate(zip(*(counts.columns[kind].cells() for kind in kinds), strict=True), 1)
    cells = [[count_of(cell, kind.upper(), at) for cell, kind in zip(row, kinds, strict=True)] for at, row in rows]
    classes = tuple(classes_of(counts.names).values())
    if len(set(classes)) < len(counts.names) or not all(counts.names):
        raise InputError("reading.count_lengths")
    limits.check("labels", len(classes))
    return Dataset.of_counts(CountTable.of(np.array(cells)), classes)
