"""Explore: edit the grids, point at a number, see where it comes from."""

from avglens.hosts.streamlit.component import show_page

show_page("explore")
