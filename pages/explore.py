"""Explore: edit the grids, point at a number, see where it comes from."""

from avglens.ui.component import show_page

show_page("explore")
