"""Rows of cells as a table: past a title, under one header row or two, and the right way up."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, zip_longest

from avglens.errors import InputError
from avglens.locales import Message
from avglens.reading.column import Column
from avglens.reading.names import SIDES, is_plain, names_in, role
from avglens.reading.plan import Plan, Source
from avglens.reading.sources.matrix import matrix_in, table_of_matrix
from avglens.reading.table import Table, columns_of, named, numbered

Row = list[str]
MOST_TITLE_ROWS = 20
_MOST_SIDEWAYS = 10


def settle_parts(names: list[str], likely: list[str], source: Source, plan: Plan) -> tuple[dict[str, Source], Plan]:
    """One sheet of a workbook or table of a JSON document; or two that are named for the two sides."""
    if len(names) == 1:
        return {names[0]: source}, plan
    truths = [name for name in names if role(name) in ("true", "label") and not source.side]
    guesses = [name for name in names if role(name) in ("pred", "score")]
    pairs = {f"{true} + {pred}": (true, pred) for true in truths[:9] for pred in guesses[:9]}
    options: dict[str, object] = {name: name for name in names}
    options |= {key: Message("reading.sheet.both", true=true, pred=pred) for key, (true, pred) in pairs.items()}
    plan = plan.settle("sheet", options, list(pairs) or likely, source)
    if (chosen := plan.of(source).sheet) not in pairs:
        return {chosen: source}, plan.noting("sheet", sheet=chosen, name=source.name)
    true, pred = pairs[chosen]
    return {true: source._replace(name=true, side="true"), pred: source._replace(name=pred, side="pred")}, plan


def sheet_table(
    rows: Iterator[Row], source: Source, plan: Plan, columns_from: Callable[[int], list[Column]] | None = None
) -> tuple[Table, Plan]:
    """`columns_from` is a reader's own way to the columns below a number of skipped rows."""
    top = list(islice(rows, 2 * MOST_TITLE_ROWS))
    may_be_matrix = len(top) < 2 * MOST_TITLE_ROWS and not source.side and plan.answer("layout") in (None, "confusion")
    if may_be_matrix and (matrix := matrix_in(top)):
        return table_of_matrix(matrix, source), plan
    top = [[cell.strip() for cell in row] for row in top]
    skip = _title_rows(top, source)
    counts = range(max(min(len(top), 10), skip + 1))
    plan = plan.settle("skip_rows", dict(zip(counts, counts, strict=True)), [skip], source)
    if any(map(any, top[: (skip := plan.of(source).skip_rows)])):
        plan = plan.noting("title", name=source.name, count=skip)
    filled = [row for row in top[skip:] if any(row)]
    with plan.refusing():
        if not filled:
            raise InputError("reading.empty", name=source.name)
        if len(top) < 2 * MOST_TITLE_ROWS and (turned := _turned(filled, source)):
            columns = columns_of(turned, source)
        else:
            columns = columns_from(skip) if columns_from else columns_of(chain(top[skip:], rows), source)
    if (names := _two_row_header(filled)) and plan.answer("header", source) is not False:
        start = 3 if not (names[0] or any(filled[2][1:])) else 2  # pandas names the index on a row of its own
        names = [*names, *[""] * len(columns)][: len(columns)]
        return Table(named(names, [column.take(slice(start, None)) for column in columns]), source), plan
    columns = [column for column in columns if column.cell(0) or not column.equals("").all()]
    is_a_line_of_labels = len(filled) == 1 and not names_in(filled[0])
    return Table(numbered(columns), source, named=False, may_have_header=not is_a_line_of_labels), plan


def _turned(rows: list[Row], source: Source) -> Iterator[Sequence[str]] | None:
    """The columns, where the names run down the side or one input is a single line of labels."""
    indent = min(next(at for at, cell in enumerate(row) if cell) for row in rows) if len(rows) > 1 else 0
    rows = [row[indent:] for row in rows]
    if len(rows) == 1 and len(rows[0]) > 1 and names_in(rows[0]) < 2:
        return zip(rows[0] if rows[0][-1] else rows[0][:-1], strict=True)
    if not 1 < len(rows) <= _MOST_SIDEWAYS or names_in(rows[0]) > 1 or len(rows[-1]) < 2:
        return None
    one, other = set(rows[0]), set(rows[1])
    alike = one & other and len({cell[:1].isdigit() for cell in one | other}) == 1
    if len(rows) == 2 < len(rows[0]) and alike and len(one) < len(rows[0]) and not source.side:
        return zip_longest(*rows, fillvalue="")  # a line for each side
    if len(rows[0]) == len(rows[1]) - 1 and not names_in(rows[0][:1]):
        rows = [["", *rows[0]], *rows[1:]]
    names = [next((cell for cell in row[:1]), "") for row in rows]
    if names_in(names) > 1 and all(len(name.split()) < 4 for name in names) and len(set(names)) == len(names):
        return zip_longest(*rows, fillvalue="")
    return None


def _title_rows(rows: list[Row], source: Source) -> int:
    """Count the rows above the table: blank ones, comments, and those with too few cells."""
    filled = [sum(map(bool, row)) for row in rows]
    width = max(filled[1:], default=0)
    top = rows[:MOST_TITLE_ROWS]
    first = next((at for at, row in enumerate(top) if filled[at] and not row[0].startswith("# ")), 0)
    for at, row in enumerate(top):
        headed = names_in(row) > 1 and filled[at] >= min(width - 1, max(filled[at + 1 : at + 2], default=0))
        if _two_row_header(rows[at:]) or (headed and filled[at] > 1 and not (row[0].startswith("# ") and at < first)):
            return at if all(count < max(3, filled[at]) for count in filled[first:at]) else first
    if width > 1:
        return next((at for at, row in enumerate(top) if at >= first and not _is_title(row, width)), first)
    if len(rows) > first + 2 and " " in "".join(rows[first]):
        first = next((at for at, row in enumerate(top[:5]) if row and is_plain(row[0]) and " " not in row[0]), first)
    # In a list of labels a blank line may be a sample.
    return first if any(filled[:first]) or (rows and names_in(rows[first])) or not source.side else 0


def _is_title(row: Row, width: int) -> bool:
    cells = [cell for cell in row if cell]
    return not cells or (len(cells) == 1 and (len(row) == 1 or width > 2 or bool(re.search("[ :：]", cells[0]))))


def _two_row_header(rows: list[Row]) -> list[str] | None:
    """`y_true` and `y_pred` over the same labels, or each label over both, as names such as `y_true_sky`."""
    if len(rows) < 3 or len(rows[1]) < 4 or not any(re.search(r"[^\d\s.,+-]", "".join(row)) for row in rows[:2]):
        return None
    upper: list[str] = []
    for above, below in zip_longest(rows[0], rows[1], fillvalue=""):
        upper.append(above or (upper[-1] if upper and below else ""))
    lower = [*rows[1], *[""] * (len(upper) - len(rows[1]))]
    for sides, labels in ((upper, lower), (lower, upper)):
        under: dict[str, list[str]] = {side: [] for side in set(sides) if len(side) < 30 and role(side) in SIDES}
        for side, label in zip(sides, labels, strict=True):
            if side in under and label:
                under[side].append(label)
        groups = {side: sorted(found) for side, found in under.items() if len(set(found)) == len(found) > 1}
        if len({role(side) for side in groups}) > 1 and len(set(map(tuple, groups.values()))) == 1:
            pairs = zip(sides, labels, strict=True)
            return [f"{side}_{label}" if side in groups else side or label for side, label in pairs]
    return None
