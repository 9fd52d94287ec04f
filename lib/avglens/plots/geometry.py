"""Where the picture's cells, names and margins lie, in pixels."""

from functools import lru_cache

from avglens.plots.drawing import box

TALL_ROWS = 12  # a board with more scrolls
_ROOMY_CELLS = 120
_ROOMY_COLUMNS = 10
_RATIOS_HEIGHT = 58

# A dense picture writes a row of cells as one line of fixed-width text, since plotly's cost is per text.
DENSE_FONT_SIZE = 10
DENSE_LETTERS = 8
_LETTER_WIDTH = 6


def is_dense(rows: int, columns: int) -> bool:
    return rows * columns > _ROOMY_CELLS or columns > _ROOMY_COLUMNS


class Geometry:
    """The same for every figure of a grid, so that pointing at another number moves nothing."""

    def __init__(self, rows: int, columns: int, names_width: int, name_lines: int, side: bool, narrow: bool) -> None:
        self.rows, self.columns = rows, columns
        self.dense = is_dense(rows, columns)
        roomy = 68 if narrow or columns > 4 else 76 if columns == 4 else 88
        self.cell_width = DENSE_LETTERS * _LETTER_WIDTH if self.dense else roomy
        self.cell_height = 32 if self.dense else 58 if rows <= 4 else 48
        self.left = names_width
        self.names_y = 4 + 8 * name_lines
        header = 8 + 16 * name_lines
        # A tall picture scrolls, so its columns' ratios go on top.
        ratios_on_top = rows > TALL_ROWS
        self.top = header + (_RATIOS_HEIGHT if ratios_on_top else 0)
        self.right = self.left + columns * self.cell_width
        self.bottom = self.top + rows * self.cell_height
        self.ratios_y = header if ratios_on_top else self.bottom + 2
        self.width = self.right + (68 if side else 4)
        self.height = self.bottom + (4 if ratios_on_top else _RATIOS_HEIGHT + 2)
        self.xs = [self.left + self.cell_width * column + self.cell_width // 2 for column in range(columns)]
        self.ys = [self.top + self.cell_height * row + self.cell_height // 2 for row in range(rows)]
        self.upper, self.lower = (-6, 6) if self.dense else (-9, 9)
        gap, radius = (3, 0) if self.dense else (4, 6)
        self.tiles = [[self.span(r, c, r + 1, c + 1, gap, radius) for c in range(columns)] for r in range(rows)]
        self.veils = [[self.span(r, c, r + 1, c + 1) for c in range(columns)] for r in range(rows)]
        self.outlines = {
            "pool": [self.span(0, 0, rows, columns, 1, 9)],
            "label": [self.span(0, column, rows, column + 1, 2, radius + 1) for column in range(columns)],
            "sample": [self.span(row, 0, row + 1, columns, 2, radius + 2) for row in range(rows)],
        }

    def span(self, row: int, column: int, end_row: int, end_column: int, inset: int = 0, radius: int = 0) -> str:
        """The path around a block of cells."""
        return box(
            self.left + column * self.cell_width + inset,
            self.top + row * self.cell_height + inset,
            self.left + end_column * self.cell_width - inset,
            self.top + end_row * self.cell_height - inset,
            radius,
        )


geometry_for = lru_cache(maxsize=64)(Geometry)
