"""What avglens puts around every route, Streamlit's included."""

import json
import re
from collections.abc import Callable
from ipaddress import ip_address

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from avglens.hosts.streamlit.scripts import MODULES, PLOTLY_FILE, gzipped_once

_LOOPBACK_NAMES = ("localhost", "*.localhost", "127.0.0.1", "[::1]")
_STREAMLIT_CODE = re.compile(r"/static/(js|css)/[^/]+$")


def _checking_host(app: ASGIApp) -> ASGIApp:
    """Another site can point its own name at 127.0.0.1, and its page could then read the replies."""
    names = st.get_option("server.allowedHosts")  # Streamlit applies these to its websocket only
    if not names:
        address = st.get_option("server.address") or ""
        is_behind_proxy = bool(st.get_option("server.baseUrlPath").strip("/"))
        names = [*_LOOPBACK_NAMES, address] if _is_loopback(address) and not is_behind_proxy else ["*"]
    return TrustedHostMiddleware(app, names, www_redirect=False)


def _is_loopback(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return address.lower() == "localhost"


def _changing_streamlit(app: ASGIApp) -> ASGIApp:
    """Streamlit has no setting for any of these changes, so they are made to its responses."""

    async def changed(scope: Scope, receive: Receive, send: Send) -> None:
        change = _change_for(scope)
        if change is None:
            await app(scope, receive, send)
            return
        messages: list[Message] = []

        async def collect(message: Message) -> None:
            messages.append(message)

        del MutableHeaders(scope=scope)["accept-encoding"]
        await app(scope, receive, collect)
        start, body = messages[0], b"".join(message["body"] for message in messages[1:])
        if start["status"] == 200:
            headers = MutableHeaders(scope=start)
            body = await run_in_threadpool(change, body, headers)
            headers["content-length"] = str(len(body))
        await send(start)
        await send({"type": "http.response.body", "body": body})

    return changed


def _change_for(scope: Scope) -> Callable[[bytes, MutableHeaders], bytes] | None:
    if scope.get("method") != "GET":
        return None
    headers = Headers(scope=scope)
    if scope["path"].endswith("/_stcore/host-config"):
        return _without_error_dialogs
    if _STREAMLIT_CODE.search(scope["path"]):
        return _compressed if "gzip" in headers.get("accept-encoding", "") else None
    return _with_preloads if "text/html" in headers.get("accept", "") else None


def _without_error_dialogs(body: bytes, headers: MutableHeaders) -> bytes:
    """Its connection dialog covers the page and takes the focus."""
    return json.dumps(json.loads(body) | {"blockErrorDialogs": True}).encode()


def _compressed(body: bytes, headers: MutableHeaders) -> bytes:
    """It sends its 2 MB script as it is, to save compressing it for each visitor."""
    headers["content-encoding"] = "gzip"
    headers.add_vary_header("Accept-Encoding")
    return gzipped_once(body)


def _with_preloads(body: bytes, headers: MutableHeaders) -> bytes:
    """Our scripts are fetched while Streamlit starts. They come after its own, which is needed first."""
    links = [f'<link rel="modulepreload" href="avglens/scripts/{name}" fetchpriority="low">' for name in MODULES]
    links.append(f'<link rel="preload" as="script" href="avglens/scripts/{PLOTLY_FILE}" fetchpriority="low">')
    return body.replace(b"</head>", f"{''.join(links)}</head>".encode(), 1)


MIDDLEWARE = [Middleware(_checking_host), Middleware(_changing_streamlit)]
