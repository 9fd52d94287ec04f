"""What spreadsheets and pandas add to a table."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook

from avglens import InputError
from avglens.reading import Question
from tests.reading.oracle import agrees, answers_reach, read

random = np.random.default_rng(2)
TRUE, PRED = random.integers(2, size=(2, 20)).tolist()
GRIDS = random.integers(2, size=(2, 20, 3))
ROWS = [["id", "actual", "predicted"], *zip(range(20), TRUE, PRED, strict=True)]


def written(write):
    write(stream := io.BytesIO())
    return stream.getvalue()


def workbook(merged=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for area in merged:
            sheet.merge_cells(area)
    return written(book.save)


@pytest.mark.parametrize(
    "write",
    [
        lambda frame: frame.to_csv().encode(),
        lambda frame: frame.rename_axis("id").to_csv().encode(),
        lambda frame: frame.swaplevel(axis=1).sort_index(axis=1).to_csv(index=False).encode(),
        lambda frame: written(frame.to_excel),
        lambda frame: written(frame.to_parquet),
        pd.DataFrame.to_string,
    ],
)
def test_two_header_rows(write):
    true, pred = (pd.DataFrame(grid, columns=["sky", "dog", "sea"]) for grid in GRIDS)
    assert agrees(read(write(pd.concat({"y_true": true, "y_pred": pred}, axis=1))), *GRIDS)


def test_a_sheet_for_each_side():
    truth, said = ([["id", "label"], *list(enumerate(side))[::step]] for side, step in ((TRUE, 1), (PRED, -1)))
    data = read(workbook(Notes=[["hello"]], Predictions=said, Truth=truth))
    assert agrees(data, TRUE, PRED)
    assert data.taken == "Truth: column label of Truth. Predictions: column label of Predictions."


def test_a_cell_that_is_merged_down_stands_for_each_row():
    rows = [["actual", "predicted"], ["a", "a"], [None, "b"], ["b", "b"], [None, "a"], [None, "b"]]
    assert agrees(read(workbook(["A2:A3", "A4:A6"], data=rows)), [*"aabbb"], [*"abbab"])


def test_a_cell_that_is_merged_across_is_asked_about():
    book = workbook(["A2:B2"], data=[["actual", "predicted"], ["a"], ["a", "b"], ["b", "b"]])
    with pytest.raises(Question, match="merged across columns: A2:B2"):
        read(book)
    assert agrees(read(book, merged_cells="each"), [*"aab"], [*"abb"])
    assert agrees(read(book, merged_cells="first", empty_cells="drop"), [*"ab"], [*"bb"])


@pytest.mark.parametrize(
    "end",
    [
        [["Grand Total", sum(TRUE), sum(PRED)]],
        [[None, sum(TRUE), sum(PRED)]],
        [["Summe", sum(TRUE), sum(PRED)]],
        [[], ["Total", "=SUM(B2:B21)", "=SUM(C2:C21)"], ["Accuracy", 0.5]],
        [[20, 1, "#DIV/0!"]],
    ],
)
def test_totals_and_errors_are_no_samples(end):
    assert answers_reach(workbook(data=ROWS + end), TRUE, PRED)


def test_a_total_among_the_rows_and_a_formula_without_a_value_are_named():
    with pytest.raises(InputError, match="row 1 is a row of totals"):
        read(workbook(data=[ROWS[0], ["Total", sum(TRUE), sum(PRED)], *ROWS[1:]]))
    with pytest.raises(InputError, match="formula whose result was not saved"):
        read(workbook(data=[["actual", "predicted"], *([label, "=1-1"] for label in TRUE)]))


def test_a_row_that_lost_a_cell_is_named():
    with pytest.raises(InputError, match="row 3: there are 4 cells"):
        read(b"id,text,label,pred,note\n1,x,a,a,ok\n2,b,a,ok\n3,z,a,b,ok\n4,w,b,b,ok\n")


def test_columns_that_mark_each_outcome_are_no_counts():
    marks = [[t, p, t * p, (1 - t) * p, t * (1 - p)] for t, p in zip(TRUE, PRED, strict=True)]
    totals = [None, None, *np.sum(marks, axis=0)[2:].tolist()]
    assert answers_reach(workbook(data=[["actual", "predicted", "TP", "FP", "FN"], *marks, totals]), TRUE, PRED)


def test_one_repeated_id_does_not_make_the_data_multilabel():
    lines = [[f"{row},{label}\n" for row, label in enumerate(side)] for side in (TRUE, PRED)]
    files = ["".join(["id,label\n", *lines[0]]).encode(), "".join(["id,label\n", *lines[1], "3,2\n"]).encode()]
    with pytest.raises(Question, match="such as 3"):
        read(files)
    assert agrees(read(files, layout="samples", repeated_ids="first"), TRUE, PRED)


@pytest.mark.parametrize("text", ["x" * 200_000, "y_true = [1]\nTP=3 FP=1 FN=2\n...", "true: a, pred: b"], ids=len)
def test_free_text_may_say_anything(text):
    frame = pd.DataFrame({"review": [f"{text} {row}" for row in range(20)], "label": TRUE, "predicted": PRED})
    assert agrees(read(frame.to_csv(index=False).encode()), TRUE, PRED)


@pytest.mark.parametrize("rows", [400, 300_000])
def test_the_last_row_counts_as_much_as_the_first(rows):
    text = "y_true,y_pred\n" + "a,a\nb,a\n" * (rows // 2)
    assert read((text + "a|b,b\n").encode()).dataset.multilabel
    with pytest.raises(InputError, match=f"line {rows + 2}: a quotation mark"):
        read((text + 'a,"b\nb,b\n').encode())


@pytest.mark.parametrize("order", [slice(None, None, -1), random.permutation(20)])
def test_parquet_keeps_its_index(order):
    frames = pd.DataFrame({"label": TRUE}), pd.DataFrame({"label": PRED}).iloc[order]
    files = [written(frame.to_parquet) for frame in frames]
    with pytest.raises(Question, match="different indexes"):
        read(files)
    assert agrees(read(files, join="id"), TRUE, PRED)


def test_stray_quotes_in_a_tsv_do_not_join_its_rows():
    assert agrees(read(b'text\ttrue\tpred\n"hi\ta\ta\nso\tb\ta\n5"\tb\tb\n'), [*"abb"], [*"aab"])


@pytest.mark.parametrize("end", ["60,60", "a,#NV", "a,#N/D", "a,Err:502", "a,#¡DIV/0!"])
def test_a_count_or_an_error_among_words_is_no_class(end):
    with pytest.raises(Question):
        read(text := f"true,pred\na,a\nb,a\nb,b\n{end}\n".encode())
    assert answers_reach(text, [*"abb"], [*"aab"])


@pytest.mark.parametrize("end", ["b,10", "b,10,"])
def test_a_matrix_that_is_cut_off_is_refused(end):
    with pytest.raises(InputError, match="cut off"):
        read(f"true\\pred,a,b\na,40,20\n{end}".encode())


def test_a_log_that_is_cut_off_is_asked_about():
    with pytest.raises(Question, match="cut off"):
        read(b"Predicted: fox, Actual: fox\nPredicted: dog, Actual: dog\nPredicted: dog, Actual: fo")


def test_a_first_zero_in_two_boxes_may_be_a_header():
    boxes = [pd.Series(side).to_csv(index=False) for side in (TRUE, PRED)]
    with pytest.raises(Question, match="pandas"):
        read(boxes)
    assert agrees(read(boxes, header=True), TRUE, PRED)


def test_importing_leaves_the_csv_module_alone():
    assert csv.field_size_limit() == 131_072
