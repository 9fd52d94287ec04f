"""scikit-learn's keywords, checked against a dataset."""

import math
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np

from avglens.errors import InputError
from avglens.metrics.dataset import Array, Dataset


@dataclass(frozen=True, eq=False)
class Options:
    columns: tuple[int, ...]  # the dataset's columns that the report covers, in its order
    names: tuple[str, ...]  # one for each of `columns`
    weights: Array | None
    fill: int | None  # what replaces 0/0; None is nan
    beta: float


def resolve(
    dataset: Dataset, labels: Any, target_names: Any, sample_weight: Any, zero_division: Any, beta: Any
) -> tuple[Dataset, Options]:
    """The dataset comes back with a column for each class that only `labels` names."""
    if sample_weight is not None and not dataset.rows_known:
        raise InputError("input.counts_weighted")
    if labels is None:
        columns = dataset.default_columns
        names = [dataset.classes[column] for column in columns]
    else:
        dataset, columns, names = _select(dataset, labels)
    if target_names is not None:
        names = [target_names] if isinstance(target_names, str) else list(target_names)
        if labels is None and not dataset.rows_known and len(names) == len(dataset.classes):
            names = [names[column] for column in columns]  # a matrix may have a class with no samples
        if len(names) != len(columns):
            raise InputError("input.names_length", names=len(names), labels=len(columns))
    weights = None if sample_weight is None else _weights(sample_weight, dataset.n_samples)
    return dataset, Options(columns, tuple(map(str, names)), weights, _fill(zero_division), _beta(beta))


def _select(dataset: Dataset, labels: Any) -> tuple[Dataset, tuple[int, ...], list[Any]]:
    given = np.asarray(labels, dtype=object)
    if given.ndim != 1 or not given.size:
        raise InputError("input.labels_empty")
    if not all(isinstance(label, str | Real | np.bool_) for label in given):
        raise InputError("input.labels_empty")
    wanted = np.array(given.tolist()).tolist()
    position = {label: column for column, label in enumerate(dataset.classes)}
    textual = isinstance(dataset.classes[0], str)
    chosen: dict[int, Any] = {}
    for label in wanted:
        if label in position:
            column = position[label]
        elif dataset.multilabel:
            if label not in range(len(position)):
                raise InputError("input.labels_unknown", label=repr(label), last=len(position) - 1)
            column = int(label)
            label = dataset.classes[column]
        elif isinstance(label, str) != textual or not (textual or float(label).is_integer()):
            raise InputError("input.labels_type", label=repr(label), example=repr(dataset.classes[0]))
        else:
            column = position[label] = len(position)
        if column in chosen:
            raise InputError("input.labels_repeated", label=repr(label))
        chosen[column] = label
    return replace(dataset, classes=tuple(position)), tuple(chosen), list(chosen.values())


def _weights(given: Any, n_samples: int) -> Array:
    try:
        weights = np.array(given)
        weights = weights.astype(np.int64 if weights.dtype.kind in "biu" else np.float64)
    except (TypeError, ValueError):
        raise InputError("input.weights_shape", samples=n_samples) from None
    if weights.shape != (n_samples,):
        raise InputError("input.weights_shape", samples=n_samples)
    valid = np.isfinite(weights) & (weights >= 0)
    if not valid.all():
        raise InputError("input.weight_value", row=int(valid.argmin()), value=weights[valid.argmin()])
    if not weights.any():
        raise InputError("input.weights_zero")
    return weights


def _fill(given: Any) -> int | None:
    if str(given) == "nan":
        return None
    if str(given) == "warn":
        return 0
    if isinstance(given, Real) and float(given) in (0, 1):
        return int(float(given))
    raise InputError("input.zero_division", value=repr(given))


def _beta(given: Any) -> float:
    if isinstance(given, Real) and (0 <= float(given) <= 1e100 or float(given) == math.inf):
        return float(given)
    raise InputError("input.beta", value=repr(given))
