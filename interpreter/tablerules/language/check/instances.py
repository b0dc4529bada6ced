"""Checks a named rule once for each set of argument types that it is used with.

This is monomorphization. Parameters have no declared types, so `fits(card)` is checked anew when it is first given a
Card, and again when it is first given a Tile. Each such instance is kept and reused. The instances that are still being
checked form a stack, which shows when a definition depends on itself.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from tablerules.language import build, ir
from tablerules.language.check import item_names
from tablerules.language.check.context import Checker, Scope, new_me, outside
from tablerules.language.limits import MAX_INSTANCES, MAX_LIST, MAX_NAME_CHAIN
from tablerules.language.mistakes import AlreadyReported, Mistake
from tablerules.language.types import Secrecy, seen_from_outside
from tablerules.source.immutable import replace
from tablerules.source.tree import Position


def check_arity(name: str, params: list[str], args: list[ir.Expr], at: Position) -> None:
    if len(params) != len(args):
        form = f"{name}({', '.join(params)})" if params else name
        message = f"`{name}` takes {len(params)} argument{'' if len(params) == 1 else 's'}, not {len(args)}"
        raise Mistake(at, "wrong-arguments", message, f"write `{form}`")


def parameters(checker: Checker, names: list[str], args: list[ir.Expr], foreign: bool, kept: bool) -> list[ir.Local]:
    """Locals for these arguments. `foreign`: they go to another player's rule. `kept`: to steps, not a formula."""
    if not checker.quiet:
        build.known(*args)
    locals = []
    for name, arg in zip(names, args, strict=True):
        type = seen_from_outside(arg.type) if foreign else arg.type
        if type.is_block and type.bound > 1:  # rounded up, so that a few instances serve all
            type = replace(type, bound=min(1 << (type.bound - 1).bit_length(), MAX_LIST))
        secrecy = (outside(arg.secrecy) if foreign else arg.secrecy) if kept else Secrecy.PUBLIC
        by_place = not secrecy or build.by_place(checker.ruleset, arg)
        by_name = name != "this" and item_names.is_name(checker, arg)  # Each copy is `this` in its own fields.
        locals.append(ir.Local(name, type, secrecy, kept=kept, by_place=by_place, by_name=by_name))
    return locals


def _scope(params: list[ir.Local], at: Position) -> tuple[Scope, list[ir.Local]]:
    me = new_me(at)
    fresh = [replace(local, used=False) for local in params]
    return Scope(me, {local.name: build.var(local, at) for local in fresh}), [me.local, *fresh]


@contextmanager
def opened(checker: Checker, key: Hashable, name: str, at: Position) -> Iterator[None]:
    if len(checker.open) >= MAX_NAME_CHAIN:
        message = f"more than {MAX_NAME_CHAIN} named rules are used one inside another"
        raise Mistake(at, "too-large", message, "shorten the chain")
    if len(checker.instances) >= MAX_INSTANCES:
        if checker.report.failed:
            raise AlreadyReported
        raise Mistake(at, "too-large", f"there are more than {MAX_INSTANCES:,} named rules", "write fewer")
    checker.open.append((key, name))
    try:
        yield
    finally:
        checker.open.pop()


def function(
    checker: Checker, what: Hashable, name: str, params: list[ir.Local], at: Position, body: Callable[[Scope], ir.Expr]
) -> ir.Function:
    key = (what, *((local.type, local.by_name) for local in params))
    found: ir.Function | None = checker.instances.get(key)
    if found is not None:
        return found
    keys = [open_key for open_key, _ in checker.open]
    if key in keys:
        circle = [link for _, link in checker.open[keys.index(key) :]]
        path = " -> ".join([*dict.fromkeys(circle), name])
        raise Mistake(at, "cycle", f"`{name}` depends on itself: {path}", "give one of them a value of its own")
    with opened(checker, key, name, at):
        scope, locals = _scope(params, at)
        found = checker.instances[key] = ir.Function(locals, body(scope))
    return found


def procedure(
    checker: Checker,
    what: Hashable,
    name: str,
    params: list[ir.Local],
    at: Position,
    body: Callable[[Scope], list[ir.Step]],
) -> ir.Procedure:
    key = (what, *((local.type, local.secrecy, local.by_place, local.by_name) for local in params))
    found: ir.Procedure | None = checker.instances.get(key)
    if found is not None:
        if any(key == open_key for open_key, _ in checker.open):
            found.params[0].used = True  # it calls itself, and what it does with `me` is not known yet
        return found
    with opened(checker, key, name, at):
        scope, locals = _scope(params, at)
        found = checker.instances[key] = ir.Procedure(locals)
        found.steps = body(scope)
    return found


def player_for(scope: Scope, callee: ir.Function | ir.Procedure, name: str, at: Position) -> ir.Expr:
    return scope.need_me(at, f"`{name}`") if callee.params[0].used else scope.me_or_none(at)


def apply(
    scope: Scope, callee: ir.Function, name: str, player: ir.Expr | None, args: list[ir.Expr], at: Position
) -> ir.Expr:
    """Uses a function, for `me` or for the given player."""
    body = callee.body
    build.known(body)
    if isinstance(body, ir.Const):
        return build.named(build.const(body.type, body.value, at, body), body)
    type, secrecy = body.type, body.secrecy
    if player is not None and not scope.is_me(player):
        type, secrecy = seen_from_outside(type), outside(secrecy)
    player = player or player_for(scope, callee, name, at)
    return ir.Apply(type, at, max(secrecy, build.secrecy_of(player, *args)), callee, [player, *args])


def run(
    scope: Scope, callee: ir.Procedure, name: str, player: ir.Expr | None, args: list[ir.Expr], at: Position
) -> ir.Step:
    """Runs a procedure, as `me` or as the given player."""
    if player is None or scope.is_me(player):
        return ir.Call(at, callee, [player_for(scope, callee, name, at), *args])
    other = new_me(at)
    return ir.Group(at, [ir.Let(at, other.local, player), ir.Call(at, callee, [other, *args])])


def counted(value: ir.Expr, kind: str, text: str, at: Position) -> ir.Expr:
    """Makes a formula a coverage point. A constant is data, not a rule."""
    if isinstance(value, ir.Const) and kind != "modifier":
        return replace(value, origins=(*value.origins, (at, kind, text))) if kind == "definition" else value
    return ir.Counted(value.type, at, value.secrecy, value, kind, text)
