"""Starting the Streamlit app from Python."""

from pathlib import Path

import avglens

_PACKAGE = Path(avglens.__file__).parent
# A wheel carries app.py and its pages inside the package; in a checkout they are at the top.
SITE = _PACKAGE / "site" if (_PACKAGE / "site").is_dir() else _PACKAGE.parents[1]


def serve(host: str = "127.0.0.1", port: int | None = None, no_browser: bool = False) -> None:
    from streamlit.web import cli

    flags = ["--server.address", host]
    flags += ["--server.port", str(port)] if port else []
    flags += ["--server.headless", "true"] if no_browser else []
    cli.main(["run", str(SITE / "app.py"), *flags])
