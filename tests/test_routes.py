"""The routes of the Streamlit host, on a real server."""

import asyncio
import http.client
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.applications import Starlette

from avglens.hosts.streamlit.middleware import MIDDLEWARE
from tests.servers import Server

ROUTES = {
    "act": '{"page": "explore"}',
    "previews": '{"inputs": {"board": {"held": "gone"}, "language": "en"}, "wanted": []}',
    "hold": '{"tokens": [], "leaving": false}',
    "upload": "a,b",
}


@pytest.fixture(scope="module")
def server():
    with Server(env={"AVGLENS_MEMORY_MB": "10"}) as running:
        yield running


def status(server, route, body, headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("POST", f"/avglens/{route}", body, headers)
    return connection.getresponse().status


@pytest.mark.parametrize(("route", "body"), ROUTES.items(), ids=ROUTES)
def test_a_post_needs_the_header_that_another_sites_page_cannot_send(server, route, body):
    assert status(server, route, body, {"X-Avglens": "1"}) == 200
    assert status(server, route, body, {}) == 403


@pytest.mark.parametrize(("route", "body"), ROUTES.items(), ids=ROUTES)
def test_on_loopback_a_route_answers_only_to_loopback_names(server, route, body):
    expected = {"localhost": 200, "127.0.0.1": 200, "[::1]": 200, "other.example": 400, "localhost.example": 400}
    sent = {name: {"X-Avglens": "1", "Host": f"{name}:{server.port}"} for name in expected}
    assert {name: status(server, route, body, headers) for name, headers in sent.items()} == expected


@pytest.mark.parametrize(
    ("options", "answered"),
    [
        ({"server.address": "localhost"}, []),
        ({"server.address": "::1"}, []),
        ({"server.address": "0.0.0.0"}, ["class.example", "other.example"]),
        ({"server.baseUrlPath": "avglens"}, ["class.example", "other.example"]),
        ({"server.allowedHosts": ["class.example"]}, ["class.example"]),
        ({"server.address": "0.0.0.0", "server.allowedHosts": ["class.example"]}, ["class.example"]),
    ],
)
def test_other_names_are_answered_only_where_the_app_is_hosted_for_others(monkeypatch, options, answered):
    defaults = {"server.address": "127.0.0.1", "server.baseUrlPath": "", "server.allowedHosts": []}
    monkeypatch.setattr("streamlit.get_option", (defaults | options).get)
    app, reached = Starlette(middleware=MIDDLEWARE), []

    async def ask(name):
        async def send(message):
            if message.get("status") == 404:
                reached.append(name)

        await app({"type": "http", "method": "GET", "path": "/", "headers": [(b"host", name.encode())]}, None, send)

    with ThreadPoolExecutor() as pool:  # the browser tests may have an event loop on this thread
        for name in ("class.example", "other.example"):
            pool.submit(asyncio.run, ask(name)).result()
    assert reached == answered


def test_an_upload_has_its_room_from_before_its_first_byte_until_its_sender_goes(server):
    head = b"POST /avglens/upload HTTP/1.1\r\nHost: localhost\r\nX-Avglens: 1\r\nExpect: 100-continue\r\n"
    content, headers = bytes(6_000_000), {"X-Avglens": "2"}
    with socket.create_connection(("127.0.0.1", server.port)) as first:
        first.sendall(head + b"Content-Length: 6000000\r\n\r\n")
        assert b"100 Continue" in first.recv(100)
        assert status(server, "upload", content, headers) == 507
        assert status(server, "act", ROUTES["act"], headers) == 200
    assert any(status(server, "upload", content, headers) == 200 for _ in range(20))
    assert status(server, "upload", content, headers) == 507
