"""Your data: paste or upload labels, see how they were read, and take them to the other pages."""

from avglens.ui.actions.action import actions_in
from avglens.ui.page import Page
from avglens.ui.pages.data import actions
from avglens.ui.pages.data.reads import follow_reads
from avglens.ui.pages.data.view import DataView

PAGE = Page(name="data", view=DataView, actions=actions_in(actions), prepare=follow_reads, shared_as="explore")
