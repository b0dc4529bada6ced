"""Which rows are items. Each is read as meant, or gets an error whose help mends it."""

import re

import pytest

from tests.source.tables.sheets import cards, messages, rules, spots

HEAD = "name,count,power\n"
LOOSE = "{power: {type: int, default: 0}, era: optional Era}"


def errors(*lines):
    return [("error", line) for line in lines]


def names(folder, table, **kind):
    items, found = cards(folder, {"game.yaml": rules(**kind), "cards.csv": table})
    assert found == []
    return [item.get("name") for item in items]


@pytest.mark.parametrize(
    ("above", "lines"),
    [
        ("Ant,2,1\nBee,,3\n", [1]),
        ("Deck list\nAnt,2,1\n", [2]),
        (",2,1\n", [1]),
        ("Yak,,1-3\n", [1]),
        ("Deck list,,\nBy,Somebody,\n", []),
        ("Players,4,\n", []),
        ("Basics,,Strength\n", []),
        ("Version 2,,2025-01-03\n", []),
        ("# Ant,2,1\n", []),
    ],
)
def test_items_above_the_header(tmp_path, above, lines):
    assert spots(tmp_path, f"{above}{HEAD}Owl,1,4\n") == errors(*lines)


def test_items_above_the_header_of_a_table_without_numbers(tmp_path):
    assert spots(tmp_path, "Ant,Digs\nname,text\nOwl,Sees\n", fields="{}") == errors(1)
    assert spots(tmp_path, "Ant\nname\nOwl\n", fields="{}") == errors(1)
    assert spots(tmp_path, "Yak,Middle Ages\nname,era\nOwl,modern\n", fields="{era: Era}") == errors(1)
    assert names(tmp_path, "Beasts,second draft\nname,era\nOwl,modern\n", fields="{era: Era}") == ["Owl"]
    assert names(tmp_path, "My beasts\nname\nAnt\nOwl\n", fields="{}") == ["Ant", "Owl"]


def test_a_header_that_was_sorted_to_the_bottom(tmp_path):
    assert spots(tmp_path, f"Ant,2,1\nBee,1,3\n{HEAD}") == errors(1)


THREE = "Newt,3,2\nMoth,5,7\nToad,1,3\n"


@pytest.mark.parametrize(
    ("rows", "lines"),
    [
        ("Ant,4,1\nBee,2,5\n,6,6\n", [4]),
        ("Ant,4,1\nBee,2,5\nWhole deck,6,6\n", [4]),
        ("Ant,4,1\nBee,2,5\nYhteensä,6,14\n", [4]),  # Each power taken `count` times.
        ("Ant,4,1\nBee,2,5\nTotal cards,6,3\n", [4]),
        ("Total,6,6\nAnt,4,1\nBee,2,5\n", [2]),
        ("Ant,4,1\nBee,2,5\nSubtotal,6,6\nOwl,1,9\nSubtotal,1,9\nAll,7,15\n", [4, 6, 7]),
        (THREE + "Pakka,9,12\n", [5]),
        (THREE + "Pakka,9,4\n", [5]),  # A sum and an average.
        (THREE + "Pakka,9,4.9\n", [5]),  # The average over all copies is 44/9.
        (THREE + "Pakka,9,\n", [5]),
        (THREE + "Keskiarvo,3,4\n", [5]),
        (THREE + "Pakka,9,12\nKeskiarvo,3,4\nSuurin,5,7\n", [5, 6, 7]),
        (THREE + ",,\nStrongest,5,7\n", [6]),
        (THREE + "Min,1,2\nMax,5,7\n", [5, 6]),
        (THREE + "Median,3,3\n", [5]),
        (THREE + "Count,3,3\n", [5]),
        (THREE + "Cards in the box,9,0\n", [5]),
        (THREE + "Total,8,11\n", [5]),  # Typed in, and now out of date.
        (THREE + "Swamp,9,12\nOwl,2,40\nYak,2,50\n", [5]),
        ("Pakka,9,12\n" + THREE, [2]),
    ],
)
def test_rows_that_sum_up_the_others(tmp_path, rows, lines):
    assert spots(tmp_path, HEAD + rows) == errors(*lines)


@pytest.mark.parametrize(
    "rows",
    [
        "Ant,1,1\nBee,1,2\nOwl,1,3\n",
        "Nil,,0\nAnt,,1\nBee,,2\nOwl,,3\n",
        "Ant,,5\nBee,,10\nOwl,,15\n",
        "Ant,4,1\nBee,2,2\nOwl,6,3\n",
        "Ant,4,1\nTotal War,2,5\nOwl,1,1\n",
        THREE + "Max,1,4\n",
        THREE + "All In,2,7\n",
        THREE + "Twin,5,7\n",
        THREE + ",,\nJoker,2,0\n",
        THREE + "# All,9,12\n",
    ],
)
def test_items_whose_numbers_or_names_only_happen_to_fit(tmp_path, rows):
    assert spots(tmp_path, HEAD + rows) == []


def test_a_row_without_a_name_among_rows_with_names(tmp_path):
    table = "name,era,power\nNewt,modern,1\n,modern,\n,middle_ages,4\n"
    assert spots(tmp_path, table, fields=LOOSE) == errors(3, 4)
    assert names(tmp_path, table, fields=LOOSE, more="label: '{power} points'") == ["Newt", None, None]
    assert names(tmp_path, "name,power\n,1\n,4\n") == [None, None]


@pytest.mark.parametrize(
    ("table", "lines"),
    [
        (HEAD + "Newt,2,1\nBirds,,\nOwl,1,4\n", [3]),
        (HEAD + "Newt,2,1\nOwl,1,4\nLast changed in May,,\n", [4]),
        ("name,power\nFrogs,\nNewt,1\nToad,5\nBirds,\nOwl,4\n", [2, 5]),
        ("name,power\nNewt,1\n\nBirds,\nOwl,4\n", [4]),
        ("name,power\nNewt,1\nBIRDS,\nOwl,4\n", [3]),
        ("name,power\nNewt,1\nEgg,\nOwl,4\n", []),
        ("name,count\nKing,\nGuard,5\nQueen,\n", []),
        ("name,era,count\nJoker,,\nNewt,modern,2\nOwl,modern,1\n", []),
    ],
)
def test_a_name_alone_may_be_a_heading(tmp_path, table, lines):
    assert spots(tmp_path, table, fields=LOOSE) == errors(*lines)


@pytest.mark.parametrize(
    ("row", "name"), [("Deck: all,9,12", "Deck: all"), (",1,5", None), ("Birds,,", "Birds"), ("#1 Fan,,", "#1 Fan")]
)
def test_the_help_on_a_doubted_row_says_both_ways_to_settle_it(tmp_path, row, name):
    table = f"{HEAD}{THREE}{row}\n"
    (found,) = messages(tmp_path, {"game.yaml": rules(fields=LOOSE), "cards.csv": table})
    skip, keep = re.findall(r"`(rows: .*?)`", found.help)
    assert names(tmp_path, table, fields=LOOSE, more=skip) == ["Newt", "Moth", "Toad"]
    assert names(tmp_path, table, fields=LOOSE, more=keep) == ["Newt", "Moth", "Toad", name]


def test_an_entry_in_rows_that_names_no_row(tmp_path):
    (found,) = messages(tmp_path, {"game.yaml": rules(more="rows: {Mouth: skip}"), "cards.csv": HEAD + THREE})
    assert (found.severity, found.message) == ("warning", "no table has a row `Mouth`")


def test_rows_that_the_table_shows_to_be_no_items(tmp_path):
    assert names(tmp_path, "name,# notes\nAnt,\n,to do\n", fields="{}") == ["Ant"]
    assert names(tmp_path, "name,power,flies\nFALSE,1,TRUE\n,,FALSE\n") == ["FALSE"]
    assert names(tmp_path, ",name,power\n,# Ants,\n,Ant,2\n# Bees,Bee,3\n") == ["Ant"]
    assert names(tmp_path, "id,name,power\n---,---,---\nant,Ant,2\n,# Total,2\n") == ["Ant"]


def test_a_remark_alone_could_be_an_item_where_items_need_nothing(tmp_path):
    assert spots(tmp_path, "power,# notes\n1,\n,the blank tile\n", fields=LOOSE) == errors(3)


@pytest.mark.parametrize(
    ("table", "lines"),
    [
        (HEAD + "Ant,1,1\nBee,2,2\nOwl,4,5\n,,\nTypisch,2,3\n", [6]),  # 7/3 and 8/3, after a gap
        ("name,power,text\nAnt,1,Small\nBee,2,Busy\nOwl,4,Wise\nTypisch,2,\n", [5]),  # without what all others have
        (HEAD + "Ant,1,10\nBee,2,50\nOwl,10,71\nTypisch,4,44\n", [5]),  # 13/3 and 131/3, in wide ranges
        (HEAD + "Ant,1,1\nBee,2,2\nOwl,4,5\nYak,2,3\n", []),  # A card may well be middling.
    ],
)
def test_rounded_averages_under_an_unknown_name(tmp_path, table, lines):
    assert spots(tmp_path, table) == errors(*lines)
