"""Changing a rule in Chromium, and comparing the result."""

from playwright.sync_api import expect

import tablerules
from tablerules.source.shipped import shipped
from tests.web import marked_cards
from tests.web.browsing import serving


def test_a_typo_is_marked_and_mended_while_the_game_goes_on(visit, tmp_path):
    game = marked_cards.write(tmp_path)
    with serving(tmp_path, tmp_path) as address:
        you = visit(address)
        page = you.page
        you.press("Play against bots")
        you.tab("Rules", "Files")
        page.locator(".cm-content").click()
        page.keyboard.press("Control+End")
        page.keyboard.insert_text("invariants:\n  dealt: count(dekc) < 8\n")
        expect(page.locator(".marked.error")).to_have_text("dekc")
        expect(page.locator(".problems")).to_contain_text("did you mean deck?")

        you.tab("Table")
        you.choose(you.options().first)
        expect(you.options()).to_have_count(2)
        page.reload()
        expect(you.options()).to_have_count(2)
        page.locator(".status", has_text="1 error").click()
        page.locator(".marked.error").dblclick()
        page.keyboard.type("deck")
        expect(page.locator(".status")).to_have_text("No errors \N{MIDDLE DOT} unsaved edits")
        expect(page.locator(".marked")).to_have_count(0)

        theirs = marked_cards.GAME + "# Added in another editor.\n"
        game.write_text(theirs, encoding="utf-8")
        you.press("Save")
        expect(page.locator(".q-notification")).to_contain_text("game.yaml has changed on disk")
        assert game.read_text("utf-8") == theirs
        game.write_text(marked_cards.GAME, encoding="utf-8")
        you.press("Save")
        expect(page.locator(".status")).to_have_text("No errors")
        assert game.read_text("utf-8") == marked_cards.GAME + "invariants:\n  dealt: count(deck) < 8\n"


def test_a_variant_of_a_shipped_game_is_saved_and_compared(visit, tmp_path):
    original = {path: path.read_bytes() for path in (shipped("rulesets") / "lost-in-time").rglob("*.*")}
    with serving(tmp_path, "lost-in-time") as address:
        you = visit(address)
        page = you.page
        you.tab("Rules")
        page.get_by_label("timeline_goal").fill("3")
        expect(page.locator(".status")).to_contain_text("unsaved edits")
        you.press("Components")
        page.locator(".ag-row[row-id='0'] [col-id='c1']").dblclick()
        page.keyboard.press("Control+a")
        page.keyboard.type("2\n")
        you.press("Save as variant")
        you.confirm("Save", "Short game")
        expect(page.locator(".status")).not_to_contain_text("unsaved edits")

        copy = tmp_path / "lost-in-time"
        variant = (copy / "variants/short-game.yaml").read_text("utf-8")
        assert "  - set: components.Card.items.2560 BC.count\n    to: 2\n" in variant or "count: 2" in variant
        assert tablerules.load(copy, ["short-game"]).settings["timeline_goal"] == 3
        assert tablerules.load(copy).digest == tablerules.load("lost-in-time").digest
        assert original == {path: path.read_bytes() for path in (shipped("rulesets") / "lost-in-time").rglob("*.*")}

        you.tab("Compare")
        page.get_by_label("Games a side").fill("1000000")
        you.press("Run comparison")
        expect(page.locator(".progress")).to_contain_text(" of 2,000,000 games")
        page.reload()  # The page answers while the games go on, and finds them again.
        you.press("Cancel")
        expect(page.locator(".progress")).to_contain_text("Cancelled")
        page.get_by_label("Games a side").fill("60")
        you.press("Run comparison")
        expect(page.locator(".progress")).to_have_text("")
        report = page.frame_locator(".report iframe").locator("body")
        expect(report).to_contain_text("timeline_goal")
        rounds = report.get_by_role("row").filter(has_text="Rounds").first
        expect(rounds).to_contain_text("lower")  # Three cards make a timeline sooner than eight do.
