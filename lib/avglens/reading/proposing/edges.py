"""Rows that may be no samples: blank ones, totals at the end, and a last row that was cut off."""

import math
import re

import numpy as np

from avglens.errors import InputError
from avglens.reading.choices import Some
from avglens.reading.column import number_of
from avglens.reading.names import is_index, is_summary, is_total, role
from avglens.reading.plan import Plan
from avglens.reading.sources.delimited import BRACKETED
from avglens.reading.table import Table

_MOST_SUMMARY_ROWS = 6


def settle_blank_rows(tables: list[Table], plan: Plan) -> tuple[list[Table], Plan]:
    """A blank row is only spacing, unless labels are all that a row holds and a sample may have none."""
    are_lists = all(table.variables or not (table.named or table.may_have_header) for table in tables)
    if are_lists or not all(table.even for table in tables):
        return tables, plan  # in a list, None is a value that is missing
    blanks = [table.rows_equal([""] * len(table.columns)) for table in tables]
    if not (count := sum(int(blank.sum()) for blank in blanks)):
        return tables, plan
    filled = [table.without_rows(blank) for table, blank in zip(tables, blanks, strict=True)]
    columns = [column for table in filled for column in table.columns.values()]
    doubtful = len(columns) == 2 and any(column.equals("").any() for column in columns)
    if len(columns) == len(tables) == 2:
        batches = (batch for column in columns if not column.numeric for batch in column.condensed.in_batches())
        cells = (BRACKETED.sub("_", cell) for batch in batches for cell in batch)
        misaligned = len(tables[0]) == len(tables[1]) and not np.array_equal(blanks[0], blanks[1])
        doubtful = misaligned or any(re.search("[,;|]", cell) for cell in cells)
    plan = plan.settle("blank_rows", ("skip", "keep"), () if doubtful else ["skip"], count=count)
    return (filled, plan.noting("blank_rows", count=count)) if plan.blank_rows == "skip" else (tables, plan)


def settle_last_row(table: Table, plan: Plan) -> tuple[Table, Plan]:
    """Such a row would pass for a sample with classes of its own."""
    if not table.even or table.variables or len(table) < 3:
        return table, plan
    backs = range(1, min(_MOST_SUMMARY_ROWS, len(table) - 1))
    count = max((back for back in backs if _is_named_summary(table, -back)), default=0)
    adds_up = _adds_up(table)
    is_sum = count or adds_up or _lacks_id(table) or _counts_words(table)
    if is_sum or table.ends_short or _is_cut_short(table):
        fits, count = ["drop"] if count == 1 and adds_up else [], count or 1
        row, ask = Some(filter(None, table.row(-count)), 4), "ask" if is_sum else "ask_cut"
        plan = plan.settle("last_row", ("drop", "keep"), fits, table.source, ask=ask, row=row, count=count)
        if plan.of(table.source).last_row == "drop":
            table = table.take(slice(-count))
            plan = plan.noting("last_row", name=table.source.name, row=row, count=count)
    first = next(iter(table.columns.values()))
    if len(table.columns) > 2 and len(table) > 5 and plan.answer("last_row", table.source) != "keep":
        # A total that is not at the end shows among row numbers or ids.
        total = next(filter(is_total, first.cells(slice(1)) if first.varied else first.values), None)
        if total and (first.numeric or first.unique):
            at = first.equals(total).argmax() + 1
            with plan.refusing():
                raise InputError("reading.total_row", name=table.source.name, row=at, cell=total)
    return table, plan


def _is_named_summary(table: Table, row: int) -> bool:
    """Its first filled cell is such as `Total` and occurs nowhere else, and no sample's text follows."""
    filled = ((cell, column) for column in table.columns.values() if (cell := column.cell(row)))
    name, column = next(filled, ("", None))
    if column is None or not is_summary(name) or column.equals(name).sum() > 1:
        return False
    return all(column.numeric or not math.isnan(number_of(cell)) or is_summary(cell) for cell, column in filled)


def _adds_up(table: Table) -> bool:
    """Whether the last row holds the sums or the means of whole numbers above it, and no class that is there too."""
    verdicts = []
    for column in table.columns.values():
        last = number_of(column.cell(-1))
        are_scores = last % 1 and number_of(column.cell(0)) % 1 > 0  # seen without reading them all
        if math.isnan(last) or are_scores or not column.numeric or (last % 1 == 0 and last < max(2, column.span[1])):
            continue
        above = column.numbers()[:-1]
        if last % 1 == 0:
            verdicts.append(last == np.nansum(above) and last > np.nanmax(above, initial=0) + (len(table.columns) < 2))
        elif not (np.floor(above) < above).any():
            verdicts.append(abs(last - np.nansum(above) / len(above)) < 0.006)
    return sum(verdicts) > 1 or (verdicts == [True] and len(table) > 5)


def _counts_words(table: Table) -> bool:
    """Whether the last row holds only numbers, and one of them is the only number among words."""
    filled = [column for column in table.columns.values() if column.cell(-1)]
    if any(math.isnan(number_of(column.cell(-1))) for column in filled):
        return False
    words = (column for column in filled if not column.numeric and not column.varied)
    return any(column.cell(-1)[0].isdigit() and np.isnan(column.numbers()[:-1]).all() for column in words)


def _lacks_id(table: Table) -> bool:
    name, column = next(iter(table.columns.items()))
    return (role(name) == "id" or is_index(name)) and not column.cell(-1) and column.equals("").sum() == 1


def _is_cut_short(table: Table) -> bool:
    """The file's last cell is the start of another in its column, and is no value of its own."""
    *others, (name, column) = table.columns.items()
    last = column.cell(-1)
    if not table.ends_open or role(name) in ("text", "id", "name") or column.equals(last).sum() > 1:
        return False
    if column.fractional:
        return last in ("", "-", "0") or last.endswith((".", "e", "e-"))
    if column.varied or any(last and other.equals(last).any() for _, other in others):
        return False
    parts = {part.strip() for value in column.values if value != last for part in re.split("[,;|]", value)}
    tail = re.split("[,;|]", last)[-1].strip()
    return tail not in parts and any(part.startswith(tail) for part in parts)
