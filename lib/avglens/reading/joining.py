"""Bring the rows of the two sides into one order."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa

from avglens.errors import InputError
from avglens.metrics.dataset import Array
from avglens.reading import limits
from avglens.reading.choices import ASK, Reading, Sentence, Some
from avglens.reading.columns import is_index
from avglens.reading.sides import Grid, Labels, Side
from avglens.reading.table import Column, trimmed

Joined = tuple[Side, Side, Any]  # the last is an Arrow array of row ids, or None
_FEW_ROWS = 10
_MISSING = ("nan", "#n/a", "null", "<na>")
_MISSING_NUMBER = (*_MISSING, "na", "n/a", "none")  # among words, these are classes


def joined(true: Side, pred: Side, true_ids: Column | None, pred_ids: Column | None, reading: Reading) -> Joined:
    if true_ids is None or pred_ids is None or (true_ids is pred_ids and reading.given("layout") != "pairs"):
        return _in_order(true, pred, true_ids or pred_ids)
    counts_rows = any(
        is_index(ids) and ids.head == [str(row) for row in range(len(ids.head))] for ids in (true_ids, pred_ids)
    )
    doubtful = counts_rows and true.size == pred.size and true_ids.head != pred_ids.head
    # Tokens under their sentence's id look like (id, label) pairs, but agree line for line.
    in_step = true_ids is not pred_ids and len(set(true_ids.head)) < len(true_ids.head) > _FEW_ROWS
    in_step = in_step and true_ids.cells.equals(pred_ids.cells)
    reason = Sentence("join.in_step" if in_step else "join.counted")
    if reading.decide("join", ("id", "order"), ASK if doubtful or in_step else "id", reason=reason) == "order":
        return _in_order(true, pred, true_ids)
    for ids in (true_ids, pred_ids):
        if (blank := ids.equals("")).any():
            raise InputError("reading.no_id", column=ids.name, row=blank.argmax() + 1)
    codes, names = Column("", pa.concat_arrays([true_ids.encoded.values, pred_ids.encoded.values])).encoded
    limits.check("rows", len(names))
    true_rows = codes[: len(true_ids.encoded.values)].take(true_ids.encoded.codes)
    pred_rows = codes[len(true_ids.encoded.values) :].take(pred_ids.encoded.codes)
    in_true, in_pred = (np.bincount(rows, minlength=len(names)) for rows in (true_rows, pred_rows))
    pairs = bool(max(in_true.max(), in_pred.max()) > 1)
    if pairs:
        _check_pairs([(true, true_rows), (pred, pred_rows)], names, reading)
    kept = np.ones(len(names), bool)
    if (lone := (in_true == 0) | (in_pred == 0)).any():
        facts = {"true": int((in_pred == 0).sum()), "pred": int((in_true == 0).sum())}
        examples = Some(names.take(np.flatnonzero(lone)[:3]).to_pylist())
        if lone.all():
            raise InputError("reading.no_common_id", true=true_ids.head[0], pred=pred_ids.head[0])
        answer = reading.decide(
            "unmatched", ("empty", "drop", "truth")[: 2 + all(facts.values())], ids=examples, **facts
        )
        kept = {"empty": kept, "drop": ~lone, "truth": in_true > 0}[answer]
        reading.note(f"unmatched_{answer}", **facts)
    reading.note("pairs" if pairs else "joined")
    size, target = int(kept.sum()), np.where(kept, kept.cumsum() - 1, -1)
    return _moved(true, target[true_rows], size), _moved(pred, target[pred_rows], size), names.filter(kept)


def without_gaps(true: Side, pred: Side, ids: Any, reading: Reading) -> Joined:
    """With one class a sample, an empty cell is a missing answer or the empty set."""
    sides = [side for side in (true, pred) if isinstance(side, Labels)]
    several = any(side.rows is not None for side in sides)
    marks = _marks_of_missing(sides, several)
    if marks and reading.decide("missing", ("empty", "class"), "empty") == "class":
        marks = []
    gaps = [_gaps(side, marks) for side in (true, pred)]
    if not (rows := gaps[0] | gaps[1]).any():
        return true, pred, ids
    facts = {"count": int(rows.sum()), "row": rows.argmax() + 1}
    answer = reading.decide("empty_cells", ("drop", "empty"), "empty" if several else ASK, **facts)
    if marks:
        reading.note("missing", cells=Some(marks))
    reading.note(f"gaps_{answer}", **facts)
    if answer == "empty":
        true, pred = (
            _moved(side, np.where(gap, -1, np.arange(side.size)), side.size)
            for side, gap in zip((true, pred), gaps, strict=True)
        )
        return true, pred, ids
    return _without(rows, true, pred, ids, reading)


def without_padding(true: Side, pred: Side, ids: Any, reading: Reading) -> Joined:
    if not isinstance(true, Labels) or true.rows is not None or "-100" not in true.names:
        return true, pred, ids
    rows = true.codes == true.names.index("-100")
    if reading.decide("padding", ("drop", "keep"), count=int(rows.sum())) == "keep":
        return true, pred, ids
    reading.note("padding", count=int(rows.sum()))
    return _without(rows, true, pred, ids, reading)


def _without(rows: Array, true: Side, pred: Side, ids: Any, reading: Reading) -> Joined:
    if rows.all():
        raise InputError("reading.empty", name=reading.name)
    target, size = np.where(rows, -1, (~rows).cumsum() - 1), int((~rows).sum())
    return _moved(true, target, size), _moved(pred, target, size), ids and ids.filter(~rows)


def _marks_of_missing(sides: list[Labels], several: bool) -> list[str]:
    """How programs write an empty cell, where that is unlikely to be a class."""
    names = sorted({name for side in sides for name in side.names if name})
    others = [name for name in names if name.lower() not in _MISSING_NUMBER]
    numeric = others and all(re.fullmatch(r"-?[\d.,]+|true|false", name.lower()) for name in others)
    return [name for name in names if name.lower() in (_MISSING_NUMBER if numeric else _MISSING if several else ())]


def _gaps(side: Side, marks: list[str]) -> Array:
    """The rows that hold nothing but an empty cell or a mark."""
    if isinstance(side, Grid) or not (empty := np.array([name in ("", *marks) for name in side.names], bool)).any():
        return np.zeros(side.size, bool)
    if side.rows is None:
        return empty.take(side.codes)
    marked, filled = (np.bincount(side.rows[which.take(side.codes)], minlength=side.size) for which in (empty, ~empty))
    return np.asarray((marked > 0) & (filled == 0))


def _in_order(true: Side, pred: Side, ids: Column | None) -> Joined:
    if true.size != pred.size:
        raise InputError("input.lengths", true=true.size, pred=pred.size)
    return true, pred, ids and ids.cells


def _check_pairs(sides: list[tuple[Side, Array]], ids: Any, reading: Reading) -> None:
    """An id on several lines has several labels, unless the lines are mere copies."""
    several = False
    for side, rows in sides:
        counts = np.bincount(rows)
        if isinstance(side, Grid) and counts.max() > 1:
            raise InputError("reading.repeated_id", id=trimmed(ids)[int(counts.argmax())].as_py())
        if isinstance(side, Labels):
            last = np.zeros(len(counts), int)
            owners = rows if side.rows is None else rows[side.rows]
            last[owners] = side.codes
            several |= bool((last[owners] != side.codes).any())
    reading.decide("layout", ("pairs",), "pairs" if several else ASK)


def _moved(side: Side, target: Array, size: int) -> Side:
    """Send each row to its target; -1 drops it. A row that receives nothing has no labels."""
    kept = target >= 0
    if isinstance(side, Grid):
        limits.check_grid(size, side.values.shape[1])
        values = np.full((size, side.values.shape[1]), 0 if side.values.dtype == bool else -np.inf, side.values.dtype)
        values[target[kept]] = side.values[kept]
        return replace(side, values=values)
    if side.rows is None and kept.sum() == size and np.bincount(target[kept], minlength=size).all():
        codes = np.empty(size, side.codes.dtype)
        codes[target[kept]] = side.codes[kept]
        return _seen(Labels(side.names, codes, None, size))
    rows = target if side.rows is None else target[side.rows]
    kept = (rows >= 0) & np.array([bool(name) for name in side.names], bool).take(side.codes)
    return _seen(Labels(side.names, side.codes[kept], rows[kept], size))


def _seen(side: Labels) -> Labels:
    """Forget the labels of dropped rows."""
    seen = np.bincount(side.codes, minlength=len(side.names)) > 0
    names = [name for name, used in zip(side.names, seen, strict=True) if used]
    return replace(side, names=names, codes=(seen.cumsum() - 1).take(side.codes))
