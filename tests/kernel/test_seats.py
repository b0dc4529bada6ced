"""A full table: the last seats keep their secrets, share wins exactly, and are recorded like the first."""

import json
import re

import pytest

from tablerules.kernel import memory
from tablerules.language.limits import MAX_PLAYERS
from tests.toy_games import run, write_game

CROWD = """\
format: 1
name: Crowd
players: {min: 9, max: 12}
components:
  Card:
    fields: {rank: int}
    starts_in: deck
    items: [{name: Low, rank: 1, count: 6}, {name: High, rank: 2, count: 6}]
table:
  deck: {holds: Card, seen_by: nobody}
each_player:
  hand: {holds: Card, seen_by: owner}
  bid: {type: int, seen_by: owner}
setup: shuffle deck
phases:
  deal:
    each_player: draw 1 from deck to me.hand
  bidding:
    together: [{choose: n, from: 1..2}, set me.bid = n]
scoring:
  categories:
    late: if me.seat > 1 then 1 else 0
"""


def test_a_set_of_seats_has_room_for_all():
    assert memory.EVERYONE.bit_length() == MAX_PLAYERS + 1
    assert memory.OWN_DECISIONS + MAX_PLAYERS < memory.LAYOUT


def test_eleven_winners_share_a_win_exactly(tmp_path):
    bots = ",".join(["random"] * 10 + ["greedy", "search:50"])
    arguments = ("--players", 12, "--games", 12, "--bots", bots, "--jobs", 1, "--format", "json")
    found = json.loads(run("simulate", write_game(tmp_path, CROWD), *arguments).stdout)
    assert found["win_share"] == pytest.approx([0] + [1 / 11] * 11)


def test_the_twelfth_seat_plays_at_a_terminal_and_replays(tmp_path):
    game, record = write_game(tmp_path, CROWD), tmp_path / "game.jsonl"
    seats = ",".join(["random"] * 11 + ["human"])
    played = run("play", game, "--bots", seats, "--seed", 1, "--record", record, typed="2\n")
    assert played.exit_code == 0
    assert re.findall(r"A Card goes from deck to Seat (\d+)", played.stdout) == [str(seat) for seat in range(1, 12)]
    assert run("replay", record).exit_code == 0
