"""Steps in combinations that the shipped games don't use."""

import pytest

from tablerules import RulesetError
from tests.support import load_text

TABLE = """
resources: {gold: {start: 2}}
components:
  Card:
    fields: {rank: int}
    starts_in: deck
    items: [{id: one, rank: 1}, {id: three, rank: 3}, {id: two, rank: 2}]
table:
  deck: {holds: Card, seen_by: nobody}
  row: {holds: Card, seen_by: everyone}
  spot: {type: Card}
each_player:
  hand: {holds: Card, seen_by: owner}
"""


@pytest.fixture
def turn(tmp_path):
    def start(*steps, more="", table=TABLE):
        text = "".join(f"      - {step}\n" for step in steps)
        return load_text(tmp_path, f"{table}{more}\nphases:\n  play:\n    turns: [seat(1)]\n    do:\n{text}").start(
            3, 1
        )

    return start


def keys(game):
    return [option.key for option in game.options()]


def code_of(start, *steps, **options):
    with pytest.raises(RulesetError) as caught:
        start(*steps, **options)
    return [found.code for found in caught.value.diagnostics if found.severity == "error"]


def test_a_walk_round_the_table_does_not_follow_its_changing_start(turn):
    game = turn("let p = me", "{for: q in clockwise(p), do: [set p = q, {say: '{q.seat}'}]}")
    assert game.log(1) == ["1", "2", "3"]


def test_a_let_that_starts_as_none_has_its_type_throughout_a_loop(turn):
    loop = "{for: c in Card, do: {if: best == none or c.rank > best.rank, then: set best = c}}"
    assert turn("let best = none", loop, "say: '{best.rank}'").log(1) == ["3"]


def test_a_let_that_starts_empty_has_its_type_throughout_a_loop(turn):
    loop = "{for: c in Card, do: [{say: '{sum(x.rank for x in seen)}'}, add c to seen]}"
    assert turn("let seen = []", loop).log(1) == ["0", "1", "4"]


def test_a_let_that_starts_as_none_cannot_smuggle_a_number_into_a_card(turn):
    loop = "{repeat: 2, do: [{if: x != none, then: set spot = x}, set x = 1000000]}"
    assert code_of(turn, "let x = none", loop) == ["wrong-type"]


def test_a_mistake_in_a_procedure_is_reported_when_its_loop_is_checked_again(turn):
    loop = "{for: c in Card, do: [wrong, set best = c]}"
    assert code_of(turn, "let best = none", loop, more="procedures: {wrong: set spot = 5}") == ["wrong-type"]


def test_the_player_who_was_paid_is_the_one_who_gained(turn):
    more = "triggers: {glad: {on: gained(amount), do: {say: '{me} is glad'}}}"
    game = turn("pay 1 gold to first(least(p in others(me) by p.gold))", more=more)
    assert game.log(1) == ["Seat 1 pays 1 gold to Seat 2", "Seat 2 is glad"]


def test_losing_any_of_no_kinds_loses_nothing(turn):
    assert turn("lose 2 gold", "lose any 1 of kinds(me.resources)").over


def test_a_negative_at_least_allows_no_extra_picks(turn):
    game = turn("{choose: picks, from: 1..5, at_least: me.gold - 3, up_to: 1}")
    game.choose("4")
    assert game.over


def test_otherwise_runs_when_no_run_of_picks_can_be_finished(turn):
    game = turn("{choose: picks, from: 1..3, exactly: 2, otherwise: {say: none}}", "require sum(picks) < 3")
    assert game.log(1) == ["none"]


def test_this_is_one_copy_and_not_any_of_them(turn):
    table = """
components:
  Bell:
    owner: seat(1)
    items: [{name: Bell, count: 2, triggers: [{on: rung(bell), when: bell == this, do: {say: ding}}]}]
"""
    assert turn("{for: bell in Bell, do: announce rung(bell)}", table=table).log(1) == ["ding", "ding"]


def test_an_item_of_a_constant_list_is_one_copy_and_not_any_of_them(turn):
    counts = "{count(b in Bell where b == first(Bell))} {count(b in Bell where b == Bell[1])}"
    assert turn(f"say: '{counts}'", table="components: {Bell: {items: [{name: Ding, count: 2}]}}").log(1) == ["1 1"]


def test_rolling_none_into_a_variable_is_an_error(turn):
    assert code_of(turn, "roll spot from [top(row)]", "say: '{spot.rank}'") == ["none-used"]


def test_a_variable_needs_a_resource_to_start_as(turn):
    assert code_of(turn, "say: '{kind}'", table="table: {kind: {type: Resource}}") == ["unknown-type"]


def test_a_loop_that_shuffles_stops_the_look_ahead(turn):
    more = "procedures: {mix: {while: top(row) != one, do: shuffle row}}"
    for loop in ("{while: top(row) != one, do: shuffle row}", "mix"):
        game = turn("move Card to row", "{choose: n, from: 1..2}", "require n == 2", loop, "require n > 0", more=more)
        assert keys(game) == ["2"]


def test_showing_ones_own_card_does_not_stop_the_look_ahead(turn):
    game = turn("draw 3 from deck to me.hand", "{choose: c, from: me.hand}", "reveal c", "require c.rank > 2")
    assert keys(game) == ["three"]


def test_steps_that_are_written_out_twice_cannot_nest_without_limit(turn):
    assert code_of(turn, "{try: require false, otherwise: " * 12 + "stop" + "}" * 12) == ["too-large"]


def test_a_together_cannot_pass_a_zone_on(tmp_path):
    text = TABLE + "phases: {play: {together: {choose: pile, from: [deck, row]}, then: shuffle pile}}"
    assert code_of(load_text, tmp_path, text) == ["wrong-type"]


def test_a_trigger_on_the_end_of_a_phase_can_end_it(tmp_path):
    text = """
    triggers: {last: {on: end of play, do: [{say: over}, {if: round == 2, then: end play}]}}
    phases: {play: {repeat: forever, do: {say: pass}}}
    """
    assert load_text(tmp_path, text).start(2, 1).log(1) == ["Round 1", "pass", "over", "Round 2", "pass", "over"]
