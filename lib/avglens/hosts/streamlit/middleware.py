"""What avglens puts around every route, Streamlit's included."""

import json
from ipaddress import ip_address

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from avglens.hosts.streamlit.routes import PLOTLY_FILE

_LOOPBACK_NAMES = ("localhost", "*.localhost", "127.0.0.1", "[::1]")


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


def _preloading_plotly(app: ASGIApp) -> ASGIApp:
    """Has the browser fetch plotly while Streamlit is still starting, instead of after it."""
    link = b"link", f"<avglens/scripts/{PLOTLY_FILE}>; rel=preload; as=script".encode()

    async def with_link(scope: Scope, receive: Receive, send: Send) -> None:
        async def sending(message: Message) -> None:
            if any(name == b"content-type" and b"text/html" in value for name, value in message.get("headers", ())):
                message["headers"] = [*message["headers"], link]
            await send(message)

        await app(scope, receive, sending if scope.get("method") == "GET" else send)

    return with_link


def _blocking_error_dialogs(app: ASGIApp) -> ASGIApp:
    """Streamlit's connection dialog covers the page and takes the focus. Only its host settings can turn it off."""

    async def with_setting(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or not scope["path"].endswith("/_stcore/host-config"):
            await app(scope, receive, send)
            return
        messages: list[Message] = []

        async def collect(message: Message) -> None:
            messages.append(message)

        del MutableHeaders(scope=scope)["accept-encoding"]
        await app(scope, receive, collect)
        start, body = messages[0], b"".join(message["body"] for message in messages[1:])
        if start["status"] == 200:
            body = json.dumps(json.loads(body) | {"blockErrorDialogs": True}).encode()
            MutableHeaders(scope=start)["content-length"] = str(len(body))
        await send(start)
        await send({"type": "http.response.body", "body": body})

    return with_setting


MIDDLEWARE = [Middleware(_checking_host), Middleware(_preloading_plotly), Middleware(_blocking_error_dialogs)]
