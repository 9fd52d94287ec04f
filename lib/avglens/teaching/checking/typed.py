"""What a person typed: a number, its precision, and the arithmetic that led to it."""

import math
import re
from contextlib import suppress
from typing import NamedTuple

from avglens.errors import InputError
from avglens.teaching.checking.expression import FLOAT_NOISE, Expression, parse

MAX_LENGTH = 1_000
# No rounding of terms to two decimals moves a score further.
_MOST_SLACK = 0.015

FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_SIGNS = FULL_WIDTH | str.maketrans("×✕·⋅∗÷⁄∕−–[]{}【】。≈~～∼≃≅\u200b\ufeff", "*****///--()()().======  ")
# Only words that cannot change the number are read.
_WORDS = {
    r"\b(?:is|got|get|equals|about|around|roughly)\b|approx(?:imately|\.)?": "=",
    r"(?<!不)(?:大?约|等于|是|为|得到?(?!分))|(?<=[a-z一-鿿])1?\s*:": "=",
    r"per ?cent\b": "%",
    r"\bout of\b": "/",
    r"\b(?:tensor|array|np\.float(?:32|64))(?=\()|\((?:to )?\d+ ?d\.?p\.?\)": "",
}
_NAN = {"nan", "np.nan", "na", "n/a", "undefined", "未定义", "无定义"}
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?![\d,%])")
_SAID_TWICE = re.compile(r"([\d.,/%]+(?: %)?)(\s*)\(\s*=?([\d.,/% ]+)\)")


class Typed(NamedTuple):
    value: float  # may be nan
    decimals: int | None  # as a plain decimal, so 54% has two; None for a fraction, or nan
    slack: float = 0  # how far the rounding of its terms can have moved it
    working: Expression | None = None  # the fullest arithmetic in the text

    @classmethod
    def of(cls, expression: Expression) -> "Typed":
        if expression.kind == "number":
            return cls(expression.value, expression.decimals)
        decimals = expression.decimals if (expression.decimals or 0) >= 2 else None
        return cls(expression.value, decimals, min(float(expression.slack), _MOST_SLACK), expression)

    @property
    def places(self) -> int | None:
        """The decimals that it is judged at; None where it has to be exact."""
        return self.decimals if self.decimals is not None and self.decimals >= 2 else None

    @property
    def is_sum(self) -> bool:
        """Whether it shows more than a number or a fraction."""
        return self.working is not None and (self.working.size > 2 or self.working.kind == "sum")

    def fits(self, number: float, noise: float = FLOAT_NOISE) -> bool:
        """Whether this is the number, or a rounding of it or of its terms."""
        if math.isnan(number) or math.isnan(self.value):
            return math.isnan(number) and math.isnan(self.value)
        noise *= max(1, abs(number))
        if abs(self.value - number) <= self.slack + noise:
            return True
        # Arithmetic on rounded terms gives more digits than it knows, so the typed side is rounded too.
        places = self.places
        return places is not None and abs(round(self.value, places) - number) <= 0.5 * 10.0**-places + noise


def read_number(text: str, near: float = 0, is_count: bool = False) -> Typed:
    """`near` settles whether 1,000 is one or a thousand. Raises InputError where the text is unreadable."""
    if len(text) > MAX_LENGTH:
        raise InputError("check.unreadable.long", limit=MAX_LENGTH)
    plain = text.lower().translate(_SIGNS)
    for words, sign in _WORDS.items():
        plain = re.sub(words, sign, plain)
    plain = plain.rstrip("=.… \t\r\n")
    # Of "F1 = 7/18 ≈ 0.39", the answer is the last part.
    *earlier, answer = (part.strip() for part in re.split(r"(?<!\()=", plain))
    if not answer:
        raise InputError("check.unreadable.empty")
    if answer in _NAN:
        return Typed(math.nan, None)
    typed = Typed.of(_read_part(_said_once(answer, near), near))
    for part in earlier:
        with suppress(InputError):
            if (working := _read_part(part, near)).size > (typed.working.size if typed.working else 1):
                typed = typed._replace(working=working)
    # 0.674… is the start of 0.6746, not a rounding of it.
    if text.rstrip().endswith(("...", "…")) and typed.places and 0 <= near - typed.value < 10.0**-typed.places:
        return typed._replace(value=near)
    return typed._replace(slack=0) if is_count else typed


def _read_part(text: str, near: float) -> Expression:
    grouped = _THOUSANDS.sub(lambda match: match[0].replace(",", ""), text)
    readings, errors = [], []
    for spelling in dict.fromkeys(each.replace(",", ".") for each in (text, grouped)):
        try:
            readings.append(parse(spelling))
        except InputError as error:
            errors.append(error)
    if not readings:
        raise errors[0]
    return min(readings, key=lambda reading: abs(reading.value - near))


def _said_once(text: str, near: float) -> str:
    """`0.42 (42%)` says one number in two forms, while `2(0.5)` is a product."""
    if not (match := _SAID_TWICE.fullmatch(text)):
        return text
    first, space, second = match.groups()
    if all((sign in first) == (sign in second) for sign in "%/"):
        return text
    one, other = (Typed.of(_read_part(part, near)) for part in (first, second))
    if one.fits(other.value) or other.fits(one.value):
        return first if other.fits(one.value) else second
    if space and "%" in text:
        raise InputError("check.unreadable.two")
    return text
