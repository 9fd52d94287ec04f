"""Check: type a figure, a report or the steps to one, and see where it parts from scikit-learn's."""

from typing import Any, Literal, cast, get_args

from avglens.teaching.checking.pasted import MAX_LENGTH
from avglens.ui.page import Page, action
from avglens.ui.pages.check.figures import STANDALONE
from avglens.ui.pages.check.printed import example_report, printed_context
from avglens.ui.pages.check.state import RESULT, Checking, Sheet, Way, data_stamp, question, sheet_name
from avglens.ui.pages.check.view import board_context, report_blanks
from avglens.ui.state import links
from avglens.ui.visit import Visit

WAYS = get_args(Way)


@action
def check_way(visit: Visit, way: Way) -> None:
    visit.local(Checking).way = way


@action
def check_choose(visit: Visit, part: Literal["row", "metric"], chosen: str) -> None:
    """The other half of the figure's id stays, where the two go together."""
    row, _, metric = visit.picked.id.rpartition(".")
    row, metric = (chosen, metric) if part == "row" else (row, chosen)
    figures = [chosen] if chosen in STANDALONE else [f"{row}.{metric}", f"{row}.f1"]
    check_pick(visit, next((figure for figure in figures if figure in visit.report), visit.picked.id))


@action
def check_pick(visit: Visit, figure: str) -> None:
    """Unlike `pick`, this uncovers nothing."""
    visit.desk.show, visit.state.beat = figure, None


@action
def check_draft(visit: Visit, name: str, field: str, text: str) -> None:
    visit.local(Checking).to_write_on(name).drafts[field] = _bounded(text)


@action
def check_submit(visit: Visit, name: str, fields: dict[str, str]) -> None:
    checking = visit.local(Checking)
    sheet = checking.to_write_on(name)
    typed = sheet.submitted | sheet.drafts | fields
    sheet.submitted = {field: _bounded(text) for field, text in typed.items() if text.strip()}
    sheet.drafts, sheet.data = {}, data_stamp(visit)
    if name == "printed":
        checking.printed_row = None
    elif name == "report":
        _pick_first_miss(visit, sheet)


@action
def check_clear(visit: Visit, name: str) -> None:
    checking = visit.local(Checking)
    checking.sheets.pop(name, None)
    checking.asked = ""


@action
def check_to_steps(visit: Visit, typed: str) -> None:
    """The answer comes along as the last step."""
    check_draft(visit, sheet_name(visit, "steps"), RESULT, typed)
    check_way(visit, "steps")
    visit.focus("check-form")


@action
def check_show_answer(visit: Visit, on: bool) -> None:
    visit.local(Checking).asked = question(visit) if on else ""
    visit.focus("check-working" if on else "check-form")


@action
def check_turn(visit: Visit, to: int) -> None:
    visit.local(Checking).label_page = to


@action
def check_printed_row(visit: Visit, row: int) -> None:
    visit.local(Checking).printed_row = row


@action
def check_printed_example(visit: Visit) -> None:
    check_submit(visit, "printed", {"text": example_report()})
    visit.focus("printed-text")


def _bounded(text: str) -> str:
    """One past the longest that any reader takes, so that text which is too long is still refused."""
    return text[: MAX_LENGTH + 1]


def _pick_first_miss(visit: Visit, sheet: Sheet) -> None:
    marks = {blank.figure: blank.status for blank in report_blanks(visit, sheet).filled}
    misses = [figure for figure, status in marks.items() if status != "right"]
    if marks and visit.picked.id not in (misses or marks):
        check_pick(visit, next(iter(misses or marks)))


def _context(visit: Visit) -> dict[str, Any]:
    checking = visit.local(Checking)
    name = sheet_name(visit, checking.way)
    sheet = checking.sheets.get(name) or Sheet()
    view = printed_context if checking.way == "printed" else board_context
    return {"ways": WAYS, "way": checking.way, "sheet_name": name, "sheet": sheet} | view(visit, sheet)


def _read_link(visit: Visit, parameters: links.Parameters) -> None:
    visit.local(Checking).way = cast(Way, links.choice(parameters, "way", WAYS, "figure"))


def _write_link(visit: Visit) -> links.Pairs:
    way = visit.local(Checking).way
    return [] if way == "figure" else [("way", way)]


PAGE = Page("check", _context, _read_link, _write_link, coverable=False)
