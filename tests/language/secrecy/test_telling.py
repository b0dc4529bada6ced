"""What each seat is told, and what its bot makes of it."""

import pytest

import tablerules
from tablerules.engine.bots import Bot, bot_option
from tablerules.engine.rules import program_of
from tablerules.kernel import memory
from tests.kernel.bots.test_sampling import names_in, samples
from tests.support import load_text

GREEDY = Bot(memory.GREEDY, 20)
CARDS = """
players: {min: 3, max: 3}
enums: {Colour: [red, blue]}
components:
  Card:
    fields: {colour: Colour, rank: int}
    starts_in: deck
    items:
      - {name: A, colour: red, rank: 1}
      - {name: B, colour: red, rank: 2}
      - {name: C, colour: blue, rank: 1}
      - {name: D, colour: blue, rank: 2}
      - {name: E, colour: blue, rank: 3}
      - {name: F, colour: blue, rank: 4}
scoring: {categories: {points: me.points}, team: me.seat % 2}
table:
  deck: {holds: Card, seen_by: nobody}
  row: {holds: Card, seen_by: everyone}
each_player:
  points: {type: int, seen_by: nobody}
"""
DEAL = "setup: [shuffle deck, {for: p in players, do: draw 2 from deck to p.hand}]\n"
PAUSE = "{choose: pause, from: 1..2}"


def rules_with(folder, steps, hand="seen_by: owner", setup=DEAL):
    turn = "".join(f"      - {step}\n" for step in steps)
    phases = f"phases:\n  play:\n    turns: [seat(1)]\n    do:\n{turn}"
    return load_text(folder, f"{CARDS}  hand: {{holds: Card, {hand}}}\n{setup}{phases}")


def hand_of(game, owner, seat):
    return game.view(seat)["seats"][str(owner)]["hand"]


def is_quiet(rules):
    return all(each.code == "unused-name" for each in program_of(rules).warnings)


# ---- What once got out


def test_whose_a_hidden_card_is_stays_secret(tmp_path):
    steps = ["let who = owner(F)", "say: 'It is with {who}'", "{choose: p, from: others(me)}"]
    rules = rules_with(tmp_path, [*steps, "set me.points = if p == who then 1 else 0"])
    games = [game for seed in range(24) if "F" not in names_in(game := rules.start(3, seed), "hand", 1)]
    holders = [2 if "F" in names_in(game, "hand", 2) else 3 for game in games]
    assert set(holders) == {2, 3}
    for game, holder in zip(games, holders, strict=True):
        assert (game.log(1)[-1], game.log(holder)[-1]) == ("It is with something secret", f"It is with Seat {holder}")
    alike = {}
    for game in games:
        alike.setdefault(names_in(game, "hand", 1), set()).add(bot_option(game, GREEDY, 1, game._host))
    assert all(len(moves) == 1 for moves in alike.values())


def test_whose_a_face_up_card_is_is_no_secret(tmp_path):
    rules = rules_with(tmp_path, ["move F to row", "let who = owner(F)", "say: 'It is with {who}'"])
    assert rules.start(3, 1).log(None)[-1] == "It is with none"


@pytest.mark.parametrize("cards", ["Card", "(c for p in players for c in p.hand) by c.rank"])
def test_gathering_cards_does_not_tell_who_held_what(tmp_path, cards):
    cards = cards if cards == "Card" else f"(c in {cards})"
    rules = rules_with(tmp_path, [f"move {cards} to deck"])
    views = [rules.start(3, seed).view(None) for seed in range(6)]
    assert all(view == views[0] for view in views)
    assert views[0]["log"][-3:] == [f"2 Cards go from Seat {seat}'s hand to deck" for seat in (1, 2, 3)]


def test_what_the_chooser_has_been_shown_is_named_in_the_options(tmp_path):
    steps = ["reveal seat(2).hand to me", "{choose: c, from: distinct(card.colour for card in seat(2).hand)}"]
    rules = rules_with(tmp_path, [*steps, "say: 'Named: {c}'"], setup="setup: ['move [A, C] to seat(2).hand']\n")
    game = rules.start(3, 1)
    assert [option.label for option in game.options()] == ["red", "blue"] and is_quiet(rules)
    game.choose("blue")
    assert [game.log(seat)[-1] for seat in (1, 3)] == ["Named: blue", "Named: something secret"]


def test_a_name_that_was_set_is_public_once_revealed(tmp_path):
    rules = rules_with(
        tmp_path, ["let n = 0", "set n = count(c in seat(2).hand where c.rank > 0)", "reveal n", "say: 'N {n}'"]
    )
    assert rules.start(3, 1).log(None)[-1] == "N 2"


def test_a_pick_by_such_a_name_is_public(tmp_path):
    steps = ["let n = 0", "set n = count(c in seat(2).hand where c.rank > 0)", "reveal n", "{choose: m, from: 0..n}"]
    rules = rules_with(tmp_path, [*steps, "say: 'M {m}'"])
    game = rules.start(3, 1)
    assert [option.label for option in game.options()] == ["0", "1", "2"] and is_quiet(rules)
    game.choose("1")
    assert game.log(None)[-2:] == ["Seat 1 chooses 1 (m)", "M 1"]


def test_a_card_that_others_once_saw_is_not_named_when_it_is_picked_or_shown_to_another(tmp_path):
    steps = ["{choose: card, from: me.hand}", "say: 'Picked {card}'", "reveal card to seat(2)"]
    game = rules_with(tmp_path, ["draw 1 from seat(3).hand to row", "move row to me.hand", *steps]).start(3, 1)
    seen = game.options()[-1]
    game.choose(seen)
    assert game.log(3)[-2:] == ["Picked a Card", "Seat 1 reveals a Card to Seat 2"]
    assert game.log(2)[-1] == f"Seat 1 reveals {seen} to Seat 2"


def test_a_text_does_not_count_the_cards_that_a_secret_selects(tmp_path):
    game = rules_with(tmp_path, ["say: 'Red: {c in me.hand where c.colour == red}'"]).start(3, 1)
    assert game.log(2)[-1] == "Red: something secret"


def test_a_card_may_be_named_wherever_it_lies(tmp_path):
    game = rules_with(tmp_path, ["{choose: card, from: Card}"]).start(3, 1)
    assert [option.key for option in game.options()] == list("ABCDEF")


# ---- Who sees


@pytest.mark.parametrize(
    ("audience", "seers"),
    [("others", [2, 3]), ("team", [1, 3]), ("after(me)", [2]), ("p in players where p.seat > me.seat + 1", [3])],
)
def test_who_sees_a_zone(tmp_path, audience, seers):
    game = rules_with(tmp_path, [PAUSE], f"seen_by: {audience}").start(3, 1)
    assert [seat for seat in (None, 1, 2, 3) if hand_of(game, 1, seat)["cards"]] == seers


def test_a_rule_of_sight_follows_the_game(tmp_path):
    rule = "seen_by: 'if empty(row) then [me] else players'"
    steps = [PAUSE, "draw 1 from seat(3).hand to row", PAUSE, "move row to deck", "shuffle me.hand", PAUSE]
    game, seen = rules_with(tmp_path, steps, rule).start(3, 1), []
    while not game.over:
        seen.append(len(hand_of(game, 1, 2)["cards"]))
        game.choose("1")
    assert seen == [0, 2, 0]


def test_a_ruleset_may_have_a_team_of_its_own(tmp_path):
    text = "table:\n  team: {type: list of Player, start: '[seat(2)]'}\n  code: {type: int, seen_by: team}\n"
    game = load_text(tmp_path, f"{text}phases: {{play: {{turns: players, do: {PAUSE}}}}}").start(2, 1)
    assert ["code" in game.view(seat)["table"] for seat in (1, 2)] == [False, True]


def test_others_are_not_told_of_steps_or_of_who_decides(tmp_path):
    untold = "{choose: p, from: others(me)}, reveal p.hand, {choose: n, from: 1..2}"
    rules = rules_with(tmp_path, [f"{{seen_by: '[me, seat(2)]', do: [{untold}]}}", "say: Morning", PAUSE])
    game = rules.start(3, 1)
    before = game.view(3)
    game.choose("seat 3")
    assert game.view(3) == before and before["player"] is None and is_quiet(rules)
    assert game.view(2)["player"] == 1 and len(hand_of(game, 3, 2)["cards"]) == 2
    game.choose("1")
    assert game.log(3) == [*before["log"], "Morning"] and game.view(3)["player"] == 1


def test_all_are_told_again_after_an_untold_step_fails(tmp_path):
    failing = "{seen_by: me, do: [roll die from 1..2, require die == 3]}"
    assert rules_with(tmp_path, [f"{{try: {failing}, otherwise: {{say: Failed}}}}"]).start(3, 1).log(2)[-1] == "Failed"


# ---- Cards known in part


@pytest.mark.parametrize(
    "steps", [["reveal top(deck).colour to me"], ["let colour = top(deck).colour", "reveal colour to me"]]
)
def test_a_bot_that_is_told_the_colour_guesses_it(tmp_path, steps):
    guess = ["{choose: guess, from: Colour}", "set me.points = if guess == top(deck).colour then 1 else 0"]
    rules = rules_with(tmp_path, [*steps, *guess], setup="setup: [shuffle deck]\n")
    for seed in range(8):
        game = rules.start(3, seed)
        colour = "red" if names_in(game, "deck")[-1] in "AB" else "blue"
        assert bot_option(game, GREEDY, seed, game._host).key == colour
        assert [game.view(seat)["table"]["deck"].get("could_be", [{}])[-1].get("colour") for seat in (1, 2)] == [
            [colour],
            None,
        ]


HINTS = ["point out card in me.hand where card.colour == red", "point out card in me.hand where card.rank == 1"]


def test_samples_and_views_keep_what_is_pointed_out_slot_by_slot(tmp_path):
    rules = rules_with(tmp_path, [*HINTS, PAUSE, "move first(me.hand) to row", PAUSE], "seen_by: others")
    game = next(game for seed in range(99) if names_in(game := rules.start(3, seed), "hand", 1) == "BE")
    assert game.log(1)[-2:] == [f"Seat 1 points out {which} of Seat 1's hand" for which in ("the 1st", "none")]
    told = [{"colour": ["red"], "rank": ["2"]}, {"colour": ["blue"], "rank": ["2", "3", "4"]}]
    assert hand_of(game, 1, 1)["could_be"] == hand_of(game, 1, 2)["could_be"] == told
    assert hand_of(game, 1, 1)["slots"] == [None, None]
    assert {names_in(each, "hand", 1) for each in samples(game)} == {"BE"}
    game.choose("1")
    assert hand_of(game, 1, 1)["could_be"] == told[1:]


def test_samples_find_the_only_way_to_fill_the_slots(tmp_path):
    """The first slot may be any card, and must leave the two red ones to the next two."""
    steps = ["reveal (c.colour == red for c in take(2, reversed(deck)))", "reveal first(deck).rank < 4", PAUSE]
    rules = rules_with(tmp_path, steps, setup="setup: [shuffle deck]\n")
    game = next(
        game
        for seed in range(99)
        if names_in(game := rules.start(3, seed), "deck")[::5] in ("CA", "DA") and names_in(game, "deck")[4] == "B"
    )
    decks = {names_in(each, "deck") for each in samples(game)}
    assert {deck[4:] for deck in decks} == {"AB", "BA"} and {deck[0] for deck in decks} == set("CDE")


def test_a_shuffle_keeps_only_what_was_true_of_all(tmp_path):
    rules = rules_with(tmp_path, [*HINTS, "shuffle me.hand", PAUSE], "seen_by: others")
    game = next(game for seed in range(99) if sorted(names_in(game := rules.start(3, seed), "hand", 1)) == ["C", "E"])
    assert hand_of(game, 1, 1)["could_be"] == [{"colour": ["blue"]}] * 2


@pytest.mark.parametrize(("hand", "has_slots"), [("seen_by: owner", False), ("seen_by: owner, slots: true", True)])
def test_a_known_card_keeps_its_slot(tmp_path, hand, has_slots):
    game = rules_with(tmp_path, ["reveal last(me.hand)", PAUSE], hand).start(3, 1)
    assert hand_of(game, 1, 2).get("slots") == ([None, names_in(game, "hand", 1)[1]] if has_slots else None)


@pytest.mark.parametrize(
    ("step", "code"),
    [
        ("point out card in me.hand", "syntax"),
        ("point out n in 1..3 where n > 1", "wrong-type"),
        ("point out card in me.hand where card.rank > me.points", "not-printed"),
        ("{seen_by: 3, do: []}", "wrong-type"),
        ("{seen_by: me, do: end turn}", "not-secret"),
    ],
)
def test_mistakes(tmp_path, step, code):
    with pytest.raises(tablerules.RulesetError) as refused:
        rules_with(tmp_path, [step])
    assert [each.code for each in refused.value.diagnostics if each.severity == "error"] == [code]
