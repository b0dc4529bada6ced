"""Learners in a game whose end takes a long plan that scores nothing on the way."""

import json

import pytest

import tablerules
from tablerules.lab.learning.schedule import Budget
from tablerules.lab.learning.training import train
from tablerules.lab.studies import adaptation
from tests.cli.running import run, write_ruleset

# Each pin has its own number, and a wrong one shuts them all again. By chance, seven open once in 80,000 tries.
SAFE = """
players: {min: 2, max: 2}
settings: {pins: {default: 1}}
each_player:
  opened: {type: int}
  coins: {type: int}
phases:
  night:
    until: any(p.opened == pins for p in players)
    turns: players
    do:
      - {choose: number, from: 0..4}
      - set me.opened = if number == (3 * me.opened + pins) % 5 then me.opened + 1 else 0
      - roll found from 1..6
      - add found to me.coins
scoring:
  categories: {coins: me.coins}
round_cap: 20
analysis:
  training_games: 800
"""
ESTIMATE = "  estimate: 1000 * me.opened\n"


def compared(folder, text):
    game = write_ruleset(folder, {"game.yaml": text})
    return json.loads(run("compare", game, "--set", "pins=7", "--games", 200, "--jobs", 1, "--format", "json").stdout)


def test_the_estimate_guides_learners_to_the_end_of_a_variant(tmp_path):
    found = compared(tmp_path, SAFE + ESTIMATE)
    assert not found["withheld"] and found["measures"]["rounds"]["verdict"] == "higher"
    assert 7 <= found["measures"]["rounds"]["variant"] < 10
    assert "`estimate`" in found["trust"]


def test_with_no_estimate_there_is_no_verdict_and_no_longer_training_in_vain(tmp_path, monkeypatch):
    tries, adapt = [], adaptation.Adaptation._adapt_first
    monkeypatch.setattr(adaptation.Adaptation, "_adapt_first", lambda *given: tries.append(1) or adapt(*given))
    found = compared(tmp_path, SAFE)
    assert found["withheld"] == "unfinished" and len(tries) == 1


@pytest.mark.parametrize(("pins", "is_guided"), [(1, False), (7, True)])
def test_a_new_learner_is_guided_only_if_its_games_do_not_end(tmp_path, pins, is_guided):
    rules = tablerules.load(write_ruleset(tmp_path, {"game.yaml": SAFE + ESTIMATE}), settings={"pins": pins})
    assert (train(rules, 2, Budget(400), jobs=1).weights.scale.guide > 0) == is_guided
