"""What a person typed, as a number and a precision. Arithmetic is parsed here and never executed."""

import math
import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from avglens.errors import InputError

MAX_LENGTH = 1_000
MAX_DEPTH = 20
MAX_VALUE = 10**18
# Wider than the error of scikit-learn's floats, so its printed digit and both roundings of a tie always fit.
FLOAT_NOISE = 1e-12

FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_SIGNS = FULL_WIDTH | str.maketrans("×✕·⋅∗÷⁄∕−–[]{}【】。≈\u200b\ufeff", "*****///--()()().=  ")
_NAN = {"nan", "np.nan", "na", "n/a", "undefined", "未定义", "无定义"}
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?![\d,%])")
_NUMBER = re.compile(r"(?=\.?\d)\d*(?:\.(\d*))?(?:e([+-]?\d{1,2}))?(\s*%)?")
_TOKEN = re.compile(rf"{_NUMBER.pattern}|\S")
_ONE_CHARACTER_FRACTION = re.compile("[¼-¾⅐-⅞]")


class Typed(NamedTuple):
    value: float  # may be nan
    decimals: int | None  # as a plain decimal, so 54% has two; None for a fraction, or nan

    @property
    def places(self) -> int | None:
        """The decimals that it is judged at; None where it has to be exact."""
        return self.decimals if self.decimals is not None and self.decimals >= 2 else None

    def fits(self, number: float, noise: float = FLOAT_NOISE) -> bool:
        """Whether this is the number, or a rounding of it."""
        if math.isnan(number) or math.isnan(self.value):
            return math.isnan(number) and math.isnan(self.value)
        noise *= max(1, abs(number))
        if self.places is None:
            return abs(self.value - number) <= noise
        # Arithmetic on rounded terms gives more digits than it knows, so the typed side is rounded too.
        half = 0.5 * 10.0**-self.places
        return min(abs(self.value - number), abs(round(self.value, self.places) - number) - half) <= noise


def read_number(text: str, near: float = 0) -> Typed:
    """`near` settles whether 1,000 is one or a thousand. Raises InputError where the text is unreadable."""
    if len(text) > MAX_LENGTH:
        raise InputError("check.unreadable.long", limit=MAX_LENGTH)
    # Of "F1 = 7/18 ≈ 0.39", the answer is the last part.
    answer = text.lower().translate(_SIGNS).rstrip("=.… \t\r\n").rpartition("=")[2].strip()
    if not answer:
        raise InputError("check.unreadable.empty")
    if answer in _NAN:
        return Typed(math.nan, None)
    grouped = _THOUSANDS.sub(lambda match: match[0].replace(",", ""), answer)
    readings, errors = [], []
    for spelling in dict.fromkeys(each.replace(",", ".") for each in (answer, grouped)):
        try:
            readings.append(_Parser(spelling).read())
        except InputError as error:
            errors.append(error)
    if not readings:
        raise errors[0]
    reading = min(readings, key=lambda reading: abs(reading.value - near))
    # 0.674… is the start of 0.6746, not a rounding of it.
    cut_off = (
        text.rstrip().endswith(("...", "…")) and reading.places and 0 <= near - reading.value < 10.0**-reading.places
    )
    return Typed(near, reading.decimals) if cut_off else reading


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens = ["", *reversed([match[0] for match in _TOKEN.finditer(text)])]
        self.decimals: list[int] = []
        self.is_arithmetic = len(self.tokens) > 2

    def read(self) -> Typed:
        value = self._sum(0)
        self._expect("")
        if abs(value) > MAX_VALUE:
            raise InputError("check.unreadable.large")
        decimals = max(self.decimals, default=None)
        if decimals is not None and decimals < 2 and self.is_arithmetic:
            decimals = None
        return Typed(float(value), decimals)

    def _sum(self, depth: int) -> Fraction:
        total = self._product(depth)
        while self.tokens[-1] in ("+", "-"):
            total += self._product(depth)  # the sign is read with the term
        return total

    def _product(self, depth: int) -> Fraction:
        product = self._factor(depth)
        while self.tokens[-1] in ("*", "x", "/", "("):
            divides = self.tokens[-1] != "(" and self.tokens.pop() == "/"
            factor = self._factor(depth)
            if divides and self.tokens[-1] == "(":
                raise InputError("check.unreadable.ambiguous")
            if divides and not factor:
                raise InputError("check.unreadable.zero")
            product = product / factor if divides else product * factor
        return product

    def _factor(self, depth: int) -> Fraction:
        if depth > MAX_DEPTH:
            raise InputError("check.unreadable.deep", limit=MAX_DEPTH)
        token = self.tokens.pop()
        if token in ("+", "-"):
            return self._factor(depth + 1) * (-1 if token == "-" else 1)
        if token == "(":
            inside = self._sum(depth + 1)
            self._expect(")")
            return inside
        if _ONE_CHARACTER_FRACTION.fullmatch(token):
            return Fraction(unicodedata.numeric(token)).limit_denominator(10)
        if not (number := _NUMBER.fullmatch(token)):
            raise _unexpected(token)
        digits, exponent, percent = number.groups("")
        self.decimals.append(max(0, len(digits) - int(exponent or 0) + 2 * bool(percent)))
        return Fraction(token.removesuffix(percent)) / (100 if percent else 1)

    def _expect(self, wanted: str) -> None:
        if (token := self.tokens.pop()) != wanted:
            raise _unexpected(token)


def _unexpected(token: str) -> InputError:
    return InputError("check.unreadable.token", token=token[:20]) if token else InputError("check.unreadable.cut")
