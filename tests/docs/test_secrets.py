"""The game that opens the page on secrets does what the page says of it."""

from pathlib import Path

import tablerules
from tests.docs.pages import blocks

GAME = blocks("docs/secrets.md", "yaml")[0][1]


def load(text):
    Path("game.yaml").write_text(text, "utf-8")
    return tablerules.load(".")


def test_each_seat_reads_a_text_as_far_as_it_knows_it():
    game = load(GAME).start(3)
    for town in ("Ayr", "Bath", "Cork", "Ayr"):
        game.choose(town)
    assert [game.log(seat)[-1] for seat in (1, 2, 3)] == [f"Seat 2 was in {at}" for at in ("a Town", "Bath", "a Town")]


def test_the_warning_goes_once_the_lair_is_revealed():
    assert [each.code for each in load(GAME).warnings] == ["secret-leak"]
    assert load(GAME.replace("      - if:", "      - reveal after(me).lair\n      - if:")).warnings == ()
