"""Typed arithmetic as a tree. It is parsed here and never executed."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from avglens.errors import InputError

MAX_DEPTH = 20
MAX_VALUE = 10**18
_HUGE = Fraction(10**150)  # a part may be larger than any float
# Wider than the error of scikit-learn's floats, so its printed digit and both roundings of a tie always fit.
FLOAT_NOISE = 1e-12
# Subtracting two near decimals could otherwise make an expression stand for any score.
_MOST_RELATIVE_SLACK = Fraction(1, 2)

_NUMBER = re.compile(r"(?=\.?\d)\d*(?:\.(\d*))?(?:e([+-]?\d{1,2}))?(\s*%)?")
_TOKEN = re.compile(rf"{_NUMBER.pattern}|[a-z]{{2,}}|[一-鿿]+|\S")
_ONE_CHARACTER_FRACTION = re.compile("[¼-¾⅐-⅞]")


class Expression(NamedTuple):
    kind: Literal["number", "sum", "product"]
    exact: Fraction
    slack: Fraction  # how far the rounding of its decimals can have moved it
    decimals: int | None  # of its longest number; 54% has two
    text: str
    parts: tuple["Expression", ...] = ()
    divides: bool = False  # as a part of a product

    @property
    def value(self) -> float:
        return float(max(-_HUGE, min(self.exact, _HUGE)))

    @property
    def size(self) -> int:
        """How many numbers it holds."""
        return sum(part.size for part in self.parts) or 1

    def fits(self, other: float) -> bool:
        return abs(self.value - other) <= self.slack + FLOAT_NOISE * max(1, abs(other))

    @property
    def as_ratio(self) -> tuple["Expression", "Expression"] | None:
        """The top and the bottom, if it ends in a division."""
        if self.kind != "product" or not self.parts[-1].divides:
            return None
        return product_of(self.parts[:-1]), self.parts[-1]._replace(divides=False)


def parse(text: str) -> Expression:
    """Raises InputError where the text is unreadable."""
    parser = _Parser(text)
    expression = parser.sum(0)
    parser.expect("")
    if abs(expression.exact) > MAX_VALUE:
        raise InputError("check.unreadable.large")
    return expression


def number(value: float) -> Expression:
    return Expression("number", Fraction(value), Fraction(0), None, f"{value:.12g}")


def product_of(factors: Sequence[Expression]) -> Expression:
    if len(factors) == 1 and not factors[0].divides:
        return factors[0]
    exact, slack = Fraction(1), Fraction(0)
    for factor in factors:
        value, error = factor.exact, factor.slack
        if factor.divides:
            error = min(error, abs(value) * _MOST_RELATIVE_SLACK)
            value, error = 1 / value, error / (abs(value) * (abs(value) - error))
        exact, slack = exact * value, slack * (abs(value) + error) + error * abs(exact)
    text = "".join(("/" if factor.divides else " × ") + _bracketed(factor) for factor in factors)
    text = f"1{text}" if factors[0].divides else text.removeprefix(" × ")
    return Expression("product", exact, min(slack, _HUGE), _longest(factors), text, tuple(factors))


def sum_of(terms: Sequence[Expression]) -> Expression:
    if len(terms) == 1:
        return terms[0]
    exact, slack = sum(term.exact for term in terms), sum(term.slack for term in terms)
    text = " + ".join(term.text for term in terms).replace("+ −", "− ")
    return Expression("sum", Fraction(exact), Fraction(slack), _longest(terms), text, tuple(terms))


def _longest(parts: Sequence[Expression]) -> int | None:
    return max((part.decimals for part in parts if part.decimals is not None), default=None)


def _bracketed(expression: Expression) -> str:
    return expression.text if expression.kind == "number" else f"({expression.text})"


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens = ["", *reversed([match[0] for match in _TOKEN.finditer(text)])]

    def sum(self, depth: int) -> Expression:
        terms = [self._product(depth)]
        while self.tokens[-1] in ("+", "-"):
            terms.append(self._product(depth))  # the sign is read with the term
        return sum_of(terms)

    def expect(self, wanted: str) -> None:
        if (token := self.tokens.pop()) != wanted:
            raise _unexpected(token)

    def _product(self, depth: int) -> Expression:
        factors = [self._factor(depth)]
        while self.tokens[-1] in ("*", "x", "/", "("):
            divides = self.tokens[-1] != "(" and self.tokens.pop() == "/"
            factor = self._factor(depth)
            if divides and self.tokens[-1] == "(":
                raise InputError("check.unreadable.ambiguous")
            if divides and not factor.exact:
                raise InputError("check.unreadable.zero")
            factors.append(factor._replace(divides=divides))
        return product_of(factors)

    def _factor(self, depth: int) -> Expression:
        if depth > MAX_DEPTH:
            raise InputError("check.unreadable.deep", limit=MAX_DEPTH)
        token = self.tokens.pop()
        if token == "+":
            return self._factor(depth + 1)
        if token == "-":
            inside = self._factor(depth + 1)
            return Expression("number", -inside.exact, inside.slack, inside.decimals, f"−{_bracketed(inside)}")
        if token == "(":
            inside = self.sum(depth + 1)
            self.expect(")")
            return inside
        return _read_number(token)


def _read_number(token: str) -> Expression:
    if _ONE_CHARACTER_FRACTION.fullmatch(token):
        exact = Fraction(unicodedata.numeric(token)).limit_denominator(10)
        return Expression("number", exact, Fraction(0), None, token)
    if not (match := _NUMBER.fullmatch(token)):
        raise _unexpected(token)
    digits, exponent, percent = match.groups("")
    decimals = max(0, len(digits) - int(exponent or 0) + 2 * bool(percent))
    exact = Fraction(token.removesuffix(percent)) / (100 if percent else 1)
    slack = Fraction(1, 2 * 10**decimals) if decimals >= 2 else Fraction(0)
    return Expression("number", exact, slack, decimals, token)


def _unexpected(token: str) -> InputError:
    key = {"": "cut", "nan": "nan"}.get(token)
    return InputError(f"check.unreadable.{key}") if key else InputError("check.unreadable.token", token=token[:20])
