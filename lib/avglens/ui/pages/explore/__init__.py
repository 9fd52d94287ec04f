"""Explore: edit the grids, point at a number, see where it comes from."""

from avglens.teaching.stepping import figures_reached
from avglens.ui.actions.action import actions_in
from avglens.ui.board.figure_view import picked_working
from avglens.ui.page import Page
from avglens.ui.pages.explore import browsing, welcome
from avglens.ui.pages.explore.large import LargeView
from avglens.ui.pages.explore.view import ExploreView
from avglens.ui.state.editor import Editor


def _prepare(editor: Editor) -> None:
    browsing.follow_data_and_figure(editor)
    if editor.hiding and editor.tab.step:  # the tables show what the working has reached
        in_view = LargeView(editor).columns if editor.board.held else ()
        editor.uncover(*figures_reached(picked_working(editor, in_view), editor.tab.step))


PAGE = Page(
    name="explore",
    view=ExploreView,
    actions=actions_in(browsing, welcome),
    prepare=_prepare,
    read_link=welcome.read_link,
)
