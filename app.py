"""avglens. Start it with `streamlit run app.py`."""

import sys
from pathlib import Path

import streamlit as st

# In a checkout, the package is found without being installed.
sys.path.insert(0, str(Path(__file__).parent / "lib"))

from avglens.hosts.streamlit.component import mount
from avglens.hosts.streamlit.middleware import MIDDLEWARE
from avglens.hosts.streamlit.routes import ROUTES, lifespan
from avglens.ui.page import PAGES


def main() -> None:
    st.set_page_config(page_title="avglens", layout="wide")
    pages = [st.Page(f"pages/{name}.py", default=name == PAGES[0]) for name in PAGES]
    st.navigation(pages, position="hidden").run()
    mount()


app = st.App(main, routes=ROUTES, middleware=MIDDLEWARE, lifespan=lifespan)
