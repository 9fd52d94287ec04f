"""A column of cells, and facts about all of it. Each fact is worked out once, from the distinct cells."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from avglens.lazy import lazy
from avglens.metrics.dataset import Array
from avglens.reading.limits import LIMITS

PADDING = " \t\r\n\xa0\u3000\u200b\ufeff"
MISSING = ("", "nan", "null", "<na>", "na", "n/a", "none")
NO_VALUE = "#FORMULA!"  # stands for a formula whose result was not saved
_BOOLEANS = {"false": 0.0, "true": 1.0, "no": 0.0, "yes": 1.0}
_NUMBER = re.compile(r"([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]{1,2}|e-[0-9]{3})?)(\s*%)?")
_TICKS = {"", "1", "1.0", "x", "X", "✓", "✔", "√"}
_STRAY_CELLS = 3


def number_of(text: str) -> float:
    """Also with a decimal comma, a typeset minus or a percent sign, or as true and false. nan for other text."""
    plain = text.lower().replace(",", ".").replace("−", "-")
    if match := _NUMBER.fullmatch(plain):
        return float(match[1]) / (100 if match[2] else 1)
    return _BOOLEANS.get(plain, math.nan)


class Encoded(NamedTuple):
    codes: Array  # each row's position in `values`
    values: Sequence[str]  # the distinct cells, trimmed, in order of appearance


class Column(ABC):
    quoted = False  # whether its numbers were written in quotes, so that scikit-learn would sort them as text

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def take(self, rows: slice | Array) -> "Column": ...

    @abstractmethod
    def _encode(self) -> Encoded: ...

    @property
    @abstractmethod
    def nbytes(self) -> int: ...

    def _stored_numbers(self) -> Array | None:
        """Every cell as a number, where that is to be had without looking at the cells one by one."""
        return None

    @lazy
    def encoded(self) -> Encoded:
        return self._encode()

    @lazy
    def _stored(self) -> Array | None:
        return self._stored_numbers()

    @property
    def values(self) -> Sequence[str]:
        return self.encoded.values

    def cells(self, rows: slice = slice(None)) -> list[str]:
        codes, values = self.take(rows).encoded
        return list(map(list(values).__getitem__, codes.tolist()))

    def cell(self, row: int) -> str:
        return self.cells(slice(row, row + 1 or None))[0]

    def equals(self, text: str) -> Array:
        codes, values = self.encoded
        return np.asarray(codes == values.index(text)) if text in values else np.zeros(len(codes), bool)

    def positions_of(self, other: "Column") -> Array:
        """Where each of the other column's values lies among this one's, or -1."""
        position = {value: at for at, value in enumerate(self.values)}
        return np.array([position.get(value, -1) for value in other.values], np.intp)

    def same_as(self, other: "Column") -> bool:
        if len(self) != len(other) or self.cells(slice(9)) != other.cells(slice(9)):
            return False
        return np.array_equal(self.encoded.codes, self.positions_of(other).take(other.encoded.codes))

    @lazy
    def distinct(self) -> int:
        rising = self._stored is not None and (self._stored[1:] > self._stored[:-1]).all()
        return len(self) if rising else len(self.values)

    @property
    def unique(self) -> bool:
        return self.distinct == len(self)

    @lazy
    def varied(self) -> bool:
        """Whether it has more values than there may be labels. Where a part has, the rest need not be counted."""
        most = LIMITS["labels"]
        return (len(self) > 4 * most and self.take(slice(2 * most)).distinct > most) or self.distinct > most

    @lazy
    def _value_numbers(self) -> Array:
        return self._stored if self._stored is not None else np.fromiter(map(number_of, self.values), float)

    def numbers(self) -> Array:
        """nan where a cell is no number."""
        return self._stored if self._stored is not None else self._value_numbers.take(self.encoded.codes)

    @lazy
    def numeric(self) -> bool:
        """Numbers, but for empty cells and a few stray ones."""
        if self._stored is not None:
            return True
        others = (value for value in self.values if value.lower() not in MISSING and math.isnan(number_of(value)))
        strays = list(islice(others, _STRAY_CELLS + 1))
        if len(strays) > _STRAY_CELLS or np.isnan(self._value_numbers).all():
            return False
        return not strays or 2 * sum(int(self.equals(stray).sum()) for stray in strays) < len(self)

    @lazy
    def span(self) -> tuple[float, float]:
        """The least and the greatest number."""
        return float(np.fmin.reduce(self._value_numbers)), float(np.fmax.reduce(self._value_numbers))

    @lazy
    def fractional(self) -> bool:
        if not self.numeric or self._value_numbers.dtype.kind != "f":
            return False
        return bool((np.floor(self._value_numbers) < self._value_numbers).any())

    @property
    def binary(self) -> bool:
        return self.numeric and not self.fractional and self.span[0] >= 0 and self.span[1] <= 1

    @lazy
    def ticked(self) -> bool:
        """Whether a blank stands for 0."""
        return not self.fractional and not self.varied and _TICKS.issuperset(self.values)

    @property
    def gridlike(self) -> bool:
        """0s and 1s, ticks or scores."""
        return self.fractional or (self.numeric and self.span[0] >= -1 and self.span[1] <= 1) or self.ticked
