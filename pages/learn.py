"""Learn: twelve short lessons on the live board."""

from avglens.hosts.streamlit.component import show_page

show_page("learn")
