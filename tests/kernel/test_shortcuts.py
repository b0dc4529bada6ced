"""The look-ahead tries a set once, and not once for each order, wherever the order can't matter."""

import pytest

from tablerules import RulesetError
from tests.support import load_text

# Thirteen tiles in the hand, no five of one colour, and no five numbers in a row.
TILES = ", ".join(f"{{id: t{n}, colour: {n % 4}, number: {n + n // 4}}}" for n in range(13))
RACK = f"""
players: {{min: 1, max: 1}}
resources:
  gold: {{start: 6}}
components:
  Tile:
    fields: {{colour: int, number: int}}
    starts_in: seat(1).rack
    items: [{TILES}]
table:
  pile: {{holds: Tile, seen_by: everyone}}
each_player:
  rack: {{holds: Tile, seen_by: owner}}
phases:
  play:
    turns: players
    do:
      one_of:
        - {{name: rest, when: top(pile) == none}}
        - name: meld
          do:
"""
FIVE = "{choose: some, from: me.rack, exactly: 5}"
ONE_COLOUR = "require count(distinct(t.colour for t in some)) == 1"


def start(tmp_path, *steps):
    return load_text(tmp_path, RACK + "".join(f"            - {step}\n" for step in steps)).start(1, 1)


def keys(game):
    return [option.key for option in game.options()]


@pytest.mark.parametrize(
    "steps",
    [
        (FIVE, ONE_COLOUR, "move some to pile"),
        (FIVE, "{for: t in some, do: pay t.number * gold}"),
        (FIVE, "require all(t.colour == first(some).colour for t in some)"),
        (FIVE, "let run = t.number for t in some by t.number", "require run[5] - run[1] == 4"),
        ("{choose: some, from: me.rack, exactly: 11}", ONE_COLOUR),
        ("{choose: some, from: me.rack, at_least: 10}", ONE_COLOUR),
    ],
)
def test_a_hopeless_meld_is_refused_in_time(tmp_path, steps):
    assert keys(start(tmp_path, *steps)) == ["rest"]


def test_only_the_tiles_of_a_possible_set_are_offered_in_any_order(tmp_path):
    game = start(tmp_path, "{choose: some, from: me.rack, exactly: 4}", ONE_COLOUR)
    game.choose("meld")
    assert keys(game) == ["t0", "t4", "t8", "t12"]
    game.choose("t8")
    assert keys(game) == ["t0", "t4", "t12"]


def test_every_order_is_tried_where_it_matters(tmp_path):
    game = start(tmp_path, "{choose: some, from: me.rack, exactly: 2}", "require some[1].number - some[2].number == 15")
    game.choose("meld")
    assert keys(game) == ["t12"]


def test_moves_that_come_to_the_same_thing_are_followed_once(tmp_path):
    """Ten tiles can be turned in ten million orders, which reach 1,024 states."""
    turn = "{name: turn, for: t in me.rack where t.number < 12, once_per: turn}"
    assert keys(start(tmp_path, f"any_of: [{turn}]", "pay 7 gold")) == ["rest"]


def test_a_search_that_is_too_long_is_blamed_on_its_choice(tmp_path):
    steps = "{choose: some, from: me.rack, exactly: 7}", "require some[2].number + some[7].number > 99"
    rules = load_text(tmp_path, RACK + "".join(f"            - {step}\n" for step in steps), engine="wasm")
    with pytest.raises(RulesetError, match="too many ways") as stop:
        rules.start(1, 1)
    assert stop.value.diagnostics[0].position.line == RACK.count("\n")
