"""Columns of text, of numbers and of lists, kept in numpy."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice, pairwise, zip_longest
from typing import Any, TypeVar

import numpy as np

from avglens.errors import InputError
from avglens.lazy import lazy
from avglens.metrics.dataset import Array
from avglens.reading import limits
from avglens.reading.column import PADDING, Column, Encoded
from avglens.reading.plan import Source

T = TypeVar("T")


class Word(str):
    """Text that was typed without quotes."""

    __slots__ = ()


class Braced(list[Any]):
    """Items that were written as a set, in the order in which they were written."""


class Texts(Column):
    def __init__(self, codes: Array, values: Sequence[str], quoted: bool = False) -> None:
        self._codes, self._values, self.quoted = codes, values, quoted

    def __len__(self) -> int:
        return len(self._codes)

    def take(self, rows: slice | Array) -> Column:
        kept, codes = _renumbered(self._codes[rows])
        return Texts(codes, [self._values[code] for code in kept.tolist()], self.quoted)

    def _encode(self) -> Encoded:
        return Encoded(self._codes, self._values)

    @lazy
    def _nbytes(self) -> int:
        return self._codes.nbytes + sum(value.__sizeof__() for value in self._values)

    @property
    def nbytes(self) -> int:
        return self._nbytes


class Numbers(Column):
    def __init__(self, array: Array) -> None:
        self._array = array

    def __len__(self) -> int:
        return len(self._array)

    def take(self, rows: slice | Array) -> Column:
        return Numbers(self._array[rows])

    def _encode(self) -> Encoded:
        values, codes = np.unique(self._array, return_inverse=True)
        kept, codes = _renumbered(codes)
        return Encoded(codes, values[kept].astype(str).tolist())

    @property
    def nbytes(self) -> int:
        return self._array.nbytes

    def equals(self, text: str) -> Array:
        return super().equals(text) if text else np.zeros(len(self), bool)

    def _stored_numbers(self) -> Array:
        return self._array


class Lists(Column):
    """A list in each cell: all items end to end, and how many each row has."""

    numeric = varied = ticked = False

    def __init__(self, items: Column, lengths: Array, sets: bool = False) -> None:
        self.items, self.lengths, self.sets, self.quoted = items, lengths, sets, items.quoted

    def __len__(self) -> int:
        return len(self.lengths)

    def take(self, rows: slice | Array) -> "Lists":
        starts, lengths = (self.lengths.cumsum() - self.lengths)[rows], self.lengths[rows]
        items = (starts - (lengths.cumsum() - lengths)).repeat(lengths) + np.arange(lengths.sum())
        return Lists(self.items.take(items), lengths, self.sets)

    def _encode(self) -> Encoded:
        items = self.items.cells()
        ends = pairwise([0, *self.lengths.cumsum().tolist()])
        return texts(f"[{', '.join(items[start:end])}]" for start, end in ends).encoded

    @property
    def nbytes(self) -> int:
        return self.items.nbytes + self.lengths.nbytes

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


def texts(cells: Iterable[str], quoted: bool = False) -> Texts:
    position: dict[str, int] = defaultdict(count().__next__)
    parts = [np.fromiter(map(position.__getitem__, batch), np.int32) for batch in batches(cells, 50_000)]
    return _trimmed(parts, position, quoted)


def columns_of(rows: Iterable[Sequence[str]], source: Source) -> list[Column]:
    """Short rows are filled with empty cells. Only the distinct cells are kept as Python objects."""
    positions: list[dict[str, int]] = []
    parts: list[list[Array]] = []
    size = 0
    for batch in batches(rows, 1_000):
        source.advance(size / (size + 200_000))
        width = max(len(parts), *map(len, batch))
        limits.check_table(size + len(batch), width)
        while len(parts) < width:
            positions.append(defaultdict(count().__next__))
            parts.append([np.full(size, positions[-1][""] if size else 0, np.int32)])
        for position, part, cells in zip_longest(positions, parts, zip_longest(*batch, fillvalue="")):
            part.append(np.fromiter(map(position.__getitem__, cells or [""] * len(batch)), np.int32))
        size += len(batch)
    return [_trimmed(*column) for column in zip(parts, positions, strict=True)]


def column_of(values: Sequence[Any], source: Source) -> Column:
    """From the values of Python or JSON."""
    source.advance(0)
    kinds = set(map(type, values))
    if any(issubclass(kind, list) for kind in kinds):
        rows = [value if isinstance(value, list) else [] if value in (None, "") else [value] for value in values]
        lengths = np.fromiter(map(len, rows), np.intp)
        limits.check("cells", lengths.sum())
        return Lists(column_of(list(chain.from_iterable(rows)), source), lengths, Braced in kinds)
    if kinds and kinds <= {int, float}:
        array = np.concatenate([np.array(batch) for batch in batches(values, 200_000)])
        if array.dtype.kind == "i" or float in kinds:
            return column_of_array(array, source)
    return texts(values if kinds == {str} else map(text_of, values), quoted=kinds == {str})


def column_of_array(array: Array, source: Source) -> Column:
    if array.ndim > 1:
        items = array.reshape(-1, *array.shape[2:])
        return Lists(column_of_array(items, source), np.full(len(array), array.shape[1]))
    if array.dtype.kind in "iuf":
        return Numbers(np.where(np.isinf(array), np.nan, array) if np.isinf(array).any() else array)
    if array.dtype.kind == "b":
        return Texts(array.view(np.uint8), ["False", "True"]).take(slice(None))
    parts = (array[start : start + 50_000].astype(str).tolist() for start in range(0, len(array), 50_000))
    try:
        return texts(chain.from_iterable(parts), quoted=True)
    except (ValueError, SystemError):
        raise InputError("reading.damaged", name=source.name) from None


def text_of(value: Any) -> str:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None else str(value)


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def _trimmed(parts: list[Array], values: Iterable[str], quoted: bool = False) -> Texts:
    position: dict[str, int] = defaultdict(count().__next__)
    codes = np.array([position[value.strip(PADDING)] for value in values], np.int32)
    codes = codes.astype(np.min_scalar_type(len(position)))
    return Texts(codes.take(np.concatenate(parts)) if parts else codes, list(position), quoted)


def _renumbered(codes: Array) -> tuple[Array, Array]:
    """The codes that occur, in order of appearance, and each row's position among them."""
    if len(codes) < 100:  # a few cells of a long column
        kept = list(dict.fromkeys(codes.tolist()))
        return np.array(kept, np.intp), np.array([kept.index(code) for code in codes.tolist()], np.uint8)
    first = np.full(int(codes.max()) + 1, len(codes))
    np.minimum.at(first, codes, np.arange(len(codes)))
    order = first.argsort()
    seen = order[: (first < len(codes)).sum()]
    return seen, order.argsort().astype(np.min_scalar_type(len(order))).take(codes)
