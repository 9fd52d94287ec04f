"""A confusion matrix: its totals, its blank cells, the names of its classes, and which way it runs."""

from avglens.errors import InputError
from avglens.metrics.dataset import Array
from avglens.reading.building.matrix import numbers_in
from avglens.reading.choices import Some
from avglens.reading.classes import loose
from avglens.reading.names import SIDES, is_index, is_total, may_be_class, role
from avglens.reading.plan import Plan, Source
from avglens.reading.sources.matrix import matrix_in
from avglens.reading.table import BLANKS, Matrix, Table


def matrix_of(table: Table) -> Matrix | None:
    """A square of numbers, with the classes on two sides, on one or on none."""
    names, columns = list(table.columns), list(table.columns.values())
    nearly_square = table.even and max(2, len(columns) / 2 - 1) <= len(table) <= len(columns) + 1
    if table.matrix or table.variables or not nearly_square:
        return table.matrix
    may_be_named = table.named and columns[0].unique
    if may_be_named and (matrix := matrix_in([names, *map(list, zip(*(one.cells() for one in columns), strict=True))])):
        return matrix
    down: list[str] = []
    for edge in (0, -1):
        names_classes = not columns[edge].numeric or is_index(names[edge])
        if len(columns) == len(table) + 1 and names_classes and columns[edge].unique:
            if table.named and not is_index(names[edge]) and set(names).isdisjoint(columns[edge].values):
                return None
            down, _ = columns.pop(edge).cells(), names.pop(edge)
    roles = set(map(role, names))
    sided = "id" in roles or (len(roles) > 1 and not roles.isdisjoint(SIDES))
    if len(columns) != len(table) or sided or not all(column.numeric for column in columns):
        return None
    across = names if table.named else down or [str(at) for at in range(len(table))]
    cells = [list(row) for row in zip(*(column.cells() for column in columns), strict=True)]
    return Matrix(down or across, across, cells)


def settle_matrix(matrix: Matrix, source: Source, plan: Plan) -> tuple[list[str], list[str], Array, Plan]:
    """The classes down and across, and the counts between them."""
    counts = numbers_in(matrix)
    if not counts.any():
        raise InputError("reading.empty", name=source.name)
    height, width, plan = _settle_totals(matrix.down, matrix.across, counts, source, plan)
    if blanks := sum(cell in BLANKS for row in matrix.cells for cell in row):
        has_totals = (height, width) != counts.shape  # they add up, as in a pivot table
        plan = plan.settle("blank_counts", ["zero"], ["zero"] if has_totals else [], count=blanks)
        plan = plan.noting("blank_counts")
    down, across, plan = _settle_names(matrix.down[:height], matrix.across[:width], bool(matrix.orientation), plan)
    at = int(down[0] == across[0] and width > 1)  # one cell off the diagonal shows what each way round means
    facts = {"cell": counts[0, at], "row": down[0], "column": across[at]}
    fits = [matrix.orientation] if matrix.orientation else []
    return down, across, counts[:height, :width], plan.settle("orientation", ("true_rows", "pred_rows"), fits, **facts)


def _settle_totals(
    down: list[str], across: list[str], counts: Array, source: Source, plan: Plan
) -> tuple[int, int, Plan]:
    """How many rows and columns are classes."""
    row_sums = len(down) > 2 and bool((counts[-1] == counts[:-1].sum(axis=0)).all())
    column_sums = bool((counts[:, -1] == counts[:, :-1].sum(axis=1)).all())
    for name, other, adds_up in ((down[-1], across, row_sums), (across[-1], down, column_sums)):
        if is_total(name) and not adds_up and not (may_be_class(name) and name in other):
            raise InputError("reading.wrong_total", total=name)
    # A class is on both axes, and hardly the sum of the others on both.
    totals = [down[-1]] if row_sums and (column_sums or down[-1] not in across) else []
    totals += [across[-1]] if column_sums and len(across) > 2 and across[-1] not in down else []
    if counts[-1, -1] and not all(map(is_total, totals)):
        plan = plan.settle("last_row", ("drop", "keep"), (), source, ask="ask_sums", row=Some(totals), count=1)
    dropped = plan.of(source).last_row == "drop"
    height = len(down) - (row_sums and (dropped or is_total(down[-1])))
    return height, len(across) - (column_sums and (dropped or is_total(across[-1]))), plan


def _settle_names(down: list[str], across: list[str], has_axes: bool, plan: Plan) -> tuple[list[str], list[str], Plan]:
    """`mid` down the side and `med` along the top are one class or two."""
    shared = {*map(loose, down)} & {*map(loose, across)}
    if not (lone := [name for name in down + across if loose(name) not in shared]):
        return down, across, plan
    if not shared and sorted(in_full := [_in_full(name, down) for name in across]) == sorted(down):
        return down, in_full, plan
    differing = [(one, other) for one, other in zip(down, across, strict=False) if loose(one) != loose(other)]
    in_step = len(down) == len(across) and 2 * len(differing) == len(lone)
    if in_step and not (shared and all(map(str.isdecimal, lone))):
        numbers, labels = [str(at) for at in range(len(down))], Some(map(" / ".join, differing))
        fits = ["position"] if numbers in (down, across) and not shared and not has_axes else []  # as pandas numbers
        plan = plan.settle("axes", ["position", "names"] if shared else ["position"], fits, labels=labels)
        if plan.axes == "position":
            names = across if down == numbers else down
            return names, names, plan.noting("spelling_merge", labels=labels)
    return down, across, plan.noting("one_axis", labels=Some(lone))


def _in_full(short: str, names: list[str]) -> str:
    """`Positive` for `Pos`, where no other name starts so."""
    found = [name for name in names if loose(name).startswith(loose(short)) and not short.isdecimal()]
    return found[0] if len(found) == 1 else short
