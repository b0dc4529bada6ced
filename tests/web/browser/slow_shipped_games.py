"""The shipped games in Chromium, each on a server of its own."""

import json

from playwright.sync_api import expect

import tablerules
from tablerules.source.shipped import shipped
from tests.web.browsing import recorded, serving


def test_lost_in_time_is_played_to_its_end_and_reviewed(visit, tmp_path):
    with serving(tmp_path, "lost-in-time") as address:
        you = visit(address)
        page = you.page
        you.new_game("Human", "Greedy", seed=6)
        you.press("Save game")
        you.confirm("Save")
        refused = set()
        while (options := you.options()).count():
            first = options.first
            refused.update(page.locator(".refusal .why").all_inner_texts())
            you.choose(first)
        record, game = recorded(next(tmp_path.glob("records/*")))
        assert any("it does not lie further in the" in why and "game.yaml:" in why for why in refused)
        assert game.over and not game.result.capped
        expect(page.locator(".scores .total td")).to_have_text(["Total", *map(str, game.result.scores.values())])

        with page.expect_download() as download:
            you.press("Download record")
        assert json.loads(download.value.path().read_text("utf-8").splitlines()[0])["seed"] == 6
        you.press("Review")
        expect(page.locator(".review")).to_contain_text(f"Step 0 of {len(record.moves)}")
        you.press("Forward")
        expect(page.locator(".log")).to_contain_text(record.moves[0].label)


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
        you.pick("Bots", "greedy")
        you.field("Games a side").fill("1000000")
        you.press("Run comparison")
        progress = page.locator(".compare-tab .progress")
        expect(progress).to_contain_text(" of 2,000,000 games")
        page.reload()  # The page answers while the games go on, and finds them again.
        you.press("Cancel")
        expect(progress).to_contain_text("Cancelled")
        you.field("Games a side").fill("60")
        you.press("Run comparison")
        expect(progress).to_have_text("")
        report = you.report("compare")
        expect(report).to_contain_text("timeline_goal")
        rounds = report.get_by_role("row").filter(has_text="Rounds").first
        expect(rounds).to_contain_text("lower")  # Three cards make a timeline sooner than eight do.
