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
from avglens.reading.choices import Some
from avglens.reading.column import NO_VALUE, text_of
from avglens.reading.names import names_in
from avglens.reading.plan import Plan, Source
from avglens.reading.sources.sheet import settle_parts, sheet_table
from avglens.reading.table import Table


def workbook_tables(content: bytes, source: Source, plan: Plan) -> tuple[list[Table], Plan]:
    with source.unpacking():
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    tops = {sheet.title: list(islice(_rows(sheet, content, source, None), 10)) for sheet in book.worksheets}
    if not (filled := [title for title, rows in tops.items() if rows]):
        raise InputError("reading.empty", name=source.name)
    likely = [title for title in filled if any(names_in(row) > 1 for row in tops[title])]
    parts, plan = settle_parts(filled, likely, source, plan)
    tables = []
    for title, part in parts.items():
        header = next((number for number, row in enumerate(tops[title], 1) if names_in(row) > 1), None)
        with source.unpacking():
            areas = _merged(_xml(book[title]))
        if across := [
            name for name, (left, top, right, _) in areas.items() if header and top > header and right > left
        ]:
            plan = plan.settle("merged_cells", ("each", "first"), cells=Some(across), name=source.name)
        spread_below = header if plan.merged_cells == "each" else None
        table, plan = sheet_table(_rows(book[title], content, source, spread_below), part, plan)
        tables.append(table)
    return tables, plan


def _rows(sheet: Any, content: bytes, source: Source, spread_below: int | None) -> Iterator[list[str]]:
    """Without the formatted but empty rows at the end."""
    blanks = 0
    with source.unpacking():
        for number, row in enumerate(_cells(sheet, content, spread_below), 1):
            limits.check_table(number, len(row))
            if any(row):
                yield from [*repeat([], blanks), row]
            blanks = 0 if any(row) else blanks + 1


def _xml(sheet: Any) -> bytes:
    with sheet._get_source() as stream:  # openpyxl lists merged cells only where it holds the whole sheet in memory
        return bytes(stream.read())


def _merged(xml: bytes) -> dict[str, Any]:
    """The left, top, right and bottom of each area, counted from 1."""
    names = map(bytes.decode, re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', xml))
    return {name: range_boundaries(name) for name in names}


def _cells(sheet: Any, content: bytes, spread_below: int | None) -> Iterator[list[str]]:
    """A merged cell stands for each of its rows, and below row `spread_below` for each of its columns too."""
    xml = _xml(sheet)
    merged: dict[int, list[tuple[range, int]]] = defaultdict(list)
    for left, top, right, bottom in _merged(xml).values():
        merged[top].append((range(left - 1, max(left, right) if spread_below and top > spread_below else left), bottom))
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
        for columns, bottom in merged.get(number, ()):
            running |= dict.fromkeys(columns, (bottom, row[columns[0]] if columns[0] < len(row) else ""))
        for at, (bottom, text) in running.items():
            if number <= bottom:
                row += [""] * (at + 1 - len(row))
                row[at] = text
        yield row
