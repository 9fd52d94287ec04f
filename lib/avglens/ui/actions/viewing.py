"""Actions that change how the board is shown."""

from typing import Literal

import msgspec

from avglens.locales import LANGUAGES
from avglens.teaching.notation import PLAIN
from avglens.teaching.stepping import CONFUSION_FIGURES, last_step
from avglens.teaching.working import Working
from avglens.ui.actions.action import action
from avglens.ui.state.editor import Editor
from avglens.ui.state.positions import Figure
from avglens.ui.state.style import PictureKind


@action
def pick(editor: Editor, figure: Figure) -> None:
    """With the answers hidden, a click also uncovers that number. Its working stays covered."""
    if figure != editor.history.show:
        editor.select(figure)
    editor.uncover(editor.picked.figure)


@action
def select_figure(editor: Editor, figure: Figure) -> None:
    """Unlike `pick`, this uncovers nothing."""
    editor.select(figure)


@action
def step(editor: Editor, by: int) -> None:
    """From the whole working, a step forward starts again at the question."""
    tab, working = editor.tab, _working(editor)
    last = last_step(working)
    if tab.step is None and not tab.hide:
        tab.step = 0 if by > 0 else last - 1
    else:
        tab.step = max(0, min(last, (tab.step or 0) + by))
    editor.effects.scroll_to("#figure-working li:last-child")


@action
def show_all(editor: Editor) -> None:
    editor.tab.step = last_step(_working(editor)) if editor.tab.hide else None


@action
def set_picture(editor: Editor, picture: PictureKind) -> None:
    editor.tab.style = msgspec.structs.replace(editor.tab.style, picture=picture)


@action
def write_working(editor: Editor, option: Literal["cell_by_cell", "f1_from_scores"], on: bool) -> None:
    editor.tab.style = msgspec.structs.replace(editor.tab.style, **{option: on})


@action
def reveal_confusion(editor: Editor) -> None:
    editor.uncover(*CONFUSION_FIGURES)
    editor.effects.focus("confusion")


@action
def toggle_drawer(editor: Editor, name: Literal["", "names", "options", "share", "oracle"]) -> None:
    editor.tab.drawer = "" if editor.tab.drawer == name else name
    if editor.tab.drawer:
        editor.effects.focus(f"drawer-{name}")


@action
def set_present(editor: Editor, on: bool) -> None:
    editor.tab.present, editor.tab.drawer, editor.tab.export = on, "", ""


@action
def set_hide(editor: Editor, on: bool) -> None:
    editor.tab.hide, editor.tab.export = on, ""
    editor.cover_answers()


@action
def set_language(editor: Editor, code: str) -> None:
    if code in LANGUAGES:
        editor.tab.lang = code


def _working(editor: Editor) -> Working:
    return editor.style.working(editor.picked, editor.names, PLAIN)
