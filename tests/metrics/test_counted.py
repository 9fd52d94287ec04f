import tracemalloc
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import avglens
from avglens.metrics.formulas import RATIOS
from tests.random_data import random_case, random_matrix, samples_of

MAIL = [[8, 10, 1], [5, 60, 50], [3, 30, 200]]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("seed", range(150))
def test_a_matrix_gives_the_report_of_its_samples(seed):
    matrix, options = random_matrix(seed)
    y_true, y_pred, weights = samples_of(matrix)
    report = avglens.explain_matrix(matrix.T if seed % 2 else matrix, "pred" if seed % 2 else "true", **options)
    expected = avglens.explain(y_true, y_pred, sample_weight=weights, **options)
    assert report.to_text(5) == metrics.classification_report(
        y_true, y_pred, sample_weight=weights, digits=5, **options
    )
    assert report["accuracy"].value == pytest.approx(metrics.accuracy_score(y_true, y_pred, sample_weight=weights))
    assert report["hamming_loss"].value == pytest.approx(metrics.hamming_loss(y_true, y_pred, sample_weight=weights))
    for figure in (f"{row}.{metric}" for row in report.averages for metric in (*RATIOS, "tn", "support")):
        assert report[figure].exact == expected[figure].exact
        assert report.printed(figure) == expected.printed(figure)


@pytest.mark.parametrize("seed", range(100))
def test_counts_give_the_figures_of_the_rows_that_they_came_from(seed):
    y_true, y_pred, options = random_case(seed, multilabel=True)
    weights = options.pop("sample_weight", None)
    tn, fp, fn, tp = (
        metrics.multilabel_confusion_matrix(y_true, y_pred, sample_weight=weights).reshape(-1, 4).T.round(9)
    )
    report = avglens.explain_counts(tp, fp, fn, tn, **options)
    expected = metrics.classification_report(y_true, y_pred, sample_weight=weights, output_dict=True, **options)
    del expected["samples avg"]
    assert report.to_dict().keys() == expected.keys()
    for line, figures in expected.items():
        assert report.to_dict()[line] == pytest.approx(figures, nan_ok=True)
    assert report["hamming_loss"].value == pytest.approx(metrics.hamming_loss(y_true, y_pred, sample_weight=weights))
    from_rows = avglens.explain(y_true, y_pred, sample_weight=weights, **options)
    assert report["weighted.specificity"].exact == from_rows["weighted.specificity"].exact


def test_the_textbooks_figures():
    mail = avglens.explain_matrix(MAIL, rows="pred")
    assert (mail.printed("macro.precision"), mail.printed("micro.precision")) == ("0.60", "0.73")
    table = avglens.explain_counts(tp=[10, 90], fp=[10, 10], fn=[10, 10], tn=[970, 890])
    assert (table.printed("macro.precision"), table.printed("micro.precision")) == ("0.70", "0.83")


def test_large_counts_cost_what_their_numbers_cost():
    counts = np.random.default_rng(0).integers(900_000, 10**6, (3, 25))
    tracemalloc.start()
    report = avglens.explain_counts(*counts)
    report.to_text(), report["macro.f1"].bars, avglens.explain_matrix(counts[:, :3] * 10**5).to_text()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 500_000


@pytest.mark.parametrize(
    ("counts", "figure", "reason"),
    [
        (([1, 2], [1, 2], [1, 2], [3, 0]), "samples.f1", "which sample"),
        (([1, 2], [1, 2], [1, 2], [3, 0]), "accuracy", "which sample"),
        (([1, 2], [1, 2], [1, 2], [3, 3]), "hamming_loss", "same number of samples"),
        (([1, 2], [1, 2], [1, 2]), "macro.specificity", "TN"),
        (([1], [1], [1]), "accuracy", "TN"),
    ],
)
def test_what_counts_cannot_give_is_absent_with_the_reason(counts, figure, reason):
    with pytest.raises(avglens.InputError, match=reason):
        avglens.explain_counts(*counts)[figure]


def test_four_counts_of_one_label_give_its_accuracy():
    assert avglens.explain_counts(tp=40, fp=10, fn=20, tn=30)["accuracy"].exact == Fraction(7, 10)


@pytest.mark.parametrize("margins", [False, True])
def test_a_crosstab_is_matched_by_name(margins):
    y_true, y_pred = list("aabbcc"), list("abbddb")
    table = pd.crosstab(pd.Series(y_true), pd.Series(y_pred), margins=margins)
    assert avglens.explain_matrix(table).to_text() == metrics.classification_report(y_true, y_pred)


@pytest.mark.parametrize("turned", [False, True])
def test_a_dataframes_names_say_which_way_it_runs(turned):
    frame = pd.DataFrame([[5, 1], [20, 7]], ["Actual cat", "Actual dog"], ["Predicted dog", "Predicted cat"])
    report = avglens.explain_matrix(frame.T if turned else frame)
    assert (report["label:cat.recall"].exact, report["label:cat.precision"].exact) == (Fraction(1, 6), Fraction(1, 8))


def test_a_class_with_no_samples_can_be_named():
    report = avglens.explain_matrix([[1, 0, 1], [0, 0, 0], [0, 0, 2]], target_names=["a", "b", "c"])
    assert report.options.names == ("a", "c")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: avglens.explain_matrix([[1, 2, 3], [4, 5, 6]]), "2 rows and 3 columns"),
        (lambda: avglens.explain_matrix([[1, 2], [3]]), "all of one length"),
        (lambda: avglens.explain_matrix([[1, -2], [3, 4]]), r"matrix\[0\]\[1\] is -2"),
        (lambda: avglens.explain_matrix([[0, 0], [0, 0]]), "no samples"),
        (lambda: avglens.explain_matrix(pd.DataFrame(MAIL, list("abc"), list("xyz"))), "different classes"),
        (lambda: avglens.explain_matrix(pd.DataFrame(MAIL).rename_axis("y_pred"), rows="true"), "names say"),
        (lambda: avglens.explain_matrix(pd.crosstab([0, 1], [0, 1], margins=True, normalize="index")), "one side"),
        (lambda: avglens.explain_matrix(MAIL, rows="predicted"), "rows is"),
        (lambda: avglens.explain_matrix(MAIL, sample_weight=[1, 2, 3]), "weighted counts"),
        (lambda: avglens.explain_counts([1, np.nan], [1, 2], [1, 2]), r"tp\[1\] is nan"),
        (lambda: avglens.explain_counts([1, 2], [1], [1, 2]), "fp has 1 counts"),
        (lambda: avglens.explain_counts(pd.Series([1, 2]), pd.Series([1, 2], [1, 0]), [1, 2]), "indexes"),
        (lambda: avglens.explain_matrix(MAIL)["macro.f1"].shares, "which sample"),
    ],
)
def test_bad_counts_are_refused_with_their_cause(call, cause):
    with pytest.raises(avglens.InputError, match=cause):
        call()


@pytest.mark.parametrize("seed", range(150))
def test_bars_fill_the_exact_figure(seed):
    y_true, y_pred, options = random_case(seed)
    matrix, matrix_options = random_matrix(seed)
    for report in avglens.explain(y_true, y_pred, beta=2, **options), avglens.explain_matrix(matrix, **matrix_options):
        rows = (*report.averages, f"label:{report.options.names[0]}")
        for figure in ("accuracy", "hamming_loss", *(f"{row}.{metric}" for row in rows for metric in RATIOS)):
            bars, exact = report[figure].bars, report[figure].exact
            assert sum(bar.width * bar.height for bar in bars) == (exact or 0)
            assert sum(bar.width for bar in bars) == (exact is not None)
        heights = [[(bar.name, bar.height) for bar in report[f"{row}.f1"].bars] for row in report.averages[:3]]
        assert heights[0] == heights[1] == heights[2]


def test_weighted_recall_has_the_widths_of_micro_recall():
    report = avglens.explain_matrix(MAIL, rows="pred")
    assert report["weighted.recall"].bars == report["micro.recall"].bars
    assert [bar.width for bar in report["micro.f1"].bars] == [Fraction(count, 734) for count in (35, 215, 484)]
