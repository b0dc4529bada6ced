"""Which steps and variables can make a difference to a game. A decision that can't is idle, and bots pass over it.

Whatever moves a component or a resource, can fail, or jumps, matters, and so does scoring. From there, a step that
matters makes the steps around it matter, and the variables that it reads; a variable, the steps that write it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from tablerules.language import ir
from tablerules.language.model import Store
from tablerules.language.operations import Mutation, Trait
from tablerules.language.reads import operands

_Node = ir.Step | ir.Local | ir.Procedure | ir.Function | Store
_FRAMING = (ir.Group, ir.If, ir.For, ir.While, ir.Call, ir.Decide, ir.Guarded, ir.Attempt, ir.Turn, ir.Label)


class Relevance:
    def __init__(self, checked: ir.CheckedRules) -> None:
        assert checked.preparation is not None
        self._needs: dict[_Node, list[_Node]] = defaultdict(list)  # if the key matters, so do these
        self._entered: set[ir.Procedure] = set()
        scoring = checked.scoring
        judging = [*scoring.categories, *scoring.ranks, *scoring.rivals, scoring.out, scoring.team, scoring.estimate]
        self._pending: list[_Node] = [function for function in (*judging, *checked.sights.values()) if function]
        self._pending += [store for store in checked.ruleset.stores if store.register or store.is_zone]
        self._pending.append(checked.holdings)
        self._enter([*checked.flow, *checked.preparation.steps], None)
        self._matters: set[_Node] = set()
        while self._pending:
            node = self._pending.pop()
            if node not in self._matters:
                self._matters.add(node)
                self._pending += self._needs.get(node, ())
                if isinstance(node, ir.Step | ir.Function):
                    self._pending += _reads(operands(node) if isinstance(node, ir.Step) else [node.body])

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


def _written(step: ir.Step) -> list[_Node]:
    """The variables that a step changes, if that is all that it does itself."""
    match step:
        case ir.Let() | ir.For():
            return [step.local]
        case ir.Decide():
            return [offer.local for offer in step.offers if offer.local]
        case ir.Set() | ir.Roll():
            target = step.target
        case ir.Effect() if step.mutation.has(Trait.LOCAL) or (
            step.mutation is Mutation.REVEAL and step.args[0].type.sort in ("int", "bool", "enum", "player")
        ):
            target = step.args[0]
        case _:
            return []
    root = ir.root_of(target)
    return [root.local] if isinstance(root, ir.Var) else [root.store] if isinstance(root, ir.Read) else []


def _reads(expressions: Iterable[ir.Expr]) -> Iterator[_Node]:
    pending = list(expressions)
    while pending:
        expr = pending.pop()
        pending += ir.children(expr)
        match expr:
            case ir.Var():
                yield expr.local
            case ir.Read():
                yield expr.store
            case ir.Apply():
                yield expr.function
