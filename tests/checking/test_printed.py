import re

import pandas as pd
import pytest
from sklearn.metrics import classification_report

from avglens import InputError
from avglens.locales import speaking
from avglens.teaching.checking import check_printed
from tests.random_data import PHOTOS, random_case

NAMES = ["blue sky", "tree 2", "3", "boat"]
TEXT = classification_report(*PHOTOS, target_names=NAMES)


def statuses(text, row):
    return [finding.status for finding in check_printed(text).findings if finding.row.row == row]


@pytest.mark.parametrize("seed", range(200))
def test_a_real_report_is_consistent_and_its_ranges_hold_the_true_values(seed):
    true, pred, options = random_case(seed)
    audit = check_printed(classification_report(true, pred, digits=[0, 1, 2, 2, 3, 4, 17][seed % 7], **options))
    assert audit.inconsistent == []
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
    assert statuses(str(table), "accuracy") == ["consistent"]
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


@pytest.mark.parametrize(
    ("text", "cause"),
    [("hello", "No label rows"), (TEXT * 2, "more than one"), (TEXT.replace("0.00      0.00", "0.00", 1), "whole row")],
)
def test_what_is_not_one_report_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        check_printed(text)
