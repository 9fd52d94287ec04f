"""A way to a number: its value at once, and its line of arithmetic only when asked for."""

import math
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from avglens.lazy import lazy
from avglens.metrics.dataset import Array

_TERMS_SHOWN = 10


class Way(Protocol):
    @property
    def value(self) -> float: ...

    def arithmetic(self) -> str: ...


class Route(NamedTuple):
    """A way written out: `str(route)` is `(2/3 + 2/4 + 0/1) / 3 ≈ 0.3889`."""

    value: float
    arithmetic: str
    result: str

    @classmethod
    def of(cls, way: Way, decimals: int | None = None) -> "Route":
        return cls(way.value, way.arithmetic(), written(way.value, min(max(4, decimals or 0), 12)))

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
            return float(means(self.scores, self.weights))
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
    if not (bottom := beta_squared * precision + recall):
        return Written(0.0)
    template = "2 × {0} × {1} / ({0} + {1})" if beta_squared == 1 else "{2} × {0} × {1} / ({3} × {0} + {1})"
    value = (1 + beta_squared) * precision * recall / bottom
    return Written(float(value), template, (precision, recall, 1 + beta_squared, beta_squared))


def divided(tops: Array, bottoms: Array, fill: float) -> Array:
    quotients: Array = np.divide(tops, bottoms, out=np.full(bottoms.shape, fill), where=bottoms != 0)
    return quotients


def means(scores: Array, weights: Array) -> Array:
    """Along the last axis. A nan drops out with its weight; if no weight is left, the mean is plain."""
    total, weight = np.vecdot(scores, weights), weights.sum(axis=-1)
    if total.ndim == 0 and weight and not math.isnan(total):
        return np.asarray(total / weight)
    kept = ~np.isnan(scores)
    weights = weights * kept
    weights = np.where(weights.any(axis=-1, keepdims=True), weights, kept)
    return divided(np.vecdot(np.where(kept, scores, 0), weights), weights.sum(axis=-1), math.nan)


def written(number: float, decimals: int = 4) -> str:
    """Without trailing zeros, and with enough decimals that a small number does not read as 0."""
    if 0 < abs(number) < 0.01:
        decimals = min(12, max(decimals, 2 - math.floor(math.log10(abs(number)))))
    return f"{number:.{decimals}f}".rstrip("0").removesuffix(".")
