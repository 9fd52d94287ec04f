"""What if?: how far the picked figure would move, for each cell of y_pred, of the matrix or of the counts."""

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Generic, NamedTuple

import numpy as np
from markupsafe import Markup

from avglens.locales import say
from avglens.metrics import Derivation, Matrix
from avglens.metrics.formulas import FLIPPED, better_way
from avglens.teaching.comparing.what_if import Cell, Change, label_moves, matrix_moves, what_if
from avglens.teaching.comparing.what_if_words import Key, hint, most_useful
from avglens.teaching.comparing.wording import decimal
from avglens.teaching.confusion import confusion_cells
from avglens.teaching.naming import half_up, sentences
from avglens.ui.board.grids import row_head
from avglens.ui.controls import on_click
from avglens.ui.row_reuse import reusable_row
from avglens.ui.state.board import MAX_LABELS, outcome_of
from avglens.ui.state.page_state import PageState

_CLASSES_OF_MANY = 10
_MISTAKES_FIRST = ("fn", "fp", "tp", "tn")


class WhatIfMap(NamedTuple):
    heads: Sequence[str]
    rows: Markup
    about: str
    headline: str
    hint: str = ""
    sources: Sequence[tuple[str, str, bool]] = ()  # of a matrix: each cell's value, its name, and whether it is chosen


class _Moves(Generic[Key]):
    """The changes of one figure, as the cells of a table."""

    def __init__(self, figure: Derivation, changes: Mapping[Key, Change]) -> None:
        self._changes, self._way = changes, better_way(figure.metric)
        self.sizes = {key: float(change.move) for key, change in changes.items() if change.move is not None}
        self.best = most_useful(figure, self.sizes)
        self._largest = largest = max(map(abs, self.sizes.values()), default=0)
        self._decimals = 3 if largest >= 0.02 or not largest else max(4, 1 - math.floor(math.log10(largest)))

    def text(self, key: Key) -> str:
        after, move = self._changes[key]
        if not move:
            return f"→ {decimal(after, 2)}" if move is None else "0"
        return ("+" if move > 0 else "−") + _size(abs(move), self._decimals)

    def headline(self, **where: str) -> str:
        """`where` names the first of the best."""
        if not self.best:
            return say("compare.whatif.none") if self.sizes else ""
        most = say("compare.whatif.most", move=self.text(self.best[0]), **where)
        return sentences(most, say("compare.whatif.equals", count=len(self.best) - 1) if self.best[1:] else "")

    def cell(self, key: Key, place: str, caption: str, otherwise: str, click: Markup | None) -> str:
        """Not in the template, which is slow over a thousand cells."""
        size = self.sizes.get(key, 0)
        look = "better" if size * self._way > 0 else "worse" if size else ""
        tag, control = ("button", f' {click} tabindex="{0 if place == "0:0" else -1}"') if click else ("div", "")
        attributes = f'class="move {look}" style="--strength:{round(100 * abs(size) / (self._largest or 1))}%"'
        content = f"<small>{caption}</small> <b>{self.text(key) if key in self._changes else otherwise}</b>"
        return f'<td><{tag} {attributes} data-move="{place}"{control}>{content}</{tag}></td>'


def grid_map(state: PageState, figure: Derivation) -> WhatIfMap:
    board, names = state.board, state.names
    moves = _Moves(figure, what_if(figure, labels_given=board.labels is not None))
    rows = []
    for row, (true, pred) in enumerate(zip(board.true, board.pred, strict=True)):
        cells = []
        for column, bits in enumerate(zip(true, pred, strict=True)):
            flip = on_click("set_cell", f"pred:{row}:{column}", bits[1] == "0")
            caption = outcome_of(*bits).upper()
            cells.append(moves.cell((row, column), f"{row}:{column}", caption, say("compare.whatif.now"), flip))
        rows.append(_row(names.row(row), cells))
    row, column = moves.best[0] if moves.best else (0, 0)
    about = sentences(say(f"compare.whatif.{board.kind}", figure=names.title(figure)), say("compare.whatif.click"))
    headline = moves.headline(row=names.row(row), label=names.label(column))
    return WhatIfMap(board.names, Markup().join(rows), about, headline, hint(figure, moves.sizes))


def label_map(state: PageState, figure: Derivation, columns: Sequence[int]) -> WhatIfMap:
    board, names = state.board, state.names
    moves = _Moves(figure, label_moves(figure, columns))
    heads = {outcome: f"{outcome.upper()} → {FLIPPED[outcome].upper()}" for outcome in _MISTAKES_FIRST}
    rows = []
    for down, column in enumerate(columns):
        cells = []
        for across, outcome in enumerate(heads):
            flip = on_click("flip_count", column, outcome) if board.counts else None
            cells.append(moves.cell((column, outcome), f"{down}:{across}", "", "–", flip))
        rows.append(_row(names.columns[column], cells))
    column, outcome = moves.best[0] if moves.best else (0, "fn")
    about = sentences(
        say("compare.whatif.counts", figure=names.title(figure)),
        _about_weight(figure),
        say("compare.whatif.click") if board.counts else "",
        say("compare.whatif.some_labels") if len(columns) < len(figure.tally.columns) else "",
    )
    headline = moves.headline(row=names.label(column), label=heads[outcome])
    return WhatIfMap(list(heads.values()), Markup().join(rows), about, headline)


def matrix_map(state: PageState, figure: Derivation, wanted: Cell | None) -> WhatIfMap | None:
    """At first for a sample of the commonest mistake. None where no cell holds a whole sample."""
    board, names, given = state.board, state.names, state.board.labels is not None
    classes = _classes_on_show(state)
    amounts = confusion_cells(state.report, classes)
    counts = {(true, pred): amounts[i, j] for i, true in enumerate(classes) for j, pred in enumerate(classes)}
    sources = [cell for cell, count in counts.items() if count >= 1]
    if not sources:
        return None
    source = wanted if wanted in sources else max(sources, key=lambda cell: (cell[0] != cell[1], counts[cell]))
    moves = _Moves(figure, matrix_moves(figure, source, classes, labels_given=given))
    matrix = state.report.dataset.counts
    direction = matrix.rows if isinstance(matrix, Matrix) else "true"
    rows = []
    for down, own in enumerate(classes):
        cells = []
        for across, other in enumerate(classes):
            cell = (own, other) if direction == "true" else (other, own)
            move = on_click("move_sample", *source, *cell) if board.counts else None
            cells.append(moves.cell(cell, f"{down}:{across}", f"{counts[cell]:.12g}", say("compare.whatif.from"), move))
        rows.append(_row(names.columns[own], cells))
    # A model cannot change a sample's true class, so that is never the advice.
    moves.best = most_useful(figure, {cell: size for cell, size in moves.sizes.items() if cell[0] == source[0]})
    true, pred = moves.best[0] if moves.best else source
    _, predicted, supports = state.report.dataset.confusion_sums
    alone = [at for at in dict.fromkeys(source) if predicted[at] + supports[at] == source.count(at)]
    about = sentences(
        say("compare.whatif.matrix", figure=names.title(figure)),
        say(f"compare.whatif.rows_{direction}"),
        _about_weight(figure),
        *(say("compare.whatif.only_sample", name=names.label(at)) for at in alone if not given),
        say("compare.whatif.click") if board.counts else "",
        say("compare.whatif.some_classes") if len(classes) < len(names.columns) else "",
    )
    headline = moves.headline(
        row=say("compare.whatif.to_true", name=names.label(true)),
        label=say("compare.whatif.to_pred", name=names.label(pred)),
    )
    options = [
        (f"{t}:{p}", say("explore.count_name", true=names.columns[t], pred=names.columns[p]), (t, p) == source)
        for t, p in sources
    ]
    return WhatIfMap([names.columns[at] for at in classes], Markup().join(rows), about, headline, sources=options)


def _classes_on_show(state: PageState) -> tuple[int, ...]:
    """All of them; or, of many, those with the most mistakes."""
    right, predicted, true = state.report.dataset.confusion_sums
    if len(right) <= MAX_LABELS:
        return tuple(range(len(right)))
    return tuple(sorted(np.argsort(2 * right - predicted - true, kind="stable")[:_CLASSES_OF_MANY].tolist()))


def _about_weight(figure: Derivation) -> str:
    return say("compare.whatif.unit_weight") if figure.tally.is_weighted else ""


def _row(name: str, cells: Iterable[str]) -> Markup:
    return Markup(reusable_row(f"<tr>{row_head(name)}{''.join(cells)}</tr>"))


def _size(move: Fraction, digits: int) -> str:
    """Never rounded to nothing."""
    return half_up(move, digits) if 2 * move * 10**digits >= 1 else f"{float(move):.1e}".replace("e-0", "e-")
