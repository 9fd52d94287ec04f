"""The averages as one label's samples are repeated."""

import math
from collections.abc import Mapping, Sequence

from avglens.plots.drawing import PlotlyDict, canvas, outlined, texts

_LINES = (("--ink", "solid"), ("--bad", "dash"), ("--accent", "dot"), ("--good", "dashdot"))
_TICKS = (1, 2, 5, 10, 20, 50, 100)
_LINE_HEIGHT = 17


def imbalance_chart(times: Sequence[int], curves: Mapping[str, Sequence[float]], now: int, caption: str) -> PlotlyDict:
    """`times` runs along a logarithmic axis, since most of the parting happens in the first few repeats."""
    left, right, top, bottom = 36, 320, 12, 184
    known = [value for values in curves.values() for value in values if not math.isnan(value)] or [0, 1]
    low = min(math.floor(min(known) * 10), 9)
    high = max(math.ceil(max(known) * 10), low + 1)

    def x_of(count: int) -> float:
        return round(left + (right - left) * math.log(count, times[-1]), 1)

    def y_of(value: float) -> float:
        return round(bottom - (bottom - top) * (value * 10 - low) / (high - low), 1)

    levels = [tenths / 10 for tenths in range(low, high + 1, 1 if high - low < 7 else 2)]
    ticks: list[tuple[float, float, str]] = [(x_of(count), bottom + 13, f"×{count}") for count in _TICKS]
    ticks += [(left - 20, y_of(level), f"{level:.1f}") for level in levels]
    data = [texts([*ticks, ((left + right) / 2, bottom + 32, caption)], 13, "--soft")]
    drawn = [(*curve, *style) for curve, style in zip(curves.items(), _LINES, strict=False) if curve[1][0] >= 0]
    name_y = -math.inf
    for name, values, color, dash in sorted(drawn, key=lambda curve: -curve[1][-1]):
        line = {"color": color, "dash": dash, "width": 2.5}
        marker = {"color": color, "size": [9 if count == now else 0 for count in times], "opacity": 1}
        points = {"x": [x_of(count) for count in times], "y": [y_of(value) for value in values]}
        data.append({"mode": "lines+markers", "line": line, "marker": marker, **points})
        name_y = max(y_of(values[-1]), name_y + _LINE_HEIGHT)
        data.append({"mode": "lines", "line": line, "x": [right + 18, right + 42], "y": [name_y, name_y]})
        data.append(texts([(right + 46, name_y, name)], 14, color, "right", weight=700))
    shapes = [
        outlined("".join(f"M{left},{y_of(level)}H{right}" for level in levels), "--line", 1) | {"layer": "below"},
        outlined(f"M{x_of(now)},{top}V{bottom}", "--outline", 1),
    ]
    return {"data": data, "layout": canvas(right + 152, bottom + 60) | {"shapes": shapes}}
