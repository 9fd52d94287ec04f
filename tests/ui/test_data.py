import json
import re
from html import unescape

import numpy as np
import pytest
from sklearn.metrics import f1_score

from avglens.hosts.command import start_on
from avglens.ui.pages.data.samples import SAMPLES
from avglens.ui.state import jobs
from tests.ui.test_stored_data import FORMAT_1
from tests.visitor import Visitor

PAIRS = {"truth.tsv": b"d1\ta\nd1\tb\nd2\ta\nd3\tb\n", "predictions.tsv": b"d1\ta\nd2\ta\nd2\tb\n"}
LONG = "y_true = " + str([0, 1, 2] * 900) + "\ny_pred = " + str([0, 1, 1] * 900)


@pytest.fixture
def visitor(monkeypatch):
    monkeypatch.setattr(jobs, "PROMPT_SECONDS", 60)
    return Visitor(page="data")


def headline(visitor):
    return dict(re.findall(r'data-headline="(.*?)"[^>]*>(.*?)<', visitor.html))


def paste(visitor, first, second=""):
    return visitor.paste(first, second)


def upload_scores(visitor, rows):
    true, scores = scored(rows)
    text = json.dumps({"y_true": true.tolist(), "y_score": scores.tolist()})
    return visitor.upload("data_upload", 0, files={"a.json": text.encode()}).wait()


def scored(rows):
    random = np.random.default_rng(0)
    return random.integers(0, 2, (rows, 4)), random.random((rows, 4)).round(3)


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
    assert len(visitor.reply["state"]) < len(LONG) / 10 and LONG[:200] not in visitor.html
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
    true, scores = scored(rows)
    upload_scores(visitor, rows).do("data_slide", 30)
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
    assert len(visitor.memory) == len(visitor.state.holds) == 2  # the read, and the large data that Undo leads to
    assert all(token in visitor.memory for token in visitor.state.holds)


def test_after_a_restart_what_the_tab_still_has_is_read_again_and_what_is_lost_is_named(visitor):
    before = headline(visitor.do("data_sample", "one", "python"))
    assert headline(visitor.restart_server().go("data")) == before
    before = headline(upload_scores(visitor, 20).do("data_slide", 30))
    assert headline(visitor.restart_server().go("data")) == before
    visitor.restart_server().files.clear()
    assert "no longer in memory" in visitor.go("data").errors[0]
    assert not visitor.go("data").errors
    assert visitor.go("explore").figures["macro.f1"] == f"{float(before['macro.f1']):.2f}"


@pytest.mark.parametrize("page", ["data", "explore"])
@pytest.mark.parametrize("texts", [(LONG,), ("猫\n狗\n" * 1500, "猫\n猫\n" * 1500)], ids=["one", "two"])
def test_long_text_and_its_result_outlast_a_restart(visitor, texts, page):
    visitor.do("data_way", "one" if len(texts) == 1 else "two").paste(*texts)
    before = visitor.go(page).html
    assert visitor.restart_server().go(page).html == before and not visitor.errors
    assert all(text in visitor.restart_server().go("data").do("data_edit").html for text in texts)
    visitor.restart_server().files.clear()
    assert "no longer in memory" in visitor.go(page).errors[0]


def test_a_large_saved_board_that_was_pasted_outlasts_a_restart(visitor):
    saved = paste(visitor, LONG).do("save_board").effect("download")["text"]
    before = paste(visitor, saved).go("explore").html
    assert visitor.restart_server().go("explore").html == before and not visitor.errors


def test_a_large_result_outlasts_a_restart_with_its_threshold_and_options(visitor):
    use(upload_scores(visitor, 300).do("data_slide", 30)).do("set_number", "digits", "5").do("pick", "samples.recall")
    before = visitor.html
    assert visitor.restart_server().go("explore").html == before


def test_an_upload_in_a_duplicated_tab_leaves_the_first_tabs_alone(visitor):
    before = headline(upload_scores(visitor, 300))
    upload_scores(upload_scores(visitor.duplicate_tab(), 400), 500)
    visitor.files.clear()
    assert headline(visitor.go("data")) == before and not visitor.errors


@pytest.mark.parametrize("rows", [20, 300])
def test_a_bad_input_keeps_the_loaded_file_its_figures_and_its_threshold(visitor, rows):
    before = headline(upload_scores(visitor, rows).do("data_slide", 30))
    for bad in (lambda: paste(visitor, "y_true = [0,"), lambda: visitor.upload("data_upload", 0, files={"b": b"\0"})):
        assert bad().errors and headline(visitor) == before
        assert "<b>a.json</b>" in visitor.html and "Threshold 0.3" in visitor.text
    assert not visitor.do("data_cancel").errors and headline(visitor) == before


@pytest.mark.parametrize("rows", [20, 300])
def test_explore_and_share_have_what_is_on_the_screen(visitor, rows):
    use(upload_scores(visitor, rows)).go("data").do("data_slide", 30)
    expected = float(headline(visitor)["macro.f1"])
    csv = visitor.do("download_report").effect("download")["text"]
    assert float(re.search("macro avg,.*,(.*),", csv)[1]) == pytest.approx(expected, abs=5e-5)
    saved = visitor.do("save_board").effect("download")["text"].encode()
    copies = [Visitor().upload("open_board", files={"b.json": saved}), visitor.duplicate_tab().go("explore")]
    if link := re.search(r'id="share-link" readonly value="[^?]*/(\?.*?)"', visitor.do("toggle_drawer", "share").html):
        copies.append(Visitor(unescape(link[1])))
    assert len(copies) == (3 if rows == 20 else 2)
    assert {copy.figures["macro.f1"] for copy in copies} == {f"{expected:.2f}"}
    assert "Data from a.json, at threshold 0.3." in visitor.go("explore").text


def test_one_undo_leads_back_past_corrections_and_the_slider(visitor):
    board = visitor.go("explore").do("swap").board
    upload_scores(visitor.go("data"), 20).do("data_slide", 30).do("data_correct", "threshold", "0,45")
    assert visitor.board.origin.threshold == 0.45
    assert visitor.go("explore").do("undo").board == board


def test_an_edited_board_is_not_shown_as_the_file_nor_replaced_unasked(visitor):
    before = headline(upload_scores(visitor, 20).do("data_slide", 30))
    edited = use(visitor).do("swap").board
    assert "a.json" not in visitor.text
    assert not headline(visitor.go("data").do("data_slide", 50)) and visitor.board == edited
    assert headline(visitor.do("data_load_again")) == before


def test_digits_and_zero_division_come_from_the_input_or_else_stay(visitor):
    lists = "y_true = [0, 0, 1, 2]\ny_pred = [0, 1, 1, 1]\n"
    visitor.go("explore").do("set_zero_division", "1").do("set_number", "digits", "3").go("data")
    assert headline(paste(visitor, lists))["macro.precision"] == "0.7778" and "0/0 counts as 1" in visitor.text
    assert use(visitor).figures["macro.precision"] == "0.778"
    paste(visitor.go("data"), lists + "classification_report(y_true, y_pred, digits=5, zero_division=0)")
    assert use(visitor).figures["macro.precision"] == headline(visitor.go("data"))["macro.precision"] == "0.44444"


def test_the_curves_follow_zero_division_set_on_explore(visitor):
    upload_scores(visitor, 60_000).do("data_slide", 100)
    assert float(headline(visitor)["samples.precision"]) < 0.01
    assert float(headline(use(visitor).do("set_zero_division", "1").go("data").wait())["samples.precision"]) > 0.99


def test_hidden_answers_cover_the_figures_and_the_chart(visitor):
    upload_scores(visitor, 20).do("set_hide", True)
    assert set(headline(visitor).values()) == {"?"} and not visitor.plots and "best F1" not in visitor.text


def test_the_result_leads_with_what_was_taken_and_can_be_turned_round(visitor):
    visitor.upload("data_upload", 0, files={"a.csv": b"label,pred\na,a\na,b\nb,b\nb,b\n"})
    assert "Truth: column label. Predictions: column pred. Change Samples: 4" in visitor.text
    assert "Truth: column pred. Predictions: column label." in visitor.do("data_correct", "true_column", '"pred"').text


def test_the_controls_start_with_the_two_sides(visitor):
    visitor.upload("data_upload", 0, files={"a.csv": b"label,pred\na,a\na,b\nb,b\nb,b\n"})
    assert visitor.text.index("True labels") < visitor.text.index("Text encoding")


def test_the_readers_likeliest_encoding_comes_first(visitor):
    visitor.do("set_language", "zh").upload("data_upload", 0, files={"a.csv": "true,pred\n猫,狗\n".encode("gbk")})
    assert visitor.text.index("gb18030") < visitor.text.index("cp1252")


@pytest.mark.parametrize("first", [0, 1])
def test_the_first_of_two_files_is_no_error(visitor, first):
    files = [{"truth.txt": b"x\nx\ny"}, {"model.txt": b"x\ny\ny"}]
    assert "Now add the file" in visitor.upload("data_upload", first, files=files[first]).text and not visitor.errors
    assert headline(visitor.upload("data_upload", 1 - first, files=files[1 - first]))["macro.recall"] == "0.7500"


def test_a_saved_board_opens_whole_wherever_it_is_dropped(visitor):
    content = (FORMAT_1 / "multilabel.avglens.json").read_bytes()
    board = Visitor().upload("open_board", files={"b.json": content}).board
    for slot in (0, 1):
        assert Visitor(page="data").upload("data_upload", slot, files={"b.json": content}).board == board
    assert paste(visitor, content.decode()).board == board and visitor.effect("go")["page"] == "explore"


@pytest.mark.filterwarnings("error::FutureWarning")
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
