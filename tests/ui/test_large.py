import json
import re

import numpy as np
import pytest
from sklearn.metrics import classification_report, confusion_matrix, f1_score, multilabel_confusion_matrix

import avglens
from avglens.metrics import Dataset
from avglens.ui.state.memory import Resources
from tests.visitor import Visitor

RNG = np.random.default_rng(0)
TRUE = RNG.random((400, 25)) < np.linspace(0.02, 0.4, 25)
PRED = TRUE ^ (RNG.random(TRUE.shape) < 0.1)
NAMES = [f"<tag {number}>" for number in range(25)]


def large_board(**fields):
    true, pred = (["".join(map(str, row)) for row in grid.astype(int)] for grid in (TRUE, PRED))
    board = {"format": 1, "kind": "multilabel", "names": NAMES, "true": true, "pred": pred, "show": "macro.f1"}
    return json.dumps(board | fields).encode()


def large_visitor(**fields):
    return Visitor().upload("open_board", files={"board.json": large_board(**fields)})


def column(visitor, pattern):
    return {figure: text for figure, text in visitor.figures.items() if re.fullmatch(pattern, figure)}


def test_the_report_sorts_and_pages_through_every_label():
    visitor = large_visitor().do("sort_labels", "f1")
    seen = {}
    for page in range(3):
        seen |= column(visitor.do("turn_page", "label", page), r"label:.*\.f1")
    expected = classification_report(TRUE, PRED, target_names=NAMES, output_dict=True)
    assert seen == {f"label:{name}.f1": f"{expected[name]['f1-score']:.2f}" for name in NAMES}
    assert list(seen.values()) == sorted(seen.values())
    assert "<tag" not in visitor.html


def test_every_figure_can_be_picked():
    visitor = large_visitor(more=True, zero_division="nan").do("show_wrong_rows", 24)
    for figure in [one for one in visitor.figures if ":" not in one or "24" in one]:
        assert visitor.do("pick", figure).reply["figure"]["view"]["id"] == figure
        assert "Wrong rows of <tag 24>" in visitor.text


def test_a_large_result_leads_with_its_findings():
    visitor = large_visitor(show="weighted.recall")
    found = avglens.findings(avglens.explain(TRUE, PRED, target_names=NAMES), "weighted.recall")
    assert found and " ".join(found) in visitor.text.partition("Working")[0]
    assert found[0] not in visitor.do("set_hide", True).text


def test_a_labels_wrong_rows_are_ranked_by_what_they_cost_over_all_labels():
    visitor = large_visitor().do("show_wrong_rows", 0)
    wrong, gains = np.flatnonzero(TRUE[:, 0] != PRED[:, 0]), {}
    for row in wrong:
        mended = PRED.copy()
        mended[row] = TRUE[row]
        gains[row + 1] = f1_score(TRUE, mended, average="macro") - f1_score(TRUE, PRED, average="macro")
    shown = re.findall(r'"row">sample (\d+)<.*?<td>([\d.]+)</td>', visitor.html, re.S)
    assert [int(row) for row, _ in shown] == sorted(gains, key=gains.get, reverse=True)[:8]
    assert [float(cost) for _, cost in shown] == pytest.approx([gains[int(row)] for row, _ in shown], rel=0.006)
    assert f"of {len(wrong)}" in visitor.text


def test_counts_saved_as_made_up_rows_open_as_a_table():
    visitor = large_visitor(rows_known=False)
    counts = multilabel_confusion_matrix(TRUE, PRED).reshape(-1, 4)[:, [3, 1, 2]]
    assert (visitor.board.kind, visitor.board.names) == ("counts", tuple(NAMES))
    assert np.array_equal(visitor.board.counts, counts)


@pytest.mark.parametrize("classes", [4, 60])
def test_multiclass_data_of_any_size_shows_its_matrix(classes):
    true, pred = np.random.default_rng(classes).integers(0, classes, (2, 3_000))
    visitor = Visitor(resources=Resources(start_data=Dataset(true, pred, tuple(range(classes)))))
    table = visitor.html.partition('id="confusion"')[2].partition("</table>")[0]
    heads = [name for name in re.findall(r'"col"><span>(.*?)<', table) if name != "others"]
    cells = np.array(re.findall(r'data-twins="[^"]*">(\d+)<', table), int)
    cells = cells.reshape(int(len(cells) ** 0.5), -1)
    assert cells.sum() == 3_000
    assert np.array_equal(cells[: len(heads), : len(heads)], confusion_matrix(true, pred, labels=list(map(int, heads))))
    if classes == 4:
        assert visitor.figures.items() <= visitor.do("as_matrix").figures.items()
        assert visitor.board.kind == "matrix"


def test_two_large_models_are_compared_and_outlast_a_restart_and_saving():
    other = PRED.copy()
    other[:, 3] = TRUE[:, 3]
    second = large_board(pred=["".join(map(str, row)) for row in other.astype(int)])
    visitor = large_visitor().go("compare").do("compare_tool", "models").do("keep_model")
    visitor.upload("open_board", files={"second.json": second}).go("compare")
    lead = f1_score(TRUE, other, average="macro") - f1_score(TRUE, PRED, average="macro")
    sentence = f"Its lead of {lead:.2g} comes most from <tag 3> (+{lead:.2g})."
    assert sentence in visitor.text and "same truth" not in visitor.text
    assert sentence in visitor.restart_server().go("compare").text
    saved = visitor.do("save_board").effect("download")["text"].encode()
    reopened = Visitor("?tool=models", "compare").upload("open_board", files={"both.json": saved})
    assert sentence in reopened.text
    unlike = large_board(true=["".join(map(str, row)) for row in other.astype(int)])
    assert "same truth" in visitor.upload("open_board", files={"third.json": unlike}).text


def test_when_the_data_has_gone_the_visitor_is_told_and_gets_their_board_back():
    visitor = Visitor().do("set_cell", "pred:0:0", True)
    board = visitor.board
    visitor.upload("open_board", files={"board.json": large_board()}).restart_server().files.clear()
    assert "no longer" in visitor.do("sort_labels", "f1").errors[0]
    assert visitor.board == board


def test_large_data_returns_after_a_switch_of_kind_or_an_undo_and_is_saved_with_its_weights():
    visitor = large_visitor(sample_weight=[1, 2] * 200)
    figures = visitor.figures
    assert visitor.do("set_kind", "multiclass").do("set_kind", "multilabel").figures == figures
    assert visitor.upload("open_board", files={"board.json": large_board()}).figures != figures
    assert visitor.do("undo").figures == figures
    assert json.loads(visitor.do("save_board").effect("download")["text"])["sample_weight"] == [1, 2] * 200


def test_the_size_is_that_of_the_data_whichever_labels_are_reported():
    classes = np.arange(100) % 10
    resources = Resources(start_data=Dataset(classes, classes, tuple(range(10))), start_options={"labels": (1, 2, 3)})
    assert "100 samples and 10 classes" in Visitor(resources=resources).text
