"""`explain(...).to_dict()` beside classification_report and PyCM."""

import numpy as np
import pandas as pd
from pycm import ConfusionMatrix
from sklearn.metrics import classification_report

import avglens
from benchmarks.timing import median_ms, print_ratio, random_grids


def compare(what, y_true, y_pred, goal, with_pycm=False, **options):
    ours = median_ms(lambda: avglens.explain(y_true, y_pred, **options).to_dict())
    peers = [lambda: classification_report(y_true, y_pred, output_dict=True, zero_division=0, **options)]
    if with_pycm:
        arrays = [side if isinstance(side, list) else np.asarray(side) for side in (y_true, y_pred)]
        peers.append(lambda: ConfusionMatrix(*arrays))
    print_ratio(what, ours, min(median_ms(peer, least=1) for peer in peers), goal)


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
    compare("multiclass 1,000,000, names in lists", *names.tolist(), 5, with_pycm=True)
    compare("multiclass 1,000,000, names in Series", *map(pd.Series, names), 5, with_pycm=True)


if __name__ == "__main__":
    main()
