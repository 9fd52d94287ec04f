"""A number typed into a setting or a cell, and a block of them pasted."""

import math
import re

from avglens.errors import InputError
from avglens.teaching.checking.typed import read_number

_THOUSANDS_OR_DECIMAL = re.compile(r"[1-9]\d{0,2},\d{3}")
_ONLY_NUMBERS = re.compile(r"[-+\d\s.,;/\[\]]+")


def typed_number(text: str) -> int | float:
    """Also a fraction, or with a decimal comma."""
    if _THOUSANDS_OR_DECIMAL.fullmatch(text.strip()):
        raise InputError("board.ambiguous_number", text=text, whole=text.replace(",", ""), part=text.replace(",", "."))
    try:
        value = read_number(text).value
    except InputError:
        value = math.nan
    if math.isnan(value):
        raise InputError("board.not_number", text=text[:40])
    return int(value) if value.is_integer() else value


def plain_block(text: str) -> list[list[int | float]] | None:
    """None unless the text is rows of numbers alone, all of one length. A spreadsheet's empty cell is 0."""
    if not _ONLY_NUMBERS.fullmatch(text):
        return None
    rows = [[cell.strip() for cell in row] for row in _cells(text)]
    if len({*map(len, rows)}) != 1 or _has_numbered_classes(rows):
        return None
    return [[typed_number(cell or "0") for cell in row] for row in rows]


def _cells(text: str) -> list[list[str]]:
    if "\t" in text:
        return [line.split("\t") for line in text.rstrip("\r\n").splitlines()]
    lines = re.split(r"[\n\]]" if "\n" in text.strip() else r"[\];]| / ", text.replace("[", ""))
    return [cells for line in lines if (cells := _cells_in_line(line.strip(" ,;\r")))]


def _cells_in_line(line: str) -> list[str]:
    """A comma parts the cells only where nothing else does: otherwise it is part of a number."""
    if ";" in line:
        return line.split(";")
    if _THOUSANDS_OR_DECIMAL.fullmatch(line) or re.search(r"\d +\d", line):
        return line.split()
    return line.split(",") if line else []


def _has_numbered_classes(rows: list[list[str]]) -> bool:
    """Beside and under an empty corner."""
    across, down = rows[0][1:], [row[0] for row in rows[1:]]
    return len(across) > 1 and not rows[0][0] and across == down and len(set(across)) == len(across)
