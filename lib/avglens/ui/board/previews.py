"""The views of the figures that are not picked, fetched ahead so that hovering needs no request."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

import msgspec

from avglens.errors import InputError
from avglens.locales import speaking
from avglens.metrics.dataset import OUTCOME_OF_CODE
from avglens.metrics.formulas import formula_for
from avglens.ui.board.figure_view import Sight, view
from avglens.ui.state.analysis import Subject
from avglens.ui.state.board import SIDES, Board


class PreviewRequest(msgspec.Struct):
    sight: Sight
    wanted: list[str]
    known: list[str] = []  # the page has these already, as they were for `since`
    since: Sight | None = None


def previews(request: PreviewRequest) -> dict[str, Any]:
    """Views for the wanted figures, and for the known ones that the edit can have changed."""
    sight = request.sight
    subject = Subject(sight.board, sight.window)
    try:
        report = subject.report
    except InputError:  # held data that has gone; the next action says so
        return {}
    figures = [*request.wanted, *filter(_staleness(sight, request.since), request.known)]
    with speaking(sight.language):
        return {one: view(report[one], subject, 0 if sight.hide else None) for one in figures if one in report}


def _staleness(sight: Sight, since: Sight | None) -> Callable[[str], bool]:
    """A flipped cell changes only the views whose groups hold it and whose formula reads its old or new outcome."""
    if since is None or not _only_cells_differ(sight, since):
        return lambda _: since != sight
    board = sight.board
    touched = _touched_outcomes(board, since.board)
    supports_moved = board.true != since.board.true

    def is_stale(figure: str) -> bool:
        head, _, metric = figure.rpartition(".")
        if head == "weighted" and supports_moved:
            return True
        outcomes = touched.get(head if ":" in head else "")
        return bool(outcomes and outcomes.intersection(formula_for(metric, 2, board.kind == "multilabel").counted))

    return is_stale


def _only_cells_differ(sight: Sight, since: Sight) -> bool:
    new, old = sight.board, since.board
    if new.held or (new.kind, new.names, new.rows, new.held) != (old.kind, old.names, old.rows, old.held):
        return False
    if msgspec.structs.replace(since, board=old.changed(**{side: getattr(new, side) for side in SIDES})) != sight:
        return False
    # A class that comes or goes changes which columns every figure reads.
    return new.kind == "multilabel" or new.dataset().classes_seen == old.dataset().classes_seen


def _touched_outcomes(new: Board, old: Board) -> dict[str, set[str]]:
    """The outcomes that changed cells had or have, by `sample:` and `label:` row, and under "" for the whole grid."""
    touched: dict[str, set[str]] = defaultdict(set)
    for row, grids in enumerate(zip(new.true, new.pred, old.true, old.pred, strict=True)):
        if grids[:2] != grids[2:]:
            for name, bits in zip(new.names, map("".join, zip(*grids, strict=True)), strict=True):
                if bits[:2] != bits[2:]:
                    for head in ("", f"sample:{row}", f"label:{name}"):
                        touched[head] |= {OUTCOME_OF_CODE[int(bits[:2], 2)], OUTCOME_OF_CODE[int(bits[2:], 2)]}
    return touched
