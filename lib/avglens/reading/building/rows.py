"""Bring the rows of the two sides into one order, without those that the plan leaves out."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from avglens.errors import InputError
from avglens.metrics.dataset import Array
from avglens.reading import limits
from avglens.reading.building.sides import Grid, Side
from avglens.reading.column import Column, Lists, as_lists, texts
from avglens.reading.plan import Plan


class Match(NamedTuple):
    """The ids of both inputs, numbered together, the truth's first."""

    ids: Column  # each once
    true: Array  # the number of each row's id
    pred: Array

    @property
    def times(self) -> list[Array]:
        """For each side, how many rows each id has."""
        return [np.bincount(numbers, minlength=len(self.ids)) for numbers in (self.true, self.pred)]


class Rows(NamedTuple):
    true: Side
    pred: Side
    ids: Column | None
    weights: Array | None

    def without(self, dropped: Array) -> "Rows":
        if dropped.all():
            raise InputError("reading.no_rows_left")
        if not dropped.any():
            return self
        kept = np.flatnonzero(~dropped)
        weights = self.weights[kept] if self.weights is not None and len(self.weights) == len(dropped) else self.weights
        return Rows(self.true.take(kept), self.pred.take(kept), self.ids and self.ids.take(kept), weights)


def match_of(true: Column, pred: Column) -> Match:
    positions, ids = true.positions_of(pred), true.distinct
    if len(new := np.flatnonzero(positions < 0)):
        positions = np.where(positions < 0, len(ids) + (positions < 0).cumsum() - 1, positions)
        ids = texts([*true.values, *pred.distinct.take(new).cells()])
    return Match(ids, true.codes.astype(np.intp), positions.take(pred.codes))


def joined(rows: Rows, match: Match, weights_in_truth: bool, plan: Plan) -> Rows:
    """A row for each id that counts. `rows` is still in the orders of the two inputs."""
    in_true, in_pred = (times > 0 for times in match.times)
    kept = np.flatnonzero({"empty": in_true | in_pred, "drop": in_true & in_pred, "truth": in_true}[plan.unmatched])
    limits.check("rows", len(kept))
    weights, numbers = rows.weights, match.true if weights_in_truth else match.pred
    if weights is not None and len(weights) == len(numbers):
        weights = np.append(weights, np.nan)[row_of(numbers, len(match.ids), plan)[kept]]
    true, pred = _by_id(rows.true, match.true, kept, plan), _by_id(rows.pred, match.pred, kept, plan)
    return Rows(true, pred, match.ids.take(kept), weights)


def row_of(numbers: Array, size: int, plan: Plan) -> Array:
    """The row that counts for each id, or -1."""
    step, chosen = 1 if plan.repeated_ids == "last" else -1, np.full(size, -1)
    chosen[numbers[::step]] = np.arange(len(numbers))[::step]  # the one that is written last stays
    return chosen


def _by_id(side: Side, numbers: Array, places: Array, plan: Plan) -> Side:
    """The rows of the ids in `places`. An id that this side lacks has no labels."""
    rows = row_of(numbers, max(numbers.max(), places.max()) + 1, plan)
    if isinstance(side, Grid):
        limits.check_grid(len(places), side.values.shape[1])
        grid = side.take(rows[places])
        grid.values[rows[places] < 0] = False if grid.values.dtype == bool else -np.inf
        return grid
    if plan.layout != "pairs":
        if (rows[places] >= 0).all():
            return side.take(rows[places])
        side, numbers = side.take(rows[rows >= 0]), np.flatnonzero(rows >= 0)
    owners = numbers[as_lists(side).rows]
    return Lists(side.items.take(owners.argsort(kind="stable")), np.bincount(owners, minlength=len(rows))).take(places)


def marked(side: Side, marks: Collection[str]) -> Array:
    """The rows that hold one of the marks."""
    if isinstance(side, Grid) or not any(mark in side.names for mark in marks):
        return np.zeros(len(side), bool)
    return np.bincount(as_lists(side).rows[side.items.among(marks)], minlength=len(side)) > 0


def without_marks(side: Side, marks: Collection[str]) -> Side:
    """Their rows stay, with no label."""
    if isinstance(side, Grid) or not any(mark in side.names for mark in marks):
        return side
    kept = np.flatnonzero(~side.items.among(marks))
    return Lists(side.items.take(kept), np.bincount(as_lists(side).rows[kept], minlength=len(side)))
