"""Excel's xlsx."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, repeat
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries

from avglens.errors import InputError
from avglens.reading import limits
from avglens.reading.column import NO_VALUE, text_of
from avglens.reading.names import names_in
from avglens.reading.plan import Plan, Source
from avglens.reading.sources.sheet import settle_parts, sheet_table
from avglens.reading.table import Table


def workbook_tables(content: bytes, source: Source, plan: Plan) -> tuple[list[Table], Plan]:
    with source.unpacking():
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    tops = {sheet.title: list(islice(_rows(sheet, content, source), 10)) for sheet in book.worksheets}
    if not (filled := [title for title, rows in tops.items() if rows]):
        raise InputError("reading.empty", name=source.name)
    likely = [title for title in filled if any(names_in(row) > 1 for row in tops[title])]
    parts, plan = settle_parts(filled, likely, source, plan)
    tables = []
    for title, part in parts.items():
        table, plan = sheet_table(_rows(book[title], content, source), part, plan)
        tables.append(table)
    return tables, plan


def _rows(sheet: Any, content: bytes, source: Source) -> Iterator[list[str]]:
    """Without the formatted but empty rows at the end."""
    blanks = 0
    with source.unpacking():
        for number, row in enumerate(_cells(sheet, content), 1):
            limits.check_table(number, len(row))
            if any(row):
                yield from [*repeat([], blanks), row]
            blanks = 0 if any(row) else blanks + 1


def _cells(sheet: Any, content: bytes) -> Iterator[list[str]]:
    """A cell that is merged down stands for each of its rows. A formula that was never worked out is marked."""
    with sheet._get_source() as stream:  # openpyxl lists merged cells only where it holds the whole sheet in memory
        xml = stream.read()
    merged: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for area in re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', xml):
        left, top, _, bottom = range_boundaries(area.decode())
        merged[top or 0].append(((left or 1) - 1, bottom or 0))
    formulas: Iterator[Any] = repeat(())
    if re.search(rb"<(?:\w+:)?f[ >]", xml):
        written: Any = load_workbook(io.BytesIO(content), read_only=True)[sheet.title]
        written.reset_dimensions()
        formulas = written.iter_rows()
    del xml
    sheet.reset_dimensions()  # the stored size is often wrong
    running: dict[int, tuple[int, str]] = {}
    for number, (cells, as_written) in enumerate(zip(sheet.iter_rows(), formulas, strict=False), 1):
        row = [text_of(cell.value) for cell in cells]
        for at, cell in enumerate(as_written):
            if cell.data_type == "f" and not row[at] and cells[at].data_type == "n":
                row[at] = NO_VALUE
        running |= {at: (bottom, row[at]) for at, bottom in merged.get(number, ()) if at < len(row)}
        for at, (bottom, text) in running.items():
            if number <= bottom:
                row += [""] * (at + 1 - len(row))
                row[at] = text
        yield row
