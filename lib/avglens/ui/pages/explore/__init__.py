"""Explore: edit the grids, point at a number, see where it comes from."""

from avglens.ui.actions.action import actions_in
from avglens.ui.page import Page
from avglens.ui.pages.explore import browsing
from avglens.ui.pages.explore.view import ExploreView

PAGE = Page(name="explore", view=ExploreView, actions=actions_in(browsing), prepare=browsing.follow_data_and_figure)
