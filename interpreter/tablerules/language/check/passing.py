"""Checks `until_all: pass`, with which a phase goes round until each player's latest turn has had that action.

Each player gets a hidden flag. It is cleared when their turn starts, and set when they take the action or are skipped.
After each turn the phase ends if every listed player's flag is set.
"""

from __future__ import annotations

from tablerules.language import build, ir
from tablerules.language.check.context import Checker, Passing
from tablerules.language.model import Phase
from tablerules.language.operations import Operation
from tablerules.language.types import BOOL, INT, PLAYER
from tablerules.source.diagnostics import suggest
from tablerules.source.tree import Position, Scalar


def declare(checker: Checker, phase: Phase, action: Scalar) -> None:
    checker.passing[phase] = Passing(action, checker.add_store("passed", BOOL, action.position, per_player=True))


def _set(passing: Passing, player: ir.Expr, value: bool, at: Position) -> ir.Step:
    return ir.Set(at, build.read(passing.has_passed, at, player), build.truth(value, at))


def on_entry(checker: Checker, phase: Phase) -> list[ir.Step]:
    if (passing := checker.passing.get(phase)) is None:
        return []
    at, player = passing.action.position, ir.Local("player", PLAYER)
    return [ir.For(at, player, build.players(checker.ruleset, at), [_set(passing, build.var(player, at), False, at)])]


def on_turn(checker: Checker, phase: Phase, me: ir.Expr, skipped: bool) -> list[ir.Step]:
    """A player who is skipped counts as having passed."""
    passing = checker.passing.get(phase)
    return [] if passing is None else [_set(passing, me, skipped, passing.action.position)]


def on_action(checker: Checker, name: str, me: ir.Expr, at: Position) -> list[ir.Step]:
    """Taking it out of turn does not count."""
    action = checker.ruleset.actions.get(name)
    result: list[ir.Step] = []
    for passing in checker.passing.values():
        if passing.action.text in (name, *(action.tags if action else ())):
            passing.is_taken |= not checker.quiet
            in_turn = build.test(Operation.EQUAL, at, me, build.read(checker.active, at))
            result.append(ir.If(at, in_turn, [_set(passing, me, True, at)], []))
    return result


def after_turn(checker: Checker, phase: Phase, seats: ir.Expr) -> list[ir.Step]:
    if (passing := checker.passing.get(phase)) is None:
        return []
    at, player, end = passing.action.position, ir.Local("player", PLAYER), checker.jumps["end", phase.name]
    plays_on = build.test(Operation.NOT, at, build.read(passing.has_passed, at, build.var(player, at)))
    playing = build.op(Operation.COUNT, INT, at, build.each(player, seats, plays_on))
    end.used = True
    over = build.test(Operation.EQUAL, at, playing, build.number(0, at))
    return [ir.If(at, over, [ir.Jump(at, "leave", end, phase)], [])]


def check_taken(checker: Checker) -> None:
    for passing in checker.passing.values():
        if not passing.is_taken and not checker.report.failed:
            name, known = passing.action.text, [*checker.actions, *checker.tags]
            help = f"list it in a `one_of`, or write `otherwise: {name}` for a player who has no move"
            help = help if name in known else suggest(name, known, "add it to `actions`")
            message = f"no player is ever given an action called `{name}`"
            checker.report.error(passing.action.position, "unknown-name", message, help)
