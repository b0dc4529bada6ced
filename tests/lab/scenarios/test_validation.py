"""Validation checks each thing once, and must still find what loading each set of rules alone would."""

import os

import pytest

from tablerules.lab.scenarios import parallel
from tablerules.lab.scenarios.compile import RulesChoice
from tablerules.lab.scenarios.parallel import Sharing
from tablerules.lab.scenarios.suite import run_suite
from tablerules.lab.scenarios.validation import validate_ruleset
from tests.cli.running import write_ruleset

GAME = """
    settings: {fast: {default: false}, crowded: {default: false}, cards: {default: 2}}
    components:
      Card:
        items: [{name: A, count: if crowded then 6000 else cards}]
    table: {n: {type: int}}
    phases:
      play:
        do: {if: fast, then: add 2 to n}
"""


def scenarios(*entries):
    lines = [
        f"  - {{name: s{n}, {given}, script: [{{expect: {check}}}]}}\n" for n, (given, check) in enumerate(entries)
    ]
    return "format: 1\nscenarios:\n" + "".join(lines)


def validated(folder, files, **options):
    game = write_ruleset(folder, {"game.yaml": GAME, **files}) / "game.yaml"
    found = validate_ruleset(RulesChoice(game), **options).diagnostics
    return [(os.path.basename(one.position.file), one.position.line, one.code) for one in found]


@pytest.fixture
def checks(monkeypatch):
    made, check = [], RulesChoice.check
    monkeypatch.setattr(
        RulesChoice, "check", lambda self, *given, **more: made.append(self) or check(self, *given, **more)
    )
    return made


def test_sound_files_take_one_check_a_variant_and_one_for_all_switches(tmp_path, checks):
    variant = "settings: {cards: 3}\n" + scenarios(("seed: 1", "n == 0"))
    switched = scenarios(
        ("seed: 1", "n == 0"), ("settings: {fast: true}", "n == 2"), ("settings: {fast: false}", "n == 0")
    )
    assert validated(tmp_path, {"variants/a.yaml": variant, "scenarios/a.yaml": switched}) == []
    assert len(checks) == 3


@pytest.mark.parametrize(
    ("given", "check", "fault"),
    [
        ("settings: {crowded: true}", "n == 0", ("game.yaml", 4, "too-large")),
        ("settings: {cards: 6000}", "n == 0", ("game.yaml", 4, "too-large")),
        ("settings: {cards: true}", "n == 0", ("a.yaml", 4, "bad-setting")),
        ("settings: {fats: true}", "n == 0", ("a.yaml", 4, "unknown-setting")),
        ("settings: {fast: false}", "m == 0", ("a.yaml", 4, "unknown-name")),
        ("settings: {fast: false}, players: 9", "n == 0", ("a.yaml", 4, "bad-scenario")),
    ],
)
def test_a_fault_under_one_scenarios_settings_is_found(tmp_path, given, check, fault):
    files = {"scenarios/a.yaml": scenarios(("settings: {fast: true}", "n == 2"), (given, check))}
    assert validated(tmp_path, files) == [fault]


def test_a_broken_base_is_told_at_once_and_costs_one_check_a_stack(tmp_path, checks):
    files = {
        "game.yaml": GAME.replace("add 2 to n", "add 2 to m"),
        "variants/a.yaml": "format: 1\nsettings: {crads: 3}\n",
        "scenarios/a.yaml": scenarios(("settings: {cards: 1}", "k == 0"), ("sede: 1", "n == 0"), ("seed: 1", "n == 0")),
    }
    early = []
    found = validated(tmp_path, files, on_broken_base=lambda own: early.append((len(own), len(checks))))
    assert [code for *_, code in found] == ["unknown-name", "unknown-name", "unknown-key", "missing-target"]
    assert (early, len(checks)) == ([(1, 1)], 3)


def test_a_base_past_a_limit_is_checked_once(tmp_path, checks):
    files = {"game.yaml": GAME.replace("6000 else cards", "1 else 6000"), "variants/a.yaml": "format: 1\nname: A\n"}
    assert (validated(tmp_path, files), len(checks)) == ([("game.yaml", 4, "too-large")], 1)


def test_an_edit_to_any_file_is_seen_by_the_next_run(tmp_path):
    variant = "format: 1\nsettings: {cards: 3}\n"
    assert validated(tmp_path, {"variants/a.yaml": variant}) == []
    assert validated(tmp_path, {"variants/a.yaml": variant.replace("3", "6000")}) == [("game.yaml", 4, "too-large")]


def test_scenarios_that_set_switches_share_a_load_and_each_gets_its_own_values(tmp_path, monkeypatch):
    rules = """
        settings: {fast: {default: false}, rich: {default: true}}
        table: {n: {type: int, start: if rich then 10 else 0}}
        phases: {play: {do: {if: fast, then: add 2 to n}}}
    """
    cases = [("{fast: true}", 12), ("{rich: false}", 0), ("{fast: true, rich: false}", 2), ("{fast: false}", 11)]
    written = scenarios(*((f"settings: {settings}", f"n == {n}") for settings, n in cases))
    loads, load = [], RulesChoice.load
    monkeypatch.setattr(
        RulesChoice, "load", lambda self, *given, **more: loads.append(self) or load(self, *given, **more)
    )
    suite = run_suite(
        RulesChoice(write_ruleset(tmp_path, {"game.yaml": rules, "scenarios/a.yaml": written}) / "game.yaml")
    )
    assert [verdict.status for verdict in suite.verdicts] == ["passed", "passed", "passed", "failed"]
    assert [choice.settings for choice in loads[1:]] == [(("fast", "false"),)] * 2  # To judge it, and to explain it.


def test_processes_give_the_same_results_as_one(tmp_path, monkeypatch):
    monkeypatch.setattr(parallel, "_WORTH_SHARING", -1)
    files = {
        f"variants/{cards}.yaml": f"settings: {{cards: {cards}}}\n" + scenarios(("seed: 1", "count(Card) == 3"))
        for cards in (3, 4, 6000)
    }
    told = []
    sharing = Sharing(2, lambda *progress: told.append(progress))
    assert validated(tmp_path, files, sharing=sharing) == [("game.yaml", 4, "too-large")]
    assert told == [(done, 3) for done in range(4)]
    base = RulesChoice(tmp_path / "game.yaml")
    shared, alone = run_suite(base, covering=True, sharing=sharing), run_suite(base, covering=True)
    assert [verdict.status for verdict in shared.verdicts] == ["passed", "failed", "broken"]
    assert (shared.errors, shared.coverage.missed) == (alone.errors, alone.coverage.missed)
