"""How much of a working shows while it is stepped through. Step 0 is the question alone."""

from collections.abc import Container
from typing import NamedTuple

from avglens.metrics import SCORES, Derivation, FigureId
from avglens.teaching.working import Working

# What the confusion matrix gives away.
CONFUSION_FIGURES = tuple(FigureId("label", kind) for kind in ("tp", "fp", "fn", "support"))


class Revealed(NamedTuple):
    """What the picture shows."""

    groups: Container[int] | None = None  # those whose ratio shows; None for all
    weights: bool = True
    shares: bool = True

    def has_result(self, derivation: Derivation) -> bool:
        return self.groups is None and (self.weights or not derivation.is_mean)


COMPLETE = Revealed()
COVERED = Revealed((), weights=False, shares=False)


class Reached(NamedTuple):
    paragraphs: int  # how many of the working's numbered parts show their sentence
    lines: int | None  # how many lines the last of them shows; None for all
    picture: Revealed


def last_step(working: Working) -> int:
    """The step at which everything shows."""
    return _steps_in_first_part(working) + len(working.steps) - 1


def reached(working: Working, step: int | None) -> Reached:
    """A mean's groups come one to a step; each later part of the working takes one."""
    first = _steps_in_first_part(working)
    if step is None or step >= last_step(working):
        return Reached(len(working.steps), None, COMPLETE)
    if step < first:
        return Reached(1, step, COVERED._replace(groups={group.at for group in working.shown[:step] if group}))
    paragraphs = step - first + 1
    kinds = {part.kind for part in working.steps[:paragraphs]}
    return Reached(paragraphs, None, Revealed(None if "ratio" in kinds else (), "mean" in kinds, shares=False))


def figures_behind(derivation: Derivation) -> list[FigureId]:
    """The figure, and those that its whole picture and working print. No name means every label or sample."""
    figures = [derivation.figure, *_first_part_figures(derivation)]
    if derivation.row == "weighted":
        figures += [FigureId("label", "support"), FigureId("micro", "support")]
    if derivation.id == "accuracy" and not derivation.is_mean:  # its working says that they equal it
        figures += [FigureId("micro", metric) for metric in SCORES]
    return figures


def figures_reached(working: Working, step: int) -> list[FigureId]:
    """Those that show at this step."""
    figures = _figures_reached(working, step)
    if working.f1_from_scores:
        written_out = [one for one in figures if one.metric == "f1" and one.row not in ("macro", "weighted", "samples")]
        figures += [figure.with_metric(metric) for figure in written_out for metric in ("precision", "recall")]
    return figures


def _figures_reached(working: Working, step: int) -> list[FigureId]:
    derivation, first = working.derivation, _steps_in_first_part(working)
    if step < first:
        scores = [working.names.group_figure(derivation, group.at) for group in working.shown[:step] if group]
        return [figure for score in scores for figure in (score, *_counts_behind(derivation, score))]
    return figures_behind(derivation) if step > first or derivation.is_count else _first_part_figures(derivation)


def _first_part_figures(derivation: Derivation) -> list[FigureId]:
    if derivation.is_mean:
        scores = FigureId(derivation.grouping, derivation.metric)
        return [scores, *_counts_behind(derivation, scores)]
    if derivation.grouping == "pool":
        return [count for row in ("label", "micro") for count in _counts_behind(derivation, FigureId(row, ""))]
    return _counts_behind(derivation, derivation.figure)


def _counts_behind(derivation: Derivation, line: FigureId) -> list[FigureId]:
    """The counts that the formula reads, on the same line of the report as `line`."""
    kinds = derivation.formula.counted
    return [line.with_metric(kind) for kind in ((*kinds, "support") if {"tp", "fn"} <= set(kinds) else kinds)]


def _steps_in_first_part(working: Working) -> int:
    return len(working.shown) if working.derivation.is_mean else 1
