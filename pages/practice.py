"""Practice: endless exercises, and worksheets to print."""

from avglens.hosts.streamlit.component import show_page

show_page("practice")
