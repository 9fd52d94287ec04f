"""Which of two inputs holds the truth, and which columns tie their rows together."""

import re
from dataclasses import replace
from itertools import islice
from pathlib import PurePath

import numpy as np

from avglens.locales import Message
from avglens.reading.column import Column, Lists, texts
from avglens.reading.names import SIDES, is_index, is_plain, is_remark, role, words
from avglens.reading.picks import Pick
from avglens.reading.plan import Plan
from avglens.reading.proposing.columns import MOST_OPTIONS
from avglens.reading.table import Table


def settle_order(tables: list[Table], plan: Plan, ordered: bool) -> tuple[list[Table], Plan]:
    """Two tables, with the truth first."""
    first, second = map(_claim, tables)
    forwards, backwards = (first == "true") + (second == "pred"), (first == "pred") + (second == "true")
    if ordered:
        fits = [True] if backwards == 2 else [] if backwards > forwards else [False]
    else:
        fits = [] if forwards == backwards else [backwards > forwards]
    names = [table.source.name for table in tables]
    options = {swap: Message("reading.swap.truth_in", name=names[swap]) for swap in (False, True)}
    plan = plan.settle("swap", options, fits, first=names[0], second=names[1])
    return (tables[::-1], plan.noting("swapped")) if plan.swap else (tables, plan)


def _claim(table: Table) -> str:
    """The side that a table's columns, or else its file's name, claim."""
    roles = {role(name) for name in table.columns if is_plain(name) and not is_remark(name)} & {"true", "pred"}
    if len(roles) == 1:
        return roles.pop()
    return "" if table.source.pasted else role(PurePath(str(table.source.name)).stem)


def settle_ids(tables: list[Table], plan: Plan) -> tuple[list[Table], Plan]:
    """The tables, with an id that took several columns made into one."""
    fits = [_own_ids(table, other) for table, other in zip(tables, tables[::-1], strict=True)]
    if len(tables) == 2 and min(len(table.columns) for table in tables) > 1:
        tables, shared, plan = _settle_shared(tables[0], tables[1], plan)
        fits = [[name] for name in shared] or fits
    if len(tables) == 2 and all(one.fractional for name, one in tables[0].columns.items() if name not in fits[0]):
        fits = [["none"], ["none"]] if fits[0][0] and not role(fits[0][0]) else fits  # scores are no truth
    for table, fitting in zip(tables, fits, strict=True):
        if len(table.columns) > 1 and not (table.variables and fitting == ["none"]):
            if len(fitting) > 1 and table is not tables[0] and plan.of(tables[0].source).id_column in fitting:
                fitting = [plan.of(tables[0].source).id_column]  # one answer serves both inputs
            given = [name for name in table.columns if name == plan.answer("id_column", table.source)]
            names = [*fitting, *islice(table.columns, MOST_OPTIONS), *given]
            names = [name for name in names if len(table.columns.get(name, ())) == len(table)]
            options = {name: Pick(name, {name: name}, table).title for name in names}
            options["none"] = Message("reading.id_column.none")
            plan = plan.settle("id_column", options, fitting, table.source)
    with_ids = {plan.of(table.source).id_column != "none" for table in tables}
    return tables, plan.noting("in_order") if len(with_ids) == 2 else plan


def _keys(table: Table) -> list[str]:
    """The columns that may be ids or part of one, those named so first."""

    def may_be_key(name: str) -> bool:
        column = table.columns[name]
        fits = not isinstance(column, Lists) and len(column) == len(table) and not column.fractional
        return fits and not (role(name) in SIDES and is_plain(name)) and not (is_grid and name and column.gridlike)

    is_grid = len(table) > 10 and not any(role(name) in SIDES for name in table.columns)  # a label may be called `key`
    rank = {name: 3 if is_index(name) else {"id": 0, "name": 1}.get(role(name), 2) for name in table.columns}
    return list(islice(filter(may_be_key, sorted(rank, key=rank.__getitem__)), 6))


def _own_ids(table: Table, other: Table) -> list[str]:
    """By its name; or a first column whose values are all different, or that makes (id, label) pairs."""
    if len(table.columns) < 2:
        return ["none"]
    keys = [key for key in _keys(table) if not table.columns[key].gridlike or (role(key) == "id" and len(table) <= 10)]
    (name, first), (_, second), *more = table.columns.items()
    if named := [key for key in keys if role(key) in ("id", "name") or is_index(key)] or [""] * (name == ""):
        return named[:1]
    if name not in keys or role(name) or table.variables:
        return ["none"]
    if first.varied or first.unique:
        no_classes = first.varied or not set(first.values) & set(second.names)
        return [name if no_classes or (first.numeric and len(first) > 2 * len(second.names)) else "none"]
    if more or table is other:
        return ["none"]
    if first.same_as(next(iter(other.columns.values()))):  # tokens, or a feature that both inputs hold
        return ["none" if table.named else name]
    coded = not first.numeric and all(re.search(r"\d", value) for value in first.values)
    grouped = first.numeric and not second.numeric and bool((np.diff(first.numbers()) >= 0).all())
    return [name] if coded or grouped else [name, "none"]


def _settle_shared(true: Table, pred: Table, plan: Plan) -> tuple[list[Table], list[str], Plan]:
    """A column in each input, or the first few of one name, whose values tell the rows apart and mostly agree."""
    ones, others = ([name for name in _keys(table) if not is_index(name)] for table in (true, pred))
    pairs = sorted(((one, other) for one in ones for other in others), key=lambda pair: pair[0] != pair[1])
    for one, other in pairs:
        if _tell_rows_apart(true.columns[one], pred.columns[other]):
            return [true, pred], [one, other], plan
    most = min(sum(not is_index(name) for name in table.columns) for table in (true, pred)) - 1  # one is for labels
    pairs = [(one, other) for one, other in pairs if words(one) == words(other)][:most]
    for size in range(2, len(pairs) + 1):
        names = list(zip(*pairs[:size], strict=True))
        keys = [_together(table, own) for table, own in zip((true, pred), names, strict=True)]
        are_ids = all(role(name) == "id" for name in names[0])
        is_grid = true.columns[names[0][0]].gridlike and not are_ids
        if (not is_grid and all(key.unique for key in keys)) or (are_ids and size == len(pairs)):
            titles = [" + ".join(own) for own in names]
            overruled = any(plan.answer("id_column", table.source) not in (None, *titles) for table in (true, pred))
            fits = [False] if overruled else [True] if are_ids or set(keys[0].values) == set(keys[1].values) else []
            if not (plan := plan.settle("compound_id", (True, False), fits, columns=titles[0])).compound_id:
                break
            tables = [
                replace(table, columns={title: key, **table.without_columns(*own).columns})
                for table, own, title, key in zip((true, pred), names, titles, keys, strict=True)
            ]
            return tables, titles, plan
    return [true, pred], [], plan


def _tell_rows_apart(one: Column, other: Column) -> bool:
    """A few may repeat, which is asked about later. Where the rows are in step, they need no id for that."""
    if any(column.gridlike or len(column.distinct) < 0.9 * len(column) for column in (one, other)):
        return False
    shared = (one.positions_of(other) >= 0).sum()
    return bool(2 * shared >= min(len(one), len(other))) and (one.unique or not one.same_as(other))


def _together(table: Table, names: tuple[str, ...]) -> Column:
    table.source.advance(0)
    return texts(map(" / ".join, zip(*(table.columns[name].cells() for name in names), strict=True)))
