"""Practice: one seeded exercise at a time, on a board of its own."""

from avglens.ui.actions.action import actions_in
from avglens.ui.page import Page
from avglens.ui.pages.practice import actions, worksheet
from avglens.ui.pages.practice.view import PracticeView
from avglens.ui.state.page_state import Scope

PAGE = Page(
    name="practice",
    view=PracticeView,
    actions=actions_in(actions, worksheet),
    scope=Scope("practice", can_hide=False),
    prepare=actions.show_exercise,
    read_link=actions.read_link,
    write_link=actions.write_link,
)
