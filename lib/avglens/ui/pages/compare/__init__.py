"""Compare: the same cells grouped four ways, with notes and tools that say why the results differ."""

from typing import Any, ClassVar, Literal, get_args

import msgspec

from avglens.locales import language, listed, say
from avglens.teaching.comparing.imbalance import MOST_TIMES
from avglens.ui.actions import editing
from avglens.ui.page import Page, action
from avglens.ui.pages.compare.tools import Tools
from avglens.ui.pages.compare.view import Comparison
from avglens.ui.state import links
from avglens.ui.visit import Visit

Tool = Literal["notes", "whatif", "models", "imbalance", "macro_f1", "working"]
TOOLS: tuple[Tool, ...] = get_args(Tool)
# For the `rare` example: finds the rare label, and slips on the common ones.
_RIVAL = ("010", "100", "100", "000", "110", "101")


class CompareSettings(msgspec.Struct, omit_defaults=True):
    key: ClassVar[str] = "CompareSettings"
    tool: str = "notes"
    repeat: int | None = None  # the column whose samples are repeated; None lets the page choose
    times: int = 1


@action
def compare_figure(visit: Visit, figure: str) -> None:
    """Unlike `pick`, this uncovers nothing."""
    visit.desk.show, visit.state.beat = figure, None


@action
def compare_tool(visit: Visit, tool: Tool) -> None:
    visit.local(CompareSettings).tool = tool


@action
def compare_more(visit: Visit, more: bool) -> None:
    """Whichever average was picked stays picked."""
    average = Comparison(visit).average
    editing.show_more(visit, more)
    if not more and visit.desk.show == "macro.f1":
        visit.desk.show = f"{average}.f1"


@action
def compare_reveal(visit: Visit) -> None:
    visit.state.revealed += [figure.id for figure in Comparison(visit).figures if visit.covered(figure.id)]
    visit.focus(f"tool-{visit.local(CompareSettings).tool}")


@action
def compare_as_grid(visit: Visit) -> None:
    editing.as_grid(visit)
    visit.focus("result-samples")


@action
def second_model(visit: Visit, wanted: bool) -> None:
    visit.edit(pred2=visit.board.pred if wanted else ())
    visit.focus("second-model")


@action
def load_rivals(visit: Visit) -> None:
    board, show = links.example_boards(language())["rare"]
    visit.load(board.changed(pred2=_RIVAL), show)


@action
def repeat_label(visit: Visit, column: int) -> None:
    visit.local(CompareSettings).repeat = column


@action
def repeat_times(visit: Visit, times: int) -> None:
    visit.local(CompareSettings).times = max(1, min(MOST_TIMES, times))


def _context(visit: Visit) -> dict[str, Any]:
    view = Comparison(visit)
    if shown := [card for card in view.cards if not card.covered]:
        visit.announce(listed(say("explore.announce.still", figure=card.title, value=card.printed) for card in shown))
    return {"view": view, "tools": Tools(view), "settings": visit.local(CompareSettings), "TOOLS": TOOLS}


def _read_link(visit: Visit, parameters: links.Parameters) -> None:
    settings = visit.local(CompareSettings)
    settings.tool = links.choice(parameters, "tool", TOOLS, "models" if "pred2" in parameters else "notes")
    if "tool" in parameters:  # on a phone it lies far below the pictures
        visit.scroll_to(f"#panel-{settings.tool}")
    columns = range(len(visit.report.dataset.classes))
    settings.repeat = links.value(parameters, "repeat", lambda text: columns.index(int(text)), None)
    settings.times = links.value(parameters, "times", lambda text: 1 + range(1, MOST_TIMES + 1).index(int(text)), 1)


def _write_link(visit: Visit) -> links.Pairs:
    settings = visit.local(CompareSettings)
    pairs = [("tool", settings.tool)] if settings.tool != "notes" or visit.board.pred2 else []
    if settings.tool == "imbalance":
        if settings.repeat in visit.report.tally.labels:
            pairs.append(("repeat", str(settings.repeat)))
        pairs.append(("times", str(settings.times)))
    return pairs


PAGE = Page("compare", _context, _read_link, _write_link)
