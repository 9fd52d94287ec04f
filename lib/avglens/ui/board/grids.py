"""The editable grids and the confusion matrix, as HTML."""

from collections import defaultdict
from functools import lru_cache
from html import escape

from markupsafe import Markup

from avglens.locales import say
from avglens.metrics import Exact
from avglens.teaching.lighting import cell_classes
from avglens.teaching.naming import amount
from avglens.teaching.stepping import CONFUSION_FIGURES
from avglens.ui.controls import pressed
from avglens.ui.row_reuse import reusable_row
from avglens.ui.state.analysis import Analysis
from avglens.ui.state.board import Side, outcome_of
from avglens.ui.state.page_state import PageState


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
    head = _column_heads(board.names)
    attributes = (
        f'style="--rows:{len(board.true)};--columns:{len(board.names)}" aria-label="y_{side}" data-arrows{single}'
    )
    return Markup(f'<table class="grid" {attributes}>{head}<tbody>{rows}</tbody></table>')


def confusion_table(state: PageState) -> Markup | None:
    """An off-diagonal cell is an FN of its row's class and an FP of its column's. None while it is covered."""
    if state.covered(*CONFUSION_FIGURES):
        return None
    dataset, names = state.report.dataset, state.board.names
    counts: defaultdict[tuple[int, int], Exact] = defaultdict(int)
    samples: dict[tuple[int, int], str] = {}
    for row, pair in enumerate(zip(dataset.true.tolist(), dataset.pred.tolist(), strict=True)):
        counts[pair] += state.report.tally.weight(row)
        samples[pair] = f"{samples.get(pair, '')} r{row}"
    rows = []
    for true, name in enumerate(names):
        cells = []
        for pred in range(len(names)):
            kinds = f"tp tp{true} c{true}" if true == pred else f"fn fn{true} c{true} fp fp{pred} c{pred}"
            kinds += "".join([f" tn tn{other}" for other in range(len(names)) if other not in (true, pred)])
            empty = "" if counts[true, pred] else " zero"
            cells.append(
                f'<td class="cell {kinds}{samples.get((true, pred), "")}{empty}">{amount(counts[true, pred])}</td>'
            )
        rows.append(f"<tr>{row_head(name)}{''.join(cells)}</tr>")
    content = f"{_column_heads(names)}<tbody>{''.join(rows)}</tbody>"
    return Markup(f'<table class="grid confusion" aria-label="{say("explore.confusion")}">{content}</table>')


@lru_cache(maxsize=256)
def _column_heads(names: tuple[str, ...]) -> str:
    heads = "".join([f'<th scope="col" title="{name}"><span>{name}</span></th>' for name in map(escape, names)])
    return f"<thead><tr><td></td>{heads}</tr></thead>"


def row_head(name: str) -> str:
    return f'<th scope="row" title="{escape(name)}"><span>{escape(name)}</span></th>'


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
