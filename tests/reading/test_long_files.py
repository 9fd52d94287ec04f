"""Files that are read in several parts: what comes late counts as much as what comes first."""

import numpy as np
import pytest

from avglens.reading import Question
from tests.reading.oracle import read

ROWS = 24_000
PAD = "x" * 60


def csv(header, *columns, end="\n"):
    return end.join([header, *map(",".join, zip(*columns, strict=True)), ""]).encode()


def classes(seed, count=5):
    return [f"{PAD}{number}" for number in np.random.default_rng(seed).integers(count, size=ROWS)]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_column_may_be_repetitive_at_first_and_varied_later(end):
    true, pred = classes(0)[:10_000] + classes(1, 9_000)[10_000:], classes(2)
    data = read(b"\xef\xbb\xbf" + csv("y_true,y_pred", true, [f"{one} " for one in pred], end=end))
    assert data.y_true.tolist() == true and data.y_pred.tolist() == pred


@pytest.mark.parametrize("stem", ["img", "图", PAD * 10])
def test_one_repeated_id_among_many_is_found(stem):
    ids = [f"{stem}{row}" if row % 1_000 == 7 else f"a{row}" for row in range(ROWS)]
    assert read(csv("id,y_true,y_pred", ids, classes(0), classes(1))).ids == ids
    with pytest.raises(Question, match=r"several rows \(1,"):
        read(csv("id,y_true,y_pred", [*ids[:-1], ids[7] + " "], classes(0), classes(1)))


@pytest.mark.parametrize("write", ["|".join, lambda labels: f'"{labels}"'])
def test_label_lists_that_never_repeat(write):
    true, pred = np.random.default_rng(0).random((2, ROWS, 20)) < 0.4
    true[:, 0], true[:-1, -1], pred[:, -1] = True, False, False  # one label occurs in the last row alone
    true[-1, -1] = True
    names = np.array([f"tag{at:02}" for at in range(20)])
    data = read(csv("y_true,y_pred", *([write(names[row].tolist()) for row in side] for side in (true, pred))))
    assert np.array_equal(data.y_true, true) and np.array_equal(data.y_pred, pred)


def test_a_second_separator_in_the_last_row_is_asked_about():
    lists = [f"a{row % 200}|b{row // 200}|a{row % 7}" for row in range(ROWS)]
    with pytest.raises(Question) as asked:
        read(csv("y_true,y_pred", [*lists[:-1], "a1;b2"], lists))
    assert asked.value.choice.keyword == "list_separator"


def test_lists_of_numbers_may_end_in_a_word():
    lists = [f'"[{row % 200}, {200 + row // 200}]"' for row in range(ROWS)]
    data = read(csv("y_true,y_pred", [*lists[:-1], "\"['7', 'other']\""], lists), sequences=False)
    assert len(data.dataset.classes) == 321 and data.explain()["label:7.recall"].value == 120 / 121


@pytest.mark.parametrize("longest", [9, 900])
def test_long_files_meet_by_id_in_any_order(longest):
    ids, true, pred = np.array([f"n{row}" for row in range(ROWS)], object), classes(0), np.array(classes(1))
    ids[5], order = "n" * longest, np.random.default_rng(0).permutation(np.arange(1, ROWS))
    files = [csv("id,y_true", ids, true), csv("id,y_pred", [*ids[order], "stranger"], [*pred[order], pred[0]])]
    data = read(files, unmatched="drop")
    assert (data.ids, data.y_true.tolist(), data.y_pred.tolist()) == (ids[1:].tolist(), true[1:], pred[1:].tolist())


@pytest.mark.parametrize("odd", [("0", "1"), (" ", "7"), ("", "10"), ("", "é")])
def test_cells_of_one_byte(odd):
    true = [*odd, *map(str, np.random.default_rng(0).choice([0, 1, 9], ROWS - 2))]
    data = read(csv("y_true,y_pred,note", true, ["1"] * ROWS, classes(0)), empty_cells="drop")
    assert list(map(str, data.y_true.tolist())) == [cell for cell in true if cell.strip()]
