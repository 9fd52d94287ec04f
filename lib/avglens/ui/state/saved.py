"""A board as a JSON file, format 1. Saved boards are stored data: docs/links.md is the contract."""

import re
from typing import Any

import msgspec
import numpy as np

from avglens.errors import InputError
from avglens.metrics import Dataset, Report
from avglens.metrics.dataset import MAX_CELLS, Array
from avglens.ui.state.board import OPTIONS, Board, Kind, ZeroDivision, board_of, fits_board

FORMAT = 1


class _Version(msgspec.Struct):
    format: int


class Saved(msgspec.Struct):
    """A row is a string of 0s and 1s, or for multiclass data a position in `names`."""

    format: int
    kind: Kind
    names: list[str]
    true: list[str | int]
    pred: list[str | int]
    show: str
    pred2: list[str | int] = []
    rows: list[str] = []
    rows_known: bool = True
    labels: tuple[int, ...] | None = None
    sample_weight: tuple[int | float, ...] | None = None
    zero_division: ZeroDivision = "0"
    beta: float = 1.0
    digits: int = 2
    more: bool = False


def write_saved(board: Board, report: Report, show: str) -> str:
    dataset, weights = report.dataset, report.options.weights
    options = {option: getattr(board, option) for option in OPTIONS}
    options["sample_weight"] = None if weights is None else weights.tolist()  # large data keeps them off the board
    saved = Saved(
        format=FORMAT,
        kind=board.kind,
        names=report.column_names,
        true=_rows(dataset.true),
        pred=_rows(dataset.pred),
        pred2=_rows(board.dataset("pred2").pred) if board.pred2 else [],
        show=show,
        rows=list(dataset.row_names) if any(dataset.row_names) else [],
        rows_known=dataset.rows_known,
        **options,
    )
    return msgspec.json.encode(saved).decode()


def read_saved(content: bytes) -> tuple[Dataset, str, dict[str, Any]]:
    """The data, the picked figure and the board's options."""
    saved = _decode(content)
    true, pred = _array(saved, "true"), _array(saved, "pred")
    for field in ("rows", "sample_weight"):
        if (values := getattr(saved, field)) and len(values) != len(true):
            raise InputError("link.saved_field", field=field)
    if len(set(saved.names)) < len(saved.names) or not set(saved.labels or ()) <= set(range(len(saved.names))):
        raise InputError("link.saved_field", field="names, labels")
    dataset = Dataset(true, pred, tuple(saved.names), saved.rows_known, saved.rows)
    options: dict[str, Any] = {option: getattr(saved, option) for option in OPTIONS}
    if saved.pred2 and fits_board(dataset):
        options["pred2"] = board_of(Dataset(true, _array(saved, "pred2"), dataset.classes)).pred
    Report(dataset, sample_weight=saved.sample_weight)  # refuses bad weights before they reach a board
    return dataset, saved.show, options


def _decode(content: bytes) -> Saved:
    try:
        text = content.decode("utf-8-sig")
        version = msgspec.json.decode(text, type=_Version).format
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise InputError("link.saved_unreadable") from None
    if version != FORMAT:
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


def _array(saved: Saved, field: str) -> Array:
    rows, columns = getattr(saved, field), len(saved.names)
    if columns and 0 < len(rows) == len(saved.true):
        if saved.kind == "multiclass":
            if all(isinstance(row, int) and 0 <= row < columns for row in rows):
                return np.array(rows, np.intp)
        elif len(rows) * columns <= MAX_CELLS and all(isinstance(row, str) and len(row) == columns for row in rows):
            cells = np.frombuffer("".join(rows).encode(), np.uint8) - ord("0")
            if cells.max() <= 1:
                return cells.view(bool).reshape(len(rows), columns)
    raise InputError("link.saved_field", field=field)
