"""The engine against scikit-learn."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import metrics

import avglens
from tests.random_data import PHOTOS, cases, random_case

SCORES = ("precision", "recall", "f1", "fbeta", "jaccard", "specificity")


def assert_same_report(y_true, y_pred, digits=2, **options):
    report = avglens.explain(y_true, y_pred, **options)
    assert report.to_text(digits) == metrics.classification_report(y_true, y_pred, digits=digits, **options)
    assert repr(report.to_dict()) == repr(metrics.classification_report(y_true, y_pred, output_dict=True, **options))


@pytest.mark.parametrize("seed", range(250))
def test_text_and_dict_equal_scikit_learns_to_the_last_bit(seed):
    y_true, y_pred, options = random_case(seed)
    assert_same_report(y_true, y_pred, digits=seed % 18, **options)


@pytest.mark.parametrize("seed", range(60))
def test_further_metrics_equal_scikit_learns(seed):
    y_true, y_pred, options = random_case(seed)
    beta = [0, 0.3, 2, np.inf][seed % 4]
    report = avglens.explain(y_true, y_pred, beta=beta, **options)
    weights = options.get("sample_weight")
    assert report["accuracy"].value == pytest.approx(metrics.accuracy_score(y_true, y_pred, sample_weight=weights))
    assert report["hamming_loss"].value == metrics.hamming_loss(y_true, y_pred, sample_weight=weights)
    for average in report.averages:
        expected = metrics.fbeta_score(y_true, y_pred, beta=beta, average=average, **options)
        np.testing.assert_equal(report[f"{average}.fbeta"].value, expected)
        if report.options.fill is not None:
            expected = metrics.jaccard_score(y_true, y_pred, average=average, **options)
            assert report[f"{average}.jaccard"].value == expected


@pytest.mark.parametrize("seed", range(200))
def test_fractions_match_the_floats_and_shares_add_up_to_them(seed):
    y_true, y_pred, options = random_case(seed)
    report = avglens.explain(y_true, y_pred, beta=0.5, **options)
    rows = [*report.averages, f"label:{report.options.names[0]}", "sample:0"]
    for figure in ["accuracy", "hamming_loss", *(f"{row}.{m}" for row in rows for m in (*SCORES, "support", "tn"))]:
        derivation = report[figure]
        if derivation.exact is None:
            assert np.isnan(derivation.value), figure
        else:
            assert float(derivation.exact) == pytest.approx(derivation.value, abs=1e-11), figure
            assert sum(derivation.shares.values()) + derivation.fill_share == derivation.exact, figure


@pytest.mark.parametrize("seed", range(40))
def test_counts_equal_the_multilabel_confusion_matrix(seed):
    y_true, y_pred, options = random_case(seed)
    report = avglens.explain(y_true, y_pred, **options)
    del options["zero_division"]
    found = [[report[f"label:{name}.{m}"].value for m in ("tn", "fp", "fn", "tp")] for name in report.options.names]
    expected = metrics.multilabel_confusion_matrix(y_true, y_pred, **options)
    np.testing.assert_allclose(found, expected.reshape(-1, 4), atol=1e-9)
    if report.dataset.multilabel:
        found = [[report[f"sample:{i}.{m}"].value for m in ("tn", "fp", "fn", "tp")] for i in range(len(y_true))]
        expected = metrics.multilabel_confusion_matrix(y_true, y_pred, labels=options.get("labels"), samplewise=True)
        np.testing.assert_equal(found, expected.reshape(-1, 4))


@pytest.mark.parametrize("seed", range(60))
def test_a_flip_from_counts_equals_scikit_learn_on_the_flipped_grid(seed):
    y_true, y_pred, options = random_case(seed, multilabel=True)
    report = avglens.explain(y_true, y_pred, **options)
    row, column = seed % len(y_true), seed % len(y_true[0])
    y_pred[row][column] ^= 1
    for average in report.averages:
        expected = metrics.precision_recall_fscore_support(y_true, y_pred, average=average, **options)[:3]
        found = [report[f"{average}.{metric}"].if_flipped(row, column) for metric in SCORES[:3]]
        np.testing.assert_allclose([np.nan if value is None else float(value) for value in found], expected, atol=1e-12)
    flipped = avglens.explain(y_true, y_pred, **options)
    for figure in ("accuracy", "hamming_loss", "macro.jaccard", f"sample:{row}.f1", "sample:0.fp"):
        assert report[figure].if_flipped(row, column) == flipped[figure].exact


@pytest.mark.parametrize("case", cases("published"), ids=lambda case: case["source"])
def test_published_figures(case):
    report = avglens.explain(case["y_true"], case["y_pred"], **case["options"])
    for figure, text in case["published"].items():
        digits = min(len(text.partition(".")[2]), 12)
        assert f"{report[figure].value:.{digits}f}" == f"{float(text):.{digits}f}"


def test_shares_of_the_photo_example():
    derivation = avglens.explain(*PHOTOS)["macro.recall"]
    assert derivation.exact == Fraction(5, 12)
    eighth, twelfth = Fraction(1, 8), Fraction(1, 12)
    assert derivation.shares == {(0, 2): eighth, (1, 2): eighth, (2, 0): twelfth, (2, 1): twelfth}


def test_label_order_decides_a_digit_that_the_fraction_cannot():
    data = [0, 0, 0, 1, 1, 2, 2], [0, 2, 2, 1, 2, 2, 3]
    reports = avglens.explain(*data), avglens.explain(*data, labels=[0, 2, 1, 3])
    assert [report["macro.f1"].exact for report in reports] == [Fraction(3, 8)] * 2
    assert [report.printed("macro.f1") for report in reports] == ["0.37", "0.38"]


@pytest.mark.parametrize(
    ("y_true", "y_pred"),
    [
        ([[0], [1], [1]], [0, 1, 0]),
        ([[0, 1, 1]], [[0, 1, 0]]),
        ([0.0, 1.0], [1.0, 1.0]),
        ([True, False], [1, 1]),
        ([0, 1], [0.0, 1.0]),
        ([0, 1], [2.0, 1.0]),
        ([0, 1], [1, 0]),
        ([1, "a"], ["a", "a"]),
        (["10", "2", "B", "a"], ["a", "2", "B", "accuracy"]),
        (pd.Series(["b", "a"], index=[5, 3]), pd.Series(["b", "b"], dtype="category")),
        (pd.Series([2, 1], dtype="category"), pd.Series([1, 1])),
        (pd.DataFrame(PHOTOS[0], columns=list("abcd")), pd.DataFrame(PHOTOS[1], dtype=bool)),
        (sparse.csr_array(PHOTOS[0]), np.array(PHOTOS[1], float)),
    ],
)
def test_containers_and_spellings(y_true, y_pred):
    assert_same_report(y_true, y_pred)


@pytest.mark.parametrize("spell", [np.int8, float, str, lambda c: c * 10**7, lambda c: f"class {c}"])
@pytest.mark.parametrize("container", [list, np.array, pd.Series])
def test_long_class_vectors_with_rare_classes(spell, container):
    codes = np.random.default_rng(0).geometric(0.3, (2, 4_500)).tolist()
    assert_same_report(*(container([spell(code) for code in side]) for side in codes))


def test_class_names_that_share_a_hash_bucket_stay_apart():
    names = np.array([f"n{index * 7919}" for index in range(6_000)])
    assert len(avglens.explain(names, names[::-1]).label_lines) == 6_000


@pytest.mark.parametrize(("shape", "order"), [((900, 7), "C"), ((900, 7), "F"), ((300, 600), "C")])
def test_large_grids_count_past_a_byte(shape, order):
    rng = np.random.default_rng(1)
    y_true, y_pred = (np.array(rng.random(shape) < 0.9, int, order=order) for _ in "tp")
    for weights in (None, rng.random(shape[0])):
        assert_same_report(y_true, y_pred, sample_weight=weights)
        derivation = avglens.explain(y_true, y_pred, sample_weight=weights)["samples.f1"]
        assert float(derivation.exact) == pytest.approx(derivation.value, abs=1e-12)


def test_changing_the_input_later_does_not_change_the_report():
    y_true, y_pred = np.array(PHOTOS, bool)
    report = avglens.explain(y_true, y_pred)
    y_pred[:] = True
    assert report["micro.recall"].exact == Fraction(4, 9)
