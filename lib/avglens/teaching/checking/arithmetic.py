"""Calculations that can write themselves out. The text is made only for those that a reader sees."""

import math
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from avglens.lazy import lazy
from avglens.metrics.dataset import Array
from avglens.metrics.floats import mean
from avglens.metrics.formulas import f_from_scores

_TERMS_SHOWN = 10


class Method(Protocol):
    """A right or a mistaken method, applied to the data."""

    @property
    def value(self) -> float: ...

    def arithmetic(self) -> str: ...


class Route(NamedTuple):
    """A method written out: `str(route)` is `(2/3 + 2/4 + 0/1) / 3 ≈ 0.3889`."""

    value: float
    arithmetic: str
    result: str

    @classmethod
    def of(cls, method: Method, decimals: int | None = None) -> "Route":
        return cls(method.value, method.arithmetic(), written(method.value, min(max(4, decimals or 0), 12)))

    def __str__(self) -> str:
        if self.arithmetic.rpartition("→ ")[2] == self.result:
            return self.arithmetic
        rounded = abs(float(self.result) - self.value) > 1e-14 * max(1, self.value)
        return f"{self.arithmetic} {'≈' if rounded else '='} {self.result}"


class Written(NamedTuple):
    value: float
    template: str = ""  # a {} for each of `numbers`; empty for a bare number
    numbers: tuple[float, ...] = ()

    def arithmetic(self) -> str:
        return self.template.format(*map(written, self.numbers)) or written(self.value)


@dataclass
class Mean:
    """A weighted mean by scikit-learn's rules, unless `divisor` says what to divide by."""

    scores: Array
    weights: Array
    ratios: tuple[Array, Array] | None = None  # to write the scores as fractions
    divisor: float | None = None

    @lazy
    def value(self) -> float:
        if self.divisor is None:
            return float(mean(self.scores, self.weights))
        kept = ~np.isnan(self.scores)
        return float(self.scores[kept] @ self.weights[kept]) / self.divisor if kept.any() else math.nan

    def arithmetic(self) -> str:
        kept = np.flatnonzero(~np.isnan(self.scores))
        if not len(kept):
            return "nan"
        weights = self.weights if self.weights[kept].any() or self.divisor else np.ones(len(self.scores))
        plain = bool((weights[kept] == 1).all())
        shown = kept.tolist() if len(kept) <= _TERMS_SHOWN else [*kept[:3].tolist(), None, kept.item(-1)]
        terms = " + ".join(
            "…" if at is None else self._term(at) if plain else f"{written(weights[at])} × {self._term(at)}"
            for at in shown
        )
        divisor = weights[kept].sum() if self.divisor is None else self.divisor
        return terms if divisor == 1 else f"({terms}) / {written(divisor)}"

    def _term(self, at: int) -> str:
        if self.ratios:
            top, bottom = (part.item(at) for part in self.ratios)
            if bottom and top / bottom == self.scores[at]:
                return f"{written(top)}/{written(bottom)}"
        return written(self.scores[at])


def f_of(precision: float, recall: float, beta_squared: float = 1) -> Written:
    """F from one precision and one recall."""
    if beta_squared * precision + recall == 0:
        return Written(0.0)
    template = "2 × {0} × {1} / ({0} + {1})" if beta_squared == 1 else "{2} × {0} × {1} / ({3} × {0} + {1})"
    value = float(f_from_scores(precision, recall, beta_squared))
    return Written(value, template, (precision, recall, 1 + beta_squared, beta_squared))


def written(number: float, decimals: int = 4) -> str:
    """Without trailing zeros, and with enough decimals that a small number does not read as 0."""
    if 0 < abs(number) < 0.01:
        decimals = min(12, max(decimals, 2 - math.floor(math.log10(abs(number)))))
    return f"{number:.{decimals}f}".rstrip("0").removesuffix(".")
