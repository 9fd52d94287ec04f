"""Rows that may be no samples: blank ones, totals at the end, and a last row that was cut off."""

import math
import re
from itertools import repeat

import numpy as np

from avglens.errors import InputError
from avglens.reading.cells import Lists
from avglens.reading.choices import Some
from avglens.reading.column import Column, number_of
from avglens.reading.lists import BRACKETED
from avglens.reading.names import is_index, is_summary, is_total, role
from avglens.reading.plan import Plan
from avglens.reading.table import Table

_MOST_SUMMARY_ROWS = 6


def settle_blank_rows(tables: list[Table], plan: Plan) -> tuple[list[Table], Plan]:
    """A blank row is only spacing, unless labels are all that a row holds and a sample may have none."""
    if not all(table.even for table in tables):
        return tables, plan
    blanks = [table.rows_equal(repeat("")) for table in tables]
    if not (count := sum(int(blank.sum()) for blank in blanks)):
        return tables, plan
    if all(table.variables or not (table.may_have_header or table.named) for table in tables):
        return tables, plan  # in a list, None is a value that is missing
    filled = [table.without_rows(blank) for table, blank in zip(tables, blanks, strict=True)]
    columns = [column for table in filled for column in table.columns.values()]
    misaligned = len(tables) == 2 and len(tables[0]) == len(tables[1]) and not np.array_equal(blanks[0], blanks[1])
    doubtful = len(columns) == 2 and (
        misaligned or any(column.equals("").any() or (len(tables) == 2 and _has_lists(column)) for column in columns)
    )
    plan = plan.settle("blank_rows", ("skip", "keep"), () if doubtful else ["skip"], count=count)
    return (filled, plan.noting("blank_rows", count=count)) if plan.blank_rows == "skip" else (tables, plan)


def _has_lists(column: Column) -> bool:
    return not column.numeric and any(re.search("[,;|]", BRACKETED.sub("_", cell)) for cell in column.values)


def settle_last_row(table: Table, plan: Plan) -> tuple[Table, Plan]:
    """Such a row would pass for a sample with classes of its own."""
    if not table.even or table.variables or len(table) < 3:
        return table, plan
    end = [table.row(-back) for back in range(1, min(_MOST_SUMMARY_ROWS, len(table) - 1))]
    count = max((back for back, row in enumerate(end, 1) if _is_named_summary(row, table)), default=0)
    adds_up = _adds_up(table.take(slice(len(table) - count + 1)) if count > 1 else table)
    if count or adds_up or _lacks_id(table):
        ask = "ask"
    elif table.ends_short or (table.ends_open and _is_cut_short(table)):
        ask = "ask_cut"
    else:
        return table, plan
    fits, count = ["drop"] if count == 1 and adds_up else [], count or 1
    row = Some(filter(None, table.row(-count)), 4)
    plan = plan.settle("last_row", ("drop", "keep"), fits, table.source, ask=ask, row=row, count=count)
    if plan.of(table.source).last_row == "keep":
        return table, plan
    return table.take(slice(-count)), plan.noting("last_row", name=table.source.name, row=row, count=count)


def check_no_totals(table: Table) -> None:
    """A total that is not at the end shows among row numbers or ids."""
    first = next(iter(table.columns.values()))
    if table.even and len(table.columns) > 2 and not isinstance(first, Lists):
        cells = first.cells(slice(1)) if len(first) > 50_000 else first.values
        if (total := next(filter(is_total, cells), None)) and (first.numeric or first.unique) and len(first) > 5:
            raise InputError(
                "reading.total_row", name=table.source.name, row=first.equals(total).argmax() + 1, cell=total
            )


def _is_named_summary(row: list[str], table: Table) -> bool:
    """Its first filled cell is such as `Total` and occurs nowhere else, and no sample's text follows."""
    filled = [(cell, column) for cell, column in zip(row, table.columns.values(), strict=True) if cell]
    if not filled or not is_summary(filled[0][0]) or filled[0][1].equals(filled[0][0]).sum() > 1:
        return False
    return all(column.numeric or not math.isnan(number_of(cell)) or is_summary(cell) for cell, column in filled[1:])


def _adds_up(table: Table) -> bool:
    """Whether the last row holds the sums or the means of whole numbers above it, and no class that is there too."""
    verdicts = []
    for column in table.columns.values():
        if isinstance(column, Lists) or math.isnan(last := number_of(column.cell(-1))) or not column.numeric:
            continue
        if last % 1 == 0 and (last < 2 or last < column.span[1]):
            continue
        above = column.numbers()[:-1]
        if last % 1 == 0:
            verdicts.append(last == np.nansum(above) and last > np.nanmax(above, initial=0) + (len(table.columns) < 2))
        elif not (np.floor(above) < above).any():
            verdicts.append(abs(last - np.nansum(above) / len(above)) < 0.006)
    return sum(verdicts) >= min(2, len(verdicts) or 1) and (sum(verdicts) > 1 or len(table) > 5)


def _lacks_id(table: Table) -> bool:
    name, column = next(iter(table.columns.items()))
    is_id = role(name) == "id" or is_index(name)
    return is_id and len(table.columns) > 1 and not column.cell(-1) and column.equals("").sum() == 1


def _is_cut_short(table: Table) -> bool:
    """The file's last cell is the start of another in its column, and is no value of its own."""
    name, column = list(table.columns.items())[-1]
    last = column.cell(-1)
    if role(name) in ("text", "id", "name") or column.equals(last).sum() > 1:
        return False
    if column.fractional:
        return last in ("", "-") or last.endswith((".", "e", "e-")) or last == "0"
    if column.varied or any(
        last and other.equals(last).any() for other in table.columns.values() if other is not column
    ):
        return False
    parts = {part.strip() for value in column.values if value != last for part in re.split("[,;|]", value)}
    tail = re.split("[,;|]", last)[-1].strip()
    return tail not in parts and any(part.startswith(tail) for part in parts)
