"""Which columns tie the rows of two inputs together."""

from dataclasses import replace

import pyarrow.compute as pc

from avglens.reading.choices import ASK, Reading
from avglens.reading.columns import id_column, is_index, likely_id
from avglens.reading.names import is_loose, role, words
from avglens.reading.table import Column, Table, texts, trimmed

_MOST_KEYS = 5


def with_compound_id(tables: list[Table], reading: Reading) -> list[Table]:
    """Where it takes several columns to name a sample, such as `doc_id` and `sent_id`, they become one."""
    parts = _key_parts(*tables)
    if len(parts) < 2:
        return tables
    sides = [[pair[at] for pair in parts] for at in (0, 1)]
    keys = list(map(_together, sides))
    true, pred = (key.encoded.values for key in keys)
    sure = all(role(column.name) == "id" for column in sides[0]) or (
        len(true) == len(pred) and pc.all(pc.is_in(true, pred)).as_py()
    )
    overruled = any(
        table.reading.given("id_column") not in (None, key.name) for table, key in zip(tables, keys, strict=True)
    )
    if not reading.decide("compound_id", (True, False), not overruled and (sure or ASK), columns=keys[0].name):
        return tables
    return [
        replace(table, columns=[key, *(column for column in table.columns if column not in side)])
        for table, key, side in zip(tables, keys, sides, strict=True)
    ]


def _key_parts(true: Table, pred: Table) -> list[tuple[Column, Column]]:
    """The first shared columns that tell all rows apart and leave one for the labels; or else those named ids."""
    ones, others = _possible_parts(true), _possible_parts(pred)
    pairs = [(one, other) for one in ones for other in others if words(one.name) == words(other.name)]
    pairs = pairs if len(pairs) > 1 else list(zip(ones, others, strict=False))
    most = min(sum(not is_index(column) for column in table.columns) for table in (true, pred)) - 1
    if min(len(pairs), most) < 2 or any(all(map(_is_unique, pair)) for pair in pairs):
        return []
    if pairs[0][0].gridlike and role(pairs[0][0].name) != "id":
        return []
    for size in range(2, min(len(pairs), most) + 1):
        if all(_is_unique(_together([pair[at] for pair in pairs[:size]])) for at in (0, 1)):
            return pairs[:size]
    return [pair for pair in pairs[:most] if role(pair[0].name) == "id"]


def _possible_parts(table: Table) -> list[Column]:
    labelled = any(role(column.name) in ("true", "pred", "label") for column in table.columns)
    parts = [
        column
        for column in _possible_keys(table)
        if not column.fractional and (labelled or role(column.name) or not column.gridlike)
    ]
    return sorted(parts, key=lambda column: role(column.name) != "id")[:_MOST_KEYS]


def _together(columns: list[Column]) -> Column:
    cells = pc.binary_join_element_wise(*(trimmed(column.cells) for column in columns), " / ")
    return Column(" + ".join(column.name for column in columns), cells)


def id_columns(true: Table, pred: Table) -> tuple[Column | None, Column | None]:
    """Where names give no sound id, a column of distinct values that both inputs share is one, whatever its name."""
    tables = true, pred
    defaults = [likely_id(table) for table in tables]
    named = [next((c for c in t.columns if c.name == name), None) for t, name in zip(tables, defaults, strict=True)]
    ids = [column for column in named if column and not is_index(column)]
    sound = len(ids) == 2 and (all(map(_is_distinct, ids)) or min(len(table.columns) for table in tables) < 3)
    key = None if sound or ASK in defaults else _shared_key(true, pred)
    if key and (len(ids) == 2 or not key[0].cells.equals(key[1].cells)):
        unique = all(map(_is_unique, key))
        sure = unique and (len(ids) < 2 or role(key[0].name) == "id")
        defaults = [column.name if sure else ASK for column in key]
    return id_column(true, defaults[0]), id_column(pred, defaults[1])


def _shared_key(true: Table, pred: Table) -> tuple[Column, Column] | None:
    pairs = [(one, other) for one in _keys(true) for other in _keys(pred)]
    pairs.sort(key=lambda pair: (role(pair[0].name) != "id", pair[0].name != pair[1].name))
    for one, other in pairs:
        found = pc.sum(pc.is_in(trimmed(other.cells), texts(one.head))).as_py()
        if found * 2 > len(one.head) * min(1, len(other) / len(one)):
            return one, other
    return None


def _keys(table: Table) -> list[Column]:
    return [column for column in _possible_keys(table) if not column.gridlike and _is_distinct(column)][:_MOST_KEYS]


def _possible_keys(table: Table) -> list[Column]:
    others = [column for column in table.columns if not is_index(column) and len(column) == len(table)]
    keys = [column for column in others if role(column.name) in ("", "id", "name", "text") or is_loose(column.name)]
    return keys if len(others) > 1 else []


def _is_unique(column: Column) -> bool:
    return len(column.encoded.values) == len(column)


def _is_distinct(column: Column) -> bool:
    """Nearly, since a text may occur twice."""
    return len(set(column.head)) >= 0.95 * len(column.head)
