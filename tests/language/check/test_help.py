"""A help line, if followed, mends the mistake."""

import re

import pytest

from tablerules import RulesetError
from tests.support import load_text

GAME = """\
resources: {clay: {}, gold: {}}
enums: {Side: [upper, lower]}
components:
  Tile: {items: [{name: Kiln}], starts_in: bag}
table:
  bag: {holds: Tile, seen_by: everyone}
  pot: {type: amount}
  n: {type: int}
  side: {type: Side}
  hot: {type: bool}
each_player:
  shelf: {holds: Tile, seen_by: owner}
phases:
  play:
    turns: players
    do:
      - STEP
"""


def help_on(folder, text):
    with pytest.raises(RulesetError) as raised:
        load_text(folder, text)
    (help,) = {one.help for one in raised.value.diagnostics if one.severity == "error"}
    return help


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("pay 2 clay from pot", "remove 2 clay from pot"),
        ("gain 2 clay to pot", "add 2 clay to pot"),
        ("lose 2 clay into pot", "lose 2 clay to pot"),
        ("gain n clay", "gain n * clay"),
        ("gain 2x clay", "gain 2 clay"),
        ("gain 2 clay, 1 gold", "gain 2 clay + 1 gold"),
        ("move Kiln to if hot then bag else me.shelf", "move Kiln to (if hot then bag else me.shelf)"),
        ("move Kiln to if hot then bag else after(me).shelf", "move Kiln to (if hot then bag else after(me).shelf)"),
        ("draw if hot then 1 else 2 from bag to me.shelf", "draw (if hot then 1 else 2) from bag to me.shelf"),
        ("pay clay to first(others(me)) otherwise me", "pay clay to (first(others(me)) otherwise me)"),
        ("set n = max(1 + if hot then 1 else 2, n)", "set n = max(1 + (if hot then 1 else 2), n)"),
        ("set hot = hot == not hot", "set hot = hot == (not hot)"),
        ("set n to 3", "set n = 3"),
        ("set n -= 3", "remove 3 from n"),
        ("set n = count bag", "set n = count(bag)"),
        ("set n = count(t for t in bag if hot)", "set n = count(t for t in bag where hot)"),
        ("require Kiln is not in bag", "require Kiln not in bag"),
        ("require n === 2", "require n == 2"),
        ("shuffle bag if n > 2", "if: n > 2\n        then: shuffle bag"),
    ],
)
def test_the_step_that_the_help_writes_loads(tmp_path, wrong, right):
    written = re.findall(r"(?:write|below it) `(.*?)`", help_on(tmp_path, GAME.replace("STEP", wrong)))
    assert "\n        ".join(written) == right
    load_text(tmp_path, GAME.replace("STEP", right))


@pytest.mark.parametrize(
    ("step", "advice"),
    [
        ("set side = top", "write one of `upper`, `lower`"),
        ("set hot = maybe", "`true` or `false`"),
        ("set n = tru", "declare it"),
        ("gain 2 gold coins", "`gain 2 gold`"),
        ("gain 1 gold per tile", "multiply"),
        ("gain 1 gold and 1 clay", "`+`"),
        ("draw 2 tiles from bag to me.shelf", "leave `tiles` out"),
        ("roll n from d6", "`1..6`"),
        ("set n = bag.length", "`count(bag)`"),
        ("{match: n, cases: {1: stop, else: stop}}", "`else:` beside"),
    ],
)
def test_the_help_fits_the_place(tmp_path, step, advice):
    assert advice in help_on(tmp_path, GAME.replace("STEP", step))


def test_the_help_in_declarations(tmp_path):
    game = GAME.replace("STEP", "set n = 1")
    assert "`everyone`, `owner`" in help_on(tmp_path, game.replace("seen_by: owner", "seen_by: first"))
    assert "`else:` beside" in help_on(tmp_path, game + "definitions: {worth: {by: n, table: {1: 3, else: 0}}}")


@pytest.mark.parametrize(
    ("word", "test"), [("any", "red in [any, red]"), ("any", "red != any"), ("not", "not != red"), ("if", "[if] != []")]
)
def test_a_value_named_as_a_word_of_the_language(tmp_path, word, test):
    rules = "enums: {Hue: [red, any, not, if]}\nphases: {play: {do: []}}\nscoring: {categories: {x: 0}}\n"
    with pytest.raises(RulesetError) as raised:
        load_text(tmp_path, f'{rules}invariants: {{it: "{test}"}}')
    (error,) = raised.value.diagnostics
    assert error.message == f"`{word}` is a word of the language" and f"`'{word}'`" in error.help
    quoted = test.replace(word, f"'{word}'")
    assert load_text(tmp_path, f'{rules}invariants: {{it: "{quoted}"}}').start(2, seed=1).over


def test_a_resource_needs_its_times_sign_in_an_expression_too(tmp_path):
    game = GAME.replace("STEP", "{may: Buy, cost: COST, do: []}")
    assert "write `me.clay * gold`" in help_on(tmp_path, game.replace("COST", "me.clay gold"))
    load_text(tmp_path, game.replace("COST", "me.clay * gold"))


@pytest.mark.parametrize("key", ["rank_by: me.gold", "out_if: 1", "team: me.seat % 2", "round_cap: 9"])
def test_a_key_that_is_indented_too_far_is_not_counted_as_points(tmp_path, key):
    game = GAME.replace("STEP", "gain 1 gold") + "scoring:\n  categories:\n    team: me.clay\n"
    load_text(tmp_path, game)
    assert "indent it only as far" in help_on(tmp_path, game.replace("team:", "clay:") + f"    {key}\n")


@pytest.mark.parametrize("words", ['"{me} rests"', "'Done'", "{me} rests, and it is over", "The game IS NOT over"])
def test_say_without_its_colon(tmp_path, words):
    assert "write `say: " in help_on(tmp_path, GAME.replace("STEP", f"say {words}"))


def test_an_empty_section_lists_its_keys(tmp_path):
    assert "`table`" in help_on(tmp_path, GAME.replace("STEP", "gain 1 gold") + "display:\n")


@pytest.mark.parametrize(("typed", "meant"), [("n <> 1", "!="), ("n<>1", "!="), ("n =< 1", "<="), ("n => 1", ">=")])
def test_a_comparison_from_another_language_is_given_our_spelling(tmp_path, typed, meant):
    assert help_on(tmp_path, GAME.replace("STEP", f"set hot = {typed}")) == f"write `{meant}`"
