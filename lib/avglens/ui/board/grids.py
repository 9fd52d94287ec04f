"""The editable grids, as HTML."""

from functools import lru_cache
from html import escape

from markupsafe import Markup

from avglens.plots.frame import text_width
from avglens.plots.geometry import TALL_ROWS, is_dense
from avglens.teaching.lighting import cell_classes
from avglens.ui.controls import pressed
from avglens.ui.row_reuse import reusable_row
from avglens.ui.state.analysis import Analysis
from avglens.ui.state.board import Side, outcome_of

FEW_CLASSES = 4
_MOST_STACKED_ROWS = 8
_MOST_NARROW_LABELS = 6
_MOST_NARROW_CLASSES = 10
_MOST_NARROW_LETTERS = 72  # what fits beside the report and the picture
_LETTERS_ON_A_PHONE = 54
_LETTERS_A_LINE = 14  # a longer name wraps


def size_classes(analysis: Analysis) -> str:
    """For the style sheets: `paired` grids stand side by side, `wide` ones need a row, and `tall` ones scroll.

    A `dense` picture has letters too small to be scaled down.
    """
    board = analysis.board
    if board.counts:
        many, wide = len(board.counts) > FEW_CLASSES, len(board.counts[0]) > _MOST_NARROW_CLASSES
        return class_list({"counted": True, "many-labels": many, "wide": wide})
    rows, labels = len(board.true), len(board.names)
    paired = board.kind == "multiclass" or rows > _MOST_STACKED_ROWS
    longest_row = max(map(analysis.names.row, range(rows)), key=text_width)
    letters = sum(1 + min(max(4, text_width(name)), _LETTERS_A_LINE) for name in (longest_row, *board.names))
    wide = labels > _MOST_NARROW_LABELS or letters * (2 if paired else 1) > _MOST_NARROW_LETTERS
    return class_list({"paired": paired, "wide": wide, "tall": rows > TALL_ROWS, "dense": is_dense(rows, labels)})


def pair_fits_phone(analysis: Analysis) -> bool:
    """Whether both grids fit side by side, with each row named once."""
    board = analysis.board
    longest_row = max(text_width(analysis.names.row(row)) for row in range(len(board.true)))
    return longest_row + 2 * sum(1 + max(3, text_width(name)) for name in board.names) <= _LETTERS_ON_A_PHONE


def class_list(classes: dict[str, bool]) -> str:
    return " ".join(name for name, applies in classes.items() if applies)


def grid_table(analysis: Analysis, side: Side, editable: bool = True) -> Markup:
    """y_true, y_pred or the second model. In a multiclass grid, a click picks the row's class."""
    board, names = analysis.board, analysis.names
    pred = board.pred2 if side == "pred2" else board.pred
    rows = "".join(
        [
            _grid_row(side, row, names.row(row), board.names, true, pred[row], editable)
            for row, true in enumerate(board.true)
        ]
    )
    single = " data-one-a-row" if board.kind == "multiclass" else ""
    head = column_heads(board.names, f"y_{side}")
    attributes = (
        f'style="--rows:{len(board.true)};--columns:{len(board.names)}" aria-label="y_{side}" data-arrows{single}'
    )
    return Markup(f'<table class="grid" {attributes}>{head}<tbody>{rows}</tbody></table>')


@lru_cache(maxsize=256)
def column_heads(names: tuple[str, ...], side: str = "") -> str:
    heads = "".join([f'<th scope="col"><span>{name}</span></th>' for name in map(escape, names)])
    return f'<thead><tr><td data-side="{side}"></td>{heads}</tr></thead>'


def row_head(name: str) -> str:
    return f'<th scope="row"><span>{escape(name)}</span></th>'


@lru_cache(maxsize=2048)
def _grid_row(side: Side, row: int, name: str, names: tuple[str, ...], true: str, pred: str, editable: bool) -> str:
    cells = []
    for column, bit in enumerate(true if side == "true" else pred):
        outcome = outcome_of(true[column], pred[column])
        classes = f"cell {cell_classes(row, column, outcome)}"
        if editable:
            cells.append(
                f'<td><button class="{classes}" data-cell="{side}:{row}:{column}" {pressed(bit == "1")}'
                f' aria-label="{escape(f"y_{side}, {name}, {names[column]}")}" tabindex="{-1 if row or column else 0}">'
                f"{bit}</button></td>"
            )
        else:
            cells.append(f'<td><span class="{classes}{" on" if bit == "1" else ""}">{bit}</span></td>')
    return reusable_row(f"<tr>{row_head(name)}{''.join(cells)}</tr>")
