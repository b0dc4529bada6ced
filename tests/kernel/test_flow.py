"""The order in which things happen: triggers, jumps, limits, and the random streams."""

import pytest

from tablerules import RulesetError
from tests.support import load_text


def said(game):
    return [line.removeprefix("* ") for line in game.log(None) if line.startswith("* ")]


def test_triggers_fire_by_priority_then_seat_from_the_active_player_and_depth_first(tmp_path):
    rules = load_text(
        tmp_path,
        """
        triggers:
          late: {on: rang, by: anyone, do: {say: "* late {me.seat}"}}
          own: {on: rang, do: [{say: "* own {me.seat}"}, announce echoed(7)]}
          early: {on: rang, by: anyone, priority: 1, when: me != actor, do: {say: "* early {me.seat}"}}
          echo: {on: echoed(n), do: {say: "* echo {n}"}}
        phases:
          play: {turns: [seat(2)], do: announce rang}
        """,
    )
    assert said(rules.start(3)) == ["early 3", "early 1", "late 2", "own 2", "echo 7", "late 3", "late 1"]


def test_an_items_abilities_work_only_for_its_owner_and_while_it_is_active(tmp_path):
    rules = load_text(
        tmp_path,
        """
        components:
          Mill:
            state: {broken: {type: bool}}
            active_while: not this.broken
            items:
              - id: mill
                modifiers: [{of: income, add: 2}]
                triggers: [{on: start of harvest, do: {say: "* mill of {me.seat}"}}]
        each_player:
          town: {holds: Mill, seen_by: everyone}
        definitions: {income: 1}
        setup: move mill to seat(2).town
        phases:
          harvest:
            until: round == 2
            do:
              - say: "* {p.income for p in players}"
              - set mill.broken = true
        """,
    )
    assert said(rules.start(2)) == ["mill of 2", "1, 3", "1, 1"]


def test_jumps_leave_nested_procedures(tmp_path):
    rules = load_text(
        tmp_path,
        """
        procedures:
          deep(n):
            - {if: n > 0, then: deep(n - 1)}
            - {if: round == 1, then: restart era}
            - {if: me.seat == 1, then: end turn}
            - end play
        phases:
          era:
            until: round >= 2
            phases:
              play: {turns: players, do: [{say: "* {round}: {me.seat}"}, deep(3), {say: "* never"}]}
              tidy: {do: [{say: "* tidy"}, stop, {say: "* never"}]}
        """,
    )
    assert said(rules.start(3)) == ["1: 1", "2: 1", "2: 2", "tidy"]


def test_for_walks_a_copy_and_let_keeps_one(tmp_path):
    rules = load_text(
        tmp_path,
        """
        table:
          numbers: {type: list of int, start: [1, 2]}
        phases:
          play:
            do:
              - let before = numbers
              - for: n in numbers
                do: add n * 10 to numbers
              - say: "* {before} and {numbers}"
        """,
    )
    assert said(rules.start()) == ["1, 2 and 1, 2, 10, 20"]


@pytest.mark.parametrize(("period", "uses"), [("turn", 4), ("era", 2), ("game", 1)])
def test_once_per(tmp_path, period, uses):
    rules = load_text(
        tmp_path,
        f"""
        each_player: {{uses: {{type: int}}}}
        actions:
          use: {{once_per: {period}, do: add 1 to me.uses}}
        phases:
          era: {{until: round == 2, turns: players + players, do: {{any_of: [use]}}}}
        scoring: {{categories: {{uses: me.uses}}}}
        """,
    )
    game = rules.start(2)
    while not game.over:
        game.choose("use")
    assert game.result.scores == {1: uses, 2: uses}


DEAL = """
components:
  Card:
    starts_in: deck
    items: [{CARDS}]
table:
  deck: {holds: Card, seen_by: everyone}
phases:
  play:
    do: [EXTRA, shuffle deck, roll die from 1..1000, {say: "* {die}"}]
"""


def test_another_roll_or_card_leaves_the_other_deals_alone(tmp_path):
    def deal(names, extra):
        text = DEAL.replace("{CARDS}", ", ".join(f"{{name: {name}}}" for name in names)).replace("EXTRA", extra)
        game = load_text(tmp_path, text).start(seed=5)
        return game.view(1)["table"]["deck"]["cards"], said(game)

    base, base_roll = deal("ABCDEFGHIJ", "let unused = 0")
    more, more_roll = deal("ABCZDEFGHIJ", "roll other from 1..6")
    assert base != sorted(base)
    assert ([name for name in more if name != "Z"], more_roll) == (base, base_roll)


def test_shuffles_and_rolls_are_even(tmp_path):
    """3,000 deals of three cards: each of the six orders is due 500 times, with a standard deviation of 20."""
    text = DEAL.replace("{CARDS}", "{name: A}, {name: B}, {name: C}").replace("EXTRA", "let unused = 0")
    rules = load_text(tmp_path, text)
    games = [rules.start(seed=seed) for seed in range(3000)]
    orders = ["".join(game.view(1)["table"]["deck"]["cards"]) for game in games]
    assert all(420 < orders.count(order) < 580 for order in ("ABC", "ACB", "BAC", "BCA", "CAB", "CBA"))
    assert 1400 < sum(int(said(game)[0]) <= 500 for game in games) < 1600


COPIES = """
components:
  Card: {starts_in: deck, items: [{name: Shield, count: 3}]}
table:
  deck: {holds: Card, seen_by: everyone}
  row: {holds: Card, seen_by: everyone}
  bin: {holds: Card, seen_by: everyone}
phases:
  play: {do: [draw 1 from deck to row, STEP]}
"""


def test_a_name_with_copies_moves_the_copy_in_the_named_zone(tmp_path):
    table = load_text(tmp_path, COPIES.replace("STEP", "move Shield from row to bin")).start().view(1)["table"]
    assert [table[zone]["count"] for zone in ("deck", "row", "bin")] == [2, 0, 1]


def test_a_name_with_copies_is_not_moved_from_wherever_the_first_lies(tmp_path):
    with pytest.raises(RulesetError, match="several copies of `Shield`"):
        load_text(tmp_path, COPIES.replace("STEP", "move Shield to bin"))


def test_a_value_in_a_text_is_shown_once_the_secrets_that_it_reads_are(tmp_path):
    rules = load_text(
        tmp_path,
        """
        each_player: {die: {type: int, seen_by: owner, start: me.seat}}
        phases:
          play:
            do:
              - reveal seat(1).die
              - say: "* {sum(p.die for p in players)}"
        """,
    )
    game = rules.start(2)
    assert [game.log(seat)[-1] for seat in (1, 2)] == ["* something secret", "* 3"]


def test_a_card_revealed_to_one_seat_is_known_to_it_alone(tmp_path):
    text = COPIES.replace("deck: {holds: Card, seen_by: everyone}", "deck: {holds: Card, seen_by: nobody}")
    game = load_text(tmp_path, text.replace("STEP", "reveal top(deck) to seat(2)")).start(2)
    assert [game.view(seat)["table"]["deck"]["cards"] for seat in (1, 2)] == [[], ["Shield"]]
    assert [game.log(seat)[-1] for seat in (1, 2)] == ["Revealed to Seat 2: a Card", "Revealed to Seat 2: Shield"]


def test_a_phase_is_over_by_the_time_the_next_is_considered(tmp_path):
    text = 'phases: {one: {do: []}, two: {when: not during(one), do: {say: "* two"}}}'
    assert said(load_text(tmp_path, text).start()) == ["two"]


@pytest.mark.parametrize(("plural", "words"), [("", "3 Cargos"), ("plural: cargo cards,", "3 cargo cards")])
def test_a_kind_may_give_its_plural(tmp_path, plural, words):
    rules = f"""
        components: {{Cargo: {{{plural} starts_in: deck, items: [{{name: Eels, count: 2}}, {{name: Reed}}]}}}}
        table: {{deck: {{holds: Cargo, seen_by: nobody}}, hold: {{holds: Cargo, seen_by: nobody}}}}
        phases: {{play: {{do: [shuffle deck, draw 3 from deck to hold]}}}}
        scoring: {{categories: {{x: 0}}}}"""
    assert f"{words} go from deck to hold" in load_text(tmp_path, rules).start(2, seed=1).log(1)
