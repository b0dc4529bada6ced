"""Corners, edges, routes, tiles and shapes, as the terminal and the browser draw them."""

import io
import re

from rich.console import Console

from tablerules.cli.terminal.drawing import draw_table
from tablerules.play.match import Match
from tablerules.web.screen import Screen
from tablerules.web.table import draw_table as draw_page
from tests.support import load_text

CLAIMING = """
phases:
  play:
    repeat: forever
    turns: players
    do: [{choose: it, from: Edge, where: it.builder == none}, set it.builder = me]
scoring: {categories: {none_yet: 0}}
components:
  Edge:
    state: {builder: {type: optional Player}}
"""
TILES = """
enums: {Side: [north, east, south, west]}
components:
  Tile:
    state: {facing: {type: Side}, flipped: {type: bool}}
    fields: {exits: list of Side}
    items: [{name: Road, exits: [north, east]}]
table: {land: {holds: Tile, seen_by: everyone, board: grid}}
setup: ["move Road to land[r0c0]", set Road.facing = south, set Road.flipped = true]
phases: {play: {turns: players, do: {choose: spot, from: open_places(land)}}}
scoring: {categories: {none_yet: 0}}
"""


def screen_after(rules, *moves):
    screen = Screen(Match.begin(rules, ["human", "human"], 1))
    for move in moves:
        screen.make(move)
    screen.seat = screen.match.game.player
    return screen


def in_terminal(screen):
    console = Console(file=io.StringIO(), width=80)
    console.print(draw_table(screen.match.game, 1, (), 80))
    return "\n".join(line.strip("│").rstrip() for line in console.file.getvalue().splitlines())


def clicks(screen):
    """By the name of each lit figure, the key of the option that a click on it takes."""
    page, options = draw_page(screen.scene()).felt, screen.match.game.options()
    found = re.findall(r'<g class="[^"]*offered[^>]*data-act="choose (\d+) [^>]*><title>([^\n<]*)', page)
    return {name: options[int(index)].key for index, name in found}


def test_edges_lie_between_their_squares_and_can_be_clicked(tmp_path):
    rules = CLAIMING + "    board: {shape: edges, of: Box}\n  Box: {board: {shape: grid, rows: 1, columns: 2}}"
    screen = screen_after(load_text(tmp_path, rules), "r1c1_e", "r1c2_s")
    assert re.search(r"---  +---\n \| +r1c1 +1 +r1c2 +\|\n +--- +222", in_terminal(screen))
    free = ("r1c1_n", "r1c1_s", "r1c1_w", "r1c2_n", "r1c2_e")
    assert clicks(screen) == {f"row 1, column {key[3]} {key[5]}": key for key in free}


def test_a_map_shows_who_has_each_route(tmp_path):
    rules = CLAIMING + (
        "    board: {shape: edges, of: Town}\n"
        "    fields: {miles: int}\n"
        "    items: [{ends: [Ash, Elm], miles: 3}, {ends: [Elm, Oak], miles: 2}]\n"
        "  Town: {board: {shape: graph}, items: [{name: Ash}, {name: Elm}, {name: Oak}]}"
    )
    screen = screen_after(load_text(tmp_path, rules), "Ash-Elm")
    assert "Ash-Elm (3): Seat 1\n Elm-Oak (2)" in in_terminal(screen)
    assert clicks(screen) == {"Elm-Oak": "Elm-Oak"}
    assert re.search(r'class="line seat-1 held"[^>]*><title>Ash-Elm', draw_page(screen.scene()).felt)


def test_a_tile_is_drawn_flipped_and_then_turned(tmp_path):
    """North and east become north and west, and then, facing south, south and east."""
    screen = screen_after(load_text(tmp_path, TILES))
    page = draw_page(screen.scene()).felt.replace("-0.00", "0.00")
    assert 'd="M0.00,1.00 Q0.00,0.00 1.00,0.00"' in page
    assert re.search(r" \.{5}\n r0c-1 +\.{3}r{3} +r0c1\n +\.\.r", in_terminal(screen))
    assert page.count('open offered"') == 4


def test_each_way_round_of_a_shape_is_a_picture(tmp_path):
    rules = """
    components: {Patch: {fields: {outline: shape}, items: [{name: Bar, outline: XXX}]}}
    phases: {play: {turns: players, do: {choose: way, from: orientations(Bar.outline)}}}
    scoring: {categories: {none_yet: 0}}
    """
    page = draw_page(screen_after(load_text(tmp_path, rules)).scene()).decision
    assert re.findall(r'class="shape" viewBox="0 0 (\d \d)"', page) == ["3 1", "1 3"]
