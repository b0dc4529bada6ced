"""A sample agrees with all that its seat knows, and depends on nothing else."""

import random
from array import array

import pytest

import tablerules
from tablerules.engine.bots import Bot, bot_option
from tablerules.engine.host import words
from tablerules.engine.inspection import reseed, whereabouts
from tablerules.engine.rules import program_of
from tablerules.engine.views import Viewer
from tablerules.kernel import memory
from tablerules.source.locate import shipped_names
from tests.support import load_text

THINKERS = [Bot(memory.GREEDY, 20), Bot(memory.SEARCH, 60)]
CARDS = """
components:
  Card:
    fields: {rank: int}
    starts_in: deck
    items: [{name: A, rank: 1}, {name: B, rank: 2}, {name: C, rank: 3}, {name: D, rank: 4}, {name: E, rank: 5}]
players: {min: 2, max: 2}
"""


def sample(game, luck):
    imagined = game.copy()
    with game._host.holding(game._state) as host:
        host.call("begin_call", 0)
        host.call("start_thinking", luck)
        host.call("draw_sample")
        imagined._state = host.state()
    return imagined


def samples(game, count=40):
    return [sample(game, luck) for luck in range(count)]


def played(rules, *choices, seed=0):
    game = rules.start(2, seed)
    for choice in choices:
        game.choose(game.options()[choice])
    return game


def names_in(game, zone, seat=0):
    program = game._host.program
    (place,) = (place for place in program.places.values() if (place.store.name, place.seat) == (zone, seat))
    return "".join(program.ruleset.item(card).name for card in Viewer(program, game._state, 0).items(place.address))


def with_unseen_cards_swapped(game, luck):
    """The same game, but for the places of the components that the deciding seat can't tell apart."""
    program, state = game._host.program, [0] * memory.STATE + words(game._state).tolist()
    locations, count = program.constants["LOCATIONS"], len(program.ruleset.items)
    viewer, pools = Viewer(program, game._state, game.player), {}
    for card in range(1, count + 1):
        if not viewer.knows(card):
            pool = state[program.constants["POOLS"] + game.player * count + card]
            marks = program.constants["TOLD"] + (game.player * count + card - 1) * program.ruleset.told_words
            pools.setdefault((pool, *state[marks : marks + program.ruleset.told_words]), []).append(card)
    for cards in pools.values():
        zones = [state[locations + card] for card in cards]
        places = [state.index(card, zone + 1) for card, zone in zip(cards, zones, strict=True)]
        for card, zone, place in zip(luck.sample(cards, len(cards)), zones, places, strict=True):
            state[place], state[locations + card] = card, zone
    twin = game.copy()
    twin._state = array("i", state[memory.STATE :]).tobytes()
    return twin


@pytest.mark.parametrize("name", shipped_names())
def test_unseen_cards_and_future_rolls_change_no_sample_and_no_move(name):
    rules, luck = tablerules.load(name), random.Random(0)
    game, differed = rules.start(rules.players[-1], 5), False
    for number in range(101):
        if game.over:
            break
        if number < 2 or number % 20 == 0:
            twin = with_unseen_cards_swapped(game, luck)
            differed |= whereabouts(twin) != whereabouts(game)
            reseed(twin, 1000 + number)
            assert sample(game, number).view(game.player) == game.view(game.player)
            assert whereabouts(sample(twin, number)) == whereabouts(sample(game, number))
            for bot in THINKERS:
                assert bot_option(twin, bot, seed=7) == bot_option(game, bot, seed=7)
        game.choose(luck.choice(game.options()))
    hides_cards = any(store.is_zone and store.seen_by != "everyone" for store in program_of(rules).ruleset.stores)
    assert differed == (hides_cards and name != "skerry")  # Its one hidden zone is empty after the set-up.


def test_a_card_seen_to_move_stays_known_until_a_shuffle(tmp_path):
    rules = load_text(
        tmp_path,
        CARDS
        + """
table: {deck: {holds: Card, seen_by: nobody}, shown: {holds: Card, seen_by: everyone}}
each_player: {hand: {holds: Card, seen_by: owner}}
setup:
  - shuffle deck
  - draw 1 from deck to seat(2).hand
  - draw 1 from deck to shown
  - move shown to seat(2).hand
  - draw 1 from deck to shown
  - move shown under deck
phases:
  play:
    turns: [seat(1), seat(1)]
    do:
      - {choose: n, from: 1..2}
      - shuffle deck
""",
    )
    game = played(rules)
    taken, buried = names_in(game, "hand", 2)[1], names_in(game, "deck")[0]
    others = set("ABCDE") - {taken, buried}
    assert {names_in(each, "deck")[0] for each in samples(game)} == {buried}
    assert {frozenset(names_in(each, "hand", 2)) for each in samples(game)} == {frozenset(taken + n) for n in others}

    game.choose(game.options()[0])
    assert all(taken in names_in(each, "hand", 2) for each in samples(game))
    assert len({names_in(each, "deck")[0] for each in samples(game)}) == 4


def test_a_secret_count_is_not_kept(tmp_path):
    rules = load_text(
        tmp_path,
        CARDS
        + """
table: {deck: {holds: Card, seen_by: nobody, count_seen_by: nobody}}
each_player: {hand: {holds: Card, seen_by: owner, count_seen_by: owner}}
phases:
  take:
    turns: [seat(2), seat(1)]
    do:
      - {choose: n, from: 0..3, secret: true}
      - draw n from deck to me.hand
""",
    )
    few, many = ([names_in(each, "hand", 2) for each in samples(played(rules, pick))] for pick in (0, 3))
    assert few == many
    assert len({len(hand) for hand in few}) > 2


GUESS = """
players: {min: 2, max: 2}
components:
  Card:
    fields: {rank: int}
    starts_in: deck
    items: [{name: A, rank: 1}, {name: B, rank: 2}, {name: C, rank: 3}]
  Room:
    fields: {rank: int}
    items: [{name: Hall, rank: 1}, {name: Attic, rank: 2}, {name: Cellar, rank: 3}]
table:
  deck: {holds: Card, seen_by: nobody}
  marked: {type: optional Card}
each_player:
  hand: {holds: Card, seen_by: owner}
  number: {type: int, seen_by: owner}
  room: {type: optional Room, seen_by: owner}
  dice: {type: list of 2 int, seen_by: owner}
  points: {type: int}
procedures:
  guess(answer):
    as: seat(2)
    do:
      - {choose: n, from: 1..3}
      - if: n == answer
        then: add 1 to me.points
scoring: {categories: {points: me.points}}
phases:
  play:
"""


def first_player(*steps):
    return "    turns: [seat(1)]\n    do:\n" + "".join(f"      - {step}\n" for step in steps)


def then_guess(answer):
    return f"{{as: seat(2), do: [{{choose: n, from: 1..3}}, {{if: n == {answer}, then: add 1 to me.points}}]}}"


PICK = "{choose: pick, from: 1..3, secret: true}"
TAKE_ALL = "move deck to me.hand"
SECRETS = {
    "a hand": first_player("shuffle deck", "draw 1 from deck to me.hand", then_guess("top(seat(1).hand).rank")),
    "a card in a name": first_player("shuffle deck", "let card = top(deck)", then_guess("card.rank")),
    "a card in a variable": first_player("shuffle deck", "set marked = top(deck)", then_guess("marked.rank")),
    "a card's field in a name": first_player("shuffle deck", "let rank = top(deck).rank", then_guess("rank")),
    "a pick from a hand": first_player(TAKE_ALL, "{choose: card, from: me.hand}", then_guess("card.rank")),
    "a secret pick": first_player(PICK, then_guess("pick")),
    "a secret argument": first_player(PICK, "guess(pick)"),
    "a secret variable": first_player(PICK, "set me.number = pick * 1", then_guess("seat(1).number")),
    "a secret place": first_player(
        "{choose: room, from: Room, secret: true}", "set me.room = room", then_guess("seat(1).room.rank")
    ),
    "hidden dice": first_player("roll me.dice from 1..3 times 2", then_guess("last(seat(1).dice)")),
    "the next roll": first_player(
        "{as: seat(2), do: [{choose: n, from: 1..3}, roll die from 1..3, {if: n == die, then: add 1 to me.points}]}"
    ),
    "a simultaneous pick": """\
    together: [{choose: pick, from: 1..3}, set me.number = pick]
    then: {if: me == seat(2) and pick == seat(1).number, then: add 1 to me.points}
""",
}


def guessing_games(rules):
    """Games that differ only in what seat 2 can't know, each at seat 2's guess."""
    for seed in range(12):
        game = rules.start(2, seed)
        if game.player == 1:
            game.choose(game.options()[seed % 3])
        yield game


def right_guess(game):
    for option in game.options():
        ended = game.copy()
        ended.choose(option)
        if ended.result.scores[2]:
            return option
    raise AssertionError("one guess is right")


@pytest.mark.parametrize("secret", SECRETS)
def test_a_guess_is_the_same_whatever_the_secret(tmp_path, secret):
    games = list(guessing_games(load_text(tmp_path, GUESS + SECRETS[secret])))
    assert len({right_guess(game) for game in games}) == 3
    for bot in THINKERS:
        for seed in range(3):
            assert len({bot_option(game, bot, seed, game._host) for game in games}) == 1


@pytest.mark.parametrize(
    "steps",
    [
        (PICK, "reveal pick to seat(2)", then_guess("pick")),
        (PICK, "set me.number = pick", "reveal me.number", then_guess("seat(1).number")),
        ("shuffle deck", "let card = top(deck)", "reveal card to seat(2)", then_guess("card.rank")),
        ("{as: seat(2), do: [roll me.number from 1..3, let mine = me.number, guess(mine)]}",),
    ],
)
def test_a_bot_uses_what_it_has_been_shown(tmp_path, steps):
    for game in guessing_games(load_text(tmp_path, GUESS + first_player(*steps))):
        assert [bot_option(game, bot, host=game._host) for bot in THINKERS] == [right_guess(game)] * 2


def test_a_pick_among_hidden_cards_is_uncertain(tmp_path):
    steps = (
        "shuffle deck",
        TAKE_ALL,
        "{as: seat(2), do: [{choose: card, from: seat(1).hand}, set me.points = card.rank]}",
    )
    rules = load_text(tmp_path, GUESS + first_player(*steps))
    games = list(guessing_games(rules))
    assert len({names_in(game, "hand", 1) for game in games}) > 2
    for bot in THINKERS:
        assert len({bot_option(game, bot, 1, game._host) for game in games}) == 1


def test_a_pick_stays_secret_while_earlier_seats_take_their_then(tmp_path):
    phase = """\
    together: [{choose: pick, from: 1..3}]
    then:
      - {if: me == seat(1), then: [{choose: n, from: 1..3}, set me.number = n]}
      - {if: me == seat(2) and pick == seat(1).number, then: add 1 to seat(1).points}
"""
    rules = load_text(tmp_path, GUESS + phase)
    for bot in THINKERS:
        assert len({bot_option(played(rules, 0, pick), bot, 1, rules._host) for pick in range(3)}) == 1


def test_how_many_secret_picks_another_has_made_changes_no_move(tmp_path):
    rules = load_text(tmp_path, GUESS + "    together: [{choose: picks, from: 1..9, up_to: 2}]\n")
    games = played(rules, -1), played(rules, 0, -1), played(rules, 0, 0)
    for bot in THINKERS:
        for seed in range(3):
            assert len({bot_option(game, bot, seed, rules._host) for game in games}) == 1


SHOWN_LATER = GUESS.replace("  marked:", "  played: {holds: Card, seen_by: everyone}\n  marked:").replace(
    "procedures:\n",
    f"""\
  chosen: {{type: optional Card, seen_by: owner}}
procedures:
  lay(card): [move card to played, {{as: seat(2), do: {{choose: n, from: 1..3}}}}]
  wait(value): {{as: seat(2), do: {{choose: n, from: 1..3}}}}
  test(value): {then_guess("value")}
""",
)
DEAL = ("shuffle deck", "draw 2 from deck to me.hand")
BEST = "let card = first(c in me.hand by c.rank)"
WAIT = "{as: seat(2), do: {choose: n, from: 1..3}}"
SCORE = "set me.points = card.rank"
LAY = "move card to played"
SEEN_BY_NOW = {
    "a pick from a part of a hand": (
        "{choose: card, from: c in me.hand where c != B, otherwise: stop, openly: true}",
        *(LAY, WAIT, SCORE),
    ),
    "a card that a rule sifted out": (BEST, LAY, WAIT, SCORE),
    "one that is laid only sometimes": (BEST, f"{{if: empty(played), then: {LAY}}}", WAIT, SCORE),
    "one that a procedure lays": (BEST, "lay(card)", SCORE),
    "one under another name": (BEST, "let same = card", "move same to played", WAIT, SCORE),
    "one that is taken back": (BEST, LAY, "move card to me.hand", WAIT, SCORE),
    "its field": (BEST, "let rank = card.rank", LAY, WAIT, "set me.points = rank"),
    "one in a variable": (
        "set me.chosen = first(c in me.hand by c.rank)",
        *("move me.chosen to played", WAIT, "set me.points = me.chosen.rank"),
    ),
    "a number that is passed on": (
        BEST,
        "let rank = card.rank",
        "reveal rank to seat(2)",
        "wait(rank)",
        "set me.points = rank",
    ),
}


def points_at_the_end(game):
    ended = game.copy()
    ended.choose(ended.options()[0])
    return ended.result.scores[1]


@pytest.mark.parametrize("case", SEEN_BY_NOW)
def test_no_sample_contradicts_what_the_seat_has_been_shown(tmp_path, case):
    rules = load_text(tmp_path, SHOWN_LATER + first_player(*DEAL, *SEEN_BY_NOW[case]))
    for seed in range(3):
        game = rules.start(2, seed)
        if game.player == 1:
            game.choose(game.options()[0])
        assert {points_at_the_end(each) for each in samples(game, 12)} == {points_at_the_end(game)}


def test_a_secret_and_the_parameter_that_it_is_given_to_are_guessed_alike(tmp_path):
    rules = load_text(tmp_path, SHOWN_LATER + first_player(PICK, "test(pick)", "set me.points = pick"))
    guessed = samples(played(rules, 0), 12)
    assert len({points_at_the_end(each) for each in guessed}) == 3
    assert all(right_guess(each).key == str(points_at_the_end(each)) for each in guessed)


def test_a_card_that_is_known_to_be_there_is_never_guessed_to_be_none(tmp_path):
    steps = (*DEAL, BEST, "{if: card == none, then: end game, openly: true}", WAIT, SCORE)
    game = played(load_text(tmp_path, SHOWN_LATER + first_player(*steps)))
    assert {points_at_the_end(each) for each in samples(game)} == {1, 2, 3}
