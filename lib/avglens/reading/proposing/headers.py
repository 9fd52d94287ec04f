"""Whether the first row of a sheet holds names or a sample."""

import math
import re
from collections import Counter
from dataclasses import replace

import numpy as np

from avglens.reading.choices import Some
from avglens.reading.column import Column, number_of
from avglens.reading.names import SIDES, is_plain, names_in, role
from avglens.reading.plan import Plan
from avglens.reading.table import Table, named

_EITHER = [True, False]


def settle_headers(tables: list[Table], plan: Plan) -> tuple[list[Table], Plan]:
    bodies = [table.take(slice(1, None)) if table.may_have_header else table for table in tables]
    fits = [
        _fits(table, body) if table.may_have_header else [False] for table, body in zip(tables, bodies, strict=True)
    ]
    result = list(tables)
    for at, (table, body) in enumerate(zip(tables, bodies, strict=True)):
        if not table.may_have_header:
            continue
        first = table.row(0)
        if len(tables) == 2 and len(fits[at]) == 2 and len(other := fits[1 - at]) == 1:
            # Two inputs have equally many samples. Yet one line too many may also be a lost prediction.
            spare = len(table) - (len(tables[1 - at]) - other[0])
            fits[at] = [False] if spare == 0 else [True] if spare == 1 and other[0] else _EITHER
        ask = "ask_numbered" if _is_numbering(first) else "ask"
        plan = plan.settle("header", _EITHER, fits[at], table.source, ask=ask, row=Some(first))
        fits[at] = [plan.of(table.source).header]
        if plan.of(table.source).header:
            headed = replace(body, columns=named(first, body.columns.values()), named=True)
            # Files that were joined end to end repeat their header.
            result[at] = headed.without_rows(headed.rows_equal(first)) if names_in(first) else headed
        else:
            plan = plan.noting("no_header", name=table.source.name)
    return result, plan


def _fits(table: Table, body: Table) -> list[bool]:
    first, columns = table.row(0), list(body.columns.values())
    if names_in(first) > 1 and (any(map(is_plain, first)) or not len(body)):
        return [True]
    if not len(body):
        return [any(map(is_plain, first))]
    if _is_numbering(first):
        return _fits_of_numbering(first, columns, table)
    verdicts = [_verdict(cell, column, len(columns)) for cell, column in zip(first, columns, strict=True)]
    if "name" in verdicts:
        return _EITHER if "sample" in verdicts and not any(map(is_plain, first)) else [True]
    if "sample" in verdicts:
        return [False]
    if not first[0] and len(columns) > 1 and columns[0].unique and all(first[1:]):
        return [True]  # pandas leaves the index without a name
    if _are_strangers(first, verdicts, columns):
        return [True]
    words = [verdict for verdict in verdicts if verdict]
    return _EITHER if words and (set(words) == {"odd"} or (len(words) > 1 and "odd" in words)) else [False]


def _are_strangers(first: list[str], verdicts: list[str], columns: list[Column]) -> bool:
    """Two or more first cells occur nowhere else, above columns in which every class comes again."""
    if not all(verdicts) or not 2 <= len(set(first)) == len(first) or any(column.varied for column in columns):
        return False
    times = Counter[str]()
    for column in columns:
        times.update(dict(zip(column.values, np.bincount(column.encoded.codes).tolist(), strict=True)))
    return min(times.values()) > 1 and times.keys().isdisjoint(first)


def _is_numbering(first: list[str]) -> bool:
    names = first[1:] if not first[0] else first
    return bool(names) and names == [str(at) for at in range(len(names))]


def _fits_of_numbering(first: list[str], columns: list[Column], table: Table) -> list[bool]:
    """pandas numbers the columns that have no names: 0, 1, 2."""
    if not first[0]:
        return [True] if columns[0].unique else _EITHER
    if any(column.fractional for column in columns) or (len(first) > 2 and all(column.binary for column in columns)):
        return [True] if len(first) > 2 else _EITHER
    if not any(column.numeric or column.equals(cell).any() for cell, column in zip(first, columns, strict=True)):
        return [True] if len(columns[0]) > 10 else _EITHER
    if len(first) > 2 and len(columns[0]) in (len(first) - 1, len(first)):
        return [len(columns[0]) == len(first)]  # whichever leaves a square matrix
    counts_on = len(first) > 1 and np.array_equal(columns[0].numbers(), np.arange(1, len(columns[0]) + 1))
    typed = table.source.pasted and (len(first) == 1 or bool(table.source.side))
    return [False] if typed or (counts_on and len(columns[0]) > 2) else _EITHER


def _verdict(cell: str, rest: Column, width: int) -> str:
    """What a first cell is, beside the rest of its column: "name", "sample", "odd", "word"; or "" for a number."""
    if cell.startswith(("[", "{", "(")):
        return "sample"
    if not cell or not (math.isnan(number_of(cell)) or (cell.lower() == "true" and not rest.numeric)):
        return ""
    if rest.numeric:
        return "odd" if cell.lower() in ("na", "nan", "none", "null") else "name"
    if rest.equals(cell).any():
        return "sample"
    if is_plain(cell):
        return "name"
    if rest.varied:
        return "word" if re.search(r"\d", cell) or len(cell.split()) > 2 else "odd"
    parts = {part.strip() for value in rest.values for part in re.split("[,;|]", value)}
    if not parts.isdisjoint(map(str.strip, re.split("[,;|]", cell))):
        return "sample"
    if re.search(r"\d", cell):
        return "word" if any(re.search(r"\d", value) for value in rest.values) else "odd"
    if width > 1 and all(re.search(r"[\d\[]", value) for value in rest.values if value):
        return "name"
    # A cell that never comes again is odd where few others are the only one of their kind.
    alone = int((np.bincount(rest.encoded.codes) == 1).sum())
    return "odd" if role(cell) in SIDES or (len(rest) >= 4 and alone * 4 <= len(rest)) else "word"
