"""How the rows of the two sides match, and what becomes of those without a label."""

import re

import numpy as np

from avglens.errors import InputError
from avglens.locales import Message
from avglens.metrics.dataset import Array
from avglens.reading.building.rows import Match, Rows, marked, row_of, without_marks
from avglens.reading.building.sides import Grid, Side
from avglens.reading.choices import Some
from avglens.reading.column import MISSING, Lists
from avglens.reading.names import is_index
from avglens.reading.plan import Plan
from avglens.reading.table import Table

_ERROR = re.compile(r"#(?:N/?[ABDV]|Н/Д|[¡¿]?[\w/]+[!?])|Err:\d+")  # a spreadsheet's #N/A or #DIV/0!, in any language


def settle_join(match: Match, rows: Rows, tables: list[Table], plan: Plan) -> Plan:
    ids = [(name := plan.of(table.source).id_column, table.columns[name], table.source) for table in tables]
    in_true, in_pred = match.times
    in_step = np.array_equal(match.true, match.pred)
    repeats = len(tables) == 2 and max(in_true.max(), in_pred.max()) > 1
    counted = any(is_index(name) and np.array_equal(one.numbers(), np.arange(len(one))) for name, one, _ in ids)
    # Tokens under their sentence's id look like (id, label) pairs. An index that only counts rows may mean nothing.
    doubtful = repeats if in_step else counted and len(rows.true) == len(rows.pred)
    plan = plan.settle("join", ("id", "order"), [] if doubtful else ["id"], ask="ask_in_step" if in_step else "ask")
    if plan.join == "order":
        return plan
    with plan.refusing():
        for name, column, source in ids:
            if (blank := column.equals("")).any():
                raise InputError("reading.no_id", name=source.name, column=name, row=blank.argmax() + 1)
        if not (in_true * in_pred).any():
            raise InputError("reading.no_common_id", true=ids[0][1].cell(0), pred=ids[-1][1].cell(0))
    if repeats:
        plan = _settle_repeats(match, rows, all(len(table.columns.keys() - {""}) > 2 for table in tables), plan)
    facts = {"true": int((in_pred == 0).sum()), "pred": int((in_true == 0).sum())}
    if any(facts.values()):
        examples = Some(match.ids.take(np.flatnonzero(in_true * in_pred == 0)[:4]).cells(), 3)
        options = ("empty", "drop", "truth") if all(facts.values()) else ("empty", "drop")
        plan = plan.settle("unmatched", options, ids=examples, true=facts["true"], pred=facts["pred"])
        plan = plan.noting(f"unmatched_{plan.unmatched}", **facts)
    return plan.noting("pairs" if plan.layout == "pairs" else "joined")


def _settle_repeats(match: Match, rows: Rows, wide: bool, plan: Plan) -> Plan:
    """Many ids with several labels are (id, label) pairs. A few may be a slip, and `wide` rows may have another id."""
    in_true, in_pred = match.times
    repeated = (in_true > 1) | (in_pred > 1)
    example, count = match.ids.cell(int(repeated.argmax())), int(repeated.sum())
    differing = _differing(rows.true, match.true) + _differing(rows.pred, match.pred)
    sides = ((rows.true, in_true), (rows.pred, in_pred))
    grid_repeats = any(isinstance(side, Grid) and times.max() > 1 for side, times in sides)
    options = ["samples"] if grid_repeats else ["pairs", "samples"]
    few = differing * 20 <= len(match.ids) or count <= 2 < len(match.ids) - 1
    texts = {option: Message(f"reading.layout.{option}_of_ids") for option in options}
    plan = plan.settle("layout", texts, options if few or wide else options[:1], id=example, count=count)
    if plan.layout == "pairs":
        return plan
    plan = plan.settle("repeated_ids", ("first", "last"), () if differing else ["first"], id=example)
    return plan.noting(f"repeated_{plan.repeated_ids}", count=count)


def settle_repeated_rows(rows: Rows, plan: Plan) -> tuple[Rows, Plan]:
    """Where ids join nothing. If most repeat, they name groups, such as sentences. Fewer may be a slip."""
    if (ids := rows.ids) is None or ids.unique:
        return rows, plan
    times = np.bincount(ids.codes) * ~ids.distinct.equals("")
    if not (count := int((times > 1).sum())):
        return rows, plan
    few = 2 * count <= len(times)
    example = ids.distinct.cell(int(times.argmax()))
    options = ("all", "first", "last")
    plan = plan.settle("repeated_ids", options, () if few else ["all"], ask="ask_few", id=example, count=count)
    if plan.repeated_ids != "all":
        chosen = row_of(ids.codes, len(times), plan).take(ids.codes)
        rows = rows.without((chosen != np.arange(len(ids))) & ~ids.equals(""))
    return rows, plan.noting(f"repeated_{plan.repeated_ids}", count=count)


def _differing(side: Side, numbers: Array) -> int:
    """How many ids have rows that differ."""
    cells = side.values if isinstance(side, Grid) else side.codes[:, None]
    last = np.zeros(numbers.max() + 1, np.intp)
    last[numbers] = np.arange(len(numbers))
    return len(np.unique(numbers[(cells != cells[last[numbers]]).any(axis=1)]))


def settle_gaps(rows: Rows, plan: Plan) -> tuple[Rows, Plan]:
    """With one class a sample, an empty cell is a missing answer or the empty set."""
    if not isinstance(rows.true, Lists) and (padding := marked(rows.true, ("-100", "-100.0"))).any():
        plan = plan.settle("padding", ("drop", "keep"), count=(count := int(padding.sum())))
        if plan.padding == "drop":
            rows, plan = rows.without(padding), plan.noting("padding", count=count)
    several = isinstance(rows.true, Lists) or isinstance(rows.pred, Lists)
    if marks := _marks_of_missing(rows, several):
        plan = plan.settle("missing", ("empty", "class"), ["empty"], cells=Some(marks))
        marks, plan = (marks, plan.noting("missing", cells=Some(marks))) if plan.missing == "empty" else ([], plan)
    if not (gaps := marked(rows.true, ["", *marks]) | marked(rows.pred, ["", *marks])).any():
        return rows, plan
    errors, count = [mark for mark in marks if _ERROR.fullmatch(mark)], int(gaps.sum())
    fits, ask = ["empty"] if several and not errors else [], "ask_errors" if errors else "ask"
    facts = {"count": count, "row": gaps.argmax() + 1, "cells": Some(errors)}
    plan = plan.settle("empty_cells", ("drop", "empty"), fits, None, ask, **facts)
    plan = plan.noting(f"gaps_{plan.empty_cells}", count=count)
    if plan.empty_cells == "drop":
        return rows.without(gaps), plan
    true, pred = (without_marks(side, ["", *marks]) for side in (rows.true, rows.pred))
    return rows._replace(true=true, pred=pred), plan


def _marks_of_missing(rows: Rows, several: bool) -> list[str]:
    """How programs write an empty cell, where that is unlikely to be a class. Among words, `None` and `NA` are."""
    columns = [side for side in (rows.true, rows.pred) if not isinstance(side, Grid)]
    names = sorted({name for column in columns for name in column.names if name})
    others = [name for name in names if name.lower() not in MISSING and not _ERROR.fullmatch(name)]
    numeric = others and all(re.fullmatch(r"-?[\d.,]+|true|false", name.lower()) for name in others)
    marks = MISSING if numeric else ("nan", "<na>", "null") if several else ()
    return [name for name in names if name.lower() in marks or name in ("nan", "NaN", "<NA>") or _ERROR.fullmatch(name)]
