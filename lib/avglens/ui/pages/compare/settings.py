"""Which of Compare's tools is open and how it is set, in the tab and in the link."""

from typing import ClassVar, Literal, get_args

import msgspec

from avglens.teaching.comparing.imbalance import MOST_TIMES
from avglens.ui.state import links
from avglens.ui.state.editor import Editor
from avglens.ui.state.page_state import PageState

Tool = Literal["notes", "whatif", "models", "imbalance", "macro_f1", "working"]
TOOLS: tuple[Tool, ...] = get_args(Tool)


class CompareSettings(msgspec.Struct, omit_defaults=True):
    key: ClassVar[str] = "CompareSettings"
    tool: str = "notes"
    repeat: int | None = None  # the column whose samples are repeated; None lets the page choose
    times: int = 1
    source: tuple[int, int] | None = None  # the true and predicted class of the sample that What if? moves


def read_link(editor: Editor, parameters: links.Parameters) -> None:
    settings, is_new_board = editor.tab_record(CompareSettings), parameters.keys() & links.DATA_PARAMETERS
    settings.tool = links.choice(
        parameters, "tool", TOOLS, "models" if editor.board.has_second_model and is_new_board else "notes"
    )
    if "tool" in parameters:  # on a phone it lies far below the pictures
        editor.effects.scroll_to(f"#panel-{settings.tool}")
    settings.repeat = links.whole_number(parameters, "repeat", 0, len(editor.report.dataset.classes) - 1)
    settings.times = links.whole_number(parameters, "times", 1, MOST_TIMES) or 1


def write_link(state: PageState) -> links.Pairs:
    settings = state.tab_record(CompareSettings)
    pairs = [("tool", settings.tool)] if settings.tool != "notes" or state.board.has_second_model else []
    if settings.tool == "imbalance":
        if settings.repeat in state.report.tally.labels:
            pairs.append(("repeat", str(settings.repeat)))
        pairs.append(("times", str(settings.times)))
    return pairs
