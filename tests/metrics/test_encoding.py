"""Long class vectors, whose classes are found from a probe."""

import numpy as np
import pytest

from avglens import InputError, explain
from avglens.metrics.encoding import encode, encode_objects

FORMS = {
    "negative": lambda numbers: numbers - 3,
    "far apart": lambda numbers: numbers << 40,
    "floats": lambda numbers: np.where(numbers == 1, -0.0, numbers).astype(np.float32),
    "booleans": lambda numbers: numbers > 1,
    "text": lambda numbers: numbers.astype(str),
}


def skewed(classes, rows=30_000):
    """Some classes have a single row."""
    return np.random.default_rng(classes).zipf(1.5 if classes < 1_000 else 1.05, rows) % classes


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("classes", [3, 300, 20_000])
def test_codes_give_the_vector_back(form, classes):
    codes, values = encode(vector := FORMS[form](skewed(classes)))
    assert np.array_equal(np.array(values)[codes], vector) and sorted(values) == np.unique(vector).tolist()


@pytest.mark.parametrize("copies", [1, 3, 30_000])
@pytest.mark.parametrize("classes", [3, 300])
def test_equal_names_are_one_class_however_many_objects_they_are(classes, copies):
    objects = {}
    names = [objects.setdefault((at, row % copies), f"class {at}") for row, at in enumerate(skewed(classes).tolist())]
    codes, values = encode_objects(names)
    assert [values[code] for code in codes.tolist()] == names and len(values) == len(set(names))


@pytest.mark.parametrize("fault", [None, float("nan"), ["a"]])
def test_one_fault_among_many_names_is_placed(fault):
    names = ["a", "b"] * 15_000
    with pytest.raises(InputError, match=r"y_pred\[20001\]"):
        explain(names, [*names[:20_001], fault, *names[20_002:]])
