"""Data that was given as counts. It is never expanded to rows, so it costs what its numbers cost."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
MatrixRows = Literal["true", "pred"]

MAX_COUNT = 10**12
MIN_COUNT = 1e-9  # above 0


@dataclass(frozen=True, eq=False)
class Matrix:
    """The cells of a confusion matrix that are not 0. Amounts are integers, or floats where they are weights."""

    true: Array
    pred: Array
    amounts: Array
    rows: MatrixRows = "true"  # which way its owner wrote it

    @classmethod
    def of(cls, written: Array, rows: MatrixRows) -> "Matrix":
        cells = written if rows == "true" else written.T
        true, pred = np.nonzero(filled := cells != 0)
        return cls(true, pred, whole_if_possible(cells[filled]), rows)

    def written(self, size: int) -> Array:
        cells = np.zeros((size, size), self.amounts.dtype)
        cells[self.true, self.pred] = self.amounts
        return cells if self.rows == "true" else cells.T

    @property
    def is_whole(self) -> bool:
        return self.amounts.dtype.kind == "i"

    @property
    def nbytes(self) -> int:
        return 3 * self.amounts.nbytes


@dataclass(frozen=True, eq=False)
class CountTable:
    """A row for each label: TP, FP, FN and perhaps TN."""

    cells: Array

    @classmethod
    def of(cls, cells: Array) -> "CountTable":
        return cls(whole_if_possible(cells))

    def written(self, size: int) -> Array:
        return self.cells

    @property
    def has_tn(self) -> bool:
        return bool(self.cells.shape[1] == 4)

    @property
    def is_whole(self) -> bool:
        return self.cells.dtype.kind == "i"

    @property
    def nbytes(self) -> int:
        return self.cells.nbytes


def whole_if_possible(counts: Array) -> Array:
    """8.0 is eight samples, wherever its float came from."""
    return counts.astype(np.float64 if (np.floor(counts) < counts).any() else np.int64)


def are_counts(numbers: Array) -> Array:
    valid: Array = (numbers == 0) | ((numbers >= MIN_COUNT) & (numbers <= MAX_COUNT))
    return valid
