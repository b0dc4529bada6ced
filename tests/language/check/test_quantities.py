"""Supplies, counts and starts that depend on the number of players."""

import pytest

from tablerules import RulesetError
from tablerules.engine.position_editor import PositionEditor
from tablerules.language.check.snippets import Snippets
from tablerules.source.tree import Position, Scalar
from tests.cli.running import run, write_ruleset
from tests.language.asking import only_error
from tests.support import load_text

ORCHARD = """
    definitions:
      plums: {by: count(players), table: {2: 1, 4: 5}}
    resources:
      seed: {start: 1, supply: 3 * count(players) + 1}
    components:
      Fruit:
        starts_in: bag
        owner: me
        items:
          - {name: Plum, count: plums}
          - {name: Fig, count: 2}
          - name: Quince
            count: "[0, 0, 1, 1][count(players)]"
            modifiers: [{of: harvest, add: 10}]
      Pip:
        part_of: fruit
        fields: {fruit: Fruit}
        items: [{fruit: Plum}]
    table:
      bag: {holds: Fruit, seen_by: nobody}
    each_player:
      basket: {holds: Fruit, seen_by: owner}
    setup: [shuffle bag]
    phases:
      pick:
        until: empty(bag)
        turns: players
        do:
          may: Pick
          do: draw 1 from bag to me.basket
          else: draw 2 from bag to me.basket
    scoring:
      categories: {fruit: count(me.basket) * harvest, seeds: me.seed}
""".replace("definitions:", "definitions:\n      harvest: {value: 1}")


@pytest.mark.parametrize("engine", ["python", "wasm"])
def test_a_supply_and_a_count_for_each_number_of_players(tmp_path, engine):
    snippets = Snippets()
    asked = ["count(bag)", "count(Fruit)", "count(Pip)", "supply.seed", "harvest"]
    handles = [snippets.expression(Scalar(text, Position(text))) for text in asked]
    rules = load_text(tmp_path, ORCHARD, snippets=snippets, engine=engine)
    for players, expected in {2: [3, 3, 1, 5, 1], 3: [4, 4, 1, 7, 11], 4: [8, 8, 5, 9, 11]}.items():
        editor = PositionEditor(rules, players=players, seed=1)
        assert [editor.value(handle) for handle in handles] == expected


def test_bots_never_imagine_a_copy_that_is_in_the_box(tmp_path):
    rules = ORCHARD + "    invariants:\n      no_quince: count(players) > 2 or Quince not in bag\n"
    done = run("playtest", write_ruleset(tmp_path, {"game.yaml": rules}), "--games", 5, "--bots", "greedy", "--jobs", 1)
    assert done.exit_code == 0 and "warning" not in done.stdout


@pytest.mark.parametrize(
    ("sections", "says"),
    [
        ("resources: {seed: {supply: round}}", "count(players)"),
        ("resources: {seed: {supply: 3 - count(players)}}", "can't be -1 with 4 players"),
        ("resources: {seed: {supply: if count(players) > 2 then none else 5}}", "unlimited"),
        ("components: {Bed: {board: {shape: row}, items: [{count: count(players)}]}}", "the same spaces"),
    ],
)
def test_a_quantity_that_cannot_be(tmp_path, sections, says):
    assert says in only_error(tmp_path, f"{sections}\nphases: {{play: {{do: []}}}}")[1]


@pytest.mark.parametrize(
    ("seed", "allowed"),
    [
        ("{start: 5, supply: 15}", [2, 3]),
        ("{start: 1 + me.seat, supply: 8}", [2]),
        ("{start: 12 / count(players), supply: 12}", [2, 3, 4]),
        ("{start: 2, supply: 3 * count(players) - 3}", [3, 4]),
    ],
)
def test_a_game_whose_supply_cannot_give_every_start_is_refused(tmp_path, seed, allowed):
    sections = "phases: {play: {do: []}}\nscoring: {categories: {seeds: me.seed}}"
    rules = load_text(tmp_path, f"resources: {{seed: {seed}}}\n{sections}")
    assert [found.code for found in rules.warnings] == ([] if len(allowed) == 3 else ["short-start"])
    for players in (2, 3, 4):
        if players in allowed:
            assert rules.start(players).over
        else:
            with pytest.raises(RulesetError, match=f"short-start.*{players} players"):
                rules.start(players)
            done = run("simulate", tmp_path, "--players", players, "--games", 2, "--bots", "random", "--jobs", 1)
            assert done.exit_code == 1 and "error[short-start]" in done.output
