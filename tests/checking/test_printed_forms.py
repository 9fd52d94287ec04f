"""scikit-learn's reports, written out in many ways, whole and with one number changed."""

import json
import pprint
import random
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import classification_report

from avglens import InputError
from avglens.locales import speaking
from avglens.teaching.checking import check_printed
from tests.random_data import random_case

COLUMNS = ["precision", "recall", "f1-score", "support"]
NAMES = ["blue sky", "3", "tree 2", "support", "0.5", "R&D", "total", "猫", "B-PER", "a, b", "macro", "n", "x_1"]


def frame(report):
    return pd.DataFrame(report).T


def markdown(table, write="{:g}".format):
    lines = [["", *table.columns], ["---"] * (table.shape[1] + 1)]
    lines += [[name, *map(write, row)] for name, row in zip(table.index, table.values, strict=True)]
    return "\n".join("| " + " | ".join(line) + " |" for line in lines)


def percent(report, sign):
    table = frame(report)
    table[COLUMNS[:3]] = table[COLUMNS[:3]].map(lambda score: "nan" if np.isnan(score) else f"{100 * score:.1f}{sign}")
    return table


def mixed_digits(report):
    rng, table = random.Random(0), frame(report)
    table[COLUMNS[:3]] = table[COLUMNS[:3]].map(lambda score: f"{score:.{rng.randint(1, 5)}f}")
    return markdown(table, str)


def with_numpy_floats(report):
    rows = {name: row for name, row in report.items() if name != "accuracy"}
    return repr(report | {name: {key: np.float64(cell) for key, cell in row.items()} for name, row in rows.items()})


FORMS = {
    "dict": repr,
    "numpy dict": with_numpy_floats,
    "sorted dict": pprint.pformat,
    "json": lambda report: json.dumps({"report": report}, indent=2),
    "json by column": lambda report: frame(report).to_json(),
    "json by row": lambda report: frame(report).to_json(orient="index"),
    "json split": lambda report: frame(report).to_json(orient="split"),
    "json table": lambda report: frame(report).to_json(orient="table"),
    "json records": lambda report: frame(report).reset_index(names="class").to_json(orient="records"),
    "csv": lambda report: frame(report).to_csv(),
    "csv with row numbers": lambda report: frame(report).reset_index().to_csv(),
    "csv turned": lambda report: pd.DataFrame(report).to_csv(),
    "csv with decimal commas": lambda report: frame(report).round(3).to_csv(sep=";", decimal=","),
    "tsv reordered": lambda report: frame(report)[COLUMNS[::-1]].to_csv(sep="\t"),
    "markdown": lambda report: markdown(frame(report)),
    "markdown turned": lambda report: markdown(pd.DataFrame(report)),
    "latex": lambda report: frame(report).to_latex(float_format="%.3f", escape=True),
    "latex turned": lambda report: pd.DataFrame(report).to_latex(escape=True),
    "frame": lambda report: frame(report).to_string(),
    "frame turned": lambda report: pd.DataFrame(report).to_string(),
    "frame wrapped": lambda report: pd.DataFrame(report).to_string(line_width=60),
    "frame without support": lambda report: frame(report)[COLUMNS[:3]].round(2).to_string(),
    "frame with more columns": lambda report: frame(report).assign(auc=0.9, errors=7).to_string(),
    "percent": lambda report: percent(report, "%").to_string(),
    "percent without the sign": lambda report: percent(report, "").to_csv(),
    "mixed digits": mixed_digits,
}


def named_report(seed):
    true, pred, options = random_case(seed)
    report = classification_report(true, pred, output_dict=True, **options)
    names = iter(random.Random(seed).sample(NAMES, len(NAMES)))
    return {key if key == "accuracy" or key.endswith(" avg") else next(names): row for key, row in report.items()}


@pytest.mark.parametrize("seed", range(30))
def test_a_genuine_report_is_read_whole_and_never_flagged(seed):
    report = named_report(seed)
    labels = {name for name in report if name in NAMES}
    for form, write in FORMS.items():
        audit = check_printed(write(report))
        assert {row.name for row in audit.rows if row.row == "label"} == labels, form
        assert (audit.inconsistent, audit.unread) == ([], []), form
        assert not audit.doubt or audit.doubt.key == "printed.doubt.weights", form


def ordinary_report(rng):
    classes, size = rng.integers(2, 7), rng.choice([40, 300, 5000])
    true = np.append(np.arange(classes), rng.choice(classes, size, p=rng.dirichlet([2] * classes)))
    pred = np.where(rng.random(len(true)) < 0.6, true, rng.integers(classes, size=len(true)))
    labels = list(range(classes - 1)) if classes > 2 and rng.random() < 0.3 else None
    return classification_report(true, pred, labels=labels, output_dict=True, zero_division=0)


@pytest.mark.parametrize("seed", range(100))
def test_a_changed_number_is_blamed_or_listed_with_its_true_value_in_range(seed):
    rng = np.random.default_rng(seed)
    exact = frame(ordinary_report(rng)).drop(index="accuracy", errors="ignore")
    digits, scale = rng.integers(2, 5), rng.choice([1, 100])

    def write(score):
        return f"{score * scale:.{digits - 2 * (scale > 1)}f}"

    table = exact.map(write).assign(support=exact["support"].astype(int).astype(str))
    name, column = rng.choice(exact.index), rng.integers(4)
    value = exact.loc[name].iloc[column]
    changed = str(int(value) + rng.integers(1, 30)) if column == 3 else write((value + rng.uniform(0.15, 0.85)) % 1)
    table.loc[name, COLUMNS[column]] = changed
    audit = check_printed(rng.choice([table.to_string(), table.to_csv(), table.T.to_latex(), markdown(table, str)]))

    assert audit.inconsistent
    low, high = {(found.row.name, found.column): found.bounds for found in audit.suspects}[name, column]
    assert low - 1e-9 <= value <= high + 1e-9
    if audit.blamed:
        flagged = [(found.row.name, found.column) for found in audit.findings if found.status == "inconsistent"]
        assert flagged == [(name, column)]
    for suspect in audit.suspects:
        mended = table.copy()
        low, high = suspect.bounds
        if suspect.column == 3:
            mended.loc[suspect.row.name, "support"] = str(round(low))
        else:
            counted = suspect.row.row == "label" and suspect.column == 1
            mended.loc[suspect.row.name, COLUMNS[suspect.column]] = (
                f"{scale * (low if counted else (low + high) / 2):.9f}"
            )
        assert not check_printed(mended.to_csv()).inconsistent, suspect.text


@pytest.mark.filterwarnings("error::RuntimeWarning", "ignore:invalid escape sequence")
@pytest.mark.parametrize("seed", range(10))
def test_damaged_text_is_judged_or_refused(seed):
    rng = random.Random(seed)
    report = named_report(seed)
    scraps = [
        *"|&,;\t\n{}[]'\"%\\.-0919 ",
        "nan",
        "1e99",
        "1.2.3",
        "precision",
        "accuracy",
        "macro avg",
        "\\\\",
        "宏",
        "²",
    ]
    for write in FORMS.values():
        pieces = re.findall(r"[\w.]+|\W", write(report))
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(pieces))
            pieces[at : at + rng.choice([0, 1, 1, 9])] = rng.choices(scraps, k=rng.randint(1, 2))
        with speaking(rng.choice(["en", "zh"])):
            try:
                audit = check_printed("".join(pieces))
            except InputError as error:
                assert str(error)
            else:
                assert all(finding.text for finding in audit.findings + audit.suspects) and all(map(str, audit.notes))
