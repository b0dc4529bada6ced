"""Warns of a turn order that can go out of date.

The list under `turns` is worked out once for each pass. So with `turns: p in players where p.alive`, a player who is
killed by an earlier seat still takes a turn in that pass. This check collects the stores that decide who is listed, and
looks in the turn's steps for a change to one of them that may concern another player than the one whose turn it is.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from tablerules.language import ir, reads, screens
from tablerules.language.check.context import Checker, TurnOrder
from tablerules.language.model import Store
from tablerules.language.operations import Mutation, Operation


def check(checker: Checker) -> None:
    read_sets = reads.Reads()
    for order in checker.turn_orders:
        parts = [*ir.parts([order.seats], deep=True)]
        conditions = [part.where for part in parts if isinstance(part, ir.Each) and part.where is not None]
        deciding = {store for store in read_sets.of(conditions) if isinstance(store, Store)}
        lists = {part.store for part in parts if isinstance(part, ir.Read) and part.store.type.sort == "list"}
        steps = [*_steps_of(order.steps, {order.me}, set())] if deciding or lists else []
        first_test = next((step.condition for step, _ in steps if isinstance(step, ir.If)), None)
        if order.starts_with_a_test and first_test is not None and read_sets.of([first_test]) & (deciding | lists):
            continue
        for step, mine in steps:
            changed = [store for store in _changed_for_others(step, mine) if store in deciding]
            if checker.holdings in changed and not _moves_what_is_tested(checker, step, conditions):
                changed.remove(checker.holdings)
            if changed or _strikes_off_another(step, mine, lists):
                _warn(checker, order, step)
                break


def _warn(checker: Checker, order: TurnOrder, step: ir.Step) -> None:
    query = re.fullmatch(r"(\w+) in \S+ where (.+?)(?: by .*)?", " ".join(order.written.text.split()))
    if query:
        condition = re.sub(rf"(?<![.\w]){query[1]}\b", "me", query[2])
        skip = f"not {condition}" if re.fullmatch(r"[\w.]+", condition) else f"not ({condition})"
    else:
        skip = f"me not in {order.written.text if order.written.text.isidentifier() else f'({order.written.text})'}"
    where = f"line {step.position.line}" if step.position.file == order.written.position.file else str(step.position)
    message = f"this list is made once a pass, so a player whom the step at {where} takes off it still has their turn"
    help = f"add `skip_if: {skip}` to the phase; if they should keep their turn, add `skip_if: false`"
    checker.report.warning(order.written.position, "stale-turns", message, help)


def _steps_of(
    steps: list[ir.Step], mine: set[ir.Local], seen: set[tuple[ir.Procedure, frozenset[ir.Local]]]
) -> Iterator[tuple[ir.Step, set[ir.Local]]]:
    """Every step that may run, with the locals that are sure to hold the player whose turn it is."""
    for step in ir.walk(steps):
        yield step, mine
        if isinstance(step, ir.Call):
            pairs = zip(step.procedure.params, step.args, strict=True)
            inner = frozenset(param for param, value in pairs if reads.local_of(value) in mine)
            if (step.procedure, inner) not in seen:
                seen.add((step.procedure, inner))
                yield from _steps_of(step.procedure.steps, {*inner}, seen)


def _changed_for_others(step: ir.Step, mine: set[ir.Local]) -> list[Store]:
    """The stores that the step may change, but for the parts that belong to the player whose turn it is."""
    targets: list[ir.Expr] = []
    if isinstance(step, ir.Set | ir.Roll):
        is_about_me = isinstance(step, ir.Set) and step.target.type.sort == "list" and _names_only_me(step.value, mine)
        targets = [] if is_about_me else [ir.root_of(step.target)]
    elif isinstance(step, ir.Effect) and step.mutation in (Mutation.TRANSFER, Mutation.DRAW, Mutation.MOVE):
        heaps = step.args[:2] if step.mutation is Mutation.TRANSFER else []
        targets = [*heaps, *(part for part in ir.parts(step.args, deep=True) if part.type.sort == "zone" and not heaps)]
    return [
        target.store
        for target in targets
        if isinstance(target, ir.Read) and not {reads.local_of(target.owner), reads.local_of(target.index)} & mine
    ]


def _moves_what_is_tested(checker: Checker, step: ir.Step, conditions: list[ir.Expr]) -> bool:
    """Whether a change to a player's resources may be to one that the conditions look at."""
    counts = (
        part for part in ir.parts(conditions, deep=True) if isinstance(part, ir.Op) and part.operation is Operation.PART
    )
    tested = {resource for part in counts for resource in screens.resources_in(checker.ruleset, part.args[1])}
    moved = screens.resources_in(checker.ruleset, step.args[2] if isinstance(step, ir.Effect) else None)
    return not tested or not tested.isdisjoint(moved)


def _strikes_off_another(step: ir.Step, mine: set[ir.Local], lists: set[Store]) -> bool:
    if not (isinstance(step, ir.Set) and reads.variable_of(step.target) in lists):
        return False
    value = step.value
    is_shorter = isinstance(value, ir.Op) and value.operation is Operation.WITHOUT
    return (is_shorter or (isinstance(value, ir.Each) and value.where is not None)) and not _names_only_me(value, mine)


def _names_only_me(value: ir.Expr, mine: set[ir.Local]) -> bool:
    """As in `remove me from bidders`."""
    players = [part for part in ir.parts([value], deep=True) if part.type.sort == "player"]
    return bool(players) and all(reads.local_of(part) in mine for part in players)
