"""A confusion matrix: its totals, its blank cells, the names of its classes, and which way it runs."""

from avglens.errors import InputError
from avglens.locales import Message
from avglens.metrics.dataset import Array
from avglens.reading.building.matrix import numbers_in
from avglens.reading.choices import Some
from avglens.reading.classes import loose
from avglens.reading.column import Column, number_of
from avglens.reading.names import SIDES, is_index, is_plain, is_rate, is_total, may_be_class, role
from avglens.reading.picks import MOST_OPTIONS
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
    if not all(column.numeric for column in columns):
        return None
    whole = not any(column.fractional or column.span[0] < 0 for column in columns)
    has_extra = len(columns) == len(table) + 1 and whole
    has_extra = has_extra and (table.named or len(table) > 2 or are_six_counts(*columns))
    if not has_extra and (table.named or len(table) > 2) and _starts_with_counts(columns):
        has_extra = whole = True
    if (len(columns) != len(table) and not has_extra) or _head_samples(names, whole):
        return None
    across = names if table.named else down or _numbers(len(columns))
    cells = [list(row) for row in zip(*(column.cells() for column in columns), strict=True)]
    return Matrix([] if has_extra else down or across, across, cells)


def _starts_with_counts(columns: list[Column]) -> bool:
    """A square of more different whole numbers than classes and ids would be, and one or two columns after it."""
    square = columns[: len(columns[0])]
    if len(columns) - len(square) not in (1, 2) or any(one.fractional or one.span[0] < 0 for one in square):
        return False
    return len({cell for column in square for cell in column.values}) > len(square) + 1


def are_six_counts(*columns: Column) -> bool:
    """Two rows of three numbers in which hardly any comes twice, as classes would."""
    cells = [cell for column in columns for cell in column.cells(slice(7))]
    return len(cells) == 6 and len(set(cells)) > 4 and all(map(str.isdecimal, cells))


def _head_samples(names: list[str], are_counts: bool) -> bool:
    """Over what may be counts, one name such as `y`, `real` or `key` is more likely a class."""
    roles = set(map(role, names))
    if not are_counts or ({"true", "label"} & roles and {"pred", "score"} & roles):
        return "id" in roles or (len(roles) > 1 and not roles.isdisjoint(SIDES))
    firm = {role(name) for name in names if is_plain(name) and name.lower() != "true"}
    return "id" in firm or (len(roles) > 1 and not firm.isdisjoint(("true", "pred")))


def _numbers(count: int) -> list[str]:
    return [str(at) for at in range(count)]


def settle_matrix(matrix: Matrix, source: Source, plan: Plan) -> tuple[list[str], list[str], Array, Plan]:
    """The classes down and across, and the counts between them."""
    matrix, plan = _settle_extra_column(matrix, plan)
    matrix, plan = _settle_rows_of_rates(matrix, source, plan)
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


def _settle_extra_column(matrix: Matrix, plan: Plan) -> tuple[Matrix, Plan]:
    """More columns than there are unnamed rows, or some that have no row and hold rates or remarks."""
    down, across = matrix.down, matrix.across
    if not down and is_total(across[-1]) and len(across) == len(matrix.cells) + 1:
        return matrix._replace(down=across[:-1]), plan
    choices, ask = _columns_without_counts(matrix) if down else _columns_too_many(matrix)
    if not choices:
        return matrix, plan
    unnamed = across == _numbers(len(across))
    names = [Message("reading.column.numbered", number=at + 1) if unnamed else name for at, name in enumerate(across)]
    columns = {number: Some(names[at] for at in places) for number, places in choices.items()}
    options = {number: Message("reading.extra_column.drop", columns=some) for number, some in columns.items()}
    if ask != "ask_odd":
        options[0] = Message("reading.extra_column.none" if ask == "ask" else "reading.extra_column.all")
    facts = {"rows": len(matrix.cells), "count": len(across), "columns": next(iter(columns.values()))}
    plan = plan.settle("extra_column", options, (), None, ask, **facts)
    kept = [at for at in range(len(across)) if at not in choices.get(plan.extra_column, ())]
    across = _numbers(len(kept)) if unnamed and not down else [across[at] for at in kept]
    cells = [[row[at] for at in kept] for row in matrix.cells]
    return matrix._replace(down=down or across[: len(cells)], across=across, cells=cells), plan


def _columns_too_many(matrix: Matrix) -> tuple[dict[int, list[int]], str]:
    """The columns that each answer leaves out, and the question."""
    last = len(matrix.across) - 1
    if last == len(matrix.cells):
        return {at + 1: [at] for at in range(last, -1, -1)[:MOST_OPTIONS]}, "ask"
    return {last: [last - 1, last], 1: [0, last], 2: [0, 1]}, "ask_two"


def _columns_without_counts(matrix: Matrix) -> tuple[dict[int, list[int]], str]:
    """The same where the rows have names. Rates may be whole numbers, and then only their name tells."""
    lone = _on_one_axis(matrix.across, matrix.down)
    odd = [at for at in lone if any(row[at] not in BLANKS and number_of(row[at]) % 1 != 0 for row in matrix.cells)]
    extra = sorted({*odd, *_named_like_summaries(matrix.across, lone)})
    return {extra[0] + 1: extra} if extra else {}, "ask_odd" if odd == extra else "ask_rates"


def _on_one_axis(names: list[str], other: list[str]) -> list[int]:
    """The places of the names that the other axis lacks. None if it lacks them all."""
    classes = set(map(loose, other))
    lone = [at for at, name in enumerate(names) if loose(name) not in classes]
    return lone if len(lone) < len(names) else []


def _named_like_summaries(names: list[str], lone: list[int]) -> list[int]:
    """Scores, and totals other than those at the end, which are checked against the counts."""
    rates = [at for at in lone if is_rate(names[at])]
    last = max(set(range(len(names))) - set(rates))
    return [at for at in lone if at in rates or (at < last and is_total(names[at]))]


def _settle_rows_of_rates(matrix: Matrix, source: Source, plan: Plan) -> tuple[Matrix, Plan]:
    if not (rates := _named_like_summaries(matrix.down, _on_one_axis(matrix.down, matrix.across))):
        return matrix, plan
    names = Some(matrix.down[at] for at in rates)
    options = {"drop": Message("reading.extra_column.drop", columns=names), "keep": Message("reading.last_row.keep")}
    plan = plan.settle("last_row", options, (), source, ask="ask_rates", row=names)
    kept = [at for at in range(len(matrix.down)) if at not in rates or plan.of(source).last_row == "keep"]
    return matrix._replace(down=[matrix.down[at] for at in kept], cells=[matrix.cells[at] for at in kept]), plan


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
        numbers, labels = _numbers(len(down)), Some(map(" / ".join, differing))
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
