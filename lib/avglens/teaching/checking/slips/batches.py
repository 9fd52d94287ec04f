"""The slip of training loops: score each batch, then average the scores."""

import math
from dataclasses import replace

import numpy as np

from avglens.metrics.dataset import Array
from avglens.metrics.floats import mean
from avglens.teaching.checking.arithmetic import Mean, written
from avglens.teaching.checking.calculation import Calculation
from avglens.teaching.checking.slips.case import COMMON, Case, Guesses, guess

_USUAL_SIZES = (32, 64, 128, 16, 256, 8, 4, 2, 1, 100, 10, 50, 512, 1000, 1024)
# Cells read, over all the sizes tried. Large data gets the likeliest sizes only.
_BUDGET = 6_000_000


def batch_mean(case: Case) -> Guesses:
    figure = case.figure
    # Equal batches leave a mean over samples or cells as it is.
    if figure.is_count or figure.grouping == "sample" or figure.metric == "hamming_loss":
        return
    if figure.formula.reads_tn:  # batches are not counted for TN
        return
    if not case.has_rows or not (sizes := _sizes(case)):
        return
    samples = case.dataset.n_samples
    starts = np.cumsum([0, *(math.ceil(samples / size) for size in sizes)])
    counts = _counts(case, np.array(sizes), starts)
    for fill in dict.fromkeys((0.0, case.right.fill)):
        batches = Calculation(counts, case.right.formula, np.ones(counts.shape[1]), fill).averaged(case.row)
        variants = {"batches": batches}
        if case.row == "macro" and not case.dataset.multilabel:  # as scikit-learn would, called on one batch
            variants["batches_seen"] = replace(batches, weights=(batches.true + batches.predicted > 0) * 1.0)
        for key, variant in variants.items():
            scores = mean(variant.scores, variant.weights)
            for size, start, end in zip(sizes, starts, starts[1:], strict=False):
                likelihood = COMMON if samples % size == 0 or size >= 16 else COMMON / 5
                method = Mean(scores[start:end], np.ones(end - start))
                yield guess(key, method, likelihood / len(sizes), size=size, fill=written(fill))


def _sizes(case: Case) -> list[int]:
    samples, budget = case.dataset.n_samples, _BUDGET
    splits = [math.ceil(samples / parts) for parts in (2, 3, 4, 5, 10)]
    divisors = [size for size in range(1, 65) if samples % size == 0]
    sizes = []
    for size in dict.fromkeys([*_USUAL_SIZES[:3], *splits, *_USUAL_SIZES, *divisors]):
        cost = case.dataset.true.size + 4 * (samples // size) * len(case.dataset.classes)
        if size < samples and cost <= budget:
            sizes.append(size)
            budget -= cost
    return sizes


def _counts(case: Case, sizes: Array, starts: Array) -> Array:
    """Counts by batch and label, the batches of one size after those of the last. TN is left at 0."""
    tally, width = case.figure.tally, len(case.dataset.classes)
    counts = np.zeros((starts[-1], width, 4))
    for position, outcome in enumerate(("tp", "fp", "fn")):
        rows, columns = case.dataset.cells(outcome)
        bins = (starts[:-1, None] + rows // sizes[:, None]) * width + columns
        weights = None if tally.weights is None else np.tile(tally.weights[rows], len(sizes))
        counts[..., position] = np.bincount(bins.ravel(), weights, starts[-1] * width).reshape(-1, width)
    return counts.take(tally.columns if case.figure.at is None else [case.figure.at], axis=1)
