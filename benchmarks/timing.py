"""What the benchmarks share."""

import statistics
import time

import numpy as np


def median_ms(work, seconds=1.0, least=3):
    """Repeats `work` for about this long, after one run to warm up."""
    work()
    times, deadline = [], time.perf_counter() + seconds
    while len(times) < least or time.perf_counter() < deadline:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000


def print_ratio(what, ours, theirs, goal=None):
    verdict = "" if goal is None else f"goal {goal}x{'' if theirs / ours >= goal else '  MISSED'}"
    print(f"{what:<58}{ours:>10.2f} ms  against{theirs:>10.2f} ms {theirs / ours:>7.1f}x  {verdict}", flush=True)


def random_grids(rows, columns, seed=0):
    rng = np.random.default_rng(seed)
    return [(rng.random((rows, columns)) < 0.5).astype(int) for _ in range(2)]


def board_link(rows, columns, seed=0):
    """The stock app's own data, at seed 0."""
    true, pred = (",".join("".join(map(str, row)) for row in grid) for grid in random_grids(rows, columns, seed))
    return f"?true={true}&pred={pred}&show=macro.f1"
