"""Every study from the page, to its report, and printing."""

import re
import subprocess

from playwright.sync_api import expect
from pypdf import PdfReader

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


def test_an_audit_and_a_tuning_name_the_unsaved_edits_and_the_kept_variant_has_them(you, desk):
    """Seat 2 takes a prize too, so the winning score is the prize plus the head start."""
    home = desk.open({"game.yaml": PRIZES})
    you.tab("Rules", "Settings")
    you.field("head_start").fill("2")
    you.tab("Audit")
    you.pick("Bots", "random")
    you.field("Plain games").fill("40")
    you.press("Run audit")
    expect(you.report("audit")).to_contain_text("head_start=2")
    expect(you.report("audit")).not_to_contain_text("the base game")

    you.tab("Tune")
    you.pick("Vary", "prize")
    you.field("Values").fill("1..9")
    you.pick("Goal", "Winning score")
    you.field("Aim").fill("seven")
    you.pick("Bots", "greedy")
    you.field("Games a trial").fill("4")
    you.press("Run tuning")
    you.is_told("give a number such as 12")
    you.field("Aim").fill("7")
    you.press("Add a goal")
    expect(you.field("Aim")).to_have_count(2)
    you.field("Goal").last.click()
    you.page.get_by_role("option", name="Seat 2 wins").click()
    you.field("Aim").last.fill("100 %")
    you.press("Run tuning")
    report = you.report("tune")
    expect(report).to_contain_text("prize=5")
    expect(report).to_contain_text("head_start=2")
    expect(report).not_to_contain_text(re.compile(r"the base game|seat_2_wins|--\w|tablerules \w+ "))
    you.press("Keep as variant")
    you.confirm("Save")
    you.sees_status("No errors")
    assert tablerules.load(home, ["tuned"]).settings == {"prize": 5, "head_start": 2}
    assert tablerules.load(home).settings == {"prize": 3, "head_start": 0}


def test_the_base_can_be_a_commit_or_another_ruleset(you, desk):
    other = desk.open({"game.yaml": PRIZES.replace("default: 3", "default: 7")})
    home = desk.open({"game.yaml": PRIZES})
    you.tab("Compare")
    you.pick("Bots", "greedy")
    you.field("Games a side").fill("10")
    you.pick("The rules as last saved", "Git commit")
    you.press("Run comparison")
    you.is_told("Git can't read the history")
    for command in ("init -q", "add .", "-c user.name=tests -c user.email=tests@example.test commit -qm First"):
        subprocess.run(["git", *command.split()], cwd=home, check=True)
    (home / "game.yaml").write_text(PRIZES.replace("default: 3", "default: 4"), encoding="utf-8")
    you.press("Run comparison")
    expect(you.report("compare")).to_contain_text("the rules at HEAD")
    expect(you.report("compare")).to_contain_text("prize=4")
    you.pick("Git commit", "Another ruleset")
    you.pick("Ruleset, as it is saved", f"({other.name})")
    you.press("Run comparison")
    expect(you.report("compare")).to_contain_text(f"Marked {other.name}")
    winning = you.report("compare").get_by_role("row").filter(has_text="Winning score").first
    expect(winning).to_contain_text(re.compile(r"7.*4", re.DOTALL))


def test_print_gives_the_edited_cards_or_only_those_that_changed(you, desk):
    desk.open()

    def printed():
        with you.page.expect_download() as download:
            you.confirm("Download PDF")
        return " ".join(page.extract_text() for page in PdfReader(download.value.path()).pages)

    you.press("Print")
    you.page.get_by_role("checkbox", name="Only what differs").click()
    you.press("Download PDF")
    you.is_told("Nothing needs reprinting")
    you.confirm("Cancel")
    you.tab("Rules", "Components")
    you.type_in_cell(0, 0, "Zebra")
    you.press("Print")
    changes = printed()
    assert "Zebra" in changes and "Hyrax" not in changes
    you.press("Print")
    you.page.get_by_role("checkbox", name="Only what differs").click()
    you.pick("Paper", "US Letter")
    whole = printed()
    assert "Zebra" in whole and "Hyrax" in whole and "Aardwolf" not in whole


def test_a_comparison_and_an_audit_can_cover_each_number_of_players(you, desk):
    desk.open({"game.yaml": PRIZES.replace("max: 2}", "max: 3}")})
    you.tab("Rules", "Settings")
    you.field("prize").fill("5")
    for tab, games, run in (("Compare", "Games a side", "Run comparison"), ("Audit", "Plain games", "Run audit")):
        you.tab(tab)
        you.pick("Players", "Each of 2 to 3")
        you.pick("Bots", "greedy")
        you.field(games).fill("20")
        you.press(run)
        for count in ("2 players", "3 players"):
            expect(you.report(tab.lower()).get_by_role("columnheader", name=count).first).to_be_visible()
