"""Picking an amount, one unit at a time: for a `choose` from an amount, and for a cost with too many ways to list."""

from __future__ import annotations

from tablerules.language import build, ir
from tablerules.language.check.context import Checker
from tablerules.language.operations import Operation
from tablerules.language.types import AMOUNT, INT, RESOURCE, list_of
from tablerules.source.tree import Position


def size(heap: ir.Expr) -> ir.Expr:
    return build.op(Operation.AMOUNT_COUNT, INT, heap.position, heap)


def plus(one: ir.Expr, other: ir.Expr) -> ir.Expr:
    return build.op(Operation.AMOUNT_PLUS, AMOUNT, one.position, one, other)


def minus(one: ir.Expr, other: ir.Expr) -> ir.Expr:
    return build.op(Operation.AMOUNT_MINUS, AMOUNT, one.position, one, other)


def kinds_in(checker: Checker, heap: ir.Expr) -> ir.Expr:
    return build.op(
        Operation.KINDS, list_of(RESOURCE, len(checker.ruleset.resources), unique=True), heap.position, heap
    )


def narrowed(checker: Checker, heap: ir.Expr, resource: ir.Local, where: list[ir.Expr]) -> ir.Expr:
    """The heap, with only those resources that meet the conditions."""
    if not where:
        return heap
    at, each = heap.position, build.var(resource, heap.position)
    part = build.amount_of(checker.ruleset, build.op(Operation.PART, INT, at, heap, each), each, at)
    parts = build.each(resource, build.every(checker.ruleset, RESOURCE, at), build.all_of(where, at), part)
    return build.op(Operation.AMOUNT_SUM, AMOUNT, at, parts)


def one_more(checker: Checker, chosen: ir.Local, heap: ir.Expr, item: ir.Local) -> ir.Offer:
    """An option for each resource that the heap has more of than has been chosen. Its label is that one unit."""
    at = heap.position
    so_far = build.var(chosen, at)
    unit = build.amount_of(checker.ruleset, build.number(1, at), build.var(item, at), at)
    left = kinds_in(checker, minus(heap, so_far))
    return ir.Offer(at, "", [unit], [ir.Set(at, so_far, plus(so_far, unit))], local=item, source=left, subject=unit)


def picks_of(checker: Checker, chosen: ir.Local, at: Position) -> ir.Picks:
    """A resource that has failed may be one of many that are left, so no count of them ends the search early."""
    return ir.Picks(chosen, size(build.var(chosen, at)), build.number(len(checker.ruleset.resources), at))
