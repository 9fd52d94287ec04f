"""The routes of the Streamlit host, on a real server."""

import http.client

import pytest

from tests.servers import Server

ROUTES = {
    "act": '{"page": "explore"}',
    "previews": '{"inputs": {"board": {"held": "gone"}, "language": "en"}, "wanted": []}',
    "hold": '{"tokens": [], "leaving": false}',
    "upload": "a,b",
}


@pytest.fixture(scope="module")
def server():
    with Server() as running:
        yield running


def status(server, route, body, headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("POST", f"/avglens/{route}", body, headers)
    return connection.getresponse().status


@pytest.mark.parametrize(("route", "body"), ROUTES.items(), ids=ROUTES)
def test_a_post_needs_the_header_that_another_sites_page_cannot_send(server, route, body):
    assert status(server, route, body, {"X-Avglens": "1"}) == 200
    assert status(server, route, body, {}) == 403
