"""Confusion matrices and tables of counts, as HTML. A cell off the diagonal is one class's FN and another's FP."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape

from markupsafe import Markup

from avglens.locales import language, say
from avglens.metrics import Matrix, Outcomes
from avglens.plots.frame import text_width
from avglens.teaching.confusion import confusion_cells
from avglens.teaching.stepping import CONFUSION_FIGURES
from avglens.ui.board.grids import FEW_CLASSES, class_list, column_heads, row_head
from avglens.ui.controls import on_change, on_input, on_paste
from avglens.ui.row_reuse import reusable_row
from avglens.ui.state.board import MAX_LABELS, Board, CountsSide
from avglens.ui.state.page_state import PageState

_LETTERS_OVER_A_CELL = 5
_KINDS = tuple(kind.upper() for kind in Outcomes._fields)


def counts_table(board: Board, side: CountsSide, editable: bool = True) -> Markup:
    """A board's matrix or table."""
    rows = board.matrix_rows if board.kind == "matrix" else "label"
    heads = board.names if board.kind == "matrix" else _KINDS[: len(board.counts[0])]
    counts = getattr(board, side)
    body = [
        _counts_row(side, rows, at, board.names[at], heads, row, editable, language()) for at, row in enumerate(counts)
    ]
    digits = max(len(str(count)) for row in counts for count in row)
    return _table(heads, body, rows, digits, read_only=not editable)


def confusion_table(state: PageState, labels_in_view: Sequence[int]) -> Markup | None:
    """Of data that is not itself a matrix board. None while it is covered."""
    if state.covered(*CONFUSION_FIGURES):
        return None
    dataset, names = state.report.dataset, state.names.columns
    columns = tuple(range(len(names)) if len(names) <= MAX_LABELS else labels_in_view)
    cells = state.analysis.cached(confusion_cells, state.report, columns)
    rows = dataset.counts.rows if isinstance(dataset.counts, Matrix) else "true"
    classes: list[int | None] = [*columns, None] if len(columns) < len(names) else [*columns]
    heads = tuple(say("explore.other_classes") if column is None else names[column] for column in classes)
    body = []
    for down, name in enumerate(heads):
        html = []
        for across in range(len(heads)):
            true, pred = (down, across) if rows == "true" else (across, down)
            samples = _samples_in(state.board, true, pred)
            marks = " ".join([_matrix_classes(classes[true], classes[pred], columns), *samples])
            twins = ",".join(f".{sample}" for sample in samples) or _bars_of(classes[true], classes[pred])
            count = cells[true, pred]
            html.append(
                f'<td class="cell count {marks}{"" if count else " zero"}" data-twins="{twins}">{count:.12g}</td>'
            )
        body.append(f"<tr>{row_head(name)}{''.join(html)}</tr>")
    return _table(heads, body, rows, len(f"{cells.max():.12g}"), read_only=True)


def _samples_in(board: Board, true: int, pred: int) -> list[str]:
    pairs = enumerate(zip(board.true, board.pred, strict=True))
    return [f"r{row}" for row, (is_true, is_predicted) in pairs if is_true[true] == is_predicted[pred] == "1"]


def _table(heads: tuple[str, ...], body: list[str], rows: str, digits: int, read_only: bool) -> Markup:
    title = say(f"explore.counts_title.{rows}")
    attributes = f'class="grid numbers-grid" style="--digits:{digits}" aria-label="{title}"'
    table = f"<table {attributes}>{column_heads(heads)}<tbody>{''.join(body)}</tbody></table>"
    if rows == "label":
        return Markup(table)
    down, across = (say(f"explore.axis.{axis}") for axis in (("true", "pred") if rows == "true" else ("pred", "true")))
    axes = f'<b class="across" aria-hidden="true">{across}</b><b class="down" aria-hidden="true">{down}</b>'
    many = len(heads) > FEW_CLASSES
    upright = many and max(map(text_width, heads)) > _LETTERS_OVER_A_CELL
    classes = class_list({"axes": True, "many": many, "upright": upright, "read-only": read_only})
    return Markup(f'<div class="{classes}">{axes}{table}</div>')


@lru_cache(maxsize=1024)
def _counts_row(
    side: str,
    rows: str,
    row: int,
    name: str,
    heads: tuple[str, ...],
    counts: tuple[float, ...],
    editable: bool,
    _language: str,
) -> str:
    cells = []
    for column, count in enumerate(counts):
        if rows == "label":
            kind = Outcomes._fields[column]
            classes, twins, title = f"c{row} {kind} {kind}{row}", _bars_of(row), f"{name}, {heads[column]}"
        else:
            true, pred = (row, column) if rows == "true" else (column, row)
            classes, twins = _matrix_classes(true, pred, tuple(range(len(heads)))), _bars_of(true, pred)
            title = say("explore.count_name", true=heads[true], pred=heads[pred])
        cell = f"{side}:{rows}:{row}:{column}"
        actions = f"{on_input('type_count', cell)} {on_change('set_count', cell)} {on_paste('paste_counts', cell)}"
        box = (
            f'<input id="{cell}" data-count{side.removeprefix("counts")}="{row}:{column}" value="{count}"'
            f' inputmode="decimal" placeholder="0" autocomplete="off" aria-label="{escape(title)}" {actions}>'
        )
        marks = f'class="cell count {classes}{"" if count else " zero"}" data-twins="{twins}"'
        cells.append(f"<td {marks}>{box if editable else count}</td>")
    return reusable_row(f"<tr>{row_head(name)}{''.join(cells)}</tr>")


@lru_cache(maxsize=4096)
def _matrix_classes(true: int | None, pred: int | None, columns: tuple[int, ...]) -> str:
    """None stands for all the classes that are not on show."""
    if true == pred:
        own = [] if true is None else [f"tp tp{true} c{true}"]
    else:
        own = ["fn fp", *(f"{kind}{at} c{at}" for kind, at in (("fn", true), ("fp", pred)) if at is not None)]
    others = [f"tn{other}" for other in columns if other not in (true, pred)]
    return " ".join([*own, "tn", *others] if others else own)


def _bars_of(*columns: int | None) -> str:
    return ",".join(f".bar.c{column}" for column in columns if column is not None)
