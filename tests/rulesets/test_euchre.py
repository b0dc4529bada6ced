"""Euchre against OpenSpiel's, move for move. For all 1,200 games: `python -m tests.rulesets.test_euchre`."""

from itertools import product
from random import Random

import pyspiel
import pytest

import tablerules

SUITS = ("clubs", "diamonds", "hearts", "spades")
CARDS = [f"{rank} of {suit}" for rank in (9, 10, "Jack", "Queen", "King", "Ace") for suit in SUITS]
SETTINGS = list(product((True, False), repeat=2))


def twin(game, stick, lone):
    """OpenSpiel's state with the same dealer and deal. It deals a card at a time, starting with the dealer."""
    state = pyspiel.load_game("euchre", {"stick_the_dealer": stick, "allow_lone_defender": lone}).new_initial_state()
    table = game.view(1)["table"]
    dealer = int(table["dealer"].removeprefix("Seat ")) - 1
    seats = [(dealer + n) % 4 + 1 for n in range(4)]
    hands = [game.view(seat)["seats"][str(seat)]["hand"]["cards"] for seat in seats]
    state.apply_action(dealer)
    for card in [*(card for once_round in zip(*hands, strict=True) for card in once_round), table["upcard"]["top"]]:
        state.apply_action(CARDS.index(card))
    return state


def legal_moves(state, passes):
    """OpenSpiel's legal actions, by our keys for them."""
    calls = ["order_up" if passes < 4 else f"name_trumps {suit}" for suit in SUITS]
    keys = [*CARDS, "pass", *calls, "alone", "with_partner"]
    return {keys[action]: action for action in state.legal_actions()}


def compare(stick, lone, games):
    """Gives the margins that were seen."""
    rules, margins = tablerules.load("euchre", settings={"stick_the_dealer": stick, "lone_defender": lone}), set()
    for seed in range(games):
        random, game, passes = Random(seed), rules.start(4, seed), 0
        state = twin(game, stick, lone)
        while not state.is_terminal():
            moves = legal_moves(state, passes)
            assert game.player == state.current_player() + 1, (seed, state.history())
            assert sorted(option.key for option in game.options()) == sorted(moves), (seed, state.history())
            # Even picks would seldom get to the second round of bidding.
            key = "pass" if "pass" in moves and random.random() < 0.6 else random.choice(list(moves))
            passes += key == "pass"
            game.choose(key)
            state.apply_action(moves[key])
        scores = game.result.scores
        assert [scores[seat] - scores[seat % 4 + 1] for seat in scores] == state.returns(), seed
        assert game.result.winners == tuple(seat for seat in scores if state.returns()[seat - 1] > 0), seed
        margins.add(int(abs(state.returns()[0])))
    return margins


@pytest.mark.parametrize(("stick", "lone"), SETTINGS)
def test_random_games_match_open_spiel(stick, lone):
    assert compare(stick, lone, 25) >= {1, 2}


if __name__ == "__main__":
    for pair in SETTINGS:
        print("stick_the_dealer={}, lone_defender={}: 300 games agree; margins".format(*pair), compare(*pair, 300))
