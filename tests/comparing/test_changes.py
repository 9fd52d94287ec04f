"""What-if, imbalance and two models, against redoing the sums with scikit-learn."""

import random
from copy import deepcopy

import numpy as np
import pytest

from avglens import explain, explain_counts, explain_matrix
from avglens.teaching.comparing.imbalance import repeated, repeated_report
from avglens.teaching.comparing.models import match, parts_of_lead
from avglens.teaching.comparing.what_if import label_moves, matrix_moves, what_if
from avglens.teaching.naming import Names
from tests.comparing.oracle import figures_for, scikit_learn
from tests.random_data import random_case, random_matrix, samples_of


@pytest.mark.parametrize("seed", range(90))
def test_what_if_equals_scikit_learn_on_the_changed_data(seed):
    y_true, y_pred, options = random_case(seed, multilabel=seed < 24)
    report = explain(y_true, y_pred, beta=2, **options)
    classes = report.dataset.classes
    for figure in figures_for(report, seed):
        changes = what_if(report[figure], labels_given="labels" in options)
        for row, column in random.Random(seed).sample(list(changes), min(3, len(changes))):
            changed = deepcopy(y_pred)
            if report.dataset.multilabel:
                changed[row][column] ^= 1
            else:
                changed[row] = classes[column]
            after = changes[row, column].after
            expected = scikit_learn(figure, y_true, changed, options)
            assert (np.nan if after is None else float(after)) == pytest.approx(expected, nan_ok=True)


def test_what_if_drops_a_class_that_is_no_longer_predicted():
    changes = what_if(explain([0, 0, 1], [0, 2, 1])["macro.f1"], labels_given=False)
    assert changes[1, 0].after == 1


@pytest.mark.parametrize("seed", range(72))
def test_repeating_a_label_equals_scikit_learn_on_the_repeated_rows(seed):
    y_true, y_pred, options = random_case(seed)
    report = explain(y_true, y_pred, beta=2, **options)
    figures = figures_for(report, seed)
    for column in [at for at, counts in report.tally.labels.items() if counts.tp + counts.fn][:1]:
        true = report.dataset.true
        has_label = true[:, column] if true.ndim == 2 else true == column
        curves = repeated(report, figures, column, (1, 7, 100))
        for place, times in enumerate((1, 7, 100)):
            rows = np.repeat(np.arange(len(y_true)), np.where(has_label, times, 1))
            weights = {"sample_weight": np.array(options["sample_weight"])[rows]} if "sample_weight" in options else {}
            for figure in figures:
                expected = scikit_learn(figure, np.array(y_true)[rows], np.array(y_pred)[rows], options | weights)
                assert curves[figure][place] == pytest.approx(expected, nan_ok=True)
                to_the_bit = repeated_report(report, column, times)[figure].value
                assert to_the_bit == expected or np.isnan([to_the_bit, expected]).all(), figure


@pytest.mark.parametrize("seed", range(48))
def test_the_winner_is_scikit_learns_and_has_a_reason(seed):
    y_true, y_pred, options = random_case(seed)
    rival = random.Random(seed).sample(y_pred, len(y_pred))
    first, second = (explain(y_true, model, beta=2, **options) for model in (y_pred, rival))
    for figure in figures_for(first, seed):
        lead = scikit_learn(figure, y_true, rival, options) - scikit_learn(figure, y_true, y_pred, options)
        result = match(first, second, figure)
        assert result.winner == (int((lead > 0) != (figure == "hamming_loss")) if abs(lead) > 1e-12 else None)
        assert result.why and match(first, second, figure, name_deciders=True).why
        if result.winner == 1 and second[figure].grouping != "sample":
            assert sum(parts_of_lead(Names(second), Names(first), figure).values()) == pytest.approx(abs(lead))


def on_matrix(figure, matrix, options):
    y_true, y_pred, weights = samples_of(matrix)
    return scikit_learn(figure, y_true, y_pred, options | {"sample_weight": weights})


@pytest.mark.parametrize("seed", range(60))
def test_moving_a_sample_or_repeating_a_class_in_a_matrix_equals_scikit_learn(seed):
    matrix, options = random_matrix(seed)
    report, rng = explain_matrix(matrix, beta=2, **options), random.Random(seed)
    source = tuple(rng.choice(np.argwhere(matrix >= 1).tolist()))
    for figure in figures_for(report, seed):
        changes = matrix_moves(report[figure], source, range(len(matrix)), labels_given="labels" in options)
        for target in rng.sample(list(changes), 3):
            moved = matrix.copy()
            moved[source] -= 1
            moved[target] += 1
            after = np.nan if changes[target].after is None else float(changes[target].after)
            assert after == pytest.approx(on_matrix(figure, moved, options), nan_ok=True), (figure, source, target)
        multiplied = matrix.copy()
        multiplied[source[0]] *= 7
        expected = on_matrix(figure, multiplied, options)
        assert repeated(report, [figure], source[0], [7])[figure] == [pytest.approx(expected, nan_ok=True)]


@pytest.mark.parametrize("seed", range(30))
def test_changing_a_count_equals_scikit_learn_on_a_flipped_cell(seed):
    y_true, y_pred, options = random_case(seed, multilabel=True)
    options.pop("sample_weight", None)
    report = explain_counts(*explain(y_true, y_pred).tally.label_counts.T, beta=2, **options)
    column = report.options.columns[0]
    for figure in [one for one in figures_for(report, seed) if one in report]:
        changes = label_moves(report[figure], [column])
        rows = {
            ("tn", "fp", "fn", "tp")[2 * y_true[row][column] + y_pred[row][column]]: row for row in range(len(y_true))
        }
        assert changes.keys() == {(column, outcome) for outcome in rows}
        for outcome, row in rows.items():
            changed, after = deepcopy(y_pred), changes[column, outcome].after
            changed[row][column] ^= 1
            expected = scikit_learn(figure, y_true, changed, options)
            assert (np.nan if after is None else float(after)) == pytest.approx(expected, nan_ok=True)
