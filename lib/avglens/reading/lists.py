"""Cells of text that hold lists."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from avglens.errors import InputError
from avglens.reading import limits
from avglens.reading.cells import Braced, Lists, Word, column_of
from avglens.reading.column import MISSING, Column
from avglens.reading.literals import NotPlain, literal_at
from avglens.reading.plan import Source

MARKS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar", "，": "wide_comma", "  ": "spaces", " ": "space"}
MARKS |= {"\n": "line", "、": "list_comma", "；": "wide_semicolon", "+": "plus", "/": "slash", "none": "none"}
BRACKETED = re.compile(r"\([^()\n]*\)|\[[^\[\]\n]*\]|\{[^{}\n]*\}")
_LIST = re.compile(r"\[.*\]|\{.*\}|\([^,]*,.*\)|\(\)|(?:array|tensor|c|(?:frozen)?set)\(.*\)", re.DOTALL)
_SCALAR = re.compile(r"\bnp\.(?:u?int\d+|float\d+|str_|bool_?)\(([^()\[\]]*)\)")


def without_scalar_types(text: str) -> str:
    """numpy prints the items of a list as `np.int64(2)`."""
    return _SCALAR.sub(r"\1", text) if "np." in text else text


def written_lists(column: Column, source: Source) -> Lists | None:
    """The lists, if the cells are written in brackets. A lone `[MASK]` among plain labels is a label."""
    if isinstance(column, Lists):
        return column
    if column.numeric:
        return None
    cells = [cell for cell in column.values if cell.lower() not in MISSING]
    lists = [cell for cell in cells if cell[-1] in ")]}" and _LIST.fullmatch(cell)]
    if not lists or (len(lists) < len(cells) and not any(re.search(r"[,'\"]|^..$", cell) for cell in lists)):
        return None
    return _lists(column, lambda cell: _parsed(cell, source), source)


def separated_lists(column: Column, separator: str, source: Source) -> Lists:
    lists = _lists(column, lambda cell: list(map(Word, split(cell, separator))), source)
    return Lists(lists.items, lists.lengths, sets=separator != " ")


def digit_lists(column: Column, source: Source) -> Lists:
    return _lists(column, lambda cell: list(map(int, cell)), source)


def split(cell: str, separator: str) -> list[str]:
    """Brackets protect what they hold: `Cause-Effect(e1,e2)` is one label."""
    parts = re.split(re.escape(separator) + r"(?![^()]{0,200}\))", cell) if ")" in cell else cell.split(separator)
    return [part for part in map(str.strip, parts) if part]


def _lists(column: Column, items_of: Callable[[str], list[Any]], source: Source) -> Lists:
    """Each distinct cell is taken apart once."""
    rows = []
    for number, cell in enumerate(column.values):
        if number % 2_000 == 0:
            source.advance(0)
        rows.append(items_of(cell))
    limits.check("cells", np.fromiter(map(len, rows), np.intp).take(column.encoded.codes).sum())
    distinct = column_of(rows, source)
    assert isinstance(distinct, Lists)
    return distinct.take(column.encoded.codes)


def _parsed(cell: str, source: Source) -> list[Any]:
    if not _LIST.fullmatch(cell):
        if cell.startswith(("[", "{")):
            raise InputError("reading.open_list", name=source.name, cell=cell[:60])
        return [Word(cell)] if cell else []
    cell = without_scalar_types(cell)
    if cell.startswith("[") and cell.count("[") < limits.LIMITS["nesting"]:
        with suppress(ValueError):
            return [item for item in json.loads(cell) if item != ""]
    start = re.search(r"[\[{]", cell) or re.search(r"\(", cell)
    with suppress(NotPlain):
        value, _ = literal_at(cell, start.start() if start else 0, source.advance)
        if isinstance(value, list):
            return type(value)(item for item in value if item != "")
    if re.search(r"['\"\[{]", cell[1:]):
        raise InputError("reading.open_list", name=source.name, cell=cell[:60])
    return (Braced if cell[0] == "{" else list)(map(Word, split(cell[1:-1], ",")))  # pandas prints [R&B, hip hop]
