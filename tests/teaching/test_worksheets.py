import re
from fractions import Fraction

import pytest
from sklearn.metrics import precision_recall_fscore_support

from avglens.locales import speaking
from avglens.teaching.exercises import TOPICS, Exercise
from avglens.teaching.worksheets import MEDIA_TYPES, Worksheet, document
from tests.samples import samples_of_matrix, samples_of_table

ADDRESS = "https://school.example/avglens/"


def tables(text, form):
    pattern = {"html": r"<table>.*?</table>", "tex": r"\\begin{tabular}.*?\\end{tabular}", "md": r"\n\| \|.*?\n\n"}
    return re.findall(pattern[form], text, re.S)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("form", MEDIA_TYPES)
def test_the_key_has_the_sheets_data_and_only_the_key_has_links(form, language):
    worksheet = Worksheet(TOPICS[3:], 3, 3, 7)
    with speaking(language):
        sheets, key = (document(worksheet, part, form, ADDRESS) for part in ("sheets", "key"))
    assert tables(sheets, form) == tables(key, form) and len(set(tables(key, form))) == 24
    seeds = dict.fromkeys(re.findall(rf"{ADDRESS}practice\?seed=(\w+)&(?:amp;)?solution=1", key))
    assert list(seeds) == [str(item.exercise.seed) for variant in (1, 2, 3) for item in worksheet.items(variant)]
    assert "http" not in sheets and not any(seed in sheets for seed in seeds)


@pytest.mark.parametrize("level", [1, 2, 3])
def test_the_printed_answer_is_scikit_learns_on_the_printed_table(level):
    worksheet = Worksheet(TOPICS[2:8], level, 4, 1)
    for item in (item for variant in range(1, 5) for item in worksheet.items(variant)):
        sides = [cells for _, cells in item.table.rows]
        if item.table.sides:
            half = len(sides[0]) // 2
            sides = [[list(map(int, row[part])) for row in sides] for part in (slice(half), slice(half, None))]
        average, metric = item.exercise.figure.split(".")
        scores = precision_recall_fscore_support(*sides, average=average, zero_division=item.exercise.zero_division)
        expected = scores[("precision", "recall", "f1").index(metric)]
        fraction, _, decimal = item.answer.split()
        assert float(Fraction(fraction)) == pytest.approx(expected) and decimal == f"{expected:.2f}"


def test_a_printed_set_number_keeps_its_exercises():
    (item,) = Worksheet(["macro"], 2, 1, 7).items(3)
    assert item.exercise.seed == 16883 and Exercise(16883).topic == "macro"
    assert Worksheet(TOPICS[:8], 2, 30, 7).items(3)[3].exercise.seed == 16883


def samples_printed(item):
    """y_true and y_pred, from nothing but what a student reads."""
    table, names = item.table, item.exercise.label_names
    if item.exercise.topic == "sets":
        sets = [[cell.strip("{}").split(", ") for cell in cells] for _, cells in table.rows]
        return [[[int(name in pair[side]) for name in names] for pair in sets] for side in (0, 1)]
    counts = [list(map(int, cells)) for _, cells in table.rows]
    if item.exercise.topic == "table":
        assert table.columns == ["TP", "FP", "FN"]
        return samples_of_table(counts)
    rows = "true" if table.rows[0][0].startswith("true") else "pred"
    assert f"Rows are the {rows}" in item.exercise.story
    return samples_of_matrix(counts, rows)


@pytest.mark.parametrize("level", [1, 2, 3])
def test_the_answer_to_a_matrix_a_table_or_sets_is_scikit_learns(level):
    worksheet = Worksheet(["matrix", "table", "sets"], level, 12, 123456)
    for item in (item for variant in range(1, 13) for item in worksheet.items(variant)):
        line, metric = item.exercise.figure.split(".")
        line, _, column = line.partition(":")
        scores = precision_recall_fscore_support(*samples_printed(item), average=None if column else line)
        expected = scores[("precision", "recall", "f1").index(metric)]
        expected = expected[int(column)] if column else expected
        assert float(item.derivation.exact) == pytest.approx(expected) and item.answer.endswith(f" {expected:.2f}")
