"""Slips in what is averaged, and how."""

import math
from dataclasses import replace

import numpy as np

from avglens.locales import Message
from avglens.metrics import Formula, Outcomes
from avglens.metrics.counts import Tally
from avglens.metrics.dataset import Array
from avglens.metrics.floats import divide
from avglens.teaching.checking.arithmetic import Mean, Written, f_of
from avglens.teaching.checking.calculation import calculation_of
from avglens.teaching.checking.names import formula_text
from avglens.teaching.checking.slips.case import CLASSIC, COMMON, OCCASIONAL, RARE, Case, Guesses, guess
from avglens.teaching.checking.slips.defining import precision_and_recall

_MAX_ABSENT = 1_000


def absent_classes(case: Case) -> Guesses:
    if case.row != "macro":
        return
    right, seen = case.right, case.unweighted_labels
    if not (occurs := seen.true + seen.predicted > 0).all() and occurs.any():
        yield guess("absent_left_out", right.only(occurs), 1.1 * CLASSIC, count=int((~occurs).sum()))
    scores = right.scores[~np.isnan(right.scores)]
    # Some number of classes fits almost any short decimal, so more are tried only as more digits are typed.
    most = min(_MAX_ABSENT, max(20, len(scores), 10 ** ((case.typed.places or 0) - 3)))
    for fill, limit in ((0, most), (1, most if right.fill == 1 else 5)):
        extras = np.arange(1, limit + 1)
        values = (scores.sum() + fill * extras) / (len(scores) + extras)
        count = int(np.abs(values - case.typed.value).argmin()) + 1
        numbers = (scores.sum(), count, fill, len(scores), count)
        method = Written(values.item(count - 1), "({} + {} × {}) / ({} + {})", numbers)
        likelihood = 1.8 * COMMON if fill == (right.fill == 1) else RARE
        among = 1 if count == _classes_skipped(case) else count
        yield guess("absent", method, likelihood, among, count=count, fill=fill, zeros=not fill)


def _classes_skipped(case: Case) -> int:
    """How many the data hints at: by the scores' columns, or by gaps among the class numbers."""
    names, columns = [str(label) for label in case.dataset.classes], len(case.figure.tally.columns)
    if case.scores is not None and case.scores.ndim == 2:
        return int(case.scores.shape[1]) - columns
    return max(map(int, names)) + 1 - columns if all(name.isdecimal() and len(name) < 9 for name in names) else 0


def true_classes_only(case: Case) -> Guesses:
    if not case.averages_labels:
        return
    labels, tally = case.unweighted_labels, case.figure.tally
    is_true = labels.true > 0
    if is_true.any() and (only_predicted := ~is_true & (labels.predicted > 0)).any():
        forms = {"true_only": ~only_predicted} | ({} if (is_true | only_predicted).all() else {"never_true": is_true})
        for form, kept in forms.items():
            columns = tuple(np.compress(kept, tally.columns).tolist())
            method = calculation_of(case.figure, Tally(case.dataset, columns, tally.weights))
            yield guess(form, method, 1.2 * CLASSIC, count=int((~kept).sum()))


def wrong_weights(case: Case) -> Guesses:
    right, figure, tally = case.right, case.figure, case.figure.tally
    if tally.weights is not None:
        yield guess("unweighted", calculation_of(figure, Tally(case.dataset, tally.columns, None)), CLASSIC)
    if not figure.is_mean:
        if figure.metric in ("precision", "recall", "jaccard") and case.report.has_metric("tn"):
            yield guess("over_all_cells", right.using(Formula(Outcomes(tp=1), Outcomes(1, 1, 1, 1))), 2 * RARE)
            if case.row == "micro" and case.n_samples:
                hits, samples = right.ratios[0].item(), case.n_samples
                method = Written(hits / samples, "{} / {}", (hits, samples))
                yield guess("over_samples", method, OCCASIONAL, formula=formula_text(right.formula))
        return
    weighted = case.row == "weighted"
    if case.row == "samples" and figure.metric in ("precision", "recall", "f1"):
        yield guess("over_all_cells", right.using(Formula(Outcomes(tp=1), Outcomes(1, 1, 1, 1))), RARE)
    base = 1 if weighted else right.weights
    if (base * right.predicted).any():
        yield guess("by_predicted", replace(right, weights=base * right.predicted), 1.5 * COMMON if weighted else RARE)
    if case.row == "samples":
        yield guess("rows_by_support", replace(right.mean, weights=base * right.true), RARE)
    if weighted:
        if tally.weights is not None:
            yield guess("unweighted_support", replace(right, weights=case.unweighted_labels.true), COMMON)
        ones = np.ones(len(right.true))
        yield guess("by_rarity", replace(right.mean, weights=divide(ones, right.true, 0.0)), RARE)
        if case.total_weight:
            yield guess("no_weights", replace(right.mean, weights=ones, divisor=case.total_weight), OCCASIONAL)
    for key, divisor in (named_divisors(case) | {"nothing": 1}).items():
        if divisor > 0:
            likelihood = COMMON if key in ("samples", "labels") else RARE
            divided_otherwise = replace(right.mean, divisor=float(divisor))
            yield guess(
                "divisor", divided_otherwise, likelihood, what=Message(f"check.divisor.{key}"), rule=divisor_rule(case)
            )


def divisor_rule(case: Case) -> Message:
    """What the figure does divide by."""
    figure = case.figure
    if figure.weights_vanish:
        key = "no_support"
    else:
        key = "weights" if case.row == "samples" and figure.tally.weights is not None else case.row
    rule = Message(f"check.divides.{key}")
    return Message("check.divides.dropped", rule=rule) if np.isnan(case.right.scores).any() else rule


def named_divisors(case: Case) -> dict[str, float]:
    """The counts that people divide a sum of scores by, the likeliest first."""
    columns = len(case.figure.tally.columns)
    divisors = {
        "samples": case.n_samples,
        "labels": columns,
        "support": case.labels.true.sum(),
        "predicted": case.labels.predicted.sum(),
        "cells": case.dataset.n_samples * columns if case.has_grid else 0,
        "one_fewer": case.total_weight - 1,
    }
    return {name: float(divisor) for name, divisor in divisors.items() if divisor > 0}


def rounded_early(case: Case) -> Guesses:
    right, places = case.right, case.typed.places
    if case.figure.is_count or math.isnan(right.value):
        return
    if places and places < 12:
        cut = _cut(np.array(right.value), places).item()
        yield guess("cut_off", Written(cut, f"{right.value:.{places + 2}f} → {cut:.{places}f}"), 1.6 * COMMON)
    if places and places > 6:
        yield guess("single_precision", Written(float(np.float32(right.value)), right.arithmetic()), COMMON)
    precision, recall = precision_and_recall(right)
    for digits, likelihood in ((2, 1.7 * COMMON), (3, COMMON), (4, OCCASIONAL), (1, 2 * RARE)):
        if case.figure.is_mean:
            for scores in (_half_up(right.scores, digits), right.scores.round(digits)):
                yield guess("rounded_terms", Mean(scores, right.weights), likelihood, count=digits)
        if case.is_f and digits in (2, 3):
            p, r = (_half_up(part.scores, digits).tolist() for part in (precision, recall))
            terms = [f_of(*pair, case.beta_squared) for pair in zip(p, r, strict=True)]
            method = Mean(np.array([term.value for term in terms]), right.weights) if case.figure.is_mean else terms[0]
            yield guess("rounded_parts", method, likelihood / 3, count=digits)
    if case.figure.is_mean:
        yield guess("cut_terms", Mean(_cut(right.scores, 2), right.weights), OCCASIONAL)
        if total := right.weights[~np.isnan(right.scores)].sum():
            shares = _half_up(right.weights / total, 2)
            for scores in (right.scores, _half_up(right.scores, 2)):
                yield guess("rounded_weights", Mean(scores, shares, right.ratios, 1), RARE)


def _cut(numbers: Array, digits: int) -> Array:
    cut: Array = np.floor(numbers * 10**digits + 1e-9) / 10**digits
    return cut


def _half_up(numbers: Array, digits: int) -> Array:
    return _cut(numbers + 0.5 / 10**digits, digits)
