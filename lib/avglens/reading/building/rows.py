"""Bring the rows of the two sides into one order, without those that the plan leaves out."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from avglens.errors import InputError
from avglens.metrics.dataset import Array
from avglens.reading import limits
from avglens.reading.building.sides import Grid, Labels, Side
from avglens.reading.cells import texts
from avglens.reading.column import MISSING, Column
from avglens.reading.plan import Plan

_ERROR = re.compile(r"#(?:N/A|[A-Z/0]+[!?])")  # a spreadsheet's #N/A, #DIV/0! or #NAME?
_NEVER_CLASSES = ("nan", "null", "<na>")


class Weights(NamedTuple):
    values: Array
    side: int  # 0 where they came with the truth's rows, and 1 with the predictions'


class Match(NamedTuple):
    """The ids of both inputs, numbered together, the truth's first."""

    true: Array  # the number of each row's id
    pred: Array
    in_true: Array  # how many rows each id has
    in_pred: Array
    true_ids: Column
    pred_ids: Column

    def name(self, number: int) -> str:
        ids, numbers = (self.true_ids, self.true) if self.in_true[number] else (self.pred_ids, self.pred)
        return ids.cell(int((numbers == number).argmax()))


@dataclass(frozen=True)
class Rows:
    true: Side
    pred: Side
    ids: Column | None
    weights: Array | None

    @property
    def several(self) -> bool:
        """Whether a sample is written as a list of labels."""
        return any(isinstance(side, Labels) and not side.single for side in (self.true, self.pred))

    @property
    def one_score(self) -> bool:
        return isinstance(self.pred, Grid) and self.pred.values.shape[1] == 1


def match_of(true_ids: Column | None, pred_ids: Column | None) -> Match | None:
    if true_ids is None or pred_ids is None:
        return None
    positions = true_ids.positions_of(pred_ids)
    positions = np.where(positions < 0, len(true_ids.values) + (positions < 0).cumsum() - 1, positions)
    size = max(len(true_ids.values), positions.max() + 1)
    true, pred = true_ids.encoded.codes.astype(np.intp), positions.take(pred_ids.encoded.codes)
    return Match(true, pred, np.bincount(true, minlength=size), np.bincount(pred, minlength=size), true_ids, pred_ids)


def joined(
    sides: tuple[Side, Side], ids: Column | None, match: Match | None, weights: Weights | None, plan: Plan
) -> Rows:
    true, pred = sides
    if match is None or plan.join == "order":
        if true.size != pred.size:
            raise InputError("input.lengths", true=true.size, pred=pred.size)
        return Rows(true, pred, ids, weights and weights.values)
    in_true, in_pred = match.in_true > 0, match.in_pred > 0
    kept = {"empty": in_true | in_pred, "drop": in_true & in_pred, "truth": in_true}[plan.unmatched]
    limits.check("rows", size := int(kept.sum()))
    places = _places(kept)
    targets = [np.where(_counted(rows, plan), places[rows], -1) for rows in (match.true, match.pred)]
    values = weights and weights.values
    if weights and len(weights.values) == len(target := targets[weights.side]):
        values = np.full(size, np.nan)
        values[target[target >= 0]] = weights.values[target >= 0]
    return Rows(_moved(true, targets[0], size), _moved(pred, targets[1], size), _ids_of(match, kept), values)


def _counted(ids: Array, plan: Plan) -> Array:
    """Every line of (id, label) pairs counts. Otherwise one row of each id does."""
    if plan.layout == "pairs":
        return np.ones(len(ids), bool)
    rows, chosen = np.arange(len(ids)), np.zeros(ids.max() + 1, np.intp)
    step = 1 if plan.repeated_ids == "last" else -1
    chosen[ids[::step]] = rows[::step]  # the row that is written last stays
    return np.asarray(chosen[ids] == rows)


def _ids_of(match: Match, kept: Array) -> Column:
    parts = []
    for ids, numbers, own in (
        (match.true_ids, match.true, match.in_true > 0),
        (match.pred_ids, match.pred, match.in_true == 0),
    ):
        row_of = np.zeros(len(kept), np.intp)
        row_of[numbers] = np.arange(len(numbers))
        parts.append(ids.take(row_of[kept & own]))
    return texts([*parts[0].cells(), *parts[1].cells()]) if len(parts[1]) else parts[0]


def padding_in(rows: Rows) -> Array:
    true = rows.true
    if isinstance(true, Labels) and true.single and any(padding := [name in ("-100", "-100.0") for name in true.names]):
        return np.array(padding).take(true.codes)
    return np.zeros(true.size, bool)


def marks_of_missing(rows: Rows) -> list[str]:
    """How programs write an empty cell, where that is unlikely to be a class. Among words, `None` and `NA` are."""
    names = sorted({name for side in (rows.true, rows.pred) if isinstance(side, Labels) for name in side.names if name})
    others = [name for name in names if name.lower() not in MISSING and not _ERROR.fullmatch(name)]
    numeric = others and all(re.fullmatch(r"-?[\d.,]+|true|false", name.lower()) for name in others)
    marks = MISSING if numeric else _NEVER_CLASSES if rows.several else ()
    return [name for name in names if name.lower() in marks or name in ("nan", "NaN", "<NA>") or _ERROR.fullmatch(name)]


def gaps_in(rows: Rows, plan: Plan) -> tuple[Array, Array]:
    """For each side, the rows that hold nothing but an empty cell or a mark. Padding is no gap."""
    marks = {"", *(marks_of_missing(rows) if plan.missing == "empty" else ())}
    counted = ~padding_in(rows) if plan.padding == "drop" else True
    return _gaps(rows.true, marks) & counted, _gaps(rows.pred, marks) & counted


def without_gaps(rows: Rows, plan: Plan) -> Rows:
    gaps = gaps_in(rows, plan)
    dropped = gaps[0] | gaps[1] if plan.empty_cells == "drop" else np.zeros(rows.true.size, bool)
    if plan.padding == "drop":
        dropped |= padding_in(rows)
    if not (dropped.any() or gaps[0].any() or gaps[1].any()):
        return rows
    if dropped.all():
        raise InputError("reading.no_rows_left")
    places, size, kept = _places(~dropped), int((~dropped).sum()), np.flatnonzero(~dropped)
    true, pred = (
        _moved(side, np.where(gap, -1, places), size) for side, gap in zip((rows.true, rows.pred), gaps, strict=True)
    )
    weights = rows.weights[kept] if rows.weights is not None and len(rows.weights) == len(dropped) else rows.weights
    return Rows(true, pred, rows.ids and rows.ids.take(kept), weights)


def _gaps(side: Side, marks: set[str]) -> Array:
    if isinstance(side, Grid) or not (empty := np.array([name in marks for name in side.names], bool)).any():
        return np.zeros(side.size, bool)
    if side.rows is None:
        return empty.take(side.codes)
    marked, filled = (np.bincount(side.rows[which.take(side.codes)], minlength=side.size) for which in (empty, ~empty))
    return np.asarray((marked > 0) & (filled == 0))


def _places(kept: Array) -> Array:
    return np.where(kept, kept.cumsum() - 1, -1)


def _moved(side: Side, target: Array, size: int) -> Side:
    """Send each row to its target; -1 drops it. A row that receives nothing has no labels."""
    kept = target >= 0
    if isinstance(side, Grid):
        limits.check_grid(size, side.values.shape[1])
        values = np.full((size, side.values.shape[1]), False if side.values.dtype == bool else -np.inf)
        values[target[kept]] = side.values[kept]
        return replace(side, values=values)
    if side.rows is None and kept.sum() == size and np.bincount(target[kept], minlength=size).all():
        codes, rows = np.empty(size, side.codes.dtype), None
        codes[target[kept]] = side.codes[kept]
    else:
        rows = target if side.rows is None else target[side.rows]
        kept = (rows >= 0) & np.array([bool(name) for name in side.names], bool).take(side.codes)
        codes, rows = side.codes[kept], rows[kept]
    seen = np.bincount(codes, minlength=len(side.names)) > 0  # the labels of dropped rows are forgotten
    names = [name for name, used in zip(side.names, seen, strict=True) if used]
    return Labels(names, _places(seen).take(codes), rows, size, side.quoted)
