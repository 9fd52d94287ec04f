"""Which of two inputs holds the truth, and which columns tie their rows together."""

import re
from dataclasses import replace
from itertools import islice, product
from pathlib import PurePath

import numpy as np

from avglens.locales import Message
from avglens.reading.column import Column, Lists, texts
from avglens.reading.names import SIDES, is_index, is_plain, is_remark, role, words
from avglens.reading.picks import MOST_OPTIONS, Pick
from avglens.reading.plan import Plan
from avglens.reading.table import Table

_RANKS = {"id": 0, "name": 1}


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
    if len(tables) == 2 and all(len(table.columns) > 1 for table in tables):
        shared = _shared_ids(*tables)
        if not shared and (parts := _key_parts(*tables)):
            tables, shared, plan = _settle_compound(tables, parts, plan)
        fits = [[name] for name in shared] or fits
        name = fits[0][0]
        if name and not role(name) and all(one.fractional for one in tables[0].without_columns(name).columns.values()):
            fits = [["none"], ["none"]]  # scores are no truth, so these are the classes
    plan = _settle_id(tables[0], fits[0], plan)
    if len(tables) == 2:
        answer = plan.of(tables[0].source).id_column  # it serves both inputs where it can
        plan = _settle_id(tables[1], [answer] if answer in fits[1] else fits[1], plan)
    with_ids = {plan.of(table.source).id_column != "none" for table in tables}
    return tables, plan.noting("in_order") if len(with_ids) == 2 else plan


def _settle_id(table: Table, fits: list[str], plan: Plan) -> Plan:
    if len(table.columns) < 2 or (table.variables and fits == ["none"]):
        return plan
    given = [name for name in table.columns if name == plan.answer("id_column", table.source)]
    names = [*fits, *islice(table.columns, MOST_OPTIONS), *given]
    names = [name for name in names if len(table.columns.get(name, ())) == len(table)]
    options = {name: Pick(name, {name: name}, table).title for name in names}
    return plan.settle("id_column", options | {"none": Message("reading.id_column.none")}, fits, table.source)


def _keys(table: Table) -> list[str]:
    """The first few columns that may be ids or part of one, those named so first."""
    is_grid = len(table) > 10 and not any(role(name) in SIDES for name in table.columns)  # a label may be called `key`

    def may_be_key(name: str) -> bool:
        column = table.columns[name]
        if isinstance(column, Lists) or len(column) < len(table) or (role(name) in SIDES and is_plain(name)):
            return False
        return not column.fractional and not (is_grid and column.gridlike)

    names = [name for name in table.columns if not is_index(name)]
    return list(islice(filter(may_be_key, sorted(names, key=lambda name: _RANKS.get(role(name), 2))), 6))


def _own_ids(table: Table, other: Table) -> list[str]:
    """By its name; or a first column whose values are all different, or that makes (id, label) pairs."""
    if len(table.columns) < 2:
        return ["none"]
    keys = [key for key in _keys(table) if not table.columns[key].gridlike or (role(key) == "id" and len(table) <= 10)]
    indexes = [name for name, column in table.columns.items() if table.is_index(name) and len(column) == len(table)]
    if named := [key for key in keys if role(key) in _RANKS] + indexes:
        return named[:1]
    (name, first), (_, second), *more = table.columns.items()
    if name not in keys or role(name) or table.variables:
        return ["none"]
    if first.varied or first.nearly_unique:
        no_classes = first.varied or not set(first.values) & set(second.names)
        return [name if no_classes or (first.numeric and len(first) > 2 * len(second.names)) else "none"]
    if more or table is other:
        return ["none"]
    if first.same_as(next(iter(other.columns.values()))):  # tokens, or a feature that both inputs hold
        return ["none" if table.named else name]
    coded = not first.numeric and all(re.search(r"\d", value) for value in first.values)
    grouped = first.numeric and not second.numeric and bool((np.diff(first.numbers()) >= 0).all())
    return [name] if coded or grouped else [name, "none"]


def _shared_ids(true: Table, pred: Table) -> tuple[str, ...]:
    """A column of each input, whatever they are called. Those of one name are tried first."""
    pairs = sorted(product(_keys(true), _keys(pred)), key=lambda pair: pair[0] != pair[1])
    return next((pair for pair in pairs if _tell_rows_apart(true.columns[pair[0]], pred.columns[pair[1]])), ())


def _key_parts(true: Table, pred: Table) -> list[tuple[str, ...]]:
    """Each input's names for the first shared columns that together tell all rows apart; or else for several ids."""
    most = min(sum(not is_index(name) for name in table.columns) for table in (true, pred)) - 1  # one is for labels
    pairs = [(one, other) for one, other in product(_keys(true), _keys(pred)) if words(one) == words(other)][:most]
    ids = [pair for pair in pairs if role(pair[0]) == "id"]
    if pairs and (ids or not true.columns[pairs[0][0]].gridlike):
        for size in range(2, len(pairs) + 1):
            ones, others = zip(*pairs[:size], strict=True)
            if _together(true, ones).unique and _together(pred, others).unique:
                return [ones, others]
    return list(zip(*ids, strict=True)) if len(ids) > 1 else []


def _settle_compound(
    tables: list[Table], parts: list[tuple[str, ...]], plan: Plan
) -> tuple[list[Table], tuple[str, ...], Plan]:
    keys, titles = list(map(_together, tables, parts)), tuple(map(" + ".join, parts))
    sure = all(role(name) == "id" for name in parts[0]) or set(keys[0].values) == set(keys[1].values)
    overruled = any(plan.answer("id_column", table.source) not in (None, *titles) for table in tables)
    fits = [False] if overruled else [True] if sure else []
    plan = plan.settle("compound_id", (True, False), fits, columns=titles[0])
    if not plan.compound_id:
        return tables, (), plan
    merged = [
        replace(table, columns={title: key, **table.without_columns(*own).columns})
        for table, own, title, key in zip(tables, parts, titles, keys, strict=True)
    ]
    return merged, titles, plan


def _tell_rows_apart(one: Column, other: Column) -> bool:
    """A few may repeat, which is asked about later. Where the rows are in step, they need no id for that."""
    if any(column.gridlike or not column.nearly_unique for column in (one, other)):
        return False
    shared = (one.positions_of(other) >= 0).sum()
    return bool(2 * shared >= min(len(one), len(other))) and (one.unique or not one.same_as(other))


def _together(table: Table, names: tuple[str, ...]) -> Column:
    table.source.advance(0)
    return texts(map(" / ".join, zip(*(table.columns[name].cells() for name in names), strict=True)))
