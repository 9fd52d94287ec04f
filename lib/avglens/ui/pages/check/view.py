"""What Check shows for the board: the marks, the verdict, the lit cells and, once asked for, the answer."""

from typing import Any

from markupsafe import Markup

from avglens.errors import InputError
from avglens.locales import say
from avglens.plots.picture import COMPLETE, COVERED
from avglens.teaching.breakdown import ranked_rows
from avglens.teaching.checking import Blank, CheckedStep, Verdict, blanks, check, check_steps
from avglens.teaching.lighting import lights
from avglens.teaching.naming import grouping_name
from avglens.teaching.notation import HTML
from avglens.teaching.working import Working
from avglens.ui.board.figure_view import working_html
from avglens.ui.board.tables import metric_heading
from avglens.ui.pages.check.figures import MOST_IN_MENU, REPORT_METRICS, BlankReport, metric_menu, row_menus
from avglens.ui.pages.check.state import RESULT, Checking, Sheet, data_stamp, figure_key, question
from avglens.ui.state.analysis import WINDOW_COLUMNS, WINDOW_ROWS
from avglens.ui.visit import Visit


def board_context(visit: Visit, sheet: Sheet) -> dict[str, Any]:
    checking, picked = visit.local(Checking), visit.picked
    submitted, asked = sheet.data == data_stamp(visit), checking.asked == question(visit)
    typed = sheet.submitted if submitted else {}
    answer = typed.get(figure_key(picked) if checking.way == "report" else RESULT, "")
    context: dict[str, Any] = {"slip": None, "lit": None, "most_in_menu": MOST_IN_MENU}
    if checking.way == "report":
        context |= {
            "blanks": report_blanks(visit, sheet),
            "heads": [Markup(metric_heading(metric)) for metric in REPORT_METRICS],
        }
    else:
        context |= {"row_menus": row_menus(visit), "metric_menu": metric_menu(visit)}
    if checking.way == "steps":
        context |= _steps_context(visit, typed)
    slip: CheckedStep | None = context["slip"]
    # An earlier slip already explains a wrong result.
    judged = answer and not (checking.way == "steps" and (not slip or slip.blank.id != RESULT))
    verdict = visit.subject.once(check, visit.report, picked.id, answer) if judged else None
    if verdict:
        visit.announce(" ".join([verdict.text, *[explanation.title for explanation in verdict.explanations]]))
    if visit.board.held and (asked or slip):
        _look_at(visit, picked.at if slip is None else slip.blank.at)
    return context | {
        "title": visit.names.title(picked),
        "grouping": grouping_name(picked),
        "outdated": bool(sheet.submitted) and not submitted,
        "empty": submitted and not typed,
        "answer": answer,
        "verdict": verdict,
        "asked": asked,
        "reveal": asked or (verdict is not None and not visit.state.hide and _is_settled(verdict)),
        "stage": COMPLETE if asked else COVERED,
        "working": Markup(working_html(picked, visit.names)) if asked else "",
    }


def report_blanks(visit: Visit, sheet: Sheet) -> BlankReport:
    typed = sheet.submitted if sheet.data == data_stamp(visit) else {}
    return BlankReport(visit, typed, visit.local(Checking).label_page)


def _is_settled(verdict: Verdict) -> bool:
    """Whether nothing is left to find. If no slip fits, the right route would spoil the steps."""
    return verdict.status == "right" or bool(verdict.explanations)


def _steps_context(visit: Visit, typed: dict[str, str]) -> dict[str, Any]:
    picked = visit.picked
    try:
        *steps, result = check_steps(visit.report, picked.id, _known_steps(visit, typed))
    except InputError as error:
        return {"refusal": str(error)}
    groups: dict[int | None, list[CheckedStep]] = {}
    for step in steps:
        groups.setdefault(step.blank.at, []).append(step)
    filled = [step for step in (*steps, result) if step.status != "blank"]
    slip = next((step for step in filled if step.status == "first_wrong"), None)
    unreadable = [step for step in filled if step.status == "unreadable"]
    ruling = ""
    if slip:
        ruling = say("check_page.steps.slip", step=slip.blank.label)
    elif filled and not unreadable:
        ruling = say("check_page.steps.all_right" if result.status == "right" else "check_page.steps.right_so_far")
    if ruling:
        visit.announce(ruling)
    return {
        "refusal": "",
        "groups": [(_group_name(visit, at), _group_cells(visit, at), row) for at, row in groups.items()],
        "result": result,
        "filled": filled,
        "unreadable": unreadable,
        "slip": slip,
        "ruling": ruling,
        "lit": slip and _lit(visit, slip.blank),
    }


def _known_steps(visit: Visit, typed: dict[str, str]) -> dict[str, str]:
    """Text may have been typed for a row or a label that an edit has since removed."""
    known = {blank.id for blank in blanks(visit.report, visit.picked.id)}
    return {field: text for field, text in typed.items() if field in known}


def _group_name(visit: Visit, at: int | None) -> str:
    return say("check.pool") if at is None else visit.names.group(visit.picked, at)


def _group_cells(visit: Visit, at: int | None) -> str:
    return "" if at is None else lights(visit.picked.grouping, at)


def _lit(visit: Visit, blank: Blank) -> tuple[Markup, Markup]:
    """Selectors, made of numbers and outcomes only, for the cells that a step counts and for its whole group."""
    working = Working(visit.picked, visit.names, HTML)
    cells = working.lights_everywhere(*blank.cells) if blank.at is None else working.lights(blank.at, *blank.cells)
    return Markup(cells), Markup(_group_cells(visit, blank.at))


def _look_at(visit: Visit, at: int | None) -> None:
    """Put a group of large data in the picture, with the rows that have the most mistakes."""
    report, picked = visit.report, visit.picked
    first = () if at is None else (at,)
    in_columns, in_rows = (first, ()) if picked.grouping == "label" else ((), first)
    columns = tuple(dict.fromkeys((*in_columns, *report.options.columns[:WINDOW_COLUMNS])))[:WINDOW_COLUMNS]
    rows: tuple[int, ...] = ()
    if report.dataset.rows_known:
        worst = visit.subject.once(ranked_rows, report, picked, in_columns or columns, "worst")
        rows = tuple(dict.fromkeys((*in_rows, *worst[:WINDOW_ROWS].tolist())))[:WINDOW_ROWS]
    visit.look_through((rows, columns))
