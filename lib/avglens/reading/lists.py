"""Cells of text that hold lists."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from avglens.errors import InputError
from avglens.reading import limits
from avglens.reading.column import MISSING, Braced, Column, Lists, Word, as_lists, column_of
from avglens.reading.plan import Source
from avglens.reading.sources.literals import NotPlain, literal_at, without_scalar_types

_LIST = re.compile(r"\[.*\]|\{.*\}|\([^,]*,.*\)|\(\)|(?:array|tensor|c|(?:frozen)?set)\(.*\)", re.DOTALL)


def written_lists(column: Column, source: Source) -> Column:
    """As lists, if the cells are written in brackets. A lone `[MASK]` among plain labels is a label."""
    if isinstance(column, Lists) or column.numeric:
        return column
    cells = [cell for cell in column.values if cell.lower() not in MISSING]
    lists = [cell for cell in cells if cell[-1] in ")]}" and _LIST.fullmatch(cell)]
    if not lists or (len(lists) < len(cells) and not any(re.search(r"[,'\"]|^..$", cell) for cell in lists)):
        return column
    return taken_apart(column, lambda cell: _parsed(cell, source), source)


def split(cell: str, separator: str) -> list[str]:
    """Brackets protect what they hold: `Cause-Effect(e1,e2)` is one label."""
    parts = re.split(re.escape(separator) + r"(?![^()]{0,200}\))", cell) if ")" in cell else cell.split(separator)
    return [Word(part) for part in map(str.strip, parts) if part]


def possible_labels(*cells: str) -> set[str]:
    """What the cells would list, before it is settled whether they are lists."""
    return {part.strip(" []{}") for cell in cells for part in re.split("[,;|，、]", cell)}


def taken_apart(column: Column, items_of: Callable[[str], list[Any]], source: Source) -> Lists:
    """Each distinct cell is taken apart once."""
    rows = []
    for number, cell in enumerate(column.values):
        if number % 2_000 == 0:
            source.advance(0)
        rows.append(items_of(cell))
    limits.check("cells", np.fromiter(map(len, rows), np.intp).take(column.codes).sum())
    return as_lists(column_of(rows)).take(column.codes)


def _parsed(cell: str, source: Source) -> list[Any]:
    if not _LIST.fullmatch(cell) and not cell.startswith(("[", "{")):
        return [Word(cell)] if cell else []
    if _LIST.fullmatch(cell := without_scalar_types(cell)):
        with suppress(ValueError):
            if isinstance(value := json.loads(cell), list):
                return [item for item in value if item != ""]
        start = re.search(r"[\[{]", cell) or re.search(r"\(", cell)
        with suppress(NotPlain):
            if isinstance(value := literal_at(cell, start.start() if start else 0, source.advance)[0], list):
                return type(value)(item for item in value if item != "")
        if not re.search(r"['\"\[{]", cell[1:]):
            return (Braced if cell[0] == "{" else list)(split(cell[1:-1], ","))  # pandas prints [R&B, hip hop]
    raise InputError("reading.open_list", name=source.name, cell=cell[:60])
