"""Names along a line, each at its bar and none over another. In pixels."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from unicodedata import east_asian_width

_GAP = 7


class Wanted(NamedTuple):
    key: int
    left: float  # the bar's edges
    right: float
    width: float  # the name's


def placed(names: Sequence[Wanted], low: float, high: float) -> dict[int, float]:
    """Each name's middle. Where they do not all fit, the earlier ones come first."""
    if (every := _packed(names, low, high)) is not None:
        return every
    chosen: list[Wanted] = []
    for name in names:
        if _packed([*chosen, name], low, high) is not None:
            chosen.append(name)
    return _packed(chosen, low, high) or {}


def _packed(names: Sequence[Wanted], low: float, high: float) -> dict[int, float] | None:
    """A name's middle is under its bar, or all of its bar is over the name. None if there is no room for that."""
    in_order = sorted(names, key=lambda name: (name.left, name.right, name.key))
    leftmost, edge = [], low
    for name in in_order:
        half, middle = (name.width + _GAP) / 2, (name.left + name.right) / 2
        reach = max(half - (name.right - name.left) / 2, 0.4 * (name.right - name.left))
        leftmost.append(max(edge + half, middle - reach))
        edge = leftmost[-1] + half
        if leftmost[-1] > middle + reach or edge > high:
            return None
    middles, edge = {}, high
    for name, least in zip(reversed(in_order), reversed(leftmost), strict=True):
        half = (name.width + _GAP) / 2
        middles[name.key] = min(edge - half, max(least, (name.left + name.right) / 2))
        edge = middles[name.key] - half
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
