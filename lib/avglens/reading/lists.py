"""Cells of text that hold lists."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from avglens.errors import InputError
from avglens.reading import limits
from avglens.reading.column import MISSING, Braced, Column, Lists, Word, as_lists, column_of, end_to_end
from avglens.reading.plan import Source
from avglens.reading.sources.literals import NotPlain, literal_at, without_scalar_types

_LIST = re.compile(r"\[.*\]|\{.*\}|\([^,]*,.*\)|\(\)|(?:array|tensor|c|(?:frozen)?set)\(.*\)", re.DOTALL)


def written_lists(column: Column, source: Source) -> Column:
    """As lists, if the cells are written in brackets. A lone `[MASK]` among plain labels is a label."""
    if isinstance(column, Lists) or column.numeric:
        return column
    has_lists = has_others = False
    for batch in column.condensed.in_batches():
        source.advance(0)
        cells = [cell for cell in batch if cell.lower() not in MISSING]
        lists = [cell for cell in cells if cell[-1] in ")]}" and _LIST.fullmatch(cell)]
        has_lists, has_others = has_lists or bool(lists), has_others or len(lists) < len(cells)
        if any(re.search(r"[,'\"]|^..$", cell) for cell in lists):
            has_others = False
            break
    return taken_apart(column, lambda cell: _parsed(cell, source), source) if has_lists and not has_others else column


def split(cell: str, separator: str) -> list[str]:
    """Brackets protect what they hold: `Cause-Effect(e1,e2)` is one label."""
    parts = re.split(re.escape(separator) + r"(?![^()]{0,200}\))", cell) if ")" in cell else cell.split(separator)
    return list(filter(None, map(str.strip, parts)))


def split_at(column: Column, separator: str, source: Source) -> Lists:
    """Between spaces, the items may be in an order that matters."""
    kind = list if separator == " " else Braced
    lists = taken_apart(column, lambda cell: kind(split(cell, separator)), source)
    return Lists(Column(lists.items.data, lists.items.texts, quoted=False), lists.lengths, lists.sets)


def possible_labels(*cells: str) -> set[str]:
    """What the cells would list, before it is settled whether they are lists."""
    return {part.strip(" []{}") for cell in cells for part in re.split("[,;|，、]", cell)}


def taken_apart(column: Column, items_of: Callable[[str], list[Any]], source: Source) -> Lists:
    """Where cells repeat, each is taken apart once."""
    parts, size = [], 0
    for batch in column.condensed.in_batches():
        source.advance(0)
        parts.append(part := as_lists(column_of(list(map(items_of, batch)))))
        limits.check("cells", size := size + len(part.items))
    lists = as_lists(end_to_end(parts))
    if column.varied:
        return lists
    limits.check("cells", column.per_row(lists.lengths).sum())
    return lists.take(column.codes)


def _with_double_quotes(cell: str) -> str:
    """Python's `['a', 'b']` as JSON, which is many times quicker to read."""
    return cell if '"' in cell or "\\" in cell else cell.replace("'", '"')


def _parsed(cell: str, source: Source) -> list[Any]:
    if not _LIST.fullmatch(cell) and not cell.startswith(("[", "{")):
        return [Word(cell)] if cell else []
    if _LIST.fullmatch(cell := without_scalar_types(cell)):
        with suppress(ValueError):
            if isinstance(value := json.loads(_with_double_quotes(cell)), list):
                return [item for item in value if item != ""]
        start = re.search(r"[\[{]", cell) or re.search(r"\(", cell)
        with suppress(NotPlain):
            if isinstance(value := literal_at(cell, start.start() if start else 0, source.advance)[0], list):
                return type(value)(item for item in value if item != "")
        if not re.search(r"['\"\[{]", cell[1:]):
            items = map(Word, split(cell[1:-1], ","))  # pandas prints [R&B, hip hop]
            return Braced(items) if cell[0] == "{" else list(items)
    raise InputError("reading.open_list", name=source.name, cell=cell[:60])
