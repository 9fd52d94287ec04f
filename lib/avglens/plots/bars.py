"""A bar for each of a few named amounts."""

from collections.abc import Sequence

from avglens.plots.drawing import PlotlyDict, box, canvas, filled, inert, outlined, texts
from avglens.plots.frame import fitted

_NAMES, _SPAN, _VALUES, _STEP = 156, 170, 70, 22


def bar_chart(bars: Sequence[tuple[str, float, str]]) -> PlotlyDict:
    """Each bar has a name, an amount, and that amount as text. Negative amounts point left."""
    amounts = [amount for _, amount, _ in bars]
    low, high = min(0, *amounts, 0), max(0, *amounts, 0)
    scale = _SPAN / (high - low or 1)
    zero = _NAMES - low * scale
    ys = [_STEP * place + _STEP // 2 for place in range(len(bars))]
    paths = {"--tp": "", "--bad": ""}
    for y, amount in zip(ys, amounts, strict=True):
        paths["--bad" if amount < 0 else "--tp"] += box(round(zero, 1), y - 7, round(zero + amount * scale, 1), y + 7)
    width, height = _NAMES + _SPAN + _VALUES, _STEP * len(bars)
    names = [(_NAMES - 8, y, inert(fitted(name, 19, 1)[0])) for y, (name, _, _) in zip(ys, bars, strict=True)]
    values = [(width - 2, y, text) for y, (_, _, text) in zip(ys, bars, strict=True)]
    shapes = [filled(path, color) for color, path in paths.items() if path]
    return {
        "data": [texts(names, 14, "--soft", "left"), texts(values, 14, "--ink", "left")],
        "layout": canvas(width, height) | {"shapes": [*shapes, outlined(f"M{zero:.1f},0V{height}", "--outline", 1)]},
    }
