"""Runs of moves, and answers to questions that may not be asked."""

import pytest

from tablerules.lab.scenarios.compile import RulesChoice
from tablerules.lab.scenarios.suite import run_suite
from tablerules.reports.failures import describe
from tests.cli.running import write_ruleset

SHOP = """
    resources: {gold: {start: 3}}
    components:
      Good:
        fields: {price: int}
        items: [{name: Cup, price: 1}, {name: Hat, price: 2}, {name: Crown, price: 5}]
    phases:
      play:
        until: round == 1
        turns: players
        do:
          - one_of: [shop, rest, tip]
          - if: me.gold >= 3
            then: {may: "Give to the poor?", do: pay 1 gold}
          - {may: "Sing a song?", do: gain 1 gold}
    actions:
      shop:
        do:
          - {choose: good, from: Good}
          - pay good.price * gold
      rest: {do: gain 1 gold}
      tip: {for: n in 1..2, cost: n * gold}
"""

# script; the code of its failure, or None; words that the failure holds
SCRIPTS = [
    ("[allowed: [[shop, Cup], [shop, Hat, yes], rest], expect: {me.gold: 3}, options: [shop, rest, tip]]", None, ""),
    ("[allowed: [[shop, Crown]]]", "move-refused", "after: shop\n      because:"),
    ("[allowed: [[tip, no]]]", "ambiguous-name", "tip 1, tip 2"),
    ("[allowed: [[rest, no, no, tip]]]", None, ""),
    ("[refused: [[shop, Crown], [shop, Crown, yes], [Cup, shop], Cup], options: [shop, rest, tip]]", None, ""),
    ("[refused: [[shop, Hat]]]", "check-failed", "made: shop, Hat"),
    ("[refused: [[shop, Crwon]]]", "unknown-option", "did you mean `Crown`?"),
    ("[refused: [[shop, Crown, yse]]]", "unknown-option", "`yse` names nothing"),
    ("[refused: [[tip, Cup]]]", "ambiguous-name", ""),
    ("[refused: [[]]]", "bad-value", ""),
    ("[move: rest, if_asked: yes, expect: {me.gold: 3}]", None, ""),
    ("[if_asked: yes, expect: {me.gold: 3}, allowed: rest]", None, ""),
    ("[if_asked: yse, over: false]", "unknown-option", "`yse` names nothing"),
    ("[if_asked: yes]", "asserts-nothing", ""),
    ("[moves: [rest, {if_asked: {poor: yes}}, no], expect: {me.gold: 3}, player: 2]", None, ""),
    ("[moves: [tip 2, {if_asked: {poor: yes}}, no], expect: {me.gold: 1}, player: 2]", None, ""),
    ("[move: rest, if_asked: {give to the poor: Cup}, over: false]", "move-refused", "question: Give to the poor?"),
    ("[if_asked: {pooor: yes}, over: false]", "unknown-option", "no question holds `pooor`"),
    ("[allowed: [[tip 1, {if_asked: {poor: no}}, yes, rest]]]", None, ""),
    ("[moves: [{if_askd: yes}], over: false]", "unknown-key", "did you mean `if_asked`?"),
]


@pytest.fixture(scope="module")
def verdicts(tmp_path_factory):
    lines = [f"  - {{name: case {number}, script: {script}}}\n" for number, (script, _, _) in enumerate(SCRIPTS)]
    files = {"game.yaml": SHOP, "scenarios/a.yaml": "format: 1\nscenarios:\n" + "".join(lines)}
    suite = run_suite(RulesChoice(write_ruleset(tmp_path_factory.mktemp("shop"), files) / "game.yaml"))
    assert suite.errors == []
    return suite.verdicts


@pytest.mark.parametrize("number", range(len(SCRIPTS)), ids=[script for script, _, _ in SCRIPTS])
def test_a_script(verdicts, number):
    (_, code, words), verdict = SCRIPTS[number], verdicts[number]
    found = [(failure.diagnostic.code, failure.diagnostic.position.line) for failure in verdict.failures]
    assert found == ([(code, number + 3)] if code else []), describe(verdict)
    assert words in describe(verdict)
