"""Progress and exercise seeds. The files in tests/format1 are what users hold: add to them, never change them."""

import json

import pytest

from avglens.locales import say
from avglens.teaching.exercises import Exercise
from avglens.teaching.worksheets import Worksheet
from tests.ui.test_stored_data import FORMAT_1
from tests.visitor import Visitor

PROGRESS = (FORMAT_1 / "progress.json").read_text("utf-8")
SEEDS = json.loads((FORMAT_1 / "seeds.json").read_text("utf-8"))


def returning(link, page):
    return Visitor(link, page, progress=PROGRESS)


def test_format_1_progress_opens_every_lesson_where_it_was_left():
    student = returning("", "learn")
    assert student.reply["link"] == "?lesson=4&step=2"
    assert student.html.count('class="tick"') == 2
    assert student.do("open_lesson", 2, 0).reply["link"] == "?lesson=2&step=6"
    assert say("learn.right") in student.do("open_lesson", 3, 2).text
    assert "(2/2 + 2/2) ÷ 2 = 1.00" in student.do("open_lesson", 10, 3).text
    assert "Report macro recall" in student.do("open_lesson", 12, 4).text


def test_format_1_progress_keeps_the_tally_and_the_exercises_that_no_longer_count():
    student = returning("?seed=27", "practice").do("show_solution", "27")
    assert "Micro average weakest 1 of 2 right Macro average 1 of 2 right" in student.text


def test_progress_is_written_as_it_was_read():
    student = returning("?lesson=1", "learn").do("open_lesson", 4, 2).go("practice")
    written, stored = json.loads(student.progress), json.loads(PROGRESS)
    for progress in (written, stored):
        progress["LearnProgress"]["goals"].sort()
    assert written == stored


@pytest.mark.parametrize("case", SEEDS, ids=lambda case: case["seed"])
def test_a_format_1_seed_deals_the_same_exercise(case):
    exercise = Exercise(case["seed"])

    def rows(side):
        return ",".join("".join(map(str, row)) for row in side.reshape(len(side), -1).astype(int).tolist())

    assert case == {
        "seed": exercise.seed,
        "topic": exercise.topic,
        "level": exercise.level,
        "true": rows(exercise.dataset.true),
        "pred": rows(exercise.dataset.pred),
        "labels": exercise.label_names,
        "figure": exercise.figure,
        "answer": str(exercise.report[exercise.figure].exact),
    }


def test_a_printed_worksheet_keeps_its_seeds():
    items = Worksheet(["micro", "samples"], level=2, variants=4, set_number=1234).items(3)
    assert [item.exercise.seed for item in items] == [2961682, 2961685]
