"""The views of the figures that are not picked, fetched ahead so that hovering needs no request."""

from collections import defaultdict

import msgspec

from avglens.locales import speaking
from avglens.metrics import parse_figure
from avglens.metrics.formulas import formula_for
from avglens.ui.board.figure_view import FigureView, ViewInputs, figure_view, working_of
from avglens.ui.state.analysis import Analysis
from avglens.ui.state.board import SIDES, Board, outcome_of
from avglens.ui.state.memory import Resources

_WHOLE_GRID = ("", None)


class PreviewRequest(msgspec.Struct):
    inputs: ViewInputs
    wanted: list[str]
    known: list[str] = []  # the page has these already, as they were for `known_inputs`
    known_inputs: ViewInputs | None = None


def previews(request: PreviewRequest, resources: Resources) -> dict[str, FigureView]:
    """Views for the wanted figures, and for the known ones that the edit can have changed."""
    inputs = request.inputs
    if inputs.board.held and inputs.board.held not in resources.memory:  # the next action says so
        return {}
    analysis = Analysis(inputs.board, resources.memory)
    figures = [*request.wanted, *_outdated(request.known, inputs, request.known_inputs)]
    with speaking(inputs.language):
        frame, step = analysis.frame(inputs.style, inputs.hide), 0 if inputs.hide else None
        workings = {
            figure: working_of(analysis.report[figure], analysis.names, inputs.style, inputs.labels_in_view)
            for figure in figures
            if figure in analysis.report
        }
        return {figure: figure_view(working, frame, step) for figure, working in workings.items()}


def _outdated(figures: list[str], new: ViewInputs, old: ViewInputs | None) -> list[str]:
    """A flipped cell changes only the views whose groups hold it and whose formula reads its old or new outcome."""
    if old is None or not _only_cells_differ(new, old):
        return [] if new == old else figures
    board = new.board
    touched = _touched_outcomes(board, old.board)
    supports_moved = board.true != old.board.true

    def is_outdated(text: str) -> bool:
        figure = parse_figure(text)
        if figure.row == "weighted" and supports_moved:
            return True
        outcomes = touched[_WHOLE_GRID if figure.name is None else (figure.row, figure.name)]
        return not outcomes.isdisjoint(formula_for(figure.metric, board.beta, board.kind == "multilabel").counted)

    return list(filter(is_outdated, figures))


def _only_cells_differ(new: ViewInputs, old: ViewInputs) -> bool:
    after, before = new.board, old.board
    if not (after.true and before.true) or new.style.picture == "area":  # there, every label's bar is in every view
        return False
    if (after.kind, after.names, after.rows) != (before.kind, before.names, before.rows):
        return False
    with_new_cells = before.changed(**{side: getattr(after, side) for side in SIDES})
    if msgspec.structs.replace(old, board=with_new_cells) != new:
        return False
    # A class that comes or goes changes which columns every figure reads, and the first hit how supports print.
    return after.kind == "multilabel" or _classes_and_any_hit(after) == _classes_and_any_hit(before)


def _classes_and_any_hit(board: Board) -> tuple[tuple[int, ...], bool]:
    dataset = board.dataset()
    return dataset.classes_seen, bool(dataset.confusion_sums[0].any())


def _touched_outcomes(new: Board, old: Board) -> dict[tuple[str, str | None], set[str]]:
    """The outcomes that changed cells had or have, by a figure's row and name."""
    touched: dict[tuple[str, str | None], set[str]] = defaultdict(set)
    for row in range(len(new.true)):
        if (new.true[row], new.pred[row]) == (old.true[row], old.pred[row]):
            continue
        for column, name in enumerate(new.names):
            outcomes = {outcome_of(board.true[row][column], board.pred[row][column]) for board in (new, old)}
            if len(outcomes) == 2:
                for group in (_WHOLE_GRID, ("sample", str(row)), ("label", name)):
                    touched[group] |= outcomes
    return touched
