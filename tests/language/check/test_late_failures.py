"""A card laid face down is still known to its player; and where a step can fail too late, `validate` says so."""

import pytest

from tablerules.engine.rules import program_of
from tests.support import load_text

TABLE = """
resources:
  gold: {start: 2}
components:
  Spell:
    fields: {mana: int}
    starts_in: seat(1).book
    items: [{name: Spark, mana: 1}, {name: Storm, mana: 4}]
table:
  veil: {holds: Spell, seen_by: nobody}
  altar: {holds: Spell, seen_by: everyone}
  pot: {type: amount}
each_player:
  book: {holds: Spell, seen_by: owner}
procedures:
  cast(spell): pay spell.mana * gold
  fine: pay 3 gold
actions:
  bribe: {cost: 1 gold}
phases:
  play:
    turns: players
    do:
      - {choose: s, from: me.book}
"""
ROLL, ASK = "roll die from 1..6", "{as: after(me), do: {may: Object, do: gain 1 gold}}"


def load(tmp_path, steps):
    return load_text(tmp_path, TABLE + "".join(f"      - {step}\n" for step in steps))


def warned(rules):
    """The steps, counted from 1."""
    late = (each for each in program_of(rules).warnings if each.code == "late-failure")
    return [each.position.line - TABLE.count("\n") + 1 for each in late]


@pytest.mark.parametrize(
    "steps",
    [
        ["move s to veil", "pay s.mana * gold"],
        ["move s to after(me).book", "cast(s)"],
        ["let both = [s]", "move both to veil", "pay sum(x.mana for x in both) * gold"],
        ["move s to veil", "move s to altar", "pay top(altar).mana * gold"],
        ["move s to veil", "{choose: n, from: 1..2}", "pay n * s.mana * gold"],
    ],
)
def test_a_spell_that_cannot_be_paid_for_is_not_offered(tmp_path, steps):
    rules = load(tmp_path, steps)
    assert ([option.key for option in rules.start(2, 1).options()], warned(rules)) == (["Spark"], [])


@pytest.mark.parametrize("price", ["top(veil).mana", "sum(x.mana for x in veil)"])
def test_nor_if_it_is_read_where_it_lies(tmp_path, price):
    rules = load(tmp_path, ["move s to veil", f"pay {price} * gold"])
    assert [option.key for option in rules.start(2, 1).options()] == ["Spark"]


@pytest.mark.parametrize(
    "steps",
    [
        [ROLL, "{if: die == 1, then: pay 3 gold}"],
        ["{if: s.mana == 1, then: shuffle veil}", "pay 3 gold"],
        ["{repeat: 2, do: [pay 1 gold, shuffle veil]}"],
        [ROLL, "bribe"],
        [ROLL, "{choose: some, from: me.book, exactly: die}"],
        [ROLL, "move Spark from me.book to altar"],
        [ROLL, "{choose: n, from: 1..3}", "require n > die"],
        [ROLL, "{may: Gamble, cost: 1 gold}", "pay 1 gold"],
        [ASK, "pay 3 gold"],
        ["require Storm in after(me).book"],
        ["{if: Storm in veil, then: gain 1 gold}", "pay 3 gold"],
        ["move Storm to altar", "pay 3 gold"],
        ["move s to veil", "{choose: n, from: 1..2}", "move s to altar", "pay n * gold"],
    ],
)
def test_a_step_that_can_fail_too_late_gets_a_warning(tmp_path, steps):
    assert warned(load(tmp_path, steps)) == [len(steps)]


def test_so_does_one_in_a_procedure(tmp_path):
    (warning,) = (each for each in program_of(load(tmp_path, [ASK, "fine"])).warnings if each.code == "late-failure")
    assert TABLE.split("\n")[warning.position.line] == "  fine: pay 3 gold"
    assert "another player's decision" in warning.message


@pytest.mark.parametrize(
    "steps",
    [
        ["pay 1 gold", ROLL],
        [ROLL, "{if: can_pay(die * gold), then: pay die * gold}"],
        [ROLL, "{if: me.gold < 3, then: stop}", "fine"],
        [ROLL, "{may: Pay, do: pay die * gold}"],
        [ROLL, "{choose: n, from: 0..3, where: n <= me.gold}", "pay n * gold"],
        [f"{{try: [{ROLL}, fine], otherwise: stop}}"],
        [ROLL, "{choose: part, from: me.resources, exactly: count(me.resources) / 2}", "pay part"],
        [ASK, "gain pot from pot"],
        [f"{{if: s.mana == 1, then: [{ROLL}, end turn]}}", "fine"],
    ],
)
def test_one_that_is_seen_to_gets_none(tmp_path, steps):
    assert warned(load(tmp_path, steps)) == []
