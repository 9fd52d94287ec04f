"""Says where the app is and opens it, which Streamlit does only for a plain script."""

import threading
import webbrowser

import streamlit as st

from avglens.locales import say


def greet() -> None:
    url = _url()
    print(say("command.running", url=url), flush=True)
    if not st.get_option("server.headless"):
        # On a thread, since some browsers return only once they are closed.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def _url() -> str:
    host = st.get_option("server.address")
    if host in (None, "", "0.0.0.0", "::"):
        host = "localhost"
    elif ":" in host:
        host = f"[{host}]"
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    return f"{scheme}://{host}:{st.get_option('server.port')}/{st.get_option('server.baseUrlPath').strip('/')}"
