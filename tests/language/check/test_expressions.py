"""Each operator and function, on values worked out by hand from docs/language.md."""

import pytest

from tablerules.engine.position_editor import PositionEditor
from tablerules.language.check.snippets import Snippets
from tablerules.source.tree import Position, Scalar
from tests.language.asking import asker
from tests.support import load_text

RULES = """
settings:
  bonus: {default: 2}
  mode: {default: long, choices: [short, long]}
enums:
  Suit: [clubs, hearts, no]
resources:
  gold: {start: 3, supply: 10}
  wood: {start: 1, plural: logs}
  gem: {}
components:
  Card:
    fields:
      rank: int
      suit: Suit
      worth(times): {type: int, default: this.rank * times}
      price: cost
      use: steps
    starts_in: row
    items:
      - {id: low, rank: 1, suit: clubs, price: 1 gold}
      - {id: mid, rank: 5, suit: hearts, price: 2 gold or 1 gem, use: gain 1 gem}
      - {name: Apollo 11, rank: 5, suit: no, worth: 100}
      - {name: 1984, rank: 3, suit: clubs}
  Cell:
    board: {shape: grid, rows: 3, columns: 4}
  Hex:
    board: {shape: hex}
    items: [{id: h0, q: 0, r: 0}, {id: h1, q: 1, r: -1}, {id: h2, q: 1, r: 1}, {id: h3, q: -1, r: 1}]
  Town:
    board: {shape: graph}
    items: [{id: ash, links: [elm]}, {id: elm, links: [oak]}, {id: oak}]
table:
  row: {holds: Card, seen_by: everyone}
  two: {type: int, start: 2}
  nobody_yet: {type: optional Player}
definitions:
  metals: [gold, gem]
  points(size): {by: size, table: {2: 6, 3: 12, 5: 30}}
  colour(suit): {by: suit, table: {hearts: 1}, else: 2}
  limit: {value: 5, max: 7}
  fee: 2 gold
  ranks(suit): c.rank for c in row where c.suit == suit
  purse: me.gold + me.seat
modifiers:
  more: {of: limit, add: 4}
  less: {of: limit, subtract: 1}
  never: {of: limit, set: 0, when: two == 3}
  dearer: {of: fee, add: any 1 of metals}
phases:
  play: {do: []}
"""

CASES = {
    "-7 / two": -4,
    "-7 % two": 1,
    "7 / -two": -4,
    "1 + two * 3 - 0476": -469,
    "if two > 1 and not two > 2 then bonus else 0": 2,
    "mode == long": True,
    "nobody_yet otherwise seat(3)": "seat 3",
    "max(c.rank for c in row where c.rank > 9) otherwise -1": -1,
    "min(4, two, 3)": 2,
    "abs(1 - two * 3)": 5,
    "two..4": [2, 3, 4],
    "two..1": [],
    "[1, two] + [two] - [2]": [1, 2],
    "[7, 8, 9][two]": 8,
    "c in row where c.rank == 5": ["mid", "Apollo 11"],
    "c.rank for c in row by c.rank descending": [5, 5, 3, 1],
    "c in row by -c.rank": ["mid", "Apollo 11", "1984", "low"],
    "a * b for a in 1..two for b in [1, 10]": [1, 10, 2, 20],
    "most(c in row by c.rank)": ["mid", "Apollo 11"],
    "least(c in row by c.rank)": ["low"],
    "all(c.rank > 0 for c in row) and not any(c.rank > 5 for c in row)": True,
    "ranks(clubs) + ranks(hearts)": [1, 3, 5],
    "reversed(take(two, row))": ["mid", "low"],
    "distinct(c.rank for c in row)": [1, 5, 3],
    "position(1984, row)": 4,
    "top(row) == 1984 and first(row) == low and 'Apollo 11' in row": True,
    "'Apollo 11'.suit": "no",
    "c.worth(two) for c in row": [2, 10, 100, 6],
    "empty(c.use) for c in row": [True, False, True, True],
    "sets([1, 1, two, 3, 3, 3])": [3, 2, 1],
    "batches(7, two + 1)": [3, 3, 1],
    "points(n) for n in 1..6": [0, 6, 12, 12, 30, 30],
    "colour(s) for s in Suit": [2, 1, 2],
    "limit": 7,  # 5 + 4 - 1, then clamped
    "clockwise(seat(3))": ["seat 3", "seat 1", "seat 2"],
    "others(seat(2))": ["seat 3", "seat 1"],
    "[after(seat(3)), before(seat(1))]": ["seat 1", "seat 3"],
    "p.purse for p in players": [4, 5, 6],
    "supply.gold": 1,
    "me.resources": "3 gold + 1 wood",
    "two * wood + 1 gold - 5 gold": "2 logs",
    "any two of metals": "1 gold + 1 gem or 2 gem or 2 gold",
    "3 gold + 1 wood - any 1 of metals": "2 gold + 1 wood",
    "fee": "2 gold + 1 gem or 3 gold",
    "sum(c.price for c in row)": "1 gold + 1 gem or 3 gold",
    "can_pay(4 gold or 1 logs) and not can_pay(4 gold or 1 gem)": True,
    "kinds(me.resources)": ["gold", "wood"],
    "count(me.resources) + me.resources[first(metals)]": 7,
    "neighbours(r1c1)": ["r1c2", "r2c1"],
    "[at(Cell, two, 4), at(Cell, two, 5)]": ["r2c4", None],
    "groups([r1c1, r3c3, r1c2, r2c2, r3c1])": [3, 1, 1],
    "longest_line(r2c2, c in Cell where c.row == c.column or c.column == 4)": 3,
    "neighbours(h0)": ["h1", "h3"],
    "longest_line(h0, Hex)": 3,
    "neighbours(elm)": ["ash", "oak"],
    "within(1, ash, Town)": ["elm"],
    "within(two, ash, Town)": ["elm", "oak"],
}


@pytest.fixture(scope="module")
def value_of(tmp_path_factory):
    snippets = Snippets()
    handles = {text: snippets.expression(Scalar(text, Position(text))) for text in CASES}
    editor = PositionEditor(load_text(tmp_path_factory.mktemp("rules"), RULES, snippets=snippets), players=3, seed=1)
    return lambda text: editor.value(handles[text])


@pytest.mark.parametrize("text", CASES)
def test_value(value_of, text):
    assert value_of(text) == CASES[text]


def test_same_and_a_definition_that_has_its_name(tmp_path):
    rules = "phases: {play: {do: []}}\nscoring: {categories: {x: 0}}\n"
    wanted = {"same([2, 2])": True, "same([2, 3, 2])": False, "same(p in players where p.seat > 2)": True}
    assert asker(tmp_path, rules, wanted)() == wanted
    assert asker(tmp_path, rules + "definitions:\n  same(a, b): a + b", ["same(1, 2)"])() == {"same(1, 2)": 3}
