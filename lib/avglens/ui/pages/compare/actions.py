"""Compare's actions."""

from avglens.locales import language
from avglens.teaching.comparing.imbalance import MOST_TIMES
from avglens.teaching.stepping import figures_behind
from avglens.ui.actions import editing, viewing
from avglens.ui.actions.action import action
from avglens.ui.pages.compare.comparison import Comparison
from avglens.ui.pages.compare.settings import CompareSettings, Tool
from avglens.ui.pages.compare.tools import Tools
from avglens.ui.state import links
from avglens.ui.state.editor import Editor
from avglens.ui.state.positions import Figure

# For the `rare` example: finds the rare label, and slips on the common ones.
_SECOND_MODEL = ("010", "100", "100", "000", "110", "101")


@action
def compare_tool(editor: Editor, tool: Tool) -> None:
    editor.tab_record(CompareSettings).tool = tool


@action
def compare_more(editor: Editor, more: bool) -> None:
    """Whichever average was picked stays picked."""
    average = Comparison(editor).average
    editing.show_more(editor, more)
    if not more and editor.history.show == "macro.f1":
        editor.history.show = f"{average}.f1"


@action
def pick(editor: Editor, figure: Figure) -> None:
    """Here a result is uncovered together with its picture."""
    viewing.pick(editor, figure)
    editor.uncover(*figures_behind(editor.picked))


@action
def compare_reveal(editor: Editor) -> None:
    tool = editor.tab_record(CompareSettings).tool
    editor.uncover(*Tools(Comparison(editor)).answers(tool))
    editor.effects.focus(f"tool-{tool}")


@action
def compare_as_grid(editor: Editor) -> None:
    editing.as_grid(editor)
    editor.effects.focus("result-samples")


@action
def second_model(editor: Editor, wanted: bool) -> None:
    board = editor.board
    editor.edit(pred2=board.pred if wanted else (), counts2=board.counts if wanted else ())
    editor.effects.focus("second-model")


@action
def keep_model(editor: Editor) -> None:
    editor.keep_model(editor.board)
    editor.effects.go_to("data")


@action
def forget_model(editor: Editor) -> None:
    editor.keep_model(None)
    editor.effects.focus("second-model")


@action
def move_from(editor: Editor, cell: str) -> None:
    true, pred = map(int, cell.split(":"))
    editor.tab_record(CompareSettings).source = true, pred


@action
def load_two_models(editor: Editor) -> None:
    board, show = links.example_boards(language())["rare"]
    editor.load(board.changed(pred2=_SECOND_MODEL), show)


@action
def repeat_label(editor: Editor, column: int) -> None:
    editor.tab_record(CompareSettings).repeat = column


@action
def repeat_times(editor: Editor, times: int) -> None:
    editor.tab_record(CompareSettings).times = max(1, min(MOST_TIMES, times))
