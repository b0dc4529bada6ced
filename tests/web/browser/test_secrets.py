"""What the page is sent, and what it does with a ruleset's text."""

import re

from playwright.sync_api import expect

import tablerules
from tests.web import marked_cards
from tests.web.browsing import recorded


def test_secrets_are_in_nothing_that_the_page_receives(you, desk):
    home, page = desk.open(), you.page
    you.received.clear()
    you.press("Play against bots")
    you.choose(you.options().first)
    you.options()
    you.press("Save game")
    you.confirm("Save", "secrets")
    you.press("Save as scenario")
    you.confirm("Save", "midway")
    you.press("Review")
    you.press("Back")
    expect(page.locator(".review .q-select")).to_have_class(re.compile("disabled"))
    you.press("Close review")
    you.press("Open game")
    you.confirm("Open")
    hand = page.locator(".mine .card .name").all_inner_texts()
    page.reload()
    expect(page.locator(".mine .card .name")).to_have_text(hand)
    you.tab("Rules", "Files")
    you.press("midway.yaml")
    expect(page.locator(".paper")).to_contain_text("holds the seed")
    you.tab("Compare")
    you.press("Run scenarios")
    expect(page.locator(".tally")).to_have_text("1 passed")
    expect(page.get_by_role("button", name="Download record", include_hidden=True)).to_be_hidden()

    record, game = recorded(desk.root / "records/secrets.jsonl")
    received = "\n".join(you.received)
    mine, theirs = (game.view(seat)["seats"][str(seat)] for seat in (1, 2))
    open_to_me = {*mine["hand"]["cards"], *mine["played"]["cards"], *theirs["played"]["cards"]}
    assert len(theirs["hand"]["cards"]) == 2 and len(open_to_me) == 4
    assert {name for name in marked_cards.NAMES if name in received} == open_to_me
    assert str(record.start.seed) in (home / "scenarios/midway.yaml").read_text("utf-8")
    assert str(record.start.seed) not in received

    # Hot seat: each hand is sent only once its owner has taken the screen.
    dealt = tablerules.load(home).start(2, 7)
    hands = [set(dealt.view(seat)["seats"][str(seat)]["hand"]["cards"]) for seat in (1, 2)]
    you.tab("Table")
    you.new_game("Human", "Human", seed=7)
    expect(page.locator(".decision h2")).to_have_text("Pass the screen to Otter")
    you.received.clear()
    you.take_seat()
    you.choose(page.locator(".mine .card").first)
    expect(page.locator(".decision h2")).to_have_text("Pass the screen to Fox")
    assert {name for name in marked_cards.NAMES if name in "\n".join(you.received)} == hands[0]
    assert sum(name in page.locator(".playing").inner_html() for name in marked_cards.NAMES) == 1
    you.press("Undo")
    expect(page.locator(".decision h2")).to_have_text("Pass the screen to Otter")
    you.take_seat()
    expect(page.locator(".decision .option")).to_have_count(3)

    # Text stays text, wherever it is shown.
    expect(page.locator(".decision h2")).to_contain_text(marked_cards.MARKUP)
    page.locator(".mine .card").first.hover()
    you.tab("Rules", "Settings")
    expect(page.locator(".setting").first).to_contain_text(marked_cards.MARKUP)
    you.press("Components")
    expect(page.locator(".sheet")).to_contain_text(marked_cards.MARKUP)
    assert page.locator("#hacked, img").count() == 0 and page.evaluate("window.hacked") is None
