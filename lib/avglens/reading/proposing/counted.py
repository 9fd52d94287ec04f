"""Whether one table holds samples, a confusion matrix, or TP, FP and FN."""

from dataclasses import replace

import numpy as np

from avglens.errors import InputError
from avglens.reading import limits
from avglens.reading.cells import Lists
from avglens.reading.choices import Some
from avglens.reading.column import Column, number_of
from avglens.reading.lists import written_lists
from avglens.reading.names import SIDES, count_kind, is_index, is_total, names_in, role, words
from avglens.reading.plan import Plan, Source
from avglens.reading.sources.matrix import matrix_in
from avglens.reading.table import Matrix, Table, numbered


def spread(table: Table) -> Table:
    """A lone list of equal rows is a table in its own right, unless it is named as one side."""
    if len(table.columns) > 1:
        return table
    ((name, column),) = table.columns.items()
    lists = written_lists(column, table.source)
    is_side = role(name) in SIDES and not {"matrix", "mat", "cm"} & set(words(name).split())
    if lists is None or lists.width < 2 or is_side:
        return table
    if isinstance(inner := lists.items, Lists):
        if (lists.width, inner.width) != (2, 2):
            raise InputError("reading.deep", name=table.source.name, column=name)
        kinds = ("tn", "fp", "fn", "tp")  # as in multilabel_confusion_matrix
        columns = {kind: inner.items.take(slice(at, None, 4)) for at, kind in enumerate(kinds)}
        return replace(table, columns=columns, named=True, may_have_header=False)
    if len(lists) == 2 < lists.width:  # a list for each side
        sides = (lists.items.take(slice(start, start + lists.width)) for start in (0, lists.width))
        return replace(table, columns=numbered(sides), named=False, may_have_header=False)
    limits.check_table(len(lists), lists.width)
    columns = numbered(lists.items.take(slice(at, None, lists.width)) for at in range(lists.width))
    headed = names_in(lists.items.cells(slice(min(lists.width, 200)))) > 1
    return replace(table, columns=columns, named=False, variables=False, may_have_header=headed)


def settle_layout(table: Table, plan: Plan) -> Plan:
    options, fits = ["samples"], ["samples"]
    if {count_kind(name) for name in table.columns} >= {"tp", "fp", "fn"}:
        # Beside labels, such columns only mark each sample's outcome, perhaps above their totals.
        sides = {role(name) for name in table.columns if not count_kind(name)} >= {"true", "pred"}
        marks = sides and all(
            column.take(slice(-1)).binary for name, column in table.columns.items() if count_kind(name)
        )
        options, fits = ["counts", "samples"], ["samples" if marks else "counts"]
    elif matrix := matrix_of(table):
        options = ["confusion", "samples"]
        if table.matrix or not all(
            cell.lower() in ("0", "1", "0.0", "1.0", "true", "false") for row in matrix.cells for cell in row
        ):
            fits = ["confusion"]
    elif any(role(name) == "id" and not column.unique for name, column in table.columns.items()):
        options.append("pairs")
    if len(options) == 1 and plan.answer("layout") is None:
        return plan
    plan = plan.settle("layout", options, fits)
    return plan.noting("repeated_ids") if plan.layout == "samples" and "pairs" in options else plan


def matrix_of(table: Table) -> Matrix | None:
    """A square of numbers, with the classes on two sides, on one or on none."""
    if table.matrix or table.scored or not table.even or not 2 <= len(table) <= len(table.columns) + 1:
        return table.matrix
    if table.variables or any(isinstance(column, Lists) for column in table.columns.values()):
        return None
    names, columns = list(table.columns), list(table.columns.values())
    rows = [list(row) for row in zip(*(column.cells() for column in columns), strict=True)]
    if table.named and (matrix := matrix_in([names, *rows])):
        return matrix
    down: list[str] = []
    for edge in (0, -1):
        if len(columns) == len(table) + 1 and _names_classes(names[edge], columns[edge]):
            down = columns.pop(edge).cells()
            corner = names.pop(edge)
    sided = table.named and len(set(map(role, names))) > 1 and any(role(name) in SIDES for name in names)
    sided = sided or (table.named and role(names[0]) == "id")
    if len(columns) != len(table) or sided or not all(column.numeric for column in columns):
        return None
    if table.named and down and set(down).isdisjoint(names) and not is_index(corner):
        return None
    across = names if table.named else down or [str(at) for at in range(len(table))]
    down = across if table.named and set(down).isdisjoint(names) else down or across
    return Matrix(down, across, [list(row) for row in zip(*(column.cells() for column in columns), strict=True)])


def _names_classes(name: str, column: Column) -> bool:
    return column.unique and (not column.numeric or is_index(name))


def settle_matrix(matrix: Matrix, source: Source, plan: Plan) -> Plan:
    numbers = np.array([list(map(number_of, row)) for row in matrix.cells])
    named_totals = any(map(is_total, [matrix.down[-1], matrix.across[-1]]))
    sums = (numbers[-1] == numbers[:-1].sum(axis=0)).all() and (numbers[:, -1] == numbers[:, :-1].sum(axis=1)).all()
    if sums and not named_totals and min(numbers.shape) > 2 and numbers[-1, -1]:
        plan = plan.settle(
            "last_row", ("drop", "keep"), (), source, ask="ask_matrix", row=Some(matrix.cells[-1], 4), count=1
        )
    # One cell off the diagonal shows what each way round means.
    row_at, column_at = (0, 1) if matrix.down[0] == matrix.across[0] else (0, 0)
    facts = {"cell": matrix.cells[row_at][column_at], "row": matrix.down[row_at], "column": matrix.across[column_at]}
    fits = [matrix.orientation] if matrix.orientation else []
    if not np.isnan(numbers).any() and (numbers % 1).any():
        fits = ["true_rows"]  # rates are refused either way round
    return plan.settle("orientation", ("true_rows", "pred_rows"), fits, **facts)
