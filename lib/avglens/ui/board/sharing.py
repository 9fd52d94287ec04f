"""Taking the view elsewhere: links, QR codes, files and text to copy."""

import ipaddress
from typing import Any, Literal
from urllib.parse import urlsplit

from markupsafe import Markup

from avglens.plots.frame import Frame
from avglens.plots.picture import COMPLETE, COVERED, picture
from avglens.teaching import exports
from avglens.teaching.oracle import python_code
from avglens.ui.page import MAIN_DESK, action, path_of
from avglens.ui.state import links, saved
from avglens.ui.state import memory as holdings
from avglens.ui.visit import Visit

# Common proxies refuse a request line past 8 kB.
LONGEST_LINK = 7_500


def link_query(visit: Visit, with_private: bool = False) -> str:
    """This view as a link's query. Uploaded data is left out unless the visitor asks to share it."""
    state, board = visit.state, visit.board
    view = visit.page.write_link(visit)
    settings = {"lang": state.lang, "hide": "answers" * state.hide, "present": "1" * state.present}
    view += [(name, setting) for name, setting in settings.items() if setting]
    if visit.page.desk == MAIN_DESK and not board.held and (with_private or not board.private):
        step = [] if state.beat is None else [("step", str(state.beat))]
        whole = links.query([*links.write_board(board, visit.picked.id), *step, *view])
        if len(whole) <= LONGEST_LINK:
            return whole
    return links.query(view)


def share_context(visit: Visit) -> dict[str, Any]:
    import segno

    query = link_query(visit, with_private=True)
    if visit.page.desk == MAIN_DESK and "true=" not in query:
        return {"link": ""}
    link = visit.address + path_of(visit.page.name) + query
    try:
        code = Markup(segno.make(link, error="l", micro=False).svg_inline(light="#fff", omitsize=True))
    except segno.DataOverflowError:
        code = Markup()
    return {"link": link, "qr_code": code, "loopback": _is_loopback(urlsplit(link).hostname or "")}


def export_text(visit: Visit) -> str:
    if visit.state.export == "python":
        return python_code(visit.report, visit.picked)
    return (exports.latex if visit.state.export == "latex" else exports.markdown)(visit.picked, visit.names)


@action
def export_working(visit: Visit, form: Literal["", "latex", "markdown", "python"]) -> None:
    visit.state.export = form
    if form:
        visit.effects.append({"effect": "copy", "from": "export"})


@action
def download_report(visit: Visit) -> None:
    visit.download("report.csv", exports.report_csv(visit.report), "text/csv")


@action
def download_picture(visit: Visit, form: Literal["svg", "png"], rows: list[int], columns: list[int]) -> None:
    stage = COVERED if visit.covered(visit.picked.id) else COMPLETE
    figure = picture(visit.picked, Frame(visit.names, rows, columns, portable=True), stage)
    visit.effects.append({"effect": "image", "figure": figure, "format": form, "name": "picture"})


@action
def save_board(visit: Visit) -> None:
    visit.download("board.avglens.json", saved.save(visit), "application/json")


@action
def open_board(visit: Visit, uploads: list[tuple[str, str]]) -> None:
    for _, token in uploads:
        content = holdings.held(token, bytes)
        holdings.release(token)
        saved.open_saved(visit, content)
    visit.state.drawer = ""


def _is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
