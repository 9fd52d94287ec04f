"""Check: find the slip in a hand calculation."""

from avglens.hosts.streamlit.component import show_page

show_page("check")
