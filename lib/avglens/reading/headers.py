"""The top of a sheet: a title to skip, and whether a row of names follows."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from avglens.errors import InputError
from avglens.reading.choices import ASK, Reading, Some
from avglens.reading.names import count_kind, is_plain_header, role
from avglens.reading.table import BOOLEANS, Column, Table, columns_of, texts

_MOST_TITLE_ROWS = 20


def names_in(row: Sequence[str]) -> int:
    """How many kinds of usual column name a row holds. `img_7`, `no` and sentences are data."""
    cells = [cell for cell in row[:200] if len(cell.split()) <= 4 and cell.strip().lower() not in BOOLEANS]
    kinds = {
        count_kind(cell) or role(cell) for cell in cells if role(cell) in ("true", "pred") or not re.search(r"\d", cell)
    }
    if "pred" in kinds and any(cell.strip().lower() == "true" for cell in row):
        kinds.add("true")
    return len(kinds - {""})


def title_rows(rows: list[list[str]], reading: Reading) -> int:
    """Count the rows above the table: blank ones, comments, and those with too few cells."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    width = max(filled[1:], default=0)
    top = rows[:_MOST_TITLE_ROWS]
    skip = next((at for at, row in enumerate(top) if filled[at] and not row[0].startswith("# ")), 0)
    headers = [at for at, row in enumerate(top) if names_in(row) > 1 and filled[at] >= width - 1]
    if headers and all(count < filled[headers[0]] or count < 3 for count in filled[: headers[0]]):
        skip = headers[0]
    elif width > 1:
        skip = next((at for at, row in enumerate(top) if at >= skip and not _is_title(row, filled[at], width)), skip)
    elif len(rows) > skip + 2 and " " in "".join(rows[skip]).strip():
        named = next((at for at, row in enumerate(top[:5]) if names_in(row) and " " not in row[0].strip()), 0)
        skip = max(skip, named)
    if width == 1 and not any(filled[:skip]) and not (top and names_in(top[skip])):
        skip = 0  # in a list of labels a blank line may be a sample
    skip = reading.decide("skip_rows", {count: count for count in range(max(min(len(top), 10), skip + 1))}, skip)
    if any(filled[:skip]):
        reading.note("title", count=skip)
    return int(skip)


def _is_title(row: list[str], filled: int, width: int) -> bool:
    text = "".join(row).strip()
    return not filled or (filled == 1 and (len(row) == 1 or width > 2 or " " in text or ":" in text))


def headed(columns: list[Column], reading: Reading) -> Table:
    columns = [column for column in columns if any(column.head) or not column.equals("").all()]
    if not columns:
        raise InputError("reading.empty", name=reading.name)
    sideways = len(columns[0]) <= 3 and len(columns) > 2 and names_in(columns[0].head) > 1
    if sideways and names_in([column.head[0] for column in columns]) < 2:
        columns = columns_of(column.head for column in columns)  # a sample a column
    first = [column.head[0] for column in columns]
    if not reading.decide("header", (True, False), _has_header(columns), row=Some(first)):
        reading.note("no_header")
        return Table([Column(str(at), column.cells) for at, column in enumerate(columns, 1)], False, reading)
    twice = [name for name, count in Counter(first).items() if count > 1 and name]
    names = [f"{name} ({at})" if name in twice or (at > 1 and not name) else name for at, name in enumerate(first, 1)]
    table = Table([Column(name, column.cells[1:]) for name, column in zip(names, columns, strict=True)], True, reading)
    # Files that were joined end to end repeat their header.
    return table.without(table.all_equal(first)) if names_in(first) else table


def _is_odd(cell: str, rest: list[str], column: Column) -> bool:
    """A first cell that never comes again is odd where few other cells are the only one of their kind."""
    if min(Counter(rest).values()) > 1:
        return True
    alone = int((np.bincount(column.encoded.codes) == 1).sum())
    return alone * 5 <= len(column) and not column.equals(cell).any()


def _has_header(columns: list[Column]) -> object:
    first = [column.head[0] for column in columns]
    numbers = Column("", texts(first)).numbers()
    if names_in(first) > 1 and any(map(is_plain_header, first)):
        return True
    body = [Column("", column.cells[1:]) for column in columns]
    counted = [cell for cell in first if cell]
    if counted == [str(at) for at in range(len(counted))] and len(body[0]):  # pandas numbers unnamed columns
        unnamed_index = not first[0] and all(body[0].head) and len(set(body[0].head)) == len(body[0].head)
        if unnamed_index or (len(counted) > 2 and all(column.gridlike for column in body)):
            return True
        if len(counted) == len(body) and not any(
            column.numeric or cell in column.head for cell, column in zip(first, body, strict=True)
        ):
            return True if len(body[0]) > 10 else ASK
    novel = []
    for cell, number, column in zip(first, numbers, body, strict=True):
        rest = [other for other in column.head if other]
        if cell and (np.isnan(number) or (cell.lower() == "true" and not column.numeric)) and cell[0] not in "[{(":
            parts = {part.strip() for other in rest for part in [other, *re.split("[,;|]", other)]}
            if cell in parts or re.split("[,;|]", cell)[0] in parts:
                return False
            shaped = rest and all(re.search(r"[\d\[]", other) for other in rest) and not re.search(r"\d", cell)
            if is_plain_header(cell) or column.numeric or (shaped and len(columns) > 1):
                return True
            suggestive = role(cell) in ("true", "pred", "label") and not re.search(r"\d", cell)
            novel.append(suggestive or (len(rest) >= 4 and _is_odd(cell, rest, column)))
    if len(columns) > 2 and not first[0] and counted == [cell for cell in body[0].head if cell]:
        return True  # the same classes along the top and down the side
    if {"true", "pred"} <= set(map(role, first)) and names_in(first) > 1:
        return True
    return ASK if novel and all(novel) else False
