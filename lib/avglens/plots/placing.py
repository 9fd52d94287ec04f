"""Names along a line, each at its bar and none over another. In pixels."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from unicodedata import east_asian_width

_GAP = 7


class Wanted(NamedTuple):
    key: int
    left: float  # the bar's edges
    right: float
    width: float  # the name's


def placed(names: Iterable[Wanted], low: float, high: float) -> dict[int, float]:
    """Each name's middle, as near its bar's as the earlier names allow. One that would leave its bar is left out."""
    taken: list[tuple[float, float]] = []
    middles = {}
    for name in names:
        half, middle = (name.width + _GAP) / 2, (name.left + name.right) / 2
        reach = max((name.right - name.left) / 2 - half, half - (name.right - name.left) / 2)
        edges = (edge for start, end in taken for edge in (start - half, end + half))
        free = [
            x
            for x in (middle, low + half, high - half, *edges)
            if abs(x - middle) <= reach + 1e-6
            and low + half <= x <= high - half
            and all(x + half <= start + 1e-6 or x - half >= end - 1e-6 for start, end in taken)
        ]
        if free:
            x = middles[name.key] = min(free, key=lambda x: abs(x - middle))
            taken.append((x - half, x + half))
    return middles


@lru_cache(maxsize=4096)
def pixel_width(text: str, size: int) -> float:
    """Rather too much than too little, for the page's font."""
    return size * sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if east_asian_width(letter) in "WF" or letter == "…":
        return 1.05
    if letter in "MWmw@%" or not letter.isascii():
        return 0.86
    return 0.33 if letter in " .,:;'|!ijlI" else 0.68 if letter.isupper() else 0.55
