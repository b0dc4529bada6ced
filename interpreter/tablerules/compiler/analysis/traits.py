"""Works out which steps can pause for a decision, and which can fail.

Steps that pause need blocks and a frame. Only an option with a step ahead of it that can fail needs a look-ahead. Since
procedures may call each other, the set of those that can fail is found as a least fixed point.
"""

from __future__ import annotations

from tablerules.language import build, ir
from tablerules.language.operations import Trait


class Traits:
    def __init__(self, roots: list[ir.Step]) -> None:
        seen: set[ir.Procedure] = set()
        steps = list(ir.walk(roots, seen))
        self.streams = [step.stream for step in steps if isinstance(step, ir.Roll)]
        self.ends_turns = any(isinstance(step, ir.Jump) and step.how == "end_turn" for step in steps)
        self.trusts = any(isinstance(step, ir.Attempt) and not step.look_ahead for step in steps)
        self.has_handlers = any(isinstance(step, ir.Guarded) for step in steps)
        self._plain: dict[ir.Procedure, bool] = {}
        self._chancy: dict[ir.Procedure, bool] = {}
        self._splits: dict[ir.Step, bool] = {}
        self._fails: dict[ir.Step, bool] = {}
        self._failing: set[ir.Procedure] = set()
        while found := {each for each in seen - self._failing if self.can_fail(each.steps)}:
            self._failing |= found
            self._fails.clear()

    def is_plain(self, procedure: ir.Procedure) -> bool:
        """Whether it can be an ordinary function: it never pauses, fails, jumps out or calls itself."""
        if procedure not in self._plain:
            self._plain[procedure] = False
            self._plain[procedure] = not any(self._needs_a_frame(step) for step in ir.walk(procedure.steps))
        return self._plain[procedure]

    def _needs_a_frame(self, step: ir.Step) -> bool:
        if isinstance(step, ir.Call):
            return not self.is_plain(step.procedure)
        return isinstance(step, ir.Decide | ir.Require | ir.Guarded) or (
            isinstance(step, ir.Jump) and step.how != "return"
        )

    def meets_chance(self, step: ir.Step) -> bool:
        """Whether this very step, or the ordinary function that it calls, may roll or shuffle."""
        if not isinstance(step, ir.Call):
            return isinstance(step, ir.Roll) or (isinstance(step, ir.Effect) and step.mutation.has(Trait.CHANCE))
        callee = step.procedure
        if callee not in self._chancy:
            self._chancy[callee] = self.is_plain(callee) and any(map(self.meets_chance, ir.walk(callee.steps)))
        return self._chancy[callee]

    def splits(self, steps: list[ir.Step]) -> bool:
        """Whether the steps span several blocks, so that locals around them must live in the frame."""
        return any(self._step_splits(step) for step in steps)

    def _step_splits(self, step: ir.Step) -> bool:
        if step not in self._splits:
            self._splits[step] = (
                isinstance(step, ir.Decide | ir.Guarded)
                or (isinstance(step, ir.Label) and step.used)
                or (isinstance(step, ir.Turn) and self.ends_turns)
                or (isinstance(step, ir.Call) and not self.is_plain(step.procedure))
                or any(self.splits(branch) for branch in ir.branches(step))
            )
        return self._splits[step]

    def can_fail(self, steps: list[ir.Step]) -> bool:
        """Whether there may be no way through the steps."""
        return any(self._step_can_fail(step) for step in steps)

    def _step_can_fail(self, step: ir.Step) -> bool:
        if step not in self._fails:
            match step:
                case ir.Require():
                    fails = build.scalar(step.guard.condition) != 1
                case ir.Call():
                    fails = step.procedure in self._failing
                case ir.Attempt():
                    fails = False
                case ir.Guarded():
                    fails = self.can_fail(step.steps)
                case ir.Decide():
                    fails = not self._has_a_way_out(step)
                case _:
                    fails = any(self.can_fail(branch) for branch in ir.branches(step))
            self._fails[step] = fails
        return self._fails[step]

    def _has_a_way_out(self, step: ir.Decide) -> bool:
        safe = [offer for offer in step.offers if not self.can_fail(offer.steps)]
        return (
            (step.otherwise is not None and not self.can_fail(step.otherwise))
            or (step.sure and len(safe) == len(step.offers))
            or any(not offer.guards and (offer.source is None or build.block(offer.source)) for offer in safe)
        )
