"""Ways in which work could be lost or land in the wrong place, most of them with two pages open."""

import json
import re
import subprocess
import sys
from contextlib import nullcontext

import pytest
from playwright.sync_api import expect

import tablerules
from tests.web import marked_cards
from tests.web.browsing import PATIENCE, serving
from tests.web.marked_cards import NAMES
from tests.web.prizes import PRIZES

NAME, RANK, MOTTO = 0, 2, 3  # Columns of the grid.


def cards_in(home):
    return [line.split(",") for line in (home / "cards.csv").read_text("utf-8").splitlines()[1:]]


def both(you, another_page, *place):
    other = another_page()
    for visitor in (you, other):
        visitor.tab(*place)
    return other


def test_another_browser_gets_nothing_without_the_token(you, desk, browser):
    desk.open()
    stranger = browser.new_context()
    try:
        page = stranger.new_page()
        assert page.goto(you.page.url).status == 403
        expect(page.locator("body")).to_contain_text("the whole address")
        assert "Marked" not in page.content()
    finally:
        stranger.close()
    assert "token" not in you.page.url


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for a browser is a shell script")
def test_the_browser_is_let_in_without_the_token_in_its_command_line(browser, tmp_path, monkeypatch):
    script, noted = tmp_path / "browser", tmp_path / "browser.arguments"
    script.write_text('#!/bin/sh\necho "$@" > "$0.new" && mv "$0.new" "$0.arguments"\n', encoding="utf-8")
    script.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(script))
    with serving(tmp_path, "tic-tac-toe", opens_browser=True) as address, browser.new_context() as context:
        page = context.new_page()
        for _ in range(PATIENCE // 50):
            if noted.exists():
                break
            page.wait_for_timeout(50)
        given = noted.read_text("utf-8").strip()
        assert address.partition("token=")[2] not in given
        page.goto(given, wait_until="commit")
        expect(page.locator(".status")).to_have_text("No errors")


@pytest.mark.parametrize(
    ("choice", "in_game", "beside"), [("Both", "#A", "#B"), ("in the workbench", "#A", None), ("typed", "#B", None)]
)
def test_typing_on_one_line_in_two_pages_at_once_is_a_question(you, desk, another_page, choice, in_game, beside):
    home = desk.open()
    before = (home / "game.yaml").read_text("utf-8")
    other = both(you, another_page, "Rules", "Files")
    with other.out_of_touch():
        you.append_text("#A")
        you.sees_status("No errors, unsaved edits")
        other.append_text("#")
        other.page.keyboard.insert_text("B")
    expect(you.page.get_by_text("Changed in two ways at once: game.yaml")).to_be_visible()
    other.press("Save")
    expect(other.page.locator(".difference")).to_have_text("\N{MINUS SIGN}#A\n+#B")
    assert (home / "game.yaml").read_text("utf-8") == before
    other.page.get_by_role("radio", name=choice).click()
    other.confirm("Keep and save")
    other.sees_status("No errors")
    kept = {path.name: path.read_text("utf-8").removeprefix(before) for path in home.glob("*.yaml")}
    assert kept == {"game.yaml": in_game, **({"game-other.yaml": beside} if beside else {})}
    other.editor.click()
    other.page.keyboard.press("Control+End")
    expect(other.editor).to_contain_text(in_game)
    other.page.keyboard.insert_text("!")
    other.save()
    assert (home / "game.yaml").read_text("utf-8") == f"{before}{in_game}!"


def test_two_pages_can_type_at_once_on_neighbouring_lines(you, desk, another_page):
    home = desk.open({"notes.md": "Yours: \nTheirs: \n"})
    other = both(you, another_page, "Rules", "Files")
    for line, visitor in enumerate((you, other)):
        visitor.press("notes.md")
        expect(visitor.editor).to_contain_text("Theirs")
        visitor.page.locator(".cm-line").nth(line).click()
        visitor.page.keyboard.press("End")
    first, second = "one \N{GAME DIE} two three four five", "alpha beta \N{GAME DIE} gamma del"
    for number, (yours, theirs) in enumerate(zip(first, second, strict=False)):
        with other.out_of_touch() if number % 5 == 4 else nullcontext():
            you.page.keyboard.insert_text(yours)
            other.page.keyboard.insert_text(theirs)
    length = min(len(first), len(second))
    lines = [f"Yours: {first[:length]}", f"Theirs: {second[:length]}", ""]
    for visitor in (you, other):
        expect(visitor.page.locator(".cm-line")).to_have_text(lines)
    you.save()
    assert (home / "notes.md").read_text("utf-8") == "\n".join(lines)


def test_typing_that_a_file_s_encoding_can_t_hold_is_taken_back_with_the_reason(you, desk):
    home = desk.open()
    (home / "notes.md").write_bytes("Caf\xe9".encode("cp1252"))
    you.tab("Rules", "Files")
    you.press("notes.md")
    expect(you.editor).to_have_text("Caf\xe9")
    you.editor.click()
    you.page.keyboard.insert_text("\N{GAME DIE}")
    you.is_told("is not UTF-8")
    expect(you.editor).to_have_text("Caf\xe9")
    you.page.keyboard.insert_text("s")
    you.save()
    assert (home / "notes.md").read_bytes() == b"Caf\xe9s"


def test_typing_over_a_change_on_disk_that_no_page_has_seen_is_a_question(you, desk, another_page):
    home = desk.open()
    other = both(you, another_page, "Rules", "Files")
    other.append_text("# Typed.")
    other.sees_status("No errors, unsaved edits")
    changed = "# From the disk.\n" + (home / "game.yaml").read_text("utf-8")
    (home / "game.yaml").write_text(changed, encoding="utf-8")
    other.press("Save")
    expect(other.page.get_by_role("radio", name="Both, merged")).to_be_checked()
    other.confirm("Keep and save")
    expect(you.editor).to_contain_text("From the disk")
    assert (home / "game.yaml").read_text("utf-8") == changed + "# Typed."


def test_each_page_keeps_its_own_tab_file_and_form_through_a_reload(you, desk, another_page):
    desk.open({"game.yaml": PRIZES, "notes.md": "Ideas"})
    other = another_page()
    other.tab("Rules", "Settings")
    you.tab("Table")
    other.field("prize").fill("4")
    you.sees_status("No errors, unsaved edits")
    for visitor, games in ((you, "30"), (other, "20")):
        visitor.tab("Compare")
        visitor.pick("Bots", "greedy")
        visitor.field("Games a side").fill(games)
    you.tab("Rules", "Files")
    you.press("notes.md")
    other.press("Run comparison")
    expect(other.report("compare")).to_contain_text("prize=4")
    for visitor in (you, other):
        visitor.page.reload()
    expect(you.editor).to_have_text("Ideas")
    expect(other.field("Games a side")).to_have_value("20")
    you.tab("Compare")
    expect(you.field("Games a side")).to_have_value("30")
    expect(you.report("compare")).to_contain_text("prize=4")


def test_under_a_filter_only_the_lit_row_goes_and_a_new_row_shows(you, desk):
    home, page = desk.open(), you.page
    you.tab("Rules", "Components")
    you.cell(0, NAME).click()
    you.filter_grid("name", "ong")
    expect(you.column(NAME)).to_have_text(["Binturong", "Dugong"])
    you.press("Delete row")  # The row that was lit is hidden now.
    you.is_told("Click a row first")
    you.cell(0, NAME).click()
    page.get_by_role("button", name="Delete row").dblclick()
    expect(you.column(NAME)).to_have_text(["Dugong"])
    you.press("Delete row")
    you.cell(0, NAME).click()
    you.press("Duplicate row")
    expect(you.column(NAME)).to_have_text(["Dugong", "Dugong 2"])
    you.press("Add row")
    expect(page.locator(".ag-cell-focus")).to_have_text("New Card")
    you.save()
    assert [row[0] for row in cards_in(home)] == ["Aardwolf", "Caracal", "Dugong", "Dugong 2", "New Card", *NAMES[4:]]


def test_a_grid_that_is_behind_edits_the_card_that_it_shows_or_none(you, desk, another_page):
    home = desk.open()
    other = both(you, another_page, "Rules", "Components")
    other.cell(4, NAME).click()
    with other.out_of_touch():
        you.cell(0, NAME).click()
        you.press("Delete row")
        expect(you.cell(0, NAME)).to_have_text("Binturong")
        you.type_in_cell(0, RANK, "20")
        you.sees_status("No errors, unsaved edits")
        other.press("Delete row")
        other.type_in_cell(2, RANK, "30")
        other.type_in_cell(1, RANK, "99")
    other.is_told("changed elsewhere, to 20")
    expect(other.cell(0, RANK)).to_have_text("20")
    other.cell(4, NAME).click()
    you.cell(0, NAME).click()
    you.press("Duplicate row")
    expect(other.cell(1, NAME)).to_have_text("Binturong 2")
    expect(other.page.locator(".ag-row-selected [col-id=c0]")).to_have_text("Gerenuk")
    other.save()
    ranks = {"Binturong": 20, "Binturong 2": 20, "Caracal": 30, "Dugong": 4, "Fossa": 6, "Gerenuk": 7, "Hyrax": 8}
    assert {row[0]: int(row[1]) for row in cards_in(home)} == ranks


def test_a_setting_or_a_discard_that_is_behind_is_refused(you, desk, another_page):
    home = desk.open({"game.yaml": PRIZES})
    other = both(you, another_page, "Rules", "Settings")
    expect(other.field("prize")).to_have_value("3")
    with other.out_of_touch():
        you.field("prize").fill("4")
        you.sees_status("No errors, unsaved edits")
        other.field("prize").fill("5")
        other.field("prize").blur()
    other.is_told("changed to 4 elsewhere")
    expect(other.field("prize")).to_have_value("4")

    other.press("Discard edits")
    expect(other.page.get_by_role("dialog")).to_be_visible()
    you.field("head_start").fill("1")
    expect(other.page.get_by_label("head_start")).to_have_value("1")
    other.press("Discard")
    other.is_told("edited elsewhere")
    you.save()
    assert tablerules.load(home).settings == {"prize": 4, "head_start": 1}


def test_save_takes_in_a_cell_or_a_setting_that_is_still_being_typed(you, desk):
    home, page = desk.open(), you.page
    you.tab("Rules", "Components")
    for row, save in enumerate((lambda: you.press("Save"), lambda: page.keyboard.press("Control+s"))):
        you.cell(row, RANK).dblclick()
        page.locator(".ag-cell-inline-editing input").fill("50")
        save()
        expect(page.get_by_text("Saved cards.csv").last).to_be_visible()
        expect(page.locator(".ag-cell-inline-editing")).to_have_count(0)
        you.waits_for(lambda row=row: cards_in(home)[row][1] == "50")
    you.press("Settings")
    you.field("hand_size").fill("2")
    page.keyboard.press("Control+s")
    you.is_told("Saved game.yaml")
    assert tablerules.load(home).settings["hand_size"] == 2


def test_typing_in_a_cell_that_a_variant_has_cleared_changes_the_variant(you, desk):
    variant = "format: 1\nchanges:\n  - remove: components.Card.items.Aardwolf.motto\n"
    home = desk.open({"variants/quiet.yaml": variant})
    before = cards_in(home)
    you.tab("Rules", "Components")
    you.pick("Variants in use", "quiet")
    expect(you.cell(0, MOTTO)).to_have_text("")
    you.type_in_cell(0, MOTTO, "Hush")
    you.save()
    expect(you.cell(0, MOTTO)).to_have_text("Hush")
    assert cards_in(home) == before and "Hush" in (home / "variants/quiet.yaml").read_text("utf-8")


@pytest.mark.parametrize("collides", [False, True], ids=["merged", "asked"])
def test_restoring_rescued_edits_keeps_those_made_since(visit, tmp_path, collides):
    game = marked_cards.write(tmp_path / "home")
    with serving(tmp_path) as address:
        you = visit(address)
        you.tab("Rules", "Files")
        you.append_text("# Rescued.")
        you.sees_status("No errors, unsaved edits")
        you.close()
    with serving(tmp_path) as address:
        you = visit(address)
        expect(you.page.get_by_role("dialog")).to_be_visible()
        you.page.keyboard.press("Escape")
        you.tab("Rules", "Files")
        you.append_text("# Newer.") if collides else you.prepend_text("# Newer.\n")
        you.sees_status("No errors, unsaved edits")
        you.page.reload()
        you.confirm("Restore")
        you.press("Save")
        if collides:
            you.confirm("Keep and save")
        you.sees_status("No errors")
        you.close()
    texts = {path.name: path.read_text("utf-8") for path in game.parent.glob("*.yaml")}
    if collides:
        assert texts == {
            "game.yaml": marked_cards.GAME + "# Newer.",
            "game-other.yaml": marked_cards.GAME + "# Rescued.",
        }
    else:
        assert texts == {"game.yaml": f"# Newer.\n{marked_cards.GAME}# Rescued."}


def test_a_study_and_a_game_outlast_a_visit_to_another_ruleset(you, desk):
    home = desk.open({"game.yaml": PRIZES, "variants/rich.yaml": "format: 1\nsettings: {prize: 5}\n"})
    you.press("Play against bots")
    expect(you.options()).to_have_count(2)
    you.tab("Sweep")
    you.pick("Vary", "prize")
    you.pick("Bots", "greedy")
    you.field("Games a value").fill("4")
    you.press("Run sweep")
    expect(you.report("sweep")).to_contain_text("prize=5")
    you.tab("Compare")
    you.pick("Variants in use", "rich")
    you.pick("Bots", "search")
    you.field("Games a side").fill("1000000")
    you.press("Run comparison")
    progress = you.page.locator(".compare-tab .progress")
    expect(progress).to_contain_text("2,000,000 games")

    desk.open()
    you.open_ruleset(f"{home.name}, a study is running")
    expect(you.options()).to_have_count(2)
    you.tab("Compare")
    expect(progress).to_contain_text("2,000,000 games")
    you.press("Cancel")
    expect(you.report("compare")).to_contain_text("rich")
    you.tab("Sweep")
    expect(you.report("sweep")).to_contain_text("prize=5")


def test_a_rename_follows_and_the_badge_agrees_with_validate_when_a_named_card_goes(you, desk):
    variant = "format: 1\nchanges:\n  - {set: components.Card.items.Aardwolf.rank, to: 9}\n"
    scenario = "format: 1\nscenarios:\n  - name: Weak\n    script:\n      - expect: {Aardwolf.rank: 1}\n"
    home = desk.open({"variants/strong.yaml": variant, "scenarios/weak.yaml": scenario})
    you.tab("Rules", "Components")
    you.sees_status("No errors")
    you.type_in_cell(0, NAME, "Arctic Fox")
    you.is_told("variants/strong.yaml")
    you.save()
    assert (home / "variants/strong.yaml").read_text("utf-8") == variant.replace("Aardwolf", "Arctic Fox")
    assert "'Arctic Fox'.rank" in (home / "scenarios/weak.yaml").read_text("utf-8")
    you.cell(0, NAME).click()
    you.press("Delete row")
    you.sees_status("2 errors, unsaved edits")
    you.press("Save")
    you.sees_status("2 errors")
    command = [sys.executable, "-m", "tablerules", "validate", str(home), "--format", "json"]
    found = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    assert [one["severity"] for one in found] == ["error"] * 2
    for name in ("strong.yaml", "weak.yaml"):
        expect(you.page.locator(".problems")).to_contain_text(name)


def test_a_new_required_field_is_a_column_to_fill_and_numbers_sort_by_value(you, desk):
    game = marked_cards.GAME.replace("motto: text", "cost: int").replace("default: 3 ", "default: 1 ")
    home = desk.open({"cards.csv": "name,rank\nA,-1\nB,10\nC,-20\nD,2\n", "game.yaml": game.replace(", cost: int", "")})
    you.tab("Rules", "Components")
    you.page.get_by_role("columnheader", name="rank").click()
    expect(you.column(RANK)).to_have_text(["-20", "-1", "2", "10"])
    (home / "game.yaml").write_text(game, encoding="utf-8")
    you.page.evaluate("dispatchEvent(new Event('focus'))")  # As on coming back from another program.
    expect(you.page.locator(".ag-cell.refused")).to_have_count(4)
    for row in range(4):
        you.type_in_cell(row, 3, str(row))
    you.save()
    assert (home / "cards.csv").read_text("utf-8") == "name,rank,cost\nA,-1,0\nB,10,1\nC,-20,2\nD,2,3\n"


def test_the_menu_gives_titles_and_a_copy_has_the_unsaved_edits(you, desk):
    home, page = desk.open({"game.yaml": PRIZES.replace("Prizes", "Prizes" + " and Much More" * 20)}), you.page
    for part in (".new-ruleset", ".status", ".q-tab:last-of-type"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    you.tab("Rules", "Settings")
    you.field("prize").fill("8")
    you.sees_status("No errors, unsaved edits")
    page.locator(".chooser").click()
    expect(page.locator(".q-menu .q-item", has_text="lost-in-time")).to_contain_text("Lost in Time")
    page.keyboard.press("Escape")
    you.press("New ruleset")
    you.pick("Start from", re.compile(f"{home.name}\\)"))
    you.confirm("Create", "Prize copy")
    you.is_told("with your unsaved edits")
    assert tablerules.load(desk.root / "prize-copy").settings["prize"] == 8
    assert tablerules.load(home).settings["prize"] == 3


def test_a_variant_that_is_newer_than_the_base_can_be_the_base_s(you, desk):
    desk.open({"game.yaml": PRIZES})
    you.tab("Rules", "Settings")
    you.field("prize").fill("5")
    you.press("Save as variant")
    you.confirm("Save", "rich")
    you.sees_status("No errors")
    you.field("head_start").fill("1")
    you.tab("Compare")
    you.pick("The rules as last saved", "as they were opened")
    you.pick("Base's variants", "rich")
    you.pick("Bots", "greedy")
    you.field("Games a side").fill("4")
    you.press("Run comparison")
    expect(you.report("compare")).to_contain_text("rich, head_start=1")


def test_a_link_in_the_manual_leads_to_its_section(you, desk):
    desk.open()
    you.tab("Rules", "Files")
    you.press("Manual")
    you.pick("Manual", "The workbench")
    link = you.page.locator(".manual a[href*='.md#']").first
    section = link.get_attribute("href").partition("#")[2]
    link.click()
    heading = you.page.locator(".manual").get_by_role("heading", name=re.compile(section.replace("-", ".+"), re.I))
    expect(heading.first).to_be_in_viewport()
    expect(you.page.locator(".manual h1")).not_to_be_in_viewport()
    you.press("Manual")
