"""Tables as designers keep them: each is read as meant, or gets a message whose help mends it."""

import re

import pytest

from tests.source.folders import words
from tests.source.tables.sheets import cards, messages, rules

HEAD = "name,count,power\n"


def spots(folder, table, **kind):
    found = messages(folder, {"game.yaml": rules(**kind), "cards.csv": table})
    return [(one.severity, one.position.line) for one in found]


@pytest.mark.parametrize(
    ("above", "warned"),
    [
        ("Ant,2,1\nBee,,3\n", True),
        ("Deck list\nAnt,2,1\n", True),
        (",2,1\n", True),
        ("Deck list,,\nBy,Somebody,\n", False),
        ("Basics,,Strength\n", False),
        ("Version 2,,2025-01-03\n", False),
        ("# Ant,2,1\n", False),
    ],
)
def test_items_above_the_header(tmp_path, above, warned):
    assert [severity for severity, _ in spots(tmp_path, f"{above}{HEAD}Owl,1,4\n")] == ["warning"] * warned


def test_items_above_the_header_of_a_table_without_numbers(tmp_path):
    assert spots(tmp_path, "Ant,Digs\nname,text\nOwl,Sees\n", fields="{}") == [("warning", 1)]
    assert spots(tmp_path, "Ant\nname\nOwl\n", fields="{}") == [("warning", 1)]


@pytest.mark.parametrize(
    ("cell", "severity"),
    [
        *((cell, "warning") for cell in ("2-4", "3/4", "2 - 4", "1+1", "(3)", "2*3", "-1-2")),
        *((cell, "error") for cell in ("2\u20134", "3+", "$5", "1:30", "1..3", "-", "?", "1-2-3")),
    ],
)
def test_digits_and_punctuation_that_are_no_plain_number(tmp_path, cell, severity):
    assert spots(tmp_path, f"{HEAD}Ant,1,{cell}\n") == [(severity, 2)]


def test_arithmetic_in_other_places(tmp_path):
    assert spots(tmp_path, f"{HEAD}Ant,4-2,1\n") == [("warning", 2)]
    assert spots(tmp_path, "name,dice\nAnt,1-3\nBee,1..3\n", fields="{dice: list of int}") == [("warning", 2)]
    assert spots(tmp_path, "", items="[{power: 1-3}, {power: 2 * 3}]") == [("warning", 3)]
    assert spots(tmp_path, f"{HEAD}2-4,+1,round - 1\n") == []


@pytest.mark.parametrize(
    ("rows", "lines"),
    [
        ("Ant,4,1\nBee,2,5\n,6,6\n", [4]),
        ("Ant,4,1\nBee,2,5\nWhole deck,6,6\n", [4]),
        ("Ant,4,1\nBee,2,5\nYhteensä,6,14\n", [4]),  # Each power taken `count` times.
        ("Ant,4,1\nBee,2,5\nTotal cards,6,3\n", [4]),
        ("Ant,4,1\nBee,2,5\n,2,3\n", [4]),
        ("Total,6,6\nAnt,4,1\nBee,2,5\n", [2]),
        ("Ant,4,1\nBee,2,5\nSubtotal,6,6\nOwl,1,9\nSubtotal,1,9\nAll,7,15\n", [4, 6, 7]),
        ("Ant,1,1\nBee,1,2\nOwl,1,3\n", []),
        ("Ant,,1\nBee,,2\nOwl,,3\n", []),
        ("Ant,4,1\nTotal War,2,5\nOwl,1,1\n", []),
        ("Ant,4,1\nBee,2,5\n# All,6,6\n", []),
    ],
)
def test_rows_of_sums(tmp_path, rows, lines):
    assert spots(tmp_path, HEAD + rows) == [("warning", line) for line in lines]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("name,power,# of copies\nAnt,1,4\n", {"name": "Ant", "count": "4", "power": "1"}),
        ("#,name,power\n4,Ant,1\n", {"name": "Ant", "count": "4", "power": "1"}),
        ("Card title,Quantity,POWER\nAnt,4,1\n", {"name": "Ant", "count": "4", "power": "1"}),
        ("Title,# in deck,power,Artist\nAnt,4,1,Me\n", {"name": "Ant", "count": "4", "power": "1"}),
        ("name,cost,power\nAnt,4,1\n", {"name": "Ant", "power": "1"}),
    ],
)
def test_the_help_on_a_column_mends_the_table(tmp_path, table, expected):
    found = messages(tmp_path, {"cards.csv": table})
    assert found and all(one.severity == "warning" for one in found)
    for one in found:
        fix = re.search(r"`(columns: .*?)`", one.help)[1]
        assert cards(tmp_path, {"game.yaml": rules(more=fix)}) == ([expected], [])


def test_a_price_is_never_offered_as_the_count(tmp_path):
    (found,) = messages(tmp_path, {"cards.csv": "name,cost,power\nAnt,4,1\n"})
    assert "count" not in found.help and "`fields`" in found.help
    (slip,) = messages(tmp_path, {"cards.csv": "name,cuont,power\nAnt,4,1\n"})
    assert (slip.severity, slip.help.partition("?")[0]) == ("error", "did you mean `count`")


@pytest.mark.parametrize("table", ["#,name,power\n1,A,1\n2,B,1\n3,C,1\n", "name,power,# printed\nAnt,1,1999\n"])
def test_notes_that_are_numbers_but_no_counts(tmp_path, table):
    assert spots(tmp_path, table) == []


def test_columns_maps_titles_and_skips_the_rest(tmp_path):
    mapping = "columns: {card: name, Strength (base): Power, Text: skip}"
    table = "Name;Card;Power;Strength (base);Text;Flies;;Art\nw;Ant;9;1;{;y;z;a.png\n;;;;;;;to do\n"
    found = cards(tmp_path, {"game.yaml": rules(more=mapping), "cards.csv": table})
    assert found == ([{"name": "Ant", "power": "1", "flies": "true"}], [])


@pytest.mark.parametrize(
    ("mapping", "severity", "advice"),
    [
        ("{Qty: cuont}", "error", "did you mean `count`"),
        ("{count: Qty}", "error", "write `Qty: count`"),
        ("{Qtty: count}", "warning", "did you mean `Qty`"),
        ("{Copies: count}", "warning", "no table has a column `Copies`"),
        ("{Qty: power, Power: power}", "error", "repeats `power`"),
        ("[Qty]", "error", "columns"),
    ],
)
def test_a_slip_in_columns(tmp_path, mapping, severity, advice):
    files = {"game.yaml": rules(more=f"columns: {mapping}"), "cards.csv": "Name,Qty,Power\nAnt,4,1\n"}
    (found,) = messages(tmp_path, files)
    assert found.severity == severity and advice in words(found)


@pytest.mark.parametrize("mark", ["x", "X", "\u2713", "\u2714\ufe0f", "\u2705", "y", "TRUE", "WAHR"])
def test_ways_to_say_yes(tmp_path, mark):
    items, found = cards(tmp_path, {"cards.csv": f"power,flies\n1,{mark}\n4,N\n"})
    assert ([item["flies"] for item in items], found) == (["true", "false"], [])


@pytest.mark.parametrize("field", ["bool", "{type: bool, default: true}"])
def test_in_a_column_of_ticks_an_empty_cell_is_no(tmp_path, field):
    files = {"game.yaml": rules(fields=f"{{flies: {field}}}"), "cards.csv": "name,flies\nMoth,x\nToad,\n"}
    assert [item["flies"] for item in cards(tmp_path, files)[0]] == ["true", "false"]


def test_an_x_among_ticks_is_not_guessed(tmp_path):
    assert spots(tmp_path, "power,flies\n1,\u2713\n4,x\n") == [("error", 3)]


def test_a_name_of_the_ruleset_keeps_its_meaning(tmp_path):
    sections = "settings: {x: {default: false}}\ndefinitions: {Modern: middle_ages}"
    files = {"game.yaml": rules(sections=sections), "cards.csv": "power,flies,era\n1,x,Modern\n"}
    assert cards(tmp_path, files) == ([{"power": "1", "flies": "x", "era": "Modern"}], [])


def test_values_are_spelt_as_freely_as_titles(tmp_path):
    table = "power,era,eras,price\n1,Middle Ages,MODERN; middle-ages,2 Gold\n4,Our Time,Middle Ages; Modern,\n"
    files = {"game.yaml": rules(sections="display: {labels: {modern: Our time}}"), "cards.csv": table}
    assert cards(tmp_path, files)[0] == [
        {"power": "1", "era": "middle_ages", "eras": ["modern", "middle_ages"], "price": "2 gold"},
        {"power": "4", "era": "modern", "eras": "middle_ages; modern"},
    ]
    assert messages(tmp_path, files) == []


@pytest.mark.parametrize(
    ("name", "encoding", "sample"), [("Crème", "cp1252", "Crème"), ("Волк", "cp1251", "Âîëê"), ("Łoś", "cp1250", "£oœ")]
)
def test_a_code_page_gets_a_warning_with_a_word_to_judge_by(tmp_path, name, encoding, sample):
    items, (found,) = cards(tmp_path, {"cards.csv": f"name;power\nAnt;4\n{name};1\n".encode(encoding)})
    assert (found.severity, found.position.line, items[1]["name"]) == ("warning", 3, sample)
    assert f"`{sample}`" in found.message


def test_rows_and_cells_that_would_be_lost_or_misread(tmp_path):
    assert spots(tmp_path, "name\nAnt\n#1 Fan\n", fields="{}") == [("warning", 3)]
    assert spots(tmp_path, "name,# notes\nAnt,\n,to do\n", fields="{}") == [("warning", 3)]
    assert spots(tmp_path, "name,power,flies\nFALSE,1,TRUE\n,,FALSE\n") == []
    assert spots(tmp_path, ",name,power\n,# Ants,\n,# 1 Fan,2\n# Bees,Bee,3\n") == [("warning", 3)]
    assert cards(tmp_path, {"cards.csv": ",name,power\n,# 1 Fan,2\n"})[0] == [{"name": "# 1 Fan", "power": "2"}]
    assert spots(tmp_path, f"{HEAD}#REF!,1,1\n") == [("warning", 2)]


def test_rules_in_a_code_page_get_the_warning_too(tmp_path):
    (found,) = messages(tmp_path, {"game.yaml": rules("[{name: Crème, power: 1}]").encode("cp1252")})
    assert (found.code, found.severity) == ("legacy-encoding", "warning") and "`Crème`" in found.message
