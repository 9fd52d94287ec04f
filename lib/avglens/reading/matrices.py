"""Confusion matrices as textbooks and spreadsheets lay them out, brought to one form: names on top and at the left."""

import re
from dataclasses import replace

from avglens.reading.names import role
from avglens.reading.table import HEAD, Column, Table, texts


def squared_up(table: Table) -> Table:
    if not 2 <= len(table) < HEAD or len(table.columns) < 3 or len(set(map(len, table.columns))) > 1:
        return table
    return _under_two_headers(table) or _beside_a_heading(table) or _names_first(table) or table


def _under_two_headers(table: Table) -> Table | None:
    """`Predicted` stands over the row of class names, and `Actual` may stand beside their column."""
    for start in (1, 2):
        size = len(table) - start
        if size < 2 or len(table.columns) - size not in (1, 2):
            continue
        *_, names = table.columns[:-size]
        body = table.columns[-size:]
        top, side = [column.head[start - 1] for column in body], names.head[start:]
        counts = [Column(name, column.cells[start:]) for name, column in zip(top, body, strict=True)]
        above = [column.name if table.named else column.head[0] * (start - 1) for column in body]
        words = {re.sub(r" \(\d+\)$", "", name) for name in above} - {""}
        if len(words) > 1 or len(set(top)) < size or {*map(str.lower, top)} != {*map(str.lower, side)}:
            continue
        if all(cell.isdecimal() for column in counts for cell in column.head) and (words or table.named):
            across = next((mark for mark in map(role, words) if mark in ("true", "pred")), "")
            counts = [Column(f"{across} {column.name}".strip(), column.cells) for column in counts]
            return replace(table, columns=[Column("", texts(side)), *counts], named=True)
    return None


def _beside_a_heading(table: Table) -> Table | None:
    """`Actual` has a column to itself, left of the class names."""
    heading, names, *body = table.columns
    words = set(heading.head) - {""}
    if len(words) != 1 or (down := role(words.pop())) not in ("true", "pred") or len(body) != len(table):
        return None
    if {column.name.lower() for column in body} != {name.lower() for name in names.head}:
        return None
    return replace(table, columns=[Column("", texts([f"{down} {name}" for name in names.head])), *body])


def _names_first(table: Table) -> Table | None:
    *body, names = table.columns
    if names.numeric or len(body) != len(table) or len(set(names.head)) < len(table):
        return None
    if not all(cell.isdecimal() for column in body for cell in column.head):
        return None
    if table.named:
        same = {column.name.lower() for column in body} == {name.lower() for name in names.head}
        return replace(table, columns=[Column("", names.cells), *body]) if same else None
    columns = [Column(name, column.cells) for name, column in zip(names.head, body, strict=True)]
    return replace(table, columns=[Column("", names.cells), *columns], named=True)
