"""From one table or two to Data."""

import re
from dataclasses import replace
from itertools import repeat
from pathlib import PurePath

import numpy as np

from avglens.errors import InputError
from avglens.reading import limits, summaries
from avglens.reading.arguments import align_weights, with_arguments, without_weights
from avglens.reading.assembly import assembled
from avglens.reading.cells import bracketed
from avglens.reading.choices import ASK, Reading, Sentence
from avglens.reading.columns import id_column, likely_id, pick_both, pick_one
from avglens.reading.data import Data, RowNames
from avglens.reading.delimited import BRACKETED
from avglens.reading.joining import joined, without_gaps, without_padding
from avglens.reading.keys import id_columns, with_compound_id
from avglens.reading.matrices import squared_up
from avglens.reading.names import role
from avglens.reading.sides import sides_of
from avglens.reading.table import Table


def interpret(tables: list[Table], reading: Reading) -> Data:
    reading.previews.extend(table.preview() for table in tables)
    tables = _without_blank_rows(tables, reading)
    for table in tables:
        limits.check("rows", len(table))
        if not len(table):
            raise InputError("reading.empty", name=table.reading.name)
    data = (
        _from_one(squared_up(summaries.spread(tables[0])), reading)
        if len(tables) == 1
        else _from_samples(tables, reading)
    )
    data = with_arguments(data, reading)
    layout = reading.choices["layout"].value if "layout" in reading.choices else "samples"
    choices = list(reading.choices.values())
    return replace(data, layout=layout, choices=choices, previews=reading.previews, _notes=reading.notes)


def _from_one(table: Table, reading: Reading) -> Data:
    if table.settled:
        return _from_samples([table], reading)
    possible = summaries.layouts(table)
    if any(role(column.name) == "id" and len(set(column.head)) < len(column.head) for column in table.columns):
        possible.append("pairs")
    layout = reading.decide("layout", possible, possible[0]) if len(possible) > 1 or reading.given("layout") else ""
    if layout == "confusion":
        return Data(summaries.from_confusion(table, reading))
    if layout == "counts":
        return Data(summaries.from_counts(table, reading))
    if layout == "samples" and "pairs" in possible:
        reading.note("repeated_ids")
    return _from_samples([table], reading)


def _from_samples(tables: list[Table], reading: Reading) -> Data:
    whole = list(map(_without_total, tables))
    tables = list(map(without_weights, whole))
    if len(tables) == 1:
        true_ids = pred_ids = None if tables[0].settled else id_column(tables[0], likely_id(tables[0]))
        true, pred = pick_both(tables[0], true_ids)
    else:
        names = {"first": tables[0].reading.name, "second": tables[1].reading.name}
        order = {
            swap: Sentence("swap.truth_in", name=table.reading.name)
            for swap, table in zip((False, True), tables, strict=True)
        }
        if reading.decide("swap", order, _swapped(tables, reading), **names):
            tables, whole = tables[::-1], whole[::-1]
            reading.note("swapped")
        tables = with_compound_id(tables, reading)
        true_ids, pred_ids = id_columns(*tables)
        true = pick_one(tables[0], true_ids)
        pred = pick_one(tables[1], pred_ids, true)
        if (true_ids is None) != (pred_ids is None):
            reading.note("in_order")
    reading.as_text = (true.table.reading.side, true.name) in reading.quoted
    sides = sides_of(true, pred, reading)
    if sides[0].size != len(true.columns[0]):  # sequences, taken apart: an id no longer names one sample
        true_ids = pred_ids = None
    rows = without_padding(*joined(*sides, true_ids, pred_ids, reading), reading)
    align_weights(true_ids, pred_ids, whole[-1], reading)
    true_side, pred_side, ids = without_gaps(*rows, reading)
    dataset, scores = assembled(true_side, pred_side, pred.name, reading)
    return Data(dataset if ids is None else replace(dataset, row_names=RowNames(ids)), scores=scores)


def _without_total(table: Table) -> Table:
    """A spreadsheet often ends in a row of totals, which would pass for a sample with classes of its own."""
    first = table.columns[0]
    if len(table.columns) < 2 or any(len(column) != len(first) for column in table.columns):
        return table
    last = str(first.cells[-1].as_py()).strip()
    if (
        last.lower().rstrip(":") not in (*summaries.TOTALS, "accuracy", "mean", "准确率")
        or first.equals(last).sum() > 1
    ):
        return table
    drop = table.reading.decide("last_row", ("drop", "keep"), cell=last) == "drop"
    return table.without(first.equals(last) & drop)


def _swapped(tables: list[Table], reading: Reading) -> object:
    first, second = map(_says, tables)
    forwards, backwards = (first == "true") + (second == "pred"), (first == "pred") + (second == "true")
    if reading.ordered:
        return backwards == 2 or (ASK if backwards > forwards else False)
    return ASK if forwards == backwards else backwards > forwards


def _says(table: Table) -> str:
    """The side that a table's columns, or else its file name, claim."""
    roles = {role(column.name) for column in table.columns} & {"true", "pred"}
    return roles.pop() if len(roles) == 1 else role(PurePath(str(table.reading.name)).stem)


def _without_blank_rows(tables: list[Table], reading: Reading) -> list[Table]:
    """A blank row is only spacing, unless labels are all that a row holds and a sample may have none."""
    if any(len(set(map(len, table.columns))) > 1 for table in tables):
        return tables
    blanks = [table.all_equal(repeat("")) for table in tables]
    if not any(blank.any() for blank in blanks):
        return tables
    filled = [table.without(blank) for table, blank in zip(tables, blanks, strict=True)]
    columns = [column for table in filled for column in table.columns]
    cells = [
        BRACKETED.sub("_", cell)
        for column in columns
        if not (bracketed(column) or column.numeric)
        for cell in column.head
    ]
    lists = any(re.search("[,;|]", cell) for cell in cells) and len(tables) == 2
    gaps = any("" in column.head for column in columns)
    misaligned = len(tables) == 2 and len(tables[0]) == len(tables[1]) and not np.array_equal(blanks[0], blanks[1])
    default = ASK if len(columns) == 2 and (lists or gaps or misaligned) else "skip"
    count = sum(int(blank.sum()) for blank in blanks)
    if reading.decide("blank_rows", ("skip", "keep"), default, count=count) == "keep":
        return tables
    reading.note("blank_rows", count=count)
    return filled
