"""Faults that users of other game engines have met, each ruled out with a ruleset made to provoke it."""

import json

import pytest

import tablerules
from tests.support import load_text
from tests.toy_games import CARDS

HEAD = "format: 1\nname: Probe\nplayers: {min: 2, max: 3}\n"
SCORE = "scoring:\n  categories:\n    nothing_much: 0\n"
MARKED = """\
components:
  Card:
    starts_in: deck
    items:
      - {name: Plain, count: 3}
      - {name: Xyzzy, id: marked}
table:
  deck: {holds: Card, seen_by: nobody}
  bin: {holds: Card, seen_by: nobody}
each_player:
  hand: {holds: Card, seen_by: owner}
"""


def received(game, seat):
    """All that a front end could show to a seat."""
    options = [(option.key, option.label) for option in game.options()] if game.player == seat else []
    return json.dumps([game.view(seat), game.log(seat), options])


def keys(game):
    return [option.key for option in game.options()]


def test_a_marked_card_reaches_no_other_seat(tmp_path):
    rules = load_text(
        tmp_path,
        f"""{HEAD}{MARKED}
setup:
  - shuffle deck
  - draw 4 from deck to seat(2).hand
actions:
  bury:
    text: Bury {{card}}
    for: card in me.hand
    do:
      - say: "{{me}} buries {{card}}"
      - move card to bin
phases:
  burial:
    turns: "[seat(2)]"
    do:
      - one_of: [bury]
  theft:
    turns: "[seat(1)]"
    do:
      - may: Look busy?
        do: []
      - may: Look busier?
        do: []
{SCORE}""",
    )
    game = rules.start(2, seed=1)
    assert "Xyzzy" in received(game, 2)
    seen = received(game, 1)
    game.choose("bury marked")
    seen += received(game, 1) + repr(game) + repr(game.options())
    with pytest.raises(tablerules.IllegalChoice) as refused:
        game.choose("no such option")
    game.choose("yes")
    seen += str(refused.value) + received(game, 1) + json.dumps(game.view(None))
    assert "Xyzzy" not in seen and "marked" not in seen


def test_an_error_does_not_name_a_hidden_card(tmp_path):
    rules = load_text(
        tmp_path,
        f"""{HEAD}{MARKED}  pocket: {{holds: Card, seen_by: nobody, capacity: 3}}
phases:
  overfill:
    turns: "[seat(1)]"
    do:
      - may: Overfill the pocket?
        do:
          - shuffle deck
          - move deck to seat(2).pocket
{SCORE}""",
    )
    for seed in range(8):
        with pytest.raises(tablerules.RulesetError) as error:
            rules.start(2, seed).choose("yes")
        assert "Xyzzy" not in str(error.value)


def test_no_counter_reveals_secret_activity(tmp_path):
    rules = load_text(
        tmp_path,
        f"""{HEAD}
each_player:
  stash: {{type: int, seen_by: owner}}
phases:
  scheme:
    turns: "[seat(2)]"
    do:
      - choose: effort
        from: 1..3
        secret: true
      - repeat: effort
        do: add 1 to me.stash
  guess:
    turns: "[seat(1)]"
    do:
      - roll die from 1..1000
      - say: "The die shows {{die}}"
      - choose: guess
        from: 1..3
{SCORE}""",
    )
    views = {1: set(), 2: set()}
    for effort in "123":
        game = rules.start(2, seed=5)
        game.choose(effort)
        for seat, seen in views.items():
            seen.add(received(game, seat))
    assert (len(views[1]), len(views[2])) == (1, 3)


def test_a_simultaneous_pick_stays_secret_until_all_have_chosen(tmp_path):
    rules = load_text(
        tmp_path,
        f"""{HEAD}
enums:
  Sign: [rock, paper, scissors]
each_player:
  shown: {{type: optional Sign}}
phases:
  throw:
    together:
      - choose: sign
        from: Sign
    then: set me.shown = sign
{SCORE}""",
    )
    pending, after = set(), set()
    for sign in ("rock", "paper", "scissors"):
        game = rules.start(2, seed=1)
        game.choose(sign)
        assert game.player == 2
        pending.add(received(game, 2))
        game.choose("rock")
        after.add(game.view(2)["seats"]["1"]["shown"])
    assert len(pending) == 1
    assert after == {"rock", "paper", "scissors"}


def test_interleaved_games_share_no_randomness(tmp_path):
    rules = load_text(tmp_path, CARDS)
    alone = rules.start(2, seed=1)
    while not alone.over:
        alone.choose("draw_card")
    games = [rules.start(2, seed) for seed in (1, 2, 1)]
    while not games[0].over:
        for game in games:
            game.choose("draw_card")
    assert games[0].view(1) == games[2].view(1) == alone.view(1) != games[1].view(1)


def test_a_copy_made_in_mid_choice_shares_nothing(tmp_path):
    rules = load_text(
        tmp_path,
        f"""{HEAD}
each_player:
  kept: {{type: list of int}}
phases:
  pick:
    turns: "[seat(1)]"
    do:
      - choose: numbers
        from: 1..4
        exactly: 2
      - set me.kept = numbers
{SCORE}""",
    )
    game = rules.start(2, seed=1)
    game.choose("1")
    before = received(game, 1)
    copy = game.copy()
    copy.choose("2")
    assert received(game, 1) == before
    game.choose("4")
    assert (game.view(1)["seats"]["1"]["kept"], copy.view(1)["seats"]["1"]["kept"]) == ([1, 4], [1, 2])


@pytest.mark.parametrize(("draw", "offered"), [("draw 2", True), ("draw exactly 2", False)])
def test_a_short_deck_strands_no_half_action(tmp_path, draw, offered):
    rules = load_text(
        tmp_path,
        f"""{HEAD}
resources:
  gold: {{start: 1}}
components:
  Card:
    starts_in: deck
    items: [{{name: Last}}]
table:
  deck: {{holds: Card, seen_by: nobody, refill_from: [discards]}}
  discards: {{holds: Card, seen_by: everyone}}
each_player:
  hand: {{holds: Card, seen_by: owner}}
actions:
  buy:
    do:
      - pay 1 gold
      - {draw} from deck to me.hand
  wait: {{do: []}}
phases:
  shop:
    turns: players
    do:
      - one_of: [buy, wait]
{SCORE}""",
    )
    game = rules.start(2, seed=1)
    assert ("buy" in keys(game)) == offered
    game.choose("buy" if offered else "wait")
    mine = game.view(1)["seats"]["1"]
    assert (mine["resources"]["gold"], mine["hand"]["cards"]) == ((0, ["Last"]) if offered else (1, []))
    assert game.player == 2


@pytest.mark.parametrize("ending", ["end first_half", "[end first_half, end turn]"])
def test_nobody_is_skipped_when_a_turn_and_its_phase_end_together(tmp_path, ending):
    rules = load_text(
        tmp_path,
        f"""{HEAD}
phases:
  first_half:
    turns: players
    do:
      - may: End it?
        do: {ending}
  second_half:
    turns: players
    do:
      - may: Wave?
        do: []
{SCORE}""",
    )
    game = rules.start(3, seed=1)
    deciders = []
    while not game.over:
        deciders.append(game.player)
        game.choose("yes")
    assert deciders == [1, 1, 2, 3]


def test_a_trigger_that_feeds_itself_is_a_located_error(tmp_path):
    text = f"""{HEAD}
resources:
  gold: {{start: 0}}
triggers:
  greed:
    on: gained(loot)
    do: gain 1 gold
phases:
  income:
    each_player: gain 1 gold
{SCORE}"""
    with pytest.raises(tablerules.RulesetError, match="77") as error:
        load_text(tmp_path, text).start(2, seed=77)
    assert text.splitlines()[error.value.diagnostics[0].position.line - 1].strip() in (
        "do: gain 1 gold",
        "on: gained(loot)",
        "greed:",
    )


def test_two_phases_that_end_on_entry_reach_the_cap(tmp_path):
    rules = load_text(
        tmp_path,
        f"""{HEAD}
round_cap: 50
phases:
  cycle:
    repeat: forever
    phases:
      ping: {{do: end ping}}
      pong: {{do: end pong}}
{SCORE}""",
    )
    game = rules.start(2, seed=1)
    assert game.over and game.result.capped


def test_an_inner_cycle_of_phases_is_a_located_error(tmp_path):
    rules = load_text(
        tmp_path,
        f"""{HEAD}
phases:
  outer:
    phases:
      cycle:
        repeat: forever
        phases:
          ping: {{do: end ping}}
          pong: {{do: end pong}}
{SCORE}""",
    )
    with pytest.raises(tablerules.RulesetError) as error:
        rules.start(2, seed=1)
    assert 8 <= error.value.diagnostics[0].position.line <= 12


FULL_BOARD = f"""{HEAD}
components:
  Cell:
    board: {{shape: grid, rows: 1, columns: 2}}
table:
  taken: {{type: bool, per: Cell}}
phases:
  place:
    turns: players
    do:
      - choose: cell
        from: Cell
        where: not taken[cell]
        OTHERWISE
      - set taken[cell] = true
{SCORE}"""


def test_a_compulsory_choice_with_no_option_is_a_located_error(tmp_path):
    game = load_text(tmp_path, FULL_BOARD.replace("OTHERWISE", "")).start(3, seed=1)
    game.choose("r1c1")
    before = received(game, 2)
    with pytest.raises(tablerules.RulesetError) as error:
        game.choose("r1c2")
    (found,) = error.value.diagnostics
    assert found.code == "dead-end"
    assert 14 <= found.position.line <= 16
    assert received(game, 2) == before


def test_a_choice_with_no_option_runs_its_otherwise(tmp_path):
    game = load_text(tmp_path, FULL_BOARD.replace("OTHERWISE", "otherwise: end game")).start(3, seed=1)
    game.choose("r1c1")
    game.choose("r1c2")
    assert game.over and not game.result.capped
