"""A typed sum is lined up with the working before its value is looked up."""

import random

import pytest

from avglens import check, explain, explain_counts, explain_matrix
from avglens.locales import speaking
from avglens.teaching.checking import blanks, check_steps
from avglens.teaching.exercises import Exercise, seed_for
from tests.checking import simulated
from tests.random_data import PHOTOS, random_case

REPORT = explain(*PHOTOS, target_names=["sky", "tree", "dog", "boat"])
MATRIX = [[8, 10, 1], [5, 60, 50], [3, 30, 200]]


def told(verdict):
    return [each.form for each in verdict.explanations[: verdict.told]]


@pytest.mark.parametrize(
    ("figure", "typed", "forms", "words"),
    [
        ("macro.recall", "(1/3+1/3+1+0)/3", ["divisor"], "You divided by 3, the number of samples."),
        ("macro.recall", "R = (1/3+1/3+1+0)/3 = 5/9 ≈ 0.56", ["divisor"], "the number of labels"),
        ("macro.recall", "1/3+1/3+1+0", ["no_divisor"], "did not divide"),
        ("macro.recall", "(1 + 0 + 1/3 + 1/4) × 1/4", ["some_term"], "1/4, is off"),
        ("macro.recall", "0.25*0.33 + 0.25*0.5 + 0.25*1", ["term"], "for “tree”"),
        ("macro.recall", "(1/4+1/3+1+0)/3", ["term", "divisor"], "for “sky”"),
        ("macro.recall", "(1/3+1/3+1)/3", ["left_out"], "no term for boat"),
        ("macro.recall", "(1/4+1/3+1)/3", ["by_rows"], "rows in place of columns"),
        ("macro.recall", "(1+1+1+0)/4", ["swapped"], "FP and FN change places"),
        ("macro.recall", "(1+1+1+0)/3", ["swapped", "divisor"], "FP and FN change places"),
        ("macro.recall", "(1+1+2+0)/(3+3+2+1)", ["figure"], "micro recall"),
        ("macro.recall", "(1/3+1/3+1+0)/4 = 0.45", ["arithmetic"], "does not come to 0.45"),
        ("macro.f1", "2*0.75*0.42/(0.75+0.42)", ["f_of_averages"], "another definition"),
        ("macro.f1", "(2/3+2/3+1+0)/4", ["plain_mean"], "(P + R) / 2"),
        ("weighted.f1", "(3*1/2+3*1/2+2*1+1*0)/4", ["divisor"], "4, the number of labels"),
        ("weighted.f1", "3/4*1/2 + 3/4*1/2 + 2/4*1", ["divisor"], "4, the number of labels"),
        ("weighted.f1", "(1*1/2+1*1/2+2*1+1*0)/5", ["by_predicted"], "its predictions"),
        ("weighted.f1", "(1/2+1/2+1+0)/9", ["no_weights"], "without their weights"),
        ("weighted.f1", "(2*1/2+3*1/2+2*1+1*0)/8", ["weight"], "“sky” the weight 2"),
        ("weighted.f1", "(4*2/5+3*1/2+2*1+1*0)/10", ["term"], "for “sky”"),
        ("label:sky.recall", "2/3", ["top"], "its top, 2, is not"),
        ("micro.f1", "2*4/(2*4+1+4)", ["bottom"], "2 × 4 + 1 + 4"),
        ("micro.f1", "2*0.8*0.55/(0.8+0.55)", ["term"], "for “recall”, 0.55"),
        ("micro.f1", "(0.8+0.44)/2", ["plain_mean"], "harmonic"),
    ],
)
def test_the_working_names_the_slip(figure, typed, forms, words):
    verdict = check(REPORT, figure, typed)
    assert (verdict.status, told(verdict), verdict.is_sure) == ("wrong", forms, True)
    assert words in verdict.explanations[0].text
    with speaking("zh"):
        assert not any(each.text.isascii() or each.title.isascii() for each in verdict.explanations)


@pytest.mark.parametrize(
    "make", [simulated.wrong_divisor, simulated.miscounted_term, simulated.both_slips, simulated.rounded_terms]
)
def test_sums_on_random_boards_are_judged_rightly(make):
    trials = simulated.trials(make, 150, seed=0)
    right = sum(simulated.is_judged_rightly(make, trial, check(*trial[:3])) for trial in trials)
    assert right >= (0.9 if make is simulated.both_slips else 0.97) * 150


def test_a_weight_of_0_takes_no_other_labels_term():
    report = explain_counts(tp=[0, 1, 0], fp=[1, 1, 2], fn=[2, 1, 0])
    assert told(check(report, "weighted.f1", "(0×0.00 + 0.50×2 + 0.00×2) / 3")) == ["divisor"]
    assert told(check(report, "weighted.f1", "(2×0.50 + 0.00×2 + 0×0.00) / 3")) == ["divisor"]


@pytest.mark.parametrize(
    ("fill", "typed", "form"),
    [
        (0, "(1+1/2+1)/3", "filled"),
        (0, "(1/1+1/2+1)/3", "term"),
        (0, "(1/2+1)/2", "dropped"),
        ("nan", "(1/2+1)/3", "divisor"),
    ],
)
def test_what_stands_for_0_over_0_shows_the_slip(fill, typed, form):
    report = explain_counts(tp=[0, 1, 2], fp=[0, 1, 0], fn=[2, 1, 0], zero_division=fill)
    assert told(check(report, "macro.precision", typed)) == [form]


def test_a_sum_with_a_slip_is_wrong_even_where_it_rounds_to_the_right_number():
    report = explain_counts(tp=[10] * 20, fp=[0] * 20, fn=[10] * 20)
    verdict = check(report, "macro.recall", f"(0.55{'+0.50' * 19})/20")
    assert told(verdict) == ["term"] and check(report, "macro.recall", "0.50").status == "right"
    assert check_steps(report, "macro.recall", {"result": f"(0.55{'+0.50' * 19})/20"})[-1].status == "first_wrong"


@pytest.mark.parametrize("seed", range(3))
def test_rounded_weighted_terms_are_right_as_products_and_as_shares(seed):
    rng = random.Random(seed)
    for _ in range(30):
        report = explain_counts(*([rng.randint(1, 30) for _ in range(4)] for _ in range(3)))
        pairs = [(group.weight, round(float(group.score), 2)) for group in report["weighted.f1"].groups]
        total = sum(weight for weight, _ in pairs)
        for typed in (
            f"({'+'.join(f'{weight * score:.2f}' for weight, score in pairs)})/{total}",
            "+".join(f"{weight / total:.2f}*{score:.2f}" for weight, score in pairs),
            "+".join(f"{weight / total * score:.3f}" for weight, score in pairs),
        ):
            assert check(report, "weighted.f1", typed).status == "right", typed


@pytest.mark.parametrize("typed", ["(0.33+0.33+1+0)/4", "(0.33+0.33+1+0)/4 = 0.41", "(0.67+1)/4", "(1+1/3+1/3)/4"])
def test_right_terms_are_right_however_they_are_rounded_or_gathered(typed):
    assert check(REPORT, "macro.recall", typed).status == "right"


@pytest.mark.parametrize(
    "typed", ["41.67", "58.33", "0.4", "(0.3+0.3+1+0)/4", "(1/3+1/3+1+0)/4 = 41.67", "(33.3+33.3+100+0)/4", "half"]
)
def test_a_prompt_about_form_names_no_slip(typed):
    verdict = check(REPORT, "macro.recall", typed)
    assert verdict.is_prompt and verdict.status != "right" and not verdict.explanations


def test_a_miscounted_term_has_its_cells():
    verdict = Exercise(27).check("(1/4+2/2+1/2)/3")
    assert told(verdict) == ["term"] and verdict.places == [("label", 0, ("fn",))]


def test_on_every_macro_exercise_dividing_by_the_samples_comes_first():
    for number in range(40):
        exercise = Exercise(seed_for("macro", 2 + number % 2, number))
        terms = "+".join(f"{g.numerator}/{g.denominator}" for g in exercise.report[exercise.figure].groups)
        assert "the number of samples" in exercise.check(f"({terms})/{exercise.dataset.n_samples}").explanations[0].text


def test_a_programs_slip_is_last_by_hand_and_absent_from_an_exercise():
    exercise, number = Exercise(27), "0.5833"
    assert "batch_mean" in [each.code for each in check(exercise.report, exercise.figure, number).explanations]
    assert check(exercise.report, exercise.figure, number, source="hand").explanations[-1].code == "batch_mean"
    assert "batch_mean" not in [each.code for each in exercise.check(number).explanations]


@pytest.mark.parametrize("typed", ["0.6323", "(8/16 + 60/100 + 200/251)/3"])
def test_a_matrix_read_the_wrong_way_round_is_named(typed):
    verdict = check(explain_matrix(MATRIX, rows="pred"), "macro.precision", typed)
    assert told(verdict) == ["swapped_matrix"] and verdict.is_sure
    assert "the rows are the predictions" in verdict.explanations[0].text


def test_a_matrix_is_checked_as_its_samples_are():
    true, pred = zip(
        *((t, p) for t, row in enumerate(MATRIX) for p, n in enumerate(row) for _ in range(n)), strict=True
    )
    rows, matrix = explain(true, pred), explain_matrix(MATRIX)
    without_first = explain(true[19:], pred[19:])["macro.f1"].value
    for typed, code in [(without_first, "ignored_label"), (rows["accuracy"].value, "other_figure")]:
        assert [check(one, "macro.f1", f"{typed:.5f}").explanations[0].code for one in (rows, matrix)] == [code] * 2
    assert (
        "367, the number of samples" in check(matrix, "macro.recall", "(8/19+60/115+200/233)/367").explanations[0].text
    )


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(24))
def test_any_sum_on_any_data_gets_a_verdict_in_words(seed):
    rng = random.Random(seed)
    true, pred, options = random_case(seed)
    fill = {"zero_division": options["zero_division"]}

    def counts():
        return [rng.choice([0, 0, 1, 3, 2.5]) for _ in range(3)]

    report = [
        lambda: explain(true, pred, **options),
        lambda: explain_matrix([[1, *counts()[1:]], counts(), counts()], **fill),
        lambda: explain_counts(counts(), counts(), counts(), counts() if seed % 2 else None, **fill),
    ][seed % 3]()
    rows = [*report.averages, f"label:{report.options.names[0]}"]
    figures = ["accuracy", "hamming_loss", *(f"{row}.{m}" for row in rows for m in ("f1", "specificity", "support"))]
    terms = ["0", "1", "1/2", "0.33", "2*1/3", "0*1", "-1", "1e-99*1e-99", "2*.5*1/(.5+1)"]
    for figure in (figure for figure in figures if figure in report):
        own = [str(group.score or 0) for group in report[figure].groups]
        for _ in range(4):
            own[rng.randrange(len(own))] = rng.choice(terms)
            typed = rng.choice(["({})/3", "{}", "({})*0", "1/2*({})", "({})/(1+2) = 0.5", "1/(1+{})"]).format(
                "+".join(own)
            )
            verdict = check(report, figure, rng.choice([typed, typed, own[0], "nan"]))
            steps = check_steps(
                report, figure, {b.id: rng.choice([*terms, typed]) for b in blanks(report, figure)[-2:]}
            )
            explanations = [*verdict.explanations, *verdict.folded, *(e for step in steps for e in step.explanations)]
            assert verdict.text and all(each.title and each.text and str(each.route) for each in explanations)


def test_a_number_above_1_that_a_wrong_divisor_gives_is_not_taken_for_a_percentage():
    verdict = check(REPORT, "weighted.f1", "1.25", source="hand")
    assert not verdict.is_prompt and told(verdict) == ["divisor"]


ANIMALS = list("cccdddfffc"), list("ccdddcfddf")  # precisions 2/3, 2/5 and 1/2; supports 4, 3 and 3


@pytest.mark.parametrize(
    ("figure", "typed", "form"),
    [
        ("macro.precision", "(2/4+2/3+1/3)/3", "swapped"),  # two recalls equal other labels' precisions
        ("macro.f1", "(2/5+2/6+1/4)/3", "figure"),  # F1 without its 2s
        ("weighted.precision", "(3*2/3+5*2/5+2*1/2)/10", "by_predicted"),  # each term comes to a TP
    ],
)
def test_a_method_that_gives_every_term_in_order_beats_a_coincidence(figure, typed, form):
    assert told(check(explain(*ANIMALS), figure, typed)) == [form]


def test_decimals_that_come_to_whole_numbers_are_not_counts():
    report = explain([0, 0, 0, 1, 1, 1], [0, 1, 1, 1, 1, 1])
    assert told(check(report, "weighted.precision", "(1*1.00+5*0.60)/6")) == ["by_predicted"]


def test_support_counted_without_the_sample_weights_is_named():
    report = explain(*ANIMALS, sample_weight=[1, 2, 1, 3, 1, 1, 2, 1, 1, 1])
    assert check(report, "weighted.precision", "(5*3/4+5*4/7+4*2/3)/14").status == "right"
    assert told(check(report, "weighted.precision", "(4*3/4+3*4/7+3*2/3)/10")) == ["unweighted_support"]


def test_out_of_order_a_term_is_not_put_down_to_one_of_two_equal_labels():
    verdict = check(REPORT, "macro.recall", "(1+0+1/3+1/4)/4")
    assert told(verdict) == ["some_term"] and not verdict.places
    assert check(REPORT, "macro.recall", "(1/2+0+1/3+1/3)/4").places[0].at == 2


@pytest.mark.parametrize(
    ("figure", "typed"),
    [
        ("macro.precision", "2/3+2/5+1/2/3"),
        ("macro.precision", "2/3+2/4+1/2/10"),
        ("macro.precision", "0.67+0.4+0.5/3"),
        ("label:c.precision", "2/2+1"),
        ("micro.recall", "2+2+1/4+3+3"),
        ("label:c.f1", "2*0.67*0.5/0.67+0.5"),
    ],
)
def test_missing_brackets_are_asked_for_and_are_no_slip(figure, typed):
    verdict = check(explain(*ANIMALS), figure, typed)
    assert verdict.is_prompt and "brackets" in verdict.text and not verdict.explanations


def test_slips_that_round_to_the_right_number_are_wrong_in_a_chain_and_in_pairs():
    report = explain_matrix([[50, 3, 7], [10, 25, 5], [4, 6, 10]])
    assert check(report, "macro.precision", "0.66").status == "right"
    assert told(check(report, "macro.precision", "(51/65+25/34+10/22)/3 = 0.66")) == ["term"]
    report = explain_counts(tp=[1, 1, 1, 2], fp=[2, 3, 3, 2], fn=[3, 3, 4, 2])
    assert check(report, "macro.f1", "0.31").status == "right"
    assert told(check(report, "macro.f1", "(0.29+0.25+0.25+0.44)/4")) == ["term", "term"]


def test_a_right_result_after_a_wrong_sum_is_told_so():
    verdict = check(REPORT, "macro.recall", "(1/3+1/3+1+0)/3 = 0.42")
    assert verdict.status == "right" and "does not come to it" in verdict.text
    assert check(REPORT, "macro.recall", "(1/3+1/3+1+0)/4 = 0.42").text == "Right."


def test_a_fraction_with_another_figures_counts_is_not_taken_for_a_miscount():
    verdict = check(explain(*ANIMALS, labels=["c", "f"]), "micro.precision", "5/10")
    assert verdict.explanations[0].code == "other_figure"


def test_missing_brackets_in_a_step_are_asked_for():
    steps = check_steps(explain(*ANIMALS), "macro.precision", {"score:0": "2/2+1", "score:1": "2/(2+3)"})
    assert [step.status for step in steps if step.status != "blank"] == ["unreadable", "right"]
