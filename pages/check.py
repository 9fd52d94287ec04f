"""Check: find the slip in a hand calculation."""

from avglens.ui.component import show_page

show_page("check")
