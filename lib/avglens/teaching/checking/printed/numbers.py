"""A printed number, and the digits that it was rounded to."""

import math
import re
from decimal import Decimal
from typing import NamedTuple

from avglens.teaching.checking.arithmetic import written

_NUMBER = re.compile(r"(?:\d{1,18}(?:[.,]\d{3}){0,5}(?:[.,]\d{1,40})?|\.\d{1,40})(?:e-\d\d?|e\+?0?\d)?%?|nan", re.I)
_BLANK = re.compile(r"[-–—−/]{0,3}|n/?a|none|<na>", re.I)
_THOUSANDS = {mark: re.compile(rf"[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+(?:[^{mark}\d]\d+)?") for mark in ".,"}


class Number(NamedTuple):
    text: str  # as printed
    value: float  # a fraction, even where a percentage is printed; may be nan
    decimals: int  # of the fraction, so 54% has two
    percent: bool = False

    @property
    def short(self) -> str:
        """For a table's cell, where a float's seventeen digits do not fit."""
        return re.sub(r"(?<=[.,]\d{6})\d{2,}", "…", self.text)

    def write(self, value: float) -> str:
        """Another value on this number's scale, with two more digits."""
        decimals = min(max(self.decimals, 2) + 2, 7)
        return written(value * 100, max(decimals - 2, 1)) + "%" if self.percent else written(value, decimals)


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def is_blank(cell: str) -> bool:
    return bool(_BLANK.fullmatch(cell))


def is_decimal(cell: str) -> bool:
    return is_number(cell) and not cell.isdecimal()


def read_number(cell: str, *, percent: bool = False, thousands: str = "") -> Number | None:
    """None for a blank. `thousands` is the mark that may group the digits; any other is the decimal mark."""
    if is_blank(cell):
        return None
    if cell.lower() == "nan":
        return Number(cell, math.nan, 0)
    digits = cell.removesuffix("%").replace(",", ".")
    if thousands and _THOUSANDS[thousands].fullmatch(cell):
        digits = cell.replace(thousands, "").replace(",", ".")
    elif digits.count(".") > 1:  # only thousands are marked twice
        digits = digits.replace(".", "")
    percent = percent or cell.endswith("%")
    exact = Decimal(digits).scaleb(-2 if percent else 0)
    return Number(cell, float(exact), -int(exact.as_tuple().exponent), percent)
