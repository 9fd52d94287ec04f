import json
import re
import threading
from html import unescape

import numpy as np
import pytest
from sklearn.metrics import f1_score

from avglens.hosts.command import start_on
from avglens.ui.pages.data import intake as data_intake
from avglens.ui.pages.data import work as data_work
from avglens.ui.pages.data.samples import SAMPLES
from avglens.ui.state.memory import Resources
from tests.visitor import Visitor

PAIRS = {"truth.tsv": b"d1\ta\nd1\tb\nd2\ta\nd3\tb\n", "predictions.tsv": b"d1\ta\nd2\ta\nd2\tb\n"}
LONG = "y_true = " + str([0, 1, 2] * 900) + "\ny_pred = " + str([0, 1, 1] * 900)


@pytest.fixture
def visitor(monkeypatch):
    monkeypatch.setattr(data_intake, "_PROMPT_SECONDS", 60)
    return Visitor(page="data")


def headline(visitor):
    return dict(re.findall(r'data-headline="(.*?)"[^>]*>(.*?)<', visitor.html))


def paste(visitor, first, second=""):
    return visitor.do("data_paste", {"first": first, "second": second})


def use(visitor):
    return visitor.do("data_use", "explore", "macro.f1").go("explore")


@pytest.mark.parametrize(("way", "name"), [(way, name) for way in SAMPLES for name in SAMPLES[way]])
def test_every_sample_reaches_explore_with_the_figure_of_its_preview(visitor, way, name):
    visitor.do("data_sample", way, name)
    if way == "confusion":
        visitor.do("data_correct", "orientation", '"true_rows"')
    previewed = float(headline(visitor)["macro.f1"])
    assert float(use(visitor).figures["macro.f1"]) == pytest.approx(previewed, abs=0.0051)
    assert "true=" not in visitor.reply["link"]


def test_a_matrix_asks_its_orientation_and_shows_it(visitor):
    assert "Are its rows the true classes" in visitor.do("data_sample", "confusion", "numbers").text
    assert "In Python" not in visitor.text
    visitor.do("data_correct", "orientation", '"pred_rows"')
    assert (headline(visitor)["macro.precision"], headline(visitor)["micro.f1"]) == ("0.6004", "0.7302")
    assert "predicted ↓ true → 0 1 2 0 8 10 1" in visitor.text
    assert "not a confusion matrix" in paste(visitor, "y_true = [0, 1, 1]\ny_pred = [0, 1, 0]").errors[0]


def test_counts_say_what_does_not_follow(visitor):
    assert "not the samples average" in visitor.do("data_sample", "counts", "table").text
    assert "samples.f1" not in headline(visitor)


@pytest.mark.parametrize("text", ["y_true = [0, <b>", LONG[:-1]])
def test_an_error_keeps_the_text_and_the_board(visitor, text):
    board = visitor.board
    assert paste(visitor, text).errors
    assert text in unescape(visitor.html) and "<b></textarea>" not in visitor.html
    assert visitor.board == board


def test_a_printed_report_points_to_check(visitor):
    paste(visitor, "  precision recall f1-score support\n\n macro avg 0.5 0.5 0.5 4")
    assert "Go to Check" in visitor.text


def test_long_text_travels_once(visitor):
    paste(visitor, LONG)
    assert len(visitor.reply["state"]) < 1000 and LONG[:200] not in visitor.html
    assert LONG in visitor.do("data_edit").html


@pytest.mark.parametrize("repeats", [1, 40])
def test_pasted_keywords_reach_the_board(visitor, repeats):
    true, pred, weights = ([*row] * repeats for row in ((0, 0, 1, 2), (0, 1, 1, 1), (3, 1, 2, 1)))
    paste(visitor, f"y_true={true}\ny_pred={pred}\nsample_weight={weights}\nlabels=[1, 0]\ntarget_names=['b', 'a']")
    expected = f1_score(true, pred, labels=[1, 0], sample_weight=weights, average="macro")
    assert use(visitor).figures["macro.f1"] == f"{expected:.2f}"
    assert "label:b.f1" in visitor.figures
    assert len(visitor.board.sample_weight or ()) <= 4


@pytest.mark.parametrize("rows", [20, 60_000])
def test_the_slider_cuts_the_scores_that_go_to_explore(visitor, rows):
    random = np.random.default_rng(0)
    true, scores = random.integers(0, 2, (rows, 4)), random.random((rows, 4)).round(3)
    text = json.dumps({"y_true": true.tolist(), "y_score": scores.tolist()})
    visitor.upload("data_upload", 0, files={"a.json": text.encode()}).do("data_slide", 30)
    expected = f1_score(true, scores >= 0.3, average="samples", zero_division=0)
    assert headline(visitor)["samples.f1"] == f"{expected:.4f}"
    assert "0.3 or more counts" in visitor.text
    assert use(visitor).figures["samples.f1"] == f"{expected:.2f}"


def test_two_files_in_one_go_are_not_taken_in_a_guessed_order(visitor):
    visitor.upload("data_upload", 0, files={"a.txt": b"x\nx\ny", "b.txt": b"x\ny\ny"})
    assert "whether a.txt or b.txt holds the true labels" in visitor.text
    assert "y_true y_pred 1 x x 2 y x" in visitor.do("data_correct", "swap", "true").text
    assert "whether c.txt or b.txt" in visitor.upload("data_upload", 0, files={"c.txt": b"y\nx\ny"}).text


def test_what_is_replaced_is_released(visitor):
    visitor.upload("data_upload", 0, files=PAIRS).do("data_correct", "unmatched", '"empty"')
    assert headline(visitor)["micro.recall"] == "0.5000"
    paste(visitor, LONG).do("data_sample", "one", "python")
    assert len(visitor.memory) == len(visitor.state.holds) == 1 and visitor.state.holds[0] in visitor.memory


def test_after_a_restart_short_text_is_read_again_and_lost_files_are_named(visitor):
    before = headline(visitor.do("data_sample", "one", "python"))
    visitor.resources = Resources()
    assert headline(visitor.go("data")) == before
    visitor.upload("data_upload", 0, files=PAIRS)
    visitor.resources = Resources()
    assert "no longer in the server" in visitor.do("data_use", "explore", "macro.f1").errors[0]
    assert not visitor.go("data").errors


def test_a_big_read_waits_its_turn_while_small_ones_go_on(visitor, monkeypatch):
    monkeypatch.setattr(data_work, "BIG_BYTES", len(LONG))
    monkeypatch.setattr(data_work, "_BIG_TURNS", turns := threading.Semaphore(0))
    assert headline(Visitor(page="data").do("data_sample", "one", "python"))
    monkeypatch.setattr(data_intake, "_PROMPT_SECONDS", 0)
    assert "Waiting for another" in paste(visitor, LONG).text
    turns.release()
    visitor.memory.get(visitor.state.holds[-1], data_work.Work).done.wait(60)
    assert visitor.effect("refresh")
    assert headline(visitor.go("data"))["micro.f1"] == "0.6667"


def test_the_trained_examples(visitor):
    digits = headline(visitor.do("data_train", "digits"))
    assert float(digits["macro.f1"]) < float(digits["micro.f1"]) - 0.05
    assert "samples.f1" in headline(visitor.do("data_train", "topics")) and 'type="range"' in visitor.html


def test_the_command_starts_on_its_question(visitor, tmp_path):
    for name, content in PAIRS.items():
        (tmp_path / name).write_bytes(content)
    start_on([str(tmp_path / name) for name in PAIRS], visitor.resources)
    newcomer = Visitor(resources=visitor.resources)
    assert "Ids with no prediction: 1" in newcomer.go(newcomer.effect("go")["page"]).text
    assert use(newcomer.do("data_correct", "unmatched", '"empty"')).figures["micro.recall"] == "0.50"


def test_a_read_follows_the_language(visitor):
    visitor.do("data_sample", "one", "python").do("set_language", "zh")
    assert "the text" not in visitor.text and "7 个样本" in visitor.text
