"""Gambles, simultaneous picks, shared endings and idle decisions, as `greedy` and `search` meet them."""

from collections import Counter

import pytest

from tablerules.engine.bots import Bot, bot_option
from tablerules.engine.bulk.batch import Runner
from tablerules.kernel import memory
from tests.support import load_text

GREEDY, SEARCH = Bot(memory.GREEDY), Bot(memory.SEARCH, 200)
POINTS = """
players: {min: 2, max: 2}
each_player: {points: {type: int}}
scoring: {categories: {points: me.points}}
"""


def first_moves(rules, bot, seeds, *choices):
    game = rules.start(2, 1)
    for choice in choices:
        game.choose(choice)
    return Counter(bot_option(game, bot, seed, game._host).key for seed in range(seeds))


@pytest.mark.parametrize("bot", [GREEDY, SEARCH])
@pytest.mark.parametrize("estimate", ["", "analysis: {estimate: total}\n"])
def test_a_simultaneous_pick_is_judged_by_its_then(tmp_path, bot, estimate):
    phases = """
phases:
  pick:
    until: round == 2
    together: [{choose: n, from: [0, 100]}]
    then: add n to me.points
"""
    outcomes = Runner(load_text(tmp_path, POINTS + phases + estimate)).play(2, 1, 1, 2, bots=[bot, bot])
    assert [outcome.scores for outcome in outcomes] == [{1: 200, 2: 200}] * 2


@pytest.mark.parametrize("bot", [GREEDY, SEARCH])
@pytest.mark.parametrize("how", ["together:", "turns: players\n    do:"])
def test_a_hider_has_no_favourite_door(tmp_path, bot, how):
    """All four doors are alike, so each is due a quarter of the time, and the seeker is right as often."""
    text = f"""
players: {{min: 2, max: 2}}
each_player: {{door: {{type: int, seen_by: owner}}}}
phases:
  pick:
    {how} [{{choose: picked, from: 1..4, secret: true}}, set me.door = picked]
scoring:
  categories:
    won: if (seat(1).door == seat(2).door) == (me == seat(2)) then 1 else 0
"""
    rules = load_text(tmp_path, text)
    game = rules.start(2, 1)
    doors = Counter(bot_option(game, bot, seed).key for seed in range(400))
    assert all(70 <= doors[door] <= 130 for door in "1234")


@pytest.mark.parametrize("bot", [GREEDY, SEARCH])
def test_partners_avoid_a_loss_for_all(tmp_path, bot):
    text = """
players: {min: 2, max: 2}
table: {fuse: {type: int}, lost: {type: bool}}
actions:
  wait: {do: add 1 to fuse}
  cut: {do: [set lost = true, end game]}
phases: {play: {until: fuse >= 4, turns: players, do: [one_of: [cut, wait]]}}
scoring: {categories: {none_at_all: 0}, out_if: lost, team: everyone}
"""
    assert first_moves(load_text(tmp_path, text), bot, 10) == {"wait": 10}


GAMBLE = """
components:
  Card:
    fields: {rank: int}
    starts_in: deck
    items: [{name: Blank, rank: 0, count: 5}, {name: Prize, rank: 6}]
table: {deck: {holds: Card, seen_by: nobody}, shown: {holds: Card, seen_by: everyone}}
setup: [shuffle deck]
actions:
  sure: {do: add %d to me.points}
  gamble: {do: [%s]}
phases:
  play: {until: round == 2, turns: players, do: [one_of: [sure, gamble]]}
"""
WORTH_ONE = {
    "a roll": "roll die from 1..6, {if: die == 6, then: add 6 to me.points}",
    "a draw": "draw 1 from deck to shown, add top(shown).rank to me.points",
    "a hidden card": "add top(deck).rank to me.points",
    "a roll before a choice": "roll die from 1..6, {choose: k, from: [0, 6]}, {if: die == 6, then: add k to me.points}",
    "a guess": "{choose: guess, from: 1..6}, roll die from 1..6, {if: die == guess, then: add 6 to me.points}",
}


@pytest.mark.parametrize("steps", WORTH_ONE.values(), ids=WORTH_ONE)
def test_greedy_is_not_hopeful_about_a_gamble(tmp_path, steps):
    """Each gamble is worth 1 point. By one sample, it would seem worth 6 in one game of six, or for a guess in all."""
    assert first_moves(load_text(tmp_path, POINTS + GAMBLE % (4, steps)), GREEDY, 40)["gamble"] <= 1


def test_greedy_takes_a_good_gamble_though_it_mostly_fails(tmp_path):
    steps = "roll die from 1..3, {if: die == 3, then: add 30 to me.points}"
    assert first_moves(load_text(tmp_path, POINTS + GAMBLE % (2, steps)), GREEDY, 40)["gamble"] >= 35


def test_greedy_stops_pushing_its_luck(tmp_path):
    """With 60 at stake, a roll loses 10 on average and gains 10/3. To see the roll after it would make it look free."""
    text = """
table: {stake: {type: int, start: 60}}
actions:
  push: {do: [roll die from 1..6, {if: die <= 2, then: [set stake = 60, end turn], else: add die to stake}]}
phases:
  play: {until: round == 2, turns: players, do: [any_of: [push], add stake to me.points]}
"""
    assert first_moves(load_text(tmp_path, POINTS + text), GREEDY, 30)["done"] >= 28


PLACEBOS = {
    "a number": "{choose: lucky, from: 1..5}",
    "a variable that nothing reads": "{do: [{choose: lucky, from: 1..5}, set me.charm = lucky, say: '{me.charm}']}",
    "words": "{one_of: [{name: hum, do: []}, {name: whistle, do: {say: Tweet}}]}",
    "a rival's": "{as: after(me), do: {may: Sigh, do: []}}",
    "several": "{choose: luckies, from: 1..5, up_to: 3}",
}


@pytest.mark.parametrize("placebo", PLACEBOS.values(), ids=PLACEBOS)
def test_a_decision_that_changes_nothing_changes_no_game(tmp_path, placebo):
    text = """
players: {min: 2, max: 2}
each_player: {points: {type: int}, charm: {type: int}}
scoring: {categories: {points: me.points}}
phases:
  play:
    until: round == 2
    turns: players
    do: [{choose: a, from: 1..7}, %s, {choose: b, from: 1..7}, roll die from 1..3, add (a * b * die) %% 11 to me.points]
"""
    bots = [Bot(memory.GREEDY, 12), Bot(memory.SEARCH, 12)]
    games = []
    for name, step in (("plain", "say: Nothing"), ("placebo", placebo.replace("{do:", "{name: charm, do:", 1))):
        (tmp_path / name).mkdir()
        games.append(
            [game.scores for game in Runner(load_text(tmp_path / name, text % step)).play(2, 1, 1, 6, bots=bots)]
        )
    assert games[0] == games[1] and len({scores[1] for scores in games[0]}) > 1


def test_a_variable_that_scoring_reads_by_way_of_others_is_no_placebo(tmp_path):
    text = """
players: {min: 2, max: 2}
each_player: {seed: {type: int}, sprout: {type: bool}}
definitions: {grown: me.sprout}
procedures:
  grow(size): {if: size > 4, then: set me.sprout = true}
phases:
  play: {turns: players, do: [{choose: n, from: 1..5}, set me.seed = n, grow(me.seed)]}
scoring: {categories: {points: if grown then 1 else 0}}
"""
    assert first_moves(load_text(tmp_path, text), GREEDY, 10) == {"5": 10}


def test_partners_do_not_compete(tmp_path):
    """Helping gives the partner 3, and keeping gives oneself 2. A team ranks as its best player."""
    text = """
players: {min: 4, max: 4}
each_player: {points: {type: int}}
actions:
  keep: {do: add 2 to me.points}
  help: {do: add 3 to after(after(me)).points}
phases: {play: {until: round == 2, turns: players, do: [one_of: [keep, help]]}}
scoring: {categories: {points: me.points}, team: me.seat % 2}
"""
    game = load_text(tmp_path, text).start(4, 1)
    assert bot_option(game, GREEDY, host=game._host).key == "help"
