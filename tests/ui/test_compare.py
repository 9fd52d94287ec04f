import re

import numpy as np
import pytest

import avglens
from avglens.metrics import Dataset, Report
from avglens.ui.pages.compare.settings import TOOLS
from avglens.ui.state.memory import Resources
from tests.comparing.oracle import scikit_learn
from tests.random_data import PHOTOS
from tests.visitor import Visitor

AVERAGES = ("micro", "macro", "weighted", "samples")
FULL = ",".join(f"{number * 20_011:020b}" for number in range(50))


def compare(link="", **options):
    return Visitor(link, page="compare", **options)


def moves(visitor):
    found = re.findall(r'data-move="(\d+):(\d+)".*?<b>(.*?)</b>', visitor.html)
    return {(int(row), int(column)): float(text.replace("−", "-")) for row, column, text in found if text != "now"}


@pytest.mark.parametrize("metric", ["precision", "recall", "f1", "fbeta", "jaccard"])
def test_each_average_has_its_picture_and_scikit_learns_result(metric):
    visitor = compare().do("compare_more", True).do("select_figure", f"macro.{metric}")
    figures = [f"{average}.{metric}" for average in AVERAGES]
    assert visitor.figures == {figure: f"{scikit_learn(figure, *PHOTOS, {}):.2f}" for figure in figures}
    assert [plot["id"] for plot in visitor.plots if plot["id"]] == figures


def test_further_metrics_stay_away_until_asked_for():
    visitor = compare()
    assert "Jaccard" not in visitor.text
    visitor.do("compare_more", True).do("select_figure", "hamming_loss").do("compare_tool", "working")
    assert visitor.figures == {name: f"{scikit_learn(name, *PHOTOS, {}):.2f}" for name in ("accuracy", "hamming_loss")}
    assert 'data-working="hamming_loss"' in visitor.html
    assert "macro.f1" in visitor.do("compare_more", False).figures


def test_the_metric_carries_between_pages():
    visitor = Visitor().do("pick", "label:dog.precision").go("compare")
    assert "samples.precision" in visitor.figures
    assert visitor.do("select_figure", "micro.f1").go("explore").reply["figure"]["view"]["id"] == "micro.f1"


@pytest.mark.parametrize("figure", [f"{average}.f1" for average in AVERAGES])
def test_the_what_if_map_equals_scikit_learn(figure):
    shown = moves(compare(f"?tool=whatif&show={figure}"))
    assert len(shown) == 12
    for cell, move in shown.items():
        flipped = np.array(PHOTOS[1])
        flipped[cell] ^= 1
        expected = scikit_learn(figure, PHOTOS[0], flipped, {}) - scikit_learn(figure, *PHOTOS, {})
        assert move == pytest.approx(expected, abs=0.00051)


def test_the_multiclass_map_follows_classes_that_come_and_go():
    y_true, y_pred = [0, 0, 1], [0, 2, 1]
    visitor = compare("?kind=multiclass&true=0,0,1&pred=0,2,1&name=a&name=b&name=c&name=d&tool=whatif")
    assert "scikit-learn gives no samples average" in visitor.text
    assert len(moves(visitor)) == 9
    for (row, column), move in moves(visitor).items():
        after = scikit_learn("macro.f1", y_true, [*y_pred[:row], column, *y_pred[row + 1 :]], {})
        assert move == pytest.approx(after - scikit_learn("macro.f1", y_true, y_pred, {}), abs=0.00051)


def test_a_second_model_starts_level_and_the_example_changes_the_winner():
    visitor = compare("?tool=models").do("second_model", True)
    assert "Neither is ahead" in visitor.text
    assert "Only y_pred2 wins" in visitor.do("set_cell", "pred2:0:0", True).text
    assert "The winner depends" in visitor.do("load_two_models").text
    assert "1.00 against 0.00, with 33% of the weight" in visitor.text
    assert visitor.do("undo").board.pred2[0] == "1010"


def test_the_slider_repeats_rows_and_its_link_reopens_the_view():
    visitor = compare().do("compare_tool", "imbalance").do("repeat_label", "3").do("repeat_times", "9")
    y_true, y_pred = (grid[:1] * 9 + grid[1:] for grid in PHOTOS)
    expected = [f"{scikit_learn(f'{average}.recall', y_true, y_pred, {}):.2f}" for average in AVERAGES]
    for view in (visitor, compare(visitor.reply["link"])):
        assert re.findall(r"data-repeated>(.*?)<", view.html) == expected


def test_the_slider_starts_on_a_label_that_parts_the_averages():
    visitor = compare("?kind=multiclass&true=0,0,1,1,2&pred=0,1,1,1,2&tool=imbalance&times=100&show=macro.recall")
    assert re.findall(r"data-repeated>(.*?)<", visitor.html) == ["0.51", "0.83", "0.51"]
    assert "nothing moves" not in compare("?tool=imbalance").text


@pytest.mark.parametrize("link", ["tool=x", "times=0", "times=101", "repeat=4", "repeat=-1"])
def test_a_broken_parameter_is_named(link):
    assert link.partition("=")[0] in compare(f"?{link}").errors[0]


@pytest.mark.parametrize("tool", TOOLS)
def test_hidden_answers_show_nowhere_until_revealed(tool):
    visitor = compare(f"?hide=answers&tool={tool}").do("second_model", True).do("select_figure", "macro.f1")
    assert set(visitor.figures.values()) == {"?"}
    assert not re.search(r"0\.\d\d", visitor.text + str(visitor.reply["effects"]))
    assert visitor.do("compare_reveal").figures["macro.f1"] == "0.50"


def tour(visitor):
    for figure in ("macro.f1", "weighted.precision", "samples.recall", "accuracy"):
        visitor.do("select_figure", figure)
        for tool in TOOLS:
            assert not visitor.do("compare_tool", tool).errors
            assert visitor.figures
            assert "<b>x" not in visitor.html + str(visitor.plots)


@pytest.mark.parametrize(
    "link",
    [
        "true=00&pred=00&pred2=01&zero_division=nan",
        "true=10,01&pred=00,11&pred2=10,00&name=<b>x</b>&name=y&row=<b>x&row=&sample_weight=0,0.5&zero_division=1",
        "kind=multiclass&true=0&pred=0&pred2=0&digits=0",
        "kind=multiclass&true=0,1,1&pred=0,2,1&pred2=3,1,1&labels=2,1&zero_division=nan&lang=zh",
        pytest.param(f"true={FULL}&pred={FULL[::-1]}&pred2={FULL}", id="50x20"),
    ],
)
def test_every_tool_copes_with_awkward_boards(link):
    tour(compare(f"?{link}&more=1"))


@pytest.mark.parametrize(("multilabel", "rows_known"), [(True, True), (False, True), (True, False)])
def test_every_tool_copes_with_large_data(multilabel, rows_known):
    rng = np.random.default_rng(0)
    sides = rng.random((2, 900, 30)) < 0.2 if multilabel else rng.integers(0, 30, (2, 900))
    dataset = Dataset(*sides, tuple(range(30)))
    if not rows_known:
        dataset = avglens.explain_counts(*Report(dataset).tally.label_counts.T[:3]).dataset
    resources = Resources(start_data=dataset)
    visitor = Visitor(page="compare", resources=resources).do("compare_more", True).do("select_figure", "macro.f1")
    assert visitor.figures["macro.f1"] == f"{scikit_learn('macro.f1', *sides, {}):.2f}"
    assert "data-cell" not in visitor.html
    tour(visitor)


def test_the_other_macro_f1_is_a_note_that_its_link_opens():
    visitor = compare("?example=photos&show=macro.f1")
    assert "another macro F1?" in visitor.text and "F1 of the means" not in visitor.text
    assert "F1 of the means" in compare("?example=photos&tool=macro_f1").text


@pytest.mark.parametrize(("link", "tool"), [("?tp=1,2&fp=1,0&fn=0,1", "imbalance"), ("?matrix=0.5,0;0,0.5", "whatif")])
def test_a_tool_that_cannot_run_is_not_shown(link, tool):
    visitor = compare(f"{link}&tool={tool}")
    assert f"tool-{tool}" not in visitor.html and "panel-notes" in visitor.html
