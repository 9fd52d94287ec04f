"""Actions that change how the board is shown."""

from typing import Literal

from avglens.locales import LANGUAGES
from avglens.teaching.notation import PLAIN
from avglens.teaching.working import Working
from avglens.ui.board.figure_view import beats_of
from avglens.ui.page import action
from avglens.ui.state.links import example_boards
from avglens.ui.visit import Visit


@action
def pick(visit: Visit, figure: str) -> None:
    """With the answers hidden, a click also uncovers that number. Its working stays covered."""
    if figure != visit.desk.show:
        visit.desk.show, visit.state.beat = figure, None
    _uncover(visit)


@action
def step(visit: Visit, by: int) -> None:
    """From the whole working, a step forward starts again at the question."""
    state, last = visit.state, beats_of(visit.picked, visit.names)
    if state.beat is None and not state.hide:
        state.beat = 0 if by > 0 else last - 1
    else:
        state.beat = max(0, min(last, (state.beat or 0) + by))
    if state.beat == last:
        _uncover(visit)
    _uncover_groups(visit)
    visit.scroll_to("#lens-working li:last-child")


@action
def show_all(visit: Visit) -> None:
    visit.state.beat = beats_of(visit.picked, visit.names) if visit.state.hide else None
    _uncover(visit)
    _uncover_groups(visit)


@action
def toggle_drawer(visit: Visit, name: Literal["", "names", "options", "share", "oracle"]) -> None:
    visit.state.drawer = "" if visit.state.drawer == name else name


@action
def set_present(visit: Visit, on: bool) -> None:
    visit.state.present, visit.state.drawer, visit.state.export = on, "", ""


@action
def set_hide(visit: Visit, on: bool) -> None:
    visit.state.hide, visit.state.export = on, ""
    visit.cover()


@action
def set_language(visit: Visit, code: str) -> None:
    """An example that is still untouched is translated too."""
    if code in LANGUAGES:
        visit.state.lang = code
        for other in LANGUAGES:
            for name, (board, _) in example_boards(other).items():
                if board == visit.desk_named("main").board:
                    visit.desk_named("main").board = example_boards(code)[name][0]


def _uncover_groups(visit: Visit) -> None:
    """The report's cells for the groups whose score the working has reached."""
    picked = visit.picked
    for group in Working(picked, visit.names, PLAIN).shown[: visit.state.beat or 0] if picked.is_mean else ():
        if group:
            name = group.at if picked.grouping == "sample" else visit.names.columns[group.at]
            if visit.covered(figure := f"{picked.grouping}:{name}.{picked.metric}"):
                visit.state.revealed.append(figure)


def _uncover(visit: Visit) -> None:
    if visit.covered(visit.picked.id):
        visit.state.revealed.append(visit.picked.id)
