"""A confusion matrix with its classes along the top and down the side, however it is laid out."""

import math
import re
from collections import Counter

from avglens.errors import InputError
from avglens.reading.classes import loose
from avglens.reading.column import number_of
from avglens.reading.names import affixes, is_plain, is_rate, is_total, role, roles
from avglens.reading.plan import Plan, Source
from avglens.reading.table import BLANKS, Matrix, Table, columns_of, named

_MOST_ROWS_ABOVE = 6
_MOST_PRINTED_LINES = 2_000
_WEKA_ROW = re.compile(r"^ *((?:\d+ +)+)\| *\w+ = (.+?) *$", re.M)
_ROW = r"\d++(?:[,， ]++\d++)++"
_ROWS_ON_A_LINE = re.compile(rf"(?:(?:[a-z ]*matrix|cm|\w*矩阵) ?[:：=] *)?({_ROW}(?: *[/|;；] *{_ROW})+)[;.]?", re.I)
_LATEX = re.compile(r"\\\\.*|\\(?:begin|end|hline|[a-z]+rule)\b(?:\{.*)?")
_WAYS = re.compile(r"(?P<rows>[↓⬇行]|\b(?:rows?|down)\b)|(?P<columns>[→➡列]|->|\b(?:col(?:umn)?s?|across)\b)", re.I)
_ROWS_ARE = {"true": "true_rows", "pred": "pred_rows"}
_COLUMNS_ARE = {"true": "pred_rows", "pred": "true_rows"}


def matrix_in(rows: list[list[str]]) -> Matrix | None:
    """Blank cells are left out, so that indenting makes no difference; or else they are cells, as in a pivot table."""
    width = max(map(len, rows), default=0)
    if width > 2 * len(rows) + 4:
        return None
    return _matrix_in(rows) or _matrix_in([_with_dashes(row, width) for row in rows])


def _with_dashes(row: list[str], width: int) -> list[str]:
    start = next((at for at, cell in enumerate(row) if cell.strip()), width)
    if not any(number_of(cell.strip()) >= 0 for cell in row[start + 1 :]):
        return row
    return [cell.strip() or "-" for cell in [*row, *[""] * width][start:width]]


def bracketed_rows(text: str) -> str:
    """`8,1 / 5,60` on one line as `[8,1;5,60]`. Nothing for any other text."""
    text = re.sub(r"[\[\]]", "", text) if "/" in text else text
    if not (line := _ROWS_ON_A_LINE.fullmatch(text.strip())):
        return ""
    rows = re.split("[/|;；]", line[1])
    if len({len(re.findall(r"\d+", row)) for row in rows}) > 1:
        raise InputError("reading.uneven_rows")
    return f"[{';'.join(rows)}]"


def _matrix_in(rows: list[list[str]]) -> Matrix | None:
    rows = [filled for row in rows if (filled := [cell.strip() for cell in row if cell.strip()])]
    for at, header in enumerate(rows[:_MOST_ROWS_ABOVE]):
        if at and len(rows[at - 1]) > 1 and all(number_of(cell) >= 0 for cell in rows[at - 1][1:]):
            return None  # the numbers have begun
        _check_widths(header, rows[at + 1 :])
        for width in range(max(2, len(header) - 2), len(header) + 1):
            if matrix := _under(rows[:at], header[:-width], header[-width:], rows[at + 1 :]):
                return matrix
    return None


def _check_widths(header: list[str], body: list[list[str]]) -> None:
    """Where the same classes are on both axes, a count that stands under none would shift its row."""
    down = {row[0] for row in body}
    if 1 < len(down) == len(body) and down == set(header[-len(down) :]):
        has_corner = not (is_total(header[0]) or is_rate(header[0]))
        long = [row for row in body if len(row) > max(len(header) + (not has_corner), len(down) + 1)]
        if long and all(number_of(cell) >= 0 for row in body for cell in row[1:]):
            raise InputError("reading.long_row", row=long[0][0], count=len(long[0]) - 1, classes=len(down))


def printed_matrix(text: str, source: Source, plan: Plan) -> Table | None:
    """Lined up with spaces or typed with commas, perhaps as one paragraph of a longer printout."""
    if source.side or plan.answer("layout") not in (None, "confusion") or re.search(r"\[\s*\d", text):
        return None
    if "<-- classified as" in text and (weka := _WEKA_ROW.findall(text)):
        names, cells = [name for _, name in weka], [counts.split() for counts, _ in weka]
        if all(len(row) == len(names) for row in cells):
            return table_of_matrix(Matrix(names, names, cells, "true_rows"), source)
    if "&" in text and "\\\\" in text:
        text = _LATEX.sub("", text).replace("&", "\t")
    for gap in (r"\s\s+|\t", r"\s+", ",") if text.count("\n") < _MOST_PRINTED_LINES else ():
        paragraphs = [[re.split(gap, line) for line in part.split("\n")] for part in re.split(r"\n\s*\n", text)]
        found = list(filter(None, map(_matrix_in, paragraphs))) if 1 < len(paragraphs) < 20 else []
        whole = _matrix_in([row for rows in paragraphs for row in rows])
        if fits := [*filter(None, [whole]), *(found if len(found) == 1 else ())]:
            return table_of_matrix(min(fits, key=lambda matrix: abs(len(matrix.down) - len(matrix.across))), source)
    return None


def table_of_matrix(matrix: Matrix, source: Source) -> Table:
    columns = columns_of(([name, *row] for name, row in zip(matrix.down, matrix.cells, strict=True)), source)
    return Table(named(["", *matrix.across], columns), source, matrix=matrix)


def _under(above: list[list[str]], corner: list[str], top: list[str], below: list[list[str]]) -> Matrix | None:
    width = len(top)
    beside = [row[0] for row in below if len(row) == 1]  # a crosstab names its rows on a line of their own
    body = [row for row in below if len(row) > 1]
    if len(body) < 2 or len(beside) > 1 or any(len(row) - width not in (1, 2) for row in body):
        return None
    down, down_mark, across, across_mark = [row[-width - 1] for row in body], "", top, ""
    if set(down) != set(across):
        (down, down_mark), (across, across_mark) = _bare(down), _bare(across)
    ones, others = ({loose(name) for name in names if not is_total(name)} for names in (down, across))
    shared = len(ones & others)
    alike = 2 * shared >= max(len(ones), len(others), 2) and shared >= min(len(ones), len(others), 2)
    # Where both axes are named, the classes may go by other names along the top.
    has_axes = len(corner) < 2 and {"true", "pred"} <= {*roles(" ".join([*corner, down_mark, across_mark]))}
    alike = alike or (has_axes and len(ones) == len(others))
    if not alike or not set(corner).isdisjoint(down) or len(set(down)) < len(down) or len(set(across)) < width:
        return None
    cells = [row[-width:] for row in body]
    of_classes = [at for at, name in enumerate(across) if loose(name) in ones or shared < len(ones)]
    times = Counter(row[at] for row in cells for at in of_classes)
    strays = sum(count for cell, count in times.items() if math.isnan(number_of(cell)) and cell not in BLANKS)
    if strays * (2 if has_axes else 4) >= len(cells) * len(of_classes):
        return None  # a stray cell is left for the refusal that names it
    beside += [down_mark, *(row[0] for row in body if len(row) == width + 2)]
    if any(number_of(word) >= 0 and role(word) != "true" for word in [*beside, *corner]):
        return None
    if len(corner) < 2 and any(len(row) == 1 for row in below):
        corner = ["", *corner]
    return Matrix(down, across, cells, _orientation(above, corner, beside, across_mark))


def _orientation(above: list[list[str]], corner: list[str], beside: list[str], across_mark: str) -> str:
    """By what is said outright, as in `Actual ↓` or `rows = predicted`; or else by where the axes are named."""
    text = " ".join([*(word for row in above for word in row), *corner, *beside])
    if ways := [match.lastgroup for match in _WAYS.finditer(text)]:
        sides = [side for word in re.findall(r"[a-zA-Z]+|真实|实际|预测", text) if (side := role(word)) in _ROWS_ARE]
        pairs = zip(sides, ways, strict=True) if len(sides) == len(ways) else ()
        said = {(_ROWS_ARE if way == "rows" else _COLUMNS_ARE)[side] for side, way in pairs}
    else:
        halves = re.split(r"\s*[\\/|＼／]\s*|\s+vs\.?\s+", " ".join(corner).strip())
        corner = halves if len(halves) == 2 else corner
        if len(corner) == 1 and role(corner[0]) == "pred" and "_" not in corner[0]:
            corner = []  # a crosstab's `y_pred` names the rows, but a typed `Predicted` often the columns
        no_titles = [word for row in above[-1:] for word in row if is_plain(word) and len(word.split()) < 3]
        over = [across_mark, *corner[1:], *no_titles]
        said = {_ROWS_ARE.get(role(word), "") for word in [*beside, *corner[:1]]}
        said |= {_COLUMNS_ARE.get(role(word), "") for word in over}
    return max(said) if len(said - {""}) == 1 else ""


def _bare(names: list[str]) -> tuple[list[str], str]:
    """`Actual cat` and `Actual dog` are cat and dog, with the mark `Actual *`."""
    for mark in affixes(names[0]):
        if role(mark) in ("true", "pred"):
            return [affixes(name).get(mark, name) for name in names], mark
    return names, ""
