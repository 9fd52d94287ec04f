"""Parts of a plotly figure, as plain dicts: building graph objects costs more than a whole edit.

A colour such as `--tp` names a variable of the style sheet. The page fills it in, so one figure serves light and dark.
"""

from collections.abc import Iterable
from html import escape
from typing import Any

PlotlyDict = dict[str, Any]
Layer = dict[str, list[PlotlyDict]]  # the "data" and "shapes" of part of a figure
FONT = '"Source Sans", "Noto Sans CJK SC", sans-serif'


def inert(name: str) -> str:
    """A user's text, safe from plotly's tags."""
    return escape(name, quote=False)


def texts(
    placed: Iterable[tuple[float, float, str]], size: int, color: str, anchor: str = "center", **font: Any
) -> PlotlyDict:
    x, y, text = tuple(zip(*placed, strict=True)) or ((), (), ())
    textfont = {"size": size, "color": color, **font}
    return {"mode": "text", "x": x, "y": y, "text": text, "textfont": textfont, "textposition": f"middle {anchor}"}


def as_one(traces: list[PlotlyDict]) -> list[PlotlyDict]:
    """Traces from `texts`, in the default font, as one: plotly spends as long on a trace as on ten texts."""
    if len(traces) < 2:
        return traces
    x, y, text, size, color, weight = [], [], [], [], [], []
    for trace in traces:
        font, count = trace["textfont"], len(trace["text"])
        x += trace["x"]
        y += trace["y"]
        text += trace["text"]
        size += [font["size"]] * count
        color += [font["color"]] * count
        weight += [font.get("weight", 400)] * count
    textfont = {"size": size, "color": color, "weight": weight}
    return [{"mode": "text", "x": x, "y": y, "text": text, "textfont": textfont}]


def filled(path: str, color: str, **style: Any) -> PlotlyDict:
    return {"type": "path", "path": path, "fillcolor": color, "line": {"width": 0}, **style}


def outlined(path: str, color: str, width: float, dash: str = "solid") -> PlotlyDict:
    return {"type": "path", "path": path, "line": {"color": color, "width": width, "dash": dash}}


def box(left: float, top: float, right: float, bottom: float, radius: int = 0) -> str:
    if not radius:
        return f"M{left},{top}H{right}V{bottom}H{left}Z"
    return (
        f"M{left + radius},{top}H{right - radius}Q{right},{top} {right},{top + radius}"
        f"V{bottom - radius}Q{right},{bottom} {right - radius},{bottom}"
        f"H{left + radius}Q{left},{bottom} {left},{bottom - radius}"
        f"V{top + radius}Q{left},{top} {left + radius},{top}Z"
    )


def canvas(width: int, height: int) -> PlotlyDict:
    """A layout whose coordinates are pixels from the top left."""
    return {
        "width": width,
        "height": height,
        "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
        "xaxis": {"visible": False, "type": "linear", "range": [0, width]},
        "yaxis": {"visible": False, "type": "linear", "range": [height, 0]},
        "showlegend": False,
        "font": {"family": FONT},
        "paper_bgcolor": "transparent",
        "plot_bgcolor": "transparent",
    }
