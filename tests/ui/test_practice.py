import json
import random
import re
from collections import Counter
from html import unescape

import pytest

from avglens.teaching.exercises import TOPICS, Exercise
from tests.visitor import Visitor


def practice(link="?seed=42", **options):
    return Visitor(link, page="practice", **options)


def on_show(visitor):
    return Exercise(re.search(r"seed=(\w+)", visitor.reply["link"])[1])


def solution(exercise):
    return str(exercise.report[exercise.figure].exact)


def answer(visitor, typed):
    return visitor.do("answer_exercise", str(on_show(visitor).seed), {"answer": typed})


def give_up(visitor):
    return visitor.do("show_solution", str(on_show(visitor).seed))


def tally(visitor):
    return json.loads(visitor.progress).get("PracticeTally", {}).get("topics", {})


def download(visitor, file, **typed):
    fields = dict(re.findall(r'name="(variants|set)".*? value="(\d+)"', visitor.html))
    return visitor.do("download_worksheet", fields | typed | {"file": file})


def test_a_seed_gives_everyone_the_same_exercise_and_the_address_follows():
    first = practice("")
    assert practice(first.reply["link"]).html == first.html
    assert Exercise(42).question in practice().text
    assert on_show(practice().do("next_exercise")).level == Exercise(42).level


def test_the_main_board_is_untouched():
    visitor = Visitor("?true=10,01&pred=11,01")
    board = visitor.board
    give_up(visitor.go("practice")).do("next_exercise")
    assert visitor.board == board and not visitor.state.boards["main"].past


def test_topic_and_level_are_chosen_by_control_or_link_and_last():
    by_control = practice().do("choose_topic", "samples").do("choose_level", 2)
    for visitor in (by_control, practice("?topic=samples&level=2")):
        exercise = on_show(visitor.open(visitor.reply["link"]).do("next_exercise"))
        assert (exercise.topic, exercise.level) == ("samples", 2)


def test_the_weakest_topic_comes_up_most():
    random.seed(0)
    visitor = practice()
    visitor.progress = json.dumps({"PracticeTally": {"topics": dict.fromkeys(TOPICS, (5, 1)) | {"weighted": (1, 5)}}})
    assert Counter(on_show(visitor.do("next_exercise")).topic for _ in range(30))["weighted"] > 15
    assert "Weighted average weakest 1 of 6 right" in visitor.text


@pytest.mark.parametrize("start_right", [True, False])
def test_only_the_first_answer_counts_even_in_a_new_tab(start_right):
    right, expected = solution(Exercise(42)), {"micro": [int(start_right), int(not start_right)]}
    visitor = answer(answer(practice(), right if start_right else "0.0123"), right)
    assert tally(answer(visitor.open("?seed=42"), right)) == expected
    new_tab = practice()
    new_tab.progress = visitor.progress
    assert tally(answer(new_tab, right)) == expected


def test_giving_up_is_a_miss_but_a_link_from_a_key_is_not():
    assert tally(give_up(practice())) == {"micro": [0, 1]}
    visitor = practice("?seed=42&solution=1")
    assert visitor.reply["figure"] and visitor.reply["link"] == "?seed=42"
    assert not tally(answer(visitor.open("?seed=43").open("?seed=42"), solution(Exercise(42))))


def test_unreadable_input_is_kept_as_text_and_not_marked():
    visitor = answer(practice(), "<b>x")
    assert 'data-verdict="unreadable"' in visitor.html and 'value="&lt;b&gt;x"' in visitor.html
    assert not tally(visitor)


def test_an_answer_to_an_exercise_that_has_gone_is_dropped():
    assert not tally(practice().do("next_exercise").do("answer_exercise", "42", {"answer": "0.0123"}))


def test_a_wrong_answer_is_diagnosed_without_the_right_one():
    exercise = Exercise(43)
    visitor = answer(practice("?seed=43"), f"{exercise.report['micro.f1'].value:.4f}")
    assert 'data-slip="other_figure"' in visitor.html and visitor.reply["figure"] is None
    right = str(round(exercise.report[exercise.figure].value, 4))
    assert right not in visitor.html and solution(exercise) not in visitor.text
    assert right in give_up(visitor).text


def test_a_rounding_slip_does_not_give_the_answer_away():
    values = {seed: Exercise(seed).report[Exercise(seed).figure].value for seed in range(48)}
    rounded_up = {seed: value for seed, value in values.items() if 0.51 < value * 100 % 1 < 0.99}
    assert rounded_up
    for seed, value in rounded_up.items():
        visitor = answer(practice(f"?seed={seed}"), f"{int(value * 100) / 100:.2f}")
        assert 'data-slip="rounded_early"' in visitor.html and str(round(value, 4)) not in visitor.text


def test_hints_come_one_at_a_time_and_stop_before_the_answer():
    visitor, hints = practice("?seed=43"), Exercise(43).hints
    for taken in range(1, len(hints) + 2):
        text = visitor.do("take_hint", "43").text
        assert [hint for hint in hints if hint in text] == hints[:-1][:taken]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_topic_and_level_is_solved_and_opens_on_explore_with_the_same_figure(language):
    for seed in [*range(48), *(f"{letter}{number}" for letter in "mts" for number in range(6))]:
        visitor = answer(practice(f"?seed={seed}&lang={language}"), solution(Exercise(seed)))
        assert 'data-verdict="right"' in visitor.html
        explore = Visitor(unescape(re.search(r'href="[^"?]*(\?[^"]*)" target', visitor.html)[1]))
        shown = explore.reply["figure"]["view"]["id"]
        assert not explore.errors and shown == visitor.reply["figure"]["view"]["id"]
        assert str(explore.board.report(explore.board.dataset())[shown].exact) == solution(Exercise(seed))


@pytest.mark.parametrize(
    "link",
    ["seed=x", "seed=-1", "seed=m", "seed=x1", "topic=x", "level=4", "worksheet=2"]
    + [f"worksheet=1&{pair}" for pair in ("topics=x", "variants=61", "set=0")],
)
def test_a_broken_parameter_is_named(link):
    (error,) = practice(f"?{link}").errors
    assert f"parameter {link.split('&')[-1].split('=')[0]} " in error


def test_the_same_key_comes_after_a_reload_and_from_the_link():
    visitor = practice("?worksheet=1").do("set_worksheet_topic", "counts", True).do("set_worksheet_level", 3)
    key = download(visitor, "key.html", variants="2").effect("download")
    link = visitor.reply["link"]
    assert key["text"].count("<article>") == 10 and "http://127.0.0.1:8501/practice?seed=" in key["text"]
    for again in (visitor.open("?worksheet=1"), practice(link)):
        assert download(again, "key.html").effect("download") == key


@pytest.mark.parametrize("typed", ["0", "61", "", "2.5", "9" * 5000], ids=len)
def test_a_bad_number_of_variants_downloads_nothing(typed):
    visitor = download(practice("?worksheet=1"), "sheets.html", variants=typed)
    assert "from 1 to 60" in visitor.errors[0] and not visitor.reply["effects"]


def test_a_worksheet_needs_a_topic():
    assert download(practice("?worksheet=1&topics="), "sheets.md").errors == ["Tick at least one topic."]


def test_a_prompt_about_form_is_not_a_miss():
    value = Exercise(27).report[Exercise(27).figure].value
    visitor = answer(answer(practice("?seed=27"), f"{value:.1f}"), "58.33")
    assert "add the % sign" in visitor.text and not tally(visitor)
    assert tally(answer(visitor, f"{value:.2%}")) == {"macro": [1, 0]}


def test_a_miscounted_term_is_lit_and_gives_nothing_away():
    visitor = answer(practice("?seed=27"), "(1/4+2/2+1/2)/3")
    assert "for “comedy”, 1/4, is off" in visitor.text and ".cell:is(.fn0)" in visitor.html
    assert "1/3" not in visitor.text and "batch" not in visitor.text


def test_the_steps_open_on_the_steps():
    visitor = answer(practice("?seed=27"), "0.0123")
    steps = Visitor(unescape(re.search(r'href="[^"?]*check(\?[^"]*)"', visitor.html)[1]), "check")
    assert 'aria-label="FN of comedy"' in steps.html


def test_the_tally_is_reset_once_confirmed_and_an_answered_exercise_stays_spent():
    visitor = answer(practice(), "0.0123").do("ask_to_reset_tally", True)
    assert tally(visitor.do("ask_to_reset_tally", False)) == {"micro": [0, 1]}
    assert not tally(visitor.do("ask_to_reset_tally", True).do("reset_tally")) and "Reset" not in visitor.text
    assert not tally(answer(visitor, solution(Exercise(42))))


@pytest.mark.parametrize("late", ["show_solution", "take_hint"])
def test_a_late_click_leaves_the_next_exercise_alone(late):
    visitor = practice().do("next_exercise")
    before = visitor.html
    assert visitor.do(late, "42").html == before and not tally(visitor)


def test_a_lettered_seed_counts_once_beside_the_numbered():
    visitor = answer(give_up(practice()).open("?seed=M042"), "0.0123")
    assert tally(answer(visitor, "0.0123")) == {"micro": [0, 1], "matrix": [0, 1]}
    assert json.loads(visitor.progress)["PracticeTally"]["spent"] == [42, "m42"]


def test_a_newcomer_begins_at_the_easiest_level_and_a_linked_set_keeps_its_own():
    first = on_show(practice(""))
    assert (first.topic, first.level) == ("label", 1)
    assert "level=1" in practice("?worksheet=1").reply["link"]
    assert "level=2" in practice("?worksheet=1&set=7").reply["link"]


def test_a_sheet_refuses_more_topics_than_fit():
    visitor = practice(f"?worksheet=1&topics={','.join(TOPICS)}")
    assert "at most 8 topics" in visitor.text and "at most 8 topics" in download(visitor, "sheets.md").errors[0]
