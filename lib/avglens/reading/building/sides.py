"""The truth or the predictions alone: a column of labels, or a grid of numbers."""

from dataclasses import dataclass

import numpy as np

from avglens.errors import InputError
from avglens.metrics.dataset import Array
from avglens.reading import limits
from avglens.reading.column import NO_VALUE, Column, Lists
from avglens.reading.picks import Pick
from avglens.reading.plan import Plan


@dataclass(frozen=True)
class Grid:
    """Booleans, or scores. A single column of scores is for one of two classes."""

    values: Array
    names: list[str]  # empty where the columns have none
    quoted = False

    def __len__(self) -> int:
        return len(self.values)

    def take(self, rows: Array) -> "Grid":
        return Grid(self.values[rows], self.names)


Side = Column | Grid


def is_single(side: Side) -> bool:
    """Whether each sample has one class."""
    return bool((side.values.sum(axis=1) == 1).all()) if isinstance(side, Grid) else not isinstance(side, Lists)


def sides_of(true: Pick, pred: Pick, cells: dict[Pick, Column], plan: Plan) -> tuple[Side, Side]:
    truth = _side(true, cells.get(true), plan)
    if isinstance(truth, Grid) and truth.values.dtype != bool:
        row, column = np.argwhere((truth.values != 0) & (truth.values != 1))[0]
        raise InputError("reading.truth_scores", row=row + 1, value=f"{truth.values[row, column]:g}")
    if pred in cells and holds_scores(cells[pred], cells.get(true), pred.role):
        return truth, Grid(_numbers(cells[pred], pred, pred.name).astype(float, copy=False)[:, None], [])
    return truth, _side(pred, cells.get(pred), plan)


def holds_scores(pred: Column, true: Column | None, role: str) -> bool:
    """Codes such as 401.9 are labels if the truth has them too. 3,10 is two labels, unless there are two classes."""
    if not pred.numeric or (true is not None and true.fractional):
        return False
    two_classes = true is not None and not isinstance(true, Lists) and len(true.distinct) <= 2
    if not two_classes and not pred.varied and any("," in value for value in pred.values):
        return False
    return pred.fractional or (role == "score" and two_classes and len(pred.distinct) > 2)


def _side(pick: Pick, column: Column | None, plan: Plan) -> Side:
    if column is None:
        return _wide(pick)
    items = column.items
    if isinstance(column, Lists) and column.width and items.numeric:
        scores = (items.fractional or items.span[0] < 0) and not (column.sets and items.span[0] > 1)
        if scores or (items.binary and plan.lists == "grid"):
            limits.check_grid(len(column), column.width)
            numbers = _numbers(items, pick, pick.name, column.width).reshape(-1, column.width)
            return Grid(numbers.astype(float if scores else bool, copy=False), [])
    if items.fractional and (items.span[0] < 1 or items.varied):  # codes such as 401.9 are labels
        raise _refusal("truth_scores", pick, column, items.numbers() % 1 > 0)
    limits.check("labels", len(items.distinct))
    for key, marks in (("formula", [NO_VALUE]), ("cut_cells", ["...", "…"])):
        if any(mark in items.values for mark in marks):
            raise _refusal(key, pick, column, items.among(marks))
    return column


def _refusal(key: str, pick: Pick, column: Column, faulty: Array) -> InputError:
    at = int(faulty.argmax())
    row, value = (column.rows[at] if isinstance(column, Lists) else at) + 1, column.items.cell(at)
    return InputError(f"reading.{key}", name=pick.table.source.name, column=pick.name, row=row, value=value)


def _wide(pick: Pick) -> Grid:
    limits.check_grid(rows := len(pick.columns[0]), len(pick.members))
    ticked = all(column.ticked for column in pick.columns)
    binary = ticked or all(column.binary for column in pick.columns)
    values = np.empty((rows, len(pick.members)), bool if binary else float)
    for at, (name, column) in enumerate(zip(pick.members, pick.columns, strict=True)):
        pick.table.source.advance(0)
        values[:, at] = ~column.among([""]) if ticked else _numbers(column, pick, name)
    return Grid(values, list(pick.members.values()) if pick.table.named else [])


def _numbers(column: Column, pick: Pick, name: str, width: int = 1) -> Array:
    numbers = column.numbers()
    if numbers.dtype.kind == "f" and (bad := np.isnan(numbers)).any():
        cell = column.cell(at := int(bad.argmax()))
        key = "reading.formula" if cell == NO_VALUE else "reading.not_number"
        raise InputError(key, name=pick.table.source.name, column=name, row=at // width + 1, cell=repr(cell[:60]))
    return numbers
