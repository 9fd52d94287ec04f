"""Cut pasted text into lines of cells, in each way that a table is written."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from avglens.teaching.checking.printed.names import SCIKIT_LEARN_AVERAGE, column_kind

_LATEX_LAYOUT = re.compile(
    r"\\(?:begin|end|caption|label)\b.*|(?<![\\\d])%.*"
    r"|\\(?:cline|cmidrule|rowcolor|cellcolor|color|textcolor|multirow)(?:\[[^]]{0,20}\]|\(\w*\))?\{[^{}]{0,80}\}(?:\{\*\})?"
)
_LATEX_ROW_END = re.compile(r"\\\\(?:\[[^]]{1,20}\])?")
_LATEX_SPAN = re.compile(r"\\multicolumn\{(\d)\}\{[^{}]*\}([^&]*)")
_LATEX_MARKUP = re.compile(r"\\[a-zA-Z]+|\\(?![a-zA-Z]),?|[{}$^]")
_EMPHASIS = re.compile(r"\*\*|`|</?(?:b|i|u|strong|em)>|(?<=[\d%])[*†‡]+|(?<=\d) (?=%)")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?: \d{3})+")
_RULES = re.compile(r"[|│┃║](?::?-{3,}+:?(?=\|))?")
_AVERAGE_ROW = re.compile(rf"(?:{SCIKIT_LEARN_AVERAGE.pattern})\s++(?:\d|nan)", re.I)
# Where a report that was collapsed onto one line had its line breaks.
_HEADER_END = re.compile(r"(f1[- _]?(?:score)? support) (?=\S)", re.I)
_SCORE = r"(?:\d{1,3}[.,]\d{1,40}%?|nan)"
_ROW_END = re.compile(rf"((?:accuracy {_SCORE}|(?: {_SCORE}){{3}}) [\d.,]{{1,40}}) (?!\d+ (?:accuracy|m.cro))", re.I)


class Line(NamedTuple):
    text: str  # to name the line by
    cells: list[str]
    aligned: bool = True  # False where spaces part the cells, so that an empty one leaves no trace


def delimited_lines(text: str) -> Iterator[list[Line]]:
    """The text as LaTeX, as Markdown or a drawn table, and as TSV or CSV."""
    if "&" in text:
        rows = _LATEX_ROW_END.sub("\n", _LATEX_LAYOUT.sub("", text)).splitlines()
        yield [Line(row, _latex_cells(row)) for row in rows]
    rows = re.sub("[│┃║]", "|", text).splitlines()
    yield [Line(row, _cleaned(row.strip().removeprefix("|").removesuffix("|").split("|"))) for row in rows]
    for delimiter in "\t;,":
        if delimiter in text:
            yield [Line(row, _csv_cells(row, delimiter)) for row in text.splitlines()]


def spaced_lines(text: str) -> list[Line]:
    """The text as words, without what a logger put before each line."""
    rows = _RULES.sub(" ", _EMPHASIS.sub("", text)).splitlines()
    if sum(bool(row.strip()) for row in rows) <= 2:
        collapsed = "\n".join(" ".join(row.split()) for row in rows)
        rows = _ROW_END.sub("\\1\n", _HEADER_END.sub("\\1\n", collapsed)).splitlines()
    prefix = _logger_prefix(rows)
    rows = [row[match.end() :] if prefix and (match := prefix.match(row)) else row for row in rows]
    return [Line(row, row.rstrip("'\"),; ").replace("&nbsp;", " ").split(), aligned=False) for row in rows]


def joined_headings(words: list[str]) -> list[str]:
    """Words as headings: "F1", "score", "(%)" make one."""
    headings: list[str] = []
    at = 0
    while at < len(words):
        size = next((size for size in (4, 3, 2) if column_kind(" ".join(words[at : at + size]))), 1)
        headings.append(" ".join(words[at : at + size]))
        at += size
    return headings


def _logger_prefix(rows: list[str]) -> re.Pattern[str] | None:
    """What stands before "macro avg" stands before each line, give or take the digits of the time."""
    found = [row[: match.start()] for row in rows if (match := _AVERAGE_ROW.search(row[:300]))]
    if not found or not found[-1].strip():
        return None
    words = [r"\d{1,20}+".join(map(re.escape, re.split(r"\d+", word))) for word in found[-1].split()]
    return re.compile(r"\s*+" + r"\s++".join(words))


def _latex_cells(row: str) -> list[str]:
    row = _LATEX_SPAN.sub(lambda span: span[2] + "&" * (int(span[1]) - 1), row).replace(r"\pm", "±")
    return _cleaned([_LATEX_MARKUP.sub("", cell) for cell in re.split(r"(?<!\\)&", row)])


def _csv_cells(row: str, delimiter: str) -> list[str]:
    return _cleaned(next(csv.reader([row[: csv.field_size_limit()]], delimiter=delimiter, skipinitialspace=True)))


def _cleaned(cells: list[str]) -> list[str]:
    cells = [_EMPHASIS.sub("", " ".join(cell.replace("&nbsp;", " ").split())).strip("*") for cell in cells]
    return [cell.replace(" ", "") if _GROUPED.fullmatch(cell) else cell for cell in cells]
