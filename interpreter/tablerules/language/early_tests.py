"""Finds the requirements that a look-ahead can test before other players' triggers run.

Such a trigger may read a secret or ask its owner something, and either stops the look-ahead. Yet in

    - announce crossed()
    - pay 9 gold

a player with 3 gold can't pay whatever the triggers do, unless one of them writes to the players' resources. So the
test is hoisted above the triggers, as a compiler moves code past the steps that it does not depend on. The look-ahead
makes it there, and the real game still makes it in its own place.
"""

from __future__ import annotations

from collections.abc import Iterator

from tablerules.language import ir
from tablerules.language.operations import Operation, State, Trait
from tablerules.language.reads import Reads, Variable, operands, writes
from tablerules.language.types import Secrecy


class EarlyTests:
    """`before` gives the tests to make ahead of a step, in order, with the `let`s that they may need."""

    def __init__(self, flow: list[ir.Step], reads: Reads) -> None:
        self.before: dict[ir.Step, list[ir.Let | ir.Require]] = {}
        self._reads = reads
        self._fires: dict[ir.Step, bool] = {}
        steps = list(ir.walk(flow, set()))
        if any(isinstance(step, ir.Call) and step.for_anyone for step in steps):
            bodies = dict.fromkeys(step.procedure for step in steps if isinstance(step, ir.Call))
            branches = (branch for step in steps if not isinstance(step, ir.Group) for branch in ir.branches(step))
            for body in (*(procedure.steps for procedure in bodies), *branches):
                self._plan(list(_flattened(body)))

    def _plan(self, steps: list[ir.Step]) -> None:
        firing: ir.Step | None = None
        lets: list[ir.Let | ir.Require] = []
        written: set[Variable] = set()
        for step in steps:
            if firing and isinstance(step, ir.Let | ir.Require) and self._can_be_hoisted(step, written):
                lets.append(step)
                if isinstance(step, ir.Require):
                    self.before[firing] = list(lets)
                continue
            if firing is None and self._fires_triggers(step):
                firing, lets, written = step, [], set()
            if firing is not None:
                written.update(variable for inner in ir.walk([step], set()) for variable in writes(inner))
                if State.ANYTHING in written or _may_turn_aside(step):
                    firing = None

    def _fires_triggers(self, step: ir.Step) -> bool:
        if step not in self._fires:
            self._fires[step] = isinstance(step, ir.Call) and step.for_anyone
            bodies = [step.procedure.steps] if isinstance(step, ir.Call) else ir.branches(step)
            self._fires[step] |= any(self._fires_triggers(inner) for body in bodies for inner in body)
        return self._fires[step]

    def _can_be_hoisted(self, step: ir.Let | ir.Require, written: set[Variable]) -> bool:
        (value,) = operands(step)
        read = self._reads.read_set(value)
        opaque = {node.operation for node in read.nodes if isinstance(node, ir.Op) and ir.has(node, Trait.OPAQUE)}
        if isinstance(step, ir.Let) and (step.local.name == "me" or step.local.mutable):
            return False
        return value.secrecy != Secrecy.HIDDEN and opaque <= _SAFE and read.variables.isdisjoint(written)


_SAFE = {Operation.RECALL, Operation.DRAWABLE}  # Their read sets leave out nothing that a step could write.


def _flattened(steps: list[ir.Step]) -> Iterator[ir.Step]:
    for step in steps:
        yield from _flattened(step.steps) if isinstance(step, ir.Group) else [step]


def _may_turn_aside(step: ir.Step) -> bool:
    """Whether the steps after this one may be left out, or may rely on a test that it makes."""
    if any(isinstance(inner, ir.Jump | ir.Label) for inner in ir.walk([step])):
        return True
    if any(isinstance(inner, ir.Jump) and inner.how not in ("return", "goto") for inner in ir.walk([step], set())):
        return True
    triggers = {inner.procedure for inner in ir.walk([step], set()) if isinstance(inner, ir.Call) and inner.for_anyone}
    return any(isinstance(inner, ir.Require | ir.Decide) for inner in ir.walk([step], triggers))
