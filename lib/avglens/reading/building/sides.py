"""The truth or the predictions alone: labels by name, or a grid of numbers."""

from dataclasses import dataclass

import numpy as np

from avglens.errors import InputError
from avglens.metrics.dataset import Array
from avglens.reading import limits
from avglens.reading.cells import Lists
from avglens.reading.column import NO_VALUE, Column
from avglens.reading.names import role
from avglens.reading.pick import Pick
from avglens.reading.plan import Plan


@dataclass(frozen=True)
class Labels:
    """`codes` point into `names`. `rows` says whose each one is; None means one a row."""

    names: list[str]
    codes: Array
    rows: Array | None
    size: int
    quoted: bool = False

    @property
    def single(self) -> bool:
        return self.rows is None


@dataclass(frozen=True)
class Grid:
    """Booleans, or scores. A single column of scores is for one of two classes."""

    values: Array
    names: list[str]  # empty where the columns have none

    @property
    def size(self) -> int:
        return len(self.values)

    @property
    def single(self) -> bool:
        return bool((self.values.sum(axis=1) == 1).all())


Side = Labels | Grid


def sides_of(picks: tuple[Pick, Pick], cells: dict[Pick, Column], plan: Plan) -> tuple[Side, Side]:
    true, pred = picks
    truth = _side(true, cells.get(true), plan)
    if isinstance(truth, Grid) and truth.values.dtype != bool:
        row, column = np.argwhere((truth.values != 0) & (truth.values != 1))[0]
        raise InputError("reading.truth_scores", row=row + 1, value=f"{truth.values[row, column]:g}")
    if pred in cells and holds_scores(cells[pred], cells.get(true), pred.name):
        return truth, Grid(_numbers(cells[pred], pred, pred.name).astype(float, copy=False)[:, None], [])
    return truth, _side(pred, cells.get(pred), plan)


def holds_scores(pred: Column, true: Column | None, name: str) -> bool:
    """Codes such as 401.9 are labels if the truth has them too, and 3,10 is two labels."""
    if not pred.numeric:
        return False
    if true is None or isinstance(true, Lists):
        return pred.fractional and not _has_commas(pred)
    if true.fractional or (_has_commas(true) and not true.numeric):
        return False
    if true.distinct > 2 and _has_commas(pred) and not true.binary:
        return False  # one score cannot choose among three classes
    return pred.fractional or (role(name) == "score" and true.distinct == 2 < pred.distinct)


def _has_commas(column: Column) -> bool:
    return not column.varied and any("," in value for value in column.values)


def _side(pick: Pick, column: Column | None, plan: Plan) -> Side:
    if column is None:
        return _wide(pick)
    if not isinstance(column, Lists):
        return _labels(column, pick, None, len(column))
    items = column.items
    scores = items.numeric and (items.fractional or items.span[0] < 0) and not _are_codes(column)
    if column.width and (scores or (items.binary and plan.lists == "grid")):
        limits.check_grid(len(column), column.width)
        numbers = _numbers(items, pick, pick.name, column.width).reshape(-1, column.width)
        return Grid(numbers.astype(float if scores else bool, copy=False), [])
    return _labels(items, pick, column.rows, len(column))


def _are_codes(lists: Lists) -> bool:
    return lists.sets and lists.items.span[0] > 1


def _labels(column: Column, pick: Pick, rows: Array | None, size: int) -> Labels:
    if column.fractional and (column.span[0] < 1 or column.varied):  # codes such as 401.9 are labels
        at = int((column.numbers() % 1 > 0).argmax())
        raise InputError("reading.truth_scores", row=(at if rows is None else rows[at]) + 1, value=column.cell(at))
    limits.check("labels", column.distinct)
    names = list(column.values)
    for cell, key in ((NO_VALUE, "formula"), ("...", "cut_cells"), ("…", "cut_cells")):
        if cell in names:
            at = int(column.equals(cell).argmax())
            row = (at if rows is None else rows[at]) + 1
            raise InputError(f"reading.{key}", name=pick.source.name, column=pick.name, row=row)
    return Labels(names, column.encoded.codes, rows, size, column.quoted)


def _wide(pick: Pick) -> Grid:
    rows = len(pick.columns[0])
    limits.check_grid(rows, len(pick.members))
    values = np.empty((rows, len(pick.members)), bool, order="F")
    ticked = all(column.ticked for column in pick.columns)
    for at, (name, column) in enumerate(zip(pick.members, pick.columns, strict=True)):
        pick.source.advance(0)
        if values.dtype == bool and not (ticked or column.binary):
            values = values.astype(float)
        values[:, at] = ~column.equals("") if ticked else _numbers(column, pick, name)
    return Grid(values, list(pick.members.values()) if pick.table.named else [])


def _numbers(column: Column, pick: Pick, name: str, width: int = 1) -> Array:
    numbers = column.numbers()
    if (bad := np.isnan(numbers)).any():
        cell = column.cell(at := int(bad.argmax()))
        key = "reading.formula" if cell == NO_VALUE else "reading.not_number"
        raise InputError(key, name=pick.source.name, column=name, row=at // width + 1, cell=repr(cell[:60]))
    return numbers
