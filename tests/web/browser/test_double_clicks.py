"""A second click that was aimed at what lay there before does nothing, even after the table has been drawn again."""

import pytest
from playwright.sync_api import expect

from tests.web import marked_cards
from tests.web.at_the_table import LIT

HUMAN_PAUSE = 600  # Milliseconds between the halves of a slow double click, which the browser counts as two clicks.


def click_twice(you, target, redrawn, click_count):
    """The second click comes once the page shows the answer to the first, by a clock that stands still meanwhile."""
    page, point = you.page, you.point_of(target)
    page.evaluate("() => { window.now = performance.now(); performance.now = () => now; }")
    try:
        page.mouse.move(0, 0)
        page.mouse.click(*point)
        redrawn()
        page.evaluate("(pause) => { now += pause; }", 150 if click_count == 2 else HUMAN_PAUSE)
        page.mouse.down(click_count=click_count)
        page.mouse.up(click_count=click_count)
    finally:
        page.evaluate("() => { delete performance.now; }")
    you.press("Save game")  # Its answer comes after any answer to that click.
    you.confirm("Cancel")


@pytest.mark.parametrize("click_count", [1, 2])
def test_a_double_click_plays_one_card(you, desk, click_count):
    desk.open()
    you.press("Play against bots")
    hand = you.page.locator(".mine .card.offered")
    expect(hand).to_have_count(3)
    click_twice(you, hand.first, lambda: expect(hand).to_have_count(2), click_count)
    assert hand.count() == 2
    you.choose(hand.first)  # The same place is clicked on purpose.
    expect(hand).to_have_count(1)


def test_neither_passing_the_screen_nor_taking_it_is_clicked_twice(you, desk):
    desk.open()
    page = you.page
    you.new_game("Human", "Human", seed=7, names=["Ann", "Bo"])
    you.take_seat()
    button, first = page.get_by_role("button", name="I am Bo"), you.options().first
    _, y = you.point_of(first)
    click_twice(you, first, lambda: expect(button).to_be_visible(), 1)
    box = button.bounding_box()
    assert not page.locator(".mine").count() and not box["y"] - 50 < y < box["y"] + box["height"] + 50

    # Whatever then lies under the button is not played. The style makes sure that a card does.
    style = ".playing .mine { zoom: 1; .card.offered { position: fixed; inset: 100px 0 0; max-width: none } }"
    cover = page.add_style_tag(content=style)
    click_twice(you, button, lambda: expect(page.locator(LIT)).to_have_count(3), 2)
    cover.evaluate("(style) => style.remove()")
    assert page.locator(LIT).count() == 3


def test_a_move_from_a_page_that_is_behind_is_refused(you, desk, another_page):
    desk.open()
    you.press("Play against bots")
    other = another_page()
    other.tab("Table")
    hands = [one.page.locator(".mine .card.offered") for one in (you, other)]
    expect(hands[1]).to_have_count(3)
    hands[1].first.click(button="right")
    expect(other.page.locator(".close-up")).to_contain_text(marked_cards.MARKUP)
    assert not you.page.locator(".close-up").count()
    other.page.keyboard.press("Escape")
    expect(other.page.locator(".close-up")).to_have_count(0)

    with other.out_of_touch():
        you.choose(hands[0].first)
        expect(hands[0]).to_have_count(2)
        other.click_on(hands[1].first)
    other.press("Save game")
    other.confirm("Cancel")
    assert [hand.count() for hand in hands] == [2, 2]
