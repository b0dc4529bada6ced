"""Only what can be finished is offered, and the look-ahead never uses what the player can't know."""

from textwrap import dedent, indent

import pytest

from tablerules import RulesetError
from tablerules.engine.inspection import refusals
from tests.support import load_text

TABLE = """
resources:
  gold: {start: 2}
  wood: {start: 1}
components:
  Card:
    fields: {rank: int}
    starts_in: deck
    items: [{id: one, rank: 1}, {id: two, rank: 2}, {id: three, rank: 3}]
table:
  deck: {holds: Card, seen_by: nobody, top_seen_by: if face_up then everyone else nobody}
  row: {holds: Card, seen_by: everyone}
settings:
  face_up: {default: false}
each_player:
  hand: {holds: Card, seen_by: owner}
  score: {type: int}
phases:
  play:
    turns: players
    do:
"""


@pytest.fixture
def turn(tmp_path):
    def start(steps, more="", **settings):
        text = TABLE + indent(dedent(steps).strip("\n"), " " * 6) + "\n" + dedent(more)
        return load_text(tmp_path, text, settings=settings).start(2, 1)

    return start


def keys(game):
    return [option.key for option in game.options()]


def test_a_pick_is_offered_only_if_later_picks_can_meet_the_requirement(turn):
    game = turn("""
        - {choose: a, from: 1..4}
        - {choose: b, from: 1..4}
        - require a + b == 7
    """)
    assert keys(game) == ["3", "4"]
    assert [(each.key, each.reason) for each in refusals(game)] == [(n, "`a + b == 7` does not hold") for n in "12"]
    game.choose("3")
    assert keys(game) == ["4"]


def test_a_requirement_reaches_back_into_a_procedure(turn):
    game = turn("[earn, pay 4 gold]", "procedures: {earn: [{choose: n, from: 1..3}, gain n * gold]}")
    assert keys(game) == ["2", "3"]


def test_the_look_ahead_leaves_no_trace(turn):
    game = turn("[{choose: n, from: 1..3}, add n to me.score, pay n * gold]")
    seat = game.view(1)["seats"]["1"]
    assert (keys(game), seat["score"], seat["resources"]["gold"], game.log(1)) == (["1", "2"], 0, 2, [])


def test_it_stops_at_the_end_of_the_turn(turn):
    game = turn("[require me.seat == 1, {choose: n, from: 1..2}]")
    assert keys(game) == ["1", "2"]
    with pytest.raises(RulesetError, match="dead-end"):
        game.choose("1")


def test_it_stops_at_another_players_decision(turn):
    game = turn("[{choose: a, from: 1..2}, {as: after(me), do: {choose: b, from: 1..2}}, require a == 1]")
    assert keys(game) == ["1", "2"]


@pytest.mark.parametrize(("face_up", "offered"), [(False, ["1", "2", "3"]), (True, ["3"])])
def test_it_reads_the_top_card_only_if_that_is_face_up(turn, face_up, offered):
    assert keys(turn("[{choose: n, from: 1..3}, require top(deck).rank == n]", face_up=face_up)) == offered


def test_it_does_not_see_under_a_face_up_top(turn):
    steps = "[{choose: n, from: 1..3}, move top(deck) to row, require top(deck).rank == n]"
    assert keys(turn(steps, face_up=True)) == ["1", "2", "3"]


def test_a_secret_kept_in_a_name_stays_secret(turn):
    assert keys(turn("[let n = top(deck).rank, {choose: guess, from: 1..3}, require guess == n]")) == ["1", "2", "3"]


def test_it_uses_the_players_own_hand(turn):
    steps = "[draw 2 from deck to me.hand, {choose: n, from: 1..3}, require any(c in me.hand where c.rank == n)]"
    assert keys(turn(steps)) == ["2", "3"]


def test_a_failure_after_chance_runs_the_otherwise_and_undoes_nothing(turn):
    game = turn("""
        - try: [pay 1 gold, roll die from 1..1, require die == 2]
          otherwise: set me.score = 9
        - {choose: n, from: 1..2}
    """)
    seat = game.view(1)["seats"]["1"]
    assert (seat["score"], seat["resources"]["gold"]) == (9, 1)


def test_a_try_that_cannot_be_finished_is_not_begun(turn):
    game = turn("[{try: [pay 1 gold, pay 5 wood], otherwise: set me.score = 9}, {choose: n, from: 1..2}]")
    seat = game.view(1)["seats"]["1"]
    assert (seat["score"], seat["resources"]["gold"]) == (9, 2)


def test_an_endless_trade_back_and_forth_does_not_hang_it(turn):
    game = turn("""
        - {choose: n, from: 3..4}
        - any_of:
            - {name: buy, cost: 1 gold, do: gain 1 wood}
            - {name: sell, cost: 1 wood, do: gain 1 gold}
        - pay n * gold
    """)
    assert keys(game) == ["3"]


def test_only_the_ways_that_can_be_paid_are_offered(turn):
    game = turn("pay any 2 of [gold, wood]")
    assert keys(game) == ["2 gold", "1 gold + 1 wood"]


def test_done_is_offered_only_once_the_picks_suffice(turn):
    game = turn("[{choose: ns, from: 1..3, up_to: 2}, require sum(ns) >= 3]")
    assert keys(game) == ["1", "2", "3"]
    game.choose("3")
    assert keys(game) == ["1", "2", "done"]


def test_a_lone_no_is_asked_only_if_skipping_it_would_tell_a_secret(turn):
    game = turn("""
        - {may: Spend, cost: 9 gold}
        - {may: React, when: any(c in me.hand where c.rank == 1)}
    """)
    assert (game.view(1)["prompt"], keys(game)) == ("React?", ["no"])


@pytest.mark.parametrize(("picks", "last", "offered"), [(3, 1, ["1"]), (3, 2, ["2"]), (40, 2, ["2"])])
def test_a_way_is_found_whether_or_not_it_takes_the_last_option_each_time(turn, picks, last, offered):
    game = turn(f"""
        - {{choose: a, from: 1..2}}
        - repeat: {picks}
          do:
            - {{choose: b, from: {last}..2}}
            - require b == a and a == {last}
    """)
    assert keys(game) == offered
