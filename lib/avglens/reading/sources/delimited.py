"""Lines of cells: CSV, TSV, a copy from a spreadsheet, or a table as pandas, R, Spark or Markdown prints it."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from avglens.errors import InputError
from avglens.locales import Message
from avglens.reading import limits
from avglens.reading.cells import columns_of
from avglens.reading.column import Column
from avglens.reading.lists import BRACKETED, MARKS
from avglens.reading.names import is_plain, names_in
from avglens.reading.plan import Plan, Source
from avglens.reading.sources.printed import series_table, spaced_rows, undecorated
from avglens.reading.sources.sheet import MOST_TITLE_ROWS, Row, sheet_table
from avglens.reading.table import Table

_PUNCTUATION = ("\t", ";", ",", "|", "，")
_DELIMITERS = (*_PUNCTUATION, "  ", " ", "none")
_QUOTED = re.compile(r'"(?<![^\s,;|，]")[^"]*+(?:""[^"]*+)*+"')
_CODE = re.compile(r"(?:=|<-|:)\s*[\w.]*[\[{(]|^\W*(?:from \S+ import|import \w|def \w|print\(|[\[{])|\w=\w")
_PARENTHESES = re.compile(r"\([^()]*\)")
_ARROW_FROM = 2**20  # characters; a shorter file is not worth loading Arrow for
_EDGE = 2**20  # characters at either end that hold the header or the last line

csv.field_size_limit(limits.LIMITS["bytes"])  # free text may be of any length


def delimited_table(text: str, source: Source, plan: Plan) -> tuple[Table, Plan]:
    if '"' not in text and (lines := text.count("\n")) > limits.LIMITS["rows"]:  # with quotes, a cell may span lines
        limits.check("rows", lines - 2 * text.count("\n\n") - MOST_TITLE_ROWS)
    text = undecorated(text)
    if (table := series_table(text, source)) is not None:
        return table, plan
    options = {mark: Message(f"reading.mark.{MARKS[mark]}") for mark in _DELIMITERS}
    plan = plan.settle("delimiter", options, _delimiters(text, source), source)
    delimiter = plan.of(source).delimiter
    well_quoted = _is_well_quoted(text, delimiter)
    # TSV is often written with no quoting at all, so that a quote in free text is just a character.
    quoted = '"' in text and (well_quoted or delimiter != "\t")

    def rows() -> Iterator[Row]:
        return _rows(text, delimiter, quoted, source)

    def columns_from(skip: int) -> list[Column]:
        if (
            len(text) > _ARROW_FROM
            and not source.pasted
            and delimiter in _PUNCTUATION[:4]
            and (well_quoted or not quoted)
        ):
            from avglens.reading.sources.arrow import csv_columns

            width = len(next(islice(rows(), skip, None), ()))
            if width > 1 and (columns := csv_columns(text, delimiter, quoted, skip, width, source)):
                return columns
        return columns_of(_checked(islice(rows(), skip, None), skip, delimiter, source), source)

    with plan.refusing():
        table, plan = sheet_table(rows(), source, plan, columns_from)
    ends_open = not source.pasted and not text.endswith(("\n", '"'))
    last = text[-_EDGE:].rstrip("\n").rpartition("\n")[2]
    ends_short = delimiter in _PUNCTUATION and '"' not in last and last.count(delimiter) < len(table.columns) - 1
    return replace(table, ends_open=ends_open, ends_short=ends_short and len(table) > 2), plan


def header_delimiter(text: str) -> str:
    """The mark that parts a line near the top into column names, if there is one."""
    for match in islice(re.finditer(r"^(?!# ).*\S.*", text, re.M), MOST_TITLE_ROWS):
        if _CODE.search(match[0][:2_000]):
            return ""
        line = _PARENTHESES.sub("_", match[0])
        below = _QUOTED.sub("_", text[match.end() : match.end() + 50_000]).lstrip("\n").partition("\n")[0]
        for mark in sorted(_PUNCTUATION, key=lambda mark: -names_in(line.split(mark, 200))):
            cells = [cell.strip().strip('"') for cell in line.split(mark, 200)]
            if len(cells) < 2 or any(
                len(cell.split()) > 6 or re.search(r"(?<!nnamed)[:：] ?\S", cell) for cell in cells
            ):
                continue
            is_code = mark != "\t" and re.search(
                r"(?:=|:)\s*[\w.]*[\[{(]|^(?:from|import|def) ", below.partition(mark)[0]
            )
            above_data = not is_code and (mark in below or '"' in below)
            if above_data and (
                names_in(cells) > 1 or (line.count(mark) == below.count(mark) and any(map(is_plain, cells)))
            ):
                return mark
    return ""


def _delimiters(text: str, source: Source) -> list[str]:
    """The one that shows a header, or else the first that gives every line the same number of cells."""
    if mark := header_delimiter(text[:_EDGE]):
        return [mark]
    lines = [line for line in BRACKETED.sub("_", _QUOTED.sub("_", text)).split("\n") if line.strip()]
    if all(re.fullmatch(r"\s*-?(0,\d+|[01](,0+)?)\s*", line) for line in lines[1:]) and re.search(r",\d\d", text):
        return ["none"]  # decimal commas
    for mark in (mark for mark in _PUNCTUATION if mark in text):
        title = next((at for at, line in enumerate(lines[:MOST_TITLE_ROWS]) if mark in line or " " not in line), 0)
        counts = Counter(line.count(mark) for line in lines[title:])
        usual, times = max(counts.items(), key=lambda seen: seen[::-1], default=(0, 0))
        # In one of two inputs, lines of uneven length are lists of labels.
        nearly = (mark == "\t" or not source.side) and 2 * times > counts.total()
        if usual and (len(counts) == 1 or nearly or (mark == "\t" and len(counts) == 2)):
            return [mark]
    if not any(" " in line.strip() for line in lines):
        return ["none"]
    for gap in ("  ", " "):
        rows = [row for row in spaced_rows(text, gap) if row]
        start = next((at for at, row in enumerate(rows[:MOST_TITLE_ROWS]) if names_in(row) > 1), 0)
        header, *body = rows[start:]
        widths = set(map(len, body or [header]))
        if len(widths) == 1 and (width := widths.pop()) > 1 and width - len(header) in (0, 1):
            # `big dog` is one label, and `17 dog` has an id.
            counted = all(re.search(r"\d", row[0]) or re.fullmatch(r"[\d.]+", row[-1]) for row in body)
            if gap == "  " or not source.side or width > 3 or names_in(header) > 1 or counted:
                return [gap]
            if len(body) > 10 and len({row[0] for row in body}) >= 2 * len({row[-1] for row in body}):
                return [" ", "none"]  # many words and few tags, as in CoNLL
    return [" " if names_in(rows[start]) > 1 or names_in([row[0] for row in rows[:9]]) > 1 else "none"]


def _is_well_quoted(text: str, delimiter: str) -> bool:
    """Whether every quotation mark opens or closes a whole cell."""
    if '"' not in text or len(delimiter) > 1:
        return True
    if delimiter == "\t" and re.search(r'^"\t', text, re.M):  # a token in CoNLL
        return False
    inside = f"[^{re.escape(delimiter)}\n]"
    cells = re.compile(rf'(?:[^"]*+(?<!{inside})"[^"]*+(?:""[^"]*+)*+"(?!{inside})){{1,10000}}+')
    at = 0
    while match := cells.match(text, at):  # in steps, so that other threads get their turn
        at = match.end()
    return text.find('"', at) < 0


def _lines(text: str) -> Iterator[str]:
    return (match[0] for match in re.finditer(r"[^\n]*\n|[^\n]+", text))


def _rows(text: str, delimiter: str, quoted: bool, source: Source) -> Iterator[Row]:
    if delimiter in (" ", "  "):
        yield from spaced_rows(text, delimiter)
    elif delimiter == "none":
        for line in map(str.strip, _lines(text)):
            yield [line[1:-1].replace('""', '"') if quoted and _QUOTED.fullmatch(line) else line]
    else:
        reader = csv.reader(
            _lines(text),
            delimiter=delimiter,
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
            skipinitialspace=True,
            strict=True,
        )
        lines_read = 0
        try:
            for row in reader:
                lines_read = reader.line_num
                yield row
        except csv.Error:
            raise InputError("reading.quotes", name=source.name, line=lines_read + 1) from None


def _checked(rows: Iterator[Row], skip: int, delimiter: str, source: Source) -> Iterator[Row]:
    """No row may be wider than the first. Between spaces, none may be narrower: which cell is missing is unknown."""
    filled = ((number, row) for number, row in enumerate(rows, skip + 1) if row)
    top = list(islice(filled, 3))
    if len(top) > 1 and all(len(row) == len(top[0][1]) + 1 and row[-1].strip() for _, row in top[1:]):
        top[0][1].insert(0, "")  # pandas and R print no name over the index
    width = len(top[0][1]) if top else 0
    short, number = [], 0
    for number, row in chain(top, filled):
        if len(row) != width and (any(map(str.strip, row[width:])) or (delimiter in (" ", "  ") and len(row) > 1)):
            raise InputError("reading.ragged", name=source.name, row=number, cells=len(row), width=width)
        if 2 < len(row) < width:
            short.append((number, len(row)))
        yield row[:width]
    # Many short rows leave out their empty cells at the end. A single one may have lost any of its cells.
    if len(short) == 1 and short[0][0] < number:
        raise InputError("reading.ragged", name=source.name, row=short[0][0], cells=short[0][1], width=width)
