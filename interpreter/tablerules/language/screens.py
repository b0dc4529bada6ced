"""Which resources a value can be about: those that a constant names, or else any."""

from __future__ import annotations

from tablerules.language import build, ir
from tablerules.language.model import Resource, Ruleset
from tablerules.language.operations import Operation, Trait


def resources_in(ruleset: Ruleset, value: ir.Expr | None) -> list[Resource]:
    """Of a resource, a list of them, an amount or a cost."""
    if isinstance(value, ir.Const):
        counts, number = build.block(value), build.scalar(value)
        if value.type.sort == "amount" and counts is not None:
            return [resource for resource, count in zip(ruleset.resources, counts, strict=True) if count]
        return [ruleset.resources[each - 1] for each in counts or [number or 0] if each > 0]
    if isinstance(value, ir.Var) and value.local.amount is not None:
        return resources_in(ruleset, value.local.amount)
    if isinstance(value, ir.Op):
        if value.operation in (Operation.AMOUNT_OF, Operation.AMOUNT_TIMES, Operation.AMOUNT_ANY):
            return resources_in(ruleset, value.args[1])
        if value.operation in (Operation.WAY, Operation.AMOUNT_MINUS) or value.operation.has(Trait.WRAPS):
            return resources_in(ruleset, value.args[0])
        if value.operation in (Operation.AMOUNT_PLUS, Operation.AMOUNT_OR):
            return [resource for part in value.args for resource in resources_in(ruleset, part)]
    return ruleset.resources


def any_screened(ruleset: Ruleset, value: ir.Expr | None = None) -> bool:
    return any(resource.screened for resource in resources_in(ruleset, value))


def all_screened(ruleset: Ruleset, value: ir.Expr) -> bool:
    return all(resource.screened for resource in resources_in(ruleset, value))


def any_limited(ruleset: Ruleset, value: ir.Expr) -> bool:
    return any(resource.supply is not None for resource in resources_in(ruleset, value))
