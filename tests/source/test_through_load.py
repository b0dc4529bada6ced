"""The slips and limits that only the whole of `tablerules.load` can catch."""

import pytest

import tablerules
from tests.source import hostile
from tests.source.folders import game, marked, words, write

CARDS = game("""
    enums:
      Answer: [no, on, null]
    components:
      Card:
        fields: {year: int, answer: Answer}
        items: cards.csv
    scoring:
      categories:
        test: EXPRESSION
""")
TABLE = "name,year,answer\n1984,0476,no\nMoon landing,0984,null\n"


def load(folder, expression, table=TABLE):
    return tablerules.load(write(folder, {"game.yaml": CARDS.replace("EXPRESSION", expression), "cards.csv": table}))


def refusal(*arguments):
    with pytest.raises(tablerules.RulesetError) as raised:
        load(*arguments)
    (found,) = [found for found in raised.value.diagnostics if found.severity == "error"]
    return found


@pytest.mark.parametrize(
    ("expression", "points"),
    [
        ("sum(card.year for card in Card)", 476 + 984),
        ("0476 + 0984", 476 + 984),
        ("count(card in Card where card.answer in [no, on, null])", 2),
        ("0 + '1984'.year", 476),
        ("sum(card.year for card in Card where card.answer == null)", 984),
    ],
)
def test_numbers_and_names_mean_what_was_typed(tmp_path, expression, points):
    assert load(tmp_path, expression).start().result.scores[1] == points


@pytest.mark.parametrize(
    ("expression", "spot", "advice"),
    [
        ("if round = 1 then 1 else 0", "= 1", "=="),
        ("if true && true then 1 else 0", "&&", "and"),
        ("if true || true then 1 else 0", "||", "or"),
        ("if true and !false then 1 else 0", "!false", "not"),
        ("0 + \u2018Moon landing\u2019.year", "\u2018", "'"),
        ("0 + \u201cMoon landing\u201d.year", "\u201c", "'"),
    ],
)
def test_a_slip_in_an_expression_shows_the_right_spelling(tmp_path, expression, spot, advice):
    found = refusal(tmp_path, expression)
    assert marked(found).startswith(spot)
    assert advice in words(found)


@pytest.mark.parametrize(("row", "spot"), [("A,soon,no", "soon"), ("A,1,maybe", "maybe"), ("A,,no", "A,")])
def test_a_bad_cell_is_an_error_at_its_row_and_column(tmp_path, row, spot):
    found = refusal(tmp_path, "1", f"{TABLE}{row}\n")
    assert (found.position.file, found.position.line) == (str(tmp_path / "cards.csv"), 4)
    assert marked(found).startswith(spot)


def test_a_named_group_of_steps_runs(tmp_path):
    sections = """
        table: {pot: {type: int}}
        setup: {name: stake, do: [add 2 to pot, add 3 to pot]}
        scoring: {categories: {prize: pot}}
    """
    assert tablerules.load(write(tmp_path, {"game.yaml": game(sections)})).start().result.scores[1] == 5


@pytest.mark.parametrize("name", hostile.RULES)
def test_rules_past_a_limit_are_refused(tmp_path, name):
    with pytest.raises(tablerules.RulesetError) as raised:
        tablerules.load(write(tmp_path, hostile.RULES[name]()))
    assert {"too-large", "too-deep"} & {found.code for found in raised.value.diagnostics}
