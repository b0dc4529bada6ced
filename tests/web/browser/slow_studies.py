"""Every study from the page, to its report."""

from playwright.sync_api import expect

import tablerules
from tests.web.prizes import PRIZES


def test_the_learners_give_a_comparisons_verdict(you, desk):
    desk.open({"game.yaml": PRIZES})
    you.tab("Rules", "Settings")
    you.field("head_start").fill("1")
    you.sees_status("No errors, unsaved edits")
    you.tab("Compare")
    you.field("Games a side").fill("20")
    you.press("Run comparison")
    expect(you.report("compare")).to_contain_text("learned bots")
    expect(you.report("compare").get_by_role("row").filter(has_text="Seat 2 wins").first).to_contain_text("100")


def test_a_game_is_swept_audited_and_tuned(you, desk):
    home = desk.open({"game.yaml": PRIZES})
    you.tab("Sweep")
    you.press("Run sweep")
    expect(you.page.locator(".q-notification").last).to_contain_text("Pick something to vary")
    you.pick("Vary", "head_start")
    expect(you.field("Values")).to_have_value("0..2")
    you.pick("Bots", "greedy")
    you.field("Games a value").fill("20")
    you.press("Run sweep")
    expect(you.report("sweep")).to_contain_text("head_start=2")

    you.tab("Audit")
    you.pick("Bots", "random")
    you.field("Plain games").fill("40")
    you.press("Run audit")
    expect(you.report("audit")).to_contain_text("greedy against random wins")

    you.tab("Tune")
    you.press("Add a goal")
    you.page.get_by_role("button", name="Remove").last.click()
    expect(you.page.get_by_role("button", name="Remove")).to_have_count(0)
    you.pick("Vary", "prize")
    you.pick("Goal", "Winning score")
    you.field("Aim").fill("5")
    you.pick("Bots", "greedy")
    you.field("Games a trial").fill("4")
    you.press("Run tuning")
    expect(you.report("tune")).to_contain_text("met with prize=5")
    you.cancel_then("Keep as variant", "Save")
    assert tablerules.load(home, ["tuned"]).settings["prize"] == 5
