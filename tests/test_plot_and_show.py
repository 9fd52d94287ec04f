"""`avglens.plot`, and the board that `avglens.show` starts on."""

import gzip
import io
import json
import pickle
import re
import subprocess
import sys
from unittest.mock import Mock

import numpy as np
import plotly.graph_objects as go
import pytest
from IPython.core.formatters import DisplayFormatter
from streamlit.testing.v1 import AppTest

import avglens
from avglens.hosts import showing
from avglens.hosts.notebook.widget import BoardWidget
from avglens.hosts.streamlit import routes
from avglens.ui.page import PAGES
from avglens.ui.state.analysis import Analysis
from avglens.ui.state.from_report import resources_for
from avglens.ui.state.memory import Resources
from tests.random_data import PHOTOS
from tests.servers import ROOT
from tests.teaching.test_displays import random_report, shown
from tests.test_printing import ENV
from tests.visitor import Visitor


def words(figure):
    return [text for trace in figure.data for text in trace.text or ()]


@pytest.mark.parametrize("seed", range(16))
def test_the_blue_area_is_the_figure(seed):
    report = random_report(seed)
    name = f"{report.averages[seed % len(report.averages)]}.{('f1', 'recall', 'precision')[seed % 3]}"
    figure = avglens.plot(report, name)
    _, filled, *_ = (trace for trace in figure.data if trace.type == "bar")
    assert np.dot(filled.width, filled.y) == pytest.approx(np.nan_to_num(report[name].value))
    assert isinstance(figure, go.Figure) and words(figure)[0].endswith(f" = {report.printed(name)}")


def test_cells_have_their_shares_the_style_sheets_colours_and_names_as_text():
    report = avglens.explain(*PHOTOS, target_names=["<b>", "$a$", "--tp", "d"])
    figure = avglens.plot(report, "macro.recall", picture="cells")
    assert sorted(text for text in words(figure) if text[0] == "+") == ["+1/12", "+1/12", "+1/8", "+1/8"]
    assert "rgba(0,112,176,1)" in {shape.fillcolor for shape in figure.layout.shapes}
    assert {"&lt;b&gt;", "&#36;a&#36;", "--tp"} <= set(words(figure))


def test_a_count_is_legible_on_its_bar_and_is_not_called_an_area():
    report = avglens.explain_matrix([[200, 51], [0, 1]])
    count, average = avglens.plot(report, "macro.support"), avglens.plot(report, "macro.f1")
    assert "blue area" in words(average)[2] and "blue area" not in " ".join(words(count))
    (numbers,) = (trace for trace in count.data if "251" in (trace.text or ()))
    assert numbers.textfont.color[numbers.text.index("251")] == count.layout.paper_bgcolor


def test_an_f_beta_away_from_its_board_names_its_beta():
    report, title = avglens.explain(*PHOTOS, beta=0.5), "macro F-beta (β = 0.5)"
    assert words(avglens.plot(report, "macro.fbeta"))[0].startswith(title)
    assert title in avglens.working(report, "macro.fbeta") and title in shown(report["macro.fbeta"])[0]
    assert "β" not in avglens.working(report, "macro.f1")


@pytest.mark.parametrize("figure", [None, "macro.f1"])
def test_a_notebook_renders_the_working(figure):
    working = avglens.working(avglens.explain(*PHOTOS), figure)
    assert isinstance(working, str) and DisplayFormatter().format(working)[0]["text/markdown"] == working


@pytest.mark.parametrize(
    ("report", "picture"),
    [
        (avglens.explain(*PHOTOS), "pie"),
        (avglens.explain_matrix([[1, 2], [3, 4]]), "cells"),
        (avglens.explain([0, 1] * 26, [1, 1] * 26), "cells"),
    ],
    ids=["unknown", "counts", "large"],
)
def test_a_picture_that_cannot_be_drawn_names_the_one_that_can(report, picture):
    with pytest.raises(avglens.InputError, match='"area"'):
        avglens.plot(report, "macro.f1", picture)


def test_the_manuals_streamlit_app_runs():
    (code,) = re.findall(r"```python\n(import streamlit.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.S)
    app = AppTest.from_string(code, default_timeout=60).run()
    app.selectbox[0].select("weighted.f1").run()
    assert not app.exception and "11/24" in app.markdown[0].value
    assert "weighted F1 = 0.46" in app.get("plotly_chart")[0].proto.spec


def test_importing_loads_nothing_heavy():
    heavy = {"streamlit", "plotly", "pandas", "pyarrow", "sklearn", "jinja2", "IPython", "anywidget"}
    code = f"import avglens, sys; repr(avglens.explain([0, 1], [1, 1])); assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], env=ENV, check=True)


@pytest.mark.parametrize("seed", range(80))
def test_the_board_has_exactly_the_reports_figures(seed):
    report = random_report(seed)
    visitor = Visitor(resources=resources_for(report))
    assert Analysis(visitor.board, visitor.memory).report.to_text() == report.to_text()
    assert visitor.figures and visitor.figures == {figure: report.printed(figure) for figure in visitor.figures}
    assert ("macro.fbeta" in visitor.figures) == (report.options.beta != 1)
    assert not visitor.go(PAGES[seed % len(PAGES)]).errors


def test_labels_of_one_name_stay_apart_on_the_board():
    report = avglens.explain(*PHOTOS, labels=[3, 1, 2], target_names=["0", "dog", "dog"])
    visitor = Visitor(resources=resources_for(report))
    assert visitor.board.names == ("0", "dog", "dog (2)", "0 (2)")
    assert visitor.figures["macro.f1"] == report.printed("macro.f1")


def test_what_no_board_takes_is_refused_at_once():
    with pytest.raises(avglens.InputError, match="17"):
        avglens.show(avglens.explain(*PHOTOS, digits=30))


@pytest.mark.parametrize("function", ["show", "plot", "working"])
@pytest.mark.parametrize("given", [PHOTOS, "a printed report", avglens.explain(*PHOTOS)["macro.f1"]], ids=type)
def test_what_is_not_a_report_is_refused_with_the_way_to_one(function, given):
    with pytest.raises(avglens.InputError, match="explain"):
        getattr(avglens, function)(given)


@pytest.mark.parametrize("repeats", [1, 100])
def test_undo_never_leads_from_the_users_data_to_an_example(repeats):
    report = avglens.explain([0, 0, 1] * repeats, [0, 1, 1] * repeats)
    assert Visitor(resources=resources_for(report)).do("undo").figures["macro.f1"] == "0.67"


def test_a_scripts_large_data_outlasts_a_sleeping_tab(monkeypatch):
    resources = Resources()
    given = resources_for(avglens.explain([0, 0, 1] * 100, [0, 1, 1] * 100))
    monkeypatch.setattr(routes, "RESOURCES", resources)
    monkeypatch.setattr(sys, "stdin", Mock(buffer=io.BytesIO(pickle.dumps((given.start_data, given.start_options)))))
    for name in ("showing.signal", "showing.threading", "serving.serve"):
        monkeypatch.setattr(f"avglens.hosts.{name}", Mock())
    showing._serve()
    visitor = Visitor(resources=resources)
    resources.memory.claim([visitor.board.held], visitor.tab, -1)
    resources.memory.release_expired()
    assert visitor.go("explore").figures["macro.f1"] == "0.67" and not visitor.errors


def test_the_widget_joins_parts_survives_a_bad_request_and_keeps_data_out_of_its_state():
    report = avglens.explain(*PHOTOS, target_names=["private", "b", "c", "d"])
    widget, replies = BoardWidget(report, resources_for(report), 500), []
    widget.send = lambda message, buffers=(): replies.append((message, *buffers))
    for name, is_last, part in (("a", False, b'{"page": '), ("b", True, b"?"), ("a", True, b'"explore"}')):
        widget._handle_custom_msg({"id": name, "name": "act", "is_last": is_last}, [memoryview(part)])
    assert replies[0] == ({"id": "b", "trouble": "failed"},)
    assert "private" in json.loads(gzip.decompress(replies[1][1]))["html"]
    state = json.dumps(widget.get_state())
    assert "private" not in state and len(state) < 10_000
    widget.close()
