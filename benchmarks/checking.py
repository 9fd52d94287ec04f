"""A wrong-answer check against one scikit-learn report on the same data, in one run."""

import statistics
import time
import warnings
from functools import partial

import numpy as np
from sklearn.metrics import classification_report

from avglens import explain
from avglens.teaching.checking import check, check_printed
from avglens.teaching.exercises import Exercise

CLASSROOM = [(3, 4), (10, 5), (24, 10), (50, 20)]
LARGE = [(5_000, 28), (1_000_000, 10)]
FIGURES = ["macro.f1", "weighted.f1", "micro.precision", "label:0.recall", "samples.f1"]


def make_data(rows, columns, multilabel):
    rng = np.random.default_rng(0)
    if multilabel:
        true = (rng.random((rows, columns)) < 0.3).astype(int)
        return true, true ^ (rng.random((rows, columns)) < 0.2)
    true = rng.permutation(rows) % columns
    return true, np.where(rng.random(rows) < 0.6, true, rng.integers(columns, size=rows))


def check_from_scratch(true, pred, figure):
    """From the raw arrays to the words. Two decimals fit the most slips, so they cost the most."""
    report = explain(true, pred)
    verdict = check(report, figure, f"{abs(report[figure].value - 0.04):.2f}")
    assert verdict.status == "wrong"
    return [(explanation.text, str(explanation.route)) for explanation in verdict.explanations]


def typed_sum_and_scores():
    """The two checks that do more than search by value."""
    for rows, columns in CLASSROOM:
        report = explain(*make_data(rows, columns, True))
        terms = [
            f"{group.numerator}/{group.denominator + (not group.at) or 1}" for group in report["samples.f1"].groups
        ]
        job = partial(check, report, "samples.f1", f"({'+'.join(terms)})/{columns}")
        assert job().status == "wrong"
        print(f"A sum of {rows} terms with two slips: {statistics.median(milliseconds(job) for _ in range(9)):.1f} ms")
    for rows, columns in LARGE:
        true, pred = make_data(rows, columns, True)
        scores = (pred + np.random.default_rng(0).random(pred.shape)) / 2
        job = partial(check, explain(true, pred), "macro.f1", "0.1234", scores=scores)
        print(f"With scores, {rows:,} x {columns}: {milliseconds(job):.0f} ms")


def many_labels():
    rng = np.random.default_rng(0)
    for labels in (300, 3_000):
        true, pred = make_data(20 * labels, labels, False)
        printed = explain(true, pred).to_text()
        weighted = explain(true, pred, sample_weight=rng.random(len(true)))
        jobs = partial(check_printed, printed), partial(check, weighted, "weighted.f1", "0.1234")
        report, number = map(milliseconds, jobs)
        print(f"{labels:,} classes: a printed report {report:.0f} ms, a number under float weights {number:.0f} ms")


def milliseconds(job):
    start = time.process_time()
    job()
    return (time.process_time() - start) * 1000


def compare(rows, columns, multilabel, repeats):
    true, pred = make_data(rows, columns, multilabel)
    jobs = [partial(classification_report, true, pred)]
    jobs += [partial(check_from_scratch, true, pred, figure) for figure in FIGURES[: None if multilabel else -1]]
    rounds = [[milliseconds(job) for job in jobs] for _ in range(repeats)]
    report, *checks = map(statistics.median, zip(*rounds, strict=True))
    size = f"{rows:,} x {columns} {'multilabel' if multilabel else 'multiclass'}"
    print(f"{size:<28}{max(checks):>10.1f}{report:>14.1f}{max(checks) / report:>8.2f}")


def main():
    warnings.simplefilter("ignore")
    print(f"{'CPU ms, slowest figure':<28}{'check':>10}{'scikit-learn':>14}{'ratio':>8}")
    for size in CLASSROOM + LARGE:
        for multilabel in (True, False):
            compare(*size, multilabel, repeats=21 if size in CLASSROOM else 3 if size[0] < 10**6 else 1)
    typed_sum_and_scores()
    many_labels()
    times = [milliseconds(partial(Exercise, seed)) for seed in range(480)]
    print(f"A new exercise: median {statistics.median(times):.1f} ms, slowest of {len(times)} {max(times):.1f} ms")


if __name__ == "__main__":
    main()
