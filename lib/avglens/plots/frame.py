"""The part of the picture that all figures share: the names, and each cell with its outcome."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any
from unicodedata import east_asian_width

from avglens.lazy import lazy
from avglens.metrics.dataset import OUTCOME_OF_CODE
from avglens.plots.drawing import Layer, PlotlyDict, as_one, canvas, filled, inert, texts
from avglens.plots.geometry import DENSE_FONT_SIZE, DENSE_LETTERS, geometry_for
from avglens.teaching.naming import Names

CellText = tuple[int, int, str]  # row and column in the window, and the text

_MOST_BANDS = 10
_ROW_NAME_LETTERS = 18
_COLUMN_NAME_LINES = 3
_BLANK = "\N{NO-BREAK SPACE}"


class Frame:
    """A window on the data: the whole of a board, or some rows and columns of a large result."""

    def __init__(
        self,
        names: Names,
        rows: Sequence[int],
        columns: Sequence[int],
        *,
        side: bool = True,
        portable: bool = False,
        narrow: bool = False,
    ) -> None:
        """`side` keeps room for the rows' ratios. `portable` draws without relying on the page's fonts.

        `narrow` is for pictures that stand side by side.
        """
        self.names, self.rows, self.columns = names, rows, columns
        self.row_place = {row: place for place, row in enumerate(rows)}
        self.column_place = {column: place for place, column in enumerate(columns)}
        codes = names.report.dataset.codes(rows, columns).tolist()
        self.outcomes = [[OUTCOME_OF_CODE[code] for code in row] for row in codes]
        self._row_names = [fitted(names.row(row), _ROW_NAME_LETTERS, 1)[0] for row in rows]
        names_width = 14 + 7 * max([7, *map(text_width, self._row_names)])
        room = geometry_for(len(rows), len(columns), names_width, 1, side, narrow).cell_width
        longest = max(text_width(names.columns[column]) for column in columns)
        self._column_font = max(10, min(14, 2 * room // (longest + 1)))
        letters = 2 * room // self._column_font - 1
        self._column_names = [fitted(names.columns[column], letters, _COLUMN_NAME_LINES) for column in columns]
        name_lines = max(map(len, self._column_names))
        self.geometry = geometry_for(len(rows), len(columns), names_width, name_lines, side, narrow)
        self._as_lines = self.geometry.dense and not portable

    @lazy
    def canvas(self) -> PlotlyDict:
        return canvas(self.geometry.width, self.geometry.height)

    @lazy
    def layers(self) -> list[Layer]:
        """The names, then the cells in bands of rows. The page redraws only the layers that change."""
        rows = range(self.geometry.rows)
        height = max(2, math.ceil(len(rows) / _MOST_BANDS))
        return [self._names(), *(self._band(rows[top : top + height]) for top in rows[::height])]

    def _names(self) -> Layer:
        geometry = self.geometry
        size = 11 if geometry.dense else 14
        columns = zip(geometry.xs, self._column_names, strict=True)
        above = [(x, geometry.names_y, "<br>".join(map(inert, lines))) for x, lines in columns]
        beside = [(geometry.left - 6, y, inert(name)) for y, name in zip(geometry.ys, self._row_names, strict=True)]
        return {
            "data": [texts(above, min(size, self._column_font), "--soft"), texts(beside, size, "--soft", "left")],
            "shapes": [],
        }

    def _band(self, rows: range) -> Layer:
        geometry = self.geometry
        tiles: dict[str, list[str]] = {outcome: [] for outcome in OUTCOME_OF_CODE}
        hits: list[CellText] = []
        others: list[CellText] = []
        for row in rows:
            for column, outcome in enumerate(self.outcomes[row]):
                tiles[outcome].append(geometry.tiles[row][column])
                (hits if outcome == "tp" else others).append((row, column, outcome.upper()))
        data = [
            self.cell_texts(hits, geometry.upper, 14, "--on-tp"),
            self.cell_texts(others, geometry.upper if geometry.dense else 0, 15, "--on-miss"),
        ]
        shapes = [filled("".join(paths), f"--{kind}", layer="below") for kind, paths in tiles.items() if paths]
        return {"data": data if geometry.dense else as_one(data), "shapes": shapes}

    def cell_texts(self, cells: Iterable[CellText], shift: int, size: int, color: str, **font: Any) -> PlotlyDict:
        """A text for each of these (row, column) places, `shift` pixels below its middle."""
        geometry = self.geometry
        if not self._as_lines:
            placed = [(geometry.xs[column], geometry.ys[row] + shift, text) for row, column, text in cells]
            return texts(placed, DENSE_FONT_SIZE if geometry.dense else size, color, **font)
        lines: dict[int, list[str]] = {}
        for row, column, text in cells:
            if row not in lines:
                lines[row] = [_BLANK * DENSE_LETTERS] * geometry.columns
            lines[row][column] = text.center(DENSE_LETTERS, _BLANK)
        middle = (geometry.left + geometry.right) // 2
        placed = [(middle, geometry.ys[row] + shift, "".join(line)) for row, line in lines.items()]
        return texts(placed, DENSE_FONT_SIZE, color, family='"Source Code Pro", monospace', **font)


def text_width(text: str) -> int:
    """In letters, of which a Chinese character takes two."""
    return len(text) if text.isascii() else sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


@lru_cache(maxsize=1024)
def fitted(name: str, letters: int, most_lines: int, breaks: str = " _/-") -> tuple[str, ...]:
    """The name in lines of at most so many letters. One too long loses its middle, as endings often differ."""
    lines = [""]
    for letter in name:
        if text_width(lines[-1] + letter) > letters:
            if len(lines) == most_lines:
                kept = lines[-1][: len(lines[-1]) // 2]
                return (*lines[:-1], f"{kept}…{name[len(name) - len(lines[-1]) + len(kept) + 1 :]}")
            broken = re.fullmatch(f"(.+[{breaks}])(.*)", lines[-1])
            lines[-1:] = [broken[1].rstrip(), broken[2]] if broken else [lines[-1], ""]
        lines[-1] += letter
    return tuple(lines)
