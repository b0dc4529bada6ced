"""The classics against outside references: OpenSpiel's C++ games, and the known size of tic-tac-toe."""

from collections import Counter
from random import Random

import pytest

import tablerules
from tests.open_spiel_twins import CLASSICS, legal_moves, twin

SCORE_FROM_RETURN = {
    "tic-tac-toe": lambda value: max(value, 0),
    "connect-four": lambda value: max(value, 0),
    "kuhn-poker": lambda value: value,
    "hearts": lambda value: 26 - value,
}
GAMES = {"tic-tac-toe": 150, "connect-four": 100, "kuhn-poker": 150, "hearts": 50}


@pytest.mark.parametrize("name", CLASSICS)
def test_random_games_match_open_spiel(name):
    rules = tablerules.load(name)
    for seed in range(GAMES[name]):
        random = Random(seed)
        game = rules.start(seed=seed)
        state = twin(name, game)
        while not state.is_terminal():
            moves = legal_moves(name, state)
            assert game.player == state.current_player() + 1, (seed, state.history())
            assert sorted(option.key for option in game.options()) == sorted(moves), (seed, state.history())
            key = random.choice(list(moves))
            game.choose(key)
            state.apply_action(moves[key])
        returns = dict(enumerate(state.returns(), 1))
        best = max(returns.values())
        assert game.over, seed
        assert game.result.scores == {seat: SCORE_FROM_RETURN[name](value) for seat, value in returns.items()}, seed
        assert game.result.winners == tuple(seat for seat, value in returns.items() if value == best > 0), seed


def test_the_whole_tree_of_tic_tac_toe():
    """Games that reach the same marks go on alike, so each position is expanded once and its count is reused."""
    endings = {}

    def count(game, marks):
        if game.over:
            return Counter([game.result.winners])
        if marks not in endings:
            endings[marks] = Counter()
            for option in game.options():
                branch = game.copy()
                branch.choose(option)
                endings[marks] += count(branch, marks | {(game.player, option.key)})
        return endings[marks]

    games = count(tablerules.load("tic-tac-toe").start(), frozenset())
    assert games == {(1,): 131_184, (2,): 77_904, (): 46_080}
    assert games.total() == 255_168
