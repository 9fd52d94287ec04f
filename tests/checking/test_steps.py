import pytest

from avglens import InputError, explain
from avglens.teaching.checking import blanks, check_steps
from tests.random_data import PHOTOS, random_case

REPORT = explain(*PHOTOS, target_names=["sky", "tree", "dog", "boat"])


def statuses(figure, typed, report=REPORT):
    return [step.status for step in check_steps(report, figure, typed) if step.blank.id in typed]


@pytest.mark.parametrize("seed", range(40))
def test_the_derivations_own_steps_are_right(seed):
    true, pred, options = random_case(seed)
    report = explain(true, pred, **options)
    rows = [*report.averages, f"label:{report.options.names[0]}", "sample:0"]
    for figure in ["accuracy", *(f"{row}.{metric}" for row in rows for metric in ("precision", "f1", "support", "tn"))]:
        derivation, typed = report[figure], {}
        for blank in blanks(report, figure):
            group = derivation.group(derivation.members[0] if blank.at is None else blank.at)
            values = group.counts._asdict() | {"score": group.score, "weight": group.weight, "result": derivation.exact}
            typed[blank.id] = str(values[blank.kind]).replace("None", "nan")
        assert set(statuses(figure, typed, report)) == {"right"}


def test_the_first_slip_names_its_cells_and_later_steps_follow():
    typed = {
        "tp:0": "1",
        "fn:0": "1",
        "fn:1": "two",
        "score:0": "1/2",
        "score:2": "1",
        "weight:0": "2",
        "result": "1/2",
    }
    assert statuses("weighted.recall", typed) == [
        *("right", "first_wrong", "unreadable", "follows", "right", "follows", "follows")
    ]
    steps = check_steps(REPORT, "weighted.recall", typed)
    first = next(step for step in steps if step.status == "first_wrong")
    assert (first.blank.grouping, first.blank.at, first.blank.cells, first.expected) == ("label", 0, ("fn",), 2)
    assert "FN of sky" in first.text
    assert sum(step.status == "blank" for step in steps) == len(steps) - len(typed)


def test_a_slip_carries_through_blanks_and_a_second_one_is_wrong():
    assert statuses("macro.recall", {"fn:0": "1", "result": "0.46"}) == ["first_wrong", "follows"]
    assert statuses("macro.recall", {"fn:0": "1", "result": "0.9"}) == ["first_wrong", "wrong"]


def test_weights_may_be_shares():
    shares = {"weight:0": "3/9", "weight:1": "0.33", "weight:2": "2/9", "weight:3": "1/9", "result": "5/9"}
    assert set(statuses("weighted.f1", shares)) == {"right"}


def test_a_result_moved_by_rounded_steps_says_so():
    result = check_steps(REPORT, "macro.recall", {"score:0": "0.33", "score:1": "0.33", "result": "0.415"})[-1]
    assert result.status == "first_wrong" and "Round only at the end" in result.text


def test_too_many_groups_and_unknown_steps_are_refused():
    with pytest.raises(InputError, match="up to 200"):
        blanks(explain([[0, 1]] * 201, [[1, 1]] * 201), "samples.f1")
    with pytest.raises(InputError, match="not a step"):
        check_steps(REPORT, "macro.f1", {"tp:9": "1"})
