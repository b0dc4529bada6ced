"""Runs a field that holds steps, such as `building.use(worker)`, by choosing among the items' own procedures."""

from __future__ import annotations

from tablerules.language import ir
from tablerules.language.check import instances, steps
from tablerules.language.check.context import Checker, Field, Scope
from tablerules.language.check.fields import cell_of, item_of
from tablerules.language.model import Item
from tablerules.source.immutable import replace
from tablerules.source.tree import Position


def run(checker: Checker, scope: Scope, field: Field, component: ir.Expr, args: list[ir.Expr], at: Position) -> ir.Step:
    field.used = True
    instances.check_arity(field.name, field.params, args, at)
    params = instances.parameters(checker, ["this", *field.params], [component, *args], foreign=False, kept=True)

    def body(inner: Scope) -> list[ir.Step]:
        this, *rest = inner.names.values()
        cases: dict[int, list[ir.Step]] = {}
        for item in checker.ruleset.kinds[field.kind].items:
            cases[item.number] = []
            if cell_of(field, item) is not None:
                callee = _cell_procedure(checker, field, item, params, at)
                cases[item.number] = [instances.run(inner, callee, field.name, None, [this, *rest], at)]
        return steps.dispatch(this, list(cases.items()))

    item = item_of(checker, component)
    callee = (
        _cell_procedure(checker, field, item, params, at)
        if item is not None
        else instances.procedure(checker, field, field.name, params, at, body)
    )
    return instances.run(scope, callee, field.name, None, [component, *args], at)


def _cell_procedure(checker: Checker, field: Field, item: Item, params: list[ir.Local], at: Position) -> ir.Procedure:
    first = checker.ruleset.item(item.original)
    node = cell_of(field, first)

    def body(scope: Scope) -> list[ir.Step]:
        mark = [ir.Mark(node.position, "ability", f"{field.name} of {first.name}")] if node else []
        return [*mark, *steps.body(checker, node, scope)]

    this = replace(params[0], item=first)
    return instances.procedure(checker, (field, first), field.name, [this, *params[1:]], at, body)
