"""Who may talk to the server."""

import http.client
import socket
import sys
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner

from tablerules.cli.main import main
from tablerules.source.shipped import shipped
from tests.web.browsing import serving

SOCKET = "/_nicegui_ws/socket.io/?EIO=4&transport="
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dGFibGVydWxlcyB0ZXN0cw==",
}
ENTRANCES = (("/", {}, 200), (SOCKET + "polling", {}, 200), (SOCKET + "websocket", UPGRADE, 101))


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guarded")
    with serving(folder) as printed:
        yield urlsplit(printed)
    assert list(folder.iterdir()) == []


def ask(address, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", address.port, timeout=30)
    try:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response, b"" if response.status == 101 else response.read()
    finally:
        connection.close()


def cookie_for(address):
    return ask(address, f"/?{address.query}")[0].getheader("Set-Cookie")


def test_the_printed_token_is_exchanged_for_a_cookie_that_every_entrance_needs(address):
    token = address.query.removeprefix("token=")
    assert len(token) >= 32 and "HttpOnly" in cookie_for(address)
    cookie = cookie_for(address).partition(";")[0]
    name = cookie.partition("=")[0]
    for path, extra, welcome in (*ENTRANCES, ("/favicon.ico", {}, 200), ("/pictures/none", {}, 404)):
        assert ask(address, path, Cookie=cookie, **extra)[0].status == welcome
        for wrong in ({}, {"Cookie": f"{name}="}, {"Cookie": cookie[:-1]}, {"Cookie": f"{name}=\xe9"}):
            response, body = ask(address, path, **wrong, **extra)
            assert response.status == 403 and token not in f"{response.headers}{body}"
    for mistyped in ("", token[:-1], "%C3%A9"):
        response, body = ask(address, f"/?token={mistyped}")
        assert response.status == 403 and b"the whole address" in body


def test_only_the_page_s_own_host_and_origin_are_answered(address):
    port, cookie = address.port, cookie_for(address).partition(";")[0]
    hosts = (f"example.test:{port}", f"localhost.example.test:{port}", "localhost", "")
    origins = ("http://example.test", "null", "http://127.0.0.1", f"https://127.0.0.1:{port}")
    strangers = [*({"Host": host} for host in hosts), *({"Origin": origin} for origin in origins)]
    for path, extra, welcome in ENTRANCES:
        assert ask(address, path, Cookie=cookie, Origin=f"http://127.0.0.1:{port}", **extra)[0].status == welcome
        assert {ask(address, path, Cookie=cookie, **headers, **extra)[0].status for headers in strangers} == {403}
    assert ask(address, "/", Cookie=cookie, Host=f"localhost:{port}")[0].status == 200
    assert "frame-ancestors 'none'" in ask(address, "/", Cookie=cookie)[0].getheader("Content-Security-Policy")


def test_it_listens_on_loopback_alone_and_says_if_the_port_is_taken():
    from tablerules.web.server import listen

    with listen(0) as listener:
        host, port = listener.getsockname()
        assert (listener.family, host) == (socket.AF_INET, "127.0.0.1")
        result = CliRunner().invoke(main, ["serve", "tic-tac-toe", "--port", str(port), "--no-browser"])
    assert result.exit_code == 2 and "another program has it" in result.output


def test_without_the_extra_it_gives_the_command_that_installs_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "nicegui", None)
    result = CliRunner().invoke(main, ["serve"])
    assert result.exit_code == 1
    assert "pip install" in result.output and f"{shipped('rulesets').parent}[web]" in result.output
