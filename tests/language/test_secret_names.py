"""A secret stays one when a rule gives it a name: seat 2 meets the same, whatever seat 1's secret is."""

import pytest

from tests.support import load_text

TABLE = """
settings: {secret: {default: 1}}
components:
  Card:
    fields: {rank: {type: int, default: 1}}
    starts_in: deck
    items: [{id: low}, {id: high, rank: 2}, {id: ace, starts_in: row}, {id: king, starts_in: row}]
  Place: {items: [{id: cave}, {id: wood}]}
table:
  deck: {holds: Card, seen_by: nobody}
  row: {holds: Card, seen_by: everyone}
each_player:
  hand: {holds: Card, seen_by: owner}
  number: {type: int, seen_by: owner, start: if me.seat == 1 then secret else 0}
  hideout: {type: Place, seen_by: owner, start: "if me.seat == 1 then Place[secret] else cave"}
procedures:
  tell(what): {say: "It is {what}"}
setup: ["move Card[secret] to seat(1).hand"]
phases:
  play:
    turns: [seat(1)]
    do:
"""
ASK = "{as: seat(2), do: [{choose: guess, from: 1..2}, STEPS]}"
SECRET_PICK = "{choose: it, from: KIND, where: 'it == KIND[secret]', secret: true}"
CASES = {
    "a sum over named cards, after a look at a hand": [
        "let cards = me.hand",
        "{choose: card, from: me.hand}",
        "say: '{sum(c.rank for c in cards)}'",
    ],
    "whether a named list is empty": ["let some = c in me.hand where c.rank > 1", "say: '{count(some)}'"],
    "a lone no, after a named list": [
        "let some = c in me.hand where c.rank > 1",
        "{may: Play, when: not empty(some), do: stop, secret: true}",
    ],
    "a lone done": ["{choose: some, from: me.hand, where: some.rank > 1, up_to: 1, secret: true}"],
    "a secret pick of a public place": [SECRET_PICK.replace("KIND", "Place"), "say: 'It is {it}'"],
    "a secret pick, passed on": [SECRET_PICK.replace("KIND", "Place"), "tell(it)"],
    "a secret pick among cards that lie face up": [SECRET_PICK.replace("KIND", "row"), "tell(it)"],
    "a place from a secret variable": ["let it = me.hideout", "say: 'It is {it}'"],
    "a place worked out from a secret": ["say: 'It is {if me.number == 1 then cave else wood}'"],
    "a pick from a secret list of places": ["{choose: it, from: [me.hideout], label: 'Go to {it}'}"],
    "a name that becomes secret late in a loop": ["let n = 0", "{repeat: 2, do: [{say: '{n}'}, set n = me.number]}"],
    "a name that becomes secret, read as another": [
        "let n = 0",
        "set n = me.number",
        "{as: seat(2), do: {say: '{n}'}}",
    ],
    "a name that another makes secret": [
        "{as: seat(2), do: [let n = 0, {as: seat(1), do: set n = me.number}, {say: '{n}'}]}"
    ],
    "a secret put into a list": ["let ns = [0]", "set ns[1] = me.number", "say: '{ns}'"],
    "options before a named place is tested": [
        "let it = me.hideout",
        ASK.replace("STEPS", "{try: 'require it == Place[guess]', otherwise: require it == cave and guess == 1}"),
    ],
    "options before a name is revealed": [
        "let n = me.number",
        ASK.replace("STEPS", "reveal n, require n == guess"),
    ],
}


def met_by_seat_2(folder, steps, secret):
    game = load_text(folder, TABLE + "".join(f"      - {step}\n" for step in steps), settings={"secret": secret})
    game = game.start(2, 1)
    met = [game.view(2)]
    while game.player == 1:
        game.choose(game.options()[-1])
        met.append(game.view(2))
    return met, game.options()


@pytest.mark.parametrize("case", CASES)
def test_seat_2_learns_nothing_from(tmp_path, case):
    steps = CASES[case]
    assert met_by_seat_2(tmp_path, steps, 1) == met_by_seat_2(tmp_path, steps, 2)


def test_a_secret_pick_is_named_to_its_owner_and_to_all_once_revealed(tmp_path):
    steps = [SECRET_PICK.replace("KIND", "Place"), "tell(it)", "reveal it", "tell(it)"]
    game = load_text(tmp_path, TABLE + "".join(f"      - {step}\n" for step in steps)).start(2, 1)
    game.choose("cave")
    told = [[line for line in game.log(seat) if line.startswith("It is")] for seat in (1, 2)]
    assert told == [["It is cave", "It is cave"], ["It is a Place", "It is cave"]]
