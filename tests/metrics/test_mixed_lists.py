"""Lists whose items are equal for Python and not for numpy, or the other way round."""

from enum import Enum

import pytest
from sklearn.metrics import classification_report

import avglens


@pytest.mark.parametrize("length", [5, 21_000])
def test_equal_numbers_among_text_are_spelt_apart(length):
    true, pred = ["a"] * length + [True, 1, 1.0, "1"], ["a"] * length + ["1", 1, True, 1]
    assert avglens.explain(true, pred).to_text() == classification_report(true, pred, zero_division=0)


def test_members_of_a_text_enum_are_their_values():
    cat, dog = Enum("Animal", {"CAT": "cat", "DOG": "dog"}, type=str)
    expected = classification_report(["cat", "dog", "dog"], ["cat", "cat", "dog"])
    assert avglens.explain([cat, dog, dog], [cat, "cat", dog]).to_text() == expected


def test_findings_need_a_report():
    with pytest.raises(avglens.InputError) as error:
        avglens.findings([0, 1])
    assert error.value.key == "display.not_a_report"
