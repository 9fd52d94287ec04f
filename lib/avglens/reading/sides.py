"""The truth or the predictions alone: labels by name, or a grid of numbers."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from avglens.errors import InputError
from avglens.metrics.dataset import Array
from avglens.reading import limits
from avglens.reading.cells import Lists, bracketed, list_separator, lists_of, numbers_of
from avglens.reading.choices import ASK, Reading, Sentence, Some
from avglens.reading.columns import TICKS, Pick
from avglens.reading.names import role
from avglens.reading.table import Column, trimmed


@dataclass(frozen=True)
class Labels:
    """`codes` point into `names`. `rows` says whose each one is; None means one a row."""

    names: list[str]
    codes: Array
    rows: Array | None
    size: int


@dataclass(frozen=True)
class Grid:
    """Booleans, or scores. A single column of scores is for the positive class."""

    values: Array
    names: list[str] | None

    @property
    def size(self) -> int:
        return len(self.values)


Side = Labels | Grid


def sides_of(true: Pick, pred: Pick, reading: Reading) -> tuple[Side, Side]:
    """Read together, since one side often shows how the other is meant."""
    picks = true, pred
    columns = {pick: column for pick in picks if (column := pick.column) is not None}
    if _are_digit_strings(list(columns.values()), reading):
        columns = {pick: _digits_as_lists(column) for pick, column in columns.items()}
    lists = {pick: lists_of(column) for pick, column in columns.items() if bracketed(column)}
    for pick, found in list(lists.items()):
        if any(item[:1] in ("[", "{") and item[-1] in "]}" and "," in item for item in found.items.head):
            raise InputError("reading.deep", name=pick.table.reading.name, column=pick.name)
    plain = {pick: column for pick, column in columns.items() if pick not in lists}
    sides: dict[Pick, Side] = {pick: _wide(pick) for pick in picks if pick not in columns}
    if pred in plain and _holds_scores(plain[pred], columns.get(true), pred.name):
        sides[pred] = Grid(numbers_of(plain.pop(pred), pred.table.reading)[:, None], None)
    texts = [column for column in plain.values() if not _decimal_commas(column)]
    if texts and (separator := list_separator(texts, reading)) != "none":
        lists |= {pick: lists_of(column, separator) for pick, column in plain.items()}
    if all(found.lengths.min() == found.lengths.max() == 1 for found in lists.values()) and all(
        found.items.numeric for found in lists.values()
    ):  # a column vector
        for pick, found in lists.items():
            scores = found.items.fractional and pick is pred
            sides[pick] = Grid(numbers_of(found.items, reading)[:, None], None) if scores else _labels(found.items)
        lists = {}
    if len(lists) == 2 and _are_sequences(lists[true], lists[pred], reading):
        return _labels(lists[true].items), _labels(lists[pred].items)
    sides |= _from_lists(lists, pred, reading)
    true_side, pred_side = (sides.get(pick) or _labels(plain[pick]) for pick in picks)
    if isinstance(true_side, Grid) and true_side.values.dtype != bool:
        row, column = np.argwhere((true_side.values != 0) & (true_side.values != 1))[0]
        raise InputError("reading.truth_scores", row=row + 1, value=f"{true_side.values[row, column]:g}")
    return true_side, pred_side


def _are_digit_strings(columns: list[Column], reading: Reading) -> bool:
    """`0110` may be a row of a grid."""
    cells = [cell for column in columns for cell in column.head]
    if len(columns) < 2 or len(set(map(len, cells))) > 1 or not all(re.fullmatch("[01]{2,}", cell) for cell in cells):
        return False
    return bool(reading.decide("digit_strings", ("grid", "classes"), cell=cells[0][:60]) == "grid")


def _digits_as_lists(column: Column) -> Column:
    apart = pc.utf8_rtrim(pc.replace_substring_regex(trimmed(column.cells), "(.)", r"\1,"), ",")
    return Column(column.name, pc.binary_join_element_wise("[", apart, "]", ""))


def _are_sequences(true: Lists, pred: Lists, reading: Reading) -> bool:
    """A tag for each token: the lists are equally long on both sides, and repeat items as no set of labels does."""
    if not np.array_equal(true.lengths, pred.lengths) or pred.items.fractional or true.items.gridlike:
        return False
    items, ends = true.items.head, true.lengths[:100].cumsum().tolist()
    rows = [items[start:end] for start, end in zip([0, *ends], ends, strict=False)]
    if all(len(set(row)) == len(row) for row in rows):
        return False
    if reading.decide("sequences", (True, False), False if reading.given("lists") else ASK):
        reading.note("sequences")
        return True
    return False


def _decimal_commas(column: Column) -> bool:
    """1,0 and 2,0 are whole numbers from a European spreadsheet, not lists that all end in label 0."""
    return all(re.fullmatch(r"\d+,0+", cell) for cell in column.head)


def _holds_scores(pred: Column, true: Column | None, name: str) -> bool:
    """Codes such as 401.9 are labels if the truth has them too."""
    if not pred.numeric:
        return False
    if true is not None and (true.fractional or any("," in cell for cell in true.head)):
        if true.fractional and (
            true.head_numbers[true.head_numbers % 1 > 0].min() < 1 or set(true.head).isdisjoint(pred.head)
        ):
            row = int((true.head_numbers % 1 > 0).argmax())
            raise InputError("reading.truth_scores", row=row + 1, value=true.head[row])
        if true.fractional or not true.numeric:
            return False
    if true is not None and len(true.encoded.values) > 2 and any("," in cell for cell in pred.head):
        return False  # 3,10 is two labels, since one score cannot choose among three classes
    if pred.fractional:
        return True
    values = Column("", pred.encoded.values).numbers()
    return bool(
        (values % 1 > 0).any()
        or (role(name) == "score" and true is not None and len(true.encoded.values) == 2 and len(values) > 2)
    )


def _labels(column: Column, rows: Array | None = None, size: int | None = None) -> Labels:
    codes, values = column.encoded
    limits.check("labels", len(values))
    return Labels(values.to_pylist(), codes, rows, len(column) if size is None else size)


def _wide(pick: Pick) -> Grid:
    reading, rows = pick.table.reading, len(pick.columns[0])
    limits.check_grid(rows, len(pick.columns))
    values = np.empty((rows, len(pick.columns)), bool, order="F")
    ticked = all(set(column.head) <= TICKS for column in pick.columns)
    for at, column in enumerate(pick.columns):
        if ticked and set(column.encoded.values.to_pylist()) <= TICKS:
            numbers = (~column.equals("")).astype(float)
        else:
            numbers = numbers_of(column, reading)
        if values.dtype == bool and not _binary(numbers):
            values = values.astype(float)
        values[:, at] = numbers
    return Grid(values, [column.name for column in pick.columns] if pick.labelled else None)


def _from_lists(lists: dict[Pick, Lists], pred: Pick, reading: Reading) -> dict[Pick, Side]:
    """`[0, 1]` is a row of a grid, or the labels 0 and 1."""
    grids: dict[Pick, Array] = {}
    for pick, (items, lengths) in lists.items():
        if lists[pick].rectangular and items.numeric and (items.gridlike or pick is pred):
            limits.check_grid(len(lengths), width := int(lengths[0]))
            numbers = numbers_of(items, pick.table.reading, width).reshape(-1, width)
            if _binary(numbers):
                grids[pick] = numbers.astype(bool)
            elif items.fractional or numbers.min() < 0:
                grids[pick] = numbers
    numeric = [pick for pick in lists if lists[pick].items.numeric]
    scores = [pick for pick in grids if grids[pick].dtype != bool]
    doubtful = [pick for pick in numeric if pick not in grids and _repeats(lists[pick])]
    if doubtful:
        lengths = lists[doubtful[0]].lengths
        row = int((lengths != lengths[0]).argmax())
        cause = Sentence("uneven" if row else "not_binary", column=doubtful[0].name, row=row + 1)
        reading.confirm("lists", "labels", cause)
    if len(grids) > len(scores):
        repeats = any(_repeats(lists[pick]) for pick in grids if pick not in scores)
        default = "grid" if repeats or len(grids) == len(lists) else "labels" if numeric != list(grids) else ASK
        if reading.decide("lists", ("grid", "labels"), default, column=Some(pick.name for pick in grids)) == "labels":
            grids = {pick: grids[pick] for pick in scores}
    return {
        pick: Grid(grids[pick], None)
        if pick in grids
        else _labels(items, np.arange(len(sizes)).repeat(sizes), len(sizes))
        for pick, (items, sizes) in lists.items()
    }


def _repeats(lists: Lists) -> bool:
    """Whether an early row holds 0 or 1 twice, as rows of a grid do and sets of labels do not."""
    rows = np.split(lists.items.head_numbers, lists.lengths[:100].cumsum())[:-1]
    return any((row == 0).sum() > 1 or (row == 1).sum() > 1 for row in rows)


def _binary(numbers: Array) -> bool:
    return bool(((numbers == 0) | (numbers == 1)).all())
