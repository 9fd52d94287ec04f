"""cases/inputs.json. `must` is "read" (with no question), "ask" (perhaps after `answers`) or "safe" (or refused)."""

import base64

import pytest

from avglens import InputError
from avglens.reading import Question, Upload, read_files, read_text
from tests.random_data import cases


def read(case, **keywords):
    if "text" in case:
        return read_text(case["text"], case.get("pred_text"), **keywords)
    uploads = [
        Upload(name, base64.b64decode(content["base64"]) if isinstance(content, dict) else content.encode())
        for name, content in case["files"].items()
    ]
    return read_files(*uploads, **keywords)


@pytest.mark.parametrize("case", cases("inputs"), ids=lambda case: case["id"])
def test_an_input_gives_its_figures_or_says_why_not(case):
    try:
        data = read(case)
    except InputError as error:
        if case["must"] == "safe":
            assert error.key not in ("reading.one_side", "reading.syntax", "reading.empty")
            return
        assert case["must"] == "ask" and isinstance(error, Question), error
        data = read(case, **case["answers"])
    report = data.explain()
    assert case["figures"], "no figure can be right"
    assert {figure: report[figure].value for figure in case["figures"]} == pytest.approx(case["figures"], abs=1e-9)
