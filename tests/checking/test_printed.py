import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import classification_report

from avglens import InputError
from avglens.locales import speaking
from avglens.teaching.checking import check_printed
from tests.random_data import PHOTOS, cases, random_case

NAMES = ["blue sky", "tree 2", "3", "boat"]
TEXT = classification_report(*PHOTOS, target_names=NAMES)
ANIMALS = [0] * 50 + [1] * 30 + [2] * 20, np.repeat([0, 1, 2] * 3, [42, 5, 3, 6, 21, 3, 2, 5, 13])
REPORT = classification_report(*ANIMALS, target_names=["cat", "dog", "bird"])


def statuses(text, row):
    return [finding.status for finding in check_printed(text).findings if finding.row.row == row]


@pytest.mark.parametrize("seed", range(200))
def test_a_real_report_is_consistent_and_its_ranges_hold_the_true_values(seed):
    true, pred, options = random_case(seed)
    audit = check_printed(classification_report(true, pred, digits=[0, 1, 2, 2, 3, 4, 17][seed % 7], **options))
    assert (audit.inconsistent, audit.unread, audit.doubt) == ([], [], None)
    exact = classification_report(true, pred, output_dict=True, **options)
    for finding in audit.findings:
        value = exact[finding.row.name]
        value = value[finding.metric.replace("f1", "f1-score")] if isinstance(value, dict) else value
        if finding.bounds and finding.row.row != "accuracy" and value >= 0:
            assert finding.bounds[0] - 1e-9 <= value <= finding.bounds[1] + 1e-9
        with speaking(["en", "zh"][seed % 2]):
            assert finding.text


@pytest.mark.parametrize(
    "pasted",
    [
        re.sub(" +", " ", TEXT),
        " ".join(TEXT.split()),
        repr(TEXT),
        TEXT.replace("\n", "\r\n").replace("  ", "\xa0\t"),
        TEXT.replace(".", ","),
        TEXT.split("\n", 2)[2],
        "Epoch 3 loss 0.12\nINFO:root:" + TEXT + "done in 3 s",
        "\n".join(f"2024-05-01 10:00:{at:02},{at}7 INFO [eval] {line}" for at, line in enumerate(TEXT.splitlines())),
        "\n".join("| " + re.sub(" {2,}", " | ", line.strip()) + " |" for line in TEXT.splitlines()),
    ],
)
def test_a_report_as_people_paste_it(pasted):
    audit = check_printed(pasted)
    assert [row.name for row in audit.rows] == [*NAMES, "micro avg", "macro avg", "weighted avg", "samples avg"]
    assert audit.inconsistent == []


def test_a_data_frame_of_the_dict_is_read():
    table = pd.DataFrame(classification_report([0, 1, 2, 2, 2], [0, 0, 2, 2, 1], output_dict=True)).T
    assert statuses(str(table), "accuracy") == ["consistent"] * 4
    assert check_printed(str(table)).inconsistent == []


def test_the_old_total_row_is_the_weighted_average():
    text = "a 0.50 1.00 0.67 1\nb 0.00 0.00 0.00 1\nc 1.00 0.67 0.80 3\navg / total 0.70 0.60 0.61 5"
    assert statuses(text, "weighted") == ["consistent"] * 4


@pytest.mark.parametrize(("old", "new", "name"), [("0.42", "0.44", "macro avg"), ("0.89", "0.87", "weighted avg")])
def test_a_changed_number_marks_its_row(old, new, name):
    assert [row.name for row in check_printed(TEXT.replace(old, new)).inconsistent] == [name]


def test_impossible_label_rows_are_marked():
    audit = check_printed("a 1.00 0.50 0.75 2\nb 1.00 0.40 0.57 3\nc 1.00 1.00 1.00 3")
    assert [row.name for row in audit.inconsistent] == ["a", "b"]


def test_micro_follows_unless_a_precision_is_zero_and_samples_never_does():
    assert statuses(TEXT, "micro") == ["unrecoverable", "consistent", "consistent", "consistent"]
    assert statuses(TEXT, "samples") == ["unrecoverable"] * 3 + ["consistent"]
    text = "a 0.50 1.00 0.67 1\nb 1.00 0.67 0.80 3\nmicro avg {} 0.75 0.75 4"
    assert [statuses(text.format(precision), "micro")[0] for precision in (0.75, 0.78)] == [
        "consistent",
        "inconsistent",
    ]


@pytest.mark.parametrize("case", cases("reports"), ids=lambda case: case["id"])
def test_the_collected_reports(case):
    flagged = [row.name.lower() for row in check_printed(case["text"]).inconsistent]
    assert len(flagged) == len(case["wrong"])
    assert all(word in name for word, name in zip(case["wrong"], flagged, strict=True))


@pytest.mark.parametrize(
    "names",
    [
        ("cat", "accuracy", "dog"),
        ("precision", "recall", "accuracy"),
        ("macro", "total", "micro lens"),
        ("-", "nan", "-1"),
    ],
)
@pytest.mark.parametrize("labels", [None, [0, 1]])
def test_a_class_may_have_any_name(names, labels):
    names = list(names[: len(labels or names)])
    audit = check_printed(classification_report(*ANIMALS, labels=labels, target_names=names))
    assert [row.name for row in audit.rows if row.row == "label"] == names
    assert (audit.inconsistent, audit.unread) == ([], [])


@pytest.mark.parametrize(
    "text",
    [
        r"""\begin{tabular}{@{}lcccc@{}}\toprule
        \textbf{Class} & \textbf{Prec. (\%)} & Rec. (\%) & $F_1$ (\%) & \# \\ \midrule
        cat & \textbf{84.0} & 84.0 & 84.0 & 50 \\ % best of 2
        dog & 67.7 & 70.0 & 68.9 & 30 \\ bird & 68.4 & 65.0 & 66.7 & 20 \\[2pt] \cmidrule(lr){2-5}
        Accuracy & \multicolumn{3}{c}{76.0} & 100 \\
        \textit{Macro-avg.} & 73.4 & 73.0 & 93.2 & -- \\""",
        r"cat & .84 & .84 & .84 & 50 \\ dog & .68 & .70 & .69 & 30 \\ \hline bird & .68 & .65 & .67 & 20 \\"
        r" Macro & .73 & .73 & .93 & 100 \\",
        "|类别|准确率(Precision)|召回率|F1值|\n|:-:|\n|cat|0.84|0.84|0.84|\n|dog|0.68|0.7|0.69|\n|bird|0.68|0.65|0.67|\n"
        "|宏平均（Macro Avg）|0.73|0.73|0.93|",
        "Class\tN\tF1 Score\tMCC\ncat\t50\t84%\t0.7\ndog\t30\t69%\t-0.1\nbird\t20\t67%\t0\n"
        "Total\t100\t\t\nMacro\t\t93%\t",
        "类别 召回率 F1 分数\ncat 84.0 84.0\ndog 70.0 68.9\nbird 65.0 66.7\n宏平均 73.0 93.2",
        "Sensitivity Recall F1\ncat .84 .84 .84\ndog .70 .70 .69\nbird .65 .65 .67\nmacro_avg .73 .73 .93",
        "Metric cat dog bird Macro avg\nSpecificity .84 .86 .93 .87\nRecall .84 .70 .65 .73\nF1 score .84 .69 .67 .93",
    ],
)
def test_a_table_from_a_paper_with_a_wrong_macro_f1(text):
    audit = check_printed(text)
    assert [row.name for row in audit.rows if row.row == "label"] == ["cat", "dog", "bird"]
    assert [(row.row, audit.unread) for row in audit.inconsistent] == [("macro", [])]
    assert ("macro", "f1") in [(suspect.row.row, suspect.metric) for suspect in audit.suspects]


@pytest.mark.parametrize("summary", ["", "Macro Average 0.73 0.73 0.73 100"])
def test_a_class_called_average_is_no_average(summary):
    audit = check_printed("Good .84 .84 .84 50\nPoor .68 .70 .69 30\nAverage .68 .65 .67 20\n" + summary)
    assert audit.rows[2].row == "label" and not audit.inconsistent


def test_one_changed_number_is_flagged_alone_with_its_range():
    audit = check_printed(REPORT.replace("0.68      0.70", "0.86      0.70"))
    assert [(f.row.name, f.metric) for f in audit.findings if f.status == "inconsistent"] == [("dog", "precision")]
    assert [f.row.name for f in audit.findings if f.status == "follows"] == ["dog", "macro avg", "weighted avg"]
    assert audit.blamed.bounds[0] < 21 / 31 < audit.blamed.bounds[1] < 0.7


def test_a_changed_f1_is_not_put_down_to_another_definition():
    true, pred = (
        np.repeat([0, 0, 1, 1, 2, 2], [20, 8, 21, 9, 15, 7]),
        np.repeat([0, 1, 1, 2, 2, 0], [20, 8, 21, 9, 15, 7]),
    )
    report = classification_report(true, pred)
    assert report.count("0.68      0.65") == 1
    audit = check_printed(report.replace("0.68      0.65", "0.68      0.85"))
    assert ([row.name for row in audit.inconsistent], audit.blamed.metric, audit.notes) == (["2"], "f1", [])


def test_where_several_numbers_could_be_wrong_none_is_blamed():
    audit = check_printed("class precision recall f1\na 0.50 0.50 0.60")
    assert not audit.blamed and [suspect.metric for suspect in audit.suspects] == ["precision", "recall", "f1"]


def test_two_changed_numbers_leave_no_suspect():
    audit = check_printed(REPORT.replace("0.69", "0.99").replace("0.67", "0.17"))
    assert not audit.suspects and {"dog", "bird"} <= {row.name for row in audit.inconsistent}


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (REPORT.replace("0.73", "0.76"), "“macro avg” fit the weighted average"),
        ("a 1.00 0.20 0.33 5\nb 0.20 1.00 0.33 1\nmacro avg 0.60 0.60 0.60 6", "another definition"),
        (re.sub(r" +dog.*\n", "", REPORT), "add up to 70, not 100"),
        (REPORT.replace("macro avg", "Average"), "Its scores fit the macro average"),
    ],
)
def test_a_likely_cause_is_named(text, note):
    assert any(note in str(said) for said in check_printed(text).notes)


@pytest.mark.parametrize("line", ["Macro F1: 0.99", "macro avg w/o cat 0.1 0.1 0.1 50", "cat 42 5 3 50", "AUC 0.9"])
def test_a_line_that_is_no_row_is_named(line):
    audit = check_printed(REPORT + line)
    assert (audit.unread, audit.inconsistent) == ([line], [])


def test_whole_supports_may_be_weights_where_zeros_are_dropped():
    audit = check_printed("|a|1|0.4|0.571429|3|\n|b|0.625|1|0.769231|3|")
    assert "weighted" in str(audit.doubt) and not audit.inconsistent


def test_a_short_number_among_unrounded_ones_may_be_rounded_or_wrong():
    report = classification_report(*ANIMALS, output_dict=True)
    assert not check_printed(repr(report)).doubt
    report["macro avg"]["recall"] = 0.74
    audit = check_printed(repr(report))
    assert "“macro avg” has 0.74 for recall" in str(audit.doubt) and not audit.inconsistent


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "No label rows"),
        (TEXT * 2, "more than one"),
        (TEXT.replace("0.00      0.00", "0.00", 1), "whole row"),
        (REPORT.replace("0.73", "O.73", 1), "“macro avg O.73 0.73 0.73 100” is not a whole row"),
        ("class precision recall\ncat 0.84 ± 0.01 0.84 ± 0.02", "whole row"),
        ("class,P,R,P,R\ncat,1,1,1,1", "same metric"),
        (pd.DataFrame(classification_report(*ANIMALS, output_dict=True)).T.to_string(max_rows=4), "left out"),
        ("{'cat': {'precision': 0.5, 'recall': 1 / 2}}", "plain values"),
        (repr(classification_report(*ANIMALS, target_names=["a", "accuracy", "b"], output_dict=True)), "loses a class"),
        ("a\n" * 30_000, "lines"),
    ],
    ids=range(10),
)
def test_what_is_not_one_report_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        check_printed(text)
