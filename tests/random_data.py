"""Seeded small inputs that reach scikit-learn's corners: empty labels, subsets, weights, 0/0."""

import json
from pathlib import Path

import numpy as np

PHOTOS = [[1, 1, 1, 1], [1, 1, 1, 0], [1, 1, 0, 0]], [[0, 0, 1, 0], [0, 0, 1, 1], [1, 1, 0, 0]]


def cases(name):
    return json.loads((Path(__file__).parent / "cases" / f"{name}.json").read_text(encoding="utf-8"))


def random_case(seed, multilabel=None):
    """y_true, y_pred and keywords that both avglens and scikit-learn take."""
    rng = np.random.default_rng(seed)
    rows, columns = int(rng.integers(1, rng.choice([7, 30]))), int(rng.integers(2, rng.choice([5, 13])))
    if multilabel is None:
        multilabel = rng.random() < 0.5
    if multilabel:
        y_true, y_pred = ((rng.random((rows, columns)) < rng.choice([0.1, 0.5, 0.8])).astype(int) for _ in "tp")
        known = np.arange(columns)
    else:
        known = np.arange(columns + 1) * 3 - 2
        known = known.astype(str) if rng.random() < 0.4 else known
        y_true, y_pred = rng.choice(known[:-1], (2, rows))
    options = {"zero_division": [0, 1, np.nan][rng.integers(3)]}
    if rng.random() < 0.4:
        options["labels"] = rng.permutation(known)[: rng.integers(1, len(known) + 1)].tolist()
    if rng.random() < 0.4:
        weights = rng.integers(0, 4, rows) if rng.random() < 0.5 else rng.integers(0, 30, rows) / 10
        weights[rng.integers(rows)] += 1
        options["sample_weight"] = weights.tolist()
    return y_true.tolist(), y_pred.tolist(), options


def random_matrix(seed):
    """A confusion matrix whose rows are true, of counts or of weights, and keywords for it."""
    rng = np.random.default_rng(seed)
    size = int(rng.integers(2, 7))
    matrix = rng.integers(0, 12, (size, size)) * (rng.random((size, size)) < rng.choice([0.2, 0.6, 1]))
    matrix[tuple(rng.integers(size, size=2))] += 1
    options = {"zero_division": [0, 1, np.nan][rng.integers(3)]}
    if rng.random() < 0.3:
        options["labels"] = rng.permutation(size)[: rng.integers(1, size + 1)].tolist()
    return (matrix * 1.25 + 0.1 * (matrix > 0)).round(2) if rng.random() < 0.25 else matrix, options


def samples_of(matrix):
    """y_true, y_pred and sample_weight."""
    true, pred = np.nonzero(matrix)
    amounts = np.asarray(matrix)[true, pred]
    if (amounts % 1).any():
        return true, pred, amounts
    return true.repeat(amounts.astype(int)), pred.repeat(amounts.astype(int)), None
