"""F1 written as 2PR/(P + R), as most textbooks have it."""

from fractions import Fraction

from avglens.metrics import Outcomes
from avglens.metrics.formulas import RATIOS
from avglens.teaching.notation import Notation, written_ratio

_SCORES = {"P": RATIOS["precision"], "R": RATIOS["recall"]}


def scores_of(counts: Outcomes) -> list[Fraction]:
    """P and R. With no TP there are none, since P + R is then 0 or has no value."""
    return [Fraction(*formula.ratio(counts)) for formula in _SCORES.values()] if counts.tp else []


def precision_and_recall(write: Notation, counts: Outcomes, selectors: tuple[str, ...]) -> list[str]:
    return [
        f"{write.text(letter)} = {written_ratio(write, formula, counts, selectors)}"
        for letter, formula in _SCORES.items()
    ]


def f1_in_symbols(write: Notation) -> str:
    return harmonic_mean(write, *map(write.text, _SCORES))


def harmonic_mean(write: Notation, precision: str, recall: str) -> str:
    return write.fraction(f"2 × {precision} × {recall}", f"{precision} + {recall}")
