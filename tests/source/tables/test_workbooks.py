import datetime
import json
import random

import odfdo
import pytest
from openpyxl.worksheet.table import Table

from tablerules.source import limits
from tests.cli.running import run
from tests.source.folders import words, write
from tests.source.tables.sheets import cards, messages, ods, patched, rules, xlsx

WRITERS = {"xlsx": xlsx, "ods": ods}
ROWS = [["Name", "Power", "Flies"], ["Moth", 1, True], ["Toad", 2, None]]
ITEMS = [{"name": "Moth", "power": "1", "flies": "true"}, {"name": "Toad", "power": "2"}]
each_format = pytest.mark.parametrize("form", WRITERS)


def files(form, content, sheet=""):
    content = content if isinstance(content, bytes) else WRITERS[form](content)
    return {"game.yaml": rules(f"cards.{form}{sheet}"), f"cards.{form}": content}


@each_format
def test_a_sheet_gives_what_its_csv_would(tmp_path, form):
    rows = [
        ["My cards"],
        [None],
        [None, "Name", "Power", "Flies", "Eras", "Text"],
        [None, " Cafe\u0301 ", 0.1 * 30, True, "Middle Ages, Modern", "Two\nlines"],
        [None],
        [None, 1984, -2.0, False, None, datetime.date(1969, 7, 20)],
        [None, None, None, False],
        [None, "# Total", 1],
    ]
    assert cards(tmp_path, files(form, {"Read me": [["Print on both sides"]], "Cards": rows, "Sheet2": [[None]]})) == (
        [
            {"name": "Café", "text": "Two\nlines", "power": "3", "flies": "true", "eras": "middle_ages, modern"},
            {"name": "1984", "text": "1969-07-20", "power": "-2", "flies": "false"},
        ],
        [],
    )


@each_format
def test_sheets_are_named_and_never_guessed(tmp_path, form):
    book = WRITERS[form]({"Notes": [["Name"], ["Not a card"]], "Small beasts": ROWS})
    assert cards(tmp_path, files(form, book, "#small Beasts")) == (ITEMS, [])
    for sheet, advice in (("", f"`cards.{form}#Notes`"), ("#Small best", "mean `Small beasts`"), ("#7", "`Notes`, ")):
        (found,) = messages(tmp_path, files(form, book, sheet))
        assert (found.code, found.position.line) == ("bad-workbook", 3)
        assert advice in found.help


@each_format
def test_a_hidden_sheet_is_read_only_if_named(tmp_path, form):
    hide = {
        "xlsx": lambda book: setattr(book["Old"], "sheet_state", "hidden"),
        "ods": lambda book: book.set_table_displayed("Old", False),
    }
    book = WRITERS[form]({"New": ROWS, "Old": ROWS[:2]}, hide[form])
    assert cards(tmp_path, files(form, book)) == (ITEMS, [])
    assert cards(tmp_path, files(form, book, "#Old")) == (ITEMS[:1], [])


@each_format
@pytest.mark.parametrize(
    ("column", "value", "advice"),
    [
        (1, 2.5, "whole number, not `2.5`"),
        (1, datetime.date(2025, 1, 3), "makes a date of `1-3`"),
        (1, "1 + lots", "nothing is called `lots`"),
        (0, "#REF!", "mend the formula"),
        (0, "a\u202eb", "control character"),
    ],
)
def test_a_message_names_the_sheet_and_the_cell(tmp_path, form, column, value, advice):
    row = ["Newt", 7]
    row[column] = value
    (found,) = messages(tmp_path, files(form, {"Beasts": [*ROWS, [None], row]}))
    assert str(found).startswith(f"{tmp_path / f'cards.{form}'}:5:{column + 1}: error")
    assert found.message.startswith(f"sheet `Beasts`, cell {'AB'[column]}5: ")
    assert advice in words(found)


def test_the_same_cell_of_two_sheets_gives_two_messages_in_every_format(tmp_path):
    wrong = [["name", *[None] * 25, "power"], ["Newt", *[None] * 25, "lots"]]
    write(tmp_path, {"game.yaml": rules("[a.xlsx#One, a.xlsx#Two]"), "a.xlsx": xlsx({"One": wrong, "Two": wrong})})
    found = [one["message"] for one in json.loads(run("validate", tmp_path, "--format", "json").stdout)]
    assert found == [f"sheet `{name}`, cell AA2: nothing is called `lots`" for name in ("One", "Two")]
    assert " | " not in run("validate", tmp_path).stdout


def test_a_formula_is_its_saved_value_and_never_an_empty_cell(tmp_path):
    book = xlsx({"Cards": [*ROWS[:2], ["Toad", "=B2+1", '=""']]})
    (found,) = messages(tmp_path, files("xlsx", book))
    assert found.message == "sheet `Cards`, cell B3: the formula was saved without its value"
    book = patched(patched(book, "B2+1</f><v></v>", "B2+1</f><v>2</v>"), '<c r="C3">', '<c r="C3" t="str">')
    assert cards(tmp_path, files("xlsx", book)) == (ITEMS, [])

    book = ods({"Cards": ROWS}, lambda book: book.body.tables[0].set_cell("C3", odfdo.Cell(formula="of:=[.C2]")))
    assert "C3: the formula was saved without" in messages(tmp_path, files("ods", book))[0].message


@each_format
def test_a_percentage_is_no_whole_number(tmp_path, form):
    mark = {
        "xlsx": lambda book: setattr(book["Cards"]["B2"], "number_format", "0%"),
        "ods": lambda book: book.body.tables[0].set_cell("B2", odfdo.Cell(1, cell_type="percentage")),
    }
    (found,) = messages(tmp_path, files(form, WRITERS[form]({"Cards": ROWS}, mark[form])))
    assert "not `100%`" in found.message


@each_format
def test_a_cell_merged_downwards_is_in_each_of_its_rows(tmp_path, form):
    merge = {
        "xlsx": lambda book: book["Cards"].merge_cells("C2:C4"),
        "ods": lambda book: book.body.tables[0].set_span("C2:C4"),
    }
    book = WRITERS[form]({"Cards": [*ROWS, [None], ["Newt", 7]]}, merge[form])
    assert [item.get("flies") for item in cards(tmp_path, files(form, book))[0]] == ["true", "true", None]


def merging(form, *ranges):
    def merge(book):
        for cells in ranges:
            book["Cards"].merge_cells(cells) if form == "xlsx" else book.body.tables[0].set_span(cells)

    return merge


@each_format
def test_an_item_that_is_merged_over_two_rows_is_one_item(tmp_path, form):
    rows = [["Name", "Power", "Text", "# art"], ["Newt", 7, "Swims", "front"], [None, None, None, "back"]]
    book = WRITERS[form]({"Cards": rows}, merging(form, "A2:A3", "B2:B3", "C2:C3"))
    assert cards(tmp_path, files(form, book)) == ([{"name": "Newt", "text": "Swims", "power": "7"}], [])
    rows[2][2] = "And bites"
    (found,) = messages(tmp_path, files(form, WRITERS[form]({"Cards": rows}, merging(form, "A2:A3", "B2:B3"))))
    assert (found.severity, found.position.cell) == ("error", "A3")


@each_format
def test_cells_merged_across(tmp_path, form):
    book = WRITERS[form]({"Cards": [ROWS[0], ["Small beasts", None, None], *ROWS[1:]]}, merging(form, "A2:C2"))
    assert cards(tmp_path, files(form, book)) == (ITEMS, [])
    (found,) = messages(tmp_path, files(form, WRITERS[form]({"Cards": ROWS}, merging(form, "B3:C3"))))
    assert (found.severity, found.position.cell) == ("error", "B3") and "merged" in found.message


def test_a_covered_cell_keeps_no_value_of_its_own(tmp_path):
    book = xlsx({"Cards": [*ROWS, ["Newt", 70, True]]})
    merges = '<mergeCells><mergeCell ref="B3:B4"/><mergeCell ref="C3:C4"/></mergeCells>'
    book = patched(book, "</sheetData>", f"</sheetData>{merges}")
    assert cards(tmp_path, files("xlsx", book)) == ([*ITEMS, {"name": "Newt", "power": "2"}], [])


def test_the_totals_row_of_a_table_is_skipped(tmp_path):
    rows = {"Cards": [*ROWS, ["Yhteensä", 77]]}
    book = xlsx(rows, lambda book: book["Cards"].add_table(Table(displayName="Beasts", ref="A1:C4", totalsRowCount=1)))
    assert cards(tmp_path, files("xlsx", book)) == (ITEMS, [])


def test_a_formula_that_sums_up_its_column_is_no_item(tmp_path):
    def found(formula):
        book = patched(xlsx({"Cards": [*ROWS, ["Spread", formula]]}), "</f><v></v>", "</f><v>9</v>")
        return [one.position.cell for one in messages(tmp_path, files("xlsx", book))]

    assert found("=ROUND(STDEV($B$2:B3),0)") == ["A4"]
    assert found("=12-SUM(B2:B3)") == found("=MAX(B2:B3)+7") == found("=SUM(Other!B2:B3)") == []
    cell = odfdo.Cell(9, formula="of:=MEDIAN([.B2:.B3])")
    book = ods({"Cards": [*ROWS, ["Middle", 0]]}, lambda book: book.body.tables[0].set_cell("B4", cell))
    assert [one.position.cell for one in messages(tmp_path, files("ods", book))] == ["A4"]


def test_a_zero_is_not_trusted_in_a_workbook_that_was_never_calculated(tmp_path):
    book = patched(xlsx({"Cards": [*ROWS[:2], ["Toad", "=B2-1"]]}), "</f><v></v>", "</f><v>0</v>")
    (found,) = messages(tmp_path, files("xlsx", book))
    assert found.message == "sheet `Cards`, cell B3: the formula was saved without its value"
    calculated = patched(book, ' fullCalcOnLoad="1"', "")
    assert cards(tmp_path, files("xlsx", calculated)) == ([ITEMS[0], {"name": "Toad", "power": "0"}], [])


@pytest.mark.parametrize("shown", ["#N/A", "#NV", "Fehler:502"])
def test_a_failure_that_an_ods_file_stores_as_zero(tmp_path, shown):
    cell = odfdo.Cell(0, text=shown, formula="of:=NA()")
    book = ods({"Cards": ROWS}, lambda book: book.body.tables[0].set_cell("B3", cell))
    (found,) = messages(tmp_path, files("ods", book))
    assert found.message == f"sheet `Cards`, cell B3: a formula gave `{shown}`"


@pytest.mark.parametrize("number_format", ['0" %"', "0\\%", "0_%"])
def test_a_percent_sign_that_is_only_printed_changes_no_value(tmp_path, number_format):
    book = xlsx({"Cards": ROWS}, lambda book: setattr(book["Cards"]["B3"], "number_format", number_format))
    assert cards(tmp_path, files("xlsx", book)) == (ITEMS, [])


def test_the_repeats_links_and_comments_of_an_ods_file(tmp_path, monkeypatch):
    moth = (
        '<table:table-row table:number-rows-repeated="2"><table:table-cell office:value-type="string">'
        "<office:annotation><text:p>Too strong?</text:p></office:annotation>"
        '<text:p><text:a xlink:href="art.png">Big</text:a><text:s/><text:span>moth</text:span></text:p>'
        '</table:table-cell><table:table-cell table:number-columns-repeated="2" office:value-type="float"'
        ' office:value="1"/><table:table-cell table:number-columns-repeated="16381"/></table:table-row>'
    )
    rest = '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>'
    ending = f"<table:table-row-group>{moth}</table:table-row-group>{rest}</table:table>"
    book = patched(ods({"Cards": ROWS[:1]}), "</table:table>", ending)
    assert cards(tmp_path, files("ods", book)) == ([{"name": "Big moth", "power": "1", "flies": "true"}] * 2, [])
    endless = patched(book, 'rows-repeated="2"', 'rows-repeated="999999999999"')
    monkeypatch.setattr(limits, "VALUES", 2000)
    wide = patched(book, 'columns-repeated="2"', 'columns-repeated="999999999999"')
    assert [cards(tmp_path, files("ods", one))[1][0].code for one in (endless, wide)] == ["too-large"] * 2


@each_format
def test_a_remark_at_the_side_is_no_item(tmp_path, form):
    rows = [*ROWS[:2], [*ROWS[2], None, "Too strong"], [None] * 4 + ["To do"]]
    items, (found,) = cards(tmp_path, files(form, {"Cards": rows}))
    assert (items, found.severity, found.position.cell) == (ITEMS, "warning", "E1")


def test_a_cell_in_the_far_corner_is_refused_by_its_name(tmp_path):
    book = xlsx({"Cards": ROWS}, lambda book: book["Cards"].cell(1_048_576, 16_384, "x"))
    (found,) = messages(tmp_path, files("xlsx", book))
    assert (found.code, found.position.cell) == ("too-large", "XFD1048576")


@each_format
def test_a_small_file_that_unpacks_to_a_huge_one_is_refused(tmp_path, form):
    book = patched(WRITERS[form]({"Cards": ROWS}), "Moth", " " * limits.UNPACKED_BYTES)
    (found,) = messages(tmp_path, files(form, book))
    assert len(book) < 50_000 and found.code == "too-large" and "unpack" in found.message


@pytest.mark.parametrize(
    ("form", "end", "tag", "times"),
    [
        ("xlsx", "</row>", "<c/>", limits.TAGS // 3),
        ("xlsx", "</cellXfs>", "<xf/>", limits.SETUP_TAGS),
        ("ods", "</table:table>", "<table:table-row/>", limits.TAGS),
    ],
)
def test_a_workbook_of_too_many_tags_is_refused_unparsed(tmp_path, form, end, tag, times):
    (found,) = messages(tmp_path, files(form, patched(WRITERS[form]({"Cards": ROWS}), end, tag * times + end)))
    limit = limits.SETUP_TAGS if tag == "<xf/>" else limits.TAGS
    assert found.code == "too-large" and f"more than {limit:,} XML tags" in found.message


@pytest.mark.parametrize(
    ("limit", "form", "advice"),
    [
        ("VALUES", "csv", "delete the rows and columns"),
        ("VALUES", "ods", "delete the rows and columns"),
        ("SHEET_CELLS", "xlsx", "delete the empty rows and columns"),
        ("FILE_BYTES", "csv", "delete the rows and columns"),
        ("FILE_BYTES", "xlsx", "without its pictures"),
    ],
)
def test_a_table_past_a_limit_gets_the_figure_and_advice_for_tables(tmp_path, monkeypatch, limit, form, advice):
    rows = [["name", "power"], *(["Newt", "1"] for _ in range(600))]
    content = "\n".join(map(",".join, rows)).encode() if form == "csv" else {"Cards": rows}
    monkeypatch.setattr(limits, limit, 1_100)
    (found,) = messages(tmp_path, files(form, content))
    assert found.code == "too-large" and "1,100" in found.message and advice in found.help


@each_format
def test_a_damaged_or_misnamed_workbook_gets_a_message(tmp_path, form):
    book, other = WRITERS[form]({"Cards": ROWS}), WRITERS["ods" if form == "xlsx" else "xlsx"]({"Cards": ROWS})
    entities = patched(book, "Moth", '<!ENTITY a "b">')
    for content in (b"", book[:-40], other, b"\xd0\xcf\x11\xe0", patched(book, "Moth", "<"), entities):
        assert [one.code for one in cards(tmp_path, files(form, content))[1]] == ["bad-workbook"]
    chance = random.Random(1)
    for _ in range(10):
        damaged = bytearray(book)
        damaged[chance.randrange(len(book))] ^= 0xFF
        items, found = cards(tmp_path, files(form, bytes(damaged)))
        assert items == ITEMS or found[0].severity == "error"


def test_a_workbook_stays_inside_the_folder_and_a_variant_may_add_one(tmp_path):
    book = xlsx({"Cards": ROWS})
    assert (
        messages(tmp_path / "a", {"game.yaml": rules("../b.xlsx#Cards"), "../b.xlsx": book})[0].code == "outside-folder"
    )
    variant = "format: 1\nchanges: [{add: more.xlsx#Cards, to: components.Card.items}]"
    write(tmp_path, {"game.yaml": rules("[{power: 0}]"), "variants/v.yaml": variant, "variants/more.xlsx": book})
    assert "{name: Toad, power: 2}" in run("show", tmp_path, "--variant", "v").stdout
