"""Check a calculation step by step."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from avglens.errors import InputError
from avglens.locales import Message
from avglens.metrics import Derivation, Outcomes, Report
from avglens.metrics.dataset import Array
from avglens.teaching.checking.arithmetic import Mean
from avglens.teaching.checking.blanks import Blank, blanks
from avglens.teaching.checking.calculation import Calculation, calculation_of
from avglens.teaching.checking.explanation import Explanation
from avglens.teaching.checking.libraries import HAND
from avglens.teaching.checking.slips.case import Case
from avglens.teaching.checking.step_slips import Filled, credit_from, second_slip, step_slip
from avglens.teaching.checking.terms import lacks_brackets
from avglens.teaching.checking.typed import Typed, read_number
from avglens.teaching.checking.verdict import judge, mark

Status = Literal["right", "first_wrong", "follows", "wrong", "unreadable", "blank"]
_SLIPS_NAMED = 2


@dataclass(frozen=True)
class CheckedStep:
    blank: Blank
    status: Status
    expected: float
    _message: Message | InputError = field(repr=False)
    explanations: tuple[Explanation, ...] = ()  # the slips in this step, where they can be named

    @property
    def text(self) -> str:
        return str(self._message)


def check_steps(report: Report, figure: str, typed: Mapping[str, str]) -> list[CheckedStep]:
    """One CheckedStep for each blank. `typed` is by Blank.id, and any part of it may be missing."""
    sheet, derivation = blanks(report, figure), report[figure]
    if unknown := typed.keys() - {blank.id for blank in sheet}:
        raise InputError("check.step.unknown", name=repr(min(unknown)), figure=figure)
    # The true working, the reader's before rounding, and the reader's as typed.
    truth, carried, literal = (_Working(derivation) for _ in range(3))
    scale = _weight_scale(truth, sheet, typed)
    steps: dict[str, CheckedStep] = {}
    filled: list[Filled] = []
    slipped = False
    for blank in sheet:
        unit = scale if blank.kind == "weight" else 1
        expected, text = truth.value(blank) / unit, str(typed.get(blank.id, "")).strip()
        if not text:
            steps[blank.id] = CheckedStep(blank, "blank", expected, Message("check.status.blank"))
            continue
        try:
            number = _read_step(blank, derivation, text, expected)
        except InputError as error:
            steps[blank.id] = CheckedStep(blank, "unreadable", expected, error)
            continue
        status: Status = "wrong" if slipped else "first_wrong"
        meant = number.value * unit
        fits = number.fits(expected) or (not slipped and number.fits(literal.value(blank) / unit))
        if blank.kind == "result" and number.is_sum:
            fits = mark(report, derivation, text) == "right"
        if fits:
            status, meant = "right", expected * unit
        elif slipped and number.fits(carried.value(blank) / unit):
            status, meant = "follows", carried.value(blank)
        elif slipped and number.fits(literal.value(blank) / unit):
            status = "follows"
        slipped |= status != "right"
        carried.put(blank, meant)
        literal.put(blank, number.value * unit)
        filled.append(Filled(blank, truth.position(blank), number, status == "right"))
        steps[blank.id] = CheckedStep(blank, status, expected, Message(f"check.status.{status}", step=blank.name))
    wrong = [step for step in filled if steps[step.blank.id].status in ("first_wrong", "wrong")]
    for step in wrong[:_SLIPS_NAMED]:
        case = Case(report, derivation, step.number, source=HAND, programs=False)
        steps[step.blank.id] = _explained(steps[step.blank.id], case, step, filled, carried.mean)
    return list(steps.values())


def _read_step(blank: Blank, derivation: Derivation, text: str, expected: float) -> Typed:
    is_score = blank.kind == "score" or (blank.kind == "result" and not derivation.is_count)
    number = read_number(text, expected, is_count=not is_score and blank.kind != "weight")
    if blank.kind == "score" and number.working is None and 1 < number.value <= 100:
        raise InputError("check.verdict.percent")
    if blank.kind == "score" and not number.fits(expected) and lacks_brackets(number.working, expected, False):
        raise InputError("check.verdict.brackets")
    return number


def _explained(checked: CheckedStep, case: Case, step: Filled, filled: list[Filled], own: Mean) -> CheckedStep:
    earlier = [other for other in filled if other.blank.kind != "result"]
    if step.blank.kind != "result":
        found = step_slip(case, step, earlier)
    elif checked.status == "wrong":
        found = second_slip(case, own) if case.figure.is_mean else None
    else:
        verdict = judge(case, credit_from(case, earlier))
        if verdict.is_prompt:
            return CheckedStep(step.blank, "unreadable", checked.expected, verdict.message)
        if verdict.status == "right":
            return CheckedStep(step.blank, "right", checked.expected, verdict.message)
        return replace(checked, explanations=tuple(verdict.explanations[: verdict.told]))
    return replace(checked, explanations=(found,) if found else ())


class _Working:
    """A sheet on which any step may be overwritten; the others follow from the steps before them."""

    def __init__(self, derivation: Derivation) -> None:
        self.derivation = derivation
        self.positions = {at: position for position, at in enumerate(derivation.members)}
        self.groups: Calculation = calculation_of(derivation)
        self.given: dict[str, dict[int, float]] = {"score": {}, "weight": {}}

    def put(self, blank: Blank, number: float) -> None:
        position = self.position(blank)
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
            return float(self.groups.counts[self.position(blank), Outcomes._fields.index(blank.kind)])
        return self.mean.value if blank.kind == "result" else float(self._columns()[blank.kind][self.position(blank)])

    @property
    def mean(self) -> Mean:
        columns = self._columns()
        for kind, given in self.given.items():
            np.put(columns[kind], list(given), list(given.values()))
        return Mean(columns["score"], columns["weight"])

    def _columns(self) -> dict[str, Array]:
        weights = self.groups.true if self.derivation.row == "weighted" else self.groups.weights
        return {"score": self.groups.scores.copy(), "weight": weights.copy()}

    def position(self, blank: Blank) -> int:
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
