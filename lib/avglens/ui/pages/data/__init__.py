"""Your data: paste or upload labels, see how they were read, and take them to the other pages."""

from avglens.ui.actions.action import actions_in
from avglens.ui.page import Page
from avglens.ui.pages.data import actions
from avglens.ui.pages.data.intake import resume_reading
from avglens.ui.pages.data.view import DataView
from avglens.ui.state.page_state import Scope

PAGE = Page(
    name="data", view=DataView, actions=actions_in(actions), scope=Scope(can_hide=False), prepare=resume_reading
)
