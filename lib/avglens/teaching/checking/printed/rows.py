"""A table's cells as label rows and summary rows of numbers."""

import math
import re
from typing import NamedTuple

from avglens.errors import InputError
from avglens.teaching.checking.printed.header import Cells
from avglens.teaching.checking.printed.names import METRICS, SUPPORT, row_kind
from avglens.teaching.checking.printed.numbers import Number, is_number, read_number
from avglens.teaching.checking.printed.tables import Table

_SCORES = (*METRICS[:SUPPORT], "accuracy")
_AVERAGES = ("micro", "macro", "weighted", "samples")
_MOST_SUMMARIES = 16


class PrintedRow(NamedTuple):
    place: int
    row: str  # label, accuracy, micro, macro, weighted or samples
    name: str
    numbers: tuple[Number | None, ...]  # precision, recall, F1 and support; a lone accuracy stands under F1
    repeats_accuracy: bool = False  # a DataFrame of the report's dict prints accuracy under support too

    def metric(self, column: int) -> str:
        is_accuracy = self.row == "accuracy" and (column < SUPPORT or self.repeats_accuracy)
        return "accuracy" if is_accuracy else METRICS[column]


def printed_rows(table: Table) -> list[PrintedRow]:
    """A row that says only "average" keeps that as its kind."""
    kinds = _kinds(table.rows)
    if "label" not in kinds:
        raise InputError("printed.refusal.no_labels")
    named = [kind for kind in kinds if kind in _AVERAGES]
    if len(named) > len(set(named)):
        raise InputError("printed.refusal.several")
    scores = [cell for row in table.rows for metric, cell in row.by_metric.items() if metric in _SCORES]
    thousands = "." if any("," in cell for cell in scores) else ","
    percent = _in_percent(table)
    # A spreadsheet prints 1.00 as 1, which does not make it a rounding of 0.6.
    least = min((len(match[1]) for cell in scores if (match := re.search(r"[.,](\d+)", cell))), default=0)
    return [_row(at, kinds[at], cells, percent, thousands, least) for at, cells in enumerate(table.rows)]


def _row(place: int, kind: str, cells: Cells, percent: set[str], thousands: str, least: int) -> PrintedRow:
    texts = dict.fromkeys(METRICS, "") | cells.by_metric
    scores = [read_number(texts[metric], percent=metric in percent) for metric in METRICS[:SUPPORT]]
    support = read_number(texts["support"], thousands=thousands)
    repeats = False
    if kind == "accuracy":
        if "accuracy" in texts:
            scores[-1] = _accuracy(texts["accuracy"], percent)
        elif support and (support.value <= 1 or support.text in [score.text for score in scores if score]):
            # Cast to whole numbers, the copy under support says nothing.
            repeats = not support.text.isdecimal()
            support = _accuracy(support.text, percent) if repeats else None
    if support and math.isnan(support.value):
        support = None
    scores = [s._replace(decimals=least) if s and s.text in ("0", "1") and not s.percent else s for s in scores]
    return PrintedRow(place, kind, cells.name, (*scores, support), repeats)


def _accuracy(cell: str, percent: set[str]) -> Number | None:
    """It often has a scale of its own: 0.80 among percentages."""
    return read_number(cell, percent=bool(percent) and _size(cell) > 1)


def _in_percent(table: Table) -> set[str]:
    """The columns of percentages. A single 7.3 among fractions is a wrong number, not one of them."""
    above_one = {
        metric: [size > 1 for row in table.rows if (size := _size(row.by_metric.get(metric, ""))) > 0]
        for metric in METRICS[:SUPPORT]
    }
    whole_table = _most([above for column in above_one.values() for above in column])
    marked = {kind for heading, kind in table.header.figures if "%" in heading} if table.header else set()
    return {
        metric
        for metric, column in above_one.items()
        if (whole_table and any(column)) or (len(column) > 1 and _most(column)) or (metric in marked and any(column))
    }


def _most(flags: list[bool]) -> bool:
    return 2 * sum(flags) > len(flags)


def _size(cell: str) -> float:
    number = read_number(cell.removesuffix("%"))
    return number.value if number else 0


def _kinds(rows: list[Cells]) -> list[str]:
    kinds = [row_kind(row.name) for row in rows]
    summaries = [at for at, kind in enumerate(kinds) if kind != "label"]
    if len(summaries) > _MOST_SUMMARIES:
        raise InputError("printed.refusal.several")
    classes = {at for at in summaries if _is_class(rows, kinds, at)}
    return ["label" if at in classes else kind for at, kind in enumerate(kinds)]


def _is_class(rows: list[Cells], kinds: list[str], at: int) -> bool:
    """A class may be called "Average", "macro" or "accuracy". The rows around it tell."""
    row, kind, later = rows[at], kinds[at], kinds[at + 1 :]
    if len(row.name.split()) > 1 or "accuracy" in row.by_metric:
        return False
    support = row.by_metric.get("support", "")
    averages = [other for other, its in zip(rows[at + 1 :], later, strict=True) if its in _AVERAGES]
    is_total = at > 0 and bool(support) and support in [other.by_metric.get("support") for other in averages]
    if kind == "accuracy":
        return kind in later or ("micro" in later and not is_total)
    if {"macro avg", "weighted avg"} <= {other.name for other in rows}:
        return bool(averages)
    if kind != "average" or sum(map(is_number, row.by_metric.values())) < 2:
        return kind in later
    supports = [other.by_metric.get("support", "") for other, its in zip(rows, kinds, strict=True) if its == "label"]
    too_few = support.isdecimal() and any(other.isdecimal() and int(other) > int(support) for other in supports)
    return too_few or (at > 0 and "label" in later) or (bool(averages) and not is_total)
