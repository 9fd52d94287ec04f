"""Slips in which number was read, or which way round the data was."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from avglens.locales import Message
from avglens.metrics import Matrix
from avglens.metrics.counts import Tally
from avglens.metrics.formulas import COUNTS, RATIOS, Formula, formula_for
from avglens.teaching.checking.arithmetic import Written
from avglens.teaching.checking.calculation import FN, FP, MAX_GROUPS, TN, TP, calculation_of
from avglens.teaching.checking.names import FigureName
from avglens.teaching.checking.slips.case import CLASSIC, COMMON, OCCASIONAL, RARE, Case, Guesses, guess


def other_figure(case: Case) -> Guesses:
    yield from _other_rows_and_metrics(case)
    yield from _other_labels(case)
    report, figure = case.report, case.figure
    if figure.metric == "support" and figure.at is None and case.n_samples:
        yield guess("sample_count", Written(case.n_samples), CLASSIC)
    if figure.metric == "fbeta" and 0 < (beta := report.options.beta) < math.inf:
        for key, mistaken in (("beta_unsquared", math.sqrt(beta)), ("beta_inverted", min(1 / beta, 1e100))):
            yield guess(key, case.right.using(formula_for("fbeta", mistaken, False)), OCCASIONAL)
    for metric, likelihood in (("accuracy", 1.5 * COMMON), ("hamming_loss", RARE)):
        if not figure.is_count and metric in report:
            yield guess("figure", calculation_of(report[metric]), likelihood, name=FigureName(report, "micro", metric))
    if figure.metric == "hamming_loss" and case.has_rows:
        accuracy = report["accuracy"].value
        yield guess("wrong_rows", Written(1 - accuracy, "1 − {}", (accuracy,)), COMMON)


def _metrics_to_mistake(case: Case) -> dict[str, Formula]:
    """Ratios that read TN are seldom taught, so offering them would mostly name coincidences."""
    report, figure, beta = case.report, case.figure, case.report.options.beta
    if figure.is_count:
        return {metric: formula for metric, formula in COUNTS.items() if report.has_metric(metric)}
    return {
        metric: formula_for(metric, beta, False)
        for metric, formula in RATIOS.items()
        if (metric == figure.metric or not formula.reads_tn) and not (metric == "fbeta" and beta == 1)
    }


def _other_rows_and_metrics(case: Case) -> Guesses:
    report, figure = case.report, case.figure
    formulas = _metrics_to_mistake(case)
    # Accuracy and Hamming loss ignore `labels` and zero_division, which the report's other figures follow.
    own = Case(report, report["micro.recall"], case.typed) if figure.is_standalone else case
    rows = {row: own.average(row) for row in (("micro",) if figure.is_count else report.averages)}
    for metric, formula in formulas.items():
        # Many tools and papers call one of these "accuracy".
        same = metric == figure.metric or (figure.metric == "accuracy" and metric in ("recall", "jaccard"))
        # Jaccard is also F1 without its 2s.
        minor = 1 if same or metric != "jaccard" else 0.4 if figure.metric == "f1" else 0.3
        for row, average in rows.items():
            likelihood = 1.2 * COMMON if same else OCCASIONAL if row == case.row else RARE / 3
            facts: dict[str, Any] = {
                "row": row,
                "same": same,
                "regroups": (row == "samples") != (figure.grouping == "sample"),
            }
            yield guess(
                "figure", average.using(formula), likelihood * minor, name=FigureName(report, row, metric), **facts
            )
        if figure.at is not None:
            name = FigureName(report, figure.row, metric, figure.at)
            yield guess("figure", case.right.using(formula), 2 * OCCASIONAL * minor, name=name)
        for row in ("label", "sample") if same and case.row == "sample" else ("label",):
            if row == "sample" and case.dataset.n_samples > MAX_GROUPS:
                continue
            groups = (own.labels if row == "label" else own.samples).using(formula)
            nearest = int(np.fmin(np.abs(groups.scores - case.typed.value), np.inf).argmin())
            name = FigureName(report, row, metric, report.tally.columns[nearest] if row == "label" else nearest)
            likelihood = 2 * COMMON if metric == figure.metric else RARE
            facts = {"same": same, "first_class": row == "label" and not nearest}
            if case.is_binary and row == "label":
                facts["binary_class"] = "second" if nearest else "first"
            yield guess("figure", groups.only([nearest]), likelihood, len(groups.counts), name=name, **facts)


def _other_labels(case: Case) -> Guesses:
    """The same average over another choice of labels."""
    if not case.averages_labels:
        return
    tally = case.figure.tally
    every = case.dataset.default_columns
    if not set(every) <= set(tally.columns):
        yield guess("all_labels", calculation_of(case.figure, Tally(case.dataset, every, tally.weights)), COMMON)
    if len(tally.columns) > 2 and not case.dataset.multilabel:
        for background in {0, len(tally.columns) - 1, int(case.labels.true.argmax())}:
            rest = case.labels.only(np.arange(len(tally.columns)) != background).averaged(case.row)
            yield guess("background", rest, RARE, name=case.report.column_names[tally.columns[background]])


def swapped_arguments(case: Case) -> Guesses:
    swapped = replace(case.right, counts=case.right.counts[:, [TP, FN, FP, TN]])
    if isinstance(matrix := case.dataset.counts, Matrix):
        turned = swapped.averaged("weighted") if case.row == "weighted" else swapped
        yield guess("swapped_matrix", turned, 3 * CLASSIC, rule=Message(f"check.rule.rows_{matrix.rows}"))
    elif case.row == "weighted":
        # Where the scores stay as they are, "predictions as weights" says the same more plainly.
        only_weights = np.array_equal(swapped.scores, case.right.scores, equal_nan=True)
        yield guess("swapped", swapped.averaged("weighted"), COMMON if only_weights else 2 * COMMON)
        yield guess("swapped_scores", swapped, OCCASIONAL)
    else:
        yield guess("swapped", swapped, 2 * COMMON)


def transposed_grid(case: Case) -> Guesses:
    if not case.has_grid or case.row == "micro":
        return
    figure, likelihood = case.figure, 1.3 * COMMON
    if figure.at is None and figure.grouping == "sample":
        yield guess("by_columns", case.labels, likelihood, regroups=True)
    elif figure.at is None:
        rows = case.samples
        weights = rows.weights * rows.true if case.row == "weighted" else rows.weights
        yield guess("by_rows", replace(rows, weights=weights), likelihood, regroups=True)
    elif case.row == "label" and figure.at < case.dataset.n_samples:
        yield guess("by_rows", replace(case.right, counts=np.array([figure.tally.row(figure.at)], float)), OCCASIONAL)
    elif case.row == "sample" and figure.at in figure.tally.columns:
        yield guess("by_columns", case.labels.only([figure.tally.columns.index(figure.at)]), OCCASIONAL)
