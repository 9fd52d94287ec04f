"""Your data: paste or upload labels."""

from avglens.hosts.streamlit.component import show_page

show_page("data")
