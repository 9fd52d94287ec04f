"""Learn: short lessons on a board of their own."""

from avglens.ui.actions.action import actions_in
from avglens.ui.page import Page
from avglens.ui.pages.learn import actions
from avglens.ui.pages.learn.view import LearnView
from avglens.ui.state.page_state import Scope

PAGE = Page(
    name="learn",
    view=LearnView,
    actions=actions_in(actions),
    scope=Scope("learn", can_hide=False),
    prepare=actions.settle_step,
    read_link=actions.read_link,
    write_link=actions.write_link,
)
