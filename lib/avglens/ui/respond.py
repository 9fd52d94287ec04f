"""State and actions in, page and new state out. Actions change the state; then views read it."""

import logging
from contextlib import AbstractContextManager
from typing import Any

import msgspec

from avglens.errors import InputError
from avglens.locales import known_language, language, say, speaking
from avglens.ui import asking
from avglens.ui.actions import counting, editing, exporting, slides, viewing
from avglens.ui.actions.action import actions_in
from avglens.ui.address import link_query, open_link
from avglens.ui.board.figure_view import PickedFigure, picked_figure
from avglens.ui.board.oracle import follow_oracle
from avglens.ui.page import PAGES, Page, page_named, path_of
from avglens.ui.row_reuse import without_known_rows
from avglens.ui.state import links
from avglens.ui.state.editor import AskAgain, Editor
from avglens.ui.state.effects import Effects
from avglens.ui.state.loading import restore_lost_data
from avglens.ui.state.memory import IDLE_SECONDS, Resources
from avglens.ui.state.page_state import Scope
from avglens.ui.state.positions import Seen
from avglens.ui.state.tab import BrowserState, only_main_board
from avglens.ui.templating import render

_SHARED_ACTIONS = actions_in(counting, editing, exporting, slides, viewing, asking.student, asking.teacher)


class QueuedAction(msgspec.Struct):
    page: str
    call: list[Any]  # the action's name, then its arguments
    seen: Seen | None = None  # that of the reply that was on the screen


class Request(msgspec.Struct):
    page: str
    address: str = "/"
    languages: list[str] = []  # the browser's, best first
    state: str = "{}"
    progress: str = "{}"
    link: str | None = None  # the address bar's query, when the page has just loaded
    own_link: bool = False  # whether that is only a reload of the address that this state wrote
    actions: list[QueuedAction] = []
    known_rows: set[str] | None = None  # the keys of the table rows that the browser has; None asks for plain HTML
    tab: str = ""  # tells a tab from its duplicate, which has the same state
    uploads: list[str] = []  # the tokens of the files that the tab can send again


class Retry(msgspec.Struct, tag_field="retry", tag="retry"):
    """In place of a reply: send this upload again, or wait a moment; then make the same request."""

    upload: str | None


class Reply(msgspec.Struct):
    html: str
    rows: dict[str, str | None]  # see row_reuse.py
    title: str
    language: str
    paths: dict[str, str]  # each page's URL
    link: str | None  # None leaves a broken link in the address bar, where it can be mended
    figure: PickedFigure | None
    effects: list[dict[str, Any]]
    holds: list[str]
    seen: Seen
    progress: str | None
    state: str


def respond(request: Request, resources: Resources) -> Reply | Retry:
    try:
        return _respond(request, resources, Effects())
    except AskAgain as asked:
        return Retry(asked.upload)
    except Exception:
        if request.actions or request.link is None:
            raise
        # Stored state that decodes and yet breaks the page would leave the tab blank on every load.
        logging.getLogger(__name__).exception("A tab's state could not be shown")
        effects = Effects()
        with speaking(known_language(request.languages) or "en"):
            effects.show_error(say("board.state_reset"))
        return _respond(msgspec.structs.replace(request, state=only_main_board(request.state)), resources, effects)


def _respond(request: Request, resources: Resources, effects: Effects) -> Reply:
    page = page_named(request.page)
    browser = BrowserState(request.state, request.progress, request.address, request.tab, request.uploads)
    link = None if request.own_link and browser.tab.boards else request.link
    parameters = links.parse(link or "")
    browser.tab.lang = known_language(parameters.get("lang", [])) or browser.tab.lang
    editor = Editor(browser, resources, page.scope, effects)
    with _in_visitors_language(request, browser):
        Editor(browser, resources, Scope(), effects).follow_launch()
        for queued in request.actions:  # beside a link, they are left from before it was opened
            own_page = page_named(queued.page)
            own_editor = editor if own_page is page else Editor(browser, resources, own_page.scope, effects)
            _perform(own_page, own_editor, queued)
        restore_lost_data(editor)
        if request.link is not None and browser.tab.hide:  # browsers report a link opened again as a reload
            editor.cover_answers()
        link_opened = link is None or _try_link(page, editor, parameters)
    with _in_visitors_language(request, browser):  # an action may have changed it
        editor.start_board()
        editor.translate_example()
        page.prepare(editor)
        page = asking.page_on_show(page, editor)
        follow_oracle(editor)
        resources.memory.claim(browser.tab.holds, request.tab, IDLE_SECONDS)
        return _reply(request, page, editor, browser, link_opened)


def _in_visitors_language(request: Request, browser: BrowserState) -> AbstractContextManager[None]:
    return speaking(known_language([browser.tab.lang, *request.languages]) or "en")


def _try_link(page: Page, editor: Editor, parameters: links.Parameters) -> bool:
    try:
        open_link(page, editor, parameters)
        asking.read_link(page, editor, parameters)
    except InputError as error:
        editor.effects.show_error(say("link.broken", cause=error))
        return False
    return True


def _perform(page: Page, editor: Editor, queued: QueuedAction) -> None:
    name, *arguments = queued.call
    editor.start_board()
    restore_lost_data(editor)
    try:
        (page.actions.get(name) or _SHARED_ACTIONS[name]).perform(editor, arguments, queued.seen)
    except InputError as error:
        editor.effects.show_error(error)


def _reply(request: Request, page: Page, editor: Editor, browser: BrowserState, link_opened: bool) -> Reply:
    # Encoded first, so that nothing a view does can reach the browser's state.
    tab, progress = browser.encode_tab(), browser.encode_progress()
    view, effects = page.view(editor.read_only()), editor.effects
    html, rows = render(page, view, effects), dict[str, str | None]()
    if request.known_rows is not None:
        html, rows = without_known_rows(html, request.known_rows)
    if view.announcement:
        effects.announce(view.announcement)
    if view.is_waiting:
        effects.refresh_soon()
    return Reply(
        html=html,
        rows=rows,
        title=say("page.title", page=say(f"page.menu.{page.name}")),
        language=language(),
        paths={name: request.address + path_of(name) for name in PAGES},
        link=link_query(page, view.state) if link_opened else None,
        figure=picked_figure(view.state, view.frame, view.labels_in_view) if view.has_figure_view else None,
        effects=effects.requested,
        holds=browser.tab.holds,
        seen=view.state.history.seen,
        progress=progress,
        state=tab,
    )
