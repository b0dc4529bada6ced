"""Values as designers type them."""

import pytest

from tests.source.tables.sheets import cards, messages, rules, spots

HEAD = "name,count,power\n"


@pytest.mark.parametrize(
    "cell", ["2-4", "3/4", "2 - 4", "1+1", "(3)", "2*3", "-1-2", "2\u20134", "3+", "$5", "1:30", "1..3", "?", "1-2-3"]
)
def test_digits_and_punctuation_that_are_no_plain_number(tmp_path, cell):
    assert spots(tmp_path, f"{HEAD}Ant,1,{cell}\n") == [("error", 2)]


def test_arithmetic_in_other_places(tmp_path):
    assert spots(tmp_path, f"{HEAD}Ant,4-2,1\n") == [("error", 2)]
    assert spots(tmp_path, "name,dice\nAnt,1-3\nBee,1..3\n", fields="{dice: list of int}") == [("error", 2)]
    assert spots(tmp_path, "", items="[{power: 1-3}, {power: 2 * 3}]") == [("error", 3)]
    assert spots(tmp_path, f"{HEAD}2-4,+1,round - 1\n") == []


@pytest.mark.parametrize("dash", ["-", "\u2013", "\u2014", "--", "n/a"])
def test_a_dash_is_none(tmp_path, dash):
    fields = "{wear: optional int, bonus: {type: int, default: 0}, era: optional Era, eras: list of Era, price: cost}"
    table = f"name,wear,bonus,era,eras,price\nRope{f',{dash}' * 5}\n"
    assert cards(tmp_path, {"game.yaml": rules(fields=fields), "cards.csv": table}) == ([{"name": "Rope"}], [])


def test_a_dash_where_an_empty_cell_would_not_be_none(tmp_path):
    assert spots(tmp_path, f"{HEAD}Ant,-,1\n") == [("error", 2)]
    assert spots(tmp_path, f"{HEAD}Ant,1,-\n") == [("error", 2)]
    assert spots(tmp_path, f"{HEAD}Ant,1,-\n", fields="{power: {type: int, default: 3}}") == [("error", 2)]


@pytest.mark.parametrize("failure", ["#REF!", "#WERT!", "Err:502"])
def test_a_failed_formula_is_no_name(tmp_path, failure):
    assert spots(tmp_path, f"name\nAnt\n{failure}\n", fields="{}") == [("error", 3)]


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


@pytest.mark.parametrize("symbol", ["flip", "2/G"])
def test_a_symbol_in_braces_gets_help_that_keeps_it(tmp_path, symbol):
    (found,) = messages(tmp_path, {"cards.csv": f"name,power,text\nNewt,1,{{{symbol}}}: hide\n"})
    assert f"{{{{{symbol}}}}}" in found.help and "icon" in found.help
    assert messages(tmp_path, {"cards.csv": f"name,power,text\nNewt,1,{{{{{symbol}}}}}: hide\n"}) == []
