"""Each note's rule, on random data, against scikit-learn."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from sklearn.metrics import accuracy_score

from avglens import explain
from avglens.teaching.comparing.gaps import pulls
from avglens.teaching.comparing.notes import notes, other_macro_f1
from avglens.teaching.comparing.ties import Tie, forced_ties, ties
from avglens.teaching.naming import Names
from tests.comparing.oracle import scikit_learn
from tests.random_data import PHOTOS, random_case

METRICS = ("precision", "recall", "f1", "jaccard", "fbeta")
REASONS = (
    *("always", "one_label", "same_label_scores", "equal_supports", "equal_columns", "proportional"),
    *("single_label", "equal_rows", "same_row_scores"),
)


def tiny_case(seed):
    """Small enough that ties are common."""
    rng = np.random.default_rng(seed)
    shape = (2, rng.integers(2, 5), rng.integers(2, 4))
    grids = (
        np.eye(shape[2], dtype=int)[rng.integers(0, shape[2], shape[:2])]
        if seed % 5 == 0
        else rng.integers(0, 2, shape)
    )
    return *grids.tolist(), {"zero_division": [0, 1, np.nan][seed % 3]}


@pytest.fixture(scope="module")
def cases():
    drawn = [draw(seed) for seed in range(200) for draw in (random_case, tiny_case)]
    return [(case, explain(*case[:2], beta=2, **case[2])) for case in drawn]


def notes_on(y_true, y_pred, metric, **options):
    return {note.kind: note for note in notes(Names(explain(y_true, y_pred, **options)), metric)}


@pytest.mark.parametrize("reason", REASONS)
def test_a_rule_that_applies_makes_the_figures_equal(cases, reason):
    applied = [
        (case, report, metric, tie)
        for case, report in cases
        for metric in METRICS[:3]
        for tie in forced_ties(report, metric)
        if tie.reason == reason
    ]
    assert len(applied) >= 20
    for _, report, metric, tie in applied:
        assert len({report[f"{average}.{metric}"].exact for average in tie.averages}) == 1
    for case, _, metric, tie in applied[:20]:
        first, *rest = (scikit_learn(f"{average}.{metric}", *case) for average in tie.averages)
        assert rest == pytest.approx([first] * len(rest), nan_ok=True)


def test_the_ties_join_exactly_the_equal_figures_and_chance_has_no_rule(cases):
    reasons = Counter()
    for _, report in cases:
        for metric in METRICS:
            linked = {average: {average} for average in report.averages}
            for tie in ties(report, metric):
                reasons[tie.reason] += 1
                joined = set().union(*(linked[average] for average in tie.averages))
                linked |= dict.fromkeys(joined, joined)
                if tie.reason == "chance":
                    assert all(len({*tie.averages} & {*rule.averages}) < 2 for rule in forced_ties(report, metric))
            for a, b in combinations(report.averages, 2):
                first, second = (report[f"{average}.{metric}"].exact for average in (a, b))
                assert (b in linked[a]) == (first == second is not None)
    assert reasons["chance"] > 20


def test_the_two_by_five_example_ties_by_chance():
    report = explain([[1, 0, 1, 1, 0], [0, 1, 0, 1, 1]], [[1, 0, 0, 1, 1], [0, 1, 1, 0, 1]])
    assert ties(report, "recall") == [Tie("always", ("micro", "weighted")), Tie("equal_rows", ("micro", "samples"))]
    assert Tie("chance", ("micro", "macro", "weighted")) in ties(report, "f1")


def test_the_pulls_add_up_to_the_gap(cases):
    for _, report in cases:
        for metric in METRICS:
            pairs = [(average, "micro") for average in report.averages[1:]] + [("macro", "weighted")]
            for mean, other in ([report[f"{average}.{metric}"] for average in pair] for pair in pairs):
                if None not in (mean.exact, other.exact):
                    assert sum(pull.amount for pull in pulls(mean, other)) == pytest.approx(mean.value - other.value)


def test_merged_rows_add_up_to_the_gap_too():
    y_true, y_pred = np.random.default_rng(0).integers(0, 2, (2, 500, 3))
    report = explain(y_true, y_pred, sample_weight=np.arange(500) % 3)
    samples, micro = report["samples.f1"], report["micro.f1"]
    assert sum(pull.amount for pull in pulls(samples, micro)) == pytest.approx(samples.value - micro.value)


def test_the_gap_names_the_row_and_the_label_that_make_it():
    gap = notes_on(*PHOTOS, "recall", target_names=["sky", "tree", "dog", "boat"])["gap"]
    assert gap.question == "Why is samples recall above macro recall?"
    assert "sample 3 (score 1.00) lifts samples: it has 33% of the weight there, against 22% in micro." in gap.answer
    assert "boat (score 0.00) lowers macro: it has 25% of the weight there, against 11% in micro." in gap.answer


def test_a_common_label_with_a_high_score_lifts_the_average_that_favours_it():
    gap = notes_on([0] * 6 + [1, 1], [0] * 8, "recall")["gap"]
    assert "label 0 (score 1.00) lifts micro: it has 75% of the weight there, against 50% in macro." in gap.answer


def test_each_note_appears_exactly_when_its_claim_is_true(cases):
    seen = Counter()
    for case, report in cases:
        found = notes(Names(report), "f1")
        kinds = Counter(note.kind for note in found)
        seen += kinds
        f1s = [report[f"{average}.f1"] for average in report.averages]
        exact = {f1.exact for f1 in f1s} - {None}
        assert kinds["gap"] == (len(exact) > 1)
        assert all("of the weight" in note.answer for note in found if note.kind == "gap")
        assert kinds["nan"] == any(np.isnan(f1.value) for f1 in f1s)
        assert kinds["rounded"] == (len({report.printed(f1.id) for f1 in f1s} - {"nan"}) < len(exact))
        triples = [[report[f"{average}.{metric}"].exact for metric in METRICS[:3]] for average in report.averages]
        defined = [triple for triple in triples if None not in triple]
        assert kinds["low_f1"] == sum(f1 < min(precision, recall) for precision, recall, f1 in defined)
        assert all(f1 <= max(precision, recall) for precision, recall, f1 in defined)
        if kinds["accuracy"]:
            assert f1s[0].value == pytest.approx(accuracy_score(*case[:2], sample_weight=case[2].get("sample_weight")))
    assert all(seen[kind] for kind in ("gap", "nan", "rounded", "low_f1", "accuracy"))


def test_a_low_f1_is_put_down_to_labels_that_lean_opposite_ways():
    note = notes_on([0, 1, 1, 1, 1, 1], [0, 0, 0, 0, 0, 1], "f1", target_names=["cat", "dog"])["low_f1"]
    assert "dog has precision 1.00 and recall 0.20, so F1 0.33; cat has precision 0.20 and recall 1.00" in note.answer


def test_the_other_macro_f1_is_the_harmonic_mean_of_scikit_learns_figures(cases):
    assert other_macro_f1(explain(*PHOTOS)) == Fraction(15, 28)
    for case, report in cases[:60]:
        precision, recall = (scikit_learn(f"macro.{metric}", *case) for metric in METRICS[:2])
        expected = 2 * precision * recall / (precision + recall) if precision + recall else 0
        other = other_macro_f1(report)
        assert (np.nan if other is None else float(other)) == pytest.approx(expected, nan_ok=True)
