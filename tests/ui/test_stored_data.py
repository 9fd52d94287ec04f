"""Links and saved boards. The files in tests/format1 are what users hold: add to them, never change them."""

import json
import random
import re
from pathlib import Path

import numpy as np
import pytest

from avglens.ui.state.board import Board
from tests.visitor import Visitor

FORMAT_1 = Path(__file__).parents[1] / "format1"
LINKS = json.loads((FORMAT_1 / "links.json").read_text("utf-8"))


def opened(content):
    return Visitor().upload("open_board", files={"board.json": content})


@pytest.mark.parametrize("case", LINKS, ids=lambda case: case["link"])
def test_a_format_1_link_opens_the_same_view_and_so_does_the_link_written_back(case):
    first = Visitor(case["link"])
    for visitor in (first, Visitor(first.reply["link"])):
        assert not visitor.errors
        assert visitor.reply["figure"]["view"]["id"] == case["picked"]
        assert visitor.figures.items() >= case["figures"].items()
        assert visitor.board == first.board
        assert visitor.html == first.html or first.state.hide  # what a hidden link reveals is not written back


def test_a_format_1_link_that_hides_the_answers_opens_at_its_step():
    assert Visitor("?hide=answers&step=2").reply["figure"]["view"]["working"].count('class="chip"') == 2


def test_a_format_1_board_opens_whole():
    visitor = opened((FORMAT_1 / "multilabel.avglens.json").read_bytes())
    assert visitor.board == Board(
        true=("100", "010", "000"),
        pred=("101", "000", "000"),
        pred2=("111", "010", "000"),
        names=("<b>x</b>", "树", "7"),
        rows=("one", "", "three"),
        labels=(1, 0),
        sample_weight=(0.5, 2, 1),
        zero_division="nan",
        beta=2,
        digits=3,
        more=True,
        private=True,
    )
    assert visitor.reply["figure"]["view"]["id"] == "label:树.fbeta"
    assert opened((FORMAT_1 / "multiclass.avglens.json").read_bytes()).figures["accuracy"] == "0.71"


def test_a_link_may_use_scikit_learns_names():
    assert Visitor("?y_true=0,1,1&y_pred=0,1,0&target_names=ham,spam").figures["label:spam.recall"] == "0.50"


def test_a_lessons_link_leaves_the_main_board_alone():
    visitor = Visitor("?true=10,01&pred=11,00")
    board = visitor.board
    assert visitor.go("learn").open("?lesson=3&step=2").board == board
    assert visitor.state.step is None


@pytest.mark.parametrize("path", sorted(FORMAT_1.glob("*.avglens.json")), ids=lambda path: path.name)
def test_saving_writes_what_was_opened(path):
    saved = opened(path.read_bytes()).do("save_board").effect("download")["text"]
    assert json.loads(saved).items() >= json.loads(path.read_text("utf-8")).items()


def test_a_board_too_large_for_a_link_is_saved_and_opened():
    true, pred = (["".join(row) for row in grid] for grid in np.random.default_rng(0).choice(["0", "1"], (2, 300, 30)))
    names = [f"tag {number}" for number in range(30)]
    board = {"format": 1, "kind": "multilabel", "names": names, "true": true, "pred": pred, "show": "samples.f1"}
    visitor = opened(json.dumps(board).encode())
    assert "too large for a link" in visitor.do("toggle_drawer", "share").text
    assert json.loads(visitor.do("save_board").effect("download")["text"]).items() >= board.items()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": 3}, "format 3"),
        ({"pred": [0]}, "“pred”"),
        ({"true": [9] * 7}, "“true”"),
        ({"rows": ["a"]}, "“rows”"),
        ({"kind": "other"}, "“kind”"),
        ({"digits": 99}, "digits"),
    ],
)
def test_a_damaged_file_is_refused_and_the_board_stays(change, words):
    visitor = opened(json.dumps(json.loads((FORMAT_1 / "multiclass.avglens.json").read_text()) | change).encode())
    assert words in visitor.errors[0]
    assert visitor.figures["macro.recall"] == "0.42"


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b'{"format": 1, "kind": "multi', set()),
        (b"[1, 2]", set()),
        (b"\xff\xfe", set()),
        (b'{"format": 1}', {"kind"}),
        (b'{"format": 1, "names": ["a", 7]}', {"names"}),
    ],
)
def test_a_file_is_refused_in_the_readers_language(content, named):
    (error,) = Visitor(languages=["zh"]).upload("open_board", files={"board.json": content}).errors
    assert set(re.findall("[A-Za-z]+", error)) - {"avglens"} == named


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("true=11,10", "parameter pred is missing"),
        ("true=11,10&pred=11", "pred has 1 entries"),
        ("true=11,1&pred=11,10", "Row 2 of true"),
        ("true=11,,10&pred=11,10", "parameter true"),
        ("true=11,10&pred=11,10&name=a", "parameter name"),
        ("true=11,10&pred=11,10&name=a&name=a", "name “a”"),
        ("true=11,10&pred=11,10&row=a", "row has 1"),
        ("true=" + "11," * 50 + "11&pred=11", "50 rows (true)"),
        *((f"{name}={bad}", name) for name, bad in [("digits", "x"), ("digits", "99"), ("zero_division", "2")]),
        *((f"{name}={bad}", name) for name, bad in [("labels", "9"), ("labels", "1,1"), ("sample_weight", "1,-1,1")]),
        *((f"{name}=x", f"parameter {name}") for name in ("kind", "show", "v", "lang", "hide", "present", "step")),
    ],
)
def test_a_broken_link_names_the_parameter(link, words):
    assert words in Visitor(f"?{link}").errors[0]


def test_a_mangled_link_ends_in_a_board_or_a_message():
    rng = random.Random(0)
    pieces = [
        "",
        ",",
        "&",
        "=",
        "0",
        "1",
        "9" * 30,
        "-",
        ".",
        "nan",
        "inf",
        "%00",
        "%ff",
        "²",
        "٣",
        "1e999",
        ":",
        "%0A",
    ]
    for _ in range(1500):
        link = list(rng.choice(LINKS)["link"])
        for _ in range(rng.randint(1, 3)):
            link[rng.randrange(len(link))] = rng.choice(pieces)
        visitor = Visitor("".join(link))
        assert visitor.figures and (visitor.errors or visitor.reply["link"])
