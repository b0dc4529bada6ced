"""Reports and the end of play, in games with teams."""

import csv
import json

import pytest

from tablerules.engine.inspection import standing
from tablerules.play.verdicts import verdict
from tests.cli.running import run
from tests.support import load_text

# One seat in four is the spy, and a die that shows 1 or 2 is the spy's win.
GAME = """
players: {min: 4, max: 4}
table:
  spy: {type: int, seen_by: nobody}
  die: {type: int}
definitions:
  is_spy: me.seat == spy
setup:
  - roll spy from 1..4
  - roll die from 1..6
phases:
  play:
    each_player: {choose: word, from: 1..2}
scoring:
"""
SIDES = GAME + "  categories: {side: if is_spy == (die <= 2) then 3 else 0}\n  team: is_spy\n"
TOGETHER = GAME + "  categories: {pips: die}\n  out_if: die <= 2\n  team: everyone\n"


def simulated(tmp_path, text, *flags):
    load_text(tmp_path, text)
    return run("simulate", tmp_path, "--bots", "random", "--engine", "python", "--games", 300, *flags).stdout


def holds(measure, truth):
    return measure["low"] <= truth <= measure["high"]


def test_each_side_has_its_share_and_its_winners_do_not_tie(tmp_path):
    data = json.loads(simulated(tmp_path, SIDES, "--format", "json", "--csv", tmp_path / "rows.csv"))
    measures = data["measures"]
    assert holds(measures["team_spy_wins"], 1 / 3) and holds(measures["team_not_spy_wins"], 2 / 3)
    assert sum(data["win_share"]) == pytest.approx(3 - 2 * measures["team_spy_wins"]["value"])
    assert (data["ties"], data["cooperative"], measures["margin"]["value"]) == (0, False, 3)
    row = next(csv.DictReader((tmp_path / "rows.csv").read_text("utf-8").splitlines()))
    assert sorted(row[f"team_{seat}"] for seat in (1, 2, 3, 4)) == ["not spy"] * 3 + ["spy"]


def test_a_cooperative_game_says_how_often_it_is_won(tmp_path):
    data = json.loads(simulated(tmp_path, TOGETHER, "--format", "json"))
    assert data["cooperative"] and holds(data["measures"]["won"], 2 / 3)
    assert data["win_share"] == [data["measures"]["won"]["value"]] * 4
    text = simulated(tmp_path, TOGETHER, "--details")
    assert "Games won together" in text and "Shared wins" not in text and "Games with no winner" not in text


def test_the_score_of_a_cooperative_game_counts_even_if_it_is_always_lost(tmp_path):
    lost = (
        GAME + "  categories: {pips: die + bonus}\n  out_if: true\n  team: everyone\nsettings: {bonus: {default: 0}}\n"
    )
    assert "Mean score" in simulated(tmp_path, lost)
    compared = run("compare", tmp_path, "--set", "bonus=2", "--bots", "random", "--engine", "python", "--games", 30)
    assert "With bonus=2, scores are higher" in compared.stdout


@pytest.mark.parametrize(
    ("scoring", "words"),
    [
        ("{team: everyone}", "Everyone wins together."),
        ("{team: everyone, out_if: true}", "Everyone loses together."),
        ("{team: me.seat % 2, rank_by: me.seat}", "Team 0 (seats 2 and 4) wins."),
        ("{team: me.seat % 2}", "Team 1 (seats 1 and 3) and team 0 (seats 2 and 4) tie."),
        ("{team: if me.seat < 4 then 1 else none, rank_by: me.seat}", "Seat 4 wins."),
        ("{team: me.seat % 2, out_if: true}", "Nobody wins."),
    ],
)
def test_the_end_of_play_names_the_teams_which_are_secret_until_then(tmp_path, scoring, words):
    game = load_text(tmp_path, f"{GAME}  {scoring}\n").start(4, 0)
    assert standing(game).teams == {}
    while not game.over:
        game.choose("1")
    assert verdict(game.result) == words
