"""What a comparison gives as the reasons for its verdicts, in a game whose reasons are known."""

import csv
import json
import re

import pytest

from tests.cli.running import run, write_ruleset

# A walk goes 1 and a ride goes 4. Singing and waving do nothing, and are as likely whatever the rules.
ROAD = """
players: {min: 1, max: 1}
settings:
  horses: {default: false}
  road: {default: 30}
table:
  distance: {type: int}
actions:
  walk: {do: add 1 to distance}
  rest: {do: []}
  ride: {when: horses, do: add 4 to distance}
  sing: {do: []}
  wave: {do: []}
phases:
  travel:
    until: distance >= road
    turns: players
    do: [one_of: [walk, rest, ride], one_of: [sing, wave]]
"""


@pytest.fixture
def compare(tmp_path):
    game = write_ruleset(tmp_path, {"game.yaml": ROAD})
    return lambda *flags: run("compare", game, "--bots", "random", "--games", 400, *flags).stdout


def test_the_new_choice_is_named_and_those_that_only_follow_the_length_are_not(compare, tmp_path):
    data = json.loads(compare("--set", "horses=true", "--format", "json", "--csv", tmp_path / "games.csv"))
    assert data["usage"]["action_sing_taken"]["verdict"] == "lower"
    taken = {name for name in data["why"]["choices"] if name.endswith("_taken")}
    assert taken == {"action_ride_taken", "action_walk_taken", "action_rest_taken"}
    why, rounds = data["why"]["verdicts"]["rounds"], data["measures"]["rounds"]
    assert set(why["choices"][:2]) == {"action_ride_taken", "action_rest_taken"}
    rows = {int(row["game"]): row for row in csv.DictReader((tmp_path / "games.csv").read_text("utf-8").splitlines())}
    before, after = rows[why["base_game"]], rows[why["variant_game"]]
    assert before["seed"] == after["seed"] and after["side"] == "horses=true"
    assert (int(before["rounds"]), int(after["rounds"])) == pytest.approx((rounds["base"], rounds["variant"]), abs=2)
    text = compare("--set", "horses=true")
    assert "Ride is chosen" in text and f"--only {why['variant_game']} --record" in text


def test_shorter_games_alone_are_not_called_a_change_in_play(compare):
    data = json.loads(compare("--set", "road=15", "--format", "json"))
    assert data["measures"]["rounds"]["verdict"] == "lower" and data["why"]["choices"] == []
    # A walk is taken half of the time, so 15 spaces fewer are 30 rounds fewer.
    said = re.match(r"With road=15, games are about (\d+) rounds shorter", data["answer"][0])
    assert int(said[1]) == pytest.approx(30, abs=2)
