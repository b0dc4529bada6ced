"""Hex boards by their radius, and the corners and edges of boards."""

import pytest

from tablerules import Option
from tests.language.asking import asker, only_error
from tests.support import load_text

END = "\nphases: {play: {do: []}}\nscoring: {categories: {none_yet: 0}}\n"
RULES = """
components:
  Corner:
    board: {shape: corners, of: Hex}
    fields:
      harbour: {type: bool, default: false}
      worth: {type: int, default: "sum(h.number for h in touching(this, Hex))"}
    items: [{id: c1_nw, harbour: true}]
  Hex:
    board: {shape: hex, radius: 2}
    fields: {number: {type: int, default: 0}}
    items: [{id: a1, number: 5}, {q: 0, r: 0, id: middle, number: 7}]
  Path: {board: {shape: edges, of: Hex}}
  Box: {board: {shape: grid, rows: 2, columns: 3}}
  Dot: {board: {shape: corners, of: Box}}
  Wall: {board: {shape: edges, of: Box}}
"""
ANSWERS = {
    "[count(Hex), count(Corner), count(Path)]": [19, 54, 72],  # by Euler's formula, 54 - 72 + 19 = 1
    "[count(Dot), count(Wall)]": [12, 17],
    "[a1.q, a1.r, a1.number, middle.number, e3.q, e3.r]": [0, -2, 5, 7, 0, 2],
    "[a1_s.worth, b2_s.worth]": [5, 7],
    "neighbours(middle)": ["b2", "b3", "c2", "c4", "d2", "d3"],
    "count(c in Corner where count(touching(c, Hex)) == n) for n in 1..3": [18, 12, 24],
    "count(p in Path where count(touching(p, Hex)) == 1)": 30,
    "touching(a1, Corner)": ["a1_n", "a1_ne", "a1_se", "a1_s", "a1_sw", "a1_nw"],
    "touching(Corner.a1_se, Hex)": ["a1", "a2", "b2"],
    "touching(a1_se, Path)": ["a1_e", "a1_se", "a2_sw"],
    "touching(a1_e, Corner)": ["a1_ne", "a1_se"],
    "neighbours(a1_n)": ["a1_ne", "a1_nw"],
    "neighbours(a1_e)": ["a1_ne", "a1_se", "a2_sw", "a2_nw"],
    "touching(first(c in Corner where c.harbour), Hex)": ["c1"],
    "longest_trail(touching(middle, Corner))": 6,
    "touching(r1c1_e, Box)": ["r1c1", "r1c2"],
    "touching(r1c1_se, Box)": ["r1c1", "r1c2", "r2c1", "r2c2"],
}


def test_corners_and_edges(tmp_path):
    assert asker(tmp_path, RULES + END, ANSWERS)() == ANSWERS


@pytest.mark.parametrize(
    ("kind", "code", "words", "at"),
    [
        ("{board: {shape: edges}}", "missing-key", "`of`", ""),
        ("{board: {shape: edges, of: Hexx}}", "bad-value", "did you mean `Hex`", "Hexx"),
        ("{board: {shape: corners, of: Path}}", "bad-value", "not a board that has corners", "Path"),
        ("{board: {shape: row, radius: 2}, items: [{name: A}]}", "bad-value", "has no `radius`", "2"),
        ("{board: {shape: hex, radius: 13}}", "too-large", "from 0 to 12", "13"),
        ("{board: {shape: edges, of: Box}, items: [{id: r1c1_ee}]}", "bad-value", "did you mean", "{id"),
        ("{board: {shape: edges, of: Town}, items: [{ends: [ash]}]}", "bad-value", "two different spaces", "[ash]"),
        ("{fields: {n: int}, items: [{n: 'count(touching(a1, Dot))'}]}", "wrong-type", "the same board", "Dot"),
    ],
)
def test_mistakes_are_located(tmp_path, kind, code, words, at):
    found = only_error(
        tmp_path, f"{RULES}  Town: {{board: {{shape: graph}}, items: [{{id: ash}}]}}\n  Odd: {kind}{END}"
    )
    assert found[0] == code and words in found[1] and found[2].startswith(at), found


DOUBLE_ROUTES = """
enums: {Colour: [red, blue]}
components:
  Town: {board: {shape: graph}, items: [{name: A}, {name: B}, {name: C}]}
  Route:
    board: {shape: edges, of: Town}
    fields: {colour: {type: Colour, default: red}, miles: {type: int, default: 1}, tunnel: {type: bool, default: false}}
    items: [ITEMS]
phases: {play: {turns: players, do: {choose: route, from: Route}}}
scoring: {categories: {nothing_yet: 0}}
"""


@pytest.mark.parametrize(
    ("routes", "labels"),
    [
        (["[A, B]", "[A, B], colour: blue", "[B, C]"], ["A-B (red)", "A-B (blue)", "B-C"]),
        (["[A, B]", "[B, A], miles: 2"], ["A-B (miles 1)", "B-A (miles 2)"]),
        (["[A, B]", "[A, B], tunnel: true"], ["A-B", "A-B (tunnel)"]),
        (["[A, B]", "[A, B]"], ["A-B (1)", "A-B (2)"]),
        (["[A, B]", "[A, B], colour: blue", "[A, B]"], ["A-B (red 1)", "A-B (blue)", "A-B (red 2)"]),
        (["[A, B]", "[A, B], name: Ford"], ["A-B", "Ford"]),
    ],
)
def test_routes_side_by_side_are_named_apart(tmp_path, routes, labels):
    rules = DOUBLE_ROUTES.replace("ITEMS", ", ".join(f"{{ends: {route}}}" for route in routes))
    options = load_text(tmp_path, rules).start(2, seed=1).options()
    assert [option.label for option in options] == [option.key for option in options] == labels
    places = [f"position('{label}', Route)" for label in labels]
    assert list(asker(tmp_path, rules, places)().values()) == list(range(1, len(labels) + 1))


def test_a_route_with_an_id_is_still_called_after_its_ends(tmp_path):
    rules = DOUBLE_ROUTES.replace("ITEMS", "{ends: [A, B], id: ford}")
    assert load_text(tmp_path, rules).start(2, seed=1).options() == [Option("ford", "A-B")]
    assert asker(tmp_path, rules, ["ford == 'A-B'"])() == {"ford == 'A-B'": True}
