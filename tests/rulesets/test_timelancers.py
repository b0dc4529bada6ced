"""Random playouts of Timelancers, from positions near the end, reach each way in which the game can end."""

import pytest

from tablerules.engine.bulk.batch import Runner
from tablerules.engine.loading import load_rules
from tablerules.engine.position_editor import PositionEditor
from tablerules.language.check.snippets import Snippets
from tablerules.source.tree import Position, Scalar

PLAYOUTS = 40

# In the time machine, with the price of revising Waterloo.
READY_TO_REVISE = {
    "seat(1).tile": "none",
    "seat(1).space": "repeat_modern",
    "seat(1).gem": "2",
    "seat(1).camera": "1",
    "seat(1).communicator": "1",
}
# The Archivists lack only a revised Military event, and would have one if Normandy rotated.
ONE_GOAL_SHORT = {
    "seat(1).faction_card": "[archivists]",
    "seat(2).faction_card": "[wardens]",
    "seat(1).machine[revise_ancient]": "[great_pyramid]",
    "seat(1).machine[repeat_ancient]": "[parthenon]",
    "seat(1).machine[revise_middle_ages]": "[justinian]",
    "seat(1).machine[repeat_middle_ages]": "[algebra]",
    "seat(1).machine[reserve_space]": "[normandy]",
    "great_pyramid.revised": "true",
    "parthenon.revised": "true",
    "rows[military]": "[marathon, hastings, waterloo]",
    "next_enforcement": "[flip_studio]",
    "seat(1).gem": "0",
    "round": "200",
}
# A ninth event, a revised Military one, would meet the Archivists' advanced goals. Round 200 is the last allowed.
EIGHT_EVENTS = {
    "seat(1).faction_card": "[archivists]",
    "seat(1).machine[revise_ancient]": "[great_pyramid]",
    "seat(1).machine[repeat_ancient]": "[parthenon]",
    "seat(1).machine[revise_middle_ages]": "[colosseum]",
    "seat(1).machine[repeat_middle_ages]": "[justinian]",
    "seat(1).machine[revise_modern]": "[tours]",
    "seat(1).machine[repeat_modern]": "[algebra]",
    "seat(1).machine[rotate_space]": "[althing]",
    "seat(1).machine[flip_space]": "[liber_abaci]",
    "great_pyramid.revised": "true",
    "parthenon.revised": "true",
    "colosseum.revised": "true",
    "tours.revised": "true",
    "rows[military]": "[marathon, hastings, waterloo]",
    "round": "200",
} | READY_TO_REVISE
WITH_A_RIVAL = EIGHT_EVENTS | {"seat(2).faction_card": "[wardens]", "next_enforcement": "[flip_studio]"}


def leaf(text):
    return Scalar(text, Position(__file__))


def play_out(position, variant=None, setting=None):
    """A few of the playouts that ended before the round limit, and how many met the limit."""
    snippets = Snippets()
    given = [snippets.assignment(leaf(place), leaf(value)) for place, value in position.items()]
    rules = load_rules(
        "timelancers", [variant] if variant else [], {setting: True} if setting else {}, snippets=snippets
    )
    players = rules.players[0]
    editor = PositionEditor(rules, players, seed=1)
    for handle in given:
        editor.assign(handle)
    origin = editor.start(leaf("player_turns"), None, None)
    runner = Runner(rules)
    outcomes = runner.play(players, 1, 1, PLAYOUTS, checking=True, origin=origin)
    assert [outcome.error for outcome in outcomes if outcome.error] == []
    finished = [outcome.number for outcome in outcomes if outcome.status == "finished"]
    return [runner.retrace(players, 1, number, origin)[0] for number in finished[:3]], PLAYOUTS - len(finished)


def finisher_of_goals(game):
    """Who was acting when seat 1 met its fourth goal: a seat's name, the Enforcer's, or None."""
    actor = None
    for line in game.log(None):
        if line.startswith("The Enforcer acts"):
            actor = "The Enforcer"
        elif ": Time machine: " in line:
            actor = line.partition(":")[0]
        elif line.startswith("Seat 1 has met all four goals"):
            return actor
    return None


@pytest.mark.parametrize(
    ("position", "variant", "actor"),
    [
        pytest.param(ONE_GOAL_SHORT | READY_TO_REVISE, None, "Seat 1", id="own move"),
        pytest.param(
            ONE_GOAL_SHORT
            | {"seat(1).tile": "tailor", "seat(2).gem": "9", "seat(2).camera": "1", "seat(2).communicator": "1"},
            None,
            "Seat 2",
            id="another player's ripple",
        ),
        pytest.param(
            ONE_GOAL_SHORT | {"seat(1).tile": "tailor", "next_enforcement": "[raid_archives]"},
            None,
            "The Enforcer",
            id="the Enforcer's ripple",
        ),
        pytest.param(WITH_A_RIVAL, "advanced", "Seat 1", id="advanced"),
        pytest.param(EIGHT_EVENTS, "solo", "Seat 1", id="solo"),
    ],
)
def test_a_fourth_goal_ends_the_game(position, variant, actor):
    games, _ = play_out(position, variant)
    assert actor in [finisher_of_goals(game) for game in games]
    assert all(game.result.categories[1]["faction_goals"] == 8 for game in games)


def test_the_round_limit_ends_a_game_that_nobody_finishes():
    assert play_out({"round": "200"}) == ([], PLAYOUTS)


def test_a_full_machine_ends_the_game_if_the_setting_says_so():
    position = WITH_A_RIVAL | {"seat(1).faction_card": "[reformers]"}
    games, _ = play_out(position, setting="end_at_nine_events")
    assert games
    assert [finisher_of_goals(game) for game in games] == [None] * len(games)


def test_the_solo_game_ends_when_the_events_run_out():
    position = {"enforcer_pile": "Event - [marathon]", "next_enforcement": "[raid_archives]"}
    games, capped = play_out(position, "solo")
    assert capped == 0
    assert all(game.result.rounds == 1 and game.result.winners == () for game in games)
