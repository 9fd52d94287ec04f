"""The Streamlit component that shows a page."""

from functools import cache
from typing import Any

import msgspec
import streamlit as st

from avglens.ui.routes import MAX_UPLOAD_BYTES, PLOTLY_FILE, STATIC

# The address that the browser first loaded is the app's root or one of its pages, whatever a proxy puts before it.
_LOADER = """
export default function (component) {
  const root = new URL(".", performance.getEntriesByType("navigation")[0].name).href
  import(`${root}avglens/scripts/main.js`).then((main) => main.mount(component, root))
}
"""


def show_page(name: str) -> None:
    settings = msgspec.json.encode({"page": name, "plotly": PLOTLY_FILE, "uploadLimit": MAX_UPLOAD_BYTES})
    _component()(key="avglens", data=settings)


@cache
def _component() -> Any:
    sheets = sorted(STATIC.glob("*.css"), key=lambda sheet: (sheet.name != "base.css", sheet.name))
    css = "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    # Not isolated: a shadow root breaks plotly's layers.
    return st.components.v2.component("avglens", js=_LOADER, css=css, isolate_styles=False)
