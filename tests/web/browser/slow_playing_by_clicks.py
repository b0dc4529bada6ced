"""Plays each shipped game to its end in Chromium, by clicks on the table.

    pytest tests/web/browser/slow_playing_by_clicks.py

With TABLERULES_SCREENSHOTS set to a folder, it leaves there a picture of each game in mid-play.
"""

import os
import random
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tablerules.source.shipped import shipped
from tests.web.at_the_table import BUTTONS, LIT
from tests.web.browsing import recorded, serving

# For each game: its players, the move after which its picture is taken, and all that may be a button beside the table.
GAMES = {
    "allotments": (2, 9, "Plant nothing"),
    "anachrony": (4, 50, "(?!Send|Place|Build|Retrieve|Power up|Construct|Mine with|Purify|Use (?!the tile's)).*"),
    "cider-row": (3, 20, "End your turn|Discard a Scarecrow.*|No"),
    "connect-four": (2, 3, ""),
    "euchre": (4, 3, "Pass|Play alone|Play with partner"),
    "hanabi": (3, 3, ""),
    "hearts": (4, 8, ""),
    "kuhn-poker": (2, 0, "Check"),
    "liars-dice": (2, 1, ""),
    "lost-in-time": (3, 8, "Skip the action|Done"),
    "skerry": (3, 25, "End your turn|Done: .*|Accept.*|Refuse.*"),
    "tic-tac-toe": (2, 2, ""),
    "time-collectors": (3, 30, r"digit \d|Claim nothing|Leave the time line as it is"),
    "timelancers": (2, 40, "(?!Go to|Go back|Time machine|Use it|Reserve|Repeat|Revise).*"),
    "wayside": (2, 12, "Post no warden"),
    "wreckers": (5, 4, "yes|no|No|Douse the lamp"),
}


def test_every_shipped_game_is_listed():
    assert set(GAMES) == {path.parent.name for path in shipped("rulesets").glob("*/game.yaml")}


def move_on_the_table(you, luck):
    """Clicks something lit. If that lists moves or shows a tile, it goes on to pick one or to lay the tile."""
    page = you.page
    lit = page.locator(LIT)
    target = lit.nth(luck.randrange(lit.count()))
    verb = target.get_attribute("data-act").split()[0]
    if verb == "choose":
        return you.choose(target)
    you.click_on(target)
    options = page.locator(".popup .option")
    expect(options.first).to_be_visible()
    if verb == "ask":
        return you.choose(options.nth(luck.randrange(options.count())))
    expect(page.locator(".ghost").first).to_be_visible()
    if options.count() > 1:
        was = page.locator(".turn").inner_text()
        you.click_on(page.locator(".selected"))
        expect(page.locator(".turn")).not_to_have_text(was)
    return you.choose(page.locator(".lay"))


@pytest.mark.parametrize("game", GAMES)
def test_it_is_played_to_its_end_by_clicks_on_the_table(visit, tmp_path, game):
    players, pictured, placeless = GAMES[game]
    luck, moves, on_the_table = random.Random(1), 0, 0
    with serving(tmp_path, game) as address:
        you = visit(address)
        page, buttons = you.page, you.page.locator(BUTTONS)
        you.new_game("Human", *["Random" if game == "anachrony" else "Greedy"] * (players - 1), seed=3)
        you.press("Save game")
        you.confirm("Save")
        while you.options() and not page.locator(".verdict").count():
            labels = [label.split("\n")[0] for label in buttons.all_inner_texts()]
            assert all(re.fullmatch(placeless, label) for label in labels), labels
            assert not re.search(r"\br-?\d+c-?\d+\b|Seat \d", page.locator(".playing").text_content())
            if moves == pictured and (folder := os.environ.get("TABLERULES_SCREENSHOTS")):
                page.screenshot(path=Path(folder, f"{game}.png"), style=".q-notifications { display: none }")
            if page.locator(LIT).count() and not (labels and luck.random() < 0.2):
                move_on_the_table(you, luck)
                on_the_table += 1
            else:
                you.choose(buttons.nth(luck.randrange(len(labels))))
            moves += 1
        _, played = recorded(next(tmp_path.glob("records/*")))
        assert played.over and not played.result.capped and on_the_table
        print(f"{game}: {on_the_table} of {moves} moves were made on the table")
