"""A column for each label and side, whatever the labels are called."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score

from avglens.reading import Upload, read_files
from tests.reading.oracle import agrees, read


@pytest.mark.parametrize("pattern", ["{label}_{side}", "{side}_{label}", "y_{side}_{label}"])
@pytest.mark.parametrize("labels", ["class_a class_b class_c", "label_0 label_1 label_2", "tag1 tag2 tag3"])
def test_labels_named_like_a_role_are_read_with_no_question(labels, pattern):
    true, pred = np.random.default_rng(0).integers(2, size=(2, 40, 3))
    names = [pattern.format(label=label, side=side) for side in ("true", "pred") for label in labels.split()]
    content = pd.DataFrame(np.hstack([true, pred]), columns=names).to_csv().encode()
    report = read_files(Upload("wide.csv", content)).explain()
    assert report["weighted.f1"].value == pytest.approx(f1_score(true, pred, average="weighted"))


@pytest.mark.parametrize("stem", ["tag", "class_", "Category "])
def test_two_files_of_numbered_columns_are_grids(stem):
    true, pred = np.random.default_rng(0).integers(2, size=(2, 30, 4))
    assert agrees(read([pd.DataFrame(side).add_prefix(stem).to_csv() for side in (true, pred)]), true, pred)
