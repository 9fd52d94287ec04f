"""An edit applies to what its visitor saw, however late it arrives."""

import json
import random
from copy import copy

import pytest

from avglens.locales import say
from tests.ui.test_stored_progress import PROGRESS
from tests.visitor import Visitor


def picked(visitor):
    return visitor.reply["figure"]["view"]["id"]


def test_two_removals_take_the_two_labels_that_were_clicked():
    assert Visitor().do_at_once(("remove_label", 0), ("remove_label", 2)).board.names == ("tree", "boat")


def test_a_second_click_on_the_same_entry_removes_no_other():
    assert Visitor().do_at_once(("remove_row", 0), ("remove_row", 0)).board.rows == ("photo 2", "photo 3")


@pytest.mark.parametrize("seed", range(60))
def test_a_queue_of_edits_equals_the_same_edits_made_by_name(seed):
    rng = random.Random(seed)
    labels, rows = list("abcde"), list("vwxyz")
    link = "?true=" + ",".join(["10101"] * 5) + "&pred=" + ",".join(["00000"] * 5)
    visitor = Visitor(link + "".join(f"&name={a}&row={b}" for a, b in zip(labels, rows, strict=True)))
    names, weights, ones, calls = dict(zip(labels, labels, strict=True)), dict.fromkeys(rows, 1), set(), []
    for turn in range(8):
        row, column = rng.randrange(5), rng.randrange(5)
        action = rng.choice(["set_cell", "set_cell", "rename_label", "set_weight", "remove_row", "remove_label"])
        if action == "set_cell":
            calls.append((action, f"pred:{row}:{column}", True))
            ones.add((rows[row], labels[column]))
        elif action == "rename_label":
            calls.append((action, column, f"name {turn}"))
            names |= {labels[column]: f"name {turn}"} if labels[column] in names else {}
        elif action == "set_weight":
            calls.append((action, row, str(turn + 2)))
            weights |= {rows[row]: turn + 2} if rows[row] in weights else {}
        elif action == "remove_row" and len(weights) > 2:
            calls.append((action, row))
            weights.pop(rows[row], None)
        elif action == "remove_label" and len(names) > 2:
            calls.append((action, column))
            names.pop(labels[column], None)
    board = visitor.do_at_once(*calls).board
    assert not visitor.errors
    assert (board.names, board.rows) == (tuple(names.values()), tuple(weights))
    assert (board.sample_weight or (1,) * len(weights)) == tuple(weights.values())
    assert board.pred == tuple("".join(str(int((row, label) in ones)) for label in names) for row in weights)


def test_an_edit_meant_for_a_board_that_was_replaced_is_left_out_with_a_word():
    visitor = Visitor().do_at_once(("load_example", "rare"), ("set_cell", "pred:0:0", False))
    assert visitor.board == Visitor("?example=rare").board
    assert visitor.errors == [say("board.replaced")]


def test_the_pinned_figure_stays_on_its_row_through_a_removal_and_its_undoing():
    visitor = Visitor("?show=sample:2.f1").do("remove_row", 0)
    assert picked(visitor) == "sample:1.f1"
    assert "data-moved" not in visitor.html
    assert picked(visitor.do("undo")) == "sample:2.f1"
    assert picked(visitor.do("remove_row", 2)) == "macro.f1"
    assert picked(visitor.do("undo")) == "sample:2.f1"
    assert picked(visitor.do_at_once(("remove_row", 0), ("pick", "sample:1.recall"))) == "sample:0.recall"


@pytest.mark.parametrize(
    ("edits", "revealed"),
    [
        ([("rename_label", 3, "ship")], ["label:ship.recall"]),
        ([("remove_label", 0), ("rename_label", 3, "ship"), ("rename_label", 1, "boat")], ["label:ship.recall"]),
        ([("remove_label", 3)], []),
        ([("include_label", 3, False)], []),
        ([("load_example", "rare")], []),
    ],
)
def test_a_click_on_a_labels_figure_reveals_that_one_or_none(edits, revealed):
    visitor = Visitor("?hide=answers").do_at_once(*edits, ("pick", "label:boat.recall"))
    assert [figure for figure, text in visitor.figures.items() if text != "?"] == revealed


def test_the_pinned_figure_stays_on_its_label_in_another_language():
    assert picked(Visitor("?show=label:dog.f1").do("set_language", "zh")) == "label:狗.f1"


@pytest.mark.parametrize("link", [Visitor("?show=label:dog.f1&more=1").reply["link"], "?show=label:dog.f1"])
def test_an_untouched_example_is_named_in_the_visitors_language(link):
    visitor = Visitor(link, languages=["zh-CN"])
    assert not visitor.errors and picked(visitor) == "label:狗.f1"


def test_an_edited_example_keeps_its_names():
    assert "dog" in Visitor(Visitor().do("swap").reply["link"], languages=["zh-CN"]).board.names


def test_the_other_kinds_board_outlasts_the_undo_history():
    visitor = Visitor().do("set_cell", "pred:0:0", True)
    edited = visitor.board
    visitor.do("set_kind", "multiclass").do_at_once(*[("set_cell", f"pred:0:{turn % 2}", True) for turn in range(130)])
    assert visitor.do("set_kind", "multilabel").board == edited


def test_a_link_that_replaces_work_says_so():
    visitor = Visitor().do("set_cell", "pred:0:0", True)
    edited = visitor.board
    assert say("link.replaced_work") in visitor.open("?example=rare").text
    assert say("link.replaced_work") not in visitor.open("?example=pets").text
    assert visitor.do("undo").do("undo").board == edited


@pytest.mark.parametrize(
    ("typed", "weight"), [("1/2", 0.5), ("0,5", 0.5), ("２", 2), ("1e-3", 0.001), ("0,125", 0.125)]
)
def test_a_weight_means_what_was_typed(typed, weight):
    assert Visitor().do("set_weight", 0, typed).board.sample_weight == (weight, 1, 1)


@pytest.mark.parametrize(("typed", "words"), [("1,500", "1500 or 1.500"), ("1 2", "not a number"), ("nan", "not a")])
def test_an_unclear_weight_is_refused(typed, words):
    visitor = Visitor().do("set_weight", 0, typed)
    assert words in visitor.errors[0] and visitor.board.sample_weight is None


@pytest.mark.parametrize(
    ("record", "field", "damage"),
    [
        ("LearnProgress", "lesson", "four"),
        ("LearnProgress", "steps", {"cells": None, "label": 6}),
        ("LearnProgress", "goals", ["cells.goal", 7, "label.goal"]),
        ("LearnProgress", "edits", {"zero.fill": {"zero_division": "2"}, "cells.goal": 3}),
        ("PracticeTally", "spent", "many"),
        ("PracticeTally", "topics", {"micro": [1, 1], "label": [-1, -1], "macro": "x"}),
    ],
)
def test_one_bad_field_costs_no_other_progress(record, field, damage):
    progress = json.loads(PROGRESS)
    progress[record][field] = damage
    student = Visitor("?lesson=10&step=3", "learn", progress=json.dumps(progress))
    assert student.html.count('class="tick"') == 2
    assert "1 of 2 right" in student.go("practice").text


def test_a_request_that_makes_no_progress_writes_none():
    student = Visitor("?lesson=3&step=1", "learn")
    assert student.reply["progress"] and student.do("define_term", "macro").reply["progress"] is None


@pytest.mark.parametrize("damage", [{"hide": 3}, {"pages": {"Checking": {"forms": 7}}}, {"step": -9, "export": "x"}])
def test_damaged_tab_state_keeps_the_board(damage):
    visitor = Visitor().do("swap")
    board = visitor.board
    visitor.reply["state"] = json.dumps(json.loads(visitor.reply["state"]) | damage)
    assert visitor.open("").go("check").board == board


def test_state_that_breaks_a_page_is_given_up_on_the_next_load():
    visitor = Visitor(page="practice")
    visitor.reply["state"] = json.dumps({"pages": {"PracticeTab": {"attempt": {"seed": -1}}}})
    assert visitor.open("").errors == [say("board.state_reset")]
    assert "practice-question" in visitor.html


@pytest.mark.parametrize("page", ["explore", "compare", "check", "learn"])
def test_a_flip_that_is_asked_for_ahead_and_never_made_changes_nothing_on_the_server(page):
    large = ("y_true,y_pred\n" + "cat,dog\ndog,dog\n" * 200).encode()
    visitor = Visitor(page="data").upload("data_upload", 0, files={"large.csv": large}).wait()
    visitor.go("explore").open("?true=10,01&pred=11,00").go(page)
    holds = visitor.reply["holds"]
    assert holds
    copy(visitor).do("set_cell", "pred:0:0", False)
    assert len(visitor.memory) == len(holds) and all(token in visitor.memory for token in holds)
