"""Each slip is made here with scikit-learn and numpy alone, then handed to the checker."""

import math

import numpy as np
import pytest
from sklearn.metrics import f1_score, precision_recall_fscore_support, precision_score, recall_score

from avglens import explain
from avglens.locales import speaking
from avglens.teaching.checking import check
from avglens.teaching.checking.slips import SLIPS, guesses_for
from avglens.teaching.checking.slips.case import Case
from avglens.teaching.checking.typed import Typed, read_number
from tests.checking import simulated
from tests.random_data import PHOTOS, cases, random_case

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def scores(true, pred, average=None, **options):
    return precision_recall_fscore_support(true, pred, average=average, **{"zero_division": 0} | options)


def f1_of_averages(true, pred, average):
    precision, recall, *_ = scores(true, pred, average)
    return f"{average}.f1", 2 * precision * recall / (precision + recall or 1)


def other_figure(true, pred, average):
    return f"{average}.precision", precision_score(true, pred, average="micro")


def swapped_arguments(true, pred, average):
    return f"{average}.recall", recall_score(pred, true, average=average)


def transposed_grid(true, pred, average):
    return true.ndim == 2 and (f"{average}.f1", f1_score(true.T, pred.T, average=average))


def absent_classes(true, pred, average):
    each = scores(true, pred)[2]
    return "macro.f1", each.sum() / (len(each) + len(true) % 5 + 1)


def true_classes_only(true, pred, average):
    labels = np.unique(true) if true.ndim == 1 else np.flatnonzero(true.any(axis=0))
    return "macro.f1", f1_score(true, pred, labels=labels, average="macro")


def zero_division(true, pred, average):
    if average == "weighted":
        precision, _, f1, support = scores(true, pred, zero_division=np.nan)
        return "weighted.f1", np.average(f1[precision >= 0], weights=support[precision >= 0])
    return f"{average}.recall", recall_score(true, pred, average=average, zero_division=[1, np.nan][len(true) % 2])


def wrong_weights(true, pred, average):
    if average == "macro":
        return "macro.f1", scores(true, pred)[2].sum() / len(true)
    return "weighted.f1", np.average(scores(true, pred)[2], weights=scores(pred, true)[3])


def predicted_as_support(true, pred, average):
    return f"label:{0 if true.ndim == 2 else min(*true, *pred)}.support", scores(pred, true)[3][0]


def mean_of_p_and_r(true, pred, average):
    return f"{average}.f1", sum(scores(true, pred, average)[:2]) / 2


def true_negatives(true, pred, average):
    if true.ndim == 1:
        return "accuracy", np.mean([(true == label) == (pred == label) for label in np.union1d(true, pred)])
    average = "micro" if average == "samples" else average
    return f"{average}.f1", f1_score(true.ravel(), pred.ravel(), average=average)


def rounded_early(true, pred, average):
    *_, f1, support = scores(true, pred)
    weighted = average == "weighted"
    return "weighted.f1" if weighted else "macro.f1", np.average(f1.round(2), weights=support if weighted else None)


def batch_mean(true, pred, average):
    batches = zip(np.split(true, 3), np.split(pred, 3), strict=True)
    return f"{average}.f1", np.mean([f1_score(*batch, average=average) for batch in batches])


def miscounted(true, pred, average):
    counts = simulated.count(*simulated.grids(true, pred))
    counts[0, 2] += 1
    return "macro.f1", simulated.mean(counts, "f1", "macro")


def ignored_label(true, pred, average):
    kept = true != np.min([true, pred])
    return true.ndim == 1 and (f"{average}.f1", f1_score(true[kept], pred[kept], average=average))


def other_cut(true, pred, average):
    if true.ndim == 2:
        given = (pred + np.random.default_rng(0).random(pred.shape)) / 2
        return f"{average}.f1", f1_score(true, given == given.max(axis=1, keepdims=True), average=average), given
    return None


def classes_as_binary(true, pred, average):
    return true.ndim == 1 and (f"{average}.precision", precision_score(true != 0, pred != 0))


def data(seed):
    rng = np.random.default_rng(seed)
    rows, columns = 3 * rng.integers(2, 7), rng.integers(4, 8)
    if seed % 2:
        true = rng.integers(columns - seed % 3, size=rows)
        return true, np.where(rng.random(rows) < 0.5, true, rng.integers(columns, size=rows))
    true = (rng.random((rows, columns)) < rng.choice([0.05, 0.4, 0.6], columns)).astype(int)
    return true, true ^ (rng.random(true.shape) < 0.25)


@pytest.mark.parametrize("code", [slip.__name__ for slip in SLIPS if slip.__name__ != "entities"])
def test_a_slip_made_independently_is_named_among_the_first_three(code):
    wrong = 0
    for seed in range(48):
        true, pred = data(seed)
        if made := globals()[code](true, pred, ["macro", "weighted", "samples"][seed // 2 % (true.ndim + 1)]):
            verdict = check(explain(true, pred), made[0], f"{made[1]:.6f}", scores=made[2] if made[2:] else None)
            if verdict.status == "wrong":
                wrong += 1
                assert code in [explanation.code for explanation in verdict.explanations[:3]], seed
    assert wrong >= 8


@pytest.mark.parametrize("case", cases("disputed"), ids=lambda case: case["explanation"])
def test_disputes_from_bug_reports(case):
    verdict = check(explain(case["y_true"], case["y_pred"], **case["options"]), case["figure"], case["typed"])
    assert verdict.route.value == pytest.approx(case["right"])
    assert case["explanation"] in [explanation.code for explanation in verdict.explanations[:3]]


@pytest.mark.parametrize("figure", ["macro.f1", "weighted.f1", "samples.f1", "macro.precision", "label:0.f1"])
def test_few_four_decimal_numbers_get_a_diagnosis(figure):
    report, diagnosed = explain(*PHOTOS), 0
    numbers = np.random.default_rng(0).integers(10_000, size=400) / 10_000
    for number in numbers:
        diagnosed += bool(check(report, figure, f"{number:.4f}").explanations)
    assert diagnosed <= 0.02 * len(numbers)


def test_both_routes_are_shown_and_a_short_match_is_doubted():
    report = explain(*PHOTOS)
    short, long = (check(report, "macro.f1", typed) for typed in ("0.54", "0.5357"))
    assert str(long.route) == "(2/4 + 2/4 + 4/4 + 0/2) / 4 = 0.5"
    assert str(long.explanations[0].route) == "2 × 0.75 × 0.4167 / (0.75 + 0.4167) ≈ 0.5357"
    assert "another definition" in long.explanations[0].text
    assert short.explanations[0].may_be_chance and "more digits" in short.explanations[0].text
    assert not long.explanations[0].may_be_chance
    with speaking("zh"):
        assert "另一种定义" in long.explanations[0].text


def test_when_nothing_fits_the_steps_are_offered():
    verdict = check(explain(*PHOTOS), "macro.f1", "0.1234")
    assert verdict.explanations == [] and "steps" in verdict.text


def test_absent_classes_are_counted():
    verdict = check(explain([2, 1, 0, 0], [2, 1, 0, 1]), "macro.f1", f"{7 / 3 / 100:.7f}")
    assert "97 extra classes" in verdict.explanations[0].text


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(60))
def test_every_figure_can_be_checked_and_every_route_adds_up(seed):
    true, pred, options = random_case(seed)
    report = explain(true, pred, beta=[2, 0.5, 0, math.inf][seed % 4], **options)
    rows = [*report.averages, f"label:{report.options.names[-1]}", "sample:0"]
    metrics = ["precision", "recall", "f1", "fbeta", "jaccard", "specificity", "support", "tp", "fp", "fn", "tn"]
    figures = ["accuracy", "hamming_loss", *(f"{row}.{metric}" for row in rows for metric in metrics)]
    for figure in figures:
        derivation = report[figure]
        for typed in (repr(derivation.value), report.printed(figure), str(derivation.exact).replace("None", "nan")):
            verdict = check(report, figure, typed)
            assert verdict.status == "right"
            assert verdict.route.value == pytest.approx(derivation.value, nan_ok=True)
    for figure in figures[seed % 5 :: 5]:
        case = Case(report, report[figure], Typed([0.4321, math.nan][seed % 7 == 0], 8))
        for guess in (guess for slip in SLIPS for guess in slip(case)):
            with speaking(["en", "zh"][seed % 2]):
                assert str(guess.reason)
            line = guess.method.arithmetic().rpartition("→")[2]
            if "…" not in line and not math.isnan(guess.method.value):
                assert read_number(line).value == pytest.approx(guess.method.value, abs=1e-3, rel=1e-3), line


def test_large_data_is_diagnosed_too():
    rng = np.random.default_rng(0)
    true = rng.random((5_000, 28)) < 0.1
    pred = true ^ (rng.random(true.shape) < 0.1)
    typed = f"{f1_score(true.T, pred.T, average='macro'):.8f}"
    codes = [explanation.code for explanation in check(explain(true, pred), "macro.f1", typed).explanations]
    assert "transposed_grid" in codes


@pytest.mark.parametrize("seed", range(40))
def test_a_figure_that_is_named_has_the_number_typed(seed):
    true, pred, options = random_case(seed)
    report = explain(true, pred, **options)
    for figure in ("accuracy", "hamming_loss", "macro.f1", "weighted.specificity", "sample:0.recall", "micro.fp"):
        for guess in guesses_for(Case(report, report[figure], Typed(0.4321, 4))):
            if guess.form == "figure":
                name = guess.reason.values["name"]
                at = name.at if name.row == "sample" or name.at is None else report.column_names[name.at]
                line = name.row if at is None else f"{name.row}:{at}"
                named = name.metric if name.metric in ("accuracy", "hamming_loss") else f"{line}.{name.metric}"
                assert guess.method.value == pytest.approx(report[named].value, nan_ok=True), (figure, named)


@pytest.mark.parametrize("seed", range(80))
def test_what_a_reason_says_was_left_out_or_divided_by_holds_under_every_option(seed):
    true, pred, options = random_case(seed)
    report = explain(true, pred, **options)
    labels = np.array(options.get("labels", report.dataset.classes))
    _, _, _, support = scores(true, pred, labels=labels)
    _, _, _, predicted = scores(pred, true, labels=labels)
    left_out = {
        "absent_left_out": support + predicted == 0,
        "true_only": (support == 0) & (predicted > 0),
        "never_true": support == 0,
        "never_predicted": predicted == 0,
    }
    for at, metric in enumerate(("precision", "recall", "f1")):
        each = scores(true, pred, **options)[at]
        divisors = {"samples": len(true), "labels": len(labels), "one_fewer": (~np.isnan(each)).sum() - 1}
        for guess in guesses_for(Case(report, report[f"macro.{metric}"], Typed(0.4321, 4))):
            values, value = guess.reason.values, guess.method.value
            if guess.form in left_out and not math.isnan(value):
                assert value == pytest.approx(np.nanmean(each[~left_out[guess.form]]))
                assert values.get("count") in (None, left_out[guess.form].sum())
            if guess.form == "divisor" and not math.isnan(value):
                divisor = divisors.get(values["what"].key.rpartition(".")[2])
                assert divisor is None or value == pytest.approx(np.nansum(each) / divisor)
                assert ("nan" in str(guess.reason)) == np.isnan(each).any()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_nothing_is_put_down_to_scikit_learn_for_specificity(language):
    report = explain(*PHOTOS)
    for figure in ("macro.specificity", "label:3.specificity"):
        guesses = guesses_for(Case(report, report[figure], Typed(0.4321, 4)))
        verdicts = [check(report, figure, f"{value:.4f}") for value in (0.1234, *(g.method.value for g in guesses))]
        with speaking(language):
            texts = [text for v in verdicts for text in (v.text, *(each.text for each in v.explanations))]
        assert "scikit-learn" not in "".join(texts) and not any(verdict.in_sklearn for verdict in verdicts)


def test_a_simple_fraction_is_doubted_however_many_digits_it_has():
    report = explain([1, 0, 0, 0, 0, 0, 0], [1, 0, 1, 1, 1, 0, 0])
    verdict = check(report, "label:1.f1", "0.666667")
    assert verdict.explanations[0].code == "other_figure" and not verdict.is_sure


def test_a_rare_slip_that_gives_a_simple_number_is_not_told():
    verdict = check(explain(*PHOTOS), "weighted.f1", "0.75")
    assert verdict.explanations and not verdict.told and "enter your steps" in verdict.text


def test_few_four_decimal_numbers_get_a_diagnosis_on_random_boards():
    trials = simulated.trials(simulated.random_number, 300, seed=0)
    assert sum(bool(check(*trial[:3]).explanations) for trial in trials) <= 0.02 * 300


def test_a_slip_that_is_told_without_doubt_is_the_one_that_was_made():
    made = simulated.trials(lambda rng: simulated.by_hand(rng, 4), 200, seed=0)
    verdicts = [(check(*trial[:3], source="hand"), codes) for trial, codes in made]
    sure = [verdict.explanations[0].code in codes for verdict, codes in verdicts if verdict.is_sure]
    assert len(sure) > 100 and sum(sure) >= 0.98 * len(sure)
