"""The data and options on show: one immutable value that links, saved files and undo all hold."""

from typing import Any, Literal, get_args

import msgspec
import numpy as np

from avglens.errors import InputError
from avglens.metrics import CountTable, Dataset, Matrix, Report
from avglens.metrics.counted import MAX_COUNT, MIN_COUNT, MatrixRows
from avglens.metrics.dataset import OUTCOME_OF_CODE, Array
from avglens.saved import OPTIONS, Counts, Kind, ZeroDivision, kind_of, written_counts

MAX_ROWS = 50
MAX_LABELS = 20
MAX_NAME = 200
MAX_DIGITS = 17
MAX_BETA = 1000
MAX_WEIGHT = 10**9

Side = Literal["true", "pred", "pred2"]
Grid = tuple[str, ...]
CountsSide = Literal["counts", "counts2"]
SIDES: tuple[Side, ...] = ("true", "pred", "pred2")
COUNTS_SIDES: tuple[CountsSide, ...] = ("counts", "counts2")
# The fewest and the most labels of each kind of board. A table of counts has its labels in rows.
LABEL_LIMITS = {
    "multilabel": (2, MAX_LABELS),
    "multiclass": (1, MAX_LABELS),
    "matrix": (2, MAX_LABELS),
    "counts": (1, MAX_ROWS),
}


class Origin(msgspec.Struct, frozen=True, array_like=True):
    """Where a board's data was read from."""

    source: int  # the Source's id
    files: tuple[str, ...]  # none for pasted text
    threshold: float | None


class Board(msgspec.Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A grid is one string of 0s and 1s a row; multiclass rows are one-hot. Every error names a link's parameter."""

    kind: Kind = "multilabel"
    true: Grid = ()
    pred: Grid = ()
    pred2: Grid = ()  # a second model, where Compare has one
    counts: Counts = ()  # in place of the grids: a matrix as it is written, or TP, FP, FN and perhaps TN for each label
    counts2: Counts = ()  # those of a second model
    matrix_rows: MatrixRows = "true"
    names: tuple[str, ...] = ()
    rows: tuple[str, ...] = ()  # "" for a row without a name
    labels: tuple[int, ...] | None = None
    sample_weight: tuple[int | float, ...] | None = None
    zero_division: ZeroDivision = "0"
    beta: float = 1.0
    digits: int = 2
    more: bool = False  # whether the metrics that classification_report does not print show
    private: bool = False  # uploaded, so it enters a link only through Share
    held: str = ""  # for data too large to edit, its token in the MemoryStore; the grids and names are then empty
    origin: Origin | None = None  # until the data is edited

    def __post_init__(self) -> None:
        if self.zero_division not in get_args(ZeroDivision):
            raise InputError("input.zero_division", value=repr(self.zero_division))
        if self.digits not in range(MAX_DIGITS + 1):
            raise InputError("board.digits", most=MAX_DIGITS)
        if not 0 <= self.beta <= MAX_BETA:
            raise InputError("board.beta", most=MAX_BETA)
        if self.labels is not None and not 0 < len(self.labels) == len(set(self.labels)):
            raise InputError("board.labels")
        if (weights := self.sample_weight) is not None and not (
            any(weights) and all(weight == 0 or 1 / MAX_WEIGHT <= weight <= MAX_WEIGHT for weight in weights)
        ):
            raise InputError("board.weights")
        if self.held:
            return
        if self.kind in ("matrix", "counts"):
            self._check_counts()
        else:
            self._check_grids()
        self._check_names()

    def changed(self, **fields: Any) -> "Board":
        return Board(**msgspec.structs.asdict(self) | fields)

    @property
    def sides(self) -> list[Side]:
        return [side for side in SIDES if getattr(self, side)]

    @property
    def counts_sides(self) -> list[CountsSide]:
        return [side for side in COUNTS_SIDES if getattr(self, side)]

    @property
    def has_second_model(self) -> bool:
        return bool(self.pred2 or self.counts2)

    def dataset(self, pred: Side = "pred") -> Dataset:
        if self.counts:
            cells = np.array(self.counts2 if pred == "pred2" else self.counts)
            counts = Matrix.of(cells, self.matrix_rows) if self.kind == "matrix" else CountTable.of(cells)
            return Dataset.of_counts(counts, self.names)
        true, predicted = (_array(grid) for grid in (self.true, getattr(self, pred)))
        if self.kind == "multiclass":
            true, predicted = true.argmax(axis=1), predicted.argmax(axis=1)
        return Dataset(true, predicted, self.names, row_names=self.rows)

    def report(self, dataset: Dataset, weights: Array | None = None) -> Report:
        """This board's options on `dataset`: its own, its second model's or the large one that it holds."""
        return Report(
            dataset,
            labels=None if self.labels is None else [dataset.classes[column] for column in self.labels],
            sample_weight=self.sample_weight if weights is None else weights,
            zero_division=float(self.zero_division),
            beta=self.beta,
            digits=self.digits,
        )

    def _check_counts(self) -> None:
        labels, (fewest, most) = len(self.names), LABEL_LIMITS[self.kind]
        if not fewest <= labels <= most or not self.counts:
            raise InputError(f"board.size_{self.kind}", most=most)
        if self.sample_weight is not None:
            raise InputError("input.counts_weighted")
        width = labels if self.kind == "matrix" else max(3, min(4, len(self.counts[0])))
        for counts in (getattr(self, side) for side in self.counts_sides):
            if len(counts) != labels or any(len(row) != width for row in counts):
                raise InputError(f"board.shape_{self.kind}")
            if not all(count == 0 or MIN_COUNT <= count <= MAX_COUNT for row in counts for count in row):
                raise InputError("board.count")

    def _check_grids(self) -> None:
        rows, columns = len(self.true), len(self.names)
        if not 1 <= rows <= MAX_ROWS:
            raise InputError("board.row_count", most=MAX_ROWS)
        if not LABEL_LIMITS[self.kind][0] <= columns <= MAX_LABELS:
            raise InputError("board.label_count", most=MAX_LABELS)
        for side in SIDES:
            grid = getattr(self, side)
            if len(grid) != rows and (grid or side != "pred2"):
                raise InputError("board.length", parameter=side, count=len(grid), rows=rows)
            for number, row in enumerate(grid, 1):
                if len(row) != columns or row.strip("01") or (self.kind == "multiclass" and row.count("1") != 1):
                    raise InputError("board.row", parameter=side, number=number, row=row[:40], columns=columns)
        for parameter, values in (("row", self.rows), ("sample_weight", self.sample_weight)):
            if values is not None and len(values) != rows:
                raise InputError("board.length", parameter=parameter, count=len(values), rows=rows)

    def _check_names(self) -> None:
        if any(column not in range(len(self.names)) for column in self.labels or ()):
            raise InputError("board.labels")
        if not all(self.names):
            raise InputError("board.name_empty")
        if len(set(self.names)) < len(self.names):
            raise InputError("board.name_twice", name=max(self.names, key=self.names.count))
        if max(map(len, self.names + self.rows)) > MAX_NAME:
            raise InputError("board.name_long", most=MAX_NAME)


DEFAULT_OPTIONS = {field.name: field.default for field in msgspec.structs.fields(Board) if field.name in OPTIONS}


def one_hot(column: int, columns: int) -> str:
    return "0" * column + "1" + "0" * (columns - column - 1)


def outcome_of(true: str, pred: str) -> str:
    """Of one cell, from its two digits."""
    return OUTCOME_OF_CODE[2 * int(true) + int(pred)]


def fits_board(dataset: Dataset) -> bool:
    fewest, most = LABEL_LIMITS[kind_of(dataset)]
    if not (dataset.n_samples <= MAX_ROWS and fewest <= len(dataset.classes) <= most):
        return False
    names = [str(label) for label in dataset.classes]
    return all(names) and len(set(names)) == len(names) and max(map(len, [*names, *dataset.row_names])) <= MAX_NAME


def board_of(dataset: Dataset, **options: Any) -> Board:
    """The board for a dataset that fits one."""
    kind, names = kind_of(dataset), tuple(map(str, dataset.classes))
    if dataset.counts:
        rows = dataset.counts.rows if isinstance(dataset.counts, Matrix) else "true"
        return Board(kind, counts=written_counts(dataset), matrix_rows=rows, names=names, **options)
    codes = dataset.codes(range(dataset.n_samples), range(len(dataset.classes)))
    true, pred = (tuple("".join(map(str, row)) for row in bits.tolist()) for bits in (codes >> 1, codes & 1))
    return Board(
        kind=kind,
        true=true,
        pred=pred,
        names=names,
        rows=tuple(dataset.row_names) or ("",) * len(true),
        **options,
    )


def _array(grid: Grid) -> Array:
    cells: Array = np.frombuffer("".join(grid).encode(), np.uint8).reshape(len(grid), -1) == ord("1")
    return cells
