"""Which columns tie the rows of two inputs together."""

import pyarrow.compute as pc

from avglens.reading.choices import ASK
from avglens.reading.columns import id_column, is_index, likely_id
from avglens.reading.names import role
from avglens.reading.table import Column, Table, texts, trimmed

_MOST_KEYS = 5


def id_columns(true: Table, pred: Table) -> tuple[Column | None, Column | None]:
    """Where names give no sound id, a column of distinct values that both inputs share is one, whatever its name."""
    tables = true, pred
    defaults = [likely_id(table) for table in tables]
    named = [next((c for c in t.columns if c.name == name), None) for t, name in zip(tables, defaults, strict=True)]
    ids = [column for column in named if column and not is_index(column)]
    sound = len(ids) == 2 and (all(map(_is_distinct, ids)) or min(len(table.columns) for table in tables) < 3)
    key = None if sound or ASK in defaults else _shared_key(true, pred)
    if key and (len(ids) == 2 or not key[0].cells.equals(key[1].cells)):
        unique = all(len(column.encoded.values) == len(column) for column in key)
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
    others = [column for column in table.columns if not is_index(column) and len(column) == len(table)]
    keys = [
        column
        for column in others
        if role(column.name) in ("", "id", "name", "text") and not column.gridlike and _is_distinct(column)
    ]
    return keys[:_MOST_KEYS] if len(others) > 1 else []


def _is_distinct(column: Column) -> bool:
    """Nearly, since a text may occur twice."""
    return len(set(column.head)) >= 0.95 * len(column.head)
