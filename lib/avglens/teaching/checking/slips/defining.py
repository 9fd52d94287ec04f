"""Slips in how a score is defined."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from avglens.locales import Message
from avglens.metrics import Formula, Outcomes
from avglens.metrics.dataset import Array
from avglens.metrics.formulas import CELLS_RIGHT, RATIOS, formula_for
from avglens.teaching.checking.arithmetic import Mean, Written, f_of, written
from avglens.teaching.checking.calculation import FN, FP, TN, TP, Calculation
from avglens.teaching.checking.slips.case import CLASSIC, COMMON, OCCASIONAL, RARE, Case, Guesses, guess

_FILLS = (0.0, 1.0, math.nan)


def precision_and_recall(groups: Calculation) -> tuple[Calculation, Calculation]:
    return groups.using(RATIOS["precision"]), groups.using(RATIOS["recall"])


def f1_of_averages(case: Case) -> Guesses:
    if not case.is_f or case.figure.at is not None:
        return
    for row in case.report.averages[1:]:
        precision, recall = (part.value for part in precision_and_recall(case.average(row)))
        average, own = Message(f"common.average.{row}"), row == case.row
        method = f_of(precision, recall, case.beta_squared)
        yield guess("f_of_averages", method, 2 * CLASSIC if own else RARE, average=average)
        for digits in (2, 3, 4) if own else ():
            printed = f_of(round(precision, digits), round(recall, digits), case.beta_squared)
            yield guess("f_of_printed", printed, COMMON / digits, average=average, digits=digits)


def mean_of_p_and_r(case: Case) -> Guesses:
    if not case.is_f:
        return
    precision, recall = precision_and_recall(case.right)
    p, r = precision.value, recall.value
    form = "plain_mean" if case.beta_squared == 1 else "plain_mean_beta"
    yield guess(form, Written((p + r) / 2, "({} + {}) / 2", (p, r)), COMMON)
    if case.figure.is_mean:  # the same number, unless nan drops different groups from P and R
        yield guess(form, Mean((precision.scores + recall.scores) / 2, case.right.weights), 0.9 * COMMON)
    if case.figure.metric == "f1":
        yield guess("no_two", case.right.using(RATIOS["f1"]._replace(top=Outcomes(tp=1))), 2 * RARE)


def zero_division(case: Case) -> Guesses:
    right = case.right
    no_hit = right.ratios[0] == 0
    if case.figure.is_count or case.figure.is_standalone:
        return
    if case.averages_labels and case.row != "samples" and not (predicted := _ever_predicted(case)).all():
        yield guess("never_predicted", case.labels.only(predicted).averaged(case.row), OCCASIONAL)
    if not no_hit.any():
        return
    undefined = {"plain": (right.ratios[1] == 0, CLASSIC)}
    if case.is_f:
        undefined["no_precision"] = (right.predicted == 0, 1.4 * COMMON)
        undefined["no_part"] = ((right.predicted == 0) | (right.true == 0), COMMON)
        undefined["no_hit"] = (no_hit, 2 * OCCASIONAL)
    for key, (groups, likelihood) in undefined.items():
        if not groups.any():
            continue
        facts: dict[str, Any] = {"when": Message(f"check.undefined.{key}"), "groups": key}
        facts["rule"] = Message(f"check.rule.{'fill' if key == 'plain' else 'real_zero'}", fill=written(right.fill))
        for fill in _FILLS:
            filled = replace(right.mean, scores=np.where(groups, fill, right.scores))
            if math.isnan(fill) and case.figure.is_mean:
                yield guess("dropped", filled, likelihood, **facts)
                unpredicted = bool((groups & (right.true > 0) & (right.predicted == 0)).any())
                yield guess("spread", Written(math.nan), likelihood, a_true_class_unpredicted=unpredicted, **facts)
            else:
                yield guess("filled", filled, likelihood, fill=written(fill), **facts)
    if (empty := right.true + right.predicted == 0).any():
        scores = np.where(empty, 1, np.where(no_hit, 0, right.scores))
        yield guess("empty_is_right", replace(right.mean, scores=scores), COMMON)


def _ever_predicted(case: Case) -> Array:
    predicted: Array = case.unweighted_labels.predicted > 0
    return predicted


def predicted_as_support(case: Case) -> Guesses:
    right = case.right
    if case.figure.metric == "support":
        yield guess("predicted_support", right.using(Formula(Outcomes(tp=1, fp=1))), CLASSIC)
    if case.row == "weighted":
        right = replace(right, weights=right.predicted)
        yield guess("predicted_support", right, 0.8 * COMMON)
    if case.figure.metric == "recall":
        yield guess("predicted_support", right.using(RATIOS["precision"]), OCCASIONAL)


def true_negatives(case: Case) -> Guesses:
    right, metric = case.right, case.figure.metric
    if not case.report.has_metric("tn") or (metric in RATIOS and right.formula.reads_tn):
        return
    if metric == "hamming_loss":
        yield guess("one_hot_loss", right.using(formula_for("hamming_loss", 1, True)), COMMON)
        return
    counts = right.counts.copy()
    counts[:, TP] += counts[:, TN]
    counts[:, TN] = 0
    yield guess("zeros_as_hits", replace(right, counts=counts), OCCASIONAL)
    if case.figure.is_count:
        return
    pool = case.labels.averaged("micro")
    likelihood = 2 * CLASSIC if metric == "accuracy" else 0.9 * COMMON
    yield guess("cell_accuracy", pool.using(CELLS_RIGHT), likelihood if case.figure.at is None else RARE)
    if case.figure.at is not None or case.row == "weighted":
        yield guess("group_accuracy", right.using(CELLS_RIGHT), 0.9 * COMMON)
    if metric == "accuracy":
        yield guess("group_accuracy", case.labels.using(CELLS_RIGHT).averaged("weighted"), OCCASIONAL)
        return
    flat = _zeros_as_a_class(pool if case.figure.at is None else right)
    for row in ("macro", "weighted"):
        likelihood = 0.9 * COMMON if row == case.row and case.dataset.multilabel else RARE
        yield guess("flattened", flat.averaged(row), likelihood, average=Message(f"common.average.{row}"))
    if case.row == "macro" and case.dataset.multilabel:
        yield guess("two_classes_each", _zeros_as_a_class(right), RARE)


def _zeros_as_a_class(groups: Calculation) -> Calculation:
    counts = np.concatenate([groups.counts[:, [TN, FN, FP, TP]], groups.counts])
    return replace(groups, counts=counts, weights=np.ones(len(counts)))
