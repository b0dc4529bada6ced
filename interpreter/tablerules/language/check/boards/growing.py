"""Boards that grow: zones whose components each lie at a place of an endless grid.

The place is a variable on the component, which only `move` changes. So such a board costs one word a component,
however far it spreads, and needs nothing of the kernel's zones.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from tablerules.language import build, geometry, ir
from tablerules.language.check import nodes
from tablerules.language.check.context import Checker
from tablerules.language.mistakes import AlreadyReported, Mistake
from tablerules.language.model import Ruleset, Store
from tablerules.language.operations import Mutation, Operation
from tablerules.language.types import INT, NONE, PLACE, Type, list_of
from tablerules.source.immutable import replace
from tablerules.source.tree import Node, Position

if TYPE_CHECKING:
    from tablerules.language.check.functions import Use


def declare_board(checker: Checker, zone: Store, written: Node) -> None:
    kind, shape = checker.ruleset.kinds[zone.type.element.name], nodes.text(written)
    if shape not in ("grid", "hex"):
        raise AlreadyReported
    if zone.seen_by != "everyone":
        raise Mistake(written.position, "bad-value", "a board that grows lies in the open", "write `seen_by: everyone`")
    if kind.shape or kind.laid_on not in ("", shape):
        message = f"`{kind.name}` already belongs to a `{kind.shape or kind.laid_on}` board"
        raise Mistake(written.position, "bad-value", message, "let this zone hold a kind of its own")
    kind.laid_on, kind.has_state, zone.type = shape, True, replace(zone.type, name=shape)


def declare_places(checker: Checker) -> None:
    for kind in checker.ruleset.kinds.values():
        if not kind.laid_on:
            continue
        if own := checker.fields[kind.name].get("place") or checker.state[kind.name].get("place"):
            message = f"a `{kind.name}` is laid on a board, and so has a `place` already"
            checker.report.error(own.position, "duplicate-name", message, "remove this one, or rename it")
        store = Store("place", "place", PLACE.maybe, kind.position, per=Type("component", kind.name), on_component=True)
        checker.state[kind.name]["place"] = store
        checker.ruleset.stores.append(store)


def laid_on(ruleset: Ruleset, type: Type) -> str:
    return ruleset.kinds[type.name].laid_on if type.sort == "component" else ""


def is_laying(ruleset: Ruleset, target: ir.Expr) -> bool:
    """Whether a change to this would lay a component or move it, which only `move` may do."""
    if isinstance(target, ir.Read):
        return (
            target.store.on_component
            and target.store.name == "place"
            and bool(target.index and laid_on(ruleset, target.index.type))
        )
    return destination(target)[1] is not None


def needs_a_place(at: Position) -> Mistake:
    help = "lay one with `move tile to zone[place]`, and take it off with `move`"
    return Mistake(at, "wrong-type", "each component on this board has a place of its own", help)


def _place_of(checker: Checker, component: ir.Expr, at: Position) -> ir.Read:
    return replace(
        build.read(checker.state[component.type.name]["place"], at, None, component), secrecy=component.secrecy
    )


def _places(checker: Checker, kind: Type, at: Position) -> ir.Expr:
    """The address that the places of a kind's components lie at, counting by their numbers."""
    return build.op(Operation.ADDRESS, INT, at, _place_of(checker, build.const(kind, 0, at), at))


# ---- Expressions


def constant_place(row: int, column: int, at: Position) -> ir.Const:
    if max(abs(row), abs(column)) > geometry.FARTHEST_PLACE:
        raise Mistake(at, "too-large", "this place is too far out", f"keep within {geometry.FARTHEST_PLACE} of 0")
    return build.const(PLACE, geometry.place_at(row, column), at)


def place(use: Use) -> ir.Expr:
    row, column = use.value(0, INT), use.value(1, INT)
    a, b = build.scalar(row), build.scalar(column)
    return use.op(PLACE, row, column) if a is None or b is None else constant_place(a, b, use.at)


def coordinate(place: ir.Expr, name: str, at: Position) -> ir.Expr | None:
    width, half = (build.number(n, at) for n in (geometry.PLACES_A_ROW, geometry.PLACES_A_ROW // 2))
    shifted = build.op(Operation.ADD, INT, at, place, half)
    column = build.op(Operation.SUBTRACT, INT, at, build.op(Operation.REMAINDER, INT, at, shifted, width), half)
    return {"row": build.op(Operation.DIVIDE, INT, at, shifted, width), "column": column}.get(name)


def component_at(checker: Checker, zone: ir.Expr, place: ir.Expr, at: Position) -> ir.Expr:
    build.known(place)
    kind = zone.type.element
    return build.op(Operation.LAID_AT, kind.maybe, at, build.present(zone), place, _places(checker, kind, at))


def next_component(checker: Checker, component: ir.Expr, step: ir.Expr, at: Position) -> ir.Expr:
    """The one that lies a step from it, on the same board."""
    zone = build.op(Operation.ZONE_OF, Type("zone", item=component.type), at, component)
    there = build.op(Operation.ADD, PLACE, at, build.present(_place_of(checker, component, at)), step)
    return component_at(checker, zone, there, at)


def neighbours(checker: Checker, component: ir.Expr) -> ir.Expr:
    at, step = component.position, ir.Local("step", INT)
    steps = _steps(laid_on(checker.ruleset, component.type), at)
    return build.without_none(
        build.each(step, steps, None, next_component(checker, component, build.var(step, at), at))
    )


def _steps(shape: str, at: Position) -> ir.Expr:
    steps = geometry.steps_to_neighbours(shape)
    return build.const(list_of(INT, len(steps)), steps, at)


def open_places(use: Use) -> ir.Expr:
    zone = build.present(use.value(0))
    if zone.type.sort != "zone" or not zone.type.name:
        raise build.mismatch(zone, "a board that grows", "name a zone that has `board: grid` or `board: hex`")
    steps = _steps(zone.type.name, use.at)
    type = list_of(PLACE, max(zone.type.bound * steps.type.bound, 1), unique=True)
    return use.op(type, zone, steps, _places(use.leaf.checker, zone.type.element, use.at))


# ---- Steps


def destination(target: ir.Expr) -> tuple[ir.Expr, ir.Expr | None]:
    """The zone that a step's target is, or whose `zone[place]` it is, and then that place."""
    if isinstance(target, ir.Op) and target.operation is Operation.LAID_AT and target.args[0].type.name:
        return target.args[0], target.args[1]
    return target, None


def move(
    checker: Checker, what: ir.Expr, zone: ir.Expr, place: ir.Expr | None, front: ir.Expr, at: Position
) -> ir.Step:
    """Any move of one component or a list. Those of a kind that is laid get their new place, or lose their old one."""
    kind = zone.type.element
    if not laid_on(checker.ruleset, kind):
        return ir.Effect(at, Mutation.MOVE, [what, zone, front])
    if zone.type.name and (place is None or what.type.item is not None):
        raise needs_a_place(zone.position)
    # Each operand may depend on where the component lies, so all are worked out before it moves.
    held, target, spot = (ir.Local("", type) for type in (what.type, zone.type, PLACE))
    steps: list[ir.Step] = [ir.Let(at, held, what), ir.Let(at, target, zone)]
    steps += [] if place is None else [ir.Let(at, spot, place)]
    each = held if what.type.item is None else ir.Local("", kind)
    its_place = _place_of(checker, build.var(each, at), at)
    lift = ir.Set(at, its_place, build.const(PLACE.maybe, NONE, at))
    steps.append(lift if each is held else ir.For(at, each, build.var(held, at), [lift]))
    if place is not None:
        operands = build.var(target, at), build.var(spot, at), _places(checker, kind, at)
        steps.append(ir.Set(at, its_place, build.op(Operation.VACANT, PLACE, place.position, *operands)))
    return ir.Group(at, [*steps, ir.Effect(at, Mutation.MOVE, [build.var(held, at), build.var(target, at), front])])


def lay_a_copy(checker: Checker, item: ir.Expr, zone: ir.Expr, place: ir.Expr, at: Position) -> ir.Step:
    """For a scenario's position: lays a copy that is not yet laid, and if possible one that no player holds."""
    kind = zone.type.element
    each = ir.Local("each", kind)
    copy, nowhere = build.var(each, at), build.const(PLACE.maybe, NONE, at)
    tests = [
        build.test(Operation.ALIKE, at, copy, build.convert(checker.ruleset, item, kind)),
        build.test(Operation.EQUAL, at, _place_of(checker, copy, at), nowhere),
    ]
    spare = build.each(each, build.every(checker.ruleset, kind, at), build.all_of(tests, at))
    by_owner = ir.Ranked(spare.type, at, spare.secrecy, each, spare, build.op(Operation.OWNER, INT, at, copy), "least")
    first = build.present(build.op(Operation.FIRST, kind.maybe, item.position, by_owner))
    return move(checker, first, zone, place, build.truth(False, at), at)
