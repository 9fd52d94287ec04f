"""Counts and matrices that hold more than can be used: nothing in them is passed over in silence."""

import pytest

from avglens import InputError
from avglens.reading import Question, read_text
from tests.reading.oracle import agrees, answers_reach, grids_of, samples_of

THREE = "TP=40, FP=10, FN=20"
TWO_CLASSES = samples_of([[40, 20], [10, 30]])
THREE_CLASSES = samples_of([[5, 1, 0], [2, 7, 1], [0, 3, 9]])


@pytest.mark.parametrize(
    "form",
    [
        THREE + ", TN=30, total=#",
        "N = #\n" + THREE + ", TN=30",
        "Of # emails: " + THREE + ", TN=30",
        "共#个样本，" + THREE + "，TN=30",
        "tp,fp,fn,tn,total\n40,10,20,30,#",
        "{'tp': 40, 'fp': 10, 'fn': 20, 'tn': 30, 'total': #}",
        "tp = 40\nfp = 10\nfn = 20\ntn = 30\nn_samples = #\nprint(tp)",
    ],
)
@pytest.mark.parametrize("total", ["90", "120"])
def test_a_total_that_four_counts_contradict_is_asked_about(form, total):
    assert agrees(read_text(form.replace("#", "100")), *TWO_CLASSES)
    with pytest.raises(Question, match=f"add up to 100, but {total}"):
        read_text(form.replace("#", total))
    assert agrees(read_text(form.replace("#", total), total=0), *TWO_CLASSES)


@pytest.mark.parametrize(
    ("form", "right", "wrong"),
    [
        ("label,tp,fp,fn,support\na,10,2,3,13\nb,4,1,6,#", 10, 11),
        ("label,tp,fp,fn,n\na,10,2,3,13\nb,4,1,6,#", 10, 9),
        ("label,tp,fp,fn,tn,total\na,10,2,3,5,20\nb,4,1,6,9,#", 20, 21),
        ("A: TP=10, FP=2, FN=3, TN=5\nB: TP=4, FP=1, FN=6, TN=9\nN=#", 20, 25),
        ("label,tp,fp,fn\na,10,2,3\nb,4,1,6\nTotal,14,3,#", 9, 8),
    ],
)
def test_a_total_of_labels_must_fit_too(form, right, wrong):
    assert agrees(read_text(form.replace("#", str(right))), *grids_of((10, 2, 3), (4, 1, 6)))
    with pytest.raises(InputError, match=r"add up to|not the sums"):
        read_text(form.replace("#", str(wrong)))


def test_a_total_below_three_counts_is_asked_about():
    with pytest.raises(Question, match="add up to 70, but 50"):
        read_text(THREE + ", total=50")


@pytest.mark.parametrize(
    "talk",
    [
        "Exercise 3. There are 60 spam emails.",
        "Of 100 emails from 2024:",
        "precision = TP/(TP+FP), and F1 = 2TP/(2TP+FP+FN).",
        "TP = true positives. TN: mail that was rightly let through.",
        "What if one FN becomes a TP?",
    ],
)
def test_other_talk_of_counts_raises_no_question(talk):
    assert agrees(read_text(f"{talk}\n{THREE}, TN=30"), *TWO_CLASSES)


@pytest.mark.parametrize(
    "text",
    [
        *(f"{THREE}, TN{value}" for value in ("=thirty", "=三十", " ≈ 30", " -> 30", ": about 30", "=x", " thirty")),
        "40 true positives, 10 false positives, 20 false negatives and thirty true negatives",
        "40 true positives, 10 false positives, 20 false negatives and TN=30",
        THREE + " and 30 true negatives",
        "A: TP=1, FP=2, FN=3\nB: TP=two, FP=two, FN=one",
        "A: TP=1, FP=2, FN=3, TN=4\nB: TP=2, FP=2, FN=2, TN=four",
        "label,tp,fp,fn,tn\na,1,2,3,four\nb,2,2,2,4",
        "{'tp': 40, 'fp': 10, 'fn': 20, 'tn': 'thirty'}",
        "tp = 40\nfp = 10\nfn = 20\ntn = 30.5\nprint(tp)",
        "tp = 40\nfp = 10\nfn = 20\ntn = 100 - tp - fp - fn\nprint(tp)",
    ],
)
def test_a_count_that_cannot_be_read_is_refused(text):
    with pytest.raises(InputError) as error:
        read_text(text)
    assert error.value.key in ("reading.unread_count", "reading.not_count", "reading.computed")


@pytest.mark.parametrize("text", [THREE + ", TN=?", THREE + ", TN: unknown", "label,tp,fp,fn,tn\na,40,10,20,"])
def test_tn_may_be_left_open(text):
    report = read_text(text).explain()
    assert not report.dataset.knows_tn and report["macro.f1"].value == pytest.approx(80 / 110)


@pytest.mark.parametrize(
    ("text", "samples"),
    [
        ("5,1,0,4\n2,7,1,4\n0,3,9,4", THREE_CLASSES),
        ("[[5,1,0,6],[2,7,1,10],[0,3,9,12]]", THREE_CLASSES),
        ("x,y,z,w\n5,1,0,4\n2,7,1,4\n0,3,9,4", THREE_CLASSES),
        ("1 5 1 0\n2 2 7 1\n3 0 3 9", THREE_CLASSES),
        ("a,b,c,Total\n5,1,0,6\n2,7,1,10\n0,3,9,12", THREE_CLASSES),
        ("a,b,c,d\n5,1,0,4\n2,7,1,4\n0,3,9,4", samples_of([[5, 1, 0, 4], [2, 7, 1, 4], [0, 3, 9, 4]])),
        (",a,b,c,notes\na,5,1,0,ok\nb,2,7,1,bad\nc,0,3,9,ok", THREE_CLASSES),
        ("true\\pred,a,b,recall,f1\na,40,20,67%,0.73\nb,10,30,75%,0.67", TWO_CLASSES),
        ("[[40, 20, 60], [10, 30, 40]]", TWO_CLASSES),
        ("40 20 60\n10 30 40", TWO_CLASSES),
    ],
)
def test_an_answer_resolves_an_extra_column(text, samples):
    with pytest.raises(Question) as asked:
        read_text(text)
    assert asked.value.choice.keyword in ("extra_column", "orientation") and answers_reach(text, *samples)


@pytest.mark.parametrize(
    "text", ["true\\pred,a,b\na,5,1,3\nb,2,7,4", "  a b\na 5 1 3\nb 2 7 4", ",a,b,c\na,5,1,0\nb,2,7,1,4\nc,0,3,9"]
)
def test_a_count_under_no_class_is_refused(text):
    with pytest.raises(InputError, match="Name the extra column"):
        read_text(text)


@pytest.mark.parametrize("names", ["x,y,z", "p,q,r", "key,door,lock", "real,fake", "yes,no", "True,False", "x,y"])
def test_classes_along_the_top_may_sound_like_columns_of_samples(names):
    rows, samples = ("5,1,0\n2,7,1\n0,3,9", THREE_CLASSES) if names.count(",") > 1 else ("40,20\n10,30", TWO_CLASSES)
    data = read_text(f"{names}\n{rows}", orientation="true_rows")
    assert data.dataset.classes == tuple(names.split(",")) and agrees(data, *samples)


def test_picked_columns_are_samples_even_in_a_square():
    assert agrees(read_text("x,y,z\n5,1,1\n2,7,1\n0,3,3", true_column="y", pred_column="z"), [1, 7, 3], [1, 1, 3])
