"""What stands beside counts and matrices is never taken for a count, and raises no needless question."""

import pytest

import avglens
from avglens.reading import Question

FOUR = "TP=40, FP=10, FN=20, TN=30"
MATRIX = [[8, 10, 1], [5, 60, 50], [3, 30, 200]]


def counts(text, **keywords):
    return [tuple(one) for one in avglens.read_text(text, **keywords).explain().tally.labels.values()]


@pytest.mark.parametrize(
    "rest",
    [
        "- TP - FP - FN",
        "-TP",
        "- (TP + FP + FN)",
        "− 70",
        "– FP",
        "- (40 + 30)",
        "* n",
        "÷ 2",
        "x 2",
        "- sick",
        "minus 70",
        "times FP",
        "减去70",
    ],
)
def test_the_start_of_a_sum_is_not_a_count(rest):
    with pytest.raises(avglens.InputError) as error:
        avglens.read_text(f"Given TP = 40, FP = 10, FN = 20, TN = 100 {rest}")
    assert error.value.key == "reading.one_count"


@pytest.mark.parametrize(
    "text",
    [
        "TP=40 - FP=10 - FN=20 - TN=30",
        "TP: 40 / FP: 10 / FN: 20 / TN: 30",
        "TP = 40 - a hit\nFP = 10 - a false alarm\nFN = 20 - a miss\nTN = 30 - the rest",
        "TP = 40 - hits\nFP = 10 - alarms\nFN = 20 - misses\nTN = 30 - others",
        "TP: 40 times, FP: 10 times, FN: 20 times, TN: 30 times",
        f"CS 229 Homework 2\n{FOUR}",
        f"Fall 2024 quiz\n{FOUR}",
        f"2024-03-01 12:30:45 INFO step 5000 {FOUR}",
        f"{FOUR}. FP is costly, so which metric?",
        "40 true positives, 10 false positives, 20 false negatives, 30 true negatives. False negatives are worse.",
        "{'tp': 40, 'fp': 10, 'fn': 20, 'tn': 30, 'epoch': 120}",
        "{'tp': 40, 'fp': 10, 'fn': 20, 'tn': 30, 'support': 100}",
    ],
)
def test_headings_dates_and_talk_change_nothing(text):
    assert counts(text)[0] == (40, 10, 20, 30)


@pytest.mark.parametrize("start", ["Out of 200:", "Exercise: 200 patients.", "Fall 2024, N = 200."])
def test_a_total_that_differs_is_still_a_question(start):
    with pytest.raises(Question, match="add up to 100, but 200"):
        avglens.read_text(f"{start} {FOUR}")


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("8,10,1,19,42\n5,60,50,115,52\n3,30,200,233,86", {"extra_column": 4}),
        ("8,10,1,0.42\n5,60,50,0.52\n3,30,200,0.86", {"extra_column": 4}),
        ("1,8,10,1,19\n2,5,60,50,115\n3,3,30,200,233", {"extra_column": 1}),
        ("a,b,c,Recall,Total\n8,10,1,0.42,19\n5,60,50,0.52,115\n3,30,200,0.86,233", {"extra_column": 4}),
        (",a,b,c,Recall (%)\na,8,10,1,42\nb,5,60,50,52\nc,3,30,200,86", {"extra_column": 4}),
        (",Total,a,b,c\na,19,8,10,1\nb,115,5,60,50\nc,233,3,30,200", {"extra_column": 1}),
        (",a,b,c\nTotal,16,100,251\na,8,10,1\nb,5,60,50\nc,3,30,200", {"last_row": "drop"}),
        (",a,b,c\na,8,10,1\nb,5,60,50\nc,3,30,200\nPrecision,50,60,80", {"last_row": "drop"}),
    ],
)
def test_what_is_beside_a_matrix_is_asked_about_and_left_out(text, answers):
    with pytest.raises(Question) as asked:
        avglens.read_text(text, orientation="true_rows")
    assert asked.value.choice.keyword in answers
    assert counts(text, orientation="true_rows", **answers) == counts(str(MATRIX), orientation="true_rows")


def test_a_class_may_be_named_like_a_score():
    assert len(counts(",a,b,error\na,8,10,1\nb,5,60,50", orientation="true_rows", extra_column=0)) == 3
    assert len(counts(",ok,error\nok,8,10\nerror,5,60", orientation="true_rows")) == 2


def test_one_remark_in_every_row_is_not_the_truth():
    data = avglens.read_text("id,label,score,Remarks\n1,0,0.2,ok\n2,1,0.7,ok\n3,1,0.4,ok\n4,0,0.6,ok\n5,1,0.9,ok")
    assert data.y_true.tolist() == [0, 1, 1, 0, 1] and data.y_pred.tolist() == [0, 1, 0, 1, 1]
