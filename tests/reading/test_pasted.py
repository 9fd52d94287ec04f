import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import classification_report
from sklearn.preprocessing import MultiLabelBinarizer

from avglens import InputError
from avglens.reading import read_text
from tests.random_data import cases, random_case

REFUSED = {
    "expression": "computed",
    "numpy-truncated": "cut",
    "numpy-truncated-2d": "cut",
    "pandas-truncated": "cut",
    "scipy-sparse": "sparse",
    "printed-report": "report",
}
COUNTED = ("multilabel-confusion", "crosstab-pred-rows")
SCORED = {"tensor-grad": "[0, 1]", "numpy-print-scientific": "[0, 1]", "logits": "[0, 1, 1]"}
CASES = {case["form"]: case for case in cases("pasted")}


@pytest.mark.parametrize("form", [form for form in CASES if form not in (*REFUSED, *COUNTED, *SCORED)])
def test_a_form_is_read_as_it_is_meant(form):
    text, means = CASES[form]["text"], CASES[form]["means"]
    if isinstance(means, dict):
        data = read_text(text)
        assert {"y_true": data.y_true.tolist(), "y_pred": data.y_pred.tolist()} == means
        return
    if form.startswith("label-"):
        means = MultiLabelBinarizer().fit_transform(means).tolist()
    elif isinstance(means[0], bool):
        means = [str(value) for value in means]
    assert read_text(text, text).y_true.tolist() == means


@pytest.mark.parametrize("form", SCORED)
def test_pasted_scores(form):
    assert read_text(SCORED[form], CASES[form]["text"]).scores.values.tolist() == CASES[form]["means"]


@pytest.mark.parametrize("form", REFUSED)
def test_a_refusal_names_its_cause(form):
    with pytest.raises(InputError) as error:
        read_text(CASES[form]["text"])
    assert error.value.key == f"reading.{REFUSED[form]}"


def test_counted_forms():
    counts = read_text(CASES["multilabel-confusion"]["text"]).explain()
    assert [counts[f"label:{label}.precision"].value for label in range(3)] == [1, 0.5, 1]
    crosstab = read_text(CASES["crosstab-pred-rows"]["text"])
    assert crosstab.keywords["orientation"] == "pred_rows"
    assert crosstab.explain()["label:0.recall"].value == 0.5


@pytest.mark.parametrize(
    "text",
    [
        "from sklearn.metrics import f1_score\ny_true = [0]*2 + [1, 2]\ny_pred = [0] + 3*[1]\nf1_score(y_true, y_pred)",
        ">>> y_pred\narray([0, 1, 1, 1])\n>>> print(y_test)\n[0 0 1 2]",
        "In [3]: y_test\nOut[3]: array([0, 0, 1, 2])\nIn [4]: preds\nOut[4]: array([0, 1, 1, 1])",
        "Actual: 0, 0, 1, 2\nPredicted: 0 1 1 1",
        "True labels: [0 0 1 2]\nPredicted labels: [0 1 1 1]",
        "真实标签：【0，0，1，2】\n预测标签：【0，1，1，1】",
        "df = pd.DataFrame({'pred': [0, 1, 1, 1],\n 'true': [0, 0, 1, 2]})",
        "y_true, y_pred = [0, 0, 1, 2], [0, 1, 1, 1]",
        "truth <- factor(c(0L, 0L, 1L, 2L)); estimate <- c(0, rep(1, times = 3))",
        "y_true\t0\t0\t1\t2\ny_pred\t0\t1\t1\t1",
        "| actual | predicted |\n|---|---|\n| 0 | 0 |\n| 0 | 1 |\n| 1 | 1 |\n| 2 | 1 |",
        "y_true = [0; 0; 1; 2]; % column\ny_pred = [0; 1; 1; 1];",
    ],
)
def test_other_ways_to_write_one_example(text):
    data = read_text(text)
    assert (data.y_true.tolist(), data.y_pred.tolist()) == ([0, 0, 1, 2], [0, 1, 1, 1])


@pytest.mark.parametrize("text", ["0 0 1 2", "0,0,1,2", "0\n0\n1\n2\n", "0\t0\t1\t2", "[1] 0 0\n[3] 1 2", "0, 0, 1, 2"])
def test_bare_values_in_two_boxes(text):
    assert read_text(text, "[0, 1, 1, 1]").y_true.tolist() == [0, 0, 1, 2]


@pytest.mark.parametrize(
    "line",
    [
        "y_pred = np.array([[0, 1], [1, 1]]).T",
        "y_pred = np.array([0, 1]) * 2",
        "y_pred = [0, 1][::-1]",
        "y_pred = [0, 1]\ny_pred[0] = 1",
        "y_pred = [0, 1]\ny_pred.reverse()",
        "y_pred = [0, 1]\ny_pred = 1 - y_pred",
        "y_pred = [x for x in y_true]",
        "y_pred = [1 - 1, 1]",
        "y_pred = __import__('os').getcwd()",
    ],
)
def test_what_would_need_running_is_refused(line):
    with pytest.raises(InputError) as error:
        read_text(f"y_true = [0, 1]\n{line}")
    assert error.value.key in ("reading.computed", "reading.syntax")


def as_r(array):
    rows = [f"c({', '.join(map(repr, np.atleast_1d(row).tolist()))})" for row in array]
    return f"{'rbind' if array.ndim == 2 else 'c'}({', '.join(rows)})"


PRINTERS = {
    "list": lambda array: str(array.tolist()),
    "print": str,
    "repr": repr,
    "scalars": lambda array: str(list(array)),
    "r": as_r,
    "matlab": lambda array: "[" + "; ".join(" ".join(map(repr, np.atleast_1d(row).tolist())) for row in array) + "]",
    "pandas": lambda array: repr(pd.Series(array)) if array.ndim == 1 else pd.DataFrame(array).to_string(),
    "cells": lambda array: "\n".join("\t".join(map(str, np.atleast_1d(row))) for row in array),
}


@pytest.mark.parametrize("printer", PRINTERS)
def test_random_data_is_printed_and_read_back(printer):
    for seed in range(40):
        true, pred = map(np.array, random_case(seed)[:2])
        if len(true) > 1:
            data = read_text(PRINTERS[printer](true), PRINTERS[printer](pred), disjoint="keep")
            expected = classification_report(true, pred, output_dict=True)
            got = data.explain().to_dict()
            assert got.keys() == expected.keys(), seed
            assert all(got[row] == pytest.approx(expected[row]) for row in expected), seed


@pytest.mark.parametrize("between", [" ", ", "])
def test_a_line_break_ends_a_matlab_row_but_not_a_numpy_vector(between):
    row = between.join("010011010011")
    assert read_text(*[f"[{row}\n {row}]"] * 2).y_true.shape == (2, 12)
    for vector in (np.arange(74) % 3, np.arange(48) % 12):
        assert read_text(str(vector), repr(vector)).y_true.tolist() == vector.tolist()
