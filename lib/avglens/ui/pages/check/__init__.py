"""Check: type a figure, a report or the steps to one, and see where it parts from scikit-learn's."""

from avglens.ui.actions.action import actions_in
from avglens.ui.page import Page
from avglens.ui.pages.check import actions, forms
from avglens.ui.pages.check.view import CheckView

PAGE = Page(
    name="check",
    view=CheckView,
    actions=actions_in(actions),
    judged_record=forms.Checking.key,
    read_link=forms.read_link,
    write_link=forms.write_link,
)
