import hashlib
import random
from collections import Counter

import pytest
from sklearn.metrics import precision_recall_fscore_support

from avglens import InputError
from avglens.locales import speaking
from avglens.teaching.exercises import LEVELS, TOPICS, Exercise, Record, next_topic, seed_for
from avglens.teaching.worksheets import Item


def settled(seed):
    exercise = Exercise(seed)
    sides = [side.astype(int).tolist() for side in (exercise.dataset.true, exercise.dataset.pred)]
    return exercise.topic, exercise.level, exercise.figure, str(exercise.zero_division), exercise.label_names[0], *sides


def test_seeds_keep_their_exercises_because_links_store_them():
    assert settled("42") == (
        "micro",
        3,
        "micro.f1",
        "0.0",
        "sky",
        [[0, 1, 1, 1], [1, 1, 1, 1], [1, 0, 0, 1], [1, 1, 0, 1], [0, 1, 1, 0]],
        [[1, 0, 0, 0], [1, 0, 0, 1], [0, 0, 1, 1], [1, 1, 0, 1], [0, 0, 1, 0]],
    )
    digest = hashlib.sha256(repr([settled(seed) for seed in range(480)]).encode()).hexdigest()
    assert digest == "859ab0d4dde2068f2549936274a4ef4ccbe03677cb416b09e6b6b1f054222f6c"


def test_lettered_seeds_keep_their_exercises_too():
    items = [Item(Exercise(f"{letter}{number}")) for letter in "mts" for number in range(60)]
    dealt = [(item.exercise.level, item.exercise.figure, item.table.rows) for item in items]
    assert (
        hashlib.sha256(repr(dealt).encode()).hexdigest()
        == "b3f462385908093e8b7a38ba9b4c084054969636de1368e5c85488453787b298"
    )


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("topic", TOPICS)
def test_an_exercise_is_small_worded_and_answerable(topic, level):
    for variant in range(6):
        exercise = Exercise(seed_for(topic, level, variant))
        assert (exercise.topic, exercise.level) == (topic, level)
        assert exercise.dataset.true.size <= 24
        assert len(exercise.row_names) == exercise.dataset.n_samples
        printed = exercise.report.printed(exercise.figure)
        assert exercise.check(printed).status == "right"
        english = [exercise.story, exercise.question, *exercise.hints]
        with speaking("zh"):
            chinese = [exercise.story, exercise.question, *exercise.hints]
            assert exercise.check(printed).status == "right"
        assert all(one != other for one, other in zip(english, chinese, strict=True))
        assert len(exercise.hints) >= 3 and str(exercise.check(printed).route) in exercise.hints[-1]


@pytest.mark.parametrize("topic", ["micro", "macro", "weighted", "samples", "zero_division", "multiclass"])
def test_other_averages_and_likely_slips_are_wrong_at_two_decimals(topic):
    for variant in range(9):
        exercise = Exercise(seed_for(topic, LEVELS[variant % 3], variant))
        true, pred, fill = exercise.dataset.true, exercise.dataset.pred, exercise.zero_division
        average, metric = exercise.figure.split(".")
        at = ["precision", "recall", "f1"].index(metric)

        def scores(*sides, average=average, fill=fill):
            return precision_recall_fscore_support(*sides, average=average, zero_division=fill)

        precision, recall, *_ = own = scores(true, pred)
        rivals = [scores(true, pred, average=other)[at] for other in exercise.report.averages if other != average]
        if metric == "f1":
            rivals += [(precision + recall) / 2] + [2 * precision * recall / (precision + recall)] * (
                average != "micro"
            )
        else:
            rivals.append(scores(pred, true)[at])
        if topic == "zero_division":
            rivals += [scores(true, pred, fill=other)[at] for other in (0, 1) if other != fill]
        assert exercise.check(f"{own[at]:.2f}").status == "right"
        assert {exercise.check(f"{rival:.2f}").status for rival in rivals} == {"wrong"}


def test_the_weakest_topic_comes_up_most_and_none_is_dropped():
    tally = dict.fromkeys(TOPICS, Record(2, 1)) | {"samples": Record().after(False).after(False)}
    rng = random.Random(0)
    offered = Counter(next_topic(tally, rng) for _ in range(1000))
    assert set(offered) == set(TOPICS) and offered["samples"] > 400


@pytest.mark.parametrize("seed", [-1, "abc", "", 1.5, "9" * 5000])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(InputError, match="whole number"):
        Exercise(seed)
