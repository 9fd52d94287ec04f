"""scikit-learn has no specificity, but it is the recall of the 0s."""

import numpy as np
import pytest
from sklearn.metrics import multilabel_confusion_matrix, recall_score

import avglens
from avglens.teaching.comparing.imbalance import repeated
from avglens.teaching.comparing.what_if import what_if
from tests.random_data import PHOTOS, random_case
from tests.visitor import Visitor


def specificity(y_true, y_pred, average, labels=None, sample_weight=None, zero_division=0):
    true, pred = np.array(y_true), np.array(y_pred)
    if true.ndim == 1:
        classes = labels or sorted({*y_true, *y_pred})
        true, pred = (side[:, None] == np.array(classes) for side in (true, pred))
    elif labels:
        true, pred = true[:, labels], pred[:, labels]
    # A last column of padding, since one column alone is not read as a grid.
    zeros = [np.column_stack([side == 0, np.ones(len(side), bool)]) for side in (true, pred)]
    options = {"labels": range(true.shape[1]), "sample_weight": sample_weight, "zero_division": zero_division}
    if average != "weighted":
        return recall_score(*zeros, average=average, **options)
    scores = recall_score(*zeros, average=None, **options)
    supports = multilabel_confusion_matrix(*zeros, sample_weight=sample_weight)[:-1, 0].sum(axis=1).round(9)
    kept = ~np.isnan(scores)
    return np.average(scores[kept], weights=supports[kept] if supports[kept].any() else None) if kept.any() else np.nan


@pytest.mark.parametrize("seed", range(80))
def test_it_is_the_recall_of_the_zeros(seed):
    y_true, y_pred, options = random_case(seed)
    report = avglens.explain(y_true, y_pred, **options)
    for average in report.averages:
        figure, expected = report[f"{average}.specificity"], specificity(y_true, y_pred, average, **options)
        assert figure.value == pytest.approx(expected, nan_ok=True), average
        assert float("nan" if figure.exact is None else figure.exact) == pytest.approx(expected, nan_ok=True)
        assert avglens.check(report, figure.id, repr(figure.value)).route.value == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize("seed", range(30))
def test_what_if_counts_the_tns_of_a_class_that_comes_or_goes(seed):
    y_true, y_pred, options = random_case(seed, multilabel=False)
    report = avglens.explain(y_true, y_pred, **options)
    classes, average = report.dataset.classes, report.averages[seed % 3]
    changes = what_if(report[f"{average}.specificity"], labels_given="labels" in options)
    for column, change in [(column, change) for (row, column), change in changes.items() if row == 0]:
        expected = specificity(y_true, [classes[column], *y_pred[1:]], average, **options)
        assert float("nan" if change.after is None else change.after) == pytest.approx(expected, nan_ok=True)


def test_repeating_a_label_grows_the_tns_too():
    report, rows = avglens.explain(*PHOTOS), [0, 0, 0, 1, 1, 1, 2]
    curves = repeated(report, [f"{average}.specificity" for average in report.averages], 2, [3])
    expected = [specificity(*(np.array(side)[rows] for side in PHOTOS), average) for average in report.averages]
    assert [value for (value,) in curves.values()] == pytest.approx(expected)


def test_it_shows_under_more_metrics():
    assert "macro.specificity" not in Visitor().figures
    assert Visitor("?more=1").figures["micro.specificity"] == f"{specificity(*PHOTOS, 'micro'):.2f}"
    assert "Each TN shows what it adds" in Visitor("?show=macro.specificity", "compare").text


def test_it_is_refused_where_tn_is_unknown():
    counts = "label,tp,fp,fn\na,5,1,2\nb,3,2,1"
    with pytest.raises(avglens.InputError, match="needs each label's TN"):
        avglens.read_text(counts).explain()["macro.specificity"]
    visitor = Visitor(page="data").do("data_paste", {"first": counts}).do("data_use", "explore", "macro.f1")
    figures = visitor.go("explore").do("show_more", True).figures
    assert "macro.jaccard" in figures and "macro.specificity" not in figures
