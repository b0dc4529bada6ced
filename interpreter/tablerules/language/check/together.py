"""What the steps of a `together` may do: change only what is `me`'s own, so that the seats' order can't matter."""

from __future__ import annotations

from tablerules.language import ir, screens
from tablerules.language.check.context import Checker
from tablerules.language.model import Store
from tablerules.language.operations import Mutation, Operation, Trait

_HELP = "move it to `then`; here a player may change only their own zones, variables and resources"
_AMONG_ZONES = (Mutation.MOVE, Mutation.DRAW, Mutation.SHUFFLE)


def check(checker: Checker, steps: list[ir.Step]) -> set[Store]:
    """Gives the stores that they may change. Where a moved card comes from is checked later."""
    changed: set[Store] = set()
    held = {step.local: step.value for step in ir.walk(steps, set()) if isinstance(step, ir.Let)}
    for step in ir.walk(steps, set()):
        places = [
            held.get(place.local, place) if isinstance(place, ir.Var) else place for place in _places(checker, step)
        ]
        if _is_for_all(step) or not all(map(_is_own, places)):
            checker.report.error(step.position, "not-secret", "this step of a `together` reaches beyond `me`", _HELP)
            continue
        for place in places:
            for store in _stores(checker, place):
                changed.add(store)
                if isinstance(place, ir.Read) and (store.is_zone or store.seen_by not in ("owner", "nobody")):
                    checker.checked.always_apart.add(store)
    return changed


def _stores(checker: Checker, place: ir.Expr) -> list[Store]:
    """What a change to one of `me`'s places may touch. A card may come from any of `me`'s zones of its kind."""
    if not isinstance(place, ir.Read):
        return [store for branch in ir.children(place)[1:] for store in _stores(checker, branch)]
    if place.store.is_zone:
        kind = place.store.type.element
        return [one for one in checker.player_stores.values() if one.is_zone and one.type.element == kind]
    return [place.store] if place.store is checker.holdings or not place.store.internal else []


def _places(checker: Checker, step: ir.Step) -> list[ir.Expr]:
    """The zones and variables that a step changes."""
    if isinstance(step, ir.Set | ir.Roll):
        root = ir.root_of(step.target)
        return [root] if isinstance(root, ir.Read) else []
    if not isinstance(step, ir.Effect):
        return []
    if step.mutation is Mutation.TRANSFER:
        limited = screens.any_limited(checker.ruleset, step.args[2])
        return [
            one for one in step.args[:2] if limited or not (isinstance(one, ir.Read) and one.store is checker.supply)
        ]
    return [arg for arg in step.args if arg.type.sort == "zone" and step.mutation in _AMONG_ZONES]


def _is_own(place: ir.Expr) -> bool:
    if isinstance(place, ir.Op) and place.operation is Operation.IF:
        return all(map(_is_own, place.args[1:]))
    if not isinstance(place, ir.Read) or not all(other.per_player for other in place.store.refill_from):
        return False
    return isinstance(place.owner, ir.Var) and place.owner.local.name == "me"


def _is_for_all(step: ir.Step) -> bool:
    match step:
        case ir.Effect(mutation=Mutation.REVEAL | Mutation.POINT_OUT, args=[_, ir.Var() as me, ir.Var() as viewer]):
            return viewer.local is not me.local
        case ir.Effect(mutation=mutation):
            return not (mutation.has(Trait.LOCAL) or mutation in (*_AMONG_ZONES, Mutation.TRANSFER))
        case ir.Let(local=local):
            return local.name == "me"
        case ir.Jump(how=how):
            return how != "return"
    return False
