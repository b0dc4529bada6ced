"""What a comparison does about the cards and actions that a house rule changes."""

import json

import pytest

from tablerules.lab.learning.weights import Match, Scale
from tablerules.lab.studies import adaptation
from tests.cli.running import run, write_ruleset

# A Vault pays only at the very end, so nothing but trying it shows its worth. The dice keep a game from being certain.
SHOP = """
players: {min: 2, max: 2}
settings: {vault_pays: {default: -6}}
components:
  Ware:
    fields: {now: int, later: int}
    items:
      - {name: Loaf, now: 2, later: 0}
      - {name: Bun, now: 1, later: 0}
      - {name: Vault, now: 0, later: vault_pays}
each_player:
  points: {type: int}
  owed: {type: int}
actions:
  buy:
    for: ware in Ware
    do: [add ware.now to me.points, add ware.later to me.owed]
phases:
  shop: {until: round == 3, turns: players, do: [{one_of: [buy]}]}
  market_day: {turns: players, do: [{choose: stall, from: 1..2}, add stall to me.points]}
  settle:
    each_player:
      - roll luck from 1..6
      - add luck + me.owed to me.points
scoring:
  categories: {points: me.points}
analysis: {training_games: 1600}
"""


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return write_ruleset(tmp_path_factory.mktemp("shop"), {"game.yaml": SHOP})


def compared(shop, pays, *flags):
    arguments = ("--set", f"vault_pays={pays}", "--games", 200, "--jobs", 1, "--format", "json")
    return json.loads(run("compare", shop, *arguments, *flags).stdout)


def test_learners_take_up_a_card_that_has_become_good(shop):
    found = compared(shop, 6)
    assert found["answer"][0].startswith("With vault_pays=6, Vault takes over")
    assert found["usage"]["ware_vault_taken"]["variant"] > 5  # Of the 6 purchases in a game.
    assert "two separate trainings" in found["trust"] and not found["sides"]["variant"]["challenger"]["wins_easily"]


def test_a_changed_card_that_nobody_takes_gets_its_cost_and_no_verdict(shop):
    found = compared(shop, -5, "--bots", "greedy", "--expect", "seat_1_wins.difference<0.1")
    (vault,) = found["unused"]
    assert vault["name"] == "Vault" and vault["always"]["high"] < -0.3
    assert found["withheld"] == "untested" and not found["expectations"][0]["met"]
    assert len(found["answer"]) == 2 and "made to take it" in found["answer"][1]


@pytest.mark.parametrize(("share", "error", "is_easy"), [(0.75, 0.04, True), (0.75, 0.15, False), (0.56, 0.01, False)])
def test_an_easy_win_is_both_large_and_sure(share, error, is_easy):
    assert adaptation.is_easy_win(Match(200, False, share, 0.5, 0, 0, False, share - 0.5, error), Scale()) == is_easy
