"""Lines of cells: CSV, TSV, a copy from a spreadsheet, or a table as pandas, R, Spark or Markdown prints it."""

import importlib.util
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from avglens.errors import InputError
from avglens.locales import Message
from avglens.reading import limits
from avglens.reading.column import Column
from avglens.reading.names import is_plain, names_in
from avglens.reading.plan import Plan, Source
from avglens.reading.sources.printed import series_table, spaced_rows, undecorated
from avglens.reading.sources.sheet import MOST_TITLE_ROWS, Row, sheet_table
from avglens.reading.table import Table, columns_of

TOP = 2**20  # bytes that show what kind of text it is
MARKS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar", "，": "wide_comma", "  ": "spaces", " ": "space"}
BRACKETED = re.compile(r"\([^()\n]*\)|\[[^\[\]\n]*\]|\{[^{}\n]*\}")
_PUNCTUATION = ("\t", ";", ",", "|", "，")
_QUOTED = re.compile(r'"(?<![^\s,;|，]")[^"]*+(?:""[^"]*+)*+(?:"|\Z)')
_CODE = re.compile(r"(?:=|<-|:)\s*[\w.]*[\[{(]|^\W*(?:from \S+ import|import \w|def \w|print\(|[\[{])|\w=[\w']")
_ARROW_FROM = 2**20  # bytes; a shorter file is not worth loading Arrow for

# Free text may be of any length. The csv module's limit holds for the whole process, so this is a copy of the module.
_spec: Any = importlib.util.find_spec("_csv")
_csv = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(_csv)
_csv.field_size_limit(limits.LIMITS["bytes"])


def delimited_table(content: bytes, source: Source, plan: Plan) -> tuple[Table, Plan]:
    content = undecorated(content)
    if table := series_table(content, source):
        return table, plan
    options = {mark: Message(f"reading.mark.{name}") for mark, name in (MARKS | {"none": "none"}).items()}
    plan = plan.settle("delimiter", options, _delimiters(content[:TOP].decode(errors="ignore"), source), source)
    mark = plan.of(source).delimiter
    has_quotes = b'"' in content
    well_quoted = not has_quotes or _is_well_quoted(content, mark)
    quoted = has_quotes and (well_quoted or mark != "\t")  # TSV is often written with no quoting at all

    def rows(skip: int) -> Iterator[Row]:
        return islice(_rows(content, mark, quoted, source), skip, None)

    def columns_from(skip: int) -> list[Column]:
        if len(content) > _ARROW_FROM and source.use_arrow and mark in "\t;,|" and (well_quoted or not quoted):
            from avglens.reading.sources.arrow import csv_columns

            if columns := csv_columns(content, mark, quoted, skip, len(next(rows(skip), [""])) or 1, source):
                return columns
        return columns_of(_checked(rows(skip), skip, mark, source), source)

    with plan.refusing():
        table, plan = sheet_table(rows(0), source, plan, columns_from)
    last = content[-TOP:].rstrip(b"\n").rpartition(b"\n")[2]
    ends_short = mark in _PUNCTUATION and b'"' not in last and last.count(mark.encode()) < len(table.columns) - 1
    ends_open = not source.pasted and content[-1] not in b'\n"'
    if table.matrix and (ends_short or (ends_open and last.endswith(mark.encode()))):
        raise InputError("reading.cut_matrix", name=source.name)
    return replace(table, ends_open=ends_open, ends_short=ends_short), plan


def header_delimiter(top: str) -> str:
    """The mark that parts a line near the top into column names, if there is one."""
    for line in islice(re.finditer(r"^(?!# ).*\S.*", top, re.M), MOST_TITLE_ROWS):
        if _CODE.search(line[0][:2_000]):
            return ""
        names = BRACKETED.sub("_", line[0])
        below = _QUOTED.sub('"', top[line.end() : line.end() + 50_000]).lstrip("\n").partition("\n")[0]
        for mark in sorted(_PUNCTUATION, key=lambda mark: -names_in(names.split(mark, 200))):
            cells = [cell.strip(' "') for cell in names.split(mark, 200)]
            is_prose = any(len(cell.split()) > 6 or re.search(r"(?<!nnamed)[:：] ?\S", cell) for cell in cells)
            is_header = names_in(cells) > 1 or (names.count(mark) == below.count(mark) and any(map(is_plain, cells)))
            if mark in names and is_header and not is_prose and (mark in below or '"' in below):
                return mark
    return ""


def _delimiters(top: str, source: Source) -> list[str]:
    """The one that shows a header, or else the first that gives the lines the same number of cells."""
    if mark := header_delimiter(top):
        return [mark]
    lines = [line for line in BRACKETED.sub("_", _QUOTED.sub("_", top)).split("\n") if line.strip()]
    lines = lines[:-1] if len(top) > TOP / 4 and len(lines) > 1 else lines  # the top may end in mid-line
    if all(re.fullmatch(r"\s*-?(0,\d+|[01](,0+)?)\s*", line) for line in lines[1:]) and re.search(r",\d\d", top):
        return ["none"]  # decimal commas
    for mark in (mark for mark in _PUNCTUATION if mark in top):
        title = next((at for at, line in enumerate(lines[:MOST_TITLE_ROWS]) if mark in line or " " not in line), 0)
        counts = Counter(line.count(mark) for line in lines[title:])
        usual, times = max(counts.items(), key=lambda seen: seen[::-1], default=(0, 0))
        # In one of two inputs, lines of uneven length are lists of labels.
        if usual and (len(counts) == 1 or mark == "\t" or (not source.side and 2 * times > counts.total())):
            return [mark]
    if not any(" " in line.strip() for line in lines):
        return ["none"]
    for gap in ("  ", " "):
        rows = [row for row in spaced_rows(top, gap) if row][: len(lines)]
        header, *body = rows[next((at for at, row in enumerate(rows[:MOST_TITLE_ROWS]) if names_in(row) > 1), 0) :]
        widths = set(map(len, body or [header]))
        if len(widths) == 1 and (width := widths.pop()) > 1 and width - len(header) in (0, 1):
            # `big dog` is one label, and `17 dog` has an id.
            counted = all(re.search(r"\d", row[0]) or re.fullmatch(r"[\d.]+", row[-1]) for row in body)
            if gap == "  " or not source.side or width > 3 or names_in(header) > 1 or counted:
                return [gap]
            if len(body) > 10 and len({row[0] for row in body}) >= 2 * len({row[-1] for row in body}):
                return [" ", "none"]  # many words and few tags, as in CoNLL
    return [" " if names_in(header) > 1 or names_in([row[0] for row in rows[:9]]) > 1 else "none"]


def _is_well_quoted(content: bytes, mark: str) -> bool:
    """Whether every quotation mark opens or closes a whole cell. Arrow would pass over one that does not."""
    if mark == "\t" and b'\n"\t' in content:  # a token in CoNLL
        return False
    # Where every line of a TSV is a whole row, two quotation marks on different lines are no pair.
    tabs = content[:TOP].partition(b"\n")[0].count(b"\t") if mark == "\t" else 0
    is_a_row_a_line = tabs and content.count(b"\t") == tabs * (content.count(b"\n") + (content[-1:] != b"\n"))
    text = b'[^"\n]*+' if is_a_row_a_line else b'[^"]*+'
    inside = b"[^%b\n]" % re.escape(mark.encode())
    cells = re.compile(rb'(?:[^"]*+(?<!%b)"%b(?:""%b)*+"(?!%b)){1,10000}+' % (inside, text, text, inside))
    at = 0
    while match := cells.match(content, at):  # in steps, so that other threads get their turn
        at = match.end()
    return content.find(b'"', at) < 0


def _rows(content: bytes, mark: str, quoted: bool, source: Source) -> Iterator[Row]:
    if mark in (" ", "  "):
        yield from spaced_rows(content.decode(), mark)
        return
    lines = io.TextIOWrapper(io.BytesIO(content), "utf_8")
    delimiter = "\x1f" if mark == "none" else mark
    quoting = _csv.QUOTE_MINIMAL if quoted else _csv.QUOTE_NONE
    reader = _csv.reader(lines, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True)
    lines_read = 0
    try:
        for row in reader:
            lines_read = reader.line_num
            yield row or [""] * (mark == "none")
    except _csv.Error:
        raise InputError("reading.quotes", name=source.name, line=lines_read + 1) from None


def _checked(rows: Iterator[Row], skip: int, mark: str, source: Source) -> Iterator[Row]:
    """No row may be wider than the first. Between spaces, none may be narrower: which cell is missing is unknown."""
    filled = ((number, row) for number, row in enumerate(rows, skip + 1) if row)
    top = list(islice(filled, 3))
    if len(top) > 1 and all(len(row) == len(top[0][1]) + 1 and row[-1].strip() for _, row in top[1:]):
        top[0][1].insert(0, "")  # pandas and R print no name over the index
    width = len(top[0][1]) if top else 0
    short, number = [], 0
    for number, row in chain(top, filled):
        if len(row) != width and (any(map(str.strip, row[width:])) or (mark in (" ", "  ") and len(row) > 1)):
            raise InputError("reading.ragged", name=source.name, row=number, cells=len(row), width=width)
        if 2 < len(row) < width:
            short.append((number, len(row)))
        yield row[:width]
    # Many short rows leave out their empty cells at the end. A single one may have lost any of its cells.
    if len(short) == 1 and short[0][0] < number:
        raise InputError("reading.ragged", name=source.name, row=short[0][0], cells=short[0][1], width=width)
