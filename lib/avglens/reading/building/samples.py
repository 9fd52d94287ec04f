"""Two sides with the same rows become a dataset."""

from collections.abc import Iterable

import numpy as np

from avglens.errors import InputError
from avglens.metrics.dataset import Array, Dataset, Label
from avglens.metrics.encoding import narrowed
from avglens.reading import limits
from avglens.reading.building.sides import Grid, Side, is_single
from avglens.reading.choices import Some
from avglens.reading.classes import classes_of
from avglens.reading.column import as_lists
from avglens.reading.data import Scores
from avglens.reading.plan import Plan


def dataset_of_samples(true: Side, pred: Side, plan: Plan) -> tuple[Dataset, Scores | None]:
    if isinstance(pred, Grid) and pred.values.shape[1] == 1:
        classes, label_of = classes_for_one_score(true, plan), classes_of(true.names, plan.spelling == "merge")
        scores = Scores(pred.values[:, 0], plan.scale, float(plan.threshold), [*map(str, classes)].index(plan.positive))
        columns = np.array([classes.index(label_of[name]) for name in true.names])
        return Dataset(_vector(true, columns), scores.predictions(), classes), scores
    classes, true_columns, pred_columns = _columns(true, pred, plan)
    if not isinstance(pred, Grid) or pred.values.dtype == bool:
        if not (isinstance(true, Grid) and isinstance(pred, Grid)) and is_single(true) and is_single(pred):
            return Dataset(_vector(true, true_columns), _vector(pred, pred_columns), classes), None
        return Dataset(_grid(true, true_columns, len(classes)), _grid(pred, pred_columns, len(classes)), classes), None
    values = _grid(pred, pred_columns, len(classes))
    if plan.scores == "argmax":
        scores = Scores(values, "probability" if values.min() >= 0 and values.max() <= 1 else "logit", None)
        return Dataset(_vector(true, true_columns), scores.predictions(), classes), scores
    scores = Scores(values, plan.scale, float(plan.threshold))
    return Dataset(_grid(true, true_columns, len(classes)), scores.predictions(), classes), scores


def classes_for_one_score(true: Side, plan: Plan) -> tuple[Label, ...]:
    seen = set(classes_of(true.names, plan.spelling == "merge").values())
    if isinstance(true, Grid) or not is_single(true) or (len(seen) != 2 and not seen <= {0, 1}):
        raise InputError("reading.one_score")
    return (0, 1) if seen <= {0, 1} else tuple(in_order(seen, true.quoted))


def in_order(labels: Iterable[Label], as_text: bool) -> list[Label]:
    """As scikit-learn sorts them: '10' in quotes comes before '2'."""
    return sorted(labels, key=str) if as_text else sorted(labels)


def _columns(true: Side, pred: Side, plan: Plan) -> tuple[tuple[Label, ...], Array, Array]:
    """The classes, and where each side's names or columns lie among them."""
    label_of = classes_of([*true.names, *pred.names], plan.spelling == "merge")
    labels = [[label_of[name] for name in side.names] for side in (true, pred)]
    grids = [own for side, own in zip((true, pred), labels, strict=True) if isinstance(side, Grid)]
    if not (seen := set(label_of.values())):
        raise InputError("reading.no_rows_left")
    limits.check("labels", len(seen))
    for own in grids:
        if len(set(own)) < len(own):
            raise InputError("reading.twin_columns", labels=Some(own))
        if absent := seen.difference(own):
            raise InputError("reading.no_column", labels=Some(sorted(absent)), columns=Some(own))
    ordered = in_order(seen, true.quoted)
    classes = tuple(grids[0] if grids else ordered)
    position = {label: at for at, label in enumerate(classes)}
    true_columns, pred_columns = (np.array([position[one] for one in own], np.intp) for own in labels)
    return classes if ordered == sorted(seen) else tuple(map(str, classes)), true_columns, pred_columns


def _vector(side: Side, columns: Array) -> Array:
    return columns.take(side.values.argmax(axis=1)) if isinstance(side, Grid) else side.per_row(columns)


def _grid(side: Side, columns: Array, width: int) -> Array:
    limits.check_grid(len(side), width)
    if isinstance(side, Grid):
        is_sorted = (np.diff(columns) > 0).all()
        return np.ascontiguousarray(side.values) if is_sorted else side.values.take(columns.argsort(), axis=1)
    grid = np.zeros((len(side), width), bool)
    grid[as_lists(side).rows, side.items.per_row(narrowed(columns, width))] = True
    return grid
