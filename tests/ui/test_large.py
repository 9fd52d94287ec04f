import json
import re

import numpy as np
import pytest
from sklearn.metrics import classification_report

import avglens
from avglens.teaching.breakdown import label_contributions, ranked_rows, score_bands
from tests.random_data import random_case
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


@pytest.mark.parametrize("seed", range(40))
def test_the_labels_contributions_add_up_to_the_figure(seed):
    y_true, y_pred, options = random_case(seed)
    report = avglens.explain(y_true, y_pred, beta=2, **options)
    for figure in (f"{row}.{metric}" for row in report.averages for metric in ("precision", "fbeta", "support")):
        if (derivation := report[figure]).exact is not None:
            filled = 0 if derivation.grouping == "label" else derivation.fill_share
            assert sum(label_contributions(derivation).values()) + filled == pytest.approx(derivation.value)


@pytest.mark.parametrize("metric", ["recall", "f1"])
def test_score_bands_count_every_sample_once(metric):
    report = avglens.explain(TRUE, PRED)
    bands = dict(score_bands(report[f"samples.{metric}"]))
    assert sum(bands.values()) == len(TRUE)
    assert bands["1"] == sum(report[f"sample:{row}.{metric}"].exact == 1 for row in range(len(TRUE)))


def test_the_worst_rows_come_first():
    report = avglens.explain(TRUE, PRED)
    scores = [report[f"sample:{row}.f1"].value for row in ranked_rows(report, report["samples.f1"], range(10), "worst")]
    assert scores == sorted(scores)
    missed = TRUE[:, 24] & ~PRED[:, 24]
    assert missed[ranked_rows(report, report["label:24.recall"], range(10), "worst")[: missed.sum()]].all()


def test_the_report_sorts_and_pages_through_every_label():
    visitor = large_visitor().do("sort_labels", "f1")
    seen = {}
    for page in range(3):
        seen |= column(visitor.do("turn_page", "label", page), r"label:.*\.f1")
    expected = classification_report(TRUE, PRED, target_names=NAMES, output_dict=True)
    assert seen == {f"label:{name}.f1": f"{expected[name]['f1-score']:.2f}" for name in NAMES}
    assert list(seen.values()) == sorted(seen.values())
    assert "<tag" not in visitor.html and len(visitor.plots) == 3


def test_every_figure_can_be_picked_and_a_picked_sample_stays_in_view():
    visitor = large_visitor(more=True, zero_division="nan")
    for figure in [one for one in visitor.figures if ":" not in one or "24" in one]:
        assert visitor.do("pick", figure).reply["figure"]["view"]["id"] == figure
    rows = list(column(visitor.do("turn_page", "row", 3), r"sample:.*\.f1"))
    assert list(column(visitor.do("pick", rows[2]), r"sample:.*\.f1")) == rows


def test_counts_alone_show_no_made_up_rows():
    visitor = large_visitor(rows_known=False)
    assert "macro.f1" in visitor.figures
    assert not column(visitor, r"sample.*|.*\.tn")
    assert "TP" not in repr(visitor.reply["figure"]["layers"])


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
