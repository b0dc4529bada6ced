"""Each recipe, and each example about boards, is a game that does what its page says."""

import re

import pytest

from tests.docs.pages import ROOT, blocks
from tests.support import load_text

RECIPES = dict(
    re.findall(r"^## (.*?)\n.*?^```yaml\n(.*?)^```", (ROOT / "docs/recipes.md").read_text("utf-8"), re.M | re.S)
)

# By recipe: the number of players, a whole game's moves, the scores and the winners.
GAMES = {
    "Bidding": (3, ["bid 1", "bid 2", "pass", "bid 3", "pass"], [6, 5, 5], [1]),
    "Passing": (3, ["pass", "buy", "pass", "buy", "pass", "pass", "pass"], [3, 3, 2], [1, 2]),
    "A last round": (3, ["1", "3", "1", "1", "2", "3", "1", "1"], [3, 6, 4], [2]),
    "Trading": (3, ["yes", "1 wool", "done", "1 salt", "refuse", "accept", "no", "no"], [1, 0, 1], [1, 3]),
    "Elimination": (3, ["seat 2", "seat 3", "seat 2", "seat 3"], [2, 0, 0], [1]),
    "Teams": (4, ["1", "3", "2", "1"], [3, 4, 3, 4], [2, 4]),
    "Routes": (2, ["Ash-Elm", "Ash-Oak", "Elm-Oak"], [15, 5], [1]),
    "Tiles": (
        2,
        ["Red", "r0c0", "Red", "r0c1", "Blue", "r1c0", "Red", "r2c0", "Blue", "r1c1", "Blue", "r1c2"],
        [1 + 1 + 2, 2 + 1 + 3],
        [2],
    ),
    "More pieces for more players": (3, ["yes", "no", "yes"], [3, 2, 3], [1, 3]),
    "Worker placement": (
        2,
        ["send Forest", "send Copse", "send Yard", "send Copse", "send Forest", "send Yard"],
        [6, 6],
        [1, 2],
    ),
}
OWN_TESTS = ("Drafting", "Hidden roles", "Custom dice", "Paying with cards", "A row that refreshes", "Secret tickets")


def start(folder, title, players):
    rules = load_text(folder, RECIPES[title])
    assert rules.warnings == ()
    return rules.start(players, seed=1)


def test_every_recipe_is_tested():
    assert set(RECIPES) == {*GAMES, *OWN_TESTS}


@pytest.mark.parametrize("title", GAMES)
def test_a_scripted_game(tmp_path, title):
    players, moves, scores, winners = GAMES[title]
    game = start(tmp_path, title, players)
    for move in moves:
        game.choose(move)
    assert game.over and list(game.result.scores.values()) == scores and list(game.result.winners) == winners


def test_drafted_hands_pass_to_the_left(tmp_path):
    game = start(tmp_path, "Drafting", 3)

    def hand(seat):
        return game.view(seat)["seats"][str(seat)]["hand"]["cards"]

    left = [hand(seat) for seat in (1, 2, 3)]
    for cards in left:
        game.choose(cards.pop(0))
    assert [sorted(hand(seat)) for seat in (2, 3, 1)] == [sorted(cards) for cards in left]


def test_spies_know_each_other_and_lose_together(tmp_path):
    game = start(tmp_path, "Hidden roles", 4)
    known = {
        seat: {
            int(other): held["role"]["top"] for other, held in game.view(seat)["seats"].items() if held["role"]["top"]
        }
        for seat in (1, 2, 3, 4)
    }
    spies = [seat for seat in known if known[seat][seat] == "Spy"]
    assert [list(known[seat]) for seat in known] == [spies if seat in spies else [seat] for seat in known]
    game.choose(f"seat {spies[-1]}")
    assert len(spies) == 2 and set(game.result.winners) == set(known) - set(spies)


def test_only_the_unwanted_dice_are_rolled_again(tmp_path):
    game = start(tmp_path, "Custom dice", 2)
    first, *kept = game.view(1)["seats"]["1"]["dice"]
    game.choose(first)
    game.choose("done")
    dice = game.view(1)["seats"]["1"]["dice"]
    assert dice[:2] == kept and len(dice) == 3


def test_a_route_is_offered_if_one_colour_and_jokers_pay_for_it(tmp_path):
    rules = load_text(tmp_path, RECIPES["Paying with cards"])
    assert rules.warnings == ()
    for seed in range(20):
        game = rules.start(2, seed=seed)
        red, blue, jokers = map(
            game.view(game.player)["seats"][str(game.player)]["hand"]["cards"].count, ("Red", "Blue", "Joker")
        )
        payable = ["claim Pier"] * (blue + jokers >= 2) + ["claim Lane"] * (max(red, blue) + jokers >= 3)
        assert [option.key for option in game.options()] == payable
        if "claim Lane" in payable:
            game.choose("claim Lane")
            colours = {name for name, held in (("Red", red), ("Blue", blue)) if held + jokers >= 3}
            assert {option.key.split()[0] for option in game.options()} - {"Joker"} == colours
        while not game.over:
            game.choose(game.options()[0])
        assert not game.result.capped


def test_the_row_never_keeps_two_jokers(tmp_path):
    rules = load_text(tmp_path, RECIPES["A row that refreshes"])
    rows = [rules.start(2, seed=seed).view(1)["table"] for seed in range(10)]
    assert rules.warnings == () and any(table["discards"]["count"] for table in rows)
    assert all(table["row"]["count"] == 3 and table["row"]["cards"].count("Joker") < 2 for table in rows)


def test_one_ticket_must_be_kept_and_stays_secret(tmp_path):
    game = start(tmp_path, "Secret tickets", 2)
    for _ in (1, 2):
        assert "done" not in [option.key for option in game.options()]
        game.choose(game.options()[0])
        game.choose("done")
    tickets = game.view(2)["seats"]["1"]["tickets"]
    assert (tickets["count"], tickets["cards"], game.view(2)["table"]["pile"]["count"]) == (1, [], 6)


GRID, MAP, RAILWAY, *OTHERS = (text for _, text in blocks("docs/boards.md", "yaml"))


@pytest.mark.parametrize("text", [GRID, MAP + RAILWAY, *OTHERS], ids=range(2 + len(OTHERS)))
def test_an_example_about_boards_plays(tmp_path, text):
    usual = {"phases": "{play: {do: []}}", "scoring": "{categories: {none_yet: 0}}"}
    rules = load_text(
        tmp_path, text + "".join(f"{key}: {it}\n" for key, it in usual.items() if f"\n{key}:" not in text)
    )
    game = rules.start(2, seed=1)
    while not game.over:
        game.choose(game.options()[0])
    assert rules.warnings == () and game.result.winners
