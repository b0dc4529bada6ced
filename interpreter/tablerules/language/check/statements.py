"""Checks the one-line steps, such as `move card to discards`.

The grammar gives each form of step a name, and each has a handler here, or in payments.py, that checks its operands and
gives the core's steps for it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tablerules.language import build, ir
from tablerules.language.check import (
    abilities,
    actions,
    audiences,
    expressions,
    instances,
    item_names,
    names,
    operators,
    payments,
    queries,
    step_fields,
    steps,
)
from tablerules.language.check.boards import growing
from tablerules.language.check.context import Checker, Named, Scope
from tablerules.language.limits import DEFAULT_WAYS
from tablerules.language.mistakes import Mistake
from tablerules.language.operations import SIGNS, Mutation, Operation
from tablerules.language.syntax import STEP_FORMS, Syntax, parse
from tablerules.language.types import BOOL, INT, NONE, PLAYER, RESOURCE, UNKNOWN, Secrecy, Type, list_of
from tablerules.source.diagnostics import suggest
from tablerules.source.immutable import replace
from tablerules.source.tree import Position, Scalar

if TYPE_CHECKING:
    from tablerules.language.check.expressions import Leaf


def statement(checker: Checker, scalar: Scalar, scope: Scope) -> tuple[list[ir.Step], Scope]:
    """The step's core form, and the scope for the steps after it. A handler changes `leaf.scope` to bind a name."""
    leaf = expressions.Leaf(checker, scalar, scope, is_step=True)
    with checker.recovering():
        try:
            node = parse(scalar, "step")
        except Mistake:
            leaf.scope = replace(scope, broken=True)
            raise
        handler = payments.payment if node.kind in ("gain", "pay", "lose") else _HANDLERS[node.kind]
        return handler(leaf, node), leaf.scope
    return [], leaf.scope


def new_local(checker: Checker, scope: Scope, name: str, type: Type, secrecy: Secrecy, at: Position) -> ir.Local:
    """A local bound by a step. One that a later step changes gets room to grow."""
    checker.valid_name(name, at)
    mutable = name in scope.changed or (type.is_block and not scope.changed.isdisjoint((f"{name}.", f"{name}[")))
    if mutable and type.sort == "list":
        type = list_of(type.element, max(type.bound, checker.room_for(type.element)))
    elif mutable and type.sort == "amount" and type.bound > 1:
        type = replace(type, bound=max(type.bound, DEFAULT_WAYS))
    return ir.Local(name, type, secrecy, mutable, kept=True, keeper=scope.me.local if scope.me else None)


def _bind(leaf: Leaf, name: Syntax, type: Type, secrecy: Secrecy) -> ir.Local:
    local = new_local(leaf.checker, leaf.scope, name.text, type, secrecy, leaf.at(name))
    leaf.scope = leaf.scope.with_local(local, leaf.at(name))
    return local


def _let(leaf: Leaf, node: Syntax) -> list[ir.Step]:
    value = leaf.check(node.parts[1])
    if value.type.sort == "zone":
        value = build.as_list(value)
    local = _bind(leaf, node.parts[0], value.type, value.secrecy)
    local.by_place = build.by_place(leaf.checker.ruleset, value)
    local.by_name = not local.mutable and item_names.is_name(leaf.checker, value)
    return [ir.Let(leaf.at(node), local, value)]


def changeable(leaf: Leaf, value: ir.Expr, node: Syntax) -> ir.Expr:
    """The value as something that a step may change."""
    build.known(value)
    checker, name = leaf.checker, leaf.source(node)
    if (local := names.local_behind(value)) and local.local.mutable:
        return local
    if isinstance(value, ir.Op) and value.operation in (Operation.ITEM, Operation.PART):
        whole = value.args[0]
        if isinstance(whole, ir.Op) and whole.operation is Operation.CONTENTS:
            whole = whole.args[0]
        if value.operation is Operation.ITEM or whole.type.bound == 1:
            return replace(value, args=[changeable(leaf, whole, node), value.args[1]])
    if growing.is_laying(checker.ruleset, value):
        raise growing.needs_a_place(leaf.at(node))
    if isinstance(value, ir.Read) and not value.store.internal and not value.store.is_zone:
        return value
    if value.type.sort == "zone":
        help = "use `move` or `draw` to change what a zone holds"
    elif (isinstance(value, ir.Read) and value.store in (checker.holdings, checker.supply)) or (
        isinstance(value, ir.Const) and value.type == RESOURCE
    ):
        help = "use `gain`, `pay` or `lose`, so that the supply and the log keep up"
    else:
        help = "only variables and `let` names can change; a component's changing values go under `state`"
    raise Mistake(leaf.at(node), "not-changeable", f"`{name}` can't be changed like this", help)


def _change(leaf: Leaf, target: ir.Expr, value: ir.Expr, at: Position) -> list[ir.Step]:
    """A `let` is as secret as anything that is put in it."""
    whole = target
    while isinstance(whole, ir.Op):
        whole = whole.args[0]
    if isinstance(whole, ir.Var):
        local = whole.local
        local.secrecy = max(local.secrecy, leaf.scope.secrecy_for(local, value.secrecy))
        local.by_place = local.by_place and build.by_place(leaf.checker.ruleset, value)
    return [assign(leaf.checker, target, value, at)]


def assign(checker: Checker, target: ir.Expr, value: ir.Expr, at: Position) -> ir.Step:
    build.known(target, value)
    if isinstance(target, ir.Var):
        local = target.local
        if local.type.sort == "none" and not value.type.is_block:  # `let best = none` learns its type here
            local.type = value.type.maybe
        elif local.type.sort == "list" and local.type.element.sort == "none" and value.type.item is not None:
            local.type = replace(local.type, item=value.type.item)
        target = replace(target, type=local.type)
    return ir.Set(at, target, build.convert(checker.ruleset, value, target.type))


def _set(leaf: Leaf, node: Syntax) -> list[ir.Step]:
    target = leaf.check(node.parts[0])
    value = leaf.check(node.parts[1], target.type)
    return _change(leaf, changeable(leaf, target, node.parts[0]), value, leaf.at(node))


def _add(leaf: Leaf, node: Syntax) -> list[ir.Step]:
    checker, at, sign = leaf.checker, leaf.at(node), "+" if node.kind == "add" else "-"
    old = leaf.check(node.parts[1])
    change = leaf.check(node.parts[0], old.type if node.parts[0].kind == "list" else old.type.item or old.type)
    target = changeable(leaf, old, node.parts[1])
    build.known(change)
    if old.type.sort == "amount":
        new = operators.combine(checker.ruleset, sign, old, change, at)
    elif old.type.sort == "list":
        change = expressions.make_list(checker, [change], at) if change.type.item is None else change
        new = operators.lists(checker.ruleset, sign, old, change, at)
    else:
        new = build.op(SIGNS[sign], INT, at, *(build.convert(checker.ruleset, value, INT) for value in (old, change)))
    return _change(leaf, target, new, at)


def _zone(leaf: Leaf, node: Syntax) -> ir.Expr:
    return _as_zone(leaf, leaf.check(node))


def _as_zone(leaf: Leaf, zone: ir.Expr) -> ir.Expr:
    if zone.type.sort not in ("zone", "unknown"):
        help = "a zone is declared with `holds`; for a list variable use `add`; a `let` holds only a copy"
        leaf.checker.report.add(build.mismatch(zone, "a zone", help).diagnostic)
        return build.unknown(zone.position)
    return build.present(zone)


def _show(leaf: Leaf, node: Syntax, secrecy: Secrecy) -> None:
    """Notes that the local named here is no more secret than this from now on."""
    if node.kind == "name" and node.text in leaf.scope.names:
        value = leaf.scope.names[node.text]
        leaf.scope = leaf.scope.bind(node.text, replace(value, secrecy=min(value.secrecy, secrecy)))


def _move(leaf: Leaf, node: Syntax) -> list[ir.Step]:
    target, place = growing.destination(leaf.check(node.parts[-1]))
    zone, at = _as_zone(leaf, target), leaf.at(node)
    several = node.parts[0].kind in ("list", "query")
    what = leaf.check(node.parts[0], zone.type if several else zone.type.item)
    build.known(zone, what)
    wanted = zone.type.element if what.type.item is None else list_of(zone.type.element, 0)
    what = build.convert(leaf.checker.ruleset, what, wanted)
    _show(leaf, node.parts[0], zone.type.sight[0])
    front = build.truth(node.words[-1] != "to", at)
    if len(node.parts) == 3:
        return _move_from(leaf, node, what, zone, place, front)
    numbers = (build.block(what) or ()) if several else ()
    for named in (what, *(build.const(zone.type.element, number, at) for number in numbers)):
        if operators.names_copies(leaf.checker.ruleset, named):
            name = leaf.checker.ruleset.item(build.scalar(named) or 0).name
            help = f"say where to take one from: `move {leaf.source(node.parts[0])} from ... to ...`"
            raise Mistake(what.position, "ambiguous-name", f"there are several copies of `{name}`", help)
    return [growing.move(leaf.checker, what, zone, place, front, at)]


def _move_from(
    leaf: Leaf, node: Syntax, what: ir.Expr, zone: ir.Expr, place: ir.Expr | None, front: ir.Expr
) -> list[ir.Step]:
    """Moves the zone's first copy of the component, and fails if it has none."""
    at, ruleset = leaf.at(node), leaf.checker.ruleset
    source = _zone(leaf, node.parts[1])
    build.known(source)
    build.convert(ruleset, zone, source.type)
    what = build.convert(ruleset, what, zone.type.element)
    each, found = ir.Local("each", what.type), ir.Local("found", what.type.maybe)
    copies = build.each(each, build.as_list(source), build.test(Operation.ALIKE, at, build.var(each, at), what))
    there = build.test(Operation.UNEQUAL, at, build.var(found, at), build.const(found.type, NONE, at))
    reason = f"`{leaf.source(node.parts[0])}` is not in `{leaf.source(node.parts[1])}`"
    steps = [
        ir.Let(at, found, build.op(Operation.FIRST, found.type, at, copies)),
        ir.Require(at, ir.Guard(there, reason, at), written=False),
        growing.move(leaf.checker, build.var(found, at), zone, place, front, at),
    ]
    return [ir.Group(at, steps)]


def _two_zones(leaf: Leaf, source: Syntax, target: Syntax) -> tuple[ir.Expr, ir.Expr]:
    """Those of a draw."""
    first, second = (_as_zone(leaf, growing.destination(leaf.check(node))[0]) for node in (source, target))
    zones = first, second
    build.known(*zones)
    if board := next((zone for zone in zones if zone.type.name), None):
        raise growing.needs_a_place(board.position)
    build.convert(leaf.checker.ruleset, zones[1], zones[0].type)
    return zones


def _draw(leaf: Leaf, node: Syntax) -> list[ir.Step]:
    at, count = leaf.at(node), leaf.expect(node.parts[0], INT)
    source, target = _two_zones(leaf, node.parts[1], node.parts[2])
    build.known(count)
    result: list[ir.Step] = []
    if "exactly" in node.words:
        enough = build.test(Operation.AT_LEAST, at, build.look(Operation.DRAWABLE, INT, source), count)
        result.append(ir.Require(at, ir.Guard(enough, f"`{leaf.source(node.parts[1])}` has too few to draw", at)))
    at_random = build.truth(any(word.endswith("random") for word in node.words), at)
    result.append(ir.Effect(at, Mutation.DRAW, [count, source, target, at_random]))
    return result


def _refill(leaf: Leaf, node: Syntax) -> list[ir.Step]:
    at, size = leaf.at(node), leaf.expect(node.parts[1], INT)
    source, target = _two_zones(leaf, node.parts[2], node.parts[0])
    build.known(size)
    short = build.op(Operation.SUBTRACT, INT, at, size, build.look(Operation.ZONE_COUNT, INT, target))
    return [ir.Effect(at, Mutation.DRAW, [short, source, target, build.truth(False, at)])]


def _shuffle(leaf: Leaf, node: Syntax) -> list[ir.Step]:
    return [ir.Effect(leaf.at(node), Mutation.SHUFFLE, [_zone(leaf, node.parts[0])])]


def _viewers(leaf: Leaf, node: Syntax) -> list[ir.Expr]:
    """What follows `to`, if anything does: a player, or a list of them."""
    named = [leaf.check(part, PLAYER) for part in node.parts[1:]]
    build.known(*named)
    checker = leaf.checker
    return [
        audiences.players(checker, one) if one.type.item else build.convert(checker.ruleset, one, PLAYER)
        for one in named
    ]


def _point_out(leaf: Leaf, node: Syntax) -> list[ir.Step]:
    at, (card, cards, fits), viewers = leaf.at(node), queries.binding(leaf, node.parts[0]), _viewers(leaf, node)
    build.known(cards, fits or cards)
    if card.type.sort != "component" or card.type.optional:
        raise build.mismatch(cards, "a list of components", "name a zone; other values are shown with `reveal`")
    if fits is None:
        help = "write `point out card in p.hand where card.colour == red`"
        raise Mistake(leaf.at(node.parts[0]), "syntax", "this does not say which to point out", help)
    each = ir.Each(list_of(BOOL, cards.type.bound), at, build.secrecy_of(cards, fits), card, cards, None, fits)
    return [ir.Effect(at, Mutation.POINT_OUT, [each, leaf.scope.me_or_none(at), *viewers])]


def _reveal(leaf: Leaf, node: Syntax) -> list[ir.Step]:
    at, what = leaf.at(node), leaf.check(node.parts[0])
    viewers = _viewers(leaf, node)
    build.known(what)
    if what.type.sort == "zone":
        what = build.as_list(what)
    if not viewers or leaf.scope.is_me(viewers[0]):
        _show(leaf, node.parts[0], Secrecy.MINE if viewers else Secrecy.PUBLIC)
    return [ir.Effect(at, Mutation.REVEAL, [what, leaf.scope.me_or_none(at), *viewers])]


def _roll(leaf: Leaf, node: Syntax) -> list[ir.Step]:
    checker, at, name = leaf.checker, leaf.at(node), node.parts[0]
    is_new = name.kind == "name" and name.text not in checker.table and name.text not in leaf.scope.names
    target = None if is_new else leaf.check(name)
    faces = leaf.listed(node.parts[1], list_of(target.type.item or target.type, 0) if target else None)
    times = leaf.expect(node.parts[2], INT) if len(node.parts) == 3 else None
    type = faces.type.item or UNKNOWN
    if times is not None and type != UNKNOWN:
        type = list_of(
            type, min(max(build.scalar(times) or 0, 0), checker.room_for(type) * 8) or checker.room_for(type)
        )
    result: list[ir.Step] = []
    if target is None:
        local = _bind(leaf, name, type, Secrecy.MINE if leaf.scope.secret else Secrecy.PUBLIC)
        target, local.filled_later = build.var(local, at), True
        result.append(ir.Let(at, local, build.empty_value(checker.ruleset, type, at)))
    else:
        target = changeable(leaf, target, name)
        build.known(faces)
        rolled = ir.Expr(type, faces.position, Secrecy.PUBLIC)
        if not type.same_sort(target.type):
            raise build.mismatch(rolled, target.type.phrase, "roll a list with `times`, and one value without")
        faces = build.convert(checker.ruleset, faces, list_of(target.type.item or target.type, 0))
    build.known(faces, times or faces)
    stream = target.store.name if isinstance(target, ir.Read) else leaf.source(name)
    return [*result, ir.Roll(at, target, faces, times, stream, leaf.scope.me_or_none(at))]


def _require(leaf: Leaf, node: Syntax) -> list[ir.Step]:
    test, at = leaf.expect(node.parts[0], BOOL), leaf.at(node.parts[0])
    return [ir.Require(leaf.at(node), ir.Guard(test, f"`{leaf.source(node.parts[0])}` does not hold", at))]


def callee_and_args(leaf: Leaf, node: Syntax) -> tuple[Syntax, list[ir.Expr]]:
    callee, *parts = node.parts if node.kind == "call" else (node,)
    return callee, [leaf.check(part) for part in parts]


def _announce(leaf: Leaf, node: Syntax) -> list[ir.Step]:
    event, args = callee_and_args(leaf, node.parts[0])
    if event.kind != "name":
        raise Mistake(leaf.at(event), "syntax", "an event is a name", f"write `{STEP_FORMS['announce']}`")
    at = leaf.at(node)
    return abilities.announce(leaf.checker, event.text, leaf.scope.me_or_none(at), args, at)


def _stop(leaf: Leaf, node: Syntax) -> list[ir.Step]:
    if leaf.scope.exit is None:
        return [ir.Jump(leaf.at(node), "return")]
    leaf.scope.exit.used = True
    return [ir.Jump(leaf.at(node), "goto", leaf.scope.exit)]


def _end(leaf: Leaf, node: Syntax) -> list[ir.Step]:
    checker, name, at = leaf.checker, node.parts[0].text, leaf.at(node)
    if node.kind == "end" and name in ("turn", "game"):
        return [ir.Jump(at, "end_turn" if name == "turn" else "end_game")]
    if name not in checker.phases:
        help = suggest(name, [*checker.phases, "turn", "game"], "name one of the `phases`")
        raise Mistake(leaf.at(node.parts[0]), "unknown-name", f"there is no phase `{name}`", help)
    label = checker.jumps[node.kind, name]
    label.used = True
    return [ir.Jump(at, "leave", label, checker.phases[name])]


def _perform(leaf: Leaf, node: Syntax) -> list[ir.Step]:
    checker, at, scope = leaf.checker, leaf.at(node), leaf.scope
    callee, args = callee_and_args(leaf, node.parts[0])
    word, player = callee, None
    if callee.kind == "member":
        word, base = callee.parts[1], build.present(leaf.check(callee.parts[0]))
        build.known(base)
        if base.type.sort == "component":
            runnable = {name: field for name, field in checker.fields[base.type.name].items() if field.type is None}
            if word.text not in runnable:
                help = suggest(word.text, runnable, "only a field of type `steps` can be run")
                raise Mistake(leaf.at(word), "unknown-field", f"{base.type.phrase} has no steps `{word.text}`", help)
            return [step_fields.run(checker, scope, runnable[word.text], base, args, at)]
        player = build.convert(checker.ruleset, base, PLAYER)
    if word.text in checker.actions and word.kind == "name":
        return actions.perform(checker, scope, checker.actions[word.text], player, args, at)
    if word.text not in checker.procedures or word.kind != "name":
        known = [*checker.procedures, *checker.actions, *STEP_FORMS]
        help = suggest(word.text, known, "a step starts with a word such as `set`, or names a procedure or an action")
        raise Mistake(leaf.at(word), "unknown-step", f"`{leaf.source(word)}` is not a step", help)
    return [run_procedure(checker, scope, checker.procedures[word.text], player, args, at)]


def run_procedure(
    checker: Checker, scope: Scope, named: Named, player: ir.Expr | None, args: list[ir.Expr], at: Position
) -> ir.Step:
    named.used = True
    instances.check_arity(named.name, named.params, args, at)
    params = instances.parameters(checker, named.params, args, player is not None and not scope.is_me(player), True)
    procedure = instances.procedure(
        checker, named, named.name, params, at, lambda inner: steps.body(checker, named.body, inner)
    )
    return instances.run(scope, procedure, named.name, player, args, at)


_HANDLERS: dict[str, Callable[[Leaf, Syntax], list[ir.Step]]] = {
    "let": _let,
    "set": _set,
    "add": _add,
    "remove": _add,
    "move": _move,
    "draw": _draw,
    "refill": _refill,
    "shuffle": _shuffle,
    "reveal": _reveal,
    "point_out": _point_out,
    "roll": _roll,
    "require": _require,
    "announce": _announce,
    "stop": _stop,
    "end": _end,
    "restart": _end,
    "perform": _perform,
}
