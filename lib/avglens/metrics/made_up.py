"""Rows that have a dataset's counts, for scikit-learn, which takes nothing else."""

import numpy as np

from avglens.errors import InputError
from avglens.metrics.counted import Matrix
from avglens.metrics.dataset import MAX_CELLS, Dataset

MOST_ROWS = 2_000_000


def can_have_rows(dataset: Dataset) -> bool:
    counts = dataset.counts
    if counts is None or not counts.is_whole:
        return counts is None
    if isinstance(counts, Matrix):
        return bool(0 < counts.amounts.sum() <= MOST_ROWS)
    rows = int(counts.cells[:, :3].sum(axis=1).max())
    return rows <= MOST_ROWS and rows * len(dataset.classes) <= MAX_CELLS


def with_rows(dataset: Dataset) -> Dataset:
    """A table's rows give its TP, FP and FN, but a samples average, accuracy or TN of them means nothing."""
    counts = dataset.counts
    if counts is None:
        return dataset
    if not can_have_rows(dataset):
        raise InputError("input.counts_rows")
    if isinstance(counts, Matrix):
        return Dataset(counts.true.repeat(counts.amounts), counts.pred.repeat(counts.amounts), dataset.classes)
    tp, fp, fn = counts.cells.T[:3]
    row = np.arange(max(1, (tp + fp + fn).max()))[:, None]
    return Dataset(row < tp + fn, (row >= fn) & (row < tp + fn + fp), dataset.classes)
