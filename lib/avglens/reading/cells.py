"""Cells that hold lists."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from avglens.errors import InputError
from avglens.metrics.dataset import Array
from avglens.reading import limits
from avglens.reading.choices import ASK, Reading, Sentence, Some
from avglens.reading.delimited import DELIMITERS
from avglens.reading.literals import Parser
from avglens.reading.records import text_of
from avglens.reading.table import Column, batches

_LIST = re.compile(r"\[.*\]|\{.*\}|\((?:.*,.*|)\)|(?:array|tensor|c|set)\(.*\)", re.DOTALL)
_SEPARATORS = ("|", ";", ",", "，", "\t", "\n", "、", " ", "+", "/")
_NAMES = {**DELIMITERS, "\n": "line", "、": "list_comma", "+": "plus", "/": "slash"}
_SAMPLE = 5_000


class Lists(NamedTuple):
    """All items of a column, end to end."""

    items: Column
    lengths: Array

    @property
    def rectangular(self) -> bool:
        return bool(self.lengths.min() == self.lengths.max() > 0)


def bracketed(column: Column) -> bool:
    """Whether the cells are written as lists. A lone `[MASK]` among plain labels is a label."""
    cells = [cell for cell in column.head if cell]
    return any(_LIST.fullmatch(cell) and (re.search(r"[,'\"]|^..$", cell)) for cell in cells) or (
        bool(cells) and all(map(_LIST.fullmatch, cells))
    )


def parsed(cell: str) -> list[Any]:
    if not _LIST.fullmatch(cell):
        return [cell]
    with suppress(msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(cell, type=list)
    if cell[-1] == "]" and "," in cell and not re.search(r"['\"\[]|\.\.\.|\.\w+\(", cell[1:]):
        return split(cell[1:-1], ",")  # pandas prints [big dog, cat]
    value = Parser(cell.replace("\n", " ")).value()
    return value if isinstance(value, list) else [value]


def split(cell: str, separator: str) -> list[str]:
    """Brackets protect what they hold: `Cause-Effect(e1,e2)` is one label."""
    parts = re.split(re.escape(separator) + r"(?![^(]*\))", cell) if ")" in cell else cell.split(separator)
    return [part for part in map(str.strip, parts) if part]


def lists_of(column: Column, separator: str = "none") -> Lists:
    """Each distinct cell is taken apart once."""
    codes, values = column.encoded
    written = bracketed(column)

    def items(cell: str) -> list[str]:
        found = map(text_of, parsed(cell)) if written else [cell] if separator == "none" else split(cell, separator)
        return [item for item in found if item]

    starts = range(0, len(values), 2_000)
    cells = (cell for start in starts for cell in values[start : start + 2_000].to_pylist())
    lists = pa.concat_arrays([pa.array(map(items, batch), pa.list_(pa.string())) for batch in batches(cells)])
    lengths = pc.list_value_length(lists).to_numpy().take(codes)
    limits.check("cells", lengths.sum())
    return Lists(Column(column.name, lists.take(codes).flatten()), lengths)


def list_separator(columns: list[Column], reading: Reading) -> str:
    """Split where the parts are seen to be labels in their own right, and ask where they might be."""
    cells = {cell for column in columns for cell in column.encoded.values[:_SAMPLE].to_pylist()}
    parts = {mark: _splits(cells, mark) for mark in _SEPARATORS}
    present = [mark for mark in _SEPARATORS if parts[mark]]
    if not present:
        return "none"
    default: object = "none"
    marks = [mark for mark in present if mark not in " +/"]
    mark = (marks or present)[0]
    leading, following = {found[0] for found in parts[mark]}, {part for found in parts[mark] for part in found[1:]}
    if marks:
        proven = (leading | following) & cells | leading & following
        default = mark if len(marks) == 1 and len(proven) > (mark != "|") else ASK
    elif mark == " " and all(part.isdecimal() for part in leading | following):
        default = mark
    elif any(cells.issuperset(found) for found in parts[mark]) or (
        leading & following and len(cells) > len(leading | following)
    ):
        default = ASK
    options = {option: Sentence(f"mark.{_NAMES[option]}") for option in [*present, "none"]}
    examples = Some(sorted(cell for cell in cells if mark in cell)[:2])
    separator: str = reading.decide("list_separator", options, default, cells=examples)
    if separator != "none":
        reading.note("separator", separator=options[separator])
    return separator


def _splits(cells: set[str], mark: str) -> list[list[str]]:
    return [parts for cell in cells if mark in cell and (parts := split(cell, mark)) and parts != [cell]]


def numbers_of(column: Column, reading: Reading, width: int = 1) -> Array:
    numbers = column.numbers()
    if (bad := np.isnan(numbers)).any():
        at = int(bad.argmax())
        cell = repr(str(column.cells[at].as_py())[:60])
        raise InputError("reading.not_number", name=reading.name, column=column.name, row=at // width + 1, cell=cell)
    return numbers
