"""The property that no shortcut changes a rule. For the long run: `python -m tests.compiler.shortcuts`.

Each generated ruleset is compiled with and without shortcuts, and the two game trees are compared by bisimulation: at
each decision, they must offer moves of the same names that lead to trees that are alike, and they must end in the same
positions. Copies have the same name, so the two may differ only by options that come to the same thing.
And if a `require` or a `pay` fails anywhere in the tree, there must be a `late-failure` warning.
"""

import argparse
import json
import re
import tempfile
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import patch

from tablerules import RulesetError
from tablerules.compiler.lowering import memo_layout
from tablerules.compiler.lowering.module import compile_rules
from tablerules.engine.host import words
from tablerules.engine.rules import Rules
from tablerules.kernel import memory
from tablerules.language.check.ruleset import check
from tablerules.source.diagnostics import Report
from tablerules.source.provider import DISK
from tablerules.source.ruleset import read_ruleset
from tests.compiler.generated_rules import RuleGenerator

DEAD_END = "dead-end"
PLAIN_FUEL = 100 * memory.FUEL_TANK  # Without shortcuts, the look-ahead needs far more work to give the same answer.


class TooLarge(Exception):
    pass


def compiled(path, shortcuts):
    """Small games seldom earn a memo or a table of the states met, so with shortcuts they get both at once."""
    report = Report(stops=True)
    checked = check(read_ruleset(path, [], report, DISK).tree, {}, report)
    if report.failed:
        raise RulesetError(report.diagnostics)
    with patch.multiple(memo_layout, _LOOKUP_WORK=1, _LEAST_GAIN=0):
        program = compile_rules(checked, counting=False, shortcuts=shortcuts)
    program.warnings = tuple(report.diagnostics)
    rules = Rules(program)
    rules._host.machine.rebind("LONG_SEARCH", 0 if shortcuts else 2 * PLAIN_FUEL)
    if not shortcuts:
        rules._host.machine.rebind("FUEL_TANK", PLAIN_FUEL)
        rules._host.machine.rebind("LONGEST_DIVE", 0)
    return rules


def position(game):
    """Every zone and variable, without the order of zones, and with a copy known by its item and its zone."""
    program, state = game._host.program, [0] * memory.STATE + list(words(game._state))
    ruleset = program.ruleset

    def component(number):
        if number == memory.NONE or ruleset.kinds[ruleset.item(number).kind].has_state:
            return number, 0
        return ruleset.item(number).original, state[program.constants["LOCATIONS"] + number]

    found = []
    for address, place in program.places.items():
        type = place.store.type
        if type.sort == "amount":
            found.append(tuple(state[address + 1 : address + 1 + len(ruleset.resources)]))
        elif not place.store.internal:
            held = state[address + 1 : address + 1 + state[address]] if type.item else [state[address]]
            held = list(map(component, held)) if (type.item or type).sort == "component" else held
            found.append(tuple(sorted(held) if place.store.is_zone else held))
    return tuple(found)


class Trees:
    """Gives each game tree a number, and the same one to trees that are alike."""

    def __init__(self):
        self.numbers = {}
        self.known = {}
        self.budget = 0
        self.dead_ends = set()

    def of(self, game):
        key = game._host, game._state
        if key not in self.known:
            self.budget -= 1
            if self.budget < 0:
                raise TooLarge
            edges = frozenset((name, self.after(game, option)) for name, option in moves(game))
            if len(edges) == 1:  # A question with one answer may be skipped.
                self.known[key] = next(iter(edges))[1]
            else:
                node = game.player, position(game), edges, game.over and tuple(game.result.scores.values())
                self.known[key] = self.numbers.setdefault(node, len(self.numbers))
        return self.known[key]

    def after(self, game, option):
        return DEAD_END if (later := self.played(game, option)) is None else self.of(later)

    def played(self, game, option):
        game = game.copy()
        try:
            game.choose(option)
        except RulesetError as error:
            if error.diagnostics[0].code != DEAD_END:
                raise
            self.dead_ends.add(error.diagnostics[0])
            return None
        return game


def moves(game):
    return [(re.sub(r" \(\d+\)$", "", option.key), option) for option in game.options()]


def compare(path, seed, budget, counts):
    """Where the trees are too large, both games make the same random move, and what is left of them is compared."""
    quick, plain = (compiled(path, shortcuts).start(2, seed) for shortcuts in (True, False))
    trees, random, program = Trees(), Random(seed), quick._host.program
    for depth in count():
        assert {name for name, _ in moves(quick)} == {name for name, _ in moves(plain)}
        trees.budget = budget
        try:
            assert trees.of(quick) == trees.of(plain), "the game trees differ"
        except TooLarge:
            names = [name for name, _ in moves(quick)]
            name = random.choice([name for name in names if name != "rest"] or names)
            quick, plain = trees.played(quick, name), trees.played(plain, name)
            assert (quick is None) == (plain is None)
            if quick is not None:
                continue
        late = [end for end in trees.dead_ends if "nothing to choose" not in end.message]
        assert not late or any(each.code == "late-failure" for each in program.warnings), f"unwarned: {late[0]}"
        counts.update(positions=len(trees.known), whole=int(depth == 0))
        counts.update(name for name, mark in MARKS.items() if mark in program.code)
        return


MARKS = {"with copies": "twin_is_offered", "with sets": "open_picks", "with memos": "use_memo"}


def check_rulesets(folder, first_seed, rulesets, budget):
    """Gives counts of what was compared, and what went wrong with each seed that failed."""
    counts, failures, path = Counter(), {}, folder / "game.yaml"
    for seed in range(first_seed, first_seed + rulesets):
        path.write_text(json.dumps(RuleGenerator(seed).ruleset(), indent=1), encoding="utf-8")
        try:
            compare(path, seed, budget, counts)
            counts["rulesets"] += 1
        except (AssertionError, RulesetError) as error:
            failures[seed] = error
            print(f"RuleGenerator({seed}): {error!s}", flush=True)
    return counts, failures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.compiler.shortcuts", description=__doc__)
    parser.add_argument("--rulesets", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=100_000)
    parser.add_argument("--budget", type=int, default=300, help="the most positions to visit from one decision")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        counts, failures = check_rulesets(Path(name), given.seed, given.rulesets, given.budget)
    print(dict(counts))
    raise SystemExit(1 if failures else 0)
