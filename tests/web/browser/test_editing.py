"""The Rules tab."""

from playwright.sync_api import expect

import tablerules
from tests.web import marked_cards

NAME, RANK = 0, 2  # Columns of the grid.
BIG = """\
format: 1
settings:
  hand_size: 4
changes:
  - {set: components.Card.items.Caracal.rank, to: 30}
  - {replace: components.Card.items.Dugong, with: {name: Dugong, rank: 40}}
scenarios:
  - name: Dealt
    script:
      - over: false
"""
# As on a busy machine: the server hears of the first change to the text, and the later ones wait.
ONE_MESSAGE_GETS_THROUGH = """() => {
    const waiting = [], send = socket.emit.bind(socket);
    let changes = 0;
    socket.emit = (...message) => {
        const isChange = JSON.stringify(message).includes("round_cap") || changes;
        isChange && changes++ ? waiting.push(message) : send(...message);
    };
    window.letThrough = () => { delete socket.emit; waiting.forEach((message) => send(...message)); };
}"""


def test_a_new_ruleset_is_written_with_the_editors_help_while_its_game_goes_on(you, desk):
    desk.open()
    page, keys = you.page, you.page.keyboard
    you.cancel_then("New ruleset", "Create", "Gold Rush")
    expect(page.locator(".chooser")).to_contain_text("Gold Rush")
    you.tab("Table")
    you.press("Play against bots")
    you.tab("Rules")
    you.append_text("invar")
    page.get_by_role("option", name="invariants").click()
    keys.press("Enter")
    keys.insert_text("sane: players[1].hoa")
    expect(page.get_by_role("option", name="hoard")).to_be_visible()
    keys.press("Tab")
    keys.insert_text(" != dekc")
    expect(page.locator(".marked.error")).to_have_text("dekc")
    expect(page.locator(".problems")).to_contain_text("did you mean deck?")
    page.locator(".cm-line span", has_text="rank_by").first.hover()
    expect(page.locator(".explanation")).to_contain_text("What ranks the players")

    page.reload()
    expect(page.locator(".marked.error")).to_have_text("dekc")
    you.press("Manual")
    expect(page.locator(".manual h1")).to_have_text("The rules language")
    you.press("Manual")

    you.tab("Table")
    you.choose(you.options().first)
    page.locator(".status", has_text="1 error").click()
    page.locator(".marked.error").dblclick()
    keys.insert_text("deck")
    you.sees_status("No errors, unsaved edits")
    keys.press("Control+s")
    you.sees_status("No errors")
    text = (desk.root / "gold-rush/game.yaml").read_text("utf-8")
    assert text.endswith("invariants: \n  sane: players[1].hoard != deck")


def test_what_is_typed_while_a_check_is_on_its_way_stays(you, desk):
    home, page = desk.open(), you.page
    you.tab("Rules", "Files")
    you.sees_status("No errors")
    page.locator(".helped .cm-content").click()
    page.keyboard.press("Control+End")
    page.evaluate(ONE_MESSAGE_GETS_THROUGH)
    page.keyboard.insert_text("round_cap: (")
    page.keyboard.insert_text("50)")
    expect(page.locator(".remark.error")).to_be_visible()
    page.keyboard.insert_text(" + 1")
    page.evaluate("letThrough()")
    you.sees_status("No errors, unsaved edits")
    you.press("Save")
    you.sees_status("No errors")
    assert (home / "game.yaml").read_text("utf-8").endswith("\nround_cap: (50) + 1")


def test_undo_leaves_alone_what_is_out_of_sight(you, desk):
    home, page = desk.open(), you.page
    you.tab("Rules", "Files")
    you.append_text("# Wanted.")
    you.press("Components")
    you.cell(0, NAME).click()
    page.keyboard.press("Control+z")
    you.tab("Table")
    page.keyboard.press("Control+z")
    you.tab("Rules")
    you.press("Save")
    you.sees_status("No errors")
    assert (home / "game.yaml").read_text("utf-8").endswith("# Wanted.")


def test_files_and_variants_are_added_renamed_and_deleted(you, desk):
    home, page = desk.open({"old.md": "Notes"}), you.page
    you.tab("Rules", "Files")
    you.cancel_then("New file", "Add", "Small")
    expect(page.locator(".names .current")).to_have_text("small.yaml")
    you.append_text("settings: {hand_size: 2}\n")
    you.pick("Variants in use", "small")
    you.cancel_then("Rename", "Rename", "tiny")
    expect(page.locator(".variants")).to_contain_text("tiny")
    you.press("old.md")
    expect(page.locator(".names .current")).to_have_text("old.md")
    you.cancel_then("Delete", "Delete")
    you.append_text("# Not wanted.\n")

    def only_the_game(dialog):
        for name in ("tiny", "old.md"):
            dialog.get_by_role("checkbox", name=name).click()

    you.cancel_then("Discard edits", "Discard", fill=only_the_game)
    you.press("Save")
    you.sees_status("No errors")
    assert {path.name for path in home.rglob("*.*")} == {"game.yaml", "cards.csv", "tiny.yaml"}
    assert "Not wanted" not in (home / "game.yaml").read_text("utf-8")
    assert tablerules.load(home, ["tiny"]).settings["hand_size"] == 2


def test_the_grid(you, desk):
    game = marked_cards.GAME.replace("motto: text}", "motto: text, suit: optional Suit}") + "enums: {Suit: [cups]}\n"
    home, page = desk.open({"game.yaml": game}), you.page
    you.tab("Rules", "Components")
    you.type_in_cell(0, RANK, "1,200")
    expect(page.locator(".ag-cell.refused")).to_have_text("1,200")
    you.type_in_cell(0, RANK, "1200")
    you.sees_status("No errors, unsaved edits")

    you.cell(0, NAME).click()
    page.keyboard.press("ArrowDown")
    expect(page.locator(".ag-row-selected").first).to_have_attribute("row-index", "1")
    you.press("Delete row")
    expect(you.cell(1, NAME)).to_have_text("Caracal")
    you.press("Undo")
    expect(you.cell(1, NAME)).to_have_text("Binturong")
    you.press("Redo")
    expect(you.cell(1, NAME)).to_have_text("Caracal")
    you.cell(1, NAME).click()
    you.press("Add row")
    expect(page.locator(".ag-cell-focus")).to_have_text("New Card")
    you.press("Duplicate row")
    expect(page.locator(".ag-cell-focus")).to_have_text("New Card 2")
    page.keyboard.press("Control+z")
    expect(you.cell(3, NAME)).to_have_text("Dugong")
    you.cell(2, 4).dblclick()
    page.get_by_role("option", name="cups").click()
    you.press("Save")
    you.sees_status("No errors")
    rows = [line.split(",") for line in (home / "cards.csv").read_text("utf-8").splitlines()]
    assert [row[:2] for row in rows[1:4]] == [["Aardwolf", "1200"], ["Caracal", "3"], ["New Card", "0"]]
    assert rows[3][3] == "cups"

    (home / "cards.csv").write_text("name,rank,motto\n", encoding="utf-8")
    you.tab("Table")
    you.tab("Rules")
    expect(page.get_by_text("no items yet")).to_be_visible()
    you.press("Add row")
    expect(you.cell(0, NAME)).to_have_text("New Card")


def test_with_a_variant_in_use(you, desk):
    home, page = desk.open({"variants/big.yaml": BIG}), you.page
    you.tab("Rules", "Settings")
    you.pick("Variants in use", "big")
    expect(page.locator(".setting", has_text="hand_size")).to_contain_text("Edits go to variants/big.yaml")
    expect(page.locator(".setting", has_text="risky")).to_contain_text("Edits go to game.yaml")
    page.get_by_label("hand_size").fill("")
    expect(page.locator(".setting", has_text="hand_size")).to_contain_text("It is still 4")
    page.get_by_label("hand_size").fill("2")
    you.sees_status("No errors, unsaved edits")

    you.press("Components")
    you.type_in_cell(2, NAME, "Cat")
    you.cell(3, NAME).click()
    you.press("Delete row")
    expect(you.cell(3, NAME)).to_have_text("Echidna")
    you.sees_status("No errors, unsaved edits")
    expect(you.cell(2, NAME)).to_have_text("Cat")

    you.press("Files")
    you.press("big.yaml \N{BULLET}")
    expect(page.locator(".cm-content")).to_contain_text("Dealt")
    you.append_text("      - player: 1\n")
    you.cancel_then("Save as variant", "Save", "Small")
    you.press("Save")
    you.sees_status("No errors")
    assert (home / "variants/big.yaml").read_text("utf-8") == BIG + "      - player: 1\n"
    assert tablerules.load(home, ["small"]).settings["hand_size"] == 2


def test_what_changed_on_disk_too_is_kept_file_by_file(you, desk):
    home, page = desk.open(), you.page
    game, cards = ((home / name).read_text("utf-8") for name in ("game.yaml", "cards.csv"))
    you.tab("Rules", "Settings")
    page.get_by_label("hand_size").fill("2")
    you.sees_status("No errors, unsaved edits")
    you.press("Components")
    you.type_in_cell(0, NAME, "Mine")
    (home / "game.yaml").write_text(game + "# Theirs.\n", encoding="utf-8")
    you.press("Save")
    you.confirm("Cancel")
    you.cancel_then("Choose what to keep", "Keep")

    (home / "cards.csv").write_text(cards.replace("Aardwolf", "Theirs"), encoding="utf-8")
    you.press("Save")
    expect(page.get_by_role("radio", name="Both: mine as cards-mine.csv")).to_be_checked()
    page.get_by_role("radio", name="The one on disk").click()
    you.confirm("Keep and save")
    you.sees_status("No errors")
    assert (home / "game.yaml").read_text("utf-8") == game.replace("default: 3", "default: 2") + "# Theirs.\n"
    assert [path.read_text("utf-8") for path in home.glob("*.csv")] == [cards.replace("Aardwolf", "Theirs")]
