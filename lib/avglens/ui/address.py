"""A view as the query in the address bar, and back. docs/links.md is the contract."""

import re

from avglens.errors import InputError
from avglens.locales import LANGUAGES, known_language
from avglens.ui.page import PAGES, Page, path_of
from avglens.ui.state import links
from avglens.ui.state.editor import Editor
from avglens.ui.state.page_state import PageState
from avglens.ui.state.style import read_style, write_style

# Common proxies refuse a request line past 8 kB.
LONGEST_LINK = 7_500
_LAST_STEP = 9_999
_OWN_VIEW = re.compile(rf"({'|'.join(map(path_of, PAGES))})\?[^#]*")  # so that `next` cannot lead to another site


def open_link(page: Page, editor: Editor, parameters: links.Parameters) -> None:
    """A link with no board in it leaves the tab's own in place. What was revealed before is covered again."""
    tab = editor.tab
    links.choice(parameters, "v", ["1"], "1")
    if not known_language(parameters.get("lang", [])):
        links.choice(parameters, "lang", LANGUAGES, "")
    tab.hide = links.choice(parameters, "hide", ["answers"], "") == "answers"
    tab.drawer = tab.export = ""
    editor.cover_answers()
    tab.present, tab.next_views = links.flag(parameters, "present"), []
    for view in parameters.get("next", []):
        if not _OWN_VIEW.fullmatch(view):
            raise InputError("link.value", parameter="next", value=view[:60])
        tab.next_views.append(view)
    if editor.on_main_board:
        tab.style = read_style(parameters)
    if parameters.keys() & links.BOARD_PARAMETERS:
        board, show = links.read_board(parameters)
        editor.open_main_board(board, show)
        if show not in board.report(board.dataset()):
            raise InputError("link.figure", figure=show[:60])
    editor.start_board()
    if editor.on_main_board and "step" in parameters:  # a lesson's step is its own
        tab.step = links.whole_number(parameters, "step", 0, _LAST_STEP)
    page.read_link(editor, parameters)


def link_query(page: Page, state: PageState, with_private: bool = False) -> str:
    """Uploaded data is left out unless the visitor asks to share it."""
    tab, board = state.tab, state.board
    view = [*page.write_link(state), *write_style(state.style)]
    if tab.lang:
        view.append(("lang", tab.lang))
    if tab.hide:
        view.append(("hide", "answers"))
    if tab.present:
        view += [("present", "1"), *(("next", link) for link in tab.next_views)]
    if state.on_main_board and not board.held and (with_private or not board.private):
        step = [] if tab.step is None or tab.hide else [("step", str(tab.step))]
        whole = links.query([*links.write_board(board, state.picked.id), *step, *view])
        if len(whole) <= LONGEST_LINK:
            return whole
    return links.query(view)


def next_view(state: PageState) -> str:
    """The URL of the next link, in Present and with those after it."""
    first, *rest = state.tab.next_views
    own = [] if "present" in links.parse(first.partition("?")[2]) else [("present", "1")]
    return state.address + first + links.query([*own, *(("next", link) for link in rest)]).replace("?", "&", 1)
