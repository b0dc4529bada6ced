"""Questions about networks, on a map worked out by hand and on random ones against a search that tries everything."""

from itertools import combinations

import pytest

from tests.language.asking import asker, only_error

END = "\nphases: {play: {do: []}}\nscoring: {categories: {none_yet: 0}}\n"

#   ash --1-- birch --2-- cedar --4-- damson        Seat 1 has all but damson-elm, which is seat 2's.
#      \---------5-------/              |3          Fir has no route.
#                                      elm
MAP = """
components:
  Route:
    board: {shape: edges, of: Town}
    fields: {miles: int, seat: {type: int, default: 1}}
    items:
      - {ends: [ash, birch], miles: 1}
      - {ends: [birch, cedar], miles: 2}
      - {ends: [ash, cedar], miles: 5}
      - {ends: [cedar, damson], miles: 4}
      - {ends: "damson; elm", miles: 3, seat: 2}
  Town:
    board: {shape: graph}
    items: [{id: ash}, {id: birch}, {id: cedar}, {id: damson}, {id: elm}, {id: fir}]
  Cell:
    board: {shape: grid, rows: 3, columns: 3}
    fields: {effort: {type: int, default: 1}}
    items: [{row: 1, column: 2, effort: 9}]
definitions:
  railway:
    links: route in Route where route.seat == me.seat
    ends: route.ends
    length: route.miles
  mine: railway
  avoiding(town):
    links: route in Route
    ends: route.ends
    stops_at: town
  march:
    from: cell in Cell where cell != r2c2
    to: next in neighbours(cell)
    length: next.effort
  passing: {from: p in players, to: if p.seat == 1 then after(p) else none}
  diagonal: c in Cell where c.row == c.column or c == r1c2
"""
ANSWERS = {
    "[joined(ash, damson, railway), joined(ash, elm, railway), joined(fir, fir, railway)]": [True, False, True],
    "joined(damson, elm, p.railway) for p in players": [False, True],
    "[distance(ash, damson, mine), distance(ash, elm, railway), distance(ash, ash, railway)]": [7, None, 0],
    "distance([ash, birch], [damson, cedar], railway)": 2,
    "region(cedar, railway)": ["cedar", "birch", "ash", "damson"],
    "region(last(region(ash, railway)), seat(2).railway)": ["damson", "elm"],
    "within(3, ash, railway)": ["birch", "cedar"],
    "longest_trail(p.railway) for p in players": [12, 3],
    "groups(railway)": [4],
    "sum(route.miles for route in railway where joined(first(route.ends), elm, seat(2).railway))": 0,
    "[joined(ash, cedar, avoiding(cedar)), joined(ash, elm, avoiding(cedar))]": [True, False],
    "joined(cedar, elm, avoiding(cedar))": True,
    "[longest_trail(avoiding(cedar)), longest_trail(avoiding(fir))]": [3, 5],
    "groups(avoiding(damson))": [4, 2],
    "[distance(r1c1, r1c3, march), distance(r1c1, r1c2, march), distance(r1c2, r1c1, march)]": [6, 9, 1],
    "[distance(r2c2, r3c3, march), distance(r3c3, r2c2, march)]": [2, None],
    "[joined(seat(1), seat(2), passing), joined(seat(2), seat(1), passing)]": [True, False],
    "region(r1c1, diagonal)": ["r1c1", "r1c2", "r2c2"],
    "[count(region(r2c1, diagonal)), distance(r2c1, r1c2, diagonal), longest_trail(diagonal)]": [0, 2, 2],
    "[joined(r1c1, r2c2, diagonal), joined(r2c1, r2c2, diagonal)]": [True, False],
    "within(1, [r1c1, r3c3], Cell)": ["r1c2", "r2c1", "r2c3", "r3c2"],
    "neighbours(cedar)": ["ash", "birch", "damson"],
    "touching(damson, Route)": ["cedar-damson", "damson-elm"],
    "neighbours('damson-elm')": ["cedar-damson"],
}


@pytest.mark.parametrize("engine", ["python", "wasm"])
def test_a_map_worked_out_by_hand(tmp_path, engine):
    assert asker(tmp_path, MAP + END, ANSWERS, engine=engine)() == ANSWERS


TOWNS = "abcdef"
PAIRS = [*combinations(TOWNS, 2), ("a", "b")]
RANDOM = f"""
components:
  Town:
    items: [{", ".join(f"{{id: {town}}}" for town in TOWNS)}]
    state: {{toll: {{type: int}}}}
  Road:
    fields: {{ends: list of 2 Town}}
    state: {{miles: {{type: int}}}}
    items: [{", ".join(f"{{ends: [{a}, {b}]}}" for a, b in PAIRS)}]
definitions:
  roads: {{links: r in Road where r.miles >= 0, ends: r.ends, length: r.miles, stops_at: t in Town where t.toll == 1}}
  flat: {{from: t in Town, to: u for r in roads where t in r.ends for u in r.ends}}
  one_way:
    from: t in Town
    to: "r.ends[1 + r.miles % 2] for r in roads where t == r.ends[2 - r.miles % 2]"
setup:
  - for: r in Road
    do: roll r.miles from -6..4
  - for: t in Town
    do: roll t.toll from 1..6
"""


def trails(arcs, stops, here, used=frozenset(), length=0):
    """Where each trail from `here` ends, and its length."""
    yield here, length
    if here not in stops or not used:
        for start, end, miles, link in arcs:
            if start == here and link not in used:
                yield from trails(arcs, stops, end, used | {link}, length + miles)


def test_random_networks_against_trying_every_trail(tmp_path):
    questions = ["longest_trail({})", "distance(a, t, {}) for t in Town", "count(region(a, {}))"]
    asked = [question.format(name) for name in ("roads", "flat", "one_way") for question in questions]
    values = asker(tmp_path, RANDOM + END, ["r.miles for r in Road", "t in Town where t.toll == 1", *asked])
    for seed in range(40):
        lengths, tolls, *answers = values(seed).values()
        roads = [
            (*pair, miles, link) for link, (pair, miles) in enumerate(zip(PAIRS, lengths, strict=True)) if miles >= 0
        ]
        both = roads + [(b, a, miles, link) for a, b, miles, link in roads]
        flat = {(a, b, 1, frozenset((a, b))) for a, b, _, _ in both}
        one_way = {(*((a, b) if miles % 2 else (b, a)), 1, frozenset((a, b))) for a, b, miles, _ in roads}
        expected = []
        for arcs, stops in ((both, tolls), (flat, []), (one_way, [])):
            found = {town: set(trails(arcs, stops, town)) for town in TOWNS}
            far = [min((length for end, length in found["a"] if end == town), default=None) for town in TOWNS]
            expected += [
                max(length for each in found.values() for _, length in each),
                far,
                len(TOWNS) - far.count(None),
            ]
        assert answers == expected, seed


@pytest.mark.parametrize(
    ("definition", "use", "code", "words", "at"),
    [
        ("{links: r in Route}", "joined(ash, elm, net)", "missing-key", "`ends`", ""),
        ("{links: Route, ends: ash}", "joined(ash, elm, net)", "syntax", "`item in list", "Route"),
        ("{links: r in Route, ends: r.miles}", "joined(ash, elm, net)", "wrong-type", "can't be a place", "r.miles"),
        ("{from: t in Town, to: Route}", "joined(ash, elm, net)", "wrong-type", "list of Town", "Route}"),
        ("{from: t in Town, to: Town, length: -1}", "joined(ash, elm, net)", "bad-value", "can't be -1", "-1"),
        ("{from: t in Town, to: Town, length: -round - 2}", "joined(ash, elm, net)", "bad-value", "be -2", "-round"),
        ("{value: 1, length: 2}", "net == 1", "wrong-shape", "keys of a network", "value"),
        ("{from: t in Town, to: Town}", "joined(r1c1, elm, net)", "wrong-type", "a Town is needed", "r1c1"),
        (
            "{from: t in Town, to: Town}",
            "joined(ash, elm, t in net where t != fir)",
            "wrong-type",
            "only a list",
            "t in",
        ),
        ("{from: t in Town, to: net}", "joined(ash, elm, net)", "cycle", "depends on itself", "net}"),
        ("players", "joined(ash, elm, net)", "wrong-type", "`links` and `ends`", "net"),
        (
            "{from: c in Cell, to: Cell, length: c.row}",
            "longest_trail(net) > 0",
            "endless-loop",
            "trails",
            "longest_trail",
        ),
    ],
)
def test_mistakes_are_located(tmp_path, definition, use, code, words, at):
    rules = f"{MAP}  net: {definition}\ntable: {{it: {{type: bool}}}}\nsetup: set it = {use}{END}"
    found = only_error(tmp_path, rules, engine="wasm")
    assert found[0] == code and words in found[1] and found[2].startswith(at), found
