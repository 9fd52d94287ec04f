"""Practice: endless exercises, and worksheets to print."""

from avglens.ui.component import show_page

show_page("practice")
