"""Compare: the four averages side by side."""

from avglens.hosts.streamlit.component import show_page

show_page("compare")
