"""Questions and options keep a secret as `say` does, even where its value is a component that everyone knows."""

import pytest

from tablerules.engine.rules import program_of
from tests.support import load_text

TABLE = """
players: {min: 3, max: 3}
resources: {gold: {start: 2}}
components:
  Port: {items: [{name: Oslo}, {name: Riga}]}
  Chart:
    fields: {port: Port}
    starts_in: deck
    items: [{name: Old, port: Oslo}, {name: New, port: Riga}]
  Ship:
    starts_in: dock
    items: [{name: Gull}, {name: Tern}]
table:
  deck: {holds: Chart, seen_by: nobody}
  dock: {holds: Ship, seen_by: everyone}
each_player:
  hand: {holds: Chart, seen_by: owner}
  fleet: {holds: Ship, seen_by: owner}
  goal: {type: Port, seen_by: owner}
  route: {type: list of Port, seen_by: owner}
  flagship: {type: optional Ship, seen_by: owner}
definitions:
  their_goal: seat(2).goal
actions:
  chase(port): {text: "Chase to {port}", do: []}
setup:
  - shuffle deck
  - as: seat(2)
    do:
      seen_by: me
      do: [roll me.goal from Port, "set me.route = [me.goal]", roll me.flagship from Ship]
  - draw 1 from deck to seat(2).hand
phases:
  play:
    turns: [seat(1)]
    do:
"""
SECRETS = ["seat(2).goal", "their_goal", "seat(2).route", "seat(2).flagship", "top(seat(2).hand).port"]
WORDINGS = {
    "a question": "{choose: n, from: 1..2, text: 'How far from {SECRET}?'}",
    "a label": "{choose: n, from: 1..2, label: '{n} days from {SECRET}'}",
    "a may": "{may: 'Sail for {SECRET}', do: []}",
    "an action": "{one_of: [{text: 'Sail for {SECRET}', do: []}, {text: Stay, do: []}]}",
    "a way out": "{choose: ns, from: 1..2, up_to: 1, done: 'Leave for {SECRET}'}",
    "an offer": "{offer: 1 gold, to: seat(3), text: 'gold for news of {SECRET}'}",
    "a name": "let it = SECRET, {may: 'Sail for {it}', do: []}",
}
NAMES = ("Oslo", "Riga", "Gull", "Tern")


def rules_with(folder, steps):
    return load_text(folder, f"{TABLE}      [{steps}]\n")


def words_for_the_chooser(game):
    seat = game.player
    words = [game.view(seat)["prompt"], *(f"{option.key} {option.label}" for option in game.options())]
    game.choose(game.options()[0])
    return " ".join(words + game.log(seat))


@pytest.mark.parametrize("wording", WORDINGS)
def test_no_secret_is_named_in(tmp_path, wording):
    steps = ", ".join(f"{{name: part, do: [{WORDINGS[wording].replace('SECRET', secret)}]}}" for secret in SECRETS)
    game = rules_with(tmp_path, steps).start(3, 1)
    while not game.over:
        words = words_for_the_chooser(game)
        assert not [name for name in NAMES if name in words], words


def test_an_argument_of_an_action_is_not_named(tmp_path):
    game = rules_with(tmp_path, "{one_of: ['chase(seat(2).goal)']}").start(3, 1)
    assert [option.label for option in game.options()] == ["Chase to a Port"]


@pytest.mark.parametrize("before", ["reveal seat(2).goal to me", "{if: me.gold > 0, then: reveal seat(2).goal}"])
def test_what_the_chooser_has_been_shown_is_named(tmp_path, before):
    goal = rules_with(tmp_path, "{may: Wait, do: []}").start(3, 1).view(2)["seats"]["2"]["goal"]
    game = rules_with(tmp_path, f"{before}, {{choose: port, from: '[seat(2).goal]', text: '{{their_goal}}'}}").start(
        3, 1
    )
    assert [game.view(1)["prompt"], *map(str, game.options())] == [goal, goal]


@pytest.mark.parametrize(("openly", "codes"), [("false", ["hidden-dependency"]), ("true", [])])
def test_the_items_of_a_secret_list_are_named_only_if_that_is_meant(tmp_path, openly, codes):
    rules = rules_with(tmp_path, f"{{choose: port, from: seat(2).route, openly: {openly}}}")
    assert [each.code for each in program_of(rules).warnings if each.code != "unused-name"] == codes
    assert (rules.start(3, 1).options()[0].label in NAMES) == (not codes)


def test_a_known_card_that_another_has_picked_is_not_named_in_a_question(tmp_path):
    asked = "{as: seat(3), do: {may: 'Board {ship}', do: []}}"
    game = rules_with(tmp_path, f"move dock to me.fleet, {{choose: ship, from: me.fleet}}, {asked}").start(3, 1)
    game.choose("Tern")
    assert game.view(3)["prompt"] == "Board a Ship?"


def test_a_secret_pick_among_hidden_and_face_up_cards_is_not_named(tmp_path):
    steps = "move Gull to me.fleet, {choose: ship, from: me.fleet + dock, secret: true}, {say: 'It is {ship}'}"
    game = rules_with(tmp_path, steps).start(3, 1)
    game.choose("Tern")
    assert (game.log(1)[-1], game.log(3)[-1]) == ("It is Tern", "It is a Ship")


def test_a_player_whom_a_secret_singles_out_reads_their_own_things(tmp_path):
    asked = "{choose: chart, from: me.hand, text: 'To {me.goal}'}"
    game = rules_with(tmp_path, f"{{as: owner(Old) otherwise owner(New) otherwise me, do: {asked}}}").start(3, 1)
    own = game.view(2)["seats"]["2"]
    assert (game.view(2)["prompt"], [*map(str, game.options())]) == (f"To {own['goal']}", own["hand"]["cards"])


def test_a_pick_from_ones_own_secret_is_not_named_for_lying_face_up(tmp_path):
    steps = "{as: seat(2), do: [{choose: ship, from: '[me.flagship]'}, {say: 'It is {ship}'}]}"
    game = rules_with(tmp_path, steps).start(3, 1)
    game.choose(game.options()[0])
    assert game.log(2)[-1][-4:] in NAMES and game.log(3)[-1] == "It is something secret"
