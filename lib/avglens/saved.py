"""A board as a JSON file. Saved boards are stored data: docs/links.md is the contract."""

import re
from typing import Any, Literal

import msgspec
import numpy as np

from avglens.errors import InputError
from avglens.metrics import CountTable, Dataset, Matrix, Report
from avglens.metrics.counted import MatrixRows, are_counts
from avglens.metrics.dataset import MAX_CELLS, Array

Kind = Literal["multilabel", "multiclass", "matrix", "counts"]
ZeroDivision = Literal["0", "1", "nan"]
Counts = tuple[tuple[int | float, ...], ...]
OPTIONS = ("labels", "sample_weight", "zero_division", "beta", "digits", "more")

# Format 2 adds two kinds. A board is written in the oldest format that holds it.
_FORMATS = {"multilabel": 1, "multiclass": 1, "matrix": 2, "counts": 2}


class _Version(msgspec.Struct):
    format: int


class Saved(msgspec.Struct, omit_defaults=True):
    """A row is a string of 0s and 1s, or for multiclass data a position in `names`."""

    format: int
    kind: Kind
    names: list[str]
    show: str = "macro.f1"
    true: list[str | int] = []
    pred: list[str | int] = []
    pred2: list[str | int] = []
    rows: list[str] = []
    rows_known: bool = True  # in format 1, false where the rows were made up to match counts
    counts: Counts = ()
    counts2: Counts = ()
    matrix_rows: MatrixRows = "true"
    labels: tuple[int, ...] | None = None
    sample_weight: tuple[int | float, ...] | None = None
    zero_division: ZeroDivision = "0"
    beta: float = 1.0
    digits: int = 2
    more: bool = False

    @property
    def options(self) -> dict[str, Any]:
        options = {option: getattr(self, option) for option in OPTIONS}
        return options if self.rows_known else options | {"sample_weight": None}

    @property
    def has_second_model(self) -> bool:
        return bool(self.pred2 or self.counts2)

    def dataset(self, true: str = "true", pred: str = "pred") -> Dataset:
        """Each side is "true", "pred" or "pred2". Counts cannot tell how two models differ from each other."""
        if self.kind in ("matrix", "counts"):
            counts = self._counts("counts2" if "pred2" in (true, pred) else "counts", swapped=pred == "true")
            return Dataset.of_counts(counts, self.names)
        dataset = Dataset(self._side(true), self._side(pred), tuple(self.names), self.rows)
        if self.rows_known:
            return dataset
        made_up = Report(dataset, labels=self.names, sample_weight=self.sample_weight)
        return Dataset.of_counts(CountTable.of(made_up.tally.label_counts[:, :3]), self.names)

    def _counts(self, field: str, swapped: bool) -> Matrix | CountTable:
        rows, size = getattr(self, field), len(self.names)
        widths = {size} if self.kind == "matrix" else {3, 4}
        if len(rows) != size or len({*map(len, rows)}) != 1 or len(rows[0]) not in widths:
            raise InputError("link.saved_field", field=field)
        if not are_counts(cells := np.array(rows, object)).all():
            raise InputError("link.saved_field", field=field)
        cells = cells.astype(float)
        if self.kind == "matrix":
            return Matrix.of(cells.T if swapped else cells, self.matrix_rows)
        return CountTable.of(cells[:, [0, 2, 1, 3][: cells.shape[1]]] if swapped else cells)

    def _side(self, field: str) -> Array:
        rows, columns = getattr(self, field), len(self.names)
        if columns and 0 < len(rows) == len(self.true):
            if self.kind == "multiclass":
                if all(isinstance(row, int) and 0 <= row < columns for row in rows):
                    return np.array(rows, np.intp)
            elif len(rows) * columns <= MAX_CELLS and all(isinstance(row, str) and len(row) == columns for row in rows):
                cells = np.frombuffer("".join(rows).encode(), np.uint8) - ord("0")
                if cells.max() <= 1:
                    return cells.view(bool).reshape(len(rows), columns)
        raise InputError("link.saved_field", field=field)


def kind_of(dataset: Dataset) -> Kind:
    if dataset.rows_known:
        return "multilabel" if dataset.multilabel else "multiclass"
    return "counts" if dataset.multilabel else "matrix"


def written_counts(dataset: Dataset) -> Counts:
    """A matrix the way round that its owner wrote it, or a table's rows."""
    rows = dataset.counts.written(len(dataset.classes)).tolist() if dataset.counts else []
    return tuple(tuple(int(count) if count % 1 == 0 else count for count in row) for row in rows)


def write_saved(report: Report, second: Dataset | None, show: str, options: dict[str, Any]) -> str:
    dataset, weights, kind = report.dataset, report.options.weights, kind_of(report.dataset)
    options = options | {"sample_weight": None if weights is None else weights.tolist()}  # large data's are its own
    saved = Saved(
        format=_FORMATS[kind],
        kind=kind,
        names=report.column_names,
        show=show,
        true=_rows(dataset.true),
        pred=_rows(dataset.pred),
        pred2=_rows(second.pred) if second else [],
        rows=list(dataset.row_names) if any(dataset.row_names) else [],
        counts=written_counts(dataset),
        counts2=written_counts(second) if second else (),
        matrix_rows=dataset.counts.rows if isinstance(dataset.counts, Matrix) else "true",
        **options,
    )
    # Format 1 requires `show`, also at its default.
    return msgspec.json.encode(msgspec.to_builtins(saved) | {"show": show}).decode()


def read_saved(content: bytes) -> Saved:
    """With all but its data checked: `dataset` checks that."""
    saved = _decode(content)
    for field in ("rows", "sample_weight"):
        if (values := getattr(saved, field)) and len(values) != len(saved.true):
            raise InputError("link.saved_field", field=field)
    if len(set(saved.names)) < len(saved.names) or not set(saved.labels or ()) <= set(range(len(saved.names))):
        raise InputError("link.saved_field", field="names, labels")
    return saved


def _decode(content: bytes) -> Saved:
    try:
        text = content.decode("utf-8-sig")
        version = msgspec.json.decode(text, type=_Version).format
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise InputError("link.saved_unreadable") from None
    if version not in _FORMATS.values():
        raise InputError("link.saved_version", version=version)
    try:
        return msgspec.json.decode(text, type=Saved)
    except msgspec.DecodeError as error:
        # msgspec speaks only English, so nothing but the field's name is taken from it.
        if field := re.search(r"(?:^Object missing required field `|.* - at `\$\.)(\w+)", str(error)):
            raise InputError("link.saved_field", field=field[1]) from None
        raise InputError("link.saved_unreadable") from None


def _rows(side: Array) -> list[str | int]:
    if side.ndim == 2:
        side = np.ascontiguousarray(side.view(np.uint8) + ord("0")).view(f"S{side.shape[1]}").ravel().astype(str)
    rows: list[str | int] = side.tolist()
    return rows
