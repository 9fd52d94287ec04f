"""Each lesson's claims hold, its goal can be met, and its numbers are scikit-learn's."""

import operator
import re
from string import Formatter

import pytest
from sklearn.metrics import classification_report

from avglens.locales import LANGUAGES, catalogue, speaking
from avglens.teaching.lessons.advice import advise, questions
from avglens.teaching.lessons.course import course
from avglens.ui.pages.learn.prose import TERM
from tests.lesson_boards import STEPS, boards_near, facts_of, solutions, start_of, steps_where
from tests.samples import samples_of_matrix, samples_of_table


def test_each_lesson_keeps_its_number_and_has_a_story_a_prediction_and_a_task():
    names = "cells label macro weighted micro samples report shapes f1 zero rare choose table matrix bars"
    assert [lesson.name for lesson in course()] == names.split()
    for lesson in course():
        assert lesson.steps[0].name == "story"
        assert any(step.options for step in lesson.steps)
        assert lesson.steps[-1].work_out or any(step.goal and step.edit for step in lesson.steps)


@steps_where(lambda step: step.claims and not step.goal)
def test_claims_hold_however_the_step_is_edited(step):
    for board in boards_near(step, 2):
        assert [claim for claim in step.claims if not facts_of(board).holds(claim)] == []


@steps_where(lambda step: step.goal)
def test_a_goal_is_unmet_at_first_and_every_solution_earns_its_praise(step):
    assert not all(map(facts_of(start_of(step)).holds, step.goal))
    solved = list(solutions(step))
    assert solved
    for board in solved:
        assert [claim for claim in step.claims if not facts_of(board).holds(claim)] == [], board


@steps_where(lambda step: True)
def test_a_steps_report_is_scikit_learns(step):
    board = start_of(step)
    report = board.report(board.dataset())
    sides = report.dataset.true, report.dataset.pred
    if board.kind == "matrix":
        sides = samples_of_matrix(board.counts, board.matrix_rows)
    elif board.kind == "counts":
        sides = samples_of_table(board.counts)
    theirs = classification_report(*sides, labels=board.labels, target_names=report.options.names)
    if board.kind == "counts":  # which has no samples to average
        theirs = re.sub(r" *samples avg.*\n", "", theirs)
    assert report.to_text() == theirs


@steps_where(lambda step: step.options)
def test_a_predictions_options_differ_and_each_has_its_own_explanation(step):
    facts = facts_of(start_of(step))
    assert step.answer in step.options
    assert not step.edit
    for part in ("option", "why"):
        assert len({facts.say(f"lessons.{step.key}.{part}.{option}") for option in step.options}) == len(step.options)


@pytest.mark.parametrize(
    ("key", "answer"),
    [
        ("label.recall", "2/4"),
        ("label.support", "4"),
        ("macro.predict", "0.42"),
        ("weighted.divisor", "8"),
        ("micro.predict", "4/7"),
        ("samples.divisor", "3"),
        ("samples.predict", "0.58"),
        ("zero.predict", "0.67"),
        ("zero.absent", "0.67"),
        ("table.precision", "30/40"),
        ("table.accuracy", "0.75"),
        ("matrix.column", "9"),
        ("matrix.turned", "4"),
    ],
)
def test_a_numeric_answer_is_the_one_worked_from_the_grids(key, answer):
    step = STEPS[key]
    assert facts_of(start_of(step)).say(f"lessons.{key}.option.{step.answer}") == answer


@steps_where(lambda step: step.edit)
def test_written_arithmetic_is_true_after_any_edit(step):
    for board in boards_near(step, 1):
        facts = facts_of(board)
        for figure in ("macro.f1", "weighted.precision", "samples.f1")[: 2 + (board.kind == "multilabel")]:
            written = facts._mean(figure).replace("×", "*").replace("÷", "/")
            assert eval(written) == pytest.approx(facts.derivation(figure).value)


@pytest.mark.parametrize("language", LANGUAGES)
@steps_where(lambda step: not step.goal and not step.advice and "true" not in step.board)
def test_every_sum_in_a_lesson_on_counts_comes_out(step, language):
    with speaking(language):
        facts = facts_of(start_of(step))
        texts = [facts.say(key) for key in catalogue(language, "lessons") if key.startswith(f"lessons.{step.key}.")]
    assert texts
    for line in re.findall(r"^> (.*)", "\n".join(texts), re.M):
        parts = re.split(" [=≈] ", line.translate(str.maketrans("×÷−", "*/-")))
        values = [eval(part) for part in parts if re.fullmatch(r"[\d ()*/+.-]+", part)]
        assert values == pytest.approx(values[:1] * len(values), abs=0.005 if "≈" in line else 1e-9), line


def test_of_lesson_sevens_ties_only_the_recalls_survive_every_flip():
    edited = [facts_of(board) for board in boards_near(STEPS["report.goal"], 1)]
    assert all(facts.holds("weighted.recall = micro.recall") for facts in edited)
    for tie in ("macro.f1 = micro.f1", "micro.precision = micro.recall"):
        assert edited[0].holds(tie)
        assert not all(facts.holds(tie) for facts in edited)


def test_scikit_learn_refuses_a_two_in_lesson_eights_grid():
    dataset = start_of(STEPS["shapes.two"]).dataset()
    stray = dataset.pred.astype(int)
    stray[0, 0] = 2
    with pytest.raises(ValueError, match="multiclass-multioutput"):
        classification_report(dataset.true, stray)


def test_no_result_is_typed_into_a_sentence():
    """What is left: cell values, the 2 of the F1 formula, and names such as F1, 2-D and photo 4."""
    allowed = r"`.*?`|2 × 2|2 ×|2-D|\b(?i:photo|pet|post|basket|clip) \d|[01](?![\d.]\d)"
    for key, message in catalogue("en", "lessons").items():
        words = " ".join(literal for literal, *_ in Formatter().parse(message))
        assert not re.search(r"\d", re.sub(allowed, "", words)), key


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_term_is_defined_and_every_definition_is_used(language):
    used = {term for message in catalogue(language, "lessons").values() for _, term in TERM.findall(message)}
    assert {f"glossary.{term}" for term in used} == set(catalogue(language, "glossary"))


@pytest.mark.parametrize(
    ("answers", "figure"),
    [
        ("multilabel macro recall", "macro.recall"),
        ("multilabel samples f1", "samples.f1"),
        ("multilabel weighted recall", "weighted.recall"),
        ("multiclass label precision", "label:2.precision"),
        ("multiclass samples", "accuracy"),
        ("multiclass weighted recall", "accuracy"),
    ],
)
def test_advice_follows_from_the_answers(answers, figure):
    assert advise(dict(zip(("kind", "unit", "metric"), answers.split(), strict=False)), 2).figure == figure


def test_an_answer_that_no_longer_applies_is_asked_again():
    answers = {"kind": "multiclass", "unit": "micro", "metric": "f1"}
    assert advise(answers, 2) is None
    assert list(questions(answers)) == ["kind", "unit"]


@steps_where(lambda step: step.goal)
def test_a_goals_numbers_compare_as_its_mark_says(step):
    for board in boards_near(step, 3 if step.lesson == "weighted" else 2):
        for goal in step.goal:
            holds, text = facts_of(board).check(goal)
            left, right = [*re.findall(r"now ([\d.]+)", text), goal.split()[-1]][:2]
            assert holds == {"=": operator.eq, ">": operator.gt, "<": operator.lt}[goal.split()[1]](
                float(left), float(right)
            ), text
