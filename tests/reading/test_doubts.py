"""Input whose names, calls or extra columns change what is scored."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import classification_report, f1_score

from avglens import InputError
from avglens.reading import Question, Upload, read_files, read_text

random = np.random.default_rng(1)
ROWS, ORDER = np.arange(60), random.permutation(60)
TRUE, PRED = random.integers(0, 3, (2, 60))
YES, SAID = TRUE % 2, PRED % 2
WORDS = np.array(["low", "mid", "high"])


def csv(order=slice(None), **columns):
    return pd.DataFrame(columns).iloc[order].to_csv(index=False)


def check(texts, true, pred, answers=None, **keywords):
    """Without `answers` nothing may be asked; with them, the first must be."""
    files = [Upload(f"{at}.txt", text.encode()) for at, text in enumerate([texts] if isinstance(texts, str) else texts)]
    if answers:
        with pytest.raises(Question, match=next(iter(answers))) as asked:
            read_files(*files)
        assert "=" not in asked.value.cause
    data = read_files(*files, **answers or {})
    for read in (data, read_files(*files, **data.keywords)):
        for average in ("macro", "weighted"):
            expected = f1_score(true, pred, average=average, **keywords)
            assert read.explain()[f"{average}.f1"].value == pytest.approx(expected)


@pytest.mark.parametrize("names", [("doc_id", "sent_id"), ("patient_id", "visit"), ("site", "plot")])
@pytest.mark.parametrize("size", [2, 6])
def test_an_id_may_take_two_columns(names, size):
    keys = dict(zip(names, divmod(ROWS, size), strict=True))
    check([csv(**keys, label=WORDS[TRUE]), csv(ORDER, **keys, label=WORDS[PRED])], TRUE, PRED)


def test_an_id_may_take_two_columns_without_a_header():
    check(["1,1,a\n1,2,b\n2,1,a\n2,2,b\n", "2,2,b\n1,1,a\n1,2,a\n2,1,a\n"], [*"abab"], [*"aaab"])


def test_two_columns_that_match_only_in_part_are_asked_about():
    keys = {"patient_id": ROWS // 6, "visit": ROWS % 6}
    files = [csv(**keys, label=TRUE), csv(ORDER[1:], **keys, label=PRED)]
    check(files, TRUE[ORDER[1:]], PRED[ORDER[1:]], {"compound_id": True, "unmatched": "drop"})


@pytest.mark.parametrize("name", ["count", "n", "Freq", "weight", "COUNT(*)", "size"])
@pytest.mark.parametrize(("true", "pred"), [(WORDS[TRUE], WORDS[PRED]), (YES, SAID)])
def test_a_tally_of_pairs_keeps_its_counts(name, true, pred):
    tally = pd.DataFrame({"y_true": true, "y_pred": pred}).value_counts().reset_index(name=name)
    check(tally.to_csv(index=False), true, pred)


def test_a_weight_beside_repeated_pairs_is_asked_about_and_a_row_number_is_not():
    text = csv(y_true=TRUE, y_pred=PRED, weight=ROWS % 7)
    check(text, TRUE, PRED, {"weights": True}, sample_weight=ROWS % 7)
    check(text, TRUE, PRED, {"weights": False})
    check(csv(n=ROWS, y_true=TRUE, y_pred=PRED), TRUE, PRED)


def test_weights_follow_their_rows_through_a_join():
    files = [csv(id=ROWS, label=TRUE), csv(ORDER, id=ROWS, pred=PRED, sample_weight=ROWS % 7)]
    check(files, TRUE, PRED, sample_weight=ROWS % 7)


A, B, C = [0, 0, 1, 2], [0, 1, 1, 1], [0, 0, 2, 2]
LISTS = f"y_true = {A}\ny_pred = {B}\nsvm = {C}\n"


@pytest.mark.parametrize(
    ("code", "true", "pred", "answers", "keywords"),
    [
        (LISTS + "print(classification_report(y_true, svm))", A, C, {}, {}),
        (LISTS + "metrics.recall_score(y_pred=np.array(svm), y_true=y_true)", A, C, {}, {}),
        (LISTS + "classification_report(y_pred, y_true)", A, B, {"call_order": "names"}, {}),
        (LISTS + "classification_report(y_true=y_pred, y_pred=y_true)", B, A, {"call_order": "written"}, {}),
        (LISTS + "f1 = f1_score(y_true, y_pred, labels=[0, 1], average='macro')", A, B, {}, {"labels": [0, 1]}),
        (LISTS + "labels = [0, 1]\nprecision_recall_fscore_support(y_true, y_pred)", A, B, {}, {}),
        (LISTS + "f1_score(y_true, svm, average='micro')\nrecall_score(y_true, svm)", A, C, {}, {}),
        (LISTS + "f1_score(y_true, y_pred)\nf1_score(y_true, svm)", A, C, {"call": 2}, {}),
        (LISTS + "f1_score(y_true[:2], svm[:2])\nclassification_report(y_true, svm)", A, C, {}, {}),
        (LISTS + f"y_pred = {C}\nf1_score(y_true, y_pred)\nroc_auc_score(y_true, p)", A, C, {}, {}),
        (f"def f(t, p):\n    return f1_score(t, p)\n{LISTS}f1_score(y_true, svm)", A, C, {}, {}),
        (f"a = {B}\nb = {A}\nclassification_report(b, a)", A, B, {}, {}),
        (f"labels = {A}\nsvm = {C}\nb = {B}\nclassification_report(labels, svm)", A, C, {}, {}),
        (f"df = pd.DataFrame({{'a': {B}, 'b': {A}}})\nclassification_report(df['b'], df.a)", A, B, {}, {}),
        (f"f1_score({A}, {B}, average='macro')", A, B, {}, {}),
    ],
)
def test_a_call_says_what_is_scored(code, true, pred, answers, keywords):
    check(code, true, pred, answers, **keywords)


@pytest.mark.parametrize("passed", ["y_true[:2], y_pred[:2]", "y_true, forest", "y_true, y_pred.T", "y_true, svm > 0"])
def test_a_call_on_values_that_are_not_there_is_refused(passed):
    with pytest.raises(InputError, match="Line 4"):
        read_text(f"{LISTS}classification_report({passed})")


def test_a_confidence_is_not_the_score_of_the_positive_class():
    sure = np.full(60, 0.9)
    check(csv(y_true=YES, result=SAID, confidence=sure), YES, SAID, {"pred_column": "result"})
    predictions = csv(id=ROWS, Survived=SAID, confidence=sure)
    check([csv(id=ROWS, label=YES), predictions], YES, SAID, {"pred_column": "Survived"})
    check([csv(id=ROWS, Survived=YES), predictions], YES, SAID)
    check(csv(y_true=YES, smoker=ROWS % 2, prob=SAID * 0.6 + 0.2), YES, SAID)


@pytest.mark.parametrize(
    ("name", "classes"),
    [
        *((name, [0, 1]) for name in ("prob_0", "proba_class_0", "p_negative", "p0")),
        ("prob_no", ["no", "yes"]),
        ("prob_ham", ["ham", "spam"]),
        ("prob_1", [1, 0]),
        ("y_prob", [1, 0]),
    ],
)
def test_one_score_speaks_for_the_class_that_it_names(name, classes):
    check(csv(y_true=np.array(classes)[YES], **{name: 0.8 - SAID * 0.6}), YES, SAID)


def scores(pred, width=3):
    return (np.eye(width)[pred] * 0.7 + 0.1).round(1).tolist()


@pytest.mark.parametrize("name", ["labels", "class_names", "classes"])
def test_a_list_of_classes_may_order_unnamed_columns(name):
    text = f"y_true = {WORDS[TRUE].tolist()}\ny_prob = {scores(PRED)}\n{name} = "
    check(text + str(WORDS.tolist()), TRUE, PRED, {"column_order": "listed"})
    check(text + str(sorted(WORDS.tolist())), WORDS[TRUE], np.sort(WORDS)[PRED])


def test_unnamed_columns_may_count_from_one():
    check(f"y_true = [1, 2, 2, 1]\ny_prob = {scores(B)}", [1, 2, 2, 1], [1, 2, 2, 2], {"column_order": "from_1"})
    check(f"y_true = [1, 3, 3, 1]\ny_prob = {scores(C)}", [1, 3, 3, 1], [1, 1, 3, 3])


@pytest.mark.parametrize("write", [json.dumps, lambda lists: "\n".join(f"{k} = {v}" for k, v in lists.items())])
def test_numbers_in_quotes_sort_as_text(write):
    classes, names = np.array(["1", "10", "2"]), ["one", "ten", "two"]
    true, pred = classes[TRUE].tolist(), classes[PRED].tolist()
    data = read_text(write({"y_true": true, "y_pred": pred, "target_names": names}))
    assert data.explain().to_text() == classification_report(true, pred, target_names=names)
    check(write({"y_true": true, "y_prob": scores(PRED)}), true, pred)


def test_a_rare_class_does_not_hide_a_header():
    true, pred = [*WORDS[TRUE], "mixed"], [*WORDS[PRED], "other"]
    check([csv(sentiment=true), csv(sentiment=pred)], true, pred, {"header": True})


@pytest.mark.parametrize("name", ["obs_id", "obs", "ref"])
def test_a_row_number_that_sounds_like_the_truth_is_not_the_truth(name):
    check(csv(**{name: ROWS}, label=TRUE, pred=PRED), TRUE, PRED)
    check([csv(**{name: ROWS}, label=TRUE), csv(ORDER, **{name: ROWS}, pred=PRED)], TRUE, PRED)


@pytest.mark.parametrize("name", ["is_match", "has_title", "review_passed"])
def test_a_truth_that_sounds_like_a_remark_is_not_passed_over(name):
    check(csv(**{name: YES}, flag=ROWS % 2, pred=SAID), YES, SAID, {"true_column": name})
    check(csv(**{name: YES}, flag=ROWS % 2, prob=SAID * 0.6 + 0.2), YES, SAID, {"true_column": name})


def test_whether_the_prediction_was_right_is_no_side():
    check(csv(spam=YES, pred=SAID, is_correct=YES == SAID), YES, SAID)


def test_a_loose_name_does_not_outrank_label():
    check(csv(real_time=ROWS / 7, label=TRUE, pred=PRED), TRUE, PRED)
    check(csv(real_value=ROWS % 2, label=TRUE, pred=PRED), TRUE, PRED, {"true_column": "label"})
    check(csv(obs=TRUE, category=WORDS[ROWS % 3], pred=PRED), TRUE, PRED)


@pytest.mark.parametrize("mark", ["NA", "None", "<NA>", "nan"])
def test_a_missing_number_is_no_class(mark):
    text = csv(y_true=[*TRUE, 1], y_pred=[*PRED, mark])
    check(text, TRUE, PRED, {"empty_cells": "drop"})
    assert mark in read_text(text, missing="class").dataset.classes


def test_among_words_only_a_lone_nan_in_lists_is_empty():
    check("y_true,y_pred\nNone,NA\ncat,NA\nNA,NA\n", ["None", "cat", "NA"], ["NA"] * 3)
    data = read_text('y_true,y_pred\n"a,b",a\nb,nan\nNone,b\n')
    assert data.dataset.classes == ("None", "a", "b")
    assert data.y_pred.tolist() == [[0, 1, 0], [0, 0, 0], [0, 0, 1]]


@pytest.mark.parametrize(("name", "labels"), [("cm = ", ["dog", "cat"]), ("conf_matrix = ", [1, 0]), ("", ["b", "a"])])
def test_labels_name_the_rows_of_a_matrix(name, labels):
    data = read_text(f"{name}[[5, 1], [2, 7]]\nlabels = {labels}", orientation="true_rows")
    assert data.explain()[f"label:{labels[0]}.recall"].value == 5 / 6


@pytest.mark.parametrize("name", ["p", "prob_"])
def test_a_square_of_probabilities_is_no_confusion_matrix(name):
    columns = {f"{name}{at}": column for at, column in enumerate(np.transpose(scores([0, 1, 1])))}
    check(csv(y_true=[0, 1, 2], **columns), [0, 1, 2], [0, 1, 1])


def test_lists_that_are_nearly_a_grid_can_be_confirmed_as_labels():
    text = "y_true = [[0, 0, 2], [1]]\ny_pred = [[0], [1, 2]]"
    check(text, [[1, 0, 1], [0, 1, 0]], [[1, 0, 0], [0, 1, 1]], {"lists": "labels"})


@pytest.mark.parametrize("name", ["id", "image", "patient"])
def test_a_row_that_is_twice_in_one_file_is_asked_about(name):
    text = csv([*ROWS, 7], **{name: [f"p{row}" for row in ROWS]}, y_true=TRUE, y_pred=PRED)
    check(text, TRUE, PRED, {"repeated_ids": "first"})
    check(text, TRUE[[*ROWS, 7]], PRED[[*ROWS, 7]], {"repeated_ids": "all"})


def test_ids_of_groups_raise_no_question():
    check(csv(sent_id=ROWS // 5, y_true=TRUE, y_pred=PRED), TRUE, PRED)
