"""Who may talk to the server."""

import http.client
import socket
import sys
from urllib.parse import urlsplit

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


def test_only_the_page_s_own_host_and_origin_are_answered(tmp_path):
    with serving(tmp_path) as address:
        port = urlsplit(address).port

        def ask(path, **headers):
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
            try:
                connection.request("GET", path, headers=headers)
                return connection.getresponse()
            finally:
                connection.close()

        own = {"Origin": f"http://127.0.0.1:{port}"}
        strangers = [
            {"Host": host} for host in (f"example.test:{port}", f"localhost.example.test:{port}", "localhost", "")
        ]
        strangers += [
            {"Origin": origin}
            for origin in ("http://example.test", "null", "http://127.0.0.1", f"https://127.0.0.1:{port}")
        ]
        for path, extra, welcome in (
            ("/", {}, 200),
            (SOCKET + "polling", {}, 200),
            (SOCKET + "websocket", UPGRADE, 101),
        ):
            assert ask(path, **own, **extra).status == welcome
            assert [ask(path, **headers, **extra).status for headers in strangers] == [403] * len(strangers)
        assert ask("/", Host=f"localhost:{port}").status == 200
        assert "frame-ancestors 'none'" in ask("/").getheader("Content-Security-Policy")
    assert list(tmp_path.iterdir()) == []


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
