"""The area picture: each group is a bar in a unit square, and the filled area is the figure."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from avglens.lazy import lazy
from avglens.metrics import Derivation
from avglens.plots.area_bars import AreaBars, Shown
from avglens.plots.drawing import Layer, PlotlyDict, as_one, canvas, inert, outlined, texts
from avglens.plots.frame import fitted
from avglens.plots.merging import MOST_IN_OWN_ORDER
from avglens.plots.placing import Wanted, pixel_width, placed
from avglens.teaching.naming import Names
from avglens.teaching.stepping import COMPLETE, Revealed

_FONT = 13
_UPRIGHT_FONT = 12
_FEW_BARS = 6
_LINE = 16
_NAME_LETTERS = 16
_NARROWEST_NAMED = 14  # pixels, among many bars


class Square(NamedTuple):
    """Where the unit square lies on the canvas, in pixels."""

    across: int
    up: int
    left: int = 26
    top: int = 10
    after: int = 46
    under: int = 42
    upright: bool = False  # whether there is room for names that stand upright
    dense: bool = False

    @property
    def width(self) -> int:
        return self.left + self.across + self.after

    @property
    def height(self) -> int:
        return self.top + self.up + self.under

    def with_room_for(self, names: Sequence[str], most: int) -> "Square":
        """For upright names, where there are too many to lie side by side."""
        if len(names) <= _FEW_BARS:
            return self
        longest = pixel_width(max(names, key=len), _UPRIGHT_FONT) + 8
        return self._replace(under=max(self.under, min(most, round(longest))), upright=True)


ALONE, BESIDE_OTHERS, LARGE = Square(330, 210), Square(226, 190), Square(640, 220)


class Area:
    """The picture's frame."""

    def __init__(self, names: Names, geometry: Square = ALONE, own_groups_only: bool = False) -> None:
        self.names = names
        self.geometry = geometry.with_room_for(names.report.options.names, most=geometry.across // 4 + 20)
        self.bars = AreaBars(names, own_groups_only)

    @lazy
    def canvas(self) -> PlotlyDict:
        """Its coordinates are those of the unit square, so that a bar's size is its weight and its score."""
        square = self.geometry
        layout: PlotlyDict = canvas(square.width, square.height) | {"barmode": "overlay"}
        layout["xaxis"]["range"] = [-square.left / square.across, 1 + square.after / square.across]
        layout["yaxis"]["range"] = [-square.under / square.up, 1 + square.top / square.up]
        return layout

    @property
    def layers(self) -> list[Layer]:
        return []

    def overlay(self, derivation: Derivation, revealed: Revealed = COMPLETE) -> Layer:
        bars, square = self.bars.of(derivation, revealed), self.geometry
        room = square.across / max(1, len(bars))
        sizes: PlotlyDict = {
            "type": "bar",
            "x": [bar.left + bar.width / 2 for bar in bars],
            "width": [bar.width for bar in bars],
        }
        edges = {"color": "--panel", "width": 1 if room >= 14 else 0.5 if room >= 7 else 0}
        fill = "--outline" if derivation.is_count else "--tp"
        colours = ["--control-line" if bar.is_faded else fill for bar in bars]
        behind = "--wash" if derivation.is_count or revealed.groups is not None else "--warm"
        words = self._scores(derivation, bars, revealed)
        shapes = []
        if not derivation.is_count:
            ticks = [(-14 / square.across, level, f"{level:g}") for level in (0, 0.5, 1)]
            words.append(texts(ticks, 12, "--soft"))
            if revealed.has_result(derivation) and not math.isnan(derivation.value):
                value = derivation.value
                shapes.append(outlined(f"M0,{value}H1", "--ink", 1.5, "dash"))
                result = (1 + square.after / 2 / square.across, value, self.bars.printed(value))
                words.append(texts([result], 16, "--ink", weight=700))
        data = [
            sizes | {"y": [1] * len(bars), "marker": {"color": behind, "line": edges}},
            sizes | {"y": [bar.height or 0 for bar in bars], "marker": {"color": colours, "line": edges}},
        ]
        return {"data": [*data, *as_one(words), self._names(derivation, bars)], "shapes": shapes}

    def _scores(self, derivation: Derivation, bars: list[Shown], revealed: Revealed) -> list[PlotlyDict]:
        """At the foot of each bar that is wide enough: its score, over what it adds to an average."""
        square = self.geometry
        inside: list[tuple[float, float, str]] = []
        outside: list[tuple[float, float, str]] = []
        adds_up = derivation.at is None and not derivation.is_count and revealed.shares and len(bars) > 1
        for bar in bars:
            room, height = bar.width * square.across, bar.height or 0
            if not bar.score or pixel_width(bar.score, _FONT) + 2 > room:
                continue
            adds = f"+{bar.width * height:.3f}"
            lines = [adds, bar.score] if adds_up and height and pixel_width(adds, _FONT) + 2 <= room else [bar.score]
            fits = height * square.up >= _LINE * len(lines) + 6
            foot = 0 if fits else height
            for number, line in enumerate(lines):
                text = (bar.left + bar.width / 2, foot + (12 + _LINE * number) / square.up, line)
                (inside if fits and not bar.is_faded else outside).append(text)
        on_bar = "--panel" if derivation.is_count else "--on-tp"
        return [texts(inside, _FONT, on_bar, weight=600), texts(outside, _FONT, "--ink", weight=600)]

    def _names(self, derivation: Derivation, bars: list[Shown]) -> PlotlyDict:
        """Each name over its weight. Where they do not all fit: upright if there is room, else alone in two lines."""
        square = self.geometry
        names = [fitted(bar.name, _NAME_LETTERS, 1)[0] for bar in bars]
        order = sorted(range(len(bars)), key=lambda at: (bars[at].is_faded, -bars[at].width))
        if len(bars) > MOST_IN_OWN_ORDER or derivation.grouping == "sample":
            if any(bar.is_faded for bar in bars):
                order = order[:1]
            else:
                order = [at for at in order if bars[at].width * square.across >= _NARROWEST_NAMED]

        def middles(chosen: list[int], with_weights: bool) -> dict[int, float]:
            wanted = []
            for at in chosen:
                left, lines = bars[at].left * square.across, (names[at], bars[at].weight if with_weights else "")
                width = max(pixel_width(line, _FONT) for line in lines)
                wanted.append(Wanted(at, left, left + bars[at].width * square.across, width))
            return placed(wanted, -square.left, square.across + square.after)

        first = middles(order, with_weights=True)
        lines = [(x, line, text) for at, x in first.items() for line, text in enumerate((names[at], bars[at].weight))]
        if len(first) < len(order) and square.upright:
            return self._upright([bars[at] for at in order if bars[at].width * square.across >= _NARROWEST_NAMED])
        if len(first) < len(order):
            first = middles(order, with_weights=False)
            second = middles([at for at in order if at not in first], with_weights=False)
            lines = [(x, line, names[at]) for line, found in enumerate((first, second)) for at, x in found.items()]
        under = [(x / square.across, -(14 + _LINE * line) / square.up, inert(text)) for x, line, text in lines if text]
        return texts(under, _FONT, "--soft")

    def _upright(self, bars: list[Shown]) -> PlotlyDict:
        """On bars that hang unseen from the axis, since plotly turns no other trace's text."""
        return {
            "type": "bar",
            "x": [bar.left + bar.width / 2 for bar in bars],
            "width": [bar.width for bar in bars],
            "y": [-self.geometry.under / self.geometry.up] * len(bars),
            "marker": {"opacity": 0},
            "text": [inert(_shortened(bar.name, self.geometry.under - 6)) for bar in bars],
            "textfont": {"size": _UPRIGHT_FONT, "color": "--soft"},
            "textangle": -90,
            "textposition": "inside",
            "insidetextanchor": "start",
            "constraintext": "none",
        }


def _shortened(name: str, pixels: int) -> str:
    versions = (fitted(name, letters, 1)[0] for letters in range(2 * _NAME_LETTERS, 2, -1))
    return next(version for version in versions if pixel_width(version, _UPRIGHT_FONT) <= pixels)
