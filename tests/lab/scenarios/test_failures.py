"""A wrong value comes with the rule lines that produced it, and with no others."""

import re
from textwrap import dedent

import pytest

from tablerules.lab.scenarios.compile import RulesChoice
from tablerules.lab.scenarios.suite import run_suite
from tablerules.reports.failures import describe
from tests.cli.running import write_ruleset

FARM = dedent("""\
    resources:
      gold: {start: 1}  # start
      wood: {}
    components:
      Card: {items: [{name: Barn}, {name: Mill}], starts_in: deck}
    table:
      deck: {holds: Card, seen_by: everyone}
    each_player:
      owned: {holds: Card, seen_by: everyone}
      tired: {type: bool}
    definitions:
      wage: 2 + me.wood  # wage
      worth: 2 * count(me.owned)  # worth
    modifiers:
      overtime: {of: wage, add: 1, when: me.tired}  # overtime
    phases:
      play: {turns: players, until: round == 2, do: {one_of: [work, chop, build, gamble]}}
    actions:
      work:
        do:
          - let due = wage
          - gain due * gold  # paid
          - set me.tired = true  # tired
      chop:
        do: gain 1 wood  # chopped
      build:
        cost: 1 gold  # cost
        do: move Barn to me.owned  # built
      gamble:
        do:
          - gain 7 gold  # only tried
          - require me.gold > 0
    scoring:
      categories:
        coins: me.gold  # coins
        cards: worth  # cards
""")
RATE = "settings: {rate: {default: 1}}\n"
NAMES = {number: line.partition("# ")[2] for number, line in enumerate(FARM.split("\n"), 1)}

# The scenario; the lines named, in order; words that the failure holds
CASES = [
    ("script: [move: work, expect: {me.gold: 9}]", "start, paid, wage", "`gain due * gold`"),
    (
        "script: [moves: [work, chop, work], expect: [me.gold > 9]]",
        "start, paid, wage, paid, overtime, wage",
        "3 to 6 gold",
    ),
    ("script: [move: build, expect: {me.gold: 9}]", "start, cost", "from 1 to 0 gold"),
    ("script: [move: chop, expect: {me.resources: 1 gold}]", "start, chopped", "from 0 to 1 wood"),
    ("script: [move: build, expect: {me.owned: []}]", "built", "Seat 1's"),
    ("script: [move: work, expect: {me.tired: false}]", "tired", "from false to true"),
    ("script: [move: work, expect: {me.wood: 1}]", "", "changed by: no step"),
    ("script: [move: build, expect: [Barn in deck]]", "built", "Barn to Seat 1's"),
    ("script: [moves: [chop, work], expect: {wage: 9}]", "wage, chopped", "the definition `wage`"),
    ("script: [moves: [build, work], scores: {1: {cards: 9}}]", "cards, worth, built", "the category `cards`"),
    ("script: [moves: [build, work], scores: {2: 9}]", "coins, cards, worth, start, paid, wage", "Seat 2's"),
    ("given: {me.owned: [Mill]}, script: [expect: {worth: 9}]", "worth", "changed by: no step"),
]


@pytest.fixture(scope="module")
def verdicts(tmp_path_factory):
    lines = [f"  - {{name: case {number}, {case}}}\n" for number, (case, _, _) in enumerate(CASES)]
    files = {"game.yaml": FARM, "scenarios/a.yaml": "format: 1\nscenarios:\n" + "".join(lines)}
    suite = run_suite(RulesChoice(write_ruleset(tmp_path_factory.mktemp("farm"), files) / "game.yaml"))
    assert suite.errors == []
    return suite.verdicts


@pytest.mark.parametrize("number", range(len(CASES)), ids=[case for case, _, _ in CASES])
def test_the_lines_behind_a_wrong_value(verdicts, number):
    (_, lines, words), shown = CASES[number], describe(verdicts[number])
    assert ", ".join(NAMES[int(line)] for line in re.findall(r"game\.yaml:(\d+)", shown)) == lines, shown
    assert words in shown


def test_the_constants_behind_a_wrong_value_are_named_too(tmp_path):
    rules = FARM.replace("2 + me.wood", "2 * rate").replace("2 * count", "rate * count") + RATE
    cases = "- {name: a, script: [move: work, expect: {me.gold: 9}]}\n- {name: b, script: [expect: {worth: 9}]}\n"
    files = {"game.yaml": rules, "scenarios/a.yaml": f"format: 1\nscenarios:\n{cases}"}
    paid, worth = map(describe, run_suite(RulesChoice(write_ruleset(tmp_path, files) / "game.yaml")).verdicts)
    assert "which used: the definition `wage`" in paid and "which used: the setting `rate`" in paid
    assert "worked out by: the setting `rate`" in worth
