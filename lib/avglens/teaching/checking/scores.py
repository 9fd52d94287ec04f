"""The scores that predictions were made from, laid out as the dataset's columns."""

from typing import Any

import numpy as np

from avglens.errors import InputError
from avglens.metrics import Dataset
from avglens.metrics.dataset import Array


def scores_for(dataset: Dataset, given: Any) -> Array:
    """One score a sample for two classes; else a column a class, then those of classes that the dataset lacks."""
    if not dataset.rows_known:
        raise InputError("check.scores.no_rows")
    try:
        scores = np.asarray(given)
        scores = scores if scores.dtype.kind == "f" else scores.astype(float)
    except (TypeError, ValueError):
        raise InputError("check.scores.numbers") from None
    if np.isnan(scores).any():
        raise InputError("check.scores.numbers")
    rows, classes = dataset.n_samples, dataset.classes
    if not dataset.multilabel and len(classes) <= 2 and scores.shape in ((rows,), (rows, 1)):
        return scores.ravel()
    if scores.ndim == 2 and len(scores) == rows:
        width = scores.shape[1]
        if not dataset.multilabel and all(type(label) is int and 0 <= label < width for label in classes):
            order = [*classes, *sorted(set(range(width)) - set(classes))]
            return scores if order == list(range(width)) else scores.take(np.array(order), axis=1)
        if width == len(classes):
            return scores
        if not dataset.multilabel and width == len(dataset.classes_seen):  # `labels` has added classes
            padded = np.full((rows, len(classes)), scores.min(initial=0))
            padded[:, list(dataset.classes_seen)] = scores
            return padded
    raise InputError("check.scores.shape", shape=scores.shape, rows=rows, columns=len(classes))
