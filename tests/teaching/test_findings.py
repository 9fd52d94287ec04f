"""Each finding's rule, and the cost of a wrong row, against scikit-learn."""

import re

import numpy as np
import pytest
from sklearn.metrics import f1_score, precision_recall_fscore_support

import avglens
from avglens.locales import speaking
from avglens.teaching.findings import findings_about
from avglens.teaching.naming import Names
from avglens.teaching.wrong_rows import wrong_rows
from tests.comparing.oracle import figures_for, scikit_learn
from tests.random_data import random_case


def by_rule(report, figure="macro.f1"):
    return {finding.rule: finding.text for finding in findings_about(Names(report), report[figure])}


def amounts(text):
    return [float(number) for number in re.findall(r"\d\.\d{3}|\d\.\de-\d", text)]


def test_many_labels_near_zero_come_first():
    tp, fp, fn = [300] * 6 + [0] * 9, [120] * 6 + [1] * 9, [150] * 6 + [30] * 9
    found = avglens.findings(avglens.explain_counts(tp, fp, fn, target_names=list("abcdefghijklmno")))
    assert found[0] == (
        "9 of 15 labels have F1 below 0.1: g, h, i and 6 more. They hold 9.1% of the support, "
        "and account for 0.600 of the 0.724 by which macro F1 falls short of 1."
    )


def test_empty_rows_that_score_zero_are_counted():
    y_true = np.array([[0, 0]] * 367 + [[1, 0], [1, 1]] * 300)
    y_pred = np.array([[0, 0]] * 367 + [[1, 0], [0, 1]] * 300)
    text = by_rule(avglens.explain(y_true, y_pred))["filled_samples"]
    expected = [f1_score(y_true, y_pred, average="samples", zero_division=fill) for fill in (np.nan, 0)]
    assert text.startswith("In 367 rows F1 is 0/0") and amounts(text) == pytest.approx(expected, abs=5e-4)


def test_a_perfect_model_on_plenty_of_data_has_no_findings():
    assert avglens.findings(avglens.explain_matrix([[500, 0], [0, 400]])) == []
    with pytest.raises(avglens.InputError, match="not an average"):
        avglens.findings(avglens.explain_matrix([[500, 0], [0, 400]]), "label:0.f1")


@pytest.mark.parametrize("seed", range(200))
def test_every_finding_is_true_of_the_data(seed):
    y_true, y_pred, options = random_case(seed)
    report = avglens.explain(y_true, y_pred, **options)
    average = report.averages[seed % len(report.averages)]
    found, names = by_rule(report, f"{average}.f1"), Names(report)
    labels = np.array([names.label(column) for column in report.options.columns])
    unweighted = {key: value for key, value in options.items() if key != "sample_weight"} | {"zero_division": np.nan}
    precision, recall, _, support = precision_recall_fscore_support(y_true, y_pred, **unweighted)
    f1 = f1_score(y_true, y_pred, average=None, **options | {"zero_division": np.nan})
    value = f1_score(y_true, y_pred, average=average, **options)
    with speaking("zh"):
        assert len(avglens.findings(report, f"{average}.f1")) == len(found) <= 5

    for rule, scores in (("never_predicted", precision), ("never_true", recall)):
        expected = labels[np.isnan(scores)]
        assert (rule in found) == bool(len(expected)) or len(found) == 5
        if rule in found:
            assert found[rule].startswith("One label" if len(expected) == 1 else f"{len(expected)} labels")
            assert set(re.findall(r"label -?\d+", found[rule])) <= set(expected)
    if "near_zero" in found:
        assert found["near_zero"].startswith(f"{(f1 < 0.1 - 1e-12).sum()} of {len(f1)} labels")
        assert amounts(found["near_zero"])[-1] == pytest.approx(1 - value, abs=6e-4)
    if "most" in found:
        short, *parts = amounts(found["most"])
        assert short == pytest.approx(1 - value, abs=6e-4)
        assert not found["most"].startswith("All") or sum(parts) == pytest.approx(short, abs=2e-3)
        if average == "macro" and not np.isnan(f1).any():
            assert parts == pytest.approx(sorted((1 - f1) / len(f1), reverse=True)[: len(parts)], abs=6e-4)
    if "rows" in found:
        count, score = re.match(r"(\d+) of \d+ rows scores? ([\d/]+)", found["rows"]).groups()
        assert int(count) == sum(str(report[f"sample:{row}.f1"].exact) == score for row in range(len(y_true)))
    for rule, row in (
        ("filled_labels", "weighted" if average == "weighted" else "macro"),
        ("filled_samples", "samples"),
    ):
        if rule in found and not report[f"{row}.f1"].weights_vanish:
            expected = [
                f1_score(y_true, y_pred, average=row, **options | fill) for fill in ({"zero_division": np.nan}, {})
            ]
            assert amounts(found[rule]) == pytest.approx(expected, abs=6e-4)
    if "small_support" in found:
        name, stated = re.match(r"The support of (.*?) is only (\d+)", found["small_support"]).groups()
        tp, fp, fn, _ = report.tally.labels[report.options.columns[list(labels).index(name)]]
        hits = tp + (1 if "more hit" in found["small_support"] else -1)
        swing = abs(2 * hits / (hits + fp + tp + fn) - 2 * tp / (2 * tp + fp + fn))
        assert int(stated) == support[list(labels).index(name)]
        assert amounts(found["small_support"]) == pytest.approx(
            [swing, swing / report["macro.f1"].total_weight], abs=6e-4
        )


@pytest.mark.parametrize("seed", range(90))
def test_a_wrong_rows_cost_is_what_mending_it_gains(seed):
    y_true, y_pred, options = random_case(seed)
    report = avglens.explain(y_true, y_pred, beta=2, **options)
    for figure in figures_for(report, seed):
        rows, costs = wrong_rows(report, report[figure], None, "labels" in options)
        assert not (np.diff(costs) > 1e-12).any()
        for row, cost in list(zip(rows, costs, strict=True))[:: 1 + len(rows) // 3]:
            mended = [*y_pred[:row], y_true[row], *y_pred[row + 1 :]]
            gain = scikit_learn(figure, y_true, mended, options) - report[figure].value
            assert y_true[row] != y_pred[row]
            assert cost == pytest.approx(-gain if figure == "hamming_loss" else gain, nan_ok=True, abs=1e-9), figure


def test_a_sample_that_is_worth_exactly_a_hundredth_is_counted():
    report = avglens.explain_counts(tp=[5] * 10, fp=[0] * 10, fn=[5] * 10)
    assert "In 9 more labels" in by_rule(report, "macro.recall")["small_support"]
