"""What a click on the table does."""

import pytest

from tablerules.play.match import Match
from tablerules.web.screen import Screen
from tests.support import load_text
from tests.web.table.sitting import Sitter

SHOP = """
players: {min: 2, max: 2}
resources: {coin: {start: 1}}
components:
  Card: {fields: {rank: int}, starts_in: deck, items: [{name: Ant, rank: 1}, {name: Bee, rank: 2, count: 3}]}
table:
  deck: {holds: Card, seen_by: everyone}
each_player:
  hand: {holds: Card, seen_by: everyone}
  kept: {holds: Card, seen_by: everyone}
definitions:
  playable: card in me.hand where card.rank > 1
setup: [move Ant to seat(1).hand, draw 1 from deck to seat(1).hand, draw 1 from deck to seat(2).hand]
phases:
  day: {repeat: forever, turns: players, do: {one_of: [ACTIONS]}}
actions:
  keep: {for: card in playable, do: move card to me.kept}
  sell: {for: card in me.hand, do: [move card to deck, gain 1 coin]}
  buy: {for: card in deck, do: move card to me.hand}
"""


def shop(folder, actions, display="{}"):
    return Sitter.at(load_text(folder, f"{SHOP.replace('ACTIONS', actions)}display: {display}"))


def test_a_card_that_the_rules_can_use_in_two_ways_asks_even_while_only_one_is_open(tmp_path):
    you = shop(tmp_path, "keep, sell")
    you.click(".mine .offered", "Ant")
    assert you.moves_made == [] and you.texts(".popup .option") == ["Sell: Ant"]
    you.click(".popup .option")
    assert you.moves_made == ["sell Ant"]


def test_a_card_that_has_only_one_use_where_it_lies_is_played_at_once(tmp_path):
    you = shop(tmp_path, "buy, sell")
    assert not you.find(".seat-2 .offered")  # The other player's Bee is not the one that can be sold.
    you.click(".mine .offered", "Bee")
    assert you.moves_made == ["sell Bee"]


def test_a_click_made_on_an_earlier_decision_does_nothing(tmp_path):
    you = shop(tmp_path, "buy, sell")
    stale = you.find(".mine .offered", "Ant")[0].act
    you.click(".mine .offered", "Bee")
    you.wait()
    you.pointer.click(you.screen, stale)
    assert you.moves_made == ["sell Bee"]
    you.screen.undo()  # The position is the same again, but the click was not made on this showing of it.
    you.pointer.click(you.screen, stale)
    assert you.moves_made == []


@pytest.mark.parametrize("act", ["", "choose", "choose -1 {}", "choose 99 {}", "ask 7,99 {}", "try 0 {}", "look 99 9"])
def test_words_that_mean_nothing_change_nothing(tmp_path, act):
    you = shop(tmp_path, "buy, sell")
    before = you.html
    you.pointer.click(you.screen, act.format(you.screen.ticket))
    assert you.html == before


def test_a_seats_own_screen_never_moves_for_another_nor_shows_when_they_do(tmp_path):
    match = Match.begin(load_text(tmp_path, SHOP.replace("ACTIONS", "buy, sell")), ["human", "human"], 1)
    first, second = (Sitter(Screen(match, seat)) for seat in (1, 2))
    second.pointer.click(second.screen, first.find(".offered")[0].act)
    assert not match.record.moves and match.ticket not in second.html
    first.click(".offered")
    assert second.find(".offered") and not first.find(".offered") and not first.find(".reveal")


PEEKING = """
players: {min: 2, max: 2}
components:
  Card: {fields: {rank: int}, starts_in: deck, items: [{name: Ant, rank: 1}, {name: Bee, rank: 2}]}
table:
  deck: {holds: Card, seen_by: nobody}
setup: [shuffle deck]
phases:
  day: {turns: players, do: {one_of: [guess]}}
actions:
  guess: {do: [{choose: number, from: 1..top(deck).rank}]}
display:
  shortcuts: [guess]
  table: {numbers: {for: number in 1..2, picks: number}}
"""


def test_a_shortcut_shows_nothing_that_hangs_on_a_secret(tmp_path):
    rules, shown, second_picks = load_text(tmp_path, PEEKING), set(), set()
    for seed in range(8):
        you = Sitter.at(rules, seed=seed)
        shown.add(you.html.replace(you.screen.ticket, ""))
        you.screen.make("guess")
        second_picks.add(len(you.screen.match.game.options()))
    assert second_picks == {1, 2} and len(shown) == 1


def test_hanabi_asks_before_playing_even_when_discarding_is_forbidden():
    you = Sitter.at("hanabi")
    you.click(".mine .back.offered", "2nd")
    assert you.moves_made == [] and you.texts(".popup .option") == ["Play card 2"]


def test_a_partners_card_in_hanabi_offers_its_colour_and_its_number():
    you = Sitter.at("hanabi", players=3)
    colour, number = you.screen.match.game.view(1)["seats"]["3"]["hand"]["cards"][1].split()
    you.click(".seat-3 .card.offered", index=1)
    assert you.texts(".popup .option") == [f"Tell Hare a colour: {colour}", f"Tell Hare a number: {number}"]
    you.click(".popup .option", "number")
    assert you.moves_made == ["tell_number seat 3", number]


def test_what_was_told_of_a_card_is_no_move_of_its_own():
    you = Sitter.at("hanabi")
    you.click(".seat-2 .card.offered")
    you.click(".popup .option", "number")
    you.wait()
    assert you.find(".seat-2 .state", "told: ") and not you.find(".state .offered")


def test_a_tile_is_seen_on_its_place_and_turned_before_it_is_laid():
    you = next(one for seed in range(30) if (one := Sitter.at("wayside", seed=seed)).find(".mine .card", "Bend"))
    you.click(".open.offered")
    first = you.find(".ghost .way")[0].attributes["d"]
    you.click(".open.selected")
    turned = you.find(".ghost .way")[0].attributes["d"]
    assert first != turned and you.moves_made == []
    you.click(".lay")
    assert len(you.moves_made) == 2 and turned in [road.attributes["d"] for road in you.find(".middle .way")]
    assert you.find(".middle .region")  # The town of the first tile.


def test_a_shape_covers_the_squares_on_which_it_was_shown():
    you = Sitter.at("allotments")
    you.click(".mine .card.offered")
    you.click(".space.offered", index=8)
    you.click(".turn")
    shown = [space.attributes["style"] for space in you.find(".space.ghost")]
    assert len(shown) > 1 and len(you.moves_made) == 1
    you.click(".lay")
    assert [space.attributes["style"] for space in you.find(".mine .space.filled")] == shown


def test_goods_are_traded_by_clicks_and_each_pick_is_named():
    you = Sitter.at("skerry", players=3)
    you.play_until(lambda keys: "barter" in keys)
    you.click(".mine .heap.offered")
    you.click(".popup .option", "Offer a trade")
    gift = you.moves_made[-1]
    you.click(".option", "Done")
    assert you.texts(".so-far") == [f"Gift: {gift}"] and "so far" not in you.html
    you.click(".middle .heap.offered")
    assert [line.split(":")[0] for line in you.texts(".so-far")] == ["Gift", "Wish"]


def test_time_collectors_travel_and_collect_on_the_time_line():
    you = Sitter.at("time-collectors")
    you.play_until(lambda keys: "change_die units" in keys)
    label = you.screen.match.game.options()[-1].label
    (destination,) = you.find(".middle .offered")
    assert destination.text.startswith(label[label.index("(") + 1 : -1])
    you.click(".middle .offered")
    assert you.moves_made[-1] == "done"
    you.play_until(lambda keys: "redraw" in keys)
    you.click(".middle .offered")
    assert you.texts(".popup .option")[-1] == "Collect what is here"


def test_the_way_out_of_the_time_machine_is_a_click_on_the_hq():
    you = Sitter.at("timelancers")
    you.play_until(lambda keys: any(key.startswith("land_on") for key in keys))
    you.click(".mine .spot.offered", "Reserve")
    you.play_until(lambda keys: "leave_machine" in keys)
    you.click(".space.offered", "Timelancer HQ")
    assert you.moves_made[-1] == "leave_machine"
