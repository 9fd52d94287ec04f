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


def named(figure, typed):
    steps = check_steps(REPORT, figure, typed)
    return [(step.blank.id, each.form, each.may_be_chance) for step in steps for each in step.explanations]


@pytest.mark.parametrize("result", ["0.415", "(0.33+0.33+1+0)/4"])
def test_a_result_from_rounded_steps_is_right(result):
    assert set(statuses("macro.recall", {"score:0": "0.33", "score:1": "0.33", "result": result})) == {"right"}


@pytest.mark.parametrize("result", ["(1/3+1/3+1+0)/3", "5/9", "0.56"])
def test_after_twelve_right_steps_a_wrong_result_is_put_down_to_its_divisor(result):
    steps = [blank.id for blank in blanks(REPORT, "macro.recall")]
    typed = dict(zip(steps, [*"12122001", "1/3", "1/3", "1", "0", result], strict=True))
    assert named("macro.recall", typed) == [("result", "divisor", False)]


def test_a_slip_in_one_step_is_named():
    assert named("macro.f1", {"score:0": "(1 + 1/3)/2"}) == [("score:0", "plain_mean", False)]
    assert named("macro.f1", {"tp:0": "1", "fp:0": "0", "fn:0": "2", "score:0": "0.67"}) == [
        ("score:0", "plain_mean", False)
    ]
    weights = {"weight:0": "1", "weight:1": "1", "weight:2": "2", "weight:3": "1"}
    assert named("weighted.f1", weights)[0] == ("weight:0", "by_predicted", False)
    assert named("micro.f1", {"tp:0": "4", "fp:0": "5", "fn:0": "1"})[0] == ("fp:0", "swapped", False)


def test_a_plain_miscount_is_not_given_a_cause_and_a_second_slip_is_named():
    assert named("macro.recall", {"fn:0": "1", "result": "0.61"}) == [("result", "divisor", False)]


def test_a_percentage_without_its_sign_is_asked_for_again():
    assert statuses("macro.recall", {"score:0": "33.3", "result": "41.67"}) == ["unreadable", "unreadable"]


def test_too_many_groups_and_unknown_steps_are_refused():
    with pytest.raises(InputError, match="up to 200"):
        blanks(explain([[0, 1]] * 201, [[1, 1]] * 201), "samples.f1")
    with pytest.raises(InputError, match="not a step"):
        check_steps(REPORT, "macro.f1", {"tp:9": "1"})
