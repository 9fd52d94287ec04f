"""The engine's numbers, as a lesson's sentences quote them and its conditions compare them.

A quantity is a figure id with a label given by its column (`label:0.recall`), a constant, one of `_own`, or a cell of
a confusion matrix (`cell:<true>:<predicted>`). `B/` before it means the second model, and ` + ` adds quantities.
"""

import operator
import re
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from avglens.lazy import lazy
from avglens.locales import say
from avglens.metrics import SCORES, Derivation, Exact, Group, parse_figure
from avglens.metrics.formulas import f_from_scores
from avglens.teaching.confusion import confusion_cells
from avglens.teaching.naming import Names, amount, half_up

_SIGNS = {"=": (operator.eq, "equal"), ">": (operator.gt, "above"), "<": (operator.lt, "below")}


class Condition(NamedTuple):
    holds: bool
    text: str


class _Form:
    """Lets a message write `{form[quantity]}`."""

    def __init__(self, write: Callable[[str], str]) -> None:
        self.write = write

    def __getitem__(self, quantity: str) -> str:
        return self.write(quantity)


class Facts:
    def __init__(self, names: Names, second: Names | None = None) -> None:
        self.names, self.second = names, second

    def say(self, key: str, **values: object) -> str:
        forms: dict[str, Callable[[str], str]] = {"n": self.printed, "equals": self._equals, "frac": self._fraction}
        forms |= {"terms": self._terms, "sum": self._mean}
        return say(key, **{name: _Form(write) for name, write in forms.items()}, **values)

    def derivation(self, figure: str) -> Derivation:
        if self.second and figure.startswith("B/"):
            return Facts(self.second).derivation(figure.removeprefix("B/"))
        parsed = parse_figure(figure)
        if parsed.row == "label" and parsed.name:
            parsed = parsed._replace(name=self.names.columns[int(parsed.name)])
        return self.names.report[parsed]

    def exact(self, quantity: str) -> Exact:
        if " + " in quantity:
            return sum(map(self.exact, quantity.split(" + ")))
        if quantity[0].isdigit():
            return Fraction(quantity)
        if quantity in self._own:
            return self._own[quantity]()
        if quantity.startswith("cell:"):
            _, true, pred = quantity.split(":")
            return int(confusion_cells(self.names.report, range(len(self.names.columns)))[int(true), int(pred)])
        exact = self.derivation(quantity).exact
        assert exact is not None, "no lesson compares a figure that can be nan"
        return exact

    def printed(self, quantity: str) -> str:
        if " + " in quantity or quantity in self._own or quantity.startswith("cell:"):
            exact = self.exact(quantity)
            return amount(exact) if exact.denominator == 1 else half_up(Fraction(exact), self.names.report.digits)
        names = self.second if self.second and quantity.startswith("B/") else self.names
        return names.report.printed(self.derivation(quantity).id)

    def holds(self, condition: str) -> bool:
        left, sign, right = sides_of(condition)
        return bool(_SIGNS[sign][0](self.exact(left), self.exact(right)))

    def check(self, condition: str) -> Condition:
        """Such as "macro recall (0.42) above micro recall (0.57)"."""
        left, sign, right = sides_of(condition)
        first, second = map(self._described, (left, right), self._comparable(left, right))
        text = say(f"learn.check.{_SIGNS[sign][1]}", left=first, right=second)
        return Condition(self.holds(condition), text)

    @lazy
    def _own(self) -> dict[str, Callable[[], Exact]]:
        dataset = self.names.report.dataset
        return {
            "rows": lambda: dataset.n_samples,
            "columns": lambda: len(dataset.classes),
            "averages": lambda: self._averages.total(),
            "ties": lambda: max(self._averages.values()),
            "f1_of_macros": self._f1_of_macros,
        }

    @lazy
    def _averages(self) -> Counter[str]:
        """As printed, since those are the ties that a student can see."""
        return Counter(self.printed(f"{row}.{metric}") for row in self.names.report.averages for metric in SCORES)

    def _f1_of_macros(self) -> Exact:
        precision, recall = self.exact("macro.precision"), self.exact("macro.recall")
        return f_from_scores(Fraction(precision), Fraction(recall))

    def _comparable(self, *quantities: str) -> list[str]:
        """As printed, or with more digits where those would not compare as the quantities do."""
        exact, digits = [Fraction(self.exact(one)) for one in quantities], self.names.report.digits
        written = [one if one[0].isdigit() else self.printed(one) for one in quantities]
        while _order(*map(Fraction, written)) != _order(*exact):
            digits += 1
            written = [half_up(number, digits) for number in exact]
        return written

    def _described(self, quantity: str, value: str) -> str:
        if quantity[0].isdigit():
            return quantity
        name = say(f"learn.check.{quantity}") if quantity in self._own else self.names.title(self.derivation(quantity))
        if self.second:
            name = say("learn.check.of_model", model="B" if quantity.startswith("B/") else "A", name=name)
        return say("learn.check.valued", name=name, value=value)

    def _equals(self, quantity: str) -> str:
        printed = self.printed(quantity)
        return f"{'=' if Fraction(printed) == self.exact(quantity) else '≈'} {printed}"

    def _fraction(self, figure: str) -> str:
        """One group's ratio stays unreduced, as in the picture."""
        derivation = self.derivation(figure)
        return str(derivation.exact) if derivation.is_mean else _ratio(derivation.groups[0])

    def _terms(self, figure: str) -> str:
        derivation = self.derivation(figure)
        factor = "{} × " if derivation.row == "weighted" else ""
        return " + ".join(
            factor.format(derivation.weight_of(group)) + (str(group.score) if group.undefined else _ratio(group))
            for group in derivation.groups
            if group.score is not None
        )

    def _mean(self, figure: str) -> str:
        return f"({self._terms(figure)}) ÷ {self.derivation(figure).total_weight}"


def sides_of(condition: str) -> tuple[str, str, str]:
    left, sign, right = re.split(" ([=<>]) ", condition)
    return left, sign, right


def _order(left: Fraction, right: Fraction) -> int:
    return (left > right) - (left < right)


def _ratio(group: Group) -> str:
    return f"{group.numerator}/{group.denominator}"
