import math
import random
from fractions import Fraction

import pytest

import avglens
from avglens import InputError, explain
from avglens.teaching.checking import check
from avglens.teaching.checking.typed import read_number
from tests.random_data import PHOTOS

REPORT = explain(*PHOTOS)  # samples recall is 19/36


@pytest.mark.parametrize(
    "typed",
    [
        *("19/36", "38 / 72", "0.53", ".528", "0,5278", "53%", "52,8 %", "5.28e-1", "0.5277777777777778"),
        *("(1/4 + 1/3 + 1) ÷ 3", "（１／４＋１／３＋１）×１／３", "０。５３", "(¼+⅓+1)/3", "(0.25+0.33+1)/3"),
        *("R = 19/36 ≈ 0.53", "0.5278…", "19,000/36,000", "1 − 17/36", "19(1/36)", "19 x 1/36", 0.53),
        *("0.53 (53%)", "53%(0.528)", "19/36 (≈0.53)", "~0.53", "about 0.53", "约0.53", "(0.25+0.33+1)/3 = 0.527"),
        *("I got 0.53", "recall is about 0.53", "F1: 0.53", "答案是0.53", "得分：0.53", "52.8 percent", "19 out of 36"),
        *("0.528 (3 d.p.)", "tensor(0.5278)", "np.float64(0.5277777777777778)"),
    ],
)
def test_right_answers_as_people_type_them(typed):
    assert check(REPORT, "samples.recall", typed).status == "right"


@pytest.mark.parametrize("typed", ["0.52", "0.530", "0.5", "53/100", "53", "nan", "-0.53", "1", "0.52777"])
def test_wrong_at_the_precision_typed(typed):
    assert check(REPORT, "samples.recall", typed).status == "wrong"


@pytest.mark.parametrize(
    "typed",
    [
        *("", " ", "half", "1/0", "0/0", "(1+2", "1+", "1 1/2", "2²", "1.2.3", "9**9**9", "1e999", "1/2(3)", "inf"),
        *("0.53 (54%)", "it is not 0.53", "不是0.53", "half of 0.53", "0.53 or 0.54", "1:0.53", "(1+nan)/2"),
        *("__import__('os')", "(" * 400 + "1" + ")" * 400, "-" * 900 + "1", "1+" * 9999 + "1", "9e99*" * 150 + "1"),
    ],
)
def test_unreadable_is_not_wrong(typed):
    verdict = check(REPORT, "samples.recall", typed)
    assert (verdict.status, verdict.explanations) == ("unreadable", [])
    assert verdict.text


def test_both_roundings_of_a_tie_are_right():
    report = explain([0, 0, 0, 1, 1, 2, 2], [0, 2, 2, 1, 2, 2, 3])  # 3/8, which scikit-learn prints as 0.37
    statuses = [check(report, "macro.f1", typed).status for typed in ("0.36", "0.37", "0.38", "0.39")]
    assert statuses == ["wrong", "right", "right", "wrong"]


def test_one_decimal_counts_only_where_exact():
    assert check(REPORT, "macro.f1", "0.5").status == "right"
    assert "two decimals" in check(REPORT, "samples.recall", "0.5").text
    assert "%" in check(REPORT, "samples.recall", "52.8").text


def test_a_comma_is_thousands_in_a_count_and_a_point_in_a_score():
    report = explain([0] * 1000 + [1], [0] * 1000 + [1])
    assert check(report, "label:0.support", "1,000").status == check(report, "macro.f1", "1,000").status == "right"


def test_random_arithmetic_keeps_its_value():
    rng = random.Random(0)

    def expression(depth):
        if not depth:
            return str(number := rng.randint(1, 9)), Fraction(number)
        (left, a), (right, b) = expression(depth - 1), expression(rng.randrange(depth))
        values = {"+": a + b, "−": a - b, "×": a * b} | ({"÷": a / b} if b else {})
        sign = rng.choice(list(values))
        return f"({left} {sign} {right})", values[sign]

    for _ in range(300):
        text, value = expression(4)
        assert read_number(text).value == float(value)
    assert read_number("1 - 2 - 3 * 4 / 2 / 3 + 5").value == 2


def test_random_text_gives_a_number_or_a_message():
    rng, read = random.Random(1), 0
    for _ in range(20_000):
        text = "".join(rng.choices("0011599..,,ee%%+-*/() =×÷½２٣²_\n{", k=rng.randint(1, 9)))
        try:
            assert math.isfinite(read_number(text).value)
            read += 1
        except InputError as error:
            assert str(error)
    assert read > 1000


@pytest.mark.parametrize(("typed", "status"), [("0.674...", "right"), ("0.674", "wrong"), ("0.673…", "wrong")])
def test_an_ellipsis_cuts_the_digits_off(typed, status):
    report = avglens.explain([0, 0, 0, 0, 1, 1, 2], [0, 0, 1, 0, 1, 2, 2])
    assert avglens.check(report, "macro.f1", typed).status == status


def test_a_word_that_cannot_be_read_is_quoted_whole():
    assert "“times”" in check(REPORT, "samples.recall", "2 times 0.26").text
