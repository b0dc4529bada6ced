"""Liar's Dice against OpenSpiel's `liars_dice`, through the public API alone."""

import random

import pytest

import tablerules

pyspiel = pytest.importorskip("pyspiel")


def legal_moves(game):
    """Map each whole move, by OpenSpiel's name for it, to the option keys that make it."""
    moves = {}
    for action in game.options():
        if action.key == "call":
            moves["Liar"] = ["call"]
            continue
        bidding = game.copy()
        bidding.choose(action)
        for quantity in bidding.options():
            naming = bidding.copy()
            naming.choose(quantity)
            assert naming.options(), f"a bid on {quantity} dice can't be finished"
            for face in naming.options():
                moves[f"{quantity.key}-{face.key}"] = [action.key, quantity.key, face.key]
    return moves


@pytest.mark.parametrize(
    ("settings", "parameters", "games"),
    [
        pytest.param({}, {}, 300, id="default"),
        pytest.param({"dice_each": 3}, {"numdice": 3}, 30, id="more-dice"),
        pytest.param({"sides": 4}, {"dice_sides": 4}, 30, id="fewer-sides"),
    ],
)
def test_random_games_match_openspiel(settings, parameters, games):
    rules = tablerules.load("liars-dice", settings=settings)
    reference = pyspiel.load_game("liars_dice", parameters)
    seats = (1, 2)
    for seed in range(games):
        game = rules.start(players=2, seed=seed)
        state = reference.new_initial_state()
        for seat in seats:
            for die in game.view(seat)["seats"][str(seat)]["dice"]:
                state.apply_action(die - 1)

        picker = random.Random(seed)
        while not state.is_terminal():
            assert game.player == state.current_player() + 1, f"seed {seed}"
            ours = legal_moves(game)
            theirs = {state.action_to_string(action): action for action in state.legal_actions()}
            assert ours.keys() == theirs.keys(), f"seed {seed}"
            # Uniform picks would end most games on the very highest bids, which are nearly always lies.
            call = "Liar" in theirs and picker.random() < 0.3
            move = "Liar" if call else picker.choice(list(theirs))
            state.apply_action(theirs[move])
            for key in ours[move]:
                game.choose(key)

        assert game.over, f"seed {seed}"
        assert [game.result.scores[seat] for seat in seats] == state.returns(), f"seed {seed}"
        assert game.result.winners == (state.returns().index(1) + 1,), f"seed {seed}"
