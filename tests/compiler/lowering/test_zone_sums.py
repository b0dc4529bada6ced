"""A field is summed over a zone by where its components lie, which gives what walking the zone would."""

from random import Random

import pytest

from tablerules import RulesetError
from tablerules.engine.rules import program_of
from tests.support import load_text

RULES = """
players: {min: 2, max: 2}
components:
  Token: {starts_in: bag, items: [{name: Ahead of the cards}]}
  Card:
    fields: {points: int}
    starts_in: deck
    items: [%s]
table:
  bag: {holds: Token, seen_by: everyone}
  deck: {holds: Card, seen_by: everyone}
each_player:
  hand: {holds: Card, seen_by: owner}
phases:
  play:
    repeat: forever
    turns: players
    do:
      - {choose: card, from: Card}
      - {if: card in me.hand, then: move card to deck, else: move card to me.hand}
scoring:
  categories:
    held: sum(card.points for card in me.hand)
    left: sum(card.points for card in deck)
"""


def rules_with(folder, points):
    return load_text(folder, RULES % ", ".join(f"{{id: c{n}, points: {each}}}" for n, each in enumerate(points)))


def test_sums_follow_the_cards(tmp_path):
    points = [0, 3, -2, 0, 5, 1, 1, 7, *[0] * 12, 13, *[0] * 9, 4, -9]
    rules = rules_with(tmp_path, points)
    assert "sum_where" in program_of(rules).code
    game, luck, holders = rules.start(2, 1), Random(1), [0] * len(points)
    for _ in range(100):
        seat, card = game.player, luck.randrange(len(points))
        game.choose(f"c{card}")
        holders[card] = 0 if holders[card] == seat else seat
        left, *held = (sum(each for each, at in zip(points, holders, strict=True) if at == who) for who in range(3))
        assert game._standing().categories == {seat: {"held": held[seat - 1], "left": left} for seat in (1, 2)}


def test_a_sum_that_is_too_large_is_still_an_error(tmp_path):
    with pytest.raises(RulesetError, match="a number grew past"):
        rules_with(tmp_path, [10**9] * 9).start(2, 1)._standing()
