"""The area picture, read back from what plotly is given."""

import re
from itertools import combinations

import numpy as np
import plotly.graph_objects as go
import pytest

import avglens
from avglens.plots.area import ALONE, BESIDE_OTHERS, LARGE, Area
from avglens.plots.picture import picture
from avglens.plots.placing import pixel_width
from avglens.teaching.naming import Names
from tests.comparing.oracle import figures_for, scikit_learn
from tests.random_data import random_case
from tests.visitor import Visitor


def filled_bars(figure):
    return figure["data"][1]


def uneven_counts(labels, seed=0):
    rng = np.random.default_rng(seed)
    supports = (rng.pareto(1, labels) * 20).astype(int)
    tp = rng.binomial(supports, rng.random(labels))
    names = [f"{'W' * rng.integers(1, 20)}{'猫' * (at % 3)}{at}" for at in range(labels)]
    return avglens.explain_counts(tp, rng.integers(0, 30, labels), supports - tp, target_names=names)


@pytest.mark.parametrize("seed", range(60))
def test_the_drawn_area_is_scikit_learns_figure(seed):
    y_true, y_pred, options = random_case(seed)
    report = avglens.explain(y_true, y_pred, beta=2, **options)
    for figure in figures_for(report, seed):
        drawn = picture(report[figure], Area(Names(report)))
        bars, expected = filled_bars(drawn), scikit_learn(figure, y_true, y_pred, options)
        assert np.dot(bars["width"], bars["y"]) == pytest.approx(np.nan_to_num(expected))
        assert np.allclose(bars["x"], np.cumsum(bars["width"]) - np.divide(bars["width"], 2))
        lines = [float(re.match(r"M0,(.*)H1", shape["path"])[1]) for shape in drawn["layout"]["shapes"]]
        assert lines == ([] if np.isnan(expected) else [pytest.approx(expected)])
    assert go.Figure(eval(re.sub(r"'(--[a-z-]+|transparent)'", "'red'", repr(drawn)))).data


@pytest.mark.parametrize("labels", [2, 7, 20, 21, 45, 300, 10_000])
def test_the_three_averages_are_the_same_bars_and_thin_ones_merge(labels):
    report = uneven_counts(labels)
    area = Area(Names(report), LARGE)
    shown = [area.bars.of(report[f"{average}.f1"]) for average in report.averages]
    assert len({tuple(tuple(bar.members) for bar in bars) for bars in shown}) == 1
    assert sorted(column for bar in shown[0] for column in bar.members) == list(range(labels))
    assert len(shown[0]) <= min(labels, 400)
    for average in report.averages:
        bars = filled_bars(picture(report[f"{average}.f1"], area))
        assert np.dot(bars["width"], bars["y"]) == pytest.approx(report[f"{average}.f1"].value, abs=1e-12)


@pytest.mark.parametrize("square", [ALONE, BESIDE_OTHERS, LARGE])
@pytest.mark.parametrize("labels", [2, 3, 5, 10, 20, 30, 200])
def test_names_stay_on_the_canvas_and_never_overlap(labels, square):
    report = uneven_counts(labels, seed=labels)
    for figure in ("micro.f1", "macro.recall", "weighted.precision", f"label:{report.options.names[1]}.f1", "macro.fp"):
        names = picture(report[figure], Area(Names(report), square))["data"][-1]
        is_upright = names.get("type") == "bar"
        halves = [6 if is_upright else pixel_width(text, 13) / 2 for text in names["text"]]
        boxes = list(zip(np.multiply(names["x"], square.across), names["y"], halves, strict=True))
        assert all(-square.left <= x - half and x + half <= square.across + square.after for x, _, half in boxes)
        assert all(y != v or abs(x - u) >= half + other for (x, y, half), (u, v, other) in combinations(boxes, 2))
        assert boxes or labels * 14 > square.across


def test_the_area_is_one_switch_away_on_the_grids_and_goes_into_the_link():
    visitor = Visitor("?example=photos").do("set_picture", "area")
    for page in visitor, Visitor(visitor.reply["link"]):
        assert filled_bars(page.reply["figure"]["view"]["overlay"])["y"] == pytest.approx([1 / 3, 1 / 3, 1, 0])
    assert len([plot for plot in visitor.go("compare").plots if "barmode" in plot["canvas"]]) == 4


def test_names_stay_text_in_the_area():
    report = avglens.explain_counts([1, 2], [1, 0], [0, 1], target_names=["<b>x</b>", "y"])
    assert "<b>" not in repr(picture(report["macro.f1"], Area(Names(report))))
