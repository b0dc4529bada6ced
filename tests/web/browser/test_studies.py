"""Bots at work: training at the table, and the four studies."""

from playwright.sync_api import expect

import tablerules

# Each seat in turn takes a prize or nothing, and seat 2 has a head start.
PRIZES = """\
format: 1
name: Marked Prizes
players: {min: 2, max: 2}
settings:
  prize: {default: 3, min: 1, max: 9}
  head_start: {default: 0, min: 0, max: 3}
each_player:
  points: {type: int}
actions:
  take: {do: add prize to me.points}
  leave: {do: []}
phases:
  play:
    turns: players
    do: {one_of: [take, leave]}
scoring:
  categories:
    prizes: me.points
    start: if me.seat == 2 then head_start else 0
"""
RICH = "format: 1\nsettings: {prize: 5}\n"


def report_in(you, tab):
    return you.page.frame_locator(f".{tab}-tab iframe").locator("body")


def field(you, label):
    return you.page.get_by_label(label).filter(visible=True)


def test_a_learned_bot_trains_in_sight_and_can_be_hurried(you, desk):
    desk.open()
    you.new_game("Learned", "Human")
    expect(you.page.locator(".training")).to_contain_text("teaching itself")
    you.page.get_by_role("button", name="Play now", include_hidden=True).dispatch_event("click")  # It may be done.
    expect(you.options()).to_have_count(3)
    expect(you.page.locator(".training")).to_be_hidden()


def test_a_comparison_names_the_variant_and_the_edit_and_can_be_cancelled(you, desk):
    desk.open({"game.yaml": PRIZES, "variants/rich.yaml": RICH})
    you.tab("Rules", "Settings")
    you.pick("Variants in use", "rich")
    you.page.get_by_label("head_start").fill("2")
    you.sees_status("No errors, unsaved edits")
    you.tab("Compare")
    expect(you.page.locator(".compare-tab .pair")).to_contain_text("learned")
    you.pick("Bots", "greedy")
    field(you, "Games a side").fill("1000000")
    you.press("Run comparison")
    progress = you.page.locator(".compare-tab .progress")
    expect(progress).to_contain_text(" of 2,000,000 games")
    you.press("Cancel")
    expect(progress).to_contain_text("Cancelled")
    expect(report_in(you, "compare")).to_contain_text("rich, head_start=2")
    with you.page.expect_download() as download:
        you.press("Download report")
    assert "rich, head_start=2" in download.value.path().read_text("utf-8")


def test_a_game_is_swept_audited_and_tuned(you, desk):
    home = desk.open({"game.yaml": PRIZES})
    you.tab("Sweep")
    you.press("Run sweep")
    expect(you.page.locator(".q-notification").last).to_contain_text("Pick something to vary")
    you.pick("Vary", "head_start")
    expect(field(you, "Values")).to_have_value("0..2")
    you.pick("Bots", "greedy")
    field(you, "Games a value").fill("20")
    you.press("Run sweep")
    expect(report_in(you, "sweep")).to_contain_text("head_start=2")

    you.tab("Audit")
    you.pick("Bots", "random")
    field(you, "Plain games").fill("40")
    you.press("Run audit")
    expect(report_in(you, "audit")).to_contain_text("greedy against random wins")

    you.tab("Tune")
    you.press("Add a goal")
    you.page.get_by_role("button", name="Remove").last.click()
    expect(you.page.get_by_role("button", name="Remove")).to_have_count(0)
    you.pick("Vary", "prize")
    you.pick("Goal", "Winning score")
    field(you, "Aim").fill("5")
    you.pick("Bots", "greedy")
    field(you, "Games a trial").fill("4")
    you.press("Run tuning")
    expect(report_in(you, "tune")).to_contain_text("met with prize=5")
    you.cancel_then("Keep as variant", "Save")
    assert tablerules.load(home, ["tuned"]).settings["prize"] == 5
