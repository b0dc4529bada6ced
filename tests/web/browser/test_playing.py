"""Starting, saving and opening games."""

import re

from playwright.sync_api import expect

from tests.web import marked_cards


def test_bots_come_back_after_a_game_among_people(you, desk):
    desk.open()
    you.press("New game")
    you.confirm("Cancel")
    you.new_game("Human", "Human", seed=7)
    you.open_ruleset("first")
    you.press("Play against bots")
    expect(you.page.locator(".seats")).to_contain_text(re.compile("learned", re.IGNORECASE))


def test_a_saved_game_brings_its_ruleset_and_says_when_the_settings_have_changed(you, desk):
    home, page = desk.open({"variants/big.yaml": "format: 1\nsettings: {hand_size: 4}\n"}), you.page
    you.tab("Rules", "Settings")
    you.pick("Variants in use", "big")
    you.tab("Table")
    you.press("Play against bots")
    expect(you.options()).to_have_count(4)
    you.cancel_then("Save game", "Save", "elsewhere")
    you.cancel_then("Save as scenario", "Save", "at first")
    assert (home / "scenarios/at-first.yaml").is_file()

    desk.open()
    (home / "game.yaml").write_text((home / "game.yaml").read_text("utf-8").replace("false}", "true}"), "utf-8")
    you.cancel_then("Open game", "Open")
    expect(page.locator(".chooser")).to_contain_text(home.name)
    expect(page.locator(".table-tab .banner").first).to_contain_text("risky was false and is now true")
    you.tab("Rules")
    expect(page.locator(".rules-tab > .bar").first).to_contain_text(re.compile(f"big.*{home.name}", re.DOTALL))


def test_the_menu_closes_however_late_the_server_answers(you, desk):
    """The page holds back what the server sends until the choice is made, as on a busy machine."""
    desk.open()
    page = you.page
    page.evaluate("""() => {
        window.held = [];
        socket.onevent = (packet) => held.push(packet);
    }""")
    try:
        page.locator(".chooser").click()
        page.locator(".q-menu .q-item", has_text="first").click()
    finally:
        page.evaluate("() => { delete socket.onevent; held.forEach((packet) => socket.onevent(packet)); }")
    expect(page.locator(".chooser")).to_contain_text(f"Marked {marked_cards.MARKUP}")
    expect(page.locator(".q-menu")).to_have_count(0)
