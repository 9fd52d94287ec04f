"""The Streamlit component that shows a page."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import streamlit as st

from avglens.hosts.streamlit.scripts import PLOTLY_FILE
from avglens.ui.assets import style_sheet, waiting_html
from avglens.ui.state.memory import MAX_UPLOAD_BYTES

# The address that the browser first loaded is the app's root or one of its pages, whatever a proxy puts before it.
_LOADER = """
export default function (component) {
  const root = new URL(".", performance.getEntriesByType("navigation")[0].name).href
  const script = `${root}avglens/scripts/host.js`
  // A browser never tries a failed import again, so reload once the server is back.
  const reloadSoon = () => setTimeout(() => fetch(script).then(() => location.reload(), reloadSoon), 2000)
  import(script).then((host) => host.mount(component, root), (error) => error instanceof TypeError && reloadSoon())
}
"""


def show_page(name: str) -> None:
    st.session_state["page"] = name


def mount() -> None:
    """From the main script. What a page's script mounts, Streamlit takes away until the next page has run."""
    name = st.session_state["page"]
    settings = {"page": name, "plotly": PLOTLY_FILE, "uploadLimit": MAX_UPLOAD_BYTES, "waiting": waiting_html()}
    _component()(key="avglens", data=msgspec.json.encode(settings))


@cache
def _component() -> Any:
    css = Path(__file__).with_name("streamlit.css").read_text("utf-8") + style_sheet()
    # Not isolated: a shadow root breaks plotly's layers.
    return st.components.v2.component("avglens", js=_LOADER, css=css, isolate_styles=False)
