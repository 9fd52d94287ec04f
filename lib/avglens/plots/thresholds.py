"""The averages against the threshold."""

import math
from collections.abc import Mapping, Sequence

from avglens.plots.drawing import PlotlyDict, canvas, outlined, texts

_LINES = (("--ink", "solid"), ("--bad", "dash"), ("--accent", "dot"), ("--good", "dashdot"))
_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 480, 34, 466, 32, 192


def threshold_chart(thresholds: Sequence[float], curves: Mapping[str, Sequence[float]], now: int) -> PlotlyDict:
    low, span = thresholds[0], thresholds[-1] - thresholds[0] or 1
    xs = [round(_LEFT + (_RIGHT - _LEFT) * (threshold - low) / span, 1) for threshold in thresholds]

    def y_of(value: float) -> float | None:
        return None if math.isnan(value) else round(_BOTTOM - (_BOTTOM - _TOP) * value, 1)

    levels = {f"{fifth / 5:.1f}": _BOTTOM - (_BOTTOM - _TOP) * fifth / 5 for fifth in range(6)}
    ticks = [(xs[at], _BOTTOM + 13.0, f"{thresholds[at]:.3g}") for at in {(len(xs) - 1) * n // 4 for n in range(5)}]
    data = [texts([*ticks, *((_LEFT - 20, y, text) for text, y in levels.items())], 13, "--soft")]
    shapes = [
        outlined("".join(f"M{_LEFT},{y}H{_RIGHT}" for y in levels.values()), "--line", 1) | {"layer": "below"},
        outlined(f"M{xs[now]},{_TOP}V{_BOTTOM}", "--outline", 1.5),
    ]
    for place, ((name, values), (color, dash)) in enumerate(zip(curves.items(), _LINES, strict=False)):
        line, key = {"color": color, "dash": dash, "width": 2.5}, _LEFT + place * 110
        data += [
            {"mode": "lines", "line": line, "x": xs, "y": [y_of(value) for value in values]},
            {"mode": "markers", "marker": {"color": color, "size": 9}, "x": [xs[now]], "y": [y_of(values[now])]},
            texts([(key + 36, 11, name)], 14, color, "right", weight=700),
        ]
        shapes.append(outlined(f"M{key},11H{key + 32}", color, 2.5, dash))
    return {"data": data, "layout": canvas(_WIDTH, _BOTTOM + 24) | {"shapes": shapes}}
