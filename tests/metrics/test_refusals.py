import numpy as np
import pandas as pd
import pytest

import avglens
from tests.random_data import PHOTOS

GRID = [[1, 0, 1], [0, 1, 0]]


@pytest.mark.parametrize(
    ("y_true", "y_pred", "options", "words"),
    [
        ([[1, 0, 2], [0, 1, 0]], GRID, {}, ["y_true[0][2] is 2", "multiclass-multioutput"]),
        (GRID, [[1, 0, 1], [0, -1, 0]], {}, ["y_pred[1][1] is -1"]),
        (GRID, [[1, 0, 1], [0, 0.7, 0]], {}, ["y_pred[1][1] is 0.7", "threshold"]),
        (GRID, [[1, 0, 1], [0, None, 0]], {}, ["y_pred[1][1] is missing"]),
        (GRID, [[1, 0, 1], [0, 1]], {}, ["y_pred[1] differs"]),
        (GRID, [[1, 0], [0, 1]], {}, ["3 labels", "has 2"]),
        ([0, 1], GRID, {}, ["y_true is 1-D", "argmax"]),
        ([0, 1], [0], {}, ["2 samples"]),
        ([], [], {}, ["y_true is empty"]),
        ([0, np.nan], [0, 1], {}, ["y_true[1] is missing"]),
        (["a", np.nan], ["a", "b"], {}, ["y_true[1] is missing"]),
        ([np.nan, "a"], ["a", "b"], {}, ["y_true[0] is missing"]),
        (pd.Series(["a", None]), ["a", "b"], {}, ["y_true[1] is missing"]),
        (pd.Series([1, None], dtype="Int64"), [1, 1], {}, ["y_true[1] is missing"]),
        ([0, 1], [0.2, 0.9], {}, ["y_pred[0] is 0.2", "probability"]),
        ([0, 1], [0, np.inf], {}, ["y_pred[1] is infinite"]),
        ([{1}, {2}], [0, 1], {}, ["y_true[0] is {1}"]),
        ("01", "01", {}, ["not a list"]),
        (["0", "1"], [0, 1], {}, ["y_true holds text"]),
        (pd.DataFrame(GRID, columns=list("abc")), pd.DataFrame(GRID, columns=list("bac")), {}, ["different order"]),
        ([0, 1], [0, 1], {"labels": [0, 0, 1]}, ["lists 0 twice"]),
        ([0, 1], [0, 1], {"labels": ["0"]}, ["'0'", "same way"]),
        (GRID, GRID, {"labels": [3]}, ["0 to 2"]),
        (GRID, GRID, {"target_names": ["a"]}, ["1 names for 3"]),
        ([0, 1], [0, 1], {"sample_weight": [1, -1]}, ["sample_weight[1] is -1"]),
        ([0, 1], [0, 1], {"sample_weight": [0, 0]}, ["at least one"]),
        ([0, 1], [0, 1], {"sample_weight": [1]}, ["2 numbers"]),
        ([0, 1], [0, 1], {"zero_division": 0.5}, ["0, 1 or nan"]),
        ([0, 1], [0, 1], {"beta": -1}, ["beta is -1"]),
    ],
)
def test_bad_input_names_the_place_and_the_way_out(y_true, y_pred, options, words):
    with pytest.raises(avglens.InputError) as refusal:
        avglens.explain(y_true, y_pred, **options)
    assert all(word in str(refusal.value) for word in words), str(refusal.value)


@pytest.mark.parametrize("figure", ["macro", "macro.f2", "label:sky.f1", "sample:3.f1", "sample:-1.f1", "label.f1"])
def test_an_unknown_figure_is_named(figure):
    with pytest.raises(avglens.InputError, match=figure):
        avglens.explain(*PHOTOS)[figure]


def test_a_label_name_may_hold_dots_and_colons():
    assert avglens.explain(*PHOTOS, target_names=["a.b:c", "x", "y", "z"])["label:a.b:c.f1"].value == 0.5
