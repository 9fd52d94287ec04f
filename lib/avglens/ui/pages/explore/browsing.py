"""Which part of large data is on show, and the actions that move through it."""

from typing import ClassVar, Literal

import msgspec

from avglens.metrics.formulas import RATIOS
from avglens.ui.actions.action import action
from avglens.ui.state.editor import Editor


class Browsing(msgspec.Struct):
    key: ClassVar[str] = "Browsing"
    held: str = ""
    sort: str = "support"  # or "name", or a ratio
    descending: bool = True
    label_page: int = 0
    shows_rows: bool = False
    rows_of: int | None = None  # the column whose wrong rows show; None for those of every label
    ranked_for: str = ""  # the picked figure
    row_page: int = 0


@action
def sort_labels(editor: Editor, key: str) -> None:
    browsing = editor.tab_record(Browsing)
    if key in ("name", "support", *RATIOS):
        browsing.descending = not browsing.descending if key == browsing.sort else key == "support"
        browsing.sort, browsing.label_page = key, 0


@action
def turn_page(editor: Editor, of: Literal["label", "row"], to: int) -> None:
    setattr(editor.tab_record(Browsing), f"{of}_page", to)


@action
def show_wrong_rows(editor: Editor, column: int | None) -> None:
    browsing = editor.tab_record(Browsing)
    browsing.shows_rows, browsing.rows_of, browsing.row_page = True, column, 0
    editor.effects.scroll_to("#wrong-rows")


@action
def hide_wrong_rows(editor: Editor) -> None:
    editor.tab_record(Browsing).shows_rows = False
    editor.effects.focus("show-wrong-rows")


def follow_data_and_figure(editor: Editor) -> None:
    """Other data starts on its first page, and another figure ranks the rows anew."""
    if not editor.board.held:
        return
    browsing = editor.tab_record(Browsing)
    if browsing.held != editor.board.held:
        browsing.held, browsing.label_page, browsing.shows_rows = editor.board.held, 0, False
    if browsing.rows_of not in editor.report.tally.labels:
        browsing.rows_of = None
    if browsing.sort != "name" and not editor.report.has_metric(browsing.sort):
        browsing.sort, browsing.descending = "support", True
    if browsing.ranked_for != editor.picked.id:
        browsing.ranked_for, browsing.row_page = editor.picked.id, 0
