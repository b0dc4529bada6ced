"""Copies are one option only where no rule can tell them apart."""

import pytest

from tablerules.engine.revisions import start_as_of
from tests.support import load_text

STALL = """
resources:
  gold: {{start: 2}}
components:
  Fruit:
    fields: {{size: int}}
    starts_in: stall
    items: [{{name: Fig, size: 1, count: 3}}, {{name: Melon, size: 4}}]
table:
  stall: {{holds: Fruit, seen_by: everyone}}
  crate: {{holds: Fruit, seen_by: nobody}}
  reserved: {{type: optional Fruit}}
  n: {{type: int}}
each_player:
  basket: {{holds: Fruit, seen_by: everyone}}
procedures:
  pick_other(first):
    - {{choose: second, from: stall}}
    - require second != first
phases:
  shop: {phase}
"""
TAKE = "{choose: f, from: stall}, move f to me.basket"
MERGED, APART = ["Fig", "Melon"], ["Fig", "Fig (2)", "Fig (3)", "Melon"]


def start(tmp_path, steps):
    return load_text(tmp_path, STALL.format(phase=f"{{turns: players, do: [{steps}]}}")).start(2, 1)


def keys(game):
    return [option.key for option in game.options()]


@pytest.mark.parametrize(
    ("later", "offered"),
    [
        ("set n = sum(x.size for x in stall)", MERGED),
        ("{for: x in stall, do: gain x.size * gold}", MERGED),
        ("move stall to crate, shuffle crate, draw 1 from crate to stall", MERGED),
        ("draw 1 at random from stall to crate", MERGED),
        ("move Fig from stall to crate", MERGED),
        ("set n = top(me.basket).size", MERGED),
        ("set n = top(stall).size", APART),
        ("'set n = stall[2].size'", APART),
        ("draw 1 from stall to crate", APART),
        ("move stall to crate, draw 1 from crate to stall", APART),
        ("{for: x in stall, do: set n = n * 2 + x.size}", APART),
        ("let rest = reversed(stall), set n = first(rest).size", APART),
    ],
)
def test_copies_differ_if_a_rule_reads_the_order_of_their_zone(tmp_path, later, offered):
    assert keys(start(tmp_path, f"{TAKE}, {later}")) == offered


def test_each_slot_that_can_be_paid_for_is_offered(tmp_path):
    game = start(tmp_path, "{choose: f, from: stall}, 'pay position(f, stall) * gold'")
    assert keys(game) == ["Fig", "Fig (2)"]
    game.choose("Fig (2)")
    assert game.view(1)["seats"]["1"]["resources"]["gold"] == 0


@pytest.mark.parametrize("second", ["{choose: b, from: stall}, require a != b", "pick_other(a)"])
def test_a_pair_of_copies_can_be_picked(tmp_path, second):
    game = start(tmp_path, f"{{choose: a, from: stall}}, {second}")
    assert keys(game) == MERGED
    game.choose("Fig")
    assert keys(game) == MERGED


def test_a_name_that_nothing_reads_again_tells_no_copies_apart(tmp_path):
    game = start(tmp_path, f"{{choose: a, from: stall}}, set n = a.size, {TAKE}")
    game.choose("Fig")
    assert keys(game) == MERGED


def test_the_copy_that_a_variable_holds_is_an_option_of_its_own(tmp_path):
    game = start(tmp_path, "{choose: f, from: stall}, {if: f == reserved, then: gain 1 gold}, set reserved = f")
    game.choose("Fig")
    assert keys(game) == ["Fig", "Fig (2)", "Melon"]


def test_players_who_pick_at_once_need_not_meet_on_the_first_copy(tmp_path):
    phase = "{together: [{choose: f, from: stall}], then: [{if: f in stall, then: move f to me.basket}]}"
    game = load_text(tmp_path, STALL.format(phase=phase)).start(2, 1)
    game.choose("Fig")
    game.choose("Fig (2)")
    assert [seat["basket"]["cards"] for seat in game.view(1)["seats"].values()] == [["Fig"], ["Fig"]]


def test_a_key_names_the_first_copy_of_each_zone_before_any_further_one(tmp_path):
    steps = "draw 2 from stall to me.basket, {choose: f, from: stall + me.basket}, move f to crate"
    game = start(tmp_path, steps)
    assert keys(game) == ["Fig", "Fig (3)", "Melon", "Fig (2)"]
    game.choose("Fig (2)")
    assert game.view(1)["seats"]["1"]["basket"]["cards"] == ["Melon"]


@pytest.mark.parametrize(
    "later",
    [
        "move stall to crate, move top(crate) to me.basket, shuffle crate",
        "move stall to me.basket, shuffle after(me).basket, set n = top(me.basket).size",
        "{for: x in stall, do: [{if: x.size > 1, then: lose 1 gold, else: pay n * gold}]}",
    ],
)
def test_an_order_is_noticed_however_indirectly_a_rule_reads_it(tmp_path, later):
    assert keys(start(tmp_path, f"{TAKE}, {later}"))[:3] == APART[:3]


def test_the_copy_that_a_rule_names_is_an_option_of_its_own(tmp_path):
    game = start(tmp_path, f"{TAKE}, let prize = Melon, set prize = Fig, {{if: prize in me.basket, then: gain 1 gold}}")
    assert keys(game) == ["Fig", "Fig (2)", "Melon"]
    game.choose("Fig (2)")
    assert game.view(1)["seats"]["1"]["resources"]["gold"] == 2


def test_a_name_that_stands_for_any_copy_tells_none_apart(tmp_path):
    assert keys(start(tmp_path, f"{TAKE}, let sort = Fig, set n = sort.size, move sort from stall to crate")) == MERGED


def test_copies_differ_if_a_rule_goes_by_their_order_in_their_kind(tmp_path):
    assert keys(start(tmp_path, f"{TAKE}, {{if: 'f in take(2, Fruit)', then: gain 1 gold}}")) == APART


CARTS = """
players: {min: 1, max: 1}
components:
  Cart: {starts_in: yard, items: [{name: Dray, count: 3}]}
  Wheel:
    part_of: cart
    fields: {cart: Cart}
    state: {oiled: {type: bool}}
    items: [{cart: Dray}]
table:
  yard: {holds: Cart, seen_by: everyone}
phases:
  mend:
    turns: "[seat(1), seat(1)]"
    do:
      - {choose: cart, from: yard, auto: true}
      - {for: "wheel in parts(cart, Wheel)", do: set wheel.oiled = true}
scoring:
  categories: {oiled: count(wheel in Wheel where wheel.oiled)}
"""


def test_copies_with_parts_are_separate_options(tmp_path):
    game = load_text(tmp_path, CARTS).start(1, 1)
    game.choose("Dray (3)")
    game.choose("Dray (2)")
    assert game.result.scores == {1: 2}


def test_a_record_of_revision_1_is_not_asked_about_copies_that_it_took_for_one(tmp_path):
    assert start_as_of(1, load_text(tmp_path, CARTS), 1, 1).result.scores == {1: 1}


def test_copies_that_are_spaces_of_a_board_are_separate_options(tmp_path):
    lane = """
        components:
          Plot: {board: {shape: row}, items: [{name: Meadow, count: 3}]}
        phases:
          build: {turns: players, do: [{choose: plot, from: Plot}, require count(neighbours(plot)) >= 1]}
    """
    assert keys(load_text(tmp_path, lane).start(2, 1)) == ["Meadow", "Meadow (2)", "Meadow (3)"]


def test_the_copy_at_a_fixed_place_in_its_kind_is_an_option_of_its_own(tmp_path):
    assert keys(start(tmp_path, f"{TAKE}, {{if: 'Fruit[3] == f', then: gain 1 gold}}")) == ["Fig", "Fig (2)", "Melon"]


def test_copies_differ_if_a_step_takes_the_first_of_them_while_a_name_holds_one(tmp_path):
    game = start(tmp_path, "{choose: f, from: stall}, move Fig from stall to crate, require f in stall")
    assert keys(game) == ["Fig", "Fig (2)", "Melon"]  # These are the second and the third.
