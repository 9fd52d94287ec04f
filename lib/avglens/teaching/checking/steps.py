"""Check a calculation step by step: each group's counts, the scores, the weights and the result."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np

from avglens.errors import InputError
from avglens.locales import Message
from avglens.metrics import Derivation, Outcomes, Report
from avglens.teaching.checking.arithmetic import Mean
from avglens.teaching.checking.calculation import MAX_GROUPS, Calculation, calculation_of
from avglens.teaching.checking.names import FigureName, group_name
from avglens.teaching.checking.typed import Typed, read_number

Status = Literal["right", "first_wrong", "follows", "wrong", "unreadable", "blank"]


class Blank(NamedTuple):
    id: str  # "<kind>:<at>", or "result"
    kind: str  # tp, fp, fn, tn, score, weight or result
    grouping: str  # pool, label or sample
    at: int | None  # the group's column or row; None where the step reads every group
    cells: tuple[str, ...]  # the kinds of cell to light in that group
    name: Message | FigureName

    @property
    def label(self) -> str:
        return str(self.name)


@dataclass(frozen=True)
class CheckedStep:
    blank: Blank
    status: Status
    expected: float
    _message: Message | InputError = field(repr=False)

    @property
    def text(self) -> str:
        return str(self._message)


def blanks(report: Report, figure: str) -> list[Blank]:
    """The steps towards a figure, in the order in which they are worked."""
    derivation = report[figure]
    if (groups := len(derivation.members)) > MAX_GROUPS:
        raise InputError("check.step.too_many", groups=groups, limit=MAX_GROUPS)
    counted, grouping = derivation.formula.counted, derivation.grouping

    def blank(kind: str, at: int, cells: tuple[str, ...]) -> Blank:
        what = Message(f"common.metric.{kind}" if kind in Outcomes._fields else f"check.step.{kind}")
        name = Message("common.figure.one", metric=what, name=group_name(report, grouping, at))
        return Blank(f"{kind}:{at}", kind, grouping, None if grouping == "pool" else at, cells, name)

    steps = [blank(kind, at, (kind,)) for at in derivation.members for kind in counted if len(counted) > 1]
    if derivation.is_mean:
        steps += [blank("score", at, counted) for at in derivation.members]
        if derivation.row == "weighted":
            steps += [blank("weight", at, ("tp", "fn")) for at in derivation.members]
        elif grouping == "sample" and derivation.tally.weights is not None:
            steps += [blank("weight", at, ()) for at in derivation.members]
    name = FigureName(report, derivation.row, derivation.metric, derivation.at)
    return [*steps, Blank("result", "result", grouping, derivation.at, counted, name)]


def check_steps(report: Report, figure: str, typed: Mapping[str, str]) -> list[CheckedStep]:
    """One CheckedStep for each blank. `typed` is by Blank.id, and any part of it may be missing."""
    sheet, derivation = blanks(report, figure), report[figure]
    if unknown := typed.keys() - {blank.id for blank in sheet}:
        raise InputError("check.step.unknown", name=repr(min(unknown)), figure=figure)
    # The true working, the reader's before rounding, and the reader's as typed.
    truth, carried, literal = (_Working(derivation) for _ in range(3))
    scale = _weight_scale(truth, sheet, typed)
    steps, slipped = [], False
    for blank in sheet:
        unit = scale if blank.kind == "weight" else 1
        expected, text = truth.value(blank) / unit, str(typed.get(blank.id, "")).strip()
        try:
            number = read_number(text, near=expected)
        except InputError as error:
            steps.append(
                CheckedStep(blank, "unreadable", expected, error)
                if text
                else CheckedStep(blank, "blank", expected, Message("check.status.blank"))
            )
            continue
        status: Status = "wrong" if slipped else "first_wrong"
        message, meant = "", number.value * unit
        if number.fits(expected):
            status, meant = "right", expected * unit
        elif slipped and number.fits(carried.value(blank) / unit):
            status, meant = "follows", carried.value(blank)
        elif number.fits(literal.value(blank) / unit):
            status, message = ("follows", "") if slipped else (status, "rounded")
        slipped |= status != "right"
        carried.put(blank, meant)
        literal.put(blank, number.value * unit)
        steps.append(
            CheckedStep(blank, status, expected, Message(f"check.status.{message or status}", step=blank.name))
        )
    return steps


class _Working:
    """A sheet on which any step may be overwritten; the others follow from the steps before them."""

    def __init__(self, derivation: Derivation) -> None:
        self.derivation = derivation
        self.positions = {at: position for position, at in enumerate(derivation.members)}
        self.groups: Calculation = calculation_of(derivation)
        self.given: dict[str, dict[int, float]] = {"score": {}, "weight": {}}

    def put(self, blank: Blank, number: float) -> None:
        position = self._position(blank)
        if blank.kind == "result" or (math.isnan(number) and blank.kind != "score"):
            return
        if blank.kind in self.given:
            self.given[blank.kind][position] = number
        else:
            counts = self.groups.counts.copy()
            counts[position, Outcomes._fields.index(blank.kind)] = number
            self.groups = replace(self.groups, counts=counts)

    def value(self, blank: Blank) -> float:
        if blank.kind in Outcomes._fields:
            return float(self.groups.counts[self._position(blank), Outcomes._fields.index(blank.kind)])
        weights = self.groups.true if self.derivation.row == "weighted" else self.groups.weights
        columns = {"score": self.groups.scores.copy(), "weight": weights.copy()}
        if blank.kind != "result":
            return float(columns[blank.kind][self._position(blank)])
        for kind, given in self.given.items():
            np.put(columns[kind], list(given), list(given.values()))
        return Mean(columns["score"], columns["weight"]).value

    def _position(self, blank: Blank) -> int:
        return 0 if blank.at is None else self.positions[blank.at]


def _weight_scale(truth: _Working, sheet: list[Blank], typed: Mapping[str, str]) -> float:
    """Weights may be typed as they are (3) or as shares of their sum (3/9): 1 for the first, the sum for the second."""
    weights = {blank.id: truth.value(blank) for blank in sheet if blank.kind == "weight"}
    given: list[tuple[Typed, float]] = []
    for name, weight in weights.items():
        with suppress(InputError):
            given.append((read_number(str(typed.get(name, ""))), weight))
    scales = (1.0, sum(weights.values()) or 1.0)
    return max(scales, key=lambda scale: sum(number.fits(weight / scale) for number, weight in given))
