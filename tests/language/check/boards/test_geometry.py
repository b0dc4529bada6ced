"""Directions, drawn shapes, parts and boards that grow."""

import pytest

from tablerules.kernel import places
from tablerules.language import geometry
from tests.language.asking import asker, only_error
from tests.support import load_text

END = "\nphases: {play: {do: []}}\nscoring: {categories: {none_yet: 0}}\n"
RULES = """
enums:
  Side: [north, east, south, west]
  Six: [NE, E, SE, SW, W, NW]
  Slant: [up_left, down_right]
  Jumbled: [north, south, east, west]
components:
  Cell: {board: {shape: grid, rows: 3, columns: 4}, items: [{row: 3, column: 4, count: 0}]}
  Hex: {board: {shape: hex, radius: 1}}
  Patch:
    fields: {outline: shape, size: {type: int, default: count(this.outline)}}
    items:
      - {id: ell, outline: X./X./XX}
      - id: ess
        outline: |
          .##
          ##
      - {id: block, outline: [".xx", ".xx"]}
  Feature:
    part_of: tile
    fields: {tile: Tile, sides: list of Side}
    items:
      - {tile: Bend, sides: [south, west]}
      - {tile: Gate, sides: [north], name: Wall}
      - {tile: Gate, sides: [east, west]}
      - {tile: Lost, sides: [east]}
  Tile:
    starts_in: bag
    items: [{name: Bend, count: 3}, {name: Gate}, {name: Lost, count: 0}]
  Stone: {items: [{id: flint}, {id: slate}]}
table:
  bag: {holds: Tile, seen_by: everyone}
  land: {holds: Tile, seen_by: everyone, board: grid}
  two: {type: int, start: 2}
  way: {type: Side, start: east}
  mark: {type: place, start: r2c3}
each_player:
  heap: {holds: Stone, seen_by: everyone, board: hex}
"""
SETUP = """
setup:
  - move Gate to land[first(open_places(land))]
  - move Bend from bag to land[beside(Gate.place, way)]
  - move Bend from bag to land[place(-two, 0)]
  - move Bend from bag to land[r1c0]
  - move [land[r1c0]] to bag
  - move flint to seat(1).heap[r0c0]
  - move slate to seat(1).heap[beside(flint.place, SE)]
  - move slate to seat(1).heap[beside(flint.place, NE)]
"""
ANSWERS = {
    "beside(r1c2, side) for side in Side": [None, "r1c3", "r2c2", "r1c1"],
    "beside(b2, way) for way in Six": ["a2", "b3", "c2", "c1", "b1", "a1"],
    "line(r3c1, way)": ["r3c2", "r3c3"],
    "line(r3c3, up_left)": ["r2c2", "r1c1"],
    "[turned(way, two), turned(way, -1), turned(way, Side.west), opposite(way), flipped(way)]": [
        *("west", "north", "north", "west", "west")
    ],
    "turned([NE, W], two)": ["SE", "NE"],
    "flipped([NE, SW])": ["NW", "SE"],
    "opposite(Jumbled.north)": "south",
    "turned(ell.outline, n) for n in 0..3": ["X./X./XX", "XXX/X..", "XX/.X/.X", "..X/XXX"],
    "[flipped(ess.outline), turned(ess.outline, way), block.outline]": ["XX./.XX", "X./XX/.X", "XX/XX"],
    "count(orientations(p.outline)) for p in Patch": [8, 4, 1],
    "p.size for p in Patch": [4, 4, 4],
    "covered(ess.outline, r1c2)": ["r1c2", "r1c3", "r2c1", "r2c2"],
    "covered(ess.outline, r1c1)": ["r1c1", "r1c2", None, "r2c1"],
    "placements(block.outline, Cell)": ["r1c1", "r1c2", "r1c3", "r2c1", "r2c2"],
    "placements('XX/XX', c in Cell where c != r2c2)": ["r1c3"],
    "count(Feature)": 5,
    "parts(Gate, Feature)": ["Wall", "Gate, part 1"],
    "all(f.tile == t for t in Tile for f in parts(t, Feature))": True,
    "t.place for t in Tile": ["r0c1", "r-2c0", None, "r0c0"],
    "[land[r0c1], land[r1c0], beside(Gate, way), beside(Gate, Side.west)]": ["Bend", None, "Bend", None],
    "open_places(land)": ["r-3c0", "r-2c-1", "r-2c1", "r-1c0", "r-1c1", "r0c-1", "r0c2", "r1c0", "r1c1"],
    "[mark.row, mark.column, place(-two, -3).row, place(-two, -3).column]": [2, 3, -2, -3],
    "[land[r-2c0] != none, beside(Gate.place, Side.west) == r0c-1]": [True, True],
    "neighbours(Gate)": ["Bend"],
    "groups(land)": [2, 1],
    "within(two, Gate, land)": ["Bend"],
    "[slate.place, first(open_places(seat(2).heap))]": ["r-1c1", "r0c0"],
    "count(open_places(seat(1).heap)) + count(neighbours(flint))": 9,
}


@pytest.mark.parametrize("engine", ["python", "wasm"])
def test_values_worked_out_by_hand(tmp_path, engine):
    assert asker(tmp_path, RULES + SETUP + END, ANSWERS, engine=engine)() == ANSWERS


def test_the_checker_and_the_kernel_number_places_alike():
    assert (geometry.FARTHEST_PLACE, geometry.PLACES_A_ROW) == (places.FARTHEST_PLACE, places.PLACES_A_ROW)


def test_the_twelve_pentominoes_lie_63_ways():
    shapes = "XXXXX XXXX/X XXXX/.X XX/.XXX XXX/XX XXX/X.X XXX/X/X XXX/.X/.X X/XX/.XX XX/.X/.XX .XX/XX/.X .X/XXX/.X"
    drawn = [geometry.drawing(geometry.squares_of(shape)) for shape in shapes.split()]
    assert len({way for shape in drawn for way in geometry.orientations(shape)}) == 63


def test_a_board_grows_as_far_as_its_tiles_go(tmp_path):
    rules = """
    components: {Tile: {starts_in: bag, items: [{name: Plain, count: 60}]}}
    table:
      bag: {holds: Tile, seen_by: nobody}
      land: {holds: Tile, seen_by: everyone, board: grid}
    phases:
      play:
        while: not empty(bag)
        turns: players
        do: [{choose: spot, from: open_places(land)}, "move top(bag) to land[spot]"]
    scoring: {categories: {reach: min(t.place.row for t in land)}}
    """
    game = load_text(tmp_path, rules).start(2, seed=1)
    while not game.over:
        last = game.options()[0]
        game.choose(last)
    assert last.key == "r-59c0" and game.result.scores[1] == -59
    assert "r-59c0" in [state["place"] for state in game.view(1)["components"]["Tile"].values()]


def test_a_ruleset_keeps_the_names_that_it_gives_a_meaning(tmp_path):
    rules = """
    enums: {shape: [oval, wave], place: [home, away]}
    table: {look: {type: shape, start: wave}, line: {type: place}}
    definitions: {region(n): n + 1, turned: 4}
    """
    answers = {"look": "wave", "line": "home", "region(turned)": 5}
    assert asker(tmp_path, rules + END.replace("\n", "\n    "), answers)() == answers


@pytest.mark.parametrize(
    ("step", "code", "words", "at"),
    [
        ("let x = beside(r1c1, 1)", "wrong-type", "`Side: [north", "1)"),
        ("let x = beside(b2, way)", "bad-value", "`north` is not a direction on a `hex`", "way"),
        ("let x = turned(Jumbled.east, 1)", "bad-value", "`Jumbled: [north, east, south, west]`", "Jumbled"),
        ("let x = turned(ell.outline, NE)", "wrong-type", "one of 4 directions", "NE"),
        ("let x = covered(ell.outline, b2)", "wrong-type", "shape: grid", "b2"),
        ("let x = covered(ell, r1c1)", "wrong-type", "the type `shape`", "ell"),
        ("let x = parts(Gate, Patch)", "wrong-type", "`part_of`", "Patch"),
        ("let x = open_places(bag)", "wrong-type", "`board: grid`", "bag"),
        ("let x = mark + 1", "wrong-type", "this is a place", "mark"),
        ("move Gate to land", "wrong-type", "zone[place]", "land"),
        ("draw 1 from bag to land[r0c0]", "wrong-type", "zone[place]", "land"),
        ("set Gate.place = mark", "wrong-type", "zone[place]", "Gate.place"),
        ("move Gate to land[r0c0]\n  - move top(bag) to land[r0c0]", "zone-full", "already lies at r0c0", "r0c0"),
        ("move Gate to land[place(two * 300, 0)]", "bad-index", "within 500", "place("),
        ("set way = opposite(way)\n  - set two = count(neighbours(Gate))", "none-used", "`none`", "Gate"),
    ],
)
def test_mistakes_in_steps_are_located(tmp_path, step, code, words, at):
    found = only_error(tmp_path, f"{RULES}setup:\n  - {step}{END}")
    assert found[0] == code and words in found[1] and found[2].startswith(at), found


@pytest.mark.parametrize(
    ("right", "wrong", "code", "words", "at"),
    [
        ("X./X./XX", "X./Xo/XX", "bad-value", "`o` has no meaning", "o/XX"),
        ("X./X./XX", "X. X. XX", "bad-value", "a space has no meaning", " X. XX"),
        ("X./X./XX", "../..", "bad-value", "no squares", "../.."),
        ("X./X./XX", "X" * 33, "too-large", "32 across", "XXX"),
        ("tile: Bend", "tile: Bent", "unknown-name", "did you mean `Bend`", "Bent"),
        ("tile: Bend", "tile: Bend, id: curve", "duplicate-name", "several copies", "curve"),
        ("part_of: tile", "part_of: Tile", "bad-value", "`part_of: tile`", "Tile"),
        ("starts_in: bag", "starts_in: land", "wrong-type", "zone[place]", "land"),
        ("everyone, board: hex", "owner, board: hex", "bad-value", "in the open", "hex"),
        ("Stone: {", "Stone: {state: {place: {type: int}}, ", "duplicate-name", "`place` already", "place"),
    ],
)
def test_mistakes_in_declarations_are_located(tmp_path, right, wrong, code, words, at):
    found = only_error(tmp_path, RULES.replace(right, wrong) + END)
    assert found[0] == code and words in found[1] and found[2].startswith(at), found
