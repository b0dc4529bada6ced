"""Bots at work: training at the table, and a comparison. slow_studies.py has the rest."""

from playwright.sync_api import expect

from tests.web.prizes import PRIZES

RICH = "format: 1\nsettings: {prize: 5}\n"


def test_a_learned_bot_trains_in_sight_and_can_be_hurried(you, desk):
    desk.open()
    you.new_game("Learned", "Human")
    expect(you.page.locator(".training")).to_contain_text("teaching itself")
    expect(you.options()).to_have_count(3)  # A beginner has moved for it.
    you.press("Stop training")
    expect(you.page.locator(".training")).to_be_hidden()


def test_a_comparison_names_the_variant_and_the_edit_and_can_be_cancelled(you, desk):
    desk.open({"game.yaml": PRIZES, "variants/rich.yaml": RICH})
    you.tab("Rules", "Settings")
    you.page.get_by_label("head_start").fill("2")
    you.sees_status("No errors, unsaved edits")
    you.tab("Compare")
    you.pick("Variants in use", "rich")
    expect(you.page.locator(".compare-tab .pair")).to_contain_text("learned")
    you.pick("Bots", "greedy")
    you.field("Games a side").fill("1000000")
    you.press("Run comparison")
    progress = you.page.locator(".compare-tab .progress")
    expect(progress).to_contain_text(" of 2,000,000 games")
    you.press("Cancel")
    expect(progress).to_contain_text("Cancelled")
    expect(you.report("compare")).to_contain_text("rich, head_start=2")
    with you.page.expect_download() as download:
        you.press("Download report")
    assert "rich, head_start=2" in download.value.path().read_text("utf-8")
    you.tab("Table")
    you.press("Play against bots")
    expect(you.page.locator(".table-tab .bar .note")).to_have_text("Played with rich.")
