"""Two browser tabs on one workbench. slow_lost_work.py has more ways in which work could be lost."""

from playwright.sync_api import expect

from tests.web.marked_cards import NAMES

NAME, RANK = 0, 2  # Columns of the grid.


def test_an_editor_follows_the_disk_and_stays_with_its_ruleset_whatever_the_other_page_does(you, desk, another_page):
    home = desk.open()
    game = home / "game.yaml"
    other = another_page()
    other.tab("Rules", "Files")
    you.tab("Compare")

    changed = game.read_text("utf-8").replace("A note that", "A note from the disk that")
    game.write_text(changed, encoding="utf-8")
    you.tab("Table")  # This is when the change on disk is taken in.
    expect(other.editor).to_contain_text("from the disk")

    elsewhere = desk.open()
    untouched = (elsewhere / "game.yaml").read_text("utf-8")
    expect(other.page.locator(".chooser")).to_contain_text(home.name)
    other.append_text("#")
    other.save()
    assert game.read_text("utf-8") == changed + "#"
    assert (elsewhere / "game.yaml").read_text("utf-8") == untouched

    other.press("Components")  # It is drawn, though the other page is on another tab.
    other.type_in_cell(0, RANK, "7")
    other.press("Files")
    other.press("cards.csv \N{BULLET}")
    expect(other.editor).to_contain_text("Aardwolf,7")


def test_typing_is_merged_and_undo_takes_back_only_the_page_s_own(you, desk, another_page):
    home = desk.open()
    before = (home / "game.yaml").read_text("utf-8")
    other = another_page()
    for visitor in (you, other):
        visitor.tab("Rules", "Files")
    with other.out_of_touch():
        you.prepend_text("# Yours \N{GAME DIE}\n")
        you.sees_status("No errors, unsaved edits")
        other.append_text("# Theirs\n")
    expect(other.editor).to_contain_text("# Yours")
    you.prepend_text("# More\n")
    expect(other.editor).to_contain_text("# More")
    other.save()
    assert (home / "game.yaml").read_text("utf-8") == f"# More\n# Yours \N{GAME DIE}\n{before}# Theirs\n"

    other.editor.click()
    for _ in range(3):
        other.page.keyboard.press("Control+z")
    other.sees_status("No errors, unsaved edits")
    for visitor in (you, other):
        visitor.press("Components")
    other.type_in_cell(0, NAME, "Theirs")
    you.type_in_cell(1, NAME, "Yours")
    expect(other.cell(1, NAME)).to_have_text("Yours")
    other.cell(2, NAME).click()
    for _ in range(2):
        other.page.keyboard.press("Control+z")
    expect(you.cell(0, NAME)).to_have_text("Aardwolf")
    you.save()
    assert (home / "game.yaml").read_text("utf-8") == f"# More\n# Yours \N{GAME DIE}\n{before}"
    names = [line.split(",")[0] for line in (home / "cards.csv").read_text("utf-8").splitlines()]
    assert names == ["name", "Aardwolf", "Yours", *NAMES[2:]]
