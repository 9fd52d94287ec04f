"""Other libraries' real outputs, and their rules on fresh data."""

import subprocess
import sys

import numpy as np
import pytest
from sklearn.metrics import top_k_accuracy_score

from avglens import InputError, check, explain, explain_matrix
from avglens.locales import catalogue
from avglens.teaching.checking.libraries import libraries
from tests.checking import simulated
from tests.random_data import cases
from tests.servers import ROOT

CASES = {case["id"]: case for case in cases("libraries")}


def checked(case, source="", **options):
    report = explain(case["y_true"], case["y_pred"], **options)
    return check(report, case["figure"], case["typed"], scores=case.get("y_score"), source=source)


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_a_real_output_is_put_down_to_its_slip_and_its_library(case):
    verdict = checked(case, case["library"])
    first = verdict.explanations[0]
    assert verdict.route.value == pytest.approx(case["sklearn_value"]) and verdict.told
    assert (first.code, first.libraries[0].key, first.libraries[0].version) == (
        case["code"],
        case["library"],
        case["version"],
    )


def test_without_the_source_nine_in_ten_still_come_first_and_no_wrong_one_is_sure():
    verdicts = [(case, checked(case)) for case in CASES.values()]
    firsts = [(case, verdict.explanations[0]) for case, verdict in verdicts]
    assert sum(
        (one.code, one.libraries[0].key) == (case["code"], case["library"]) for case, one in firsts
    ) >= 0.9 * len(CASES)
    assert all(one.code == case["code"] or one.may_be_chance for case, one in firsts)


def test_the_rules_hold_on_fresh_boards():
    right = 0
    for trial, codes, library in simulated.trials(simulated.by_library, 120, seed=0):
        first = check(*trial[:3], scores=trial.scores, source=library).explanations[0]
        right += first.code in codes and [call.key for call in first.libraries[:1]] == [library]
    assert right >= 0.9 * 120


def test_the_source_reorders_the_causes():
    case = CASES["default-samples-1"]
    assert [checked(case, source).explanations[0].code for source in ("hand", "spark")] == [
        "transposed_grid",
        "other_figure",
    ]
    with pytest.raises(InputError, match="torchmetrics"):
        checked(case, "abacus")


def test_a_call_comes_with_the_one_that_agrees():
    call = checked(CASES["default-micro-1"], "torchmetrics").explanations[0].libraries[0]
    assert (call.call, call.fix) == ('F1Score(task="multiclass")', "MulticlassF1Score(K)(y_pred, y_true)")


def test_no_library_is_named_under_options_that_it_was_not_measured_with():
    case = CASES["default-micro-1"]
    for options in ({"sample_weight": [2] * 9}, {"labels": [0, 1, 2, 3]}):
        first = checked(case, **options).explanations[0]
        assert first.code == "other_figure" and not first.libraries


def entities_of(tags, strict):
    found, start = set(), None
    for at, tag in enumerate([*tags, "O"]):
        if start is not None and tag != f"I{tags[start][1:]}":
            found.add((start, at, tags[start][2:]))
            start = None
        if start is None and (tag[0] == "B" or (tag[0] == "I" and not strict)):
            start = at
    return found


@pytest.mark.parametrize("seed", range(20))
def test_entities_are_counted_as_a_plain_loop_counts_them(seed):
    rng, tags = np.random.default_rng(seed), ["O", "B-PER", "I-PER", "B-LOC", "I-LOC"]
    true = rng.choice(tags, 60)
    pred = np.where(rng.random(60) < 0.8, true, rng.choice(tags, 60))
    a, b = (entities_of(side.tolist(), strict=seed % 2) for side in (true, pred))
    verdict = check(explain(true, pred), "micro.f1", f"{2 * len(a & b) / (len(a) + len(b)):.6f}")
    assert verdict.explanations[0].form == ["entities", "entities_strict"][seed % 2]


@pytest.mark.parametrize(
    "scores", [[0.1, 0.2], [[0.1, 0.2, 0.3]] * 2, [["a", "b"]] * 2, [[np.nan, 1]] * 2, 3, [[1], [1, 2]]]
)
def test_scores_that_do_not_fit_the_data_are_refused(scores):
    with pytest.raises(InputError, match="scores"):
        check(explain([[0, 1], [1, 1]], [[1, 1], [0, 1]]), "macro.f1", "0.1", scores=scores)
    with pytest.raises(InputError, match="only counts"):
        check(explain_matrix([[1, 2], [3, 4]]), "macro.f1", "0.1", scores=scores)


def test_every_rule_names_a_form_that_exists():
    forms = {form for library in libraries().values() for rule in library.differs for form in rule.forms}
    assert {f"check.slip.{form}" for form in forms} <= catalogue("en", "check").keys()


def test_a_check_imports_no_other_library():
    code = "import sys, avglens; avglens.check(avglens.explain([0, 1], [1, 1]), 'macro.f1', '0.5'); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], cwd=ROOT / "lib", capture_output=True, text=True, check=True)
    loaded = run.stdout.split()
    assert not {"torch", "sklearn", *libraries()} & set(loaded)


def test_a_call_names_the_average_that_gives_the_number():
    case = CASES["top-score-only-2"]  # Keras's micro F1, set against the macro figure
    first = checked(case | {"figure": "macro.f1"}, "keras").explanations[0]
    assert "pooled" in first.text and first.libraries[0].call.startswith('F1Score(average="micro"')


def test_libraries_whose_rules_agree_on_this_data_are_all_named():
    report = explain([0, 0, 0, 1, 1, 2, 2], [0, 0, 1, 1, 1, 0, 1])  # 2 is never predicted, and so has no TP
    first = check(report, "macro.f1", "0.6667").explanations[0]
    assert first.code == "zero_division" and {"caret", "yardstick"} <= {call.key for call in first.libraries}


def test_accuracy_by_the_top_two_scores_is_named():
    rng = np.random.default_rng(0)
    true, scores = rng.integers(0, 5, 37), rng.random((37, 5))
    typed = f"{top_k_accuracy_score(true, scores, k=2):.4f}"
    assert (
        check(explain(true, scores.argmax(axis=1)), "accuracy", typed, scores=scores).explanations[0].form == "top_two"
    )
