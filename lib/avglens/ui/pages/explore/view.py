"""What Explore shows."""

from markupsafe import Markup

from avglens.locales import say
from avglens.teaching.stepping import last_step
from avglens.ui.board.figure_view import picked_working
from avglens.ui.board.tables import Tables, shown_figures
from avglens.ui.controls import on_click
from avglens.ui.page import PageView
from avglens.ui.pages.explore.large import LargeView
from avglens.ui.pages.explore.welcome import welcomes
from avglens.ui.state.page_state import PageState


class ExploreView(PageView):
    has_figure_view = has_toolbar = True

    def __init__(self, state: PageState) -> None:
        super().__init__(state)
        self.welcomes = welcomes(state)
        self.tables = Tables(state)
        self.large = LargeView(state) if state.board.held else None
        self.labels_in_view = self.large.columns if self.large else ()
        self.announcement = _announcement(state)

    @property
    def is_finished(self) -> bool:
        step = self.state.working_step
        return step is None or step >= last_step(picked_working(self.state))

    def label_click(self, column: int) -> Markup:
        if self.large and self.large.offers_rows:
            return on_click("show_wrong_rows", column)
        return super().label_click(column)


def _announcement(state: PageState) -> str:
    figure, title = state.picked.figure, state.names.title(state.picked)
    if state.covered(figure):
        return title
    value, move = shown_figures(state, (figure,))[figure]
    return say(f"explore.announce.{move or 'still'}", figure=title, value=value)
