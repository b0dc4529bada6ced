import pytest

from tablerules.source.editing.draft import Draft
from tablerules.source.editing.folder import Declined, Folder
from tablerules.source.editing.grid import GridRow, first_row
from tablerules.source.editing.history import History
from tablerules.source.editing.item_tables import component_tables
from tablerules.source.editing.settings import set_setting
from tests.source.tables.sheets import xlsx
from tests.web import marked_cards

LISTED = """\
items:
      - {name: Low, rank: 1}   # the worst
      - name: High
        rank: &top 5   # the best

      # Stays here.
      - {name: Twin, rank: *top}"""


def draft_of(folder, files=None, variants=()):
    game = marked_cards.write(folder)
    for name, content in (files or {}).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return Draft(game, tuple(folder / name for name in variants))


def table_of(draft):
    return component_tables(draft.edited, draft.edited.readable())["Card"]


def edit(draft, row, method, *arguments):
    made = getattr(GridRow(draft.edited, "Card", row, table_of(draft).rows[row]), method)(*arguments)
    draft.apply(made)
    return made


def test_the_form_and_the_grid_change_only_the_value(tmp_path):
    game = marked_cards.GAME.replace("\n", "\r\n").encode()
    cards = 'My cards\n\nName;Rank ;# notes\n"Caf\xe9";1;old\n# Mid\nB;2;\nC;3;\n'.encode("cp1252")
    draft = draft_of(tmp_path, {"game.yaml": game, "cards.csv": cards})
    draft.apply(set_setting(draft.edited, "hand_size", "1"))
    draft.apply(set_setting(draft.edited, "risky", "true"))
    edit(draft, 1, "set", "rank", "7")
    edit(draft, 1, "set", "motto", 'a; "b"')
    edit(draft, 2, "delete")
    edit(draft, 0, "duplicate")
    edit(draft, 2, "add_below")
    draft.save(Folder(tmp_path))
    assert (tmp_path / "game.yaml").read_bytes() == game.replace(b"default: 3 ", b"default: 1 ").replace(
        b"default: false", b"default: true"
    )
    rows = ['"Caf\xe9";1;old', "Caf\xe9 2;1;old", "# Mid", 'B;7;;"a; ""b"""', "New Card;0;;", ""]
    table = "\n".join(["My cards", "", "Name;Rank ;# notes;motto", *rows])
    assert (tmp_path / "cards.csv").read_bytes() == table.encode("cp1252")


def test_an_edit_that_a_guessed_code_page_cannot_hold_is_declined(tmp_path):
    cards = b"name,rank\n" + "Волк".encode("cp1251") + b",1\nB,2\n"
    draft = draft_of(tmp_path, {"game.yaml": marked_cards.GAME.encode(), "cards.csv": cards})
    with pytest.raises(Declined, match="not UTF-8"):
        edit(draft, 1, "set", "name", "Лис")
    edit(draft, 1, "set", "rank", "7")
    draft.save(Folder(tmp_path))
    assert (tmp_path / "cards.csv").read_bytes() == cards.replace(b"2", b"7")


def test_the_grid_keeps_to_a_tables_own_titles(tmp_path):
    game = marked_cards.GAME.replace(
        "items: cards.csv", "items: cards.csv\n    columns: {Title: name, Level: rank, Qty: count}"
    )
    draft = draft_of(tmp_path, {"game.yaml": game, "cards.csv": 'Title|Rank|Level\n"A\nB"|9|1\nC|9|2'})
    edit(draft, 0, "set", "rank", "5")
    edit(draft, 1, "set", "count", "3")
    edit(draft, 0, "duplicate")
    assert draft.text("cards.csv") == 'Title|Rank|Level|Qty\n"A\nB"|9|5\n"A\nB"|9|5\nC|9|2|3\n'


@pytest.mark.parametrize("change", [("set", "rank", "5"), ("delete",), ("duplicate",), ("add_below",)])
def test_the_grid_shows_a_workbook_and_leaves_it_alone(tmp_path, change):
    book = xlsx({"Deck": [["Name", "Rank"], ["A", 1], ["B", 2.5]]})
    draft = draft_of(tmp_path, {"game.yaml": marked_cards.GAME.replace("cards.csv", "c.xlsx#Deck"), "c.xlsx": book})
    assert table_of(draft).rows == [{"name": "A", "rank": "1"}, {"name": "B", "rank": None}]
    with pytest.raises(Declined, match="spreadsheet program"):
        edit(draft, 0, *change)
    assert draft.edited.files["c.xlsx"] == book


def test_the_grid_edits_items_written_in_yaml(tmp_path):
    draft = draft_of(tmp_path, {"game.yaml": marked_cards.GAME.replace("items: cards.csv", LISTED)})
    edit(draft, 0, "set", "motto", "a, b: #c")
    edit(draft, 1, "set", "count", "2")
    edit(draft, 1, "set", "rank", "6")
    edit(draft, 1, "add_below")
    edit(draft, 0, "duplicate")
    with pytest.raises(Declined, match="text editor"):  # It would change High too.
        edit(draft, 4, "set", "rank", "9")
    low = '      - {name: Low, rank: 1, motto: "a, b: #c"}   # the worst\n'
    expected = LISTED.replace("      - {name: Low, rank: 1}   # the worst\n", low + low.replace("Low", "Low 2"))
    added = "6   # the best\n        count: 2\n      - {name: New Card, rank: 0}\n"
    assert draft.text("game.yaml") == marked_cards.GAME.replace(
        "items: cards.csv", expected.replace("5   # the best\n", added)
    )


@pytest.mark.parametrize("items", ["items: cards.csv", LISTED], ids=["csv", "yaml"])
@pytest.mark.parametrize("typed", ["1,200", "2.5", "50%"])
def test_a_refused_number_stays_in_its_cell_and_can_be_retyped(tmp_path, items, typed):
    draft = draft_of(tmp_path, {"game.yaml": marked_cards.GAME.replace("items: cards.csv", items)})
    edit(draft, 0, "set", "rank", typed)
    assert table_of(draft).rows[0]["rank"] == typed
    edit(draft, 0, "set", "rank", "1")
    assert not draft.edits


@pytest.mark.parametrize(
    "change",
    [
        "{set: components.Card.items.Caracal.rank, to: 9}",
        "{replace: components.Card.items.Caracal, with: {name: Caracal, rank: 9}}",
        "replace: components.Card.items.Caracal\n    with:\n      - {name: Caracal, rank: 9}",
        "{insert: {name: Ibex, rank: 9}, after: components.Card.items.Caracal}",
    ],
    ids=["set", "replace", "replace-by-list", "insert"],
)
@pytest.mark.parametrize(
    ("method", "arguments", "becomes"),
    [
        ("set", ("name", "Cat"), ["Cat"]),
        ("delete", (), []),
        ("duplicate", (), ["Caracal", "Caracal 2"]),
        ("add_below", (), ["Caracal", "New Card"]),
    ],
    ids=["rename", "delete", "duplicate", "add"],
)
def test_an_item_that_a_variant_names_can_be_edited(tmp_path, change, method, arguments, becomes):
    draft = draft_of(tmp_path, {"variants/v.yaml": f"format: 1\nchanges:\n  - {change}\n"}, ["variants/v.yaml"])
    before = table_of(draft).rows
    edit(draft, 2, method, *arguments)
    after, names = table_of(draft).rows, [row["name"] for row in before]
    assert [row["name"] for row in after if row["name"] != "Ibex"] == [*names[:2], *becomes, *marked_cards.NAMES[3:]]
    assert {row["rank"] for row in after if row["name"] in ("Cat", "Caracal", "Caracal 2")} <= {before[2]["rank"]}


def test_enums_and_truth_values_have_lists(tmp_path):
    fields = "fields: {rank: int, motto: text, suit: Suit, trump: optional Suit, wild: {type: bool, default: false}}"
    game = marked_cards.GAME.replace("fields: {rank: int, motto: text}", fields) + "enums: {Suit: [cups, swords]}\n"
    draft = draft_of(tmp_path, {"game.yaml": game, "cards.csv": "name,rank,suit\nOne,1,swords\n"})
    suits = ["cups", "swords"]
    assert table_of(draft).choices == {"suit": suits, "trump": ["", *suits], "wild": ["", "true", "false"]}
    assert edit(draft, 0, "add_below") == {"cards.csv": "name,rank,suit\nOne,1,swords\nNew Card,0,cups\n"}


def test_undo_is_merged_with_later_edits_and_takes_none_of_them_back(tmp_path):
    draft = draft_of(tmp_path)
    history, original = History(), draft.text("cards.csv")
    history.apply(draft, {"cards.csv": original.replace("Fossa", "Ibex")})
    history.undo(draft)
    assert not draft.edits
    history.redo(draft)
    edit(draft, 0, "set", "name", "Jackal")
    history.undo(draft)
    assert draft.text("cards.csv") == original.replace("Aardwolf", "Jackal")
    history.redo(draft)
    edit(draft, 5, "set", "name", "Kudu")
    with pytest.raises(Declined, match="changed in another way"):
        history.undo(draft)
    assert draft.text("cards.csv") == original.replace("Aardwolf", "Jackal").replace("Fossa", "Kudu")


def test_an_edit_made_on_an_older_table_finds_its_item_or_is_refused(tmp_path):
    draft = draft_of(tmp_path)
    seen = table_of(draft).rows
    edit(draft, 0, "delete")
    edit(draft, 1, "set", "rank", "30")

    def row(number):
        return GridRow(draft.edited, "Card", number, seen[number])

    draft.apply(row(2).set("motto", "Found"))
    draft.apply(row(3).delete())
    assert table_of(draft).rows[1:3] == [{"name": "Caracal", "rank": "30", "motto": "Found"}, seen[4]]
    for stale in (lambda: row(0).delete(), lambda: row(2).delete(), lambda: row(2).set("rank", "5")):
        with pytest.raises(Declined, match="elsewhere"):
            stale()


@pytest.mark.parametrize(
    ("change", "typed"),
    [
        ("{remove: components.Card.items.B.motto}", "New"),
        ("{remove: components.Card.items.B.motto}", "b"),
        ("{remove: components.Card.items.*.motto}", "New"),
        ("{set: components.Card.items.*.motto, to: Same}", "New"),
        ("{set: components.Card.items.B.motto, to: Own}", ""),
    ],
)
def test_a_cell_that_a_variant_decides_changes_in_the_variant_and_alone(tmp_path, change, typed):
    files = {
        "cards.csv": "name,rank,motto\nA,1,a\nB,2,b\n",
        "variants/v.yaml": f"format: 1\nchanges:\n  - {change}\n",
    }
    draft = draft_of(tmp_path, files, ["variants/v.yaml"])
    first = table_of(draft).rows[0]
    assert [*edit(draft, 1, "set", "motto", typed)] == ["variants/v.yaml"]
    assert table_of(draft).rows[0] == first and table_of(draft).rows[1].get("motto", "") == typed


def test_a_table_that_lacks_a_required_column_is_shown_and_gets_it_with_the_first_value(tmp_path):
    draft = draft_of(tmp_path, {"cards.csv": "name;motto\nA;a\nB;b\n"})
    assert [row["name"] for row in table_of(draft).rows] == ["A", "B"] and not draft.edits
    assert edit(draft, 1, "set", "rank", "2") == {"cards.csv": "name;motto;rank\nA;a\nB;b;2\n"}


def test_a_table_that_can_t_be_read_is_not_taken_for_an_empty_one(tmp_path):
    draft = draft_of(tmp_path, {"cards.csv": "no,such,titles\n1,2,3\n"})
    assert not table_of(draft).is_whole
    with pytest.raises(Declined, match="can't be read"):
        first_row(draft.edited, "Card")


@pytest.mark.parametrize(
    ("items", "files"),
    [
        ("", {}),
        ("items: []   # none yet", {}),
        ("items: cards.csv", {"cards.csv": "motto;name\r\n"}),
        ("items: [more.yaml]", {"more.yaml": "# None yet.\n[]\n"}),
    ],
)
def test_a_kind_with_no_items_is_given_its_first(tmp_path, items, files):
    game = marked_cards.GAME.replace("items: cards.csv", items).replace("motto: text", "motto: optional text")
    draft = draft_of(tmp_path, {"game.yaml": game, **files})
    assert table_of(draft).rows == []
    draft.apply(made := first_row(draft.edited, "Card"))
    assert [*made] == ([*files] or ["game.yaml"])
    edit(draft, 0, "duplicate")
    assert table_of(draft).rows == [{"name": name, "rank": "0"} for name in ("New Card", "New Card 2")]
