"""`explain(...).to_dict()` beside classification_report and PyCM."""

import sys
import time
from functools import partial

import numpy as np
import pandas as pd
from pycm import ConfusionMatrix
from sklearn.metrics import classification_report

import avglens
from avglens.plots.area import LARGE, Area
from avglens.plots.picture import picture
from avglens.teaching.naming import Names
from benchmarks.timing import median_ms, print_ratio, random_grids

MANY_LABELS = {
    "counts": lambda rng, labels: partial(avglens.explain_counts, *rng.integers(0, 500, (3, labels))),
    "float counts": lambda rng, labels: partial(avglens.explain_counts, *rng.random((3, labels))),
    "20 rows each, float weights": lambda rng, labels: partial(
        avglens.explain, *rng.integers(labels, size=(2, 20 * labels)), sample_weight=rng.random(20 * labels)
    ),
}


def compare(what, y_true, y_pred, goal, with_pycm=False, **options):
    ours = median_ms(lambda: avglens.explain(y_true, y_pred, **options).to_dict())
    peers = [lambda: classification_report(y_true, y_pred, output_dict=True, zero_division=0, **options)]
    if with_pycm:
        arrays = [side if isinstance(side, list) else np.asarray(side) for side in (y_true, y_pred)]
        peers.append(lambda: ConfusionMatrix(*arrays))
    print_ratio(what, ours, min(map(peer_ms, peers)), goal)


def peer_ms(peer):
    """One run is enough where it takes seconds."""
    start = time.perf_counter()
    peer()
    seconds = time.perf_counter() - start
    return seconds * 1000 if seconds > 3 else median_ms(peer, least=1)


def main():
    for rows, columns in ((6, 5), (50, 20), (5_000, 28), (100_000, 100), (2_000, 3_000)):
        compare(f"multilabel {rows:,} x {columns:,}", *random_grids(rows, columns), 20)
    rng = np.random.default_rng(0)
    sparse = [(rng.random((100_000, 100)) < 0.03).astype(int) for _ in range(2)]
    compare("multilabel 100,000 x 100, 3% ones", *sparse, 20)
    compare("multilabel 5,000 x 28, DataFrames", *map(pd.DataFrame, random_grids(5_000, 28)), 20)
    compare("multilabel 5,000 x 28, lists", *(grid.tolist() for grid in random_grids(5_000, 28)), 20)
    compare("multilabel 5,000 x 28, weights", *random_grids(5_000, 28), 20, sample_weight=rng.random(5_000))
    classes = rng.integers(20, size=(2, 1_000_000))
    names = np.array([f"class {number}" for number in range(20)])[classes]
    compare("multiclass 1,000,000, numbers", *classes, 5, with_pycm=True)
    compare("multiclass 1,000,000, names", *names, 5, with_pycm=True)
    compare("multiclass 1,000,000, names in lists, each its own object", *names.tolist(), 5, with_pycm=True)
    shared = [list(map(sys.intern, side)) for side in names.tolist()]
    compare("multiclass 1,000,000, names in lists, 20 objects", *shared, 5, with_pycm=True)
    compare("multiclass 1,000,000, names in Series", *map(pd.Series, names), 5, with_pycm=True)
    matrix = rng.integers(1, 200, (10, 10))
    samples = [side.repeat(matrix.ravel()) for side in np.nonzero(matrix)]
    ours = median_ms(lambda: avglens.explain_matrix(matrix).to_dict())
    print_ratio("a 10 x 10 matrix", ours, median_ms(lambda: classification_report(*samples, output_dict=True)), 20)
    for kind, make in MANY_LABELS.items():
        small, large = (median_ms(partial(findings_and_area, make(rng, labels))) for labels in (1_000, 10_000))
        print(f"findings, area: {kind:<28} 1,000 labels {small:6.1f} ms, 10,000 {large:6.1f} ms {large / small:5.1f}x")


def findings_and_area(explain):
    report = explain()
    return avglens.findings(report), picture(report["macro.f1"], Area(Names(report), LARGE))


if __name__ == "__main__":
    main()
