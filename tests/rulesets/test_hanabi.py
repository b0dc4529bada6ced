"""Hanabi against OpenSpiel's, move by move. `python -m tests.rulesets.test_hanabi` plays 300 games."""

import re
from collections import Counter
from random import Random

import pyspiel
import pytest

import tablerules
from tablerules.engine.inspection import history

COLOURS = {"R": "red", "Y": "yellow", "G": "green", "W": "white", "B": "blue"}
CARDS = [f"{colour} {number}" for colour in COLOURS.values() for number in range(1, 6)]


def moves_of(state):
    """OpenSpiel's legal actions, by the keys of our one or two picks for each."""
    moves = {}
    for action in state.legal_actions():
        verb, *rest = state.action_to_string(action).strip("()").lower().split()
        if verb == "reveal":
            seat = (state.current_player() + int(rest[1])) % state.num_players() + 1
            what, value = ("colour", COLOURS[rest[3].upper()]) if rest[2] == "color" else ("number", rest[3])
            moves[f"tell_{what} seat {seat}", value] = action
        else:
            moves[(f"{verb} {int(rest[0]) + 1}",)] = action
    return moves


def our_moves(game):
    for option in game.options():
        if option.key.startswith("tell"):
            branch = game.copy()
            branch.choose(option)
            yield from ((option.key, pick.key) for pick in branch.options())
        else:
            yield (option.key,)


def deal(state, turn):
    for outcome in turn.chance:
        if state.is_chance_node():  # OpenSpiel draws no card once the game is over.
            state.apply_action(CARDS.index(outcome.removeprefix("draw ")))


def compare_tables(game, state):
    """As the player to move sees it, with what the hints allow each of their own cards to be."""
    text, view = state.observation_string(state.current_player()), game.view(game.player)
    table, hand = view["table"], view["seats"][str(game.player)]["hand"]
    counts = [int(count) for count in re.findall(r"(?:tokens|size): (\d+)", text)]
    assert [table["fuses"], table["hints"], table["deck"]["count"]] == counts
    heights = re.findall(r"[RYGWB](\d)", re.search("Fireworks: (.*)", text)[1])
    assert [pile["count"] for pile in table["fireworks"].values()] == list(map(int, heights))
    allowed = re.findall(r"XX \|\| ..\|([RYGWB]+)(\d+)", text)
    ours = hand.get("could_be", [{}] * hand["count"])
    assert [(told.get("colour", [*COLOURS.values()]), told.get("number", [*"12345"])) for told in ours] == [
        ([COLOURS[letter] for letter in colours], [*numbers]) for colours, numbers in allowed
    ]


def careful_move(game, moves, luck):
    """Random play burns the fuses at once, so most games peek and play what fits."""
    hand = game.view(game.player % game.view(None)["players"] + 1)["seats"][str(game.player)]["hand"]["cards"]
    piles = game.view(None)["table"]["fireworks"]
    cards = [card.split() for card in hand]
    fits = [(f"play {slot}",) for slot, (colour, n) in enumerate(cards, 1) if piles[colour]["count"] + 1 == int(n)]
    spare = [(f"discard {slot}",) for slot, (colour, n) in enumerate(cards, 1) if piles[colour]["count"] >= int(n)]
    hints = [move for move in moves if len(move) == 2]
    return luck.choice(
        fits or [move for move in spare if move in moves] or hints or [m for m in moves if "disc" in m[0]]
    )


def play(rules, seed):
    """Gives how the game ended."""
    luck, players = Random(seed), 2 + seed % 4
    game, state = rules.start(players, seed), pyspiel.load_game("hanabi", {"players": players}).new_initial_state()
    deal(state, history(game)[-1])
    while not state.is_terminal():
        moves = moves_of(state)
        assert game.player == state.current_player() + 1 and sorted(our_moves(game)) == sorted(moves)
        compare_tables(game, state)
        move = careful_move(game, list(moves), luck) if seed % 3 else luck.choice(list(moves))
        for key in move:
            game.choose(key)
        state.apply_action(moves[move])
        deal(state, history(game)[-1])
    assert game.over and list(game.result.scores.values()) == state.returns()
    return {0: "the last fuse", 25: "five fireworks"}.get(game.result.scores[1], "the deck")


@pytest.mark.parametrize("seed", range(4))
def test_a_game_matches_open_spiel(seed):
    play(tablerules.load("hanabi"), seed)


if __name__ == "__main__":
    hanabi = tablerules.load("hanabi")
    print("Games that matched, by what ended them:", dict(Counter(play(hanabi, seed) for seed in range(300))))
