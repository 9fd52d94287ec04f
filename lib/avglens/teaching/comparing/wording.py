"""How the comparisons write their numbers and notes."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from avglens.locales import say
from avglens.metrics import FigureId
from avglens.teaching.naming import half_up

_MOST_DECIMALS = 14


class Note(NamedTuple):
    kind: str
    question: str
    answer: str
    tag: str = ""  # for an equality: how far it holds
    quotes: tuple[FigureId, ...] = ()  # the figures of other metrics that it gives away


def average_name(average: str) -> str:
    return say(f"common.average.{average}")


def decimal(score: Fraction | float | None, digits: int) -> str:
    """As the report prints a score."""
    return "nan" if score is None else f"{float(score):.{digits}f}"


def percent(share: Fraction | float) -> str:
    """A small share keeps two significant digits, so that it never reads as nothing."""
    return f"{float(share) * 100:.2g}%" if 0 < share < 0.095 else f"{half_up(Fraction(share) * 100, 0)}%"


def percents_apart(low: float, high: float) -> tuple[str, str]:
    """Two different shares, with as many decimals as it takes to tell them apart."""
    first, second, decimals = percent(low), percent(high), 0
    while first == second and decimals < _MOST_DECIMALS:
        decimals += 1
        first, second = f"{low:.{decimals}%}", f"{high:.{decimals}%}"
    return first, second


def rounded_apart(printed: Iterable[str]) -> str:
    """For figures that are equal: why they print differently, if they do."""
    return say("compare.rounded_apart") if len(set(printed)) > 1 else ""
