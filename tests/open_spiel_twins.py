"""Sets up a classic in OpenSpiel with the deal that one of our games has, and names its moves as we do."""

import pyspiel

CLASSICS = ("tic-tac-toe", "connect-four", "kuhn-poker", "hearts")
PASS_DIRECTIONS = ("nowhere", "left", "across", "right")

_RANKS = (*range(2, 11), "Jack", "Queen", "King", "Ace")
_CARDS = {
    "kuhn-poker": ["Jack", "Queen", "King"],
    "hearts": [f"{rank} of {suit}" for rank in _RANKS for suit in ("clubs", "diamonds", "hearts", "spades")],
}


def twin(name, game):
    """OpenSpiel's state at the first decision of `game`, which has just started."""
    state = pyspiel.load_game(name.replace("-", "_")).new_initial_state()
    if name == "hearts":
        state.apply_action(PASS_DIRECTIONS.index(game.view(1)["table"]["pass_direction"]))
    if name in _CARDS:
        seats = range(1, state.num_players() + 1)
        hands = [game.view(seat)["seats"][str(seat)]["hand"]["cards"] for seat in seats]
        for once_round in zip(*hands, strict=True):
            for card in once_round:
                state.apply_action(_CARDS[name].index(card))
    assert not state.is_chance_node()
    return state


def legal_moves(name, state):
    """OpenSpiel's legal actions, by our keys for them."""
    return {_key(name, state, action): action for action in state.legal_actions()}


def _key(name, state, action):
    if name == "tic-tac-toe":
        return f"r{action // 3 + 1}c{action % 3 + 1}"
    if name == "connect-four":
        return str(action + 1)
    if name == "kuhn-poker":
        facing_a_bet = 1 in state.history()[2:]
        return ("fold", "call")[action] if facing_a_bet else ("check", "bet")[action]
    return _CARDS[name][action]
