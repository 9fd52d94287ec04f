import json
import re
from html import unescape
from itertools import product

import pytest

from avglens import check
from avglens.locales import LANGUAGES, say
from avglens.teaching.lessons.course import course
from tests.lesson_boards import STEPS, changed_cells, facts_of, solutions, start_of, steps_where
from tests.visitor import Visitor, plain


def at(key, extra=""):
    lesson = next(lesson for lesson in course() if STEPS[key] in lesson.steps)
    return Visitor(f"?lesson={lesson.number}&step={lesson.steps.index(STEPS[key]) + 1}{extra}", "learn")


def new_tab(visitor, link=""):
    visitor.reply = {"state": "{}"}
    return visitor.open(link)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_whole_course_can_be_finished(language):
    student = Visitor(f"?lang={language}", "learn")
    for lesson in course():
        for number, step in enumerate(lesson.steps, 1):
            student.do("open_lesson", lesson.number, number)
            if step.options:
                student.do("predict", step.key, step.answer)
            if step.work_out:
                student.do("answer_step", step.key, {"answer": facts_of(start_of(step)).printed(step.show)})
            if step.goal:
                before = student.text
                assert len(student.do("toggle_lesson_hint").text) > len(before)
                for cell in changed_cells(start_of(step), next(solutions(step))):
                    student.do("set_cell", *cell)
            assert not student.errors
            text = plain(re.sub("<style>.*?</style>", "", student.html, flags=re.S))
            assert not re.search(r"\*\*|\]\(|[{}`]", text), step.key
        assert student.html.count('class="tick"') == lesson.number


@steps_where(lambda step: step.options)
def test_nothing_gives_the_answer_away_until_a_prediction_is_made(step):
    student = at(step.key)
    assert student.reply["figure"] is None
    assert not student.figures
    assert "lesson-feedback" not in student.html
    layers = [layer for plot in student.plots for layer in plot["layers"]]
    drawn = [text for layer in layers for trace in layer["data"] for text in trace.get("text", ())]
    if "bars" in step.parts:
        assert [plot["id"] for plot in student.plots] == [f"{step.lines[1]}.{step.metrics[0]}"]
    else:
        assert not [text for text in drawn if "/" in text]
    assert "--says-" not in student.html
    tables = {"report", "counts", "duel"} & set(step.parts)
    if tables and step.key != "micro.predict" and "*" not in step.given:
        assert "<span>?</span>" in student.html
    student.do("predict", step.key, step.answer)
    assert "<span>?</span>" not in student.html
    assert say("learn.right") in student.text


@steps_where(lambda step: step.options)
def test_a_wrong_prediction_gets_its_own_explanation_and_stands(step):
    for option in set(step.options) - {step.answer}:
        student = at(step.key).do("predict", step.key, option).do("predict", step.key, step.answer)
        why = facts_of(start_of(step)).say(f"lessons.{step.key}.why.{option}")
        assert f"Not quite. {why.replace('`', '')}" in student.text


def test_the_asked_figure_is_covered_and_its_ingredients_are_not():
    assert "sport 0.75 4 money 0.50 2 arts 0.00 1 macro avg ? 7" in at("macro.predict").text
    assert "TP" not in plain(at("cells.predict").html.partition('class="lesson-board')[2])


def test_the_text_follows_the_students_edits():
    student = at("macro.others")
    assert "(3/3 + 1/2 + 0/1) ÷ 3 = 0.50" in student.text
    assert "(3/3 + 1/2 + 1/2) ÷ 3 ≈ 0.67" in student.do("set_cell", "pred:3:2", True).text


@pytest.mark.parametrize(
    ("fill", "line"), [("0", "+ 0) ÷ 3 ≈ 0.67"), ("1", "+ 1) ÷ 3 = 1.00"), ("nan", "(2/2 + 2/2) ÷ 2 = 1.00")]
)
def test_the_text_follows_zero_division(fill, line):
    assert line in at("zero.fill").do("set_zero_division", fill).text


def test_a_step_takes_no_edit_that_would_make_its_story_false():
    student = at("macro.goal").do("set_cell", "true:3:2", False)
    assert student.state.boards["learn"].board == start_of(STEPS["macro.goal"])


def test_too_many_flips_miss_the_goal_and_starting_again_can_be_undone():
    student = at("macro.goal").do("set_cell", "pred:2:0", True).do("set_cell", "pred:3:2", True)
    assert "2 cells flipped, and the limit is 1" in student.text
    assert say("learn.met") not in student.text
    assert "macro recall (now 0.42)" in student.do("restart_step").text
    assert "2 cells flipped" in student.do("undo").text


def test_progress_and_edits_outlast_the_tab():
    student = at("macro.predict").do("predict", "macro.predict", "mean").do("open_lesson", 3, 4)
    student.do("set_cell", "pred:3:2", True)
    assert say("learn.met") in new_tab(student).text
    assert student.html.count('class="tick"') == 1
    student.do("open_lesson", 5, 0)
    assert new_tab(student, "?lesson=3").reply["link"] == "?lesson=3&step=4"
    assert 'class="tick"' not in student.do("restart_lesson").html


def test_progress_from_another_release_does_no_harm():
    student = at("macro.goal")
    student.progress = (
        '{"LearnProgress":{"lesson":3,"steps":{"macro":4,"micro":99},"edits":{"macro.goal":{"pred":["1"]}}}}'
    )
    assert "macro recall (now 0.42)" in new_tab(student).text
    assert "Step 6 of 6" in student.do("open_lesson", 5, 0).text


def test_a_skipped_task_is_pointed_out():
    assert "Still to do: step 2" in at("macro.recap").text


def test_lessons_neither_touch_the_main_board_nor_inherit_its_hidden_answers():
    student = Visitor("?true=10,01&pred=11,01&hide=answers")
    board = student.board
    student.go("learn").do("open_lesson", 3, 4).do("set_cell", "pred:3:2", True)
    assert student.figures["macro.recall"] == "0.75"
    assert "covered" not in student.reply["figure"]["view"]["working"]
    assert student.go("explore").board == board


def test_changing_language_keeps_the_edits_and_translates_the_names():
    student = at("label.f1").do("set_cell", "pred:2:0", True).do("set_language", "zh")
    assert student.reply["figure"]["view"]["id"] == "label:猫头鹰.f1"
    assert "6/8" in student.text


def test_changing_language_keeps_a_pinned_label():
    student = at("macro.goal").do("pick", "label:arts.recall").do("set_language", "zh")
    assert student.reply["figure"]["view"]["id"] == f"label:{student.state.boards['learn'].board.names[2]}.recall"


def test_a_term_opens_and_closes():
    student = at("cells.story")
    assert say("glossary.sample") in student.do("define_term", "sample").text
    assert say("glossary.sample") not in student.do("define_term", "sample").text


@pytest.mark.parametrize(
    ("link", "parameter"), [("?lesson=16", "lesson"), ("?lesson=3&step=x", "step"), ("?route=x", "route")]
)
def test_a_broken_link_names_its_parameter(link, parameter):
    assert f"The parameter {parameter} cannot be" in Visitor(link, "learn").errors[0]


def test_every_way_through_the_questions_ends_in_advice_with_its_picture():
    student = at("choose.advice")
    units = ("macro", "samples", "weighted", "label")
    ways = [*product(("multilabel", "multiclass"), units, ("recall", "precision", "f1")), ("multilabel", "micro", "f1")]
    for way in ways:
        for answer in zip(("kind", "unit", "metric"), way, strict=True):
            student.do("answer_adviser", *answer)
        assert re.search("Report .* Why: .* It hides", student.text)
        assert student.reply["figure"]["view"]["id"] in student.figures


def test_every_number_that_lesson_three_offers_has_a_box_for_each_column():
    student = at("macro.others")
    offered = [figure for figure in student.figures if figure.startswith("macro.")]
    assert len(offered) == 3
    assert all("one score per column" in student.do("pick", one).reply["figure"]["view"]["heading"] for one in offered)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_goal_says_exactly_one_flip_where_it_means_that(language):
    words = {"en": ("just one", "at most 2"), "zh": ("恰好翻转 1 格", "最多翻转 2 格")}[language]
    one, two = (at(key, f"&lang={language}").text for key in ("macro.goal", "zero.goal"))
    assert f"○{words[0]}" in one and f"✓{words[1]}" in two


def test_undo_outlasts_back_and_next_and_a_new_tab():
    student, start = at("macro.others"), start_of(STEPS["macro.others"])
    once = student.do("set_cell", "pred:3:2", True).state.boards["learn"].board
    student.do("set_cell", "pred:0:2", True).do("open_lesson", 3, 2).do("open_lesson", 3, 3)
    assert student.do("undo").state.boards["learn"].board == once
    assert new_tab(student).do("undo").state.boards["learn"].board == start


def test_clearing_lesson_twelve_clears_the_answers_to_its_questions():
    student = at("choose.advice").do("answer_adviser", "kind", "multiclass")
    assert "answered-kind" in student.html
    assert "answered-kind" not in student.do("restart_lesson").do("open_lesson", 12, 4).html


@pytest.mark.parametrize(
    ("key", "slip", "right"),
    [("table.work", "0.72", "42/60"), ("matrix.work", "11/14", "0.55"), ("bars.work", "0.50", "65%")],
)
def test_a_lesson_ends_with_a_number_that_the_checker_judges(key, slip, right):
    student, printed = at(key), facts_of(start_of(STEPS[key])).printed(STEPS[key].show)
    assert 'data-verdict="unreadable"' in student.do("answer_step", key, {"answer": "<b>"}).html
    assert 'value="&lt;b&gt;"' in student.html
    student.do("answer_step", key, {"answer": slip}).do("toggle_lesson_hint")
    assert "data-slip" in student.html and printed not in student.text and not student.plots
    assert 'data-verdict="right"' in student.do("answer_step", key, {"answer": right}).html
    assert printed in new_tab(student).text and "data-answer" not in student.html
    assert "data-answer" in student.do("restart_lesson").open(at(key).reply["link"]).html


@steps_where(lambda step: step.is_task)
def test_a_shown_answer_frees_the_clicker_and_is_not_progress(step):
    teacher = at(step.key, "&present=1")
    assert "lesson-show" in teacher.do("show_step_answer", "cells.story").html
    assert "lesson-show" not in teacher.do("show_step_answer", step.key).html
    assert say("learn.wrong") not in teacher.text and say("learn.right") not in teacher.text
    assert not {"goals", "predictions"} & json.loads(teacher.progress)["LearnProgress"].keys()
    assert "lesson-show" in new_tab(teacher, teacher.reply["link"]).html


@pytest.mark.parametrize(
    ("route", "numbers", "then"),
    [
        ("matrix", [13, 14, 15], "practice?topic=matrix&amp;level=1"),
        ("multilabel", [1, 2, 3, 4, 5, 6], "practice?topic=sets&amp;level=1"),
        ("choosing", [15, 11, 12], "practice"),
    ],
)
def test_next_follows_a_route_to_its_exercises(route, numbers, then):
    student, links = Visitor(f"?route={route}", "learn"), []
    while button := re.search(r'id="lesson-next".*?data-click="(.*?)"', student.html, re.S):
        links.append(student.reply["link"])
        student.do(*json.loads(unescape(button[1])))
    assert [link for link in links if link.endswith("step=1")] == [f"?route={route}&lesson={n}&step=1" for n in numbers]
    assert re.search(f'{re.escape(then)}"[^>]*>Practise', student.html)


def test_a_route_opens_at_its_first_unfinished_lesson_and_ends_at_a_lesson_outside_it():
    student = at("macro.goal")
    student.progress = '{"LearnProgress":{"predictions":{"cells.predict":"fn"},"goals":["cells.goal"]}}'
    assert student.do("choose_route", "multilabel").reply["link"] == "?route=multilabel&lesson=2&step=1"
    assert student.open("?lesson=3&step=1").reply["link"] == "?lesson=3&step=1"
    assert student.open("?route=matrix&lesson=3").reply["link"] == "?lesson=3&step=1"


@steps_where(lambda step: step.work_out)
def test_an_unexplained_number_leads_to_the_steps_on_check(step):
    student = at(step.key).do("answer_step", step.key, {"answer": "0.0123"})
    steps = Visitor(unescape(re.search(r'href="[^"?]*check(\?[^"]*)"', student.html)[1]), "check")
    assert not steps.errors and steps.board == start_of(step)


def test_a_matrix_read_the_wrong_way_round_points_to_its_lesson():
    report = facts_of(start_of(STEPS["matrix.work"])).names.report
    assert check(report, "label:metal.recall", "11/14").explanations[0].lesson_number == 14
