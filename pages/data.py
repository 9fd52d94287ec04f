"""Your data: paste or upload labels."""

from avglens.ui.component import show_page

show_page("data")
