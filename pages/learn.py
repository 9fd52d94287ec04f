"""Learn: twelve short lessons on the live board."""

from avglens.ui.component import show_page

show_page("learn")
