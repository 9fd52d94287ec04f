"""Whether the first row of a sheet holds names or a sample."""

import math
import re
from dataclasses import replace

from avglens.reading.choices import Some
from avglens.reading.column import MISSING, Column, number_of
from avglens.reading.lists import possible_labels
from avglens.reading.names import is_plain, names_in
from avglens.reading.plan import Plan
from avglens.reading.table import Table, named

_EITHER = [True, False]


def settle_headers(tables: list[Table], plan: Plan) -> tuple[list[Table], Plan]:
    bodies = [table.take(slice(1, None)) for table in tables]
    fits = [
        _fits(table, body) if table.may_have_header else [False] for table, body in zip(tables, bodies, strict=True)
    ]
    result = list(tables)
    for at, (table, body) in enumerate(zip(tables, bodies, strict=True)):
        if not table.may_have_header:
            continue
        first = table.row(0)
        if len(tables) == 2 and fits[at] == _EITHER and len(other := fits[1 - at]) == 1:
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
    if not len(body) or (names_in(first) > 1 and any(map(is_plain, first))):
        return [names_in(first) > 1 or any(map(is_plain, first))]
    if not first[0] and len(first) > 1 and all(first[1:]) and columns[0].unique:
        return [True]  # pandas leaves the index without a name
    if _is_numbering(first):
        return _fits_of_numbering(first, columns, table)
    values = {value for column in columns if not column.numeric and not column.varied for value in column.values}
    labels = possible_labels(*values)
    verdicts = {_verdict(cell, column, labels) for cell, column in zip(first, columns, strict=True)}
    if "name" in verdicts:
        return _EITHER if "sample" in verdicts and not any(map(is_plain, first)) else [True]
    if "sample" in verdicts or "new" not in verdicts or ("" in verdicts and first[1:2] != ["0"]):
        return [False]
    # Different cells that occur nowhere else, above columns in which the classes come again, are names.
    strangers = verdicts == {"new"} and len(set(first)) == len(first) > 1 and 2 * len(values) <= len(body) * len(first)
    return [True] if strangers else _EITHER


def _is_numbering(first: list[str]) -> bool:
    """pandas numbers the columns that have no names: 0, 1, 2."""
    return first == [str(at) for at in range(len(first))]


def _fits_of_numbering(first: list[str], columns: list[Column], table: Table) -> list[bool]:
    if len(first) > 2 and all(column.gridlike for column in columns):
        return [True]
    if len(table) > 10 and not any(column.numeric or column.equals("0").any() for column in columns):
        return [True]
    return [False] if len(table.columns) == 1 and not table.source.side else _EITHER  # one side, either way


def _verdict(cell: str, rest: Column, labels: set[str]) -> str:
    """What a first cell is, beside the rest of its column: "name", "sample" or "new"; or "" for a number."""
    is_word = cell.isalpha() and not rest.binary if rest.numeric else cell.lower() == "true"  # `yes` may stand for 1
    if not cell or not (math.isnan(number_of(cell)) or is_word):
        return ""
    if rest.numeric:
        return "new" if cell.lower() in MISSING else "name"
    if cell[0] in "[{(" or not labels.isdisjoint(possible_labels(cell)):
        return "sample"
    if re.search(r"\d", cell) and re.sub(r"\d+", "0", cell) == re.sub(r"\d+", "0", rest.cell(0)):
        return "sample"  # `img_1.jpg` above `img_2.jpg`
    coded = all(re.search(r"[\d\[]", value) for value in rest.cells(slice(200)) if value)
    return "name" if is_plain(cell) or (coded and not re.search(r"\d", cell)) else "new"
