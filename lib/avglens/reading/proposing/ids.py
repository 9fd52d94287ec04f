"""Which of two inputs holds the truth, and which columns tie their rows together."""

import re
from dataclasses import replace
from pathlib import PurePath

import numpy as np

from avglens.locales import Message
from avglens.reading.cells import Lists, texts
from avglens.reading.column import Column
from avglens.reading.names import SIDES, is_index, is_loose, is_remark, role, words
from avglens.reading.pick import Pick
from avglens.reading.plan import Plan
from avglens.reading.table import Table

_MOST_KEYS = 5
_MOST_OPTIONS = 60


def settle_order(tables: list[Table], plan: Plan, ordered: bool) -> tuple[list[Table], Plan]:
    """The tables with the truth first."""
    if len(tables) == 1:
        return tables, plan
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
    roles = {role(name) for name in table.columns if not is_loose(name) and not is_remark(name)} & {"true", "pred"}
    return (
        roles.pop() if len(roles) == 1 else "" if table.source.pasted else role(PurePath(str(table.source.name)).stem)
    )


def settle_compound_id(tables: list[Table], plan: Plan) -> tuple[list[Table], Plan]:
    """Where it takes several columns to name a sample, such as `doc_id` and `sent_id`, they become one."""
    parts = _key_parts(*tables) if len(tables) == 2 else []
    if len(parts) < 2:
        return tables, plan
    names = list(zip(*parts, strict=True))
    keys = [_together(table, own) for table, own in zip(tables, names, strict=True)]
    sure = all(role(name) == "id" for name in names[0]) or set(keys[0].values) == set(keys[1].values)
    titles = [" + ".join(own) for own in names]
    overruled = any(plan.answer("id_column", table.source) not in (None, *titles) for table in tables)
    fits = [False] if overruled else [True] if sure else []
    plan = plan.settle("compound_id", (True, False), fits, columns=titles[0])
    if not plan.compound_id:
        return tables, plan
    return [
        replace(table, columns={title: key, **table.without_columns(*own).columns}, compound_id=title)
        for table, own, title, key in zip(tables, names, titles, keys, strict=True)
    ], plan


def _key_parts(true: Table, pred: Table) -> list[tuple[str, str]]:
    """The first shared columns that tell all rows apart and leave one for the labels; or else those named ids."""
    most = min(sum(not is_index(name) for name in table.columns) for table in (true, pred)) - 1
    if most < 2:
        return []
    ones, others = _possible_keys(true), _possible_keys(pred)
    pairs = [(one, other) for one in ones for other in others if words(one) == words(other)]
    if len(pairs) < 2 or any(true.columns[one].unique and pred.columns[other].unique for one, other in pairs):
        return []
    if true.columns[pairs[0][0]].gridlike and role(pairs[0][0]) != "id":
        return []
    for size in range(2, min(len(pairs), most) + 1):
        own = list(zip(*pairs[:size], strict=True))
        if _together(true, own[0]).unique and _together(pred, own[1]).unique:
            return pairs[:size]
    return [pair for pair in pairs[:most] if role(pair[0]) == "id"]


def _together(table: Table, names: tuple[str, ...]) -> Column:
    table.source.advance(0)
    return texts(map(" / ".join, zip(*(table.columns[name].cells() for name in names), strict=True)))


def _possible_keys(table: Table) -> list[str]:
    """Those named as ids first."""
    labelled = any(role(name) in SIDES for name in table.columns)
    names = [name for name in table.columns if (role(name) not in SIDES or is_loose(name)) and not is_index(name)]
    keys = []
    for name in sorted(names, key=lambda name: role(name) != "id"):
        column = table.columns[name]
        if _may_be_id(column, table) and (labelled or role(name) or not column.gridlike):
            keys.append(name)
        if len(keys) == _MOST_KEYS:
            break
    return keys


def _may_be_id(column: Column, table: Table) -> bool:
    return len(column) == len(table) and not isinstance(column, Lists) and not column.fractional


def settle_ids(tables: list[Table], plan: Plan) -> tuple[tuple[Column | None, Column | None], Plan]:
    fits = [["none" if (name := _named_id(table)) is None else name] for table in tables]
    if len(tables) == 2:
        fits = _shared_ids(tables[0], tables[1]) or fits
    elif fits == [["none"]] and _starts_with_id(tables[0]):
        fits = [[next(iter(tables[0].columns))]]
    for at, table in enumerate(tables):
        fitting = fits[at]
        if len(table.columns) > 1 and not (table.variables and fitting == ["none"]):
            given = [name for name in table.columns if name == plan.answer("id_column", table.source)]
            names = [*fitting, *list(table.columns)[:_MOST_OPTIONS], *given]
            names = [name for name in names if name in table.columns and len(table.columns[name]) == len(table)]
            options = {name: Pick(name, {name: name}, table).title for name in names}
            plan = plan.settle(
                "id_column", options | {"none": Message("reading.id_column.none")}, fitting, table.source
            )
            if len(fitting) > 1 and len(fits[-1]) > 1:  # one answer serves both inputs where it can
                answer = plan.of(table.source).id_column
                fits[-1] = [answer] if answer in fits[-1] else fits[-1]
    true, pred = (table.columns.get(plan.of(table.source).id_column) for table in (tables[0], tables[-1]))
    return (true, pred), plan.noting("in_order") if (true is None) != (pred is None) else plan


def _named_id(table: Table) -> str | None:
    """An id by its name. An index that has no name gives "", and a label may be called `key` or `index`."""
    if table.compound_id or len(table.columns) < 2:
        return table.compound_id or None
    rank = {name: 2 if is_index(name) else {"id": 0, "name": 1}.get(role(name)) for name in table.columns}
    for name in (name for best in range(3) for name in rank if rank[name] == best and table.named):
        column = table.columns[name]
        may_be_short = rank[name] != 1 and len(column) <= 10 and not _is_among_ticks(table)  # ids such as 0, 0, 1
        if _may_be_id(column, table) and (not name or may_be_short or not column.gridlike):
            return name
    return None


def _is_among_ticks(table: Table) -> bool:
    return len(table.columns) > 3 and all(column.gridlike for column in table.columns.values())


def _starts_with_id(table: Table) -> bool:
    """A first column whose values are all different and are no classes of the next."""
    if len(table.columns) < 2 or table.variables:
        return False
    (name, first), (_, second), *_ = table.columns.items()
    if role(name) or first.gridlike or not _may_be_id(first, table) or not first.unique:
        return False
    shared = int((first.positions_of(second) >= 0).sum()) if not isinstance(second, Lists) else 0
    return not shared or (first.numeric and len(first) > 2 * second.distinct)


def _shared_ids(true: Table, pred: Table) -> list[list[str]] | None:
    """The ids that fit each input, where names alone do not give a sound pair."""
    tables, named = (true, pred), [_named_id(true), _named_id(pred)]
    if min(len(table.columns) for table in tables) < 2:
        return [
            [name if name is not None else next(iter(table.columns)) if _starts_with_id(table) else "none"]
            for name, table in zip(named, tables, strict=True)
        ]
    ids = [table.columns[name] for table, name in zip(tables, named, strict=True) if name and not is_index(name)]
    sound = len(ids) == 2 and _mostly_shared(ids[0], ids[1])
    if sound and (all(column.unique for column in ids) or min(len(true.columns), len(pred.columns)) < 3):
        return None
    pairs = [(one, other) for one in _possible_keys(true) for other in _possible_keys(pred)]
    for one, other in sorted(pairs, key=lambda pair: (pair[0] != pair[1], role(pair[0]) != "id")):
        mine, theirs = true.columns[one], pred.columns[other]
        nearly_unique = all(column.distinct >= 0.95 * len(column) and not column.gridlike for column in (mine, theirs))
        if nearly_unique and _mostly_shared(mine, theirs):
            sure = mine.unique and theirs.unique and (not sound or role(one) == "id")
            if sure or not mine.same_as(theirs) or not true.named:
                return [[name] if sure or not true.named else [name, "none"] for name in (one, other)]
    if None not in named:
        return None
    return [
        [name] if name is not None else _first_as_id(table, other)
        for name, table, other in zip(named, tables, tables[::-1], strict=True)
    ]


def _mostly_shared(one: Column, other: Column) -> bool:
    return bool(2 * (one.positions_of(other) >= 0).sum() >= min(one.distinct, other.distinct))


def _first_as_id(table: Table, other: Table) -> list[str]:
    """A first column whose values repeat is the id of (id, label) pairs, or a column of classes."""
    (name, first), *rest = table.columns.items()
    if _starts_with_id(table):
        return [name]
    if role(name) or len(rest) > 1 or first.gridlike or not _may_be_id(first, table) or table.variables:
        return ["none"]
    if table.named and role(rest[0][0]) in SIDES and first.same_as(next(iter(other.columns.values()))):
        return ["none"]  # a feature that both inputs hold
    coded = not first.numeric and all(re.search(r"\d", value) for value in first.values)
    in_step = first.same_as(next(iter(other.columns.values())))
    grouped = first.numeric and not rest[0][1].numeric and bool((np.diff(first.numbers()) >= 0).all())
    return [name] if coded or grouped or (in_step and not table.named) else [name, "none"]
