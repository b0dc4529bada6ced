"""Component tables, as spreadsheets save them."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablerules.source.tables.csv_reader import read_rows
from tests.source.folders import data, game, marked, only, read, words

GAME = game("""
    components:
      Card:
        fields:
          year: int
          is_rare: {type: bool, default: false}
          next: list of Card
          use(worker): steps
        items: cards.csv
""")
CLEAN = 'name,year,is_rare\nCafé,476,true\n"Paris, Texas",-44,\n'
ITEMS = [{"name": "Café", "year": "476", "is_rare": "true"}, {"name": "Paris, Texas", "year": "-44"}]


def items(folder, table, rules=GAME):
    return data(folder, {"game.yaml": rules, "cards.csv": table})["components"]["Card"]["items"]


SAVED = {
    "clean": CLEAN,
    "semicolons": "name;year;is_rare\nCafé;476;true\nParis, Texas;-44;\n",
    "tabs": "name\tyear\tis_rare\nCafé\t476\ttrue\nParis, Texas\t-44\t\n",
    "sep line": "sep=,\n" + CLEAN,
    "title row": "Cards; by name,,\nYear\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,\n\n"),
    "header spelling": CLEAN.replace("name,year,is_rare", "NAME,Year ,Is rare"),
    "TRUE": CLEAN.replace("true", "TRUE"),
    "yes": CLEAN.replace("true", "Yes"),
    "numbers": CLEAN.replace("476", "0476.0").replace("-44", "\u221244"),
    "windows": CLEAN.replace("\n", "\r\n"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "all quoted": '"name","year","is_rare"\n"Café","476","true"\n"Paris, Texas","-44",""',
    "padded": 'name , year , is_rare\n Café , 476 , true \n "Paris, Texas" , -44\n',
    "empty columns": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "notes": CLEAN.replace("is_rare", "is_rare,# source").replace("true\n", "true,the box\n# Invented from here\n"),
    "noted totals": CLEAN + "# Total,432,\n",
    "markdown fence": f"```csv\n{CLEAN}```\n",
    "full-width digits": CLEAN.replace("476", "\uff14\uff17\uff16"),
    "header again": CLEAN.replace("true\n", "true\nname,year,is_rare\n"),
}


@pytest.mark.parametrize("table", SAVED.values(), ids=SAVED)
def test_however_a_table_is_saved_it_gives_the_same_items(tmp_path, table):
    assert items(tmp_path, table) == ITEMS


def test_the_order_of_columns_and_a_column_of_remarks_change_nothing(tmp_path):
    clean, _ = read(tmp_path, {"game.yaml": GAME, "cards.csv": "name,year\nA,1\n"})
    other, found = read(tmp_path, {"cards.csv": "year,Remarks,name\n1,check this,A\n"})
    assert other.digest == clean.digest
    assert [(each.severity, each.code) for each in found] == [("warning", "csv-column")]


def test_a_cell_can_hold_a_list_or_steps(tmp_path):
    table = 'year,next,use\n1,a; b,"gain 1 gold\n- stop"\n2,"[a, b]",stop\n'
    assert items(tmp_path, table) == [
        {"year": "1", "next": ["a", "b"], "use": ["gain 1 gold", "stop"]},
        {"year": "2", "next": "[a, b]", "use": "stop"},
    ]


def test_files_and_items_mix_in_order(tmp_path):
    files = {
        "game.yaml": game("include: parts/cards.yaml"),
        "parts/cards.yaml": "components:\n  Card:\n    items: [..\\data\\a.csv, {name: B}, c.yaml]",
        "data/a.csv": "name\nA\n",
        "parts/c.yaml": "- name: C\n  text:\n",
    }
    assert data(tmp_path, files)["components"]["Card"]["items"] == [{"name": "A"}, {"name": "B"}, {"name": "C"}]


@pytest.mark.parametrize(
    ("table", "code", "line", "spot", "advice"),
    [
        ("Cards\nname,is_rare\nA,true\n", "csv-column", 2, "name", "no column `year`"),
        ("name,yaer\nA,1\n", "csv-column", 1, "yaer", "did you mean `year`"),
        ("name,year,artist\nA,1,B\n", "csv-column", 1, "artist", "column 3"),
        ("name,year,Year\nA,1,2\n", "csv-column", 1, "Year", "repeats"),
        ("name,year\nA,1\nTotal,1\n", "csv-cell", 3, "Total", "row of totals"),
        ("name,year\n", "empty-file", 1, "name", "no rows"),
        ("A,1\nB,2\n", "csv-column", 1, "A", "no header row"),
        ("", "csv-column", 1, "", "no header row"),
        ("name,year\nA,1\nB,2.5\n", "bad-value", 3, "2.5", "row 3, column `year`"),
        ('name,year\nA,"1,984"\n', "bad-value", 2, "1,984", "whole number"),
        ("name;year\nA;2.000\n", "bad-value", 2, "2.000", "whole number"),
        ("name,year\nA,01/02/2024\n", "bad-value", 2, "01/02", "whole number"),
        ("name,year\nParis, Texas,1\n", "csv-cell", 2, "1", "column 3"),
        ('name,year\nA,1\n"B,2\nC,3\n', "csv-cell", 3, '"B', "quotes"),
        ('name,year\n"A\nB",1\nC,1.5\n', "bad-value", 4, "1.5", "`year`"),
    ],
)
def test_a_fault_names_its_file_row_and_column(tmp_path, table, code, line, spot, advice):
    found = only(tmp_path, {"game.yaml": GAME, "cards.csv": table})
    assert (found.code, found.position.file, found.position.line) == (code, str(tmp_path / "cards.csv"), line)
    assert marked(found).startswith(spot)
    assert advice in words(found)


def test_a_missing_table_suggests_its_neighbour(tmp_path):
    found = only(tmp_path, {"game.yaml": GAME, "card.csv": CLEAN})
    assert (found.code, marked(found), found.help) == ("missing-file", "cards.csv", "did you mean `card.csv`?")


def test_a_workbook_is_named_as_such(tmp_path):
    assert "save a table as CSV" in only(tmp_path, {"game.yaml": GAME, "cards.csv": b"PK\x03\x04\x14\x00"}).help


def test_a_position_inside_a_quoted_cell_is_exact(tmp_path):
    source, _ = read(tmp_path, {"game.yaml": GAME, "cards.csv": 'year,text\n1,"say ""a"" X\n and ""b"" Y"\n'})
    cell = source.tree.get("components").get("Card").get("items").items[0].get("text")
    spots = [cell.at(cell.text.index(letter)) for letter in "XY"]
    assert [(spot.line, spot.column) for spot in spots] == [(2, 14), (3, 12)]


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(st.tuples(*[st.text('ab ,;|\t"\né', max_size=5)] * 2), max_size=4), st.sampled_from(",;\t|"))
def test_it_reads_back_what_the_standard_library_writes(rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows([("name", "text"), *rows])
    found = [[cell.text for cell in row] for row in read_rows("a.csv", text.getvalue(), delimiter)]
    cells = [[cell.strip() for cell in row] for row in rows]
    assert [row for row in found[1:] if any(row)] == [row for row in cells if any(row)]
