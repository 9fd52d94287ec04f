"""What a first visit with no link is told."""

from typing import ClassVar, Literal

import msgspec

from avglens.ui.actions.action import action
from avglens.ui.state.editor import Editor
from avglens.ui.state.links import Parameters
from avglens.ui.state.page_state import PageState

# They say nothing of what to show.
_NOT_A_LINK = {"lang", "v"}


class Welcome(msgspec.Struct, omit_defaults=True):
    key: ClassVar[str] = "Welcome"
    is_on_show: bool = False


class Welcomed(msgspec.Struct, omit_defaults=True):
    key: ClassVar[str] = "Welcomed"
    is_done: bool = False


def read_link(editor: Editor, parameters: Parameters) -> None:
    is_bare = parameters.keys() <= _NOT_A_LINK and not (editor.history.past or editor.board.private)
    editor.tab_record(Welcome).is_on_show = is_bare


def welcomes(state: PageState) -> bool:
    return state.tab_record(Welcome).is_on_show and not (state.progress(Welcomed).is_done or state.tab.present)


@action
def leave_welcome(editor: Editor, page: Literal["explore", "learn", "check", "data"]) -> None:
    editor.progress(Welcomed).is_done = True
    editor.effects.go_to(page)
