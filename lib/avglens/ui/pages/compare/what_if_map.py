"""What if?: how far the picked figure would move for each cell of y_pred."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from markupsafe import Markup

from avglens.locales import say
from avglens.metrics import Derivation
from avglens.metrics.formulas import better_way
from avglens.plots.frame import Frame
from avglens.teaching.comparing.what_if import Change, what_if
from avglens.teaching.comparing.what_if_words import hint, most_useful
from avglens.teaching.comparing.wording import decimal, label_name
from avglens.teaching.naming import half_up, sentences
from avglens.ui.board.grids import row_head
from avglens.ui.controls import on_click
from avglens.ui.row_reuse import reusable_row
from avglens.ui.state.board import Board


class WhatIfMap(NamedTuple):
    rows: Markup
    columns: Sequence[int]
    headline: str
    hint: str


class _Cell(NamedTuple):
    outcome: str
    text: str = ""  # none for the class that is predicted already
    change: str = ""  # "better" or "worse"
    strength: int = 0  # per cent of the largest move


def what_if_map(figure: Derivation, frame: Frame, board: Board) -> WhatIfMap:
    changes = what_if(figure, frame.rows, frame.columns, labels_given=board.labels is not None)
    moves = {cell: float(change.move) for cell, change in changes.items() if change.move is not None}
    largest, way = max(map(abs, moves.values()), default=0), better_way(figure.metric)
    cells = {
        row: {
            column: _cell(outcome, changes.get((row, column)), largest, way)
            for column, outcome in zip(frame.columns, outcomes, strict=True)
        }
        for row, outcomes in zip(frame.rows, frame.outcomes, strict=True)
    }
    headline = say("compare.whatif.none") if moves else ""
    if best := most_useful(figure, moves):
        (row, column), *equals = best
        where = {"row": frame.names.row(row), "label": label_name(frame.names, column)}
        most = say("compare.whatif.most", move=cells[row][column].text, **where)
        headline = sentences(most, say("compare.whatif.equals", count=len(equals)) if equals else "")
    rows = [_row_html(row, frame.names.row(row), cells[row], editable=not board.held) for row in frame.rows]
    return WhatIfMap(Markup("".join(rows)), frame.columns, headline, hint(figure, moves))


def _row_html(row: int, name: str, cells: dict[int, _Cell], editable: bool) -> str:
    """Not in the template, which is slow over a thousand cells."""
    html = []
    for column, cell in cells.items():
        tag, control = "div", ""
        if editable:
            flip = on_click("set_cell", f"pred:{row}:{column}", cell.outcome not in ("tp", "fp"))
            tag, control = "button", f' {flip} tabindex="{-1 if row or column else 0}"'
        look = f'class="move {cell.change}" style="--strength:{cell.strength}%" data-move="{row}:{column}"'
        content = f"<small>{cell.outcome.upper()}</small> <b>{cell.text or say('compare.whatif.now')}</b>"
        html.append(f"<td><{tag} {look}{control}>{content}</{tag}></td>")
    return reusable_row(f"<tr>{row_head(name)}{''.join(html)}</tr>")


def _cell(outcome: str, change: Change | None, largest: float, way: int) -> _Cell:
    if change is None:
        return _Cell(outcome)
    if change.move is None:
        return _Cell(outcome, f"→ {decimal(change.after, 2)}")
    if not change.move:
        return _Cell(outcome, "0")
    rises = change.move > 0
    sign, look = "+" if rises else "−", "better" if rises == (way > 0) else "worse"
    size = _size(abs(change.move), 3 if largest >= 0.02 else 4)
    return _Cell(outcome, sign + size, look, round(100 * abs(float(change.move)) / (largest or 1)))


def _size(move: Fraction, digits: int) -> str:
    """Never rounded to nothing."""
    return half_up(move, digits) if 2 * move * 10**digits >= 1 else f"{float(move):.1e}".replace("e-0", "e-")
