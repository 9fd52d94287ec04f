"""The whole solution, in each of its forms."""

import re

import numpy as np
import pytest
from bs4 import BeautifulSoup
from sklearn.metrics import classification_report

from avglens import explain, explain_counts, explain_matrix
from avglens.locales import speaking
from avglens.teaching.worksheets import Solution, solution_document
from tests.random_data import PHOTOS, random_case
from tests.teaching.test_latex import compile_tex

MATRIX = [[8, 10, 1], [5, 60, 50], [3, 30, 200]]


def page(report):
    return BeautifulSoup(solution_document(report, "html"), "html.parser")


def numbers(table):
    return [[cell.text for cell in row.find_all("td")] for row in table.find_all("tr")[1:]]


@pytest.mark.parametrize("seed", range(30))
def test_the_workings_end_in_scikit_learns_numbers_in_its_order(seed):
    true, pred, options = random_case(seed)
    lines = classification_report(true, pred, **options).splitlines()[1:]
    printed = [float(number) for line in lines for number in line[13:].split()]
    document = page(explain(true, pred, **options))
    worked = [float(article.find("strong").text) for article in document.find_all("article")]
    in_table = [float(cell) for row in numbers(document.find_all("table")[-1]) for cell in row if cell]
    assert worked == pytest.approx(printed, nan_ok=True) and in_table == pytest.approx(printed, nan_ok=True)


def test_it_holds_the_data_and_needs_nothing_else():
    text = solution_document(explain(*PHOTOS, target_names=["<script>", "a|b", "c", "d"]), "html")
    true, pred, by_label, *_ = map(numbers, BeautifulSoup(text, "html.parser").find_all("table"))
    assert np.array([true, pred], int).tolist() == list(PHOTOS) and by_label[0] == ["1", "0", "2", "0"]
    assert not re.search(r"<script|src=|https?:|@import", text)


def test_a_matrix_is_printed_as_it_was_written_and_a_table_has_no_tn_that_was_not_given():
    table = page(explain_matrix(MATRIX, rows="pred")).find("table")
    assert np.array(numbers(table), int).tolist() == MATRIX and "Rows are predicted" in table.text
    solution = Solution(explain_counts([10, 4], [2, 1], [3, 6]))
    assert not solution.data and [each.columns for each in solution.counts] == [["TP", "FP", "FN"]]
    assert [line.heading for line in solution.lines] == ["0", "1", "micro avg", "macro avg", "weighted avg"]


def test_large_data_says_what_it_leaves_out():
    true = np.arange(3_000) % 300
    solution = Solution(explain(true, np.roll(true, 1)))
    assert not solution.data and len(solution.lines) == 50 + 3
    assert "too large to print" in solution.about and "first 50 of 300" in solution.about


def test_markdown_keeps_names_as_text():
    text = solution_document(explain(*PHOTOS, target_names=["<b>", "a|b", "*c*", "d"]), "md")
    assert text.count("\n### ") == 32 and "<b>" not in text and "a|b" not in text and "*c*" not in text


@pytest.mark.parametrize(
    ("names", "language"), [("$5 [a]_&% α", "en"), ("猫 Łódź b", "en"), ("Łódź a b", "en"), ("a b c", "zh")]
)
def test_the_latex_compiles(names, language, tmp_path):
    report = explain_matrix(MATRIX, target_names=names.split())
    with speaking(language):
        source = solution_document(report, "tex")
    assert compile_tex(source, tmp_path) > 1
