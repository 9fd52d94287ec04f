"""A column of cells, and facts about all of it. Each fact is worked out once, from the distinct cells."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice, pairwise, repeat
from typing import Any, Self, TypeVar

import numpy as np

from avglens.lazy import lazy
from avglens.metrics.dataset import Array
from avglens.reading import limits

T = TypeVar("T")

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


class Column:
    """`data` holds numbers, or positions in `texts`. scikit-learn sorts numbers that were `quoted` as text."""

    def __init__(self, data: Any, texts: Sequence[str] | None = None, quoted: bool = False) -> None:
        self.data, self.texts, self.quoted = data, texts, quoted

    def __len__(self) -> int:
        return len(self.data)

    @property
    def nbytes(self) -> int:
        return int(self.data.nbytes) + sum(text.__sizeof__() for text in self.texts or ())

    def take(self, rows: slice | Array) -> Self:
        return type(self)(self.data[rows], self.texts, self.quoted)

    def cells(self, rows: slice = slice(None)) -> list[str]:
        return list(map(str if self.texts is None else self.texts.__getitem__, self.data[rows].tolist()))

    def cell(self, row: int) -> str:
        return self.cells(slice(row, row + 1 or None))[0]

    @lazy
    def encoded(self) -> tuple[Array, "Column"]:
        """Each row's position among the distinct cells, and those cells in order of appearance."""
        _, first, codes = np.unique(self.data, return_index=True, return_inverse=True)
        return first.argsort().argsort().take(codes), self.take(np.sort(first))

    @property
    def codes(self) -> Array:
        return self.encoded[0]

    @property
    def distinct(self) -> "Column":
        return self.encoded[1]

    @lazy
    def values(self) -> list[str]:
        return self.distinct.cells()

    @property
    def items(self) -> "Column":
        """What its lists hold. A plain cell is a list of one."""
        return self

    @property
    def names(self) -> list[str]:
        return self.items.values

    def among(self, texts: Iterable[str]) -> Array:
        wanted = set(texts)
        return np.array([value in wanted for value in self.values], bool).take(self.codes)

    def equals(self, text: str) -> Array:
        return self.among([text]) if self._stored is None else np.asarray(self._stored == number_of(text))

    def positions_of(self, other: "Column") -> Array:
        """Where each of the other column's values lies among this one's, or -1."""
        position = {value: at for at, value in enumerate(self.values)}
        return np.array([position.get(value, -1) for value in other.values], np.intp)

    def same_as(self, other: "Column") -> bool:
        return len(self) == len(other) and np.array_equal(self.codes, self.positions_of(other).take(other.codes))

    @property
    def unique(self) -> bool:
        rising = self._stored is not None and bool((self._stored[1:] > self._stored[:-1]).all())  # quick to see
        return rising or len(self.distinct) == len(self)

    @property
    def nearly_unique(self) -> bool:
        return len(self.distinct) >= 0.9 * len(self)

    @lazy
    def varied(self) -> bool:
        """Whether it has more values than there may be labels."""
        return len(self.distinct) > limits.LIMITS["labels"]

    @lazy
    def _stored(self) -> Array | None:
        """Every cell as a number, where that is to be had without looking at the cells one by one."""
        return self.data if self.texts is None else None

    @lazy
    def _value_numbers(self) -> Array:
        return np.fromiter(map(number_of, self.values), float) if self._stored is None else self._stored

    def numbers(self) -> Array:
        """nan where a cell is no number."""
        return self._value_numbers.take(self.codes) if self._stored is None else self._stored

    def _strays(self) -> list[str]:
        others = (value for value in self.values if value.lower() not in MISSING and math.isnan(number_of(value)))
        return list(islice(others, _STRAY_CELLS + 1))

    @lazy
    def numeric(self) -> bool:
        """Numbers, but for empty cells and a few stray ones. Where the top has too many, so has the whole."""
        if self._stored is not None:
            return True
        if len(self.take(slice(50))._strays()) > _STRAY_CELLS or len(strays := self._strays()) > _STRAY_CELLS:
            return False
        return not np.isnan(self._value_numbers).all() and (not strays or self.among(strays).mean() < 0.5)

    @lazy
    def span(self) -> tuple[float, float]:
        """The least and the greatest number."""
        return float(np.fmin.reduce(self._value_numbers)), float(np.fmax.reduce(self._value_numbers))

    @lazy
    def fractional(self) -> bool:
        numbers = self._value_numbers if self.numeric else np.zeros(0)
        return numbers.dtype.kind == "f" and bool((np.floor(numbers) < numbers).any())

    @property
    def binary(self) -> bool:
        return self.numeric and not self.fractional and self.span[0] >= 0 and self.span[1] <= 1

    @lazy
    def ticked(self) -> bool:
        """Whether a blank stands for 0."""
        return self._stored is None and not self.varied and _TICKS.issuperset(self.values)

    @property
    def gridlike(self) -> bool:
        """0s and 1s, ticks or scores."""
        return self.fractional or (self.numeric and self.span[0] >= -1 and self.span[1] <= 1) or self.ticked


class Lists(Column):
    """A list in each cell: all items end to end, and how many each row has."""

    numeric = varied = ticked = unique = False

    def __init__(self, items: Column, lengths: Array, sets: bool = False) -> None:
        super().__init__(lengths, (), items.quoted)
        self._items, self.lengths, self.sets = items, lengths, sets

    @property
    def items(self) -> Column:
        return self._items

    def take(self, rows: slice | Array) -> "Lists":
        starts, lengths = (self.lengths.cumsum() - self.lengths)[rows], self.lengths[rows]
        items = (starts - (lengths.cumsum() - lengths)).repeat(lengths) + np.arange(lengths.sum())
        return Lists(self.items.take(items), lengths, self.sets)

    def cells(self, rows: slice = slice(None)) -> list[str]:
        part = self.take(rows)
        items, ends = part.items.cells(), [0, *part.lengths.cumsum().tolist()]
        return [f"[{', '.join(items[start:end])}]" for start, end in pairwise(ends)]

    @lazy
    def encoded(self) -> tuple[Array, Column]:
        return texts(self.cells()).encoded

    def equals(self, text: str) -> Array:
        return np.zeros(len(self), bool)

    @lazy
    def width(self) -> int:
        """The length of every list, or 0 if they differ."""
        return int(self.lengths[0]) if len(self) and self.lengths.min() == self.lengths.max() else 0

    @property
    def rows(self) -> Array:
        """Each item's row."""
        return np.arange(len(self)).repeat(self.lengths)


class Braced(list[Any]):
    """Items that were written as a set, in the order in which they were written."""


class Word(str):
    """Text that was typed without quotes."""


def as_lists(column: Column) -> Lists:
    return column if isinstance(column, Lists) else Lists(column, np.ones(len(column), np.intp))


def texts(cells: Iterable[str], quoted: bool = False) -> Column:
    position: dict[str, int] = defaultdict(count().__next__)
    trimmed = map(str.strip, cells, repeat(PADDING))
    parts = [np.fromiter(map(position.__getitem__, batch), np.int32) for batch in batches(trimmed, 50_000)]
    codes = np.concatenate(parts) if parts else np.zeros(0)
    return Column(codes.astype(np.min_scalar_type(len(position))), list(position), quoted)


def column_of(values: Sequence[Any] | Array, depth: int = 1) -> Column:
    """From an array, or from the values of Python or JSON."""
    limits.check("nesting", depth)
    if isinstance(values, np.ndarray):
        if values.ndim > 1:
            items = values.view(np.uint8) if values.dtype == bool else values
            return Lists(column_of(items.reshape(-1, *values.shape[2:])), np.full(len(values), values.shape[1]))
        if values.dtype.kind in "iuf":
            return Column(np.where(np.isinf(values), np.nan, values) if np.isinf(values).any() else values)
        parts = (part.astype(str).tolist() for part in np.array_split(values, len(values) // 50_000 + 1))
        return texts(chain.from_iterable(parts), quoted=values.dtype != bool)
    kinds = set(map(type, values))
    if any(issubclass(kind, list) for kind in kinds):
        rows = [value if isinstance(value, list) else [] if value in (None, "") else [value] for value in values]
        lengths = np.fromiter(map(len, rows), np.intp)
        limits.check("cells", lengths.sum())
        return Lists(column_of(list(chain.from_iterable(rows)), depth + 1), lengths, Braced in kinds)
    if kinds and kinds <= {int, float} and ((array := np.array(values)).dtype.kind == "i" or float in kinds):
        return column_of(array)
    return texts(values if kinds == {str} else map(text_of, values), quoted=kinds == {str})


def text_of(value: object) -> str:
    return "" if value is None else str(value)


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch
