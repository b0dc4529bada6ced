"""What the table shows: names, pieces, icons, close-ups, and what has changed."""

import re

import pytest

from tests.support import load_text
from tests.web.table.sitting import Sitter

LIBRARY = """
players: {min: 2, max: 2}
resources: {coin: {plural: coins}}
components:
  Book: {starts_in: shelf, items: [{name: Atlas, count: 3, text: "{tap}: take 2 coins"}]}
table:
  shelf: {holds: Book, seen_by: everyone}
  lamps: {type: int}
each_player:
  desk: {holds: Book, seen_by: everyone}
setup:
  - {for: p in players, do: draw 1 from shelf to p.desk}
  - {as: seat(2), do: gain 5 coins}
phases:
  season: {text: Season, until: round == 9, turns: players, do: {one_of: [work]}}
actions:
  work: {do: [{choose: hours, from: [1]}, gain me.seat * coin]}
display:
  icons: {tap: rotate-right, coin: circle-multiple}
  each_player: {desk: {look: cards, show: me.desk}, purse: me.resources}
  faces:
    Book: {note: ["{this.text}", "Worth {me.coin}"]}
"""


@pytest.fixture
def library(tmp_path):
    return Sitter.at(load_text(tmp_path, LIBRARY))


def test_a_close_up_is_of_the_copy_that_was_clicked(library):
    for seat, worth in ((".seat-1", "Worth 0"), (".seat-2", "Worth 5")):
        library.click(f"{seat} .card")
        assert worth in library.texts(".close-up")[0]


def test_card_text_has_its_icons(library):
    assert [icon.attributes["aria-label"] for icon in library.find(".mine .card .icon")] == ["tap", "coins"]


def test_a_round_that_is_its_own_phase_is_named_once(library):
    assert library.texts(".stage") == ["Season 1"]


def test_what_changed_since_my_last_move_is_marked_until_my_next(library):
    assert not library.find(".changed")
    library.screen.choose(library.screen.ticket, 0)
    library.screen.choose(library.screen.ticket, 0)
    library.wait()
    assert library.texts(".changed") == ["1 coin", "7 coins"]
    library.screen.choose(library.screen.ticket, 0)  # This is only a step towards the next move.
    assert library.texts(".changed") == ["1 coin", "7 coins"]


def test_players_go_by_their_names_which_stay_text(library):
    library.screen.names = {2: "<b>Bo"}
    assert library.texts(".who") == ["Otter", "<b>Bo"] and "<b>Bo gains 5 coins" in library.texts(".lines")[0]
    assert not re.search(r"Seat \d|<b>Bo", library.html)


def test_discs_are_pieces_in_their_seats_colours():
    you = Sitter.at("connect-four")
    you.click(".space.offered")
    you.wait()
    assert len(you.find(".space.changed .disc.seat-1")) == len(you.find(".space.changed .disc.seat-2")) == 1


@pytest.mark.parametrize("game", ["wayside", "allotments", "tic-tac-toe"])
def test_a_player_never_sees_coordinates(game):
    you = Sitter.at(game)
    for _ in range(3):
        assert not re.search(r"r-?\d+c-?\d+", you.html)
        you.screen.choose(you.screen.ticket, 0)
        you.wait()
    assert re.search(r"from the start|row \d, column \d", you.html)


def test_hanabis_log_says_that_a_play_failed():
    you = Sitter.at("hanabi")
    hand = you.screen.match.game.view(2)["seats"]["1"]["hand"]["cards"]
    slot, card = next((slot, card) for slot, card in enumerate(hand, 1) if not card.endswith(" 1"))
    you.screen.make(f"play {slot}")
    assert f"The play fails, since {card} does not fit. Fuses left: 2" in you.texts(".lines")[0]


def test_each_hex_of_skerry_says_what_it_yields():
    hexes = Sitter.at("skerry", players=3).find(".sketch .area")
    assert sum(bool(re.search(r"\d(driftwood|slate|peat|fleece)", one.text)) for one in hexes) == 18
