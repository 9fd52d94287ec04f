"""A column of cells, and facts about all of it. Each fact is worked out once, from the distinct cells."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice, pairwise, repeat
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np

from avglens.lazy import lazy
from avglens.metrics.dataset import Array
from avglens.metrics.encoding import encode, narrowed
from avglens.reading import limits

T = TypeVar("T")

PADDING = " \t\r\n\xa0\u3000\u200b\ufeff"
MISSING = ("", "nan", "null", "<na>", "na", "n/a", "none")
NO_VALUE = "#FORMULA!"  # stands for a formula whose result was not saved
_BOOLEANS = {"false": 0.0, "true": 1.0, "no": 0.0, "yes": 1.0}
_NUMBER = re.compile(r"([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]{1,2}|e-[0-9]{3})?)(\s*%)?")
_TICKS = {"", "1", "1.0", "x", "X", "✓", "✔", "√"}
_STRAY_CELLS = 3
_BATCH = 10_000


def number_of(text: str) -> float:
    """Also with a decimal comma, a typeset minus or a percent sign, or as true and false. nan for other text."""
    if text.isascii() and text.isdigit():  # by far the most common
        return float(text)
    plain = text.lower().replace(",", ".").replace("−", "-")
    if match := _NUMBER.fullmatch(plain):
        return float(match[1]) / (100 if match[2] else 1)
    return _BOOLEANS.get(plain, math.nan)


class _Range(NamedTuple):
    low: float
    high: float
    fractional: bool

    @classmethod
    def of(cls, numbers: Array) -> Self:
        low, high = (float(end.reduce(numbers)) if len(numbers) else math.nan for end in (np.fmin, np.fmax))
        return cls(low, high, numbers.dtype.kind == "f" and bool((np.floor(numbers) < numbers).any()))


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
    def _dictionary(self) -> tuple[Array, "Column"]:
        """Each row's position in a column of different cells. Those are in any order, and some may be in no row."""
        if self.texts is not None and len(self.texts) <= len(self):
            return self.data, Column(np.arange(len(self.texts)), self.texts)
        keys, values = encode(self.data)
        return narrowed(keys, len(values)), Column(np.array(values, self.data.dtype), self.texts)

    @lazy
    def _used(self) -> Array:
        """The positions in the dictionary that occur, in order of appearance."""
        keys, dictionary = self._dictionary
        first = np.full(len(dictionary), len(self), np.int32)
        first[keys[::-1]] = np.arange(len(self), dtype=np.int32)[::-1]  # the one that is written last stays
        return keys[np.sort(first[first < len(self)])]

    @lazy
    def distinct(self) -> "Column":
        """Its different cells, in order of appearance."""
        dictionary = self._dictionary[1]
        return dictionary if np.array_equal(self._used, np.arange(len(dictionary))) else dictionary.take(self._used)

    def per_row(self, per_value: Array) -> Array:
        """From an entry for each distinct cell, one for each row."""
        keys, dictionary = self._dictionary
        entries = np.zeros(len(dictionary), per_value.dtype)
        entries[self._used] = per_value
        return entries[keys]

    @lazy
    def codes(self) -> Array:
        """Each row's position among the distinct cells."""
        return self.per_row(narrowed(np.arange(len(self._used)), len(self._used)))

    def in_batches(self) -> Iterator[list[str]]:
        """The cells, for a column that may be too long to hold as Python's strings."""
        return (self.cells(slice(start, start + _BATCH)) for start in range(0, len(self), _BATCH))

    @property
    def condensed(self) -> "Column":
        """Every value at least once. Looking for the repeats in a varied column costs more than it saves."""
        return self if self.varied else self.distinct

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
        return self.per_row(np.array([value in wanted for value in self.values], bool))

    def equals(self, text: str) -> Array:
        if not self._stored_range:
            return self.among([text])
        number, (low, high) = number_of(text), self.span
        return np.asarray(self.numbers() == number) if low <= number <= high else np.zeros(len(self), bool)

    def positions_of(self, other: "Column") -> Array:
        """Where each of the other column's values lies among this one's, or -1."""
        position = {value: at for at, value in enumerate(self.values)}
        return np.array([position.get(value, -1) for value in other.values], np.intp)

    def same_as(self, other: "Column") -> bool:
        return len(self) == len(other) and np.array_equal(self.codes, self.positions_of(other).take(other.codes))

    @lazy
    def unique(self) -> bool:
        if self._stored_range and ((numbers := self.numbers())[1:] > numbers[:-1]).all():  # quick to see
            return True
        return len(self.distinct) == len(self)

    @property
    def nearly_unique(self) -> bool:
        return len(self.distinct) >= 0.9 * len(self)

    @lazy
    def varied(self) -> bool:
        """Whether it has more values than there may be labels."""
        most = limits.LIMITS["labels"]
        if len(self) > 4 * most and self.take(slice(2 * most)).varied:  # then the rest need not be counted
            return True
        return len(self.distinct) > most

    def _stored(self) -> Array | None:
        """Every cell as a number, where that is to be had without looking at the cells one by one."""
        return self.data if self.texts is None else None

    @lazy
    def _stored_range(self) -> "_Range | None":
        return None if (numbers := self._stored()) is None else _Range.of(numbers)

    @lazy
    def _value_numbers(self) -> Array:
        return np.fromiter(map(number_of, self.values), float)

    @lazy
    def _range(self) -> "_Range":
        return self._stored_range or _Range.of(self._value_numbers)

    def numbers(self) -> Array:
        """nan where a cell is no number."""
        numbers = self._stored() if self._stored_range else None
        return self.per_row(self._value_numbers) if numbers is None else numbers

    def _strays(self) -> list[str]:
        others = (value for value in self.values if value.lower() not in MISSING and math.isnan(number_of(value)))
        return list(islice(others, _STRAY_CELLS + 1))

    @lazy
    def numeric(self) -> bool:
        """Numbers, but for empty cells and a few stray ones. Where the top has too many, so has the whole."""
        if self._stored_range:
            return True
        if len(self.take(slice(50))._strays()) > _STRAY_CELLS or len(strays := self._strays()) > _STRAY_CELLS:
            return False
        return not np.isnan(self._value_numbers).all() and (not strays or self.among(strays).mean() < 0.5)

    @property
    def span(self) -> tuple[float, float]:
        """The least and the greatest number."""
        return self._range.low, self._range.high

    @property
    def fractional(self) -> bool:
        return self.numeric and self._range.fractional

    @property
    def binary(self) -> bool:
        return self.numeric and not self.fractional and self.span[0] >= 0 and self.span[1] <= 1

    @lazy
    def ticked(self) -> bool:
        """Whether a blank stands for 0."""
        return not self._stored_range and not self.varied and _TICKS.issuperset(self.values)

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
        if isinstance(rows, slice) and rows.step is None:
            start, lengths = self.lengths[: rows.start or 0].sum(), self.lengths[rows]
            return Lists(self.items.take(slice(start, start + lengths.sum())), lengths, self.sets)
        starts, lengths = (self.lengths.cumsum() - self.lengths)[rows], self.lengths[rows]
        items = (starts - (lengths.cumsum() - lengths)).repeat(lengths) + np.arange(lengths.sum())
        return Lists(self.items.take(items), lengths, self.sets)

    def cells(self, rows: slice = slice(None)) -> list[str]:
        part = self.take(rows)
        items, ends = part.items.cells(), [0, *part.lengths.cumsum().tolist()]
        return [f"[{', '.join(items[start:end])}]" for start, end in pairwise(ends)]

    @lazy
    def _dictionary(self) -> tuple[Array, Column]:
        return texts(self.cells())._dictionary

    def equals(self, text: str) -> Array:
        return np.zeros(len(self), bool)

    @lazy
    def width(self) -> int:
        """The length of every list, or 0 if they differ."""
        return int(self.lengths[0]) if len(self) and self.lengths.min() == self.lengths.max() else 0

    @property
    def rows(self) -> Array:
        """Each item's row."""
        return np.arange(len(self), dtype=np.int32).repeat(self.lengths)


class Braced(list[Any]):
    """Items that were written as a set, in the order in which they were written."""


class Word(str):
    """Text that was typed without quotes."""


def as_lists(column: Column) -> Lists:
    return column if isinstance(column, Lists) else Lists(column, np.ones(len(column), np.intp))


def end_to_end(parts: Sequence[Column]) -> Column:
    """One column of several that `column_of` has made."""
    parts = [part for part in parts if len(part)] or parts[:1]
    if len(parts) == 1:
        return parts[0]
    if any(isinstance(part, Lists) for part in parts):
        lists = list(map(as_lists, parts))
        lengths = np.concatenate([one.lengths for one in lists])
        return Lists(end_to_end([one.items for one in lists]), lengths, any(one.sets for one in lists))
    if all(part.texts is None for part in parts):
        return Column(np.concatenate([part.data for part in parts]))
    values = texts(chain.from_iterable(part.values for part in parts))
    ends = np.cumsum([len(part.values) for part in parts])
    codes = [part.per_row(own) for part, own in zip(parts, np.split(values.data, ends[:-1]), strict=True)]
    return Column(np.concatenate(codes), values.texts, all(part.quoted for part in parts))


def texts(cells: Iterable[str], quoted: bool = False) -> Column:
    position: dict[str, int] = defaultdict(count().__next__)
    trimmed = map(str.strip, cells, repeat(PADDING))
    parts = [np.fromiter(map(position.__getitem__, batch), np.int32) for batch in batches(trimmed, 50_000)]
    codes = np.concatenate(parts) if parts else np.zeros(0)
    return Column(narrowed(codes, len(position)), list(position), quoted)


def column_of(values: Sequence[Any] | Array, depth: int = 1) -> Column:
    """From an array, or from the values of Python or JSON."""
    limits.check("nesting", depth)
    if isinstance(values, np.ndarray):
        if values.ndim > 1:
            items = values.view(np.uint8) if values.dtype == bool else values
            return Lists(column_of(items.reshape(-1, *values.shape[2:])), np.full(len(values), values.shape[1]))
        if values.dtype.kind in "iuf":
            return Column(np.where(np.isinf(values), np.nan, values) if np.isinf(values).any() else values)
        parts = (encode(part.astype(str, copy=False)) for part in np.array_split(values, len(values) // 200_000 + 1))
        return end_to_end([texts(distinct, quoted=values.dtype != bool).take(codes) for codes, distinct in parts])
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
