"""Validated truth and predictions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from avglens.lazy import lazy
from avglens.metrics.counted import CountTable, Matrix

Array = NDArray[Any]
Label = str | int | float

MAX_CELLS = 50_000_000
OUTCOME_OF_CODE = ("tn", "fp", "fn", "tp")


@dataclass(frozen=True, eq=False)
class Dataset:
    """Multilabel: two boolean grids. Multiclass: two vectors of positions in `classes`.

    Data that was given as `counts` has no rows: a matrix is multiclass, and a table multilabel.
    """

    true: Array
    pred: Array
    classes: tuple[Label, ...]
    row_names: Sequence[str] = ()  # empty, or one for each sample with "" for none
    counts: Matrix | CountTable | None = None

    @classmethod
    def of_counts(cls, counts: Matrix | CountTable, classes: Sequence[Label]) -> "Dataset":
        no_rows = np.empty(0, np.intp) if isinstance(counts, Matrix) else np.empty((0, len(classes)), bool)
        return cls(no_rows, no_rows, tuple(classes), counts=counts)

    @property
    def rows_known(self) -> bool:
        return self.counts is None

    @property
    def knows_tn(self) -> bool:
        return not isinstance(self.counts, CountTable) or self.counts.has_tn

    @property
    def multilabel(self) -> bool:
        return self.true.ndim == 2

    @property
    def n_samples(self) -> int:
        return len(self.true)

    @lazy
    def confusion_sums(self) -> tuple[Array, Array, Array]:
        """Multiclass: how often each class is right, predicted and true."""
        size = len(self.classes)
        if isinstance(cells := self.counts, Matrix):
            right = np.bincount(cells.true, cells.amounts * (cells.true == cells.pred), size)
            return right, np.bincount(cells.pred, cells.amounts, size), np.bincount(cells.true, cells.amounts, size)
        if size * size <= self.n_samples:
            pairs = np.multiply(self.true, size, dtype=np.intp)
            pairs += self.pred
            matrix = np.bincount(pairs, minlength=size * size).reshape(size, size)
            return matrix.diagonal(), matrix.sum(axis=0), matrix.sum(axis=1)
        right, predicted, true = (
            np.bincount(side, minlength=size) for side in (self.true[self.true == self.pred], self.pred, self.true)
        )
        return right, predicted, true

    @property
    def classes_seen(self) -> tuple[int, ...]:
        """Multiclass: the columns that occur on either side."""
        _, predicted, true = self.confusion_sums
        return tuple(np.flatnonzero(predicted + true).tolist())

    @property
    def default_columns(self) -> tuple[int, ...]:
        """Those that a report covers without `labels`. A matrix that is still all 0 shows every class."""
        every = tuple(range(len(self.classes)))
        return every if self.multilabel else self.classes_seen or every

    def codes(self, rows: Sequence[int] | Array, columns: Sequence[int]) -> Array:
        """Each cell of a window as a position in OUTCOME_OF_CODE. Only this window is ever made one-hot."""
        true, pred = self.true.take(rows, axis=0), self.pred.take(rows, axis=0)
        if self.multilabel:
            codes: Array = (true.view(np.uint8) * 2 + pred).take(columns, axis=1)
        else:
            codes = (true[:, None] == columns).view(np.uint8) * 2 + (pred[:, None] == columns)
        return codes

    def cells(self, outcome: str) -> tuple[Array, Array]:
        """Rows and columns of every "tp", "fp", "fn" or "tn" cell, in row order."""
        if self.multilabel or outcome == "tn":
            codes = self.codes(range(self.n_samples), range(len(self.classes)))
            rows, columns = np.nonzero(codes == OUTCOME_OF_CODE.index(outcome))
            return rows, columns
        rows = np.flatnonzero((self.true == self.pred) == (outcome == "tp"))
        return rows, (self.pred if outcome == "fp" else self.true)[rows]
