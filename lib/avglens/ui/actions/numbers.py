"""A number typed into a setting."""

import math
import re

from avglens.errors import InputError
from avglens.teaching.checking.typed import read_number

_THOUSANDS_OR_DECIMAL = re.compile(r"[1-9]\d{0,2},\d{3}")


def typed_number(text: str) -> int | float:
    """Also a fraction, or with a decimal comma."""
    if _THOUSANDS_OR_DECIMAL.fullmatch(text.strip()):
        raise InputError("board.ambiguous_number", text=text, whole=text.replace(",", ""), part=text.replace(",", "."))
    try:
        value = read_number(text).value
    except InputError:
        value = math.nan
    if math.isnan(value):
        raise InputError("board.not_number", text=text[:40])
    return int(value) if value.is_integer() else value
