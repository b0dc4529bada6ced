"""The functions that ask what is connected: of a network, or of some spaces of a board by their own neighbours."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tablerules.language import build, ir
from tablerules.language.mistakes import Mistake
from tablerules.language.operations import Operation
from tablerules.language.types import BOOL, INT, NETWORK, Type, list_of

if TYPE_CHECKING:
    from tablerules.language.check.functions import Use

_HOW = "name a definition that has `links` and `ends`, or `from` and `to`; or list some spaces of a board"


def _behind(value: ir.Expr) -> ir.Network | None:
    """The network that this names, if it names one."""
    inner = value
    while isinstance(inner, ir.Apply | ir.Counted):
        inner = inner.function.body if isinstance(inner, ir.Apply) else inner.value
    if not isinstance(inner, ir.Network) and value.type.name == NETWORK:
        help = "name its definition here; to vary it, give that definition a parameter"
        raise Mistake(value.position, "wrong-type", "a network that is passed on or narrowed is only a list", help)
    return inner if isinstance(inner, ir.Network) else None


def _spaces(use: Use, value: ir.Expr) -> ir.Expr:
    item = value.type.item
    if item is None or item.sort != "component" or not use.leaf.checker.ruleset.kinds[item.name].shape:
        raise build.mismatch(value, "a network", _HOW)
    return build.convert(use.leaf.checker.ruleset, value, list_of(item.present, 0))


def _network(use: Use, value: ir.Expr) -> tuple[ir.Expr, Type]:
    """The value as a network, and the type of its places."""
    if (network := _behind(value)) is not None:
        return value, network.leads.type.element
    spaces, at = _spaces(use, value), value.position
    space, step = ir.Local("space", spaces.type.element), ir.Local("next", spaces.type.element)
    beside = build.neighbours(use.leaf.checker.ruleset, build.var(space, at))
    stops = build.const(list_of(space.type, 0), (), at)
    return ir.Network(
        spaces.type, at, spaces.secrecy, space, spaces, beside, step, build.number(1, at), stops
    ), space.type


def _some(use: Use, index: int, place: Type) -> ir.Expr:
    """One place or several, as a list."""
    ruleset, several = use.leaf.checker.ruleset, list_of(place, 1, unique=True)
    value = use.leaf.check(use.args[index], several if use.args[index].kind == "list" else place)
    if value.type.item is not None:
        return build.convert(ruleset, value, several)
    return build.op(Operation.LIST, several, value.position, build.convert(ruleset, value, place))


def _all_of(use: Use, place: Type) -> Type:
    return list_of(place, len(use.leaf.checker.ruleset.values(place)), unique=True)


def between(use: Use) -> ir.Expr:
    network, place = _network(use, use.value(2))
    return use.op(BOOL if use.name == "joined" else INT.maybe, _some(use, 0, place), _some(use, 1, place), network)


def region(use: Use) -> ir.Expr:
    network, place = _network(use, use.value(1))
    return use.op(_all_of(use, place), _some(use, 0, place), network)


def within(use: Use) -> ir.Expr:
    steps, is_written_out = use.value(0, INT), use.args[2].kind == "list"
    through = use.value(2, list_of(use.value(1).type.present, 0) if is_written_out else None)
    network, place = _network(use, through)
    starts = _some(use, 1, place)
    if (
        network is not through
        and isinstance(starts, ir.Op)
        and starts.operation is Operation.LIST
        and starts.type.unique
    ):
        return use.op(_all_of(use, place), steps, starts.args[0], _spaces(use, through))
    return build.op(Operation.IN_REACH, _all_of(use, place), use.at, steps, starts, network)


def groups(use: Use) -> ir.Expr:
    value = use.value(0)
    if (network := _behind(value)) is None:
        spaces = _spaces(use, value)
        return use.op(list_of(INT, spaces.type.bound), spaces)
    return build.op(Operation.REGION_SIZES, list_of(INT, _all_of(use, network.leads.type.element).bound), use.at, value)


def longest_trail(use: Use) -> ir.Expr:
    return use.op(INT, _network(use, use.value(0))[0])
