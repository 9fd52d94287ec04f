"""Two sides with the same rows become a dataset."""

import math
import re
from numbers import Real

import numpy as np

from avglens.errors import InputError
from avglens.metrics.dataset import Array, Dataset, Label
from avglens.reading import limits
from avglens.reading.choices import ASK, Reading, Some
from avglens.reading.classes import classes_of, in_order
from avglens.reading.data import Scores
from avglens.reading.names import role, words
from avglens.reading.sides import Grid, Labels, Side

_MIDDLE = {"probability": 0.5, "logit": 0.0, "percent": 50.0, "log": math.log(0.5)}
_POSITIVE = ("1", "true", "yes", "pos", "positive", "是")
_NEGATIVE = {"0", "false", "no", "neg", "negative", "否"}


def assembled(true: Side, pred: Side, name: str, reading: Reading) -> tuple[Dataset, Scores | None]:
    """`name` is what the predictions are called."""
    if isinstance(pred, Grid) and pred.values.shape[1] == 1:
        return _from_one_score(true, pred.values[:, 0], name, reading)
    classes, true_columns, pred_columns = _columns(true, pred, reading)
    if isinstance(pred, Labels) or pred.values.dtype == bool:
        if _is_single(true) and _is_single(pred) and Labels in (type(true), type(pred)):
            return Dataset(_vector(true, true_columns), _vector(pred, pred_columns), classes), None
        return Dataset(_grid(true, true_columns, len(classes)), _grid(pred, pred_columns, len(classes)), classes), None
    values = _grid(pred, pred_columns, len(classes))
    rule = "threshold"
    if _is_single(true) and np.isfinite(values).all():
        sure = isinstance(true, Labels) or np.allclose(values.sum(axis=1), 1, atol=0.02)
        default = "argmax" if sure else "threshold" if values.min() >= 0 and values.max() <= 1 else ASK
        rule = reading.decide("scores", ("argmax", "threshold"), default)
    if rule == "argmax":
        scores = Scores(values, "probability" if values.min() >= 0 and values.max() <= 1 else "logit", None)
        return Dataset(_vector(true, true_columns), scores.predictions(), classes), scores
    scores = Scores(values, *_threshold(values, name, reading))
    return Dataset(_grid(true, true_columns, len(classes)), scores.predictions(), classes), scores


def _columns(true: Side, pred: Side, reading: Reading) -> tuple[tuple[Label, ...], Array, Array]:
    """The classes, and where each side's names or columns lie among them."""
    true_names, pred_names = _names(true, pred, reading), _names(pred, true, reading)
    label_of = classes_of([*true_names, *pred_names], reading)
    true_labels, pred_labels = ([label_of[name] for name in names] for names in (true_names, pred_names))
    grids = [labels for side, labels in ((true, true_labels), (pred, pred_labels)) if isinstance(side, Grid)]
    seen = {*true_labels, *pred_labels}
    if not seen:
        raise InputError("reading.empty", name=reading.name)
    for labels in grids:
        if len(set(labels)) < len(labels):
            raise InputError("reading.twin_columns", labels=Some(labels))
        if absent := seen.difference(labels):
            raise InputError("reading.no_column", labels=Some(sorted(absent)), columns=Some(labels))
    if true_labels and pred_labels and set(true_labels).isdisjoint(pred_labels) and len(seen) > 2:
        reading.decide("disjoint", ("keep",), true=Some(true_labels), pred=Some(pred_labels))
    classes = tuple(grids[0] if grids else in_order(seen, reading))
    position = {label: at for at, label in enumerate(classes)}
    true_columns, pred_columns = (
        np.array([position[label] for label in side], np.intp) for side in (true_labels, pred_labels)
    )
    if in_order(seen, reading) != sorted(seen):
        classes = tuple(map(str, classes))
    return classes, true_columns, pred_columns


def _names(side: Side, other: Side, reading: Reading) -> list[str]:
    """Columns without names take the other side's, or count from 0."""
    if isinstance(side, Labels):
        return side.names
    width = side.values.shape[1]
    numbers = [str(at) for at in range(width)]
    if isinstance(other, Grid):
        if not (side.names and other.names) and width != other.values.shape[1]:
            raise InputError("reading.widths", one=width, other=other.values.shape[1])
        return side.names or other.names or numbers
    labels = set(classes_of(other.names, reading).values())
    if side.names:
        endings = [name[len(name.rstrip("0123456789")) :] for name in side.names]  # class_0, class_1
        counted = endings in (numbers, [*numbers[1:], str(width)])
        return endings if counted and set(map(str, labels)) <= set(endings) else side.names
    orders = _column_orders(labels, width, reading)
    if not orders:
        return numbers
    order = next(iter(orders))
    if len(orders) > 1:
        order = reading.decide("column_order", {key: Some(names) for key, names in orders.items()})
    if orders[order] != numbers:
        reading.note("sorted_columns" if order == "sorted" else "column_order", labels=Some(orders[order]))
    return orders[order]


def _column_orders(labels: set[Label], width: int, reading: Reading) -> dict[str, list[str]]:
    """Each different list of classes that unnamed columns could stand for."""
    candidates = [("sorted", in_order(labels, reading))]
    candidates += [(f"from_{start}", in_order(range(start, start + width), reading)) for start in (0, 1)]
    lists = [[*map(classes_of(names, reading).__getitem__, names)] for names in reading.listed if len(names) == width]
    if listed := [classes for classes in lists if labels <= set(classes)]:
        candidates = [("listed", listed[0]), ("sorted", in_order(listed[0], reading))]
    orders: dict[str, list[str]] = {}
    for key, classes in candidates:
        if len(classes) == width and labels <= set(classes) and (names := [*map(str, classes)]) not in orders.values():
            orders[key] = names
    return orders


def _is_single(side: Side) -> bool:
    return side.rows is None if isinstance(side, Labels) else bool((side.values.sum(axis=1) == 1).all())


def _vector(side: Side, columns: Array) -> Array:
    return columns.take(side.codes if isinstance(side, Labels) else side.values.argmax(axis=1))


def _grid(side: Side, columns: Array, width: int) -> Array:
    limits.check_grid(side.size, width)
    if isinstance(side, Grid):
        return side.values.take(columns.argsort(), axis=1)
    grid = np.zeros((side.size, width), bool)
    grid[np.arange(side.size) if side.rows is None else side.rows, columns.take(side.codes)] = True
    return grid


def _from_one_score(true: Side, values: Array, name: str, reading: Reading) -> tuple[Dataset, Scores]:
    if not isinstance(true, Labels) or true.rows is not None:
        raise InputError("reading.one_score")
    label_of = classes_of(true.names, reading)
    seen = set(label_of.values())
    classes: tuple[Label, ...] = (0, 1) if seen <= {0, 1} else tuple(in_order(seen, reading))
    if len(classes) != 2:
        raise InputError("reading.one_score")
    names = [str(label) for label in classes]
    positive = reading.decide("positive", {label: label for label in names}, _spoken_for(name, names))
    reading.note("positive", label=positive)
    scores = Scores(values, *_threshold(values, name, reading), names.index(positive))
    columns = np.array([classes.index(label_of[cell]) for cell in true.names])
    return Dataset(columns.take(true.codes), scores.predictions(), classes), scores


def _spoken_for(name: str, classes: list[str]) -> object:
    """Which of two classes a score is for: the one in its name, as in `prob_0`, or else the positive one."""
    if classes == ["1", "2"]:
        return ASK  # `prob_1` may be the column at position 1
    parts = re.findall(r"\d+|[^\d ]+", words(name))
    rest = [part for part in parts if role(part) not in ("score", "pred", "label") and part not in ("is", "of")]
    named = [label for label in classes if rest and "".join(rest) == words(label).replace(" ", "")]
    if len(named) == 1:
        return named[0]
    positive = next((label for label in classes if label.lower() in _POSITIVE), None)
    if positive and len(rest) == 1 and rest[0] in _NEGATIVE:
        return classes[1 - classes.index(positive)]
    doubtful = "-1" in name or not {*_NEGATIVE, "not", "non"}.isdisjoint(rest)
    return ASK if doubtful or not positive else positive


def _threshold(values: Array, name: str, reading: Reading) -> tuple[str, float]:
    low, high = values.min(where=np.isfinite(values), initial=np.inf), values.max()
    default = "logit" if "logit" in name.lower() or low < 0 < high else "probability" if low >= 0 and high <= 1 else ASK
    if default is ASK and reading.given("threshold") is not None:
        default = "logit"
    scale = reading.decide("scale", _MIDDLE.keys(), default, low=f"{low:g}", high=f"{high:g}")
    threshold = reading.decide("threshold", {}, _MIDDLE[scale])
    if not isinstance(threshold, Real) or not math.isfinite(threshold):
        raise InputError("reading.bad_threshold", value=repr(threshold))
    return scale, float(threshold)
