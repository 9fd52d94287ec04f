"""Which part of large data is on show, and the actions that move through it."""

from typing import ClassVar, Literal

import msgspec

from avglens.metrics.formulas import RATIOS
from avglens.teaching.breakdown import RowOrder
from avglens.ui.actions.action import action
from avglens.ui.state.editor import Editor


class Browsing(msgspec.Struct):
    key: ClassVar[str] = "Browsing"
    held: str = ""
    sort: str = "support"  # or "name", or a ratio
    descending: bool = True
    label_page: int = 0
    order: RowOrder = "worst"
    ranked_for: str = "macro.f1"  # the picked figure, except that picking a sample must not move its row
    row_page: int = 0


@action
def sort_labels(editor: Editor, key: str) -> None:
    browsing = editor.tab_record(Browsing)
    if key in ("name", "support", *RATIOS):
        browsing.descending = not browsing.descending if key == browsing.sort else key == "support"
        browsing.sort, browsing.label_page, browsing.row_page = key, 0, 0


@action
def turn_page(editor: Editor, of: Literal["label", "row"], to: int) -> None:
    browsing = editor.tab_record(Browsing)
    browsing.label_page, browsing.row_page = (to, 0) if of == "label" else (browsing.label_page, to)


@action
def order_rows(editor: Editor, order: RowOrder) -> None:
    browsing = editor.tab_record(Browsing)
    browsing.order, browsing.row_page = order, 0


def follow_data_and_figure(editor: Editor) -> None:
    """Other data starts on its first page, and another figure ranks the rows anew."""
    if not editor.board.held:
        return
    browsing, picked = editor.tab_record(Browsing), editor.picked
    if browsing.held != editor.board.held:
        browsing.held, browsing.label_page, browsing.row_page = editor.board.held, 0, 0
    if browsing.sort != "name" and not editor.report.has_metric(browsing.sort):
        browsing.sort, browsing.descending = "support", True
    if (picked.row != "sample" and picked.id != browsing.ranked_for) or browsing.ranked_for not in editor.report:
        browsing.ranked_for, browsing.row_page = picked.id, 0
