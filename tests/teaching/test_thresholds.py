import numpy as np
import pytest
from sklearn.metrics import precision_recall_fscore_support

from avglens import explain
from avglens.teaching.thresholds import curves, thresholds_over


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("seed", range(24))
def test_every_point_is_what_scikit_learn_gives_at_that_threshold(seed):
    random = np.random.default_rng(seed)
    rows, binary = random.choice([3, 12, 2500]), seed % 3 == 0
    shape = (rows,) if binary else (rows, 4)
    true, scores = (random.random(shape) < 0.3).astype(int), random.random(shape).round(1)
    true.flat[:2] = (0, 1) if seed else 0
    true *= bool(seed)  # one case in which the positive class never occurs
    options = {
        "labels": ([1] if binary else [3, 0]) if seed % 4 == 1 else None,
        "sample_weight": random.random(rows) if seed % 2 else None,
        "zero_division": (0, 1, np.nan)[random.integers(3)],
    }
    report, thresholds = (
        explain(true, scores >= 0.5 if not binary else (scores >= 0) * 1, **options),
        [0, 0.3, 0.5, 1.1],
    )
    found = curves(report, scores, thresholds, chosen=options["labels"] is not None)
    for at, threshold in enumerate(thresholds):
        for average in report.averages:
            expected = precision_recall_fscore_support(true, (scores >= threshold) * 1, average=average, **options)
            points = [found[f"{average}.{metric}"][at] for metric in ("precision", "recall", "f1")]
            assert points == pytest.approx(expected[:3], nan_ok=True), (threshold, average)


def test_thresholds_are_round_and_include_the_one_in_force():
    assert thresholds_over(0, 1, 0.5) == [n / 100 for n in range(101)]
    logits = thresholds_over(-7.3, 4.1, 0.123)
    assert {0, 0.123, -7.4, 4.2} <= set(logits) and len(logits) < 110
