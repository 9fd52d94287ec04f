"""Find the one table in pasted text, and what else the text holds."""

import re
from typing import NamedTuple

from avglens.errors import InputError
from avglens.teaching.checking.printed.header import SCIKIT_LEARN_HEADER, Cells, Header, header_of, require_one_of_each
from avglens.teaching.checking.printed.lines import Line, delimited_lines, spaced_lines
from avglens.teaching.checking.printed.literals import is_literal, literal_lines
from avglens.teaching.checking.printed.names import SCIKIT_LEARN_AVERAGE, SUGGESTS_AVERAGE, row_kind
from avglens.teaching.checking.printed.numbers import is_decimal, is_number
from avglens.teaching.checking.printed.transposed import transposed
from avglens.teaching.checking.typed import FULL_WIDTH

MAX_LENGTH = 1_000_000
MAX_LINES = 25_000

_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\0\ufeff\u200b\ud800-\udfff]")
_LEFT_OUT = re.compile(r"(?:^|\s)(?:\.{3}|…)\s+(?:\.{3}|…)(?:\s|$)|\d\s+\.{3}\s+\d")
_FRAME_SIZE = re.compile(r"\[\d+ rows x \d+ columns\]")


class Table(NamedTuple):
    header: Header | None  # None where the text has none
    rows: list[Cells]
    unread: list[str]  # the other lines that hold a digit


def read_table(text: str) -> Table:
    if len(text) > MAX_LENGTH:
        raise InputError("printed.refusal.long", limit=f"{MAX_LENGTH:,}")
    text = _INVISIBLE.sub("", text.translate(FULL_WIDTH))
    if is_literal(text):
        return _table([literal_lines(text)])
    if "\\\\" not in text:  # a string shown without print(); in LaTeX, \n starts a command
        text = re.sub(r"(?:\\r)?\\n", "\n", text)
    if len(text.splitlines()) > MAX_LINES:
        raise InputError("printed.refusal.many_lines", limit=f"{MAX_LINES:,}")
    return _table([*delimited_lines(text), spaced_lines(text)])


def _table(readings: list[list[Line]]) -> Table:
    """By the way of cutting the lines that finds most metrics in a header."""
    readings = [[line for line in lines if _says_something(line)] for lines in readings]
    lines = max(readings, key=_width)
    if _width(lines) < 2:
        lines = next(filter(None, map(transposed, readings)), lines)
    if not _width(lines):
        lines = max(readings[::-1], key=lambda lines: sum(bool(SCIKIT_LEARN_HEADER.read(line)) for line in lines))
        return _under(None, lines, [])
    headers = [(at, header) for at, line in enumerate(lines) if (header := header_of(line))]
    ends = [at for at, _ in headers[1:]] + [len(lines)]
    filled = [
        (at, header)
        for (at, header), end in zip(headers, ends, strict=True)
        if any(map(header.read, lines[at + 1 : end]))
    ]
    if len(filled) > 1:
        raise InputError("printed.refusal.several")
    start, header = (filled or headers)[-1]
    require_one_of_each(header)
    others = [line for line in lines[:start] if not header_of(line)]
    return _under(header, lines[start + 1 :], others)


def _says_something(line: Line) -> bool:
    """Not so an empty line or a rule."""
    return bool(re.search(r"[^\W_]|\.{3}|…", "".join(line.cells) if line.aligned else line.text))


def _width(lines: list[Line]) -> int:
    return max((len(header.metrics) for line in lines if (header := header_of(line))), default=0)


def _under(header: Header | None, lines: list[Line], above: list[Line]) -> Table:
    rows: list[Cells] = []
    unread = list(above)
    summaries: set[str] = set()
    read = [(header or SCIKIT_LEARN_HEADER).read(line) for line in lines]
    last_plain = max((at for at, row in enumerate(read) if row and _is_plain(row.name)), default=-1)
    for at, (line, row) in enumerate(zip(lines, read, strict=True)):
        if row and _is_unknown_average(row, at > last_plain):
            unread.append(line)
        elif row and not (summaries and _is_afterword(row, rows[0], summaries)):
            rows.append(row)
            summaries |= {row_kind(row.name)} - {"label"}
        elif _LEFT_OUT.search(line.text) and (rows or header):
            raise InputError("printed.refusal.left_out")
        elif not row and _is_broken_row(line, summaries):
            columns = ", ".join(heading for heading, _ in (header or SCIKIT_LEARN_HEADER).figures)
            raise InputError("printed.refusal.broken", line=_shortened(line), columns=columns[:200])
        else:
            unread.append(line)
    named = [_shortened(line) for line in unread if re.search(r"\d", line.text) and not _FRAME_SIZE.match(line.text)]
    return Table(header, rows, named)


def _is_plain(name: str) -> bool:
    return bool(SCIKIT_LEARN_AVERAGE.fullmatch(name)) or (
        row_kind(name) == "label" and not SUGGESTS_AVERAGE.search(name)
    )


def _is_unknown_average(row: Cells, at_end: bool) -> bool:
    """Such as "Macro F1". Taken for a label, it would go unchecked and spoil the other averages."""
    if row_kind(row.name) != "label" or not SUGGESTS_AVERAGE.search(row.name):
        return False
    return at_end or sum(map(is_number, row.by_metric.values())) == 1 < len(row.by_metric)


def _is_afterword(row: Cells, first: Cells, summaries: set[str]) -> bool:
    """A confusion matrix or a second accuracy, printed under the report."""
    if "accuracy" in row.by_metric:
        return {"accuracy", "macro"} <= summaries and row.name != "accuracy"
    counts_only = all(cell.isdecimal() for cell in row.by_metric.values()) and row_kind(row.name) == "label"
    has_decimals = all(is_decimal(cell) for metric, cell in first.by_metric.items() if metric != "support")
    return counts_only and has_decimals and any(int(cell) > 1 for cell in list(row.by_metric.values())[:-1])


def _is_broken_row(line: Line, summaries: set[str]) -> bool:
    """Skipping a label's row would make the averages look wrong, and skipping an average would leave it unchecked."""
    words = " ".join(line.cells).split()
    numbers = [word for word in words if is_number(word)]
    name = " ".join(word for word in words[:4] if not re.search(r"\d", word))
    if (kind := row_kind(name)) != "label":
        return kind not in summaries and sum(bool(re.search(r"\d", word)) for word in words) > 1
    return not summaries and any(map(is_decimal, numbers)) and len(numbers) > 1 and 2 * len(numbers) > len(words)


def _shortened(line: Line) -> str:
    text = " ".join(line.text.split())
    return text if len(text) <= 80 else text[:79] + "…"
