"""A decision goes without a look-ahead only if an earlier test makes sure of all that follows it."""

import re

import pytest

from tablerules.engine.rules import program_of
from tablerules.kernel.memory import SURE
from tests.support import load_text

RULES = """
resources:
  gold: {start: 1}
components:
  Card:
    fields: {rank: int}
    starts_in: row
    items: [{id: one, rank: 1}]
table:
  row: {holds: Card, seen_by: everyone}
  limit: {type: int, start: 3}
each_player:
  hand: {holds: Card, seen_by: everyone}
definitions:
  below(card): n in 1..3 where n + card.rank <= limit
  fitting: card in row where not empty(below(card))
procedures:
  spoil(way):
    - {if: way == 2, then: SPOILER}
  buy(price): pay price * gold
phases:
  play:
    turns: players
    do:
      - {choose: way, from: 1..2}
      - if: TEST
        then: [spoil(way), STEPS]
"""
TAKE_ONE = "{choose: card, from: fitting}, {choose: n, from: below(card)}"
CASES = [
    ("me.gold > 0", "pay 1 gold", "lose 1 gold"),
    ("can_pay((limit - 2) * gold)", "buy(limit - 2)", "lose 1 gold"),
    ("not empty(row)", "{choose: card, from: row}", "move row to me.hand"),
    ("not empty(fitting)", TAKE_ONE, "set limit = 0"),
    ("limit >= 3", "require limit > 1", "set limit = 1"),
]


def first_decision(tmp_path, test, steps, spoiler):
    """Whether it is marked as sure, and its options."""
    rules = load_text(tmp_path, RULES.replace("TEST", test).replace("STEPS", steps).replace("SPOILER", spoiler))
    flags = re.search(r"return decide\(\w+, \w+, \w+, (\d+)", program_of(rules).code)[1]
    return bool(int(flags) & SURE), [option.key for option in rules.start(2, 1).options()]


@pytest.mark.parametrize(("test", "steps", "spoiler"), CASES)
def test_a_test_makes_sure_of_a_step_unless_something_comes_between(tmp_path, test, steps, spoiler):
    assert first_decision(tmp_path, test, steps, "{say: Nothing}") == (True, ["1", "2"])
    assert first_decision(tmp_path, test, steps, spoiler) == (False, ["1"])


@pytest.mark.parametrize(
    ("test", "steps"),
    [
        ("way == 2 and me.gold > 0", "pay 2 gold"),
        ("way == 2 or me.gold > 1", "pay 2 gold"),
        ("way == 2 and me.gold > 0", "pay 1 gold, pay 1 gold"),
        ("way == 2 and me.gold > 0", "{repeat: 2, do: pay 1 gold}"),
        ("way == 2 and not empty(row)", "{choose: card, from: me.hand}"),
        ("way == 2 and not empty(row)", "{choose: card, from: row, where: card.rank > 1}"),
        ("way == 2", "{choose: n, from: [2], where: n != way}"),
    ],
)
def test_a_test_that_says_too_little(tmp_path, test, steps):
    assert first_decision(tmp_path, test, steps, "{say: Nothing}") == (False, ["1"])
