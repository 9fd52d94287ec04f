"""Each metric as a ratio of outcome counts."""

import math
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeVar

Exact = int | Fraction
Score = TypeVar("Score", Fraction, float)

FLIPPED = {"tp": "fn", "fn": "tp", "fp": "tn", "tn": "fp"}  # what a cell becomes with the other prediction


class Outcomes(NamedTuple):
    """A number for each kind of cell: counts, or a formula's coefficients."""

    tp: Exact = 0
    fp: Exact = 0
    fn: Exact = 0
    tn: Exact = 0

    def dot(self, other: "Outcomes") -> Exact:
        return self.tp * other.tp + self.fp * other.fp + self.fn * other.fn + self.tn * other.tn

    def plus(self, other: "Outcomes") -> "Outcomes":
        return Outcomes(self.tp + other.tp, self.fp + other.fp, self.fn + other.fn, self.tn + other.tn)

    def minus(self, other: "Outcomes") -> "Outcomes":
        return Outcomes(self.tp - other.tp, self.fp - other.fp, self.fn - other.fn, self.tn - other.tn)

    def flipped(self, outcome: str, amount: Exact) -> "Outcomes":
        return self.plus(Outcomes(**{outcome: -amount, FLIPPED[outcome]: amount}))

    @property
    def present(self) -> tuple[str, ...]:
        return _present(self)


@lru_cache(maxsize=256)
def _present(outcomes: Outcomes) -> tuple[str, ...]:
    return tuple(name for name, amount in zip(outcomes._fields, outcomes, strict=True) if amount)


class Formula(NamedTuple):
    top: Outcomes
    bottom: Outcomes | None = None  # None for a plain count
    all_or_nothing: bool = False

    def ratio(self, counts: Outcomes) -> tuple[Exact, Exact]:
        """Numerator and denominator, not reduced."""
        numerator = self.top.dot(counts)
        denominator = 1 if self.bottom is None else self.bottom.dot(counts)
        return (int(numerator == denominator), 1) if self.all_or_nothing else (numerator, denominator)

    @property
    def counted(self) -> tuple[str, ...]:
        """The kinds of cell that the formula reads."""
        return (self.bottom or self.top).present

    @property
    def reads_tn(self) -> bool:
        return "tn" in self.counted


# The one table of ratios. A row here and its words in the locales make a new metric, shown under "more metrics".
RATIOS = {
    "precision": Formula(Outcomes(tp=1), Outcomes(tp=1, fp=1)),
    "recall": Formula(Outcomes(tp=1), Outcomes(tp=1, fn=1)),
    "f1": Formula(Outcomes(tp=2), Outcomes(tp=2, fp=1, fn=1)),
    "fbeta": Formula(Outcomes(tp=2), Outcomes(tp=2, fp=1, fn=1)),  # at beta 1; see formula_for
    "jaccard": Formula(Outcomes(tp=1), Outcomes(tp=1, fp=1, fn=1)),
    "specificity": Formula(Outcomes(tn=1), Outcomes(fp=1, tn=1)),
}
SCORES = ("precision", "recall", "f1")  # those that classification_report prints
MORE_SCORES = tuple(metric for metric in RATIOS if metric not in SCORES)
COUNTS = {"support": Formula(Outcomes(tp=1, fn=1))} | {
    name: Formula(Outcomes(**{name: 1})) for name in Outcomes._fields
}
METRICS = RATIOS | COUNTS
_LOWER_IS_BETTER = ("fp", "fn", "hamming_loss")

_EVERY_CELL = Outcomes(1, 1, 1, 1)
CELLS_RIGHT = Formula(Outcomes(tp=1, tn=1), _EVERY_CELL)
# Keyed by (metric, multilabel). With one class per sample, the TP and FN cells are the samples.
_STANDALONE = {
    ("accuracy", False): RATIOS["recall"],
    ("accuracy", True): CELLS_RIGHT._replace(all_or_nothing=True),
    ("hamming_loss", False): Formula(Outcomes(fn=1), Outcomes(tp=1, fn=1)),
    ("hamming_loss", True): Formula(Outcomes(fp=1, fn=1), _EVERY_CELL),
}


@lru_cache(maxsize=256)
def formula_for(metric: str, beta: float, multilabel: bool) -> Formula:
    if metric != "fbeta":
        return METRICS.get(metric) or _STANDALONE[metric, multilabel]
    if math.isinf(beta):
        return RATIOS["recall"]
    if beta**2 == 0:  # in scikit-learn's floats a tiny beta squares to 0 too
        return RATIOS["precision"]
    squared = as_typed(beta) ** 2
    return Formula(Outcomes(tp=1 + squared), Outcomes(tp=1 + squared, fp=1, fn=squared))


def better_way(metric: str) -> int:
    """1 where a higher figure is better, -1 where a lower one is, and 0 for support, which is not the model's doing."""
    return 0 if metric == "support" else -1 if metric in _LOWER_IS_BETTER else 1


def f_from_scores(precision: Score, recall: Score, beta_squared: Score | int = 1) -> Score:
    """The harmonic mean of one precision and one recall, which is not how scikit-learn averages F."""
    numerator, denominator = (1 + beta_squared) * precision * recall, beta_squared * precision + recall
    return numerator / denominator if denominator else numerator


def as_typed(number: float) -> Exact:
    """The decimal that a person typed: 0.1 is 1/10, not the nearest double."""
    numerator, denominator = typed_ratio(number)
    return numerator if denominator == 1 else Fraction(numerator, denominator)


def typed_ratio(number: float) -> tuple[int, int]:
    return (int(number), 1) if number == int(number) else Decimal(repr(number)).as_integer_ratio()
