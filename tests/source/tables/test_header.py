"""Which column gives which field. A column that may be meant for one is never dropped unremarked."""

import re

import pytest

from tests.source.folders import words
from tests.source.tables.sheets import cards, messages, rules, spots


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
    assert found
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
        ("{Qtty: count}", "error", "put `Qty: count` in `columns`"),
        ("{Qty: count, Kind: era}", "warning", "no table has a column `Kind`"),
        ("{Qty: power, Power: power}", "error", "repeats `power`"),
        ("[Qty]", "error", "columns"),
    ],
)
def test_a_slip_in_columns(tmp_path, mapping, severity, advice):
    files = {"game.yaml": rules(more=f"columns: {mapping}"), "cards.csv": "Name,Qty,Power\nAnt,4,1\n"}
    (found,) = messages(tmp_path, files)
    assert found.severity == severity and advice in words(found)


@pytest.mark.parametrize("mapping", ["", "columns: {Art: skip}"])
@pytest.mark.parametrize(
    "title", ["QTY", "Card Quantity", "Copies per deck", "No. of cards", "Number in box", "How many", "Anzahl", "x"]
)
def test_a_column_of_copies_is_never_dropped(tmp_path, title, mapping):
    table = f"name,power,{title}\nNewt,1,3\nToad,5,2\nMoth,7,3\n"
    (found,) = messages(tmp_path, {"game.yaml": rules(more=mapping), "cards.csv": table})
    assert (found.severity, found.help.partition("?")[0]) == ("error", "did you mean `count`")


@pytest.mark.parametrize("mapping", ["", "columns: {Art: skip}"])
@pytest.mark.parametrize(
    ("field", "title", "cell"),
    [
        ("armour: {type: int, default: 0}", "Armor", "2"),
        ("armour: {type: int, default: 0}", "Base armour", "2"),
        ("armour: {type: int, default: 0}", "Defence", "2"),
        ("flies: {type: bool, default: false}", "Wings?", "yes"),
        ("era: optional Era", "Period", "Middle Ages"),
        ("price: cost", "To buy", "2 gold"),
    ],
)
def test_a_column_that_could_be_a_field_which_no_item_gives(tmp_path, field, title, cell, mapping):
    files = {"game.yaml": rules(fields=f"{{{field}}}", more=mapping), "cards.csv": f"name,{title}\nNewt,{cell}\n"}
    (found,) = messages(tmp_path, files)
    assert (found.severity, found.help.partition("?")[0]) == ("error", f"did you mean `{field.partition(':')[0]}`")


def test_columns_does_not_hide_other_numbers_that_could_be_copies(tmp_path):
    table = "Beast,power,Art,Kpl,Year\nNewt,1,a.png,3,1999\n"
    (found,) = messages(tmp_path, {"game.yaml": rules(more="columns: {Beast: name}"), "cards.csv": table})
    assert found.severity == "warning" and "`Kpl`" in found.message


def test_a_mapped_column_that_was_renamed(tmp_path):
    assert spots(tmp_path, "Animal,power\nNewt,1\n", more="columns: {Beast: name}") == [("error", 5)]


GOODS = "{makes_salt: int, costs_salt: int}"
TWICE = ",Makes,,Costs,\nName,Salt,Fish,Salt,Fish\nPan,3,1,1,2\n"


@pytest.mark.parametrize(
    ("table", "mapping"),
    [
        (TWICE, "columns: {}"),
        (TWICE.replace(",Makes", "Name,Makes").replace("\nName", "\n"), "columns: {}"),
        (TWICE.replace("Makes", "Out").replace("Costs", "In"), "columns: {Out Salt: makes_salt, In Salt: costs_salt}"),
        (TWICE.partition("\n")[2], "columns: {Salt 1: makes_salt, Salt 2: costs_salt}"),
        ("Name,Salt (out),Salt (in)\nPan,3,1\n", "columns: {Salt (out): makes_salt, Salt (in): costs_salt}"),
    ],
)
def test_a_title_that_comes_twice(tmp_path, table, mapping):
    found = cards(tmp_path, {"game.yaml": rules(fields=GOODS, more=mapping), "cards.csv": table})
    assert found == ([{"name": "Pan", "makes_salt": "3", "costs_salt": "1"}], [])


def test_the_help_on_a_repeated_title_gives_each_column_a_name(tmp_path):
    (found,) = messages(tmp_path, {"cards.csv": ",Front,Back\nName,Power,Power\nNewt,1,2\n"})
    fix = re.search(r"`(columns: .*?)`", found.help)[1]
    assert fix == "columns: {Front Power: power, Back Power: skip}"
    assert cards(tmp_path, {"game.yaml": rules(more=fix)}) == ([{"name": "Newt", "power": "1"}], [])


def test_columns_does_not_hide_the_loss_of_every_name(tmp_path):
    assert spots(tmp_path, "Beast,power,Art\nNewt,1,a.png\n", more="columns: {Art: skip}") == [("warning", 1)]
