from tests.cli.running import run
from tests.source.folders import write
from tests.source.tables.sheets import rules, xlsx


def test_validate_says_what_it_read_from_each_table(tmp_path):
    files = {
        "game.yaml": rules("[cards.csv, {name: Extra, power: 0}]", more="columns: {Artist: skip}"),
        "cards.csv": "Beasts\nname,count,power,Artist\nNewt,3,1,Me\nToad,2,5,You\nOwl,0,9,\n# Total,5\n",
        "variants/more.yaml": "format: 1\nchanges: [{add: more.xlsx, to: components.Card.items}]",
        "variants/more.xlsx": xlsx({"Birds": [["Name", "Power"], ["Wren", 2]]}),
    }
    lines = run("validate", write(tmp_path, files)).stdout.splitlines()
    assert [line for line in lines if line.startswith("Card")] == [
        "Card: 5 cards, 2 different, from cards.csv (skipped: row 1; column Artist)",
        "Card: 1 card, 1 different, from variants/more.xlsx#Birds",
    ]


def test_a_kind_that_ends_in_y_has_an_english_plural(tmp_path):
    files = {"game.yaml": rules("[cards.csv]").replace("Card", "City"), "cards.csv": "name,power\nUr,1\nKish,2\n"}
    assert "City: 2 cities, 2 different, from cards.csv" in run("validate", write(tmp_path, files)).stdout
