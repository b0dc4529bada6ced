"""The scenario runner: each kind of check passes when it holds, and fails on its own line when it does not."""

from textwrap import dedent, indent

import pytest

from tablerules.lab.scenarios.compile import RulesChoice
from tablerules.lab.scenarios.suite import run_suite
from tablerules.reports.failures import describe
from tests.cli.running import write_ruleset

MARKET = """\
settings:
  wage: {default: 2, min: 0, text: Gold for a day's work}
resources:
  gold: {start: 1}
components:
  Card:
    fields: {price: int}
    starts_in: deck
    items:
      - {id: cheap, name: Tin cup, price: 1}
      - {name: Crown, price: 5}
      - {name: 1066, price: 0}
table:
  deck: {holds: Card, seen_by: nobody}
each_player:
  hand: {holds: Card, seen_by: owner}
  owned: {holds: Card, seen_by: everyone}
phases:
  market:
    until: round == 2
    turns: players
    do:
      one_of: [work, gamble, buy, retire, share_out]
actions:
  work:
    text: Work a day
    do: gain wage * gold
  gamble:
    do:
      - roll die from 1..6
      - gain die * gold
  buy:
    for: card in me.hand
    cost: card.price * gold
    do: move card to me.owned
  retire:
    when: me.gold >= 10
    do: end game
  share_out:
    when: 6 / (me.gold - 7) < 9
scoring:
  categories:
    coins: me.gold
    cards: 2 * count(me.owned)
invariants:
  no_tycoon: all(p.gold < 100 for p in players)
"""
GIVEN = "given: {me.hand: [Tin cup, Crown]}"


def suite_of(folder, scenarios, files=None, **options):
    write_ruleset(folder, {"game.yaml": MARKET, "scenarios/a.yaml": scenarios, **(files or {})})
    return run_suite(RulesChoice(folder / "game.yaml"), **options)


def line_in(text, part):
    return text[: text.index(part)].count("\n") + 1


# script; the code of its failure, or None; words that the failure holds
SCRIPTS = [
    ("[move: work, expect: {me.gold: 3}]", None, ""),
    ("[move: Work a day, expect: [me.gold == 3, seat(2).gold == 1]]", None, ""),
    ("[move: work, expect: {me.gold: 4}]", "check-failed", "expected: 4\n      actual: 3"),
    ("[move: work, expect: {me.gold: 4}]", "check-failed", "last moves:\n        seat 1: work (Work a day)"),
    ("[expect: {me.hand: [Crown]}]", "check-failed", "actual: [cheap, Crown]"),
    ("[expect: [me.gold > 1]]", "check-failed", "`me.gold > 1` does not hold"),
    ("[expect: [count(me.hand) < me.gold]]", "check-failed", "false, `count(me.hand)` is 2, `me.gold` is 1"),
    ("[expect: [me.glod > 1]]", "unknown-field", "did you mean `gold`?"),
    ("[expect: [me.gold]]", "bad-scenario", "is not a condition"),
    ("[move: buy cheap, expect: {me.owned: [Tin cup]}]", None, ""),
    ("[move: buy Crown, over: false]", "move-refused", f"game.yaml:{line_in(MARKET, 'cost: card')}:"),
    ("[allowed: retire]", "move-refused", "me.gold >= 10"),
    ("[move: wrok, over: false]", "move-refused", "did you mean `work`?"),
    ("[moves: [work, work, work, work, work], over: true]", "move-refused", "the game is over"),
    ("[allowed: [work, buy, buy Tin cup], refused: [retire, buy Crown, buy 1066]]", None, ""),
    ("[refused: work]", "check-failed", "`work` is on offer"),
    ("[refused: buy]", "check-failed", "`buy cheap` is on offer"),
    ("[refused: buy Tin cup]", "check-failed", "`buy cheap` is on offer"),
    ("[refused: retier]", "unknown-option", "did you mean `retire`?"),
    ("[refused: buy Crwon]", "unknown-option", "did you mean `buy Crown`?"),
    ("[refused: buy 1067]", "unknown-option", "names nothing"),
    ("[refused: seat 3]", "unknown-option", "names nothing"),
    ("[options: [gamble, work, buy Tin cup, share_out]]", None, ""),
    ("[options: [gamble, work, share_out]]", "check-failed", "more is on offer: buy cheap"),
    ("[options: []]", "check-failed", "expected: no options"),
    ("[move: work, player: 2]", None, ""),
    ("[player: 2]", "check-failed", "actual: seat 1 is to decide"),
    ("[move: buy cheap, scores: {1: {coins: 0, cards: 2}, 2: 1}, winners: [1]]", None, ""),
    ("[scores: {1: 2}]", "check-failed", "actual: 1 (coins 1, cards 0)"),
    ("[scores: {1: {cards: 2}}]", "check-failed", "`cards` of seat 1"),
    ("[scores: {1: {crads: 0}}]", "bad-scenario", "did you mean `cards`?"),
    ("[told: {1: [Round 1]}, not_told: {1: nonsense}]", None, ""),
    ("[told: {1: nonsense}]", "check-failed", "lacks `nonsense`"),
    ("[not_told: {1: Round}]", "check-failed", "has `Round`"),
    ("[scores: {3: 0}]", "bad-scenario", "no seat `3`"),
    ("[winners: [2, 1]]", None, ""),
    ("[winners: []]", "check-failed", "actual: [1, 2]"),
    ("[moves: [work, work, work, work], over: true, capped: false]", None, ""),
    ("[over: true]", "check-failed", "expected: the game is over"),
    ("[capped: true]", "check-failed", "actual: false"),
    ("[sees: {1: me.hand}, cannot_see: {2: [me.hand]}]", None, ""),
    ("[sees: {2: me.hand}]", "check-failed", "sees 0 of 2"),
    ("[cannot_see: {1: me.hand}]", "check-failed", "sees 2 of 2"),
    ("[cannot_see: {1: seat(2).hand}]", "asserts-nothing", "is empty"),
    ("[move: work]", "asserts-nothing", ""),
    ("[expect: {}, allowed: [], sees: {1: []}]", "asserts-nothing", ""),
    ("[expect: {me.glod: 1}]", "unknown-field", "did you mean `gold`?"),
    ("[expcet: {me.gold: 1}]", "unknown-key", "did you mean `expect`?"),
    ("[player: two]", "wrong-shape", "whole number"),
]


@pytest.fixture(scope="module")
def verdicts(tmp_path_factory):
    """All in one file: that each has its own result shows that none hides another."""
    lines = [f"  - {{name: case {number}, script: {script}}}" for number, (script, _, _) in enumerate(SCRIPTS)]
    text = "\n".join(["format: 1", f"defaults: {{{GIVEN}}}", "scenarios:", *lines, ""])
    return suite_of(tmp_path_factory.mktemp("market"), text).verdicts


@pytest.mark.parametrize("number", range(len(SCRIPTS)), ids=[script for script, _, _ in SCRIPTS])
def test_a_script(verdicts, number):
    _, code, words = SCRIPTS[number]
    verdict = verdicts[number]
    found = [(failure.diagnostic.code, failure.diagnostic.position.line) for failure in verdict.failures]
    assert found == ([(code, number + 4)] if code else []), describe(verdict)
    assert (verdict.status == "passed") == (code is None)
    assert words in describe(verdict)


def only(folder, scenario, **files):
    text = "format: 1\nscenarios:\n  - name: The one\n" + indent(dedent(scenario).strip("\n"), "    ") + "\n"
    (verdict,) = suite_of(folder, text, files).verdicts
    return verdict


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("rolls: [3]", "unused-script"),
        ("draws: [Crown]", "unused-script"),
        ("draws: [Crwon]", None),
        ("players: 5", None),
        ("seat: 3", None),
        ("seed: 99999999999999999999999", None),
        ("start: makret", None),
        ("stop_at: makret", None),
        ("settings: {wgae: 1}", None),
        ("settings: {wage: -1}", None),
        ("variants: [nowhere]", "unknown-variant"),
        ("given: {me.gold: Crown}", None),
        ("do: wrok", None),
    ],
)
def test_a_fault_in_the_position_is_shown_on_its_line(tmp_path, line, code):
    verdict = only(tmp_path, f"{line}\nscript: [over: false]")
    (failure,) = verdict.failures
    assert (failure.diagnostic.position.file, failure.diagnostic.position.line) == (
        str(tmp_path / "scenarios/a.yaml"),
        4,
    )
    assert code in (None, failure.diagnostic.code)


def test_a_fault_in_the_rules_says_which_move_led_there(tmp_path):
    verdict = only(tmp_path, "rolls: [6]\nscript:\n  - move: gamble\n  - move: work\n  - over: false")
    assert verdict.failures[0].diagnostic.position.line == line_in(MARKET, "6 / (")
    assert "reached from: " in describe(verdict)
    assert "a.yaml:7:" in describe(verdict)


def test_a_broken_invariant_fails_the_scenario(tmp_path):
    verdict = only(tmp_path, "given: {me.gold: 99}\nscript: [move: work, expect: {me.gold: 101}]")
    assert [failure.diagnostic.position.line for failure in verdict.failures] == [line_in(MARKET, "no_tycoon")]


def test_all_checks_up_to_the_next_move_are_reported(tmp_path):
    verdict = only(tmp_path, "script:\n  - player: 2\n  - over: true\n  - move: work\n  - capped: true")
    assert [failure.diagnostic.position.line for failure in verdict.failures] == [5, 6]


def test_a_scenario_adds_to_the_defaults_and_overrides_them(tmp_path):
    text = """
        format: 1
        defaults:
          players: 3
          settings: {wage: 5}
          given: {me.gold: 4, seat(2).gold: 2}
        scenarios:
          - name: Inherits
            script: [move: work, expect: {me.gold: 9, count(players): 3}]
          - name: Overrides
            settings: {wage: 1}
            given: {me.gold: 0}
            script: [move: work, expect: {me.gold: 1, seat(2).gold: 2}]
          - name: Runs steps as another seat
            seat: 2
            do: work
            script: [expect: {me.gold: 7, seat(1).gold: 1}, options: []]
    """
    verdicts = suite_of(tmp_path, text).verdicts
    assert [describe(verdict) for verdict in verdicts] == ["", "", ""]


WORKS = "format: 1\nscenarios:\n  - name: Work pays\n    script: [move: work, expect: {me.gold: 3}]\n"
OVERTIME = """\
format: 1
changes:
  - replace: actions.work.do
    with:
      if: me.gold > 50
      then: lose 1 gold
      else: gain 4 gold
scenarios:
  - name: Overtime pays more
    script: [move: work, expect: {me.gold: 5}]
"""


def test_a_variants_scenarios_run_with_it_on(tmp_path):
    suite = suite_of(tmp_path, WORKS, {"variants/overtime.yaml": OVERTIME})
    assert [(verdict.scenario.name, verdict.status) for verdict in suite.verdicts] == [
        ("Work pays", "passed"),
        ("Overtime pays more", "passed"),
    ]


def test_an_unreadable_file_and_a_broken_variant_hide_no_other_result(tmp_path):
    files = {"scenarios/b.yaml": "scenarios: [", "variants/overtime.yaml": OVERTIME.replace("4 gold", "4 glod")}
    suite = suite_of(tmp_path, WORKS, files)
    assert [verdict.status for verdict in suite.verdicts] == ["passed", "broken", "broken"]
    assert not suite.passed


@pytest.mark.parametrize(("pick", "name"), [("OVERTIME PAYS", "Overtime pays more"), ("a.yaml", "Work pays")])
def test_picking_by_name_or_file(tmp_path, pick, name):
    suite = suite_of(tmp_path, WORKS, {"variants/overtime.yaml": OVERTIME}, picks=[pick])
    assert [verdict.scenario.name for verdict in suite.verdicts] == [name]


def missed_lines(suite, file):
    return {point.position.line for point in suite.coverage.missed if point.position.file.endswith(file)}


def test_coverage_merges_loads_and_takes_in_variants_but_not_scenarios(tmp_path):
    text = WORKS + dedent("""\
        # another load, as its settings differ
          - name: Gambling pays
            settings: {wage: 0}
            rolls: [2]
            do:
              if: me.gold == 1
              then: gamble
              else: work
            script: [expect: {me.gold: 3}]
    """)
    suite = suite_of(tmp_path, text, {"variants/overtime.yaml": OVERTIME}, covering=True)
    assert suite.passed
    missed = missed_lines(suite, "game.yaml")
    assert {line_in(MARKET, "move card to"), line_in(MARKET, "end game")} <= missed
    assert not {line_in(MARKET, "gain wage"), line_in(MARKET, "gain die")} & missed
    assert missed_lines(suite, "overtime.yaml") == {line_in(OVERTIME, "lose 1 gold")}
    assert not missed_lines(suite, "a.yaml")


def test_a_variant_without_scenarios_counts_as_not_reached(tmp_path):
    suite = suite_of(tmp_path, WORKS, {"variants/overtime.yaml": OVERTIME.partition("scenarios")[0]}, covering=True)
    assert line_in(OVERTIME, "gain 4 gold") in missed_lines(suite, "overtime.yaml")


@pytest.mark.parametrize(
    ("given", "endings"),
    [("{me.hand: [Crown]}", ["drawn: it is in Seat 1's hand"]), ("{me.gold: 1}", ["or drawn", "or drawn"])],
)
def test_a_scripted_card_that_has_left_its_pile_is_found(tmp_path, given, endings):
    failures = only(tmp_path, f"given: {given}\ndraws: [Crown, cheap]\nscript: [over: false]").failures
    assert all(one.diagnostic.message.endswith(end) for one, end in zip(failures, endings, strict=True))
