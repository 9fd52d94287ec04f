"""What Share and Copy as show."""

import ipaddress
from typing import NamedTuple
from urllib.parse import urlsplit

from markupsafe import Markup

from avglens.teaching import exports
from avglens.teaching.oracle import python_code
from avglens.ui.address import LONGEST_LINK, link_query
from avglens.ui.page import Page, path_of
from avglens.ui.state import links
from avglens.ui.state.asking import PAGE, Asking, figures_to_ask, question_on_show, question_query
from avglens.ui.state.page_state import PageState


class SharedLink(NamedTuple):
    url: str
    qr_code: Markup | None  # None where the link is too long for one
    is_loopback: bool


class SharedQuestion(NamedTuple):
    link: SharedLink | None  # None where it does not fit one
    story: str
    figures: dict[str, str]  # the title of each that can be asked for


def shared_link(page: Page, state: PageState) -> SharedLink | None:
    """None where the board does not fit a link."""
    query = link_query(page, state, with_private=True)
    if state.on_main_board and not links.parse(query).keys() & links.DATA_PARAMETERS:
        return None
    return link_to(state.address + path_of(page.shared_as or page.name) + query)


def question_to_share(state: PageState) -> SharedQuestion | None:
    """None while Share offers the view."""
    asking = state.tab_record(Asking)
    if not (asking.in_share and state.on_main_board):
        return None
    if state.board.held:
        return SharedQuestion(None, asking.story, {})
    query = question_query(question_on_show(state))
    link = link_to(state.address + PAGE + query) if len(query) <= LONGEST_LINK else None
    titles = {figure: state.names.title(state.report[figure]) for figure in figures_to_ask(state)}
    return SharedQuestion(link, asking.story, titles)


def link_to(url: str) -> SharedLink:
    import segno

    try:
        code = Markup(segno.make(url, error="l", micro=False).svg_inline(light="#fff", omitsize=True))
    except segno.DataOverflowError:
        code = None
    return SharedLink(url, code, _is_loopback(urlsplit(url).hostname or ""))


def export_text(state: PageState) -> str:
    if state.tab.export == "python":
        return python_code(state.report, state.picked)
    write = exports.latex_to_paste if state.tab.export == "latex" else exports.markdown
    return write(
        state.picked, state.names, cell_by_cell=state.style.cell_by_cell, f1_from_scores=state.style.f1_from_scores
    )


def _is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
