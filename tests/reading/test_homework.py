"""Counts, matrices, logs and notebook cells as people type and paste them."""

import pytest
from sklearn.metrics import classification_report

from avglens import InputError
from avglens.reading import Question, read_text
from tests.reading.oracle import agrees, answers_reach, grids_of, samples_of

TWO_CLASSES = samples_of([[40, 20], [10, 30]])
TRUE, PRED = [0, 1, 2, 2, 1], [0, 2, 2, 1, 1]
LISTS = f"y_true = {TRUE}\ny_pred = {PRED}\n"


@pytest.mark.parametrize(
    "text",
    [
        "tn = 30; fn = 20; fp = 10; tp = 40",
        "True positives (TP): 40\nFalse positives (FP): 10\nFalse negatives (FN): 20\nTrue negatives (TN): 30",
        "真正例：40，假正例：10，假反例：20，真反例：30。",
        "TP＝40、FP＝10、FN＝20、TN＝30",
        "A filter has 40 true positives, 10 false positives, 20 false negatives and 30 true negatives. Find its F1.",
        "TP - 40\nFP - 10\nFN - 20\nTN - 30",
        "有40个真正例，10个假正例，20个假负例，30个真负例",
        ",Predicted Positive,Predicted Negative\nActual Positive,TP=40,FN=20\nActual Negative,FP=10,TN=30",
        "| true\\pred | a | b |\n|---|---|---|\n| **a** | 40 | 20 |\n| **b** | 10 | 30 |",
        "TP FP FN TN\n40 10 20 30",
        "tp, fp, fn, tn = 40, 10, 20, 30",
        "{'tp': 40, 'fp': 10, 'fn': 20, 'tn': 30}",
        "| | Pred: spam | Pred: ham |\n|---|---|---|\n| True: spam | 40 | 20 |\n| True: ham | 10 | 30 |",
        "\t预测为正\t预测为负\n实际为正\t40\t20\n实际为负\t10\t30",
        "            Predicted\n            0    1\nActual 0   40   20\n       1   10   30",
        "Predicted/Actual,a,b,support\na,40,10,50\nb,20,30,50",
        "Statistics\n\n          Reference\nPrediction  0  1\n         0 40 10\n         1 20 30\n\n  Accuracy : 0.7",
    ],
)
def test_four_counts_are_two_classes(text):
    assert agrees(read_text(text), *TWO_CLASSES)


@pytest.mark.parametrize(
    "text",
    [
        "类别A：TP=10，FP=2，FN=3\n类别B：TP=4，FP=1，FN=6",
        "Class A\nTP = 10\nFP = 2\nFN = 3\n\nClass B\nTP = 4\nFP = 1\nFN = 6",
        "A: TP=10, FP=2, FN=3\nB: FN=6, TP=4, FP=1\nTotal: TP=14, FP=3, FN=9",
        "TP_A=10, TP_B=4, FP_A=2, FP_B=1, FN_A=3, FN_B=6",
        "Class A: 10 TP 2 FP 3 FN 50 TN\nClass B: 4 TP 1 FP 6 FN 54 TN",
        "Class A: 10 TP, 2 FP, 3 FN\nClass B: 4 TP, 1 FP, 6 FN",
        ",A,B\nTP,10,4\nFP,2,1\nFN,3,6",
        '{"A": {"tp": 10, "fp": 2, "fn": 3}, "B": {"tp": 4, "fp": 1, "fn": 6}}',
    ],
)
def test_counts_for_each_class(text):
    data = read_text(text)
    assert data.dataset.classes == ("A", "B") and agrees(data, *grids_of((10, 2, 3), (4, 1, 6)))


def answered(text, **answers):
    """The first of the answers must be asked for."""
    with pytest.raises(Question) as asked:
        read_text(text)
    assert asked.value.choice.keyword == next(iter(answers))
    return read_text(text, **answers)


def test_a_matrix_keeps_its_order_of_classes_and_a_blank_is_asked_about():
    data = answered("true\\pred,z,a,m\nz,5,1,\na,2,7,1\nm,,3,9", blank_counts="zero")
    assert data.dataset.classes == ("z", "a", "m") and agrees(data, *samples_of([[5, 1, 0], [2, 7, 1], [0, 3, 9]]))
    data = answered("a,b,c\n5,,1\n2,7,1\n1,3,9", blank_counts="zero", orientation="true_rows")
    assert agrees(data, *samples_of([[5, 0, 1], [2, 7, 1], [1, 3, 9]]))


def test_totals_show_that_a_blank_is_zero():
    assert agrees(read_text("true\\pred,a,b,Total\na,5,,5\nb,2,7,9\nTotal,7,7,14"), *samples_of([[5, 0], [2, 7]]))
    with pytest.raises(InputError, match="not the sums"):
        read_text("true\\pred,a,b,Total\na,5,,8\nb,2,7,9\nTotal,7,10,17")


def test_axes_that_name_different_classes_are_asked_about():
    text = "true\\pred,low,med,high\nlow,4,2,0\nmid,1,3,1\nhigh,1,1,5"
    assert agrees(answered(text, axes="position"), *samples_of([[4, 2, 0], [1, 3, 1], [1, 1, 5]]))
    assert agrees(answered(text, axes="names"), *samples_of([[4, 0, 0, 2], [1, 0, 1, 3], [1, 0, 5, 1]]))
    assert agrees(answered("true\\pred,yes,no\nspam,40,20\nham,10,30", axes="position"), *TWO_CLASSES)
    assert agrees(read_text("true\\pred,Neg,Pos\nPositive,20,40\nNegative,30,10"), *TWO_CLASSES)


def test_a_blank_column_does_not_shift_the_names():
    data = read_text("true\\pred,a,b,c\na,5,1,\nb,2,7,\nc,0,3,", blank_counts="zero")
    assert agrees(data, *samples_of([[5, 1], [2, 7], [0, 3]]))


@pytest.mark.parametrize(
    "text",
    [
        "40,20 / 10,30",
        "40 20; 10 30",
        "40,20;10,30",
        "[40,20] / [10,30]",
        "Confusion matrix: 40, 20; 10, 30",
        "Predicted,a,b\na,40,20\nb,10,30",
    ],
)
def test_a_matrix_on_one_line_or_under_a_lone_corner_is_asked_which_way_it_runs(text):
    assert agrees(answered(text, orientation="true_rows"), *TWO_CLASSES)


def test_uneven_rows_on_one_line_are_refused():
    with pytest.raises(InputError, match="differ in length"):
        read_text("8,10,1 / 5,60 / 3,30,200")


def test_a_matrix_in_latex():
    assert agrees(read_text("True/Pred & a & b \\\\ \\hline\na & 40 & 20 \\\\\nb & 10 & 30 \\\\"), *TWO_CLASSES)


@pytest.mark.parametrize(
    "text",
    [
        "TP=40, FP=10, FN=20, total=100",
        "tp = 40\nfp = 10\nfn = 20\nn = 100\nprint(tp)",
        "Of 100 emails: TP=40, FP=10, FN=20, TN=?",
        "tp,fp,fn,n\n40,10,20,100",
    ],
)
def test_a_total_beside_three_counts_is_asked_about(text):
    assert agrees(answered(text, total=100), *TWO_CLASSES)
    assert answered(text, total=0).explain()["macro.f1"].value == pytest.approx(80 / 110)


def test_counts_across_a_markdown_table_without_a_corner():
    data = read_text("| | A | B | C |\n|--|--|--|--|\n|TP|10|5|7|\n|FP|2|4|1|\n|FN|3|1|6|")
    assert agrees(data, *grids_of((10, 2, 3), (5, 4, 1), (7, 1, 6)))


@pytest.mark.parametrize("line", ["Expected {0}, got {1}", "Predicted {1}, actual {0}"])
def test_a_log_in_words(line):
    true, pred = list("aabcc"), list("abbca")
    assert agrees(read_text("\n".join(map(line.format, true, pred))), true, pred)


def test_sets_between_semicolons():
    data = read_text("actual: {a, b}; {c}; {a}\npred: {a}; {b, c}; {c}")
    assert agrees(data, [[1, 1, 0], [0, 0, 1], [1, 0, 0]], [[1, 0, 0], [0, 1, 1], [0, 0, 1]])


@pytest.mark.parametrize("name", ["ALL", "support", "average"])
def test_a_class_may_sound_like_a_total(name):
    assert agrees(read_text(f"true\\pred,a,{name}\na,40,20\n{name},10,30"), *TWO_CLASSES)
    counts = "class,tp,fp,fn\na,10,2,3\nb,4,1,6\n" + name
    assert read_text(counts + ",1,1,1").dataset.classes == ("a", "b", name)
    assert read_text(counts + ",14,3,9").dataset.classes == ("a", "b")


def test_totals_without_a_name_are_asked_about():
    with pytest.raises(Question, match="totals"):
        read_text(text := "40 20 60\n10 30 40\n50 50 100")
    assert answers_reach(text, *TWO_CLASSES)


@pytest.mark.parametrize(
    "text",
    [
        f"%matplotlib inline\ny_true: list[int] = {TRUE}\ny_pred = np.asarray({PRED}, np.int8)\nplt.plot(y_pred)",
        LISTS + "print(classification_report(y_true, y_pred))\n" + classification_report(TRUE, PRED),
        LISTS + "n_true = len(y_true)\npred_counts = Counter(y_pred)\nlabels = sorted(set(y_true))",
        LISTS + "def hits(a, b):\n    n = 0\n    for x, y in zip(a, b):\n        n += x == y\nhits(y_true, y_pred)",
        LISTS + "f1 = MulticlassF1Score(num_classes=3)\nf1(y_pred, y_true)",
        LISTS + "cm = [[0] * 3 for _ in range(3)]\nfor a, b in zip(y_true, y_pred):\n    cm[a][b] += 1",
        LISTS + "def unused():\n    y_pred = [1, 1, 1, 1, 1]\nf1_score(y_true, y_pred)",
        f"y_true\n{TRUE}\ny_pred\n{PRED}",
        "\n".join(f"> predicted='{p}', actual='{t}'" for t, p in zip(TRUE, PRED, strict=True)),
        "\n".join(f"Predicted: c{p} with confidence 0.9, Actual: c{t}." for t, p in zip(TRUE, PRED, strict=True)),
        f"def main():\n    a = {TRUE}\n    b = {PRED}\n    print(classification_report(a, b))\nmain()",
        f"Given y_true = {TRUE} and y_pred = {PRED}, what's the macro F1?",
        f"y_true={TRUE}, y_pred={PRED}",
        f"- **True labels**: `{TRUE}`\n- **Predicted**: `{PRED}`",
        "Question 3\nGround truth: +, o, -, -, o\nModel output: +, -, -, o, o",
        "Actual: 0, 1, 2,\n  2, 1\nPredicted: 0 2 2\n1 1",
        "Actual:\na\nb\nc\nc\nb\nPredicted:\na\nc\nc\nb\nb",
        "Actual a b c c b\nPredicted a c c b b",
        "\n".join(
            f"[INFO] {row}.png | Actual: {t} | Predicted: {p} (0.9)"
            for row, (t, p) in enumerate(zip(TRUE, PRED, strict=True))
        ),
        "\n".join(f"预测：{p}，真实：{t}" for t, p in zip(TRUE, PRED, strict=True)),
    ],
)
def test_what_stands_around_the_labels_makes_no_difference(text):
    assert agrees(read_text(text), TRUE, PRED)


@pytest.mark.parametrize(
    "code",
    [
        "random.shuffle(y_pred)",
        "other = y_pred\nother[0] = 2",
        "y_pred += [1]",
        "y_pred = np.array(y_pred)\ntop = y_pred[:3]\ntop[:] = 1",
        "del y_true[0], y_pred[0]",
        "y_pred = np.array(y_pred) // 2",
        "final_preds = np.clip(y_pred, 0, 1)",
        "if tuned:\n    y_pred = y_true",
        "for side in (y_true, y_pred):\n    side.pop()",
        "def fix(labels):\n    labels[0] = 1\nfixed = fix(y_pred)",
        "f1_score(y_true, y_pred, **options)",
        "my_f1(y_true, y_pred, labels=[1, 2])",
        "metric = F1Score(ignore_index=0)",
    ],
)
def test_code_that_may_change_the_figures_stops_the_read(code):
    with pytest.raises(InputError) as error:
        read_text(LISTS + code)
    assert error.value.key in ("reading.computed", "reading.scoring", "reading.undefined")


def test_a_pasted_threshold_is_applied_and_another_cut_is_refused():
    scores = "y_true = [1, 0, 1, 1]\nprobs = [0.9, 0.4, 0.35, 0.1]\n"
    assert read_text(scores + "threshold = 0.3").y_pred.tolist() == [1, 1, 1, 0]
    with pytest.raises(InputError, match="Line 3"):
        read_text(scores + "said = np.array(probs) > 0.3")


def test_digits_and_zero_division_come_from_the_call():
    data = read_text(LISTS + "print(classification_report(y_true, y_pred, digits=5, zero_division=1))")
    assert data.arguments == {"digits": 5, "zero_division": 1}
    assert data.explain().to_text() == classification_report(TRUE, PRED, digits=5)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("TP=1.000, FP=10, FN=20, TN=30", "not_count"),
        ("TP = 30 + 10, FP = 10, FN = 20", "one_count"),
        ("true\\pred,a,b,Total\na,4,2,6\nb,1,3,5", "wrong_total"),
        ("true: a, pred: a\ntrue: b, pred: a\ntrue: b", "unpaired"),
        ("y_true = [0, 1 1]\ny_pred = [0, 1, 1]", "uneven_commas"),
        ('[{"true": "a", "pred": "a"}, {"true": "b", "pr', "unclosed"),
        ("Model A: TP=4, FP=1, FN=2, TN=3\nModel B: TP=5, FP=1, FN=1, TN=3", "several_models"),
        ("true: a, pred: a\ntrue: b, pred: a WRONG\ntrue: b, pred: b", "logged_remark"),
        ("true: {a,b}, {c}, none\npred: {a}, {b,c}, none", "syntax"),
        ("TP/FP/FN/TN = 40/10/20/30", "unknown_form"),
        ("hello [1,2", "unknown_form"),
        ("@relation x\n@attribute a {0,1}\n@data\n0", "format"),
    ],
)
def test_a_refusal_gives_the_true_cause(text, key):
    with pytest.raises(InputError) as error:
        read_text(text)
    assert error.value.key == f"reading.{key}"


@pytest.mark.parametrize("count", ["9 930", "3k", "1万", "1_000", "1e3", "1 million", "100 - 70"])
def test_a_count_is_never_cut_short(count):
    with pytest.raises(InputError, match="only part of the count"):
        read_text(f"TP=40, FP=10, FN=20, TN={count}")


def test_commas_between_thousands():
    assert agrees(read_text("TP=1,200, FP=100, FN=2,050, TN=3,000"), *samples_of([[1200, 2050], [100, 3000]]))


@pytest.mark.parametrize("total", ["Pooled: ", "总体：", ""])
def test_the_sum_of_the_other_counts_is_asked_about_under_any_name(total):
    text = f"A: TP=10, FP=2, FN=3\nB: TP=4, FP=1, FN=6\n{total}TP=14, FP=3, FN=9"
    with pytest.raises(Question, match="sums of the others"):
        read_text(text)
    assert agrees(read_text(text, last_row="drop"), *grids_of((10, 2, 3), (4, 1, 6)))
    assert len(read_text(text, last_row="keep").dataset.classes) == 3


def test_a_sum_and_a_mean_are_both_left_out():
    assert read_text("class,tp,fp,fn\na,10,2,3\nb,4,2,7\nSum,14,4,10\nMean,7,2,5").dataset.classes == ("a", "b")


@pytest.mark.parametrize(
    "text", ["true\\pred,a,b,n\na,40,20,60\nb,10,30,40", "true\\pred,a,b\na,40,20\nb,10,30\nn,50,50"]
)
def test_totals_on_one_axis_are_asked_about_under_any_name(text):
    with pytest.raises(Question, match="sums of the others"):
        read_text(text)
    assert agrees(read_text(text, last_row="drop"), *TWO_CLASSES)


@pytest.mark.parametrize(
    ("top", "orientation"),
    [
        ("Predicted → / Actual ↓", "true_rows"),
        ("Actual (columns) / Predicted (rows)", "pred_rows"),
        ("pred (cols) \\ true (rows)", "true_rows"),
        ("预测(列)/真实(行)", "true_rows"),
        ("Rows = predicted; columns = actual\n", "pred_rows"),
        ("Actual results\n", None),
        ("Test set predictions\n", None),
    ],
)
def test_what_is_said_of_the_axes_outweighs_where_it_stands(top, orientation):
    try:
        assert read_text(f"{top},a,b\na,40,20\nb,10,30").keywords["orientation"] == orientation
    except Question as question:
        assert (question.choice.keyword, orientation) == ("orientation", None)
