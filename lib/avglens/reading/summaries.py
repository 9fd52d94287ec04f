"""Input that is already counted: a confusion matrix, or TP, FP and FN for each label."""

import re
from dataclasses import replace

import numpy as np

from avglens.errors import InputError
from avglens.metrics.dataset import Array, Dataset
from avglens.reading import limits
from avglens.reading.cells import bracketed, lists_of, numbers_of, parsed
from avglens.reading.choices import ASK, Reading
from avglens.reading.classes import classes_of
from avglens.reading.headers import headed, names_in
from avglens.reading.names import affixes, count_kind, mentions, role
from avglens.reading.records import text_of
from avglens.reading.table import Column, Table, columns_of, numbered, trimmed

TOTALS = ("all", "total", "totals", "sum", "合计", "总计")
_AVERAGES = (*TOTALS, "micro", "macro", "micro avg", "macro avg", "weighted avg", "overall")
_COUNTS = ("tp", "fp", "fn")


def spread(table: Table) -> Table:
    """A lone list of equal rows is a table in its own right."""
    if len(table.columns) > 1 or not bracketed(column := table.columns[0]):
        return table
    lists = lists_of(column)
    if not lists.rectangular:
        return table
    items, width = lists.items, int(lists.lengths[0])
    limits.check_table(len(column), width)
    if bracketed(items):
        if width != 2 or any(len(parsed(cell)) != 2 for cell in items.head):
            raise InputError("reading.deep", name=table.reading.name, column=column.name)
        # multilabel_confusion_matrix: [[TN, FP], [FN, TP]] for each label
        cells = [text_of(count) for cell in items.cells.to_pylist() for count in parsed(cell)]
        columns = columns_of(cells[at : at + 4] for at in range(0, len(cells), 4))
        names = ("tn", "fp", "fn", "tp")
        return replace(
            table, columns=[Column(*pair) for pair in zip(names, (c.cells for c in columns), strict=True)], named=True
        )
    columns = numbered(items.cells[at::width] for at in range(width))
    return headed(columns, table.reading) if names_in(items.head[:width]) > 1 else Table(columns, False, table.reading)


def layouts(table: Table) -> list[str]:
    """The layouts that one table could have, likeliest first."""
    if {count_kind(column.name) for column in table.columns}.issuperset(_COUNTS):
        return ["counts", "samples"]
    if len(table) > limits.LIMITS["labels"] + 2 or len(set(map(len, table.columns))) > 1:
        return ["samples"]
    names, body = _matrix_parts(table)
    if names is not None and table.named and len(body) > 1:
        scores = any(column.fractional for column in body)
        if scores and all(role(column.name) == "score" for column in body):
            return ["samples"]
        top, side = ({name.lower() for name in _bare(labels)[0]} for labels in ([c.name for c in body], names.head))
        if len(top & side) * 2 >= len(top) and len(side) == len(names.head) and any(c.numeric for c in body):
            return ["confusion", "samples"]
        if scores:
            return ["samples"]
    if len(body) < 2 or len(body) != len(table) or any(np.isnan(column.numbers()).any() for column in body):
        return ["samples"]
    sided = {role(column.name) for column in body} >= {"pred"} and len({role(column.name) for column in body}) > 1
    return (
        ["samples", "confusion"]
        if sided or all(c.gridlike and not c.fractional for c in body)
        else ["confusion", "samples"]
    )


def from_confusion(table: Table, reading: Reading) -> Dataset:
    names, body = _matrix_parts(table)
    corner, axis = names.name if names is not None and table.named else "", ""
    rows = None if names is None else trimmed(names.cells).to_pylist()
    if rows and not any(column.head[0] for column in body):  # pd.crosstab names the rows on a line of their own
        axis, rows, body = rows[0], rows[1:], [Column(column.name, column.cells[1:]) for column in body]
    matrix = np.column_stack([_counts(column, reading) for column in body])
    top = [column.name for column in body] if table.named else None
    if rows and rows[-1].lower() in TOTALS and (matrix[-1] == matrix[:-1].sum(axis=0)).all():
        rows, matrix = rows[:-1], matrix[:-1]
    if top and top[-1].lower() in TOTALS and (matrix[:, -1] == matrix[:, :-1].sum(axis=1)).all():
        top, matrix = top[:-1], matrix[:, :-1]
    numbers = [str(at) for at in range(len(matrix))]
    (rows, row_mark), (top, top_mark) = _bare(rows or top or numbers), _bare(top or rows or numbers)
    if (len(rows), len(top)) != matrix.shape or {*map(str.lower, rows)}.isdisjoint(map(str.lower, top)):
        raise InputError("reading.matrix_names")
    said = {role(axis or row_mark), {"pred": "true", "true": "pred"}.get(role(corner if axis else top_mark), "")}
    said = said & {"true", "pred"} if row_mark != top_mark or axis else set()
    default = f"{said.pop()}_rows" if len(said) == 1 else ASK
    orientation = reading.decide("orientation", ("true_rows", "pred_rows"), default)
    reading.note(orientation)
    reading.note("confusion")
    limits.check("rows", matrix.sum(dtype=float))
    if not matrix.any():
        raise InputError("reading.empty", name=reading.name)
    label_of = classes_of([*rows, *top], reading)
    position = {label: at for at, label in enumerate(dict.fromkeys(label_of.values()))}
    cells = np.nonzero(matrix)
    down, across = (
        np.array([position[label_of[name]] for name in labels]).take(at).repeat(matrix[cells])
        for labels, at in zip((rows, top), cells, strict=True)
    )
    return Dataset(*((down, across) if orientation == "true_rows" else (across, down)), tuple(position))


def from_counts(table: Table, reading: Reading) -> Dataset:
    """Each label's counts are stacked in made-up rows, which gives every figure that reads columns only."""
    others = [column for column in table.columns if not count_kind(column.name)]
    named = [c for c in others if not c.numeric or role(c.name) in ("label", "id", "name") or not c.name]
    named.sort(key=lambda column: column.numeric)
    names = trimmed(named[0].cells).to_pylist() if named else [str(at) for at in range(len(table))]
    by_kind = {count_kind(column.name): column for column in table.columns}
    counts = [_counts(by_kind[kind], reading) for kind in _COUNTS]
    if any(len(column) != len(names) for column in counts):
        raise InputError("reading.count_lengths")
    kept = [at for at, name in enumerate(names) if name.lower() not in _AVERAGES]
    if len(kept) < len(names):
        reading.note("totals")
    label_of = classes_of((names[at] for at in kept), reading)
    classes = tuple(label_of[names[at]] for at in kept)
    if not classes or len(set(classes)) < len(classes):
        raise InputError("reading.count_lengths")
    tp, fp, fn = (column[kept] for column in counts)
    size = max(1, int((tp + fp + fn).max()))
    limits.check_grid(size, len(classes))
    row = np.arange(size)[:, None]
    reading.note("counts", count=len(classes))
    return Dataset(row < tp + fn, (row >= fn) & (row < tp + fn + fp), classes, rows_known=False)


def _matrix_parts(table: Table) -> tuple[Column | None, list[Column]]:
    """The column of class names, if there is one, and the columns of counts."""
    first, *rest = table.columns
    corner = table.named and (not first.name or any(mentions(first.name, side) for side in ("true", "pred", "label")))
    corner = corner and (len(rest) >= len(table) - 1 or any(column.name in first.head for column in rest))
    return (first, rest) if not first.numeric or (corner and len(rest) > 1) else (None, table.columns)


def _bare(names: list[str]) -> tuple[list[str], str]:
    """`Actual cat` and `Actual dog` are cat and dog, with the mark `Actual *`."""
    found = [dict(affixes(name)) for name in names]
    for pattern in found[0] if found else ():
        if all(pattern in labels for labels in found):
            return [labels[pattern] for labels in found], pattern
    return names, ""


def _counts(column: Column, reading: Reading) -> Array:
    if thousands := next((cell for cell in column.head if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", cell)), None):
        raise InputError("reading.not_count", column=column.name, row=column.head.index(thousands) + 1, cell=thousands)
    numbers = numbers_of(column, reading)
    if (bad := (numbers < 0) | (numbers % 1 > 0)).any():
        raise InputError("reading.not_count", column=column.name, row=bad.argmax() + 1, cell=f"{numbers[bad][0]:g}")
    limits.check("rows", numbers.max(initial=0))
    return numbers.astype(np.int64)
