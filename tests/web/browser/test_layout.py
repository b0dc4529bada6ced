"""A ruleset's own layout, with pictures."""

from playwright.sync_api import expect

from tests.web import marked_cards

PICTURE = """<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20" onload="top.hacked=1">
<script>top.hacked=1</script><rect width="40" height="20"/></svg>"""
BOARD = """components:
  Field: {board: {shape: hex, radius: 1}}
  Post: {board: {shape: corners, of: Field}}
"""
DISPLAY = """
  table: {land: Field}
  each_player:
    turn: {text: Mine, marked: true}
    cards: {text: "<img src=x onerror='window.hacked=1'>", look: cards, show: me.hand}
  faces:
    Card: {note: "{this.motto}", picture: art/back.svg}
"""


def test_pictures_are_shown_and_nothing_in_them_runs(you, desk):
    desk.open(
        {"game.yaml": marked_cards.GAME.replace("components:\n", BOARD).rstrip() + DISPLAY, "art/back.svg": PICTURE}
    )
    page = you.page
    you.new_game("Human", "Random", seed=7)
    picture = page.locator(".mine .card img.art").first
    expect(picture).to_have_js_property("naturalWidth", 40)
    expect(page.locator(".mine .area > .name").nth(1)).to_contain_text("<img src=x")
    expect(page.locator(".mine .area").first).to_have_css("text-decoration-line", "none")  # It is not an error's mark.
    expect(page.locator("svg text.name").first).to_have_css("font-size", "0.22px")  # In the drawing's own units.
    address = you.address + picture.get_attribute("src").lstrip("/")
    assert page.request.get(address).headers["content-disposition"] == "attachment"
    assert page.request.get(f"{you.address}pictures/game.yaml").status == 404
    you.choose(page.locator(".mine .card.offered").first)
    assert page.evaluate("window.hacked") is None
