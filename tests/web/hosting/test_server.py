"""`tablerules host` as a process: its routes, its sockets, and a game that goes on after `kill -9`."""

import json
import stat
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tablerules.engine.records.files import RecordFile
from tests.cli.running import run
from tests.web.hosting.hosts import CHOOSE, MARKUP, hosting, write_game

PATIENCE = 30


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("hosted")


@pytest.fixture(scope="module")
def host(folder):
    with hosting(write_game(folder / "game"), folder / "records", "--bots", "human,random") as host:
        yield host


def get(address):
    try:
        with build_opener(ProxyHandler({})).open(address, timeout=PATIENCE) as response:
            return response.status, response.read().decode(), response.headers
    except HTTPError as error:
        return error.status, error.read().decode(), error.headers


def socket_of(link):
    return connect(f"ws{link.removeprefix('http')}socket", proxy=None)


def until(socket, shown, is_reached):
    while not is_reached(shown):
        shown |= json.loads(socket.recv(PATIENCE))
    return shown


def first_click(shown):
    return json.dumps({"ticket": shown["ticket"], "act": CHOOSE.search(shown["seats"] + shown["decision"])[1]})


def test_a_link_gives_a_page_in_which_the_rulesets_words_stay_text(host):
    status, page, headers = get(host.links[0][0].removesuffix("/"))
    assert status == 200 and "Burrows &lt;img" in page and MARKUP not in page
    assert headers["Referrer-Policy"] == "no-referrer" and "default-src 'none'" in headers["Content-Security-Policy"]


def test_nothing_but_a_seats_own_routes_is_served(host):
    link, root = host.links[0][0], f"http://127.0.0.1:{host.port}/"
    for address in (root, f"{root}table-1.jsonl", f"{link[:-2]}/", f"{link}table-1.jsonl", f"{link}pictures/game.yaml"):
        assert get(address)[0] == 404
    with socket_of(f"{link[:-2]}/") as socket, pytest.raises(ConnectionClosed, match="no seat at this address"):
        socket.recv(PATIENCE)


def test_a_message_that_makes_no_sense_is_refused_and_the_page_goes_on(host):
    with socket_of(host.links[0][0]) as socket:
        until(socket, {}, lambda shown: shown)
        for message in ("{", "[]", b"\xff", '{"act": 3, "ticket": ""}', '{"note": "Hm", "move": "1"}'):
            socket.send(message)
            assert "did not understand" in json.loads(socket.recv(PATIENCE))["refused"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has other permissions")
def test_no_other_account_can_read_the_games(host, folder):
    assert {stat.S_IMODE(path.stat().st_mode) for path in (folder / "records").glob("table-*")} == {0o600}


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--listen", "127.0.0.1:0"], "another host is using"),
        (["--listen", "127.0.0.1:{port}"], "can't listen on port"),
        (["--listen", "127.0.0.1:many"], "write it as"),
        (["--bots", "random"], "no seat has `human`"),
        (["--tables", "201"], "200"),
    ],
)
def test_wrong_usage_is_refused(host, folder, options, said):
    options = [option.format(port=host.port) for option in options]
    result = run("host", folder / "game", "--records", folder / "records", *options)
    assert result.exit_code == 2 and said in " ".join(result.output.split())


def test_a_game_goes_on_at_the_same_link_after_a_kill(host, folder):
    links, record = host.links, folder / "records" / "table-1.jsonl"
    with socket_of(links[0][0]) as socket:
        shown = until(socket, {}, lambda shown: shown.get("ticket"))
        socket.send(first_click(shown))
        shown = until(socket, shown, lambda shown: len(shown["moves"]) == 1 and shown["ticket"])
    host.kill()
    host.start()
    assert host.links == links and "going on from move 2" in host.said
    with socket_of(links[0][0]) as socket:
        socket.send(first_click(shown))  # It was made on the page from before the restart.
        shown = until(socket, {}, lambda shown: "refused" in shown and "ticket" in shown)
        for made in (2, 3):
            until(socket, shown, lambda shown: shown["ticket"])
            socket.send(first_click(shown))
            until(socket, shown, lambda shown, made=made: len(shown["moves"]) == made)
        socket.send(json.dumps({"note": "Thanks", "move": 0}))
        until(socket, shown, lambda shown: "noted" in shown)
    assert [move.seat for move in RecordFile.read(record).record.moves][:5] == [1, 2, 1, 2, 1]
    assert "Seat 1 wrote: Thanks" in " ".join(run("review", folder / "records", "--no-learner").output.split())
