"""What Compare shows."""

from avglens.locales import listed, say
from avglens.ui.page import PageView
from avglens.ui.pages.compare.comparison import Comparison
from avglens.ui.pages.compare.settings import CompareSettings
from avglens.ui.pages.compare.tools import Tools
from avglens.ui.state.page_state import PageState


class CompareView(PageView):
    has_toolbar = True

    def __init__(self, state: PageState) -> None:
        super().__init__(state)
        self.settings = state.tab_record(CompareSettings)
        self.tab = "notes" if self.settings.tool == "macro_f1" else self.settings.tool
        self.comparison = Comparison(state)
        self.tools = Tools(self.comparison)
        shown = [card for card in self.comparison.cards if not card.covered]
        self.announcement = listed(
            say("explore.announce.still", figure=card.title, value=card.printed) for card in shown
        )

    @property
    def is_finished(self) -> bool:
        return not self.tools.covered(self.settings.tool)
