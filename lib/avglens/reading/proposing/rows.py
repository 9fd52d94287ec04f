"""How the rows of the two sides match, and what becomes of those without a label."""

import numpy as np

from avglens.errors import InputError
from avglens.locales import Message
from avglens.metrics.dataset import Array
from avglens.reading.building.rows import Match, Rows, gaps_in, marks_of_missing, padding_in
from avglens.reading.building.sides import Grid, Side
from avglens.reading.choices import Some
from avglens.reading.names import is_index
from avglens.reading.plan import Plan
from avglens.reading.table import Table


def settle_join(match: Match | None, sides: tuple[Side, Side], tables: list[Table], plan: Plan) -> Plan:
    if match is None:
        return plan
    in_step = np.array_equal(match.true, match.pred)
    repeats = [int((times > 1).sum()) for times in (match.in_true, match.in_pred)]
    if in_step and any(repeats) and len(tables) == 2:  # tokens under their sentence's id look like (id, label) pairs
        fits, ask = [], "ask_in_step"
    else:
        counted = len(tables) == 2 and any(_counts_rows(table, plan) for table in tables)
        fits, ask = [] if counted and not in_step and sides[0].size == sides[1].size else ["id"], "ask"
    plan = plan.settle("join", ("id", "order"), fits, ask=ask)
    if plan.join == "order":
        return plan
    with plan.refusing():
        for table in tables:
            name = plan.of(table.source).id_column
            if (blank := table.columns[name].equals("")).any():
                raise InputError("reading.no_id", name=table.source.name, column=name, row=blank.argmax() + 1)
        if not (match.in_true * match.in_pred).any():
            raise InputError("reading.no_common_id", true=match.name(match.true[0]), pred=match.name(match.pred[0]))
    if any(repeats) and len(tables) == 2:
        plan = _settle_repeats(match, sides, repeats, plan)
    facts = {"true": int((match.in_pred == 0).sum()), "pred": int((match.in_true == 0).sum())}
    if any(facts.values()):
        examples = Some(map(match.name, np.flatnonzero(match.in_true * match.in_pred == 0)[:4]), 3)
        options = ("empty", "drop", "truth") if all(facts.values()) else ("empty", "drop")
        plan = plan.settle("unmatched", options, ids=examples, true=facts["true"], pred=facts["pred"])
        plan = plan.noting(f"unmatched_{plan.unmatched}", **facts)
    return plan.noting("pairs" if plan.layout == "pairs" else "joined")


def _counts_rows(table: Table, plan: Plan) -> bool:
    name = plan.of(table.source).id_column
    return is_index(name) and np.array_equal(table.columns[name].numbers(), np.arange(len(table)))


def _settle_repeats(match: Match, sides: tuple[Side, Side], repeats: list[int], plan: Plan) -> Plan:
    """Many ids with several labels are (id, label) pairs. A few may be a slip."""
    example = match.name(int(np.maximum(match.in_true, match.in_pred).argmax()))
    differing = sum(_differing(side, rows) for side, rows in zip(sides, (match.true, match.pred), strict=True))
    options = (
        ["samples"]
        if any(isinstance(side, Grid) and times for side, times in zip(sides, repeats, strict=True))
        else ["pairs", "samples"]
    )
    few = not differing or (differing * 20 <= len(match.in_true) or (sum(repeats) <= 2 < len(match.in_true) - 1))
    fits = options if few else options[:1]
    texts = {option: Message(f"reading.layout.{option}_of_ids") for option in options}
    plan = plan.settle("layout", texts, fits, id=example, count=max(repeats))
    if plan.layout == "pairs":
        return plan
    plan = plan.settle("repeated_ids", ("first", "last"), () if differing else ["first"], id=example)
    return plan.noting(f"repeated_{plan.repeated_ids}", count=max(repeats))


def _differing(side: Side, ids: Array) -> int:
    """How many ids have rows that differ."""
    owners = ids if isinstance(side, Grid) or side.rows is None else ids[side.rows]
    cells = side.values if isinstance(side, Grid) else side.codes[:, None]
    last = np.zeros(ids.max() + 1, np.intp)
    last[owners] = np.arange(len(owners))
    repeated = np.bincount(ids)[owners] > 1
    return len(np.unique(owners[(cells != cells[last[owners]]).any(axis=1) & repeated]))


def settle_gaps(rows: Rows, plan: Plan) -> Plan:
    """With one class a sample, an empty cell is a missing answer or the empty set."""
    if count := int(padding_in(rows).sum()):
        plan = plan.settle("padding", ("drop", "keep"), count=count)
        plan = plan.noting("padding", count=count) if plan.padding == "drop" else plan
    if marks := marks_of_missing(rows):
        plan = plan.settle("missing", ("empty", "class"), ["empty"], cells=Some(marks))
    if not (gaps := np.logical_or(*gaps_in(rows, plan))).any():
        return plan
    errors = [mark for mark in marks if mark.startswith("#") and plan.missing == "empty"]
    fits, count = ["empty"] if rows.several and not errors else [], int(gaps.sum())
    ask = "ask_errors" if errors else "ask"
    plan = plan.settle(
        "empty_cells", ("drop", "empty"), fits, ask=ask, count=count, row=gaps.argmax() + 1, cells=Some(errors)
    )
    plan = plan.noting("missing", cells=Some(marks)) if plan.missing == "empty" else plan
    return plan.noting(f"gaps_{plan.empty_cells}", count=count)
