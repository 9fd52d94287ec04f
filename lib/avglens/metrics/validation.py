"""Lists, numpy and pandas into a Dataset, or an error that names the cell."""

import math
from collections.abc import Sequence
from contextlib import suppress
from numbers import Real
from typing import Any, NoReturn

import numpy as np

from avglens.errors import InputError
from avglens.metrics.dataset import MAX_CELLS, Array, Dataset
from avglens.metrics.encoding import Encoded, encode, encode_objects

# Small enough that a block is still in the CPU's cache for its second pass.
_BLOCK_CELLS = 65_536


def to_dataset(y_true: Any, y_pred: Any) -> Dataset:
    _check_column_order(y_true, y_pred)
    true, pred = _read("y_true", y_true), _read("y_pred", y_pred)
    if isinstance(true, Encoded) and isinstance(pred, Encoded):
        _check_lengths(true.codes, pred.codes)
        return _multiclass(true, pred)
    if isinstance(true, Encoded):
        raise InputError("input.mixed_shapes", flat="y_true", grid="y_pred")
    if isinstance(pred, Encoded):
        raise InputError("input.mixed_shapes", flat="y_pred", grid="y_true")
    _check_lengths(true, pred)
    if true.shape != pred.shape:
        raise InputError("input.widths", true=true.shape[1], pred=pred.shape[1])
    return Dataset(_grid("y_true", true), _grid("y_pred", pred), tuple(range(true.shape[1])))


def _check_column_order(y_true: Any, y_pred: Any) -> None:
    true, pred = (list(getattr(side, "columns", ())) for side in (y_true, y_pred))
    if true != pred and set(true) == set(pred):
        raise InputError("input.column_order")


def _check_lengths(true: Array, pred: Array) -> None:
    if len(true) != len(pred):
        raise InputError("input.lengths", true=len(true), pred=len(pred))


def _read(side: str, given: Any) -> Encoded | Array:
    """One class per sample, encoded; or a 2-D array whose cells are not yet checked."""
    is_list = isinstance(given, list | tuple)
    if is_list and given and isinstance(given[0], str):
        return _objects(side, given)
    if hasattr(given, "factorize") and len(given) and given.dtype.kind == "O" and given.dtype != object:
        codes, values = given.factorize(use_na_sentinel=False)  # pandas text and categories
        return _checked(side, Encoded(codes, list(values)))
    array = _array(side, given)
    if array.ndim == 2 and array.shape[1] > 1:
        return array
    if array.dtype.kind in "biuf" or (array.dtype.kind == "U" and not is_list):
        return _checked(side, encode(array.ravel()))
    # As objects, since numpy would turn a NaN among text into the class "nan".
    return _objects(side, np.asarray(given, dtype=object).ravel().tolist())


def _objects(side: str, values: Sequence[Any]) -> Encoded:
    try:
        encoded = encode_objects(values)
    except TypeError:
        row = next(row for row, value in enumerate(values) if not isinstance(value, str | Real))
        _refuse(f"{side}[{row}]", values[row])
    if len({isinstance(value, str) for value in _checked(side, encoded).values}) > 1:
        return encode(np.array(list(map(_plain, values))))  # among text, 1, 1.0 and True are three classes
    return encoded


def _plain(value: Any) -> Any:
    """numpy would spell a member of a text Enum as the start of `Colour.RED`, and so merge classes."""
    return str.__str__(value) if isinstance(value, str) else value


def _array(side: str, given: Any) -> Array:
    if hasattr(given, "toarray"):
        if (cells := math.prod(given.shape)) > MAX_CELLS:
            raise InputError("input.sparse_size", side=side, cells=f"{cells:,}", limit=f"{MAX_CELLS:,}")
        given = given.toarray()
    if isinstance(given, list) and {*map(type, given)} == {list} and len({*map(len, given)}) == 1 and len(given[0]) > 1:
        with suppress(TypeError, ValueError):  # rows of small whole numbers, three times as fast as numpy reads them
            return np.frombuffer(b"".join(map(bytearray, given)), np.uint8).reshape(len(given), -1)
    try:
        array = np.asarray(given)
    except ValueError:
        lengths = [len(row) if hasattr(row, "__len__") else None for row in given]
        row = next((row for row, length in enumerate(lengths) if length != lengths[0]), None)
        raise InputError("input.ragged" if row else "input.not_array", side=side, row=row) from None
    if array.ndim == 0:
        raise InputError("input.not_array", side=side)
    if array.size == 0:
        raise InputError("input.empty", side=side)
    if array.ndim > 2:
        raise InputError("input.dimensions", side=side, count=array.ndim)
    return array


def _checked(side: str, encoded: Encoded) -> Encoded:
    bad = [code for code, value in enumerate(encoded.values) if not (isinstance(value, str) or _is_whole(value))]
    if bad:
        row = int(np.isin(encoded.codes, bad).argmax())
        _refuse(f"{side}[{row}]", encoded.values[encoded.codes[row]])
    return encoded


def _is_whole(value: Any) -> bool:
    return isinstance(value, int | np.bool_) or (isinstance(value, Real) and float(value).is_integer())


def _refuse(place: str, value: Any, otherwise: str = "input.not_label") -> NoReturn:
    if value is None or str(value) in ("nan", "<NA>", "NaT"):
        raise InputError("input.missing", place=place)
    if isinstance(value, Real) and not _is_whole(value):
        raise InputError("input.infinite" if math.isinf(value) else "input.probability", place=place, value=value)
    raise InputError(otherwise, place=place, value=repr(value))


def _multiclass(true: Encoded, pred: Encoded) -> Dataset:
    # Through numpy, so that a class is spelt as scikit-learn spells it: [1, 2.0] are both floats.
    true_values, pred_values = (np.array(list(map(_plain, side.values))).tolist() for side in (true, pred))
    if isinstance(true_values[0], str) != isinstance(pred_values[0], str):
        text, numbers = ("y_true", "y_pred") if isinstance(true_values[0], str) else ("y_pred", "y_true")
        raise InputError("input.mixed_types", text=text, numbers=numbers)
    classes = np.array(sorted({*true_values, *pred_values})).tolist()
    position = {label: index for index, label in enumerate(classes)}
    true_codes, pred_codes = (
        np.array([position[value] for value in values]).take(side.codes)
        for side, values in ((true, true_values), (pred, pred_values))
    )
    return Dataset(true_codes, pred_codes, tuple(classes))


def _grid(side: str, array: Array) -> Array:
    if array.dtype.kind == "b":
        return array.copy()
    if array.dtype.kind in "iuf":
        grid = np.empty_like(array, dtype=bool)
        # Blocks follow memory order: a DataFrame's values lie column by column.
        source, target = (array.T, grid.T) if array.flags.f_contiguous else (array, grid)
        step = max(1, _BLOCK_CELLS // source.shape[1])
        if all(_copy_bits(source[at : at + step], target[at : at + step]) for at in range(0, len(source), step)):
            return grid
        valid = (array == 0) | (array == 1)
    else:
        valid = np.vectorize(lambda cell: _is_whole(cell) and cell in (0, 1), otypes=[bool])(array)
        if valid.all():
            return array.astype(bool)
    row, column = np.unravel_index(valid.argmin(), valid.shape)
    _refuse(f"{side}[{row}][{column}]", array[row].tolist()[column], "input.multioutput")


def _copy_bits(block: Array, target: Array) -> bool:
    """Copy a block as booleans, and say whether it held only 0 and 1."""
    np.not_equal(block, 0, out=target)
    if block.dtype.kind == "f":
        return bool(np.count_nonzero(block == 1) == np.count_nonzero(target))
    return bool(0 <= np.bitwise_or.reduce(block, axis=None) <= 1)
