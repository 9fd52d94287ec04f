"""The confusion matrix and the table of counts, as boards."""

import json
import random
import re

import numpy as np
import pytest
from sklearn.metrics import classification_report

import avglens
from avglens.ui.pages.compare.settings import TOOLS
from tests.random_data import samples_of
from tests.visitor import Visitor

MAIL = "?matrix=8,10,1;5,60,50;3,30,200&matrix_rows=pred&name=urgent&name=normal&name=spam"
TABLE = "?tp=10,4&fp=2,1&fn=3,6"


def on_screen(visitor):
    cells = re.findall(r'data-count="(\d+):\d+" value="(.*?)"', visitor.html)
    return [[float(text) for at, text in cells if at == row] for row in dict.fromkeys(at for at, _ in cells)]


def cell(visitor, row, column):
    return re.search(rf'id="([^"]*)" data-count="{row}:{column}"', visitor.html)[1]


def lit(visitor, kind):
    """The counts that take that outcome's colour."""
    wanted = set(visitor.reply["figure"]["view"]["roles"][kind].replace(".", "").split(","))
    cells = re.findall(r'class="cell count (.*?)".*?value="(.*?)"', visitor.html)
    return [int(count) for classes, count in cells if wanted & set(classes.split())]


def test_a_pasted_matrix_keeps_its_order_and_direction_and_fits_a_link():
    text = "predicted\\true,urgent,normal,spam\nurgent,8,10,1\nnormal,5,60,50\nspam,3,30,200"
    visitor = Visitor(page="data").paste(text).wait().go("explore")
    assert visitor.board.changed(private=False, origin=None) == Visitor(MAIL).board
    assert visitor.figures["macro.precision"] == "0.60"
    assert "matrix=8,10,1;5,60,50;3,30,200" in visitor.do("toggle_drawer", "share").html


@pytest.mark.parametrize("turned", [False, True])
def test_a_figure_lights_its_cells_whichever_way_the_matrix_runs(turned):
    visitor = Visitor(f"{MAIL}&show=label:urgent.f1")
    if turned:
        assert visitor.figures == visitor.do("turn_matrix").figures
        assert on_screen(visitor)[0] == [8, 5, 3]
    assert [lit(visitor, kind) for kind in ("tp", "fp", "fn")] == [[8], [10, 1], [5, 3]]
    assert sum(lit(visitor.do("pick", "label:urgent.tn"), "tn")) == 340
    tables = [re.findall(r">(\d+)</button>", table) for table in visitor.html.split('two-by-two"')[1:]]
    assert tables[0] == (["8", "8", "11", "340"] if turned else ["8", "11", "8", "340"])
    assert tables[3] == ["268", "99", "99", "635"]


@pytest.mark.parametrize("seed", range(12))
def test_after_any_edits_the_report_is_that_of_the_matrix_on_screen(seed):
    rng, visitor = random.Random(seed), Visitor(MAIL)
    for _ in range(14):
        size = len(visitor.board.names)
        place = cell(visitor, rng.randrange(size), rng.randrange(size))
        typing = [(action, place, rng.choice(["0", "7", "12", "2.5", ""])) for action in ("type_count", "set_count")]
        others = [("add_label",), ("remove_label", rng.randrange(size)), ("turn_matrix",), ("swap",), ("undo",)]
        others += [("randomise",), ("paste_counts", place, "1\t2\n3\t4\n"), ("move_sample", 0, 1, 1, 1)]
        visitor.do(*rng.choice(typing * 2 + others))
        matrix = np.array(on_screen(visitor))
        true, pred, weights = samples_of(matrix.T if "rows are predicted" in visitor.html else matrix)
        if len(true):
            expected = classification_report(true, pred, sample_weight=weights, output_dict=True, zero_division=0)
            assert visitor.figures["macro.recall"] == f"{expected['macro avg']['recall']:.2f}"
            assert visitor.figures["weighted.f1"] == f"{expected['weighted avg']['f1-score']:.2f}"
        assert Visitor(visitor.reply["link"]).board == visitor.board


def test_the_keystrokes_of_one_count_are_one_step_of_undo():
    visitor = Visitor(TABLE)
    place = cell(visitor, 0, 1)
    visitor.do_at_once(*(("type_count", place, text) for text in ("", "1", "1/", "1/2")), ("set_count", place, "1/2"))
    assert not visitor.errors and on_screen(visitor)[0] == [10, 0.5, 3]
    assert on_screen(visitor.do("type_count", place, "9").do("undo"))[0] == [10, 0.5, 3]
    assert on_screen(visitor.do("undo"))[0] == [10, 2, 3]


@pytest.mark.parametrize(("text", "cause"), [("x", "not a number"), ("-1", "A count is 0"), ("1,000", "could be 1000")])
def test_a_bad_count_is_refused_and_changes_nothing(text, cause):
    visitor = Visitor(TABLE)
    place = cell(visitor, 0, 0)
    visitor.do_at_once(*(("type_count", place, text[:end]) for end in range(1, len(text) + 1)))
    assert cause in visitor.do("set_count", place, text).errors[0]
    assert visitor.board == visitor.do("redo").board == Visitor(TABLE).board


def test_a_count_typed_offline_goes_to_the_cell_that_was_on_screen():
    visitor = Visitor(MAIL)
    visitor.do_at_once(("remove_label", 0), ("turn_matrix",), ("set_count", cell(visitor, 1, 2), "51"))
    assert on_screen(visitor) == [[60, 30], [51, 200]]


@pytest.mark.parametrize(
    "text",
    [
        "1\t2\t3\t4\r\n5\t6\t7\t8\r\n9\t\t1\t2\r\n3\t4\t5\t6\r\n",
        "1,2,3,4\n5,6,7,8\n9,0,1,2\n3,4,5,6",
        "1,2,3,4 / 5,6,7,8 / 9,0,1,2 / 3,4,5,6",
        "1 2 3 4; 5 6 7 8; 9 0 1 2; 3 4 5 6",
        "1;2;3;4\n5;6;7;8\n9;0;1;2\n3;4;5;6\n",
        "[[1, 2, 3, 4], [5, 6, 7, 8], [9, 0, 1, 2], [3, 4, 5, 6]]",
        "[[1 2 3 4]\n [5 6 7 8]\n [9 0 1 2]\n [3 4 5 6]]",
        "array([[1, 2, 3, 4],\n       [5, 6, 7, 8],\n       [9, 0, 1, 2],\n       [3, 4, 5, 6]])",
        "\ta\tb\tc\td\na\t1\t2\t3\t4\nb\t5\t6\t7\t8\nc\t9\t0\t1\t2\nd\t3\t4\t5\t6\n",
        "\t0\t1\t2\t3\n0\t1\t2\t3\t4\n1\t5\t6\t7\t8\n2\t9\t0\t1\t2\n3\t3\t4\t5\t6\n",
    ],
)
def test_a_pasted_block_fills_the_matrix(text):
    visitor = Visitor(MAIL)
    visitor.do("paste_counts", cell(visitor, 0, 0), text)
    assert on_screen(visitor) == [[1, 2, 3, 4], [5, 6, 7, 8], [9, 0, 1, 2], [3, 4, 5, 6]]
    assert visitor.board.matrix_rows == "pred" and visitor.do("undo").board == Visitor(MAIL).board


def test_a_pasted_block_fills_the_table_from_its_cell_and_adds_tn():
    visitor = Visitor(TABLE)
    visitor.do("paste_counts", cell(visitor, 1, 2), "7\t80\n1\t90\n")
    assert on_screen(visitor) == [[10, 2, 3, 0], [4, 1, 7, 80], [0, 0, 1, 90]]
    assert "past the TN" in visitor.do("paste_counts", cell(visitor, 0, 2), "1\t2\t3").errors[0]
    assert "not a block" in visitor.do("paste_counts", cell(visitor, 0, 0), "some words\nand more").errors[-1]


@pytest.mark.parametrize("link", [MAIL, f"{TABLE}&tn=5,9&labels=1&digits=3", "?matrix=1.5,0;2,3&matrix2=1,0.5;0,5"])
def test_a_board_of_counts_is_saved_and_read_back(link):
    visitor = Visitor(link)
    text = visitor.do("save_board").effect("download")["text"]
    opened = Visitor().upload("open_board", files={"board.json": text.encode()})
    assert json.loads(text)["format"] == 2 and opened.board.changed(private=False) == visitor.board
    assert avglens.read_text(text).explain().to_text() == visitor.board.report(visitor.board.dataset()).to_text()


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("matrix=1,2;3", "one row and one column"),
        ("matrix=1", "2 to 20 classes"),
        ("matrix=1,-2;3,4", "A count is 0"),
        ("matrix=1,nan;3,4", "A count is 0"),
        ("matrix=1,2;3,4&name=a", "given 1 times"),
        ("matrix=1,2;3,4&sample_weight=1,2", "weighted counts"),
        ("matrix=1,2;3,4&tp=1", "more than one kind"),
        ("tp=1,2&fp=1,2", "fn is missing"),
        ("tp=1,2&fp=1&fn=1,2", "one count for each label"),
    ],
)
def test_a_broken_link_names_its_cause(link, cause):
    assert cause in Visitor(f"?{link}").errors[0]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    "link", [MAIL, TABLE, "?matrix=0,0;0,0", "?matrix=0.5,0;0,0.25&labels=1", "?tp=0&fp=0&fn=0&tn=0&zero_division=nan"]
)
def test_every_figure_and_tool_works_on_counts(link, language):
    visitor = Visitor(f"{link}&more=1&lang={language}")
    for figure in list(visitor.figures):
        assert visitor.do("pick", figure).do("export_working", "python").reply["figure"]["view"]["id"] == figure
    visitor.go("compare").do("second_model", True)
    for figure in ("macro.f1", "micro.jaccard", "hamming_loss"):
        for tool in TOOLS:
            assert not visitor.do("select_figure", figure).do("compare_tool", tool).errors


def test_each_kind_of_board_is_kept_while_another_is_on_show():
    visitor = Visitor(TABLE).do("set_kind", "matrix").do("turn_matrix")
    matrix = visitor.board
    assert visitor.do("set_kind", "multilabel").do("set_kind", "counts").board == Visitor(TABLE).board
    assert visitor.do("set_kind", "matrix").board == matrix
