"""Finds the steps and variables that can make a difference to a game. Bots pass over an *idle* decision, which can't.

This is a backward slice. It starts from scoring and from each step that moves a component or a resource, can fail, or
jumps. A step in the slice brings in the steps around it and the variables that it reads, and a variable brings in the
steps that write it.
"""

from __future__ import annotations

from collections import defaultdict

from tablerules.language import ir
from tablerules.language.checked_rules import CheckedRules
from tablerules.language.model import Store
from tablerules.language.operations import Mutation, State, Trait
from tablerules.language.reads import Reads, Variable, operands, variable_of, writes

_Node = ir.Step | ir.Procedure | Variable
_FRAMING = (ir.Group, ir.If, ir.For, ir.While, ir.Call, ir.Decide, ir.Guarded, ir.Attempt, ir.Turn, ir.Label)


class Relevance:
    def __init__(self, checked: CheckedRules, reads: Reads) -> None:
        assert checked.preparation is not None
        self._needs: dict[_Node, list[_Node]] = defaultdict(list)  # if the key matters, so do these
        self._entered: set[ir.Procedure] = set()
        judging = [*checked.formulas_of_play(), checked.scoring.estimate]
        self._pending: list[_Node] = [*reads.of(each.body for each in judging if each)]
        self._pending += [store for store in checked.ruleset.stores if store.register or store.is_zone]
        self._pending.append(checked.holdings)
        self._enter([*checked.flow, *checked.preparation.steps], None)
        self._matters: set[_Node] = set()
        while self._pending:
            node = self._pending.pop()
            if node not in self._matters:
                self._matters.add(node)
                self._pending += self._needs.get(node, ())
                if isinstance(node, ir.Step):
                    self._pending += reads.of(operands(node))

    def matters(self, node: ir.Step | Store) -> bool:
        return node in self._matters

    def _enter(self, steps: list[ir.Step], around: _Node | None) -> None:
        for step in steps:
            if around is not None:
                self._needs[step].append(around)
            if isinstance(step, ir.Mark | ir.Say):
                continue
            for variable in (written := _written(step)):
                self._needs[variable].append(step)
            if not written and not isinstance(step, _FRAMING):
                self._pending.append(step)
            if isinstance(step, ir.Call):
                self._needs[step.procedure].append(step)
                if step.procedure not in self._entered:
                    self._entered.add(step.procedure)
                    self._enter(step.procedure.steps, step.procedure)
            for branch in ir.branches(step):
                self._enter(branch, step)


def _written(step: ir.Step) -> list[Variable]:
    """The variables that a step changes, if that is all that it does itself."""
    if not isinstance(step, ir.Effect) or step.mutation.has(Trait.LOCAL):
        return writes(step)
    if step.mutation is Mutation.REVEAL and step.args[0].type.sort in ("int", "bool", "enum", "player"):
        return [shown for shown in [variable_of(step.args[0])] if shown is not State.ANYTHING]
    return []
