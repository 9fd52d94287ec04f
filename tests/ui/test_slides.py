"""The pictures that Share downloads."""

import re

import plotly.graph_objects as go
import pytest

from tests.visitor import Visitor


def download(visitor, what):
    visitor.do("download_pictures", {"what": what, "form": "png"})
    return {one["name"]: one["figure"] for one in visitor.reply["effects"] if one["effect"] == "image"}


def words(figure):
    return " ".join(text for trace in figure["data"] for text in trace.get("text", ()))


@pytest.mark.parametrize(
    ("link", "title", "legend"),
    [("?example=photos", "macro recall = 0.42", "false alarm"), ("?example=mail", "macro precision = 0.60", "height")],
)
def test_a_slide_has_its_title_result_working_and_legend(link, title, legend):
    (figure,) = download(Visitor(link), "step").values()
    assert all(part in words(figure) for part in (title, legend, "For each label", "÷"))
    assert go.Figure(eval(re.sub(r"'(--[a-z-]+|transparent)'", "'red'", repr(figure)))).data


def test_the_frames_are_the_steps_on_show_and_have_one_size():
    visitor = Visitor("?example=photos")
    frames = download(visitor, "steps")
    assert [download(visitor.do("step", 1), "step") for _ in frames] == [{name: frames[name]} for name in frames]
    assert len({words(frame) for frame in frames.values()}) == len(frames) == 6
    assert len({(frame["layout"]["width"], frame["layout"]["height"]) for frame in frames.values()}) == 1
    assert ["0.42" in words(frame) for frame in frames.values()] == [False] * 5 + [True]


def test_the_averages_together_follow_what_is_revealed():
    visitor = Visitor("?example=photos&hide=answers", "compare").do("pick", "micro.recall")
    titles = re.findall(r"(\w+) recall = (\S+)", words(download(visitor, "averages")["recall-averages"]))
    assert titles == [("micro", "0.44"), ("macro", "?"), ("weighted", "?"), ("samples", "?")]
    assert not download(visitor, "steps") and visitor.errors


def test_names_stay_text_on_a_slide():
    visitor = Visitor("?tp=1,2&fp=1,0&fn=0,1&name=<b>x</b>&name=y&show=label:<b>x</b>.f1")
    ((name, figure),) = download(visitor, "step").items()
    assert "<" not in name + words(figure)


def test_a_fraction_on_a_slide_stays_on_one_line():
    link = "?true=11010,01100,10001,00111,11000,01011&pred=10010,01110,00001,10101,11100,01000&show=macro.f1"
    (figure,) = download(Visitor(link), "step").values()
    assert "74/105" in words(figure)
