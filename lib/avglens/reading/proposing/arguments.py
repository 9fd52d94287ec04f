"""The keywords of classification_report that come with the labels: as variables, in a pasted call, or as a column."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from avglens.errors import InputError
from avglens.reading.choices import Some
from avglens.reading.classes import classes_of
from avglens.reading.data import Data
from avglens.reading.names import is_index, role, words
from avglens.reading.plan import Plan
from avglens.reading.table import ARGUMENTS, Table

_COUNTS = ("count", "counts", "cnt", "n", "freq", "frequency", "weight", "weights", "数量", "频数", "次数", "权重")
_MAYBE_COUNTS = ("size", "0", "total", "num", "proportion")  # only beside pairs that never repeat


def settle_weights(table: Table, plan: Plan) -> tuple[Table, Plan]:
    """The table with a column of sample weights, or of how often each row occurs, moved among its arguments."""
    if len(table.columns) < 2 or table.scored or "sample_weight" in table.arguments:
        return table, plan
    for name, column in table.columns.items():
        weighs = words(name) in ("sample weight", "sample weights")
        if words(name) in (*_COUNTS, *_MAYBE_COUNTS) and (fits := _tally_fits(name, table)):
            plan = plan.settle("weights", (True, False), fits, column=name)
            weighs, plan = plan.weights, plan.noting("weights", column=name) if plan.weights else plan
        if weighs:
            return replace(table.without_columns(name), arguments={**table.arguments, "sample_weight": column}), plan
    return table, plan


def _tally_fits(name: str, table: Table) -> list[bool]:
    """A tally lists each pair of classes once. Anywhere else, a `count` or a `weight` may be a mere feature."""
    column = table.columns[name]
    others = {other: cells for other, cells in table.columns.items() if other != name and not is_index(other)}
    if table.source.side or not table.even or not column.numeric or len(others) < 2:
        return []
    is_label = column.gridlike and any(
        cells.gridlike and role(other) in ("", "score") for other, cells in others.items()
    )
    if is_label or (name == next(iter(table.columns)) and (np.diff(column.numbers()) == 1).all()):
        return []
    one, other, *more = others.values()
    is_pair = not more and not one.fractional and not other.fractional
    if is_pair and len(np.unique(one.codes.astype(np.intp) * len(column) + other.codes)) == len(column):
        return [True]
    return [True, False] if words(name) in _COUNTS else []


def settle_arguments(data: Data, found: Mapping[str, Any], plan: Plan) -> tuple[Data, Plan]:
    given = {name: found[name] for name in ARGUMENTS if name in found}
    if data.layout in ("confusion", "counts") and "classes" in found:
        given.setdefault("labels", found["classes"])
    if not given:
        return data, plan
    applied, fits, cause = data, ["apply"], None
    try:
        applied = replace(data, arguments=_values(data, given))
        shown = applied.explain().column_names
        if len(set(shown)) < len(shown):
            raise InputError("board.name_twice", name=max(shown, key=shown.count))
    except InputError as error:
        fits, cause = [], error.with_traceback(None)
    if not fits or applied.arguments:
        plan = plan.settle("arguments", [*fits, "ignore"], fits, names=Some(given), cause=cause)
    if plan.arguments == "ignore":
        return replace(data, arguments={}), plan.noting("unused", columns=Some(given))
    return applied, plan.noting("arguments", names=Some(applied.arguments))


def _values(data: Data, given: dict[str, Any]) -> dict[str, Any]:
    values: dict[str, Any] = {name: given[name] for name in ("zero_division", "digits") if name in given}
    classes = data.dataset.classes
    textual, names = isinstance(classes[0], str), given.get("target_names")
    if "labels" in given:
        cells = given["labels"].cells()
        label_of = classes_of(cells)
        if not textual and (isinstance(label_of[cells[0]], str) or data.layout in ("confusion", "counts")):
            names = names or given["labels"]  # names for numbered classes
        else:
            by_name = textual and (not data.dataset.multilabel or set(cells) <= set(classes))
            values["labels"] = cells if by_name else [label_of[cell] for cell in cells]
    # Classes that already go by these names keep them, in whatever order they are listed.
    if names and not set(names.values) >= set(classes):
        values["target_names"] = names.cells()
    if (weights := given.get("sample_weight")) is not None:
        weights = weights if isinstance(weights, np.ndarray) else weights.numbers()
        whole = np.isfinite(weights).all() and not (weights % 1).any() and np.abs(weights).max(initial=0) < 2**53
        values["sample_weight"] = weights.astype(np.int64) if whole else weights
    return values
