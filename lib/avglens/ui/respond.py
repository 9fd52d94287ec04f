"""State and actions in, page and new state out. The same request always gets the same answer from any server."""

import contextlib
from typing import Any

import msgspec

from avglens.errors import InputError
from avglens.locales import LANGUAGES, say, speaking
from avglens.ui.actions import (
    editing,  # noqa: F401  (editing and viewing register actions)
    viewing,  # noqa: F401  (editing and viewing register actions)
)
from avglens.ui.board.sharing import link_query
from avglens.ui.page import MAIN_DESK, PAGES, page_named, path_of, perform
from avglens.ui.row_reuse import without_known
from avglens.ui.state import links
from avglens.ui.state import memory as holdings
from avglens.ui.state.tab import Desk, State
from avglens.ui.templating import templates
from avglens.ui.visit import Visit

_STATE = msgspec.json.Decoder(State)
_KEPT = msgspec.json.Decoder(dict[str, msgspec.Raw])


class Request(msgspec.Struct):
    page: str
    address: str = "/"
    languages: list[str] = []  # the browser's, best first
    state: str = "{}"
    kept: str = "{}"
    link: str | None = None  # the address bar's query, when the page has just loaded
    own_link: bool = False  # whether that is only a reload of the address that this state wrote
    actions: list[list[Any]] = []  # with their page: [page, name, *arguments]
    pieces: set[str] | None = None  # the keys of those that the browser has; None asks for the page in one piece


def respond(request: Request) -> dict[str, Any]:
    visit = Visit(
        page_named(request.page), _decoded(_STATE, request.state), _decoded(_KEPT, request.kept), request.address
    )
    opened = None if request.own_link and visit.state.desks else request.link
    parameters = links.parse(opened or "")
    visit.state.lang = _known_language(parameters.get("lang", [])) or visit.state.lang
    by_default = _known_language(request.languages) or "en"
    link_is_broken = False
    with speaking(_known_language([visit.state.lang]) or by_default):
        _forget_lost_data(visit)
        if opened is not None:
            try:
                _open_link(visit, parameters)
            except InputError as error:
                link_is_broken = True
                visit.notify(say("link.broken", cause=error), "error")
        _perform_all(visit, request.actions)
    with speaking(code := _known_language([visit.state.lang]) or by_default):
        _forget_lost_data(visit)
        html = templates.get_template(f"pages/{visit.page.name}/{visit.page.name}.html").render(
            visit.page.context(visit), visit=visit
        )
        # A broken link stays in the address bar, where it can be mended.
        link = None if link_is_broken else link_query(visit)
        title = say("page.title", page=say(f"page.menu.{visit.page.name}"))
    holdings.keep(visit.state.holds, holdings.IDLE_SECONDS)
    kept = visit.save_records()
    html, pieces = (html, {}) if request.pieces is None else without_known(html, request.pieces)
    return {
        "html": html,
        "pieces": pieces,
        "title": title,
        "language": code,
        "paths": {name: visit.address + path_of(name) for name in PAGES},
        "link": link,
        "lens": visit.lens,
        "plots": visit.plots,
        "effects": visit.effects,
        "holds": visit.state.holds,
        "kept": kept and msgspec.json.encode(kept).decode(),
        "state": msgspec.json.encode(visit.state).decode(),
    }


def _decoded(decoder: msgspec.json.Decoder[Any], text: str) -> Any:
    """A tab's state that another release wrote gives way to its link."""
    with contextlib.suppress(msgspec.DecodeError):
        return decoder.decode(text)
    return decoder.decode("{}")


def _known_language(tags: list[str]) -> str:
    return next((code for tag in tags if (code := tag[:2].lower()) in LANGUAGES), "")


def _open_link(visit: Visit, parameters: links.Parameters) -> None:
    """A link with no board in it leaves the tab's own in place."""
    state = visit.state
    links.choice(parameters, "v", ["1"], "1")
    if "lang" in parameters and not _known_language(parameters["lang"]):
        links.choice(parameters, "lang", LANGUAGES, "")
    state.hide = bool(links.choice(parameters, "hide", ["answers"], ""))
    state.drawer = ""
    state.present = links.flag(parameters, "present")
    if parameters.keys() & links.BOARD_PARAMETERS:
        board, show = links.read_board(parameters)
        desk = state.desks.setdefault(MAIN_DESK, Desk(board, show))
        if desk.board != board:
            visit.load(board, show, MAIN_DESK)
        desk.show = show
        state.beat = None
        if show not in board.report(board.dataset()):
            raise InputError("link.figure", figure=show[:60])
    if visit.page.desk == MAIN_DESK:  # a lesson's step is its own
        state.beat = links.value(parameters, "step", lambda text: range(10**4).index(int(text)), state.beat)
    visit.page.read_link(visit, parameters)


def _perform_all(visit: Visit, actions: list[list[Any]]) -> None:
    shown = visit.page
    for page, *call in actions:
        visit.page = page_named(page)
        try:
            perform(visit, *call)
        except InputError as error:
            visit.notify(error, "error")
    visit.page = shown


def _forget_lost_data(visit: Visit) -> None:
    """Large data lives in one server's memory. Without it, go back to the last board."""
    desk = visit.state.desks.get(MAIN_DESK)
    if desk and desk.board.held:
        try:
            holdings.held(desk.board.held, holdings.Large)
        except InputError as error:
            visit.notify(error, "error")
            earlier = [(board, show) for board, show in desk.earlier() if not board.held]
            desk.board, desk.show = earlier[0] if earlier else links.read_board({})
            desk.before = None
