"""The keywords of classification_report that come with the labels: as variables, in a pasted call, or as a column."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow.compute as pc

from avglens.errors import InputError
from avglens.reading.choices import ASK, Reading, Some
from avglens.reading.classes import classes_of
from avglens.reading.columns import is_index
from avglens.reading.data import Data
from avglens.reading.names import role, words
from avglens.reading.table import Column, Table, trimmed

ARGUMENTS = ("labels", "target_names", "sample_weight", "zero_division")
_SPELLINGS = {"sample_weights": "sample_weight", "class_names": "target_names"} | {name: name for name in ARGUMENTS}
_COUNTS = ("count", "counts", "cnt", "n", "freq", "frequency", "weight", "weights", "数量", "频数", "次数", "权重")
_MAYBE_COUNTS = ("size", "0", "total", "num", "proportion")  # only beside pairs that never repeat


def argument_of(name: str, names: Iterable[str], reading: Reading) -> str:
    """The keyword that a variable stands for, or "". `labels` and `classes` count only if others hold the data."""
    if name in ("labels", "classes"):
        sides = {role(other).replace("score", "pred") for other in names} & {"true", "pred"}
        return name if len(sides) >= (1 if reading.side else 2) else ""
    return _SPELLINGS.get(name, "")


def without_weights(table: Table) -> Table:
    """Take out a column of sample weights, or of how often each row occurs."""
    for column in table.columns if len(table.columns) > 1 and not table.settled else ():
        if _SPELLINGS.get(column.name.lower()) == "sample_weight" or _counts_rows(column, table):
            table.reading.arguments.setdefault("sample_weight", column)
            return replace(table, columns=[other for other in table.columns if other is not column])
    return table


def align_weights(true_ids: Column | None, pred_ids: Column | None, pred: Table, reading: Reading) -> None:
    """Joined rows follow the truth's order, so weights that came with the predictions have to follow it too."""
    weights = reading.arguments.get("sample_weight")
    joined = "join" in reading.choices and reading.choices["join"].value == "id"
    if (
        joined
        and true_ids is not pred_ids
        and true_ids
        and pred_ids
        and weights
        and any(column is weights for column in pred.columns)
    ):
        reading.arguments["sample_weight"] = weights.take(pc.index_in(trimmed(true_ids.cells), trimmed(pred_ids.cells)))


def _counts_rows(column: Column, table: Table) -> bool:
    """A tally lists each pair of classes once. Anywhere else, a `count` or a `weight` may be a mere feature."""
    name, reading = words(column.name), table.reading
    if name not in (*_COUNTS, *_MAYBE_COUNTS) or reading.side or not column.numeric or len(column) != len(table):
        return False
    others = [other for other in table.columns if other is not column and not is_index(other)]
    one_of_many = column.gridlike and any(other.gridlike and role(other.name) in ("", "score") for other in others)
    numbering = column is table.columns[0] and (np.diff(column.head_numbers) == 1).all()
    if len(others) < 2 or one_of_many or numbering:
        return False
    pairs = set(zip(*(other.head for other in others), strict=False))
    tally = len(others) == 2 and len(pairs) == len(column.head) and not any(other.fractional for other in others)
    if not tally and name not in _COUNTS:
        return False
    if counts := bool(reading.decide("weights", (True, False), tally or ASK, column=column.name)):
        reading.note("weights", column=column.name)
    return counts


def with_arguments(data: Data, reading: Reading) -> Data:
    if not reading.arguments:
        return data
    names = Some(reading.arguments)
    try:
        applied = replace(data, arguments=_values(data, reading))
        shown = applied.explain().column_names
        if len(set(shown)) < len(shown):
            raise InputError("board.name_twice", name=max(shown, key=shown.count))
    except InputError as error:
        reading.decide("arguments", ("ignore",), names=names, cause=error.with_traceback(None))
        applied = data
    if not applied.arguments or reading.decide("arguments", ("apply", "ignore"), "apply") == "ignore":
        reading.note("unused", columns=names)
        return data
    reading.note("arguments", names=Some(applied.arguments))
    return applied


def _values(data: Data, reading: Reading) -> dict[str, Any]:
    given, values, classes = dict(reading.arguments), dict[str, Any](), data.dataset.classes
    textual = isinstance(classes[0], str)
    if "labels" in given:
        cells = _cells(given["labels"])
        label_of = classes_of(cells, reading)
        if isinstance(label_of[cells[0]], str) and not textual:
            given.setdefault("target_names", given["labels"])  # names for numbered classes
        else:
            by_name = textual and (not data.dataset.multilabel or set(cells) <= set(classes))
            values["labels"] = cells if by_name else [label_of[cell] for cell in cells]
    # Classes that already go by these names keep them, in whatever order they are listed.
    if "target_names" in given and not set(names := _cells(given["target_names"])) >= set(classes):
        values["target_names"] = names
    if "sample_weight" in given:
        weights = given["sample_weight"].numbers()
        whole = np.isfinite(weights).all() and not (weights % 1).any() and np.abs(weights).max(initial=0) < 2**53
        values["sample_weight"] = weights.astype(np.int64) if whole else weights
    if "zero_division" in given:
        number = given["zero_division"].numbers()[0]
        values["zero_division"] = given["zero_division"].head[0] if np.isnan(number) else number
    return values


def _cells(column: Column) -> list[str]:
    codes, values = column.encoded
    return list(values.take(codes).to_pylist())
