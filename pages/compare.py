"""Compare: the four averages side by side."""

from avglens.ui.component import show_page

show_page("compare")
