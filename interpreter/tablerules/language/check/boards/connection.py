"""The functions that ask what is connected: of a network, or of some spaces of a board by their own neighbours."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tablerules.language import build, ir
from tablerules.language.check.boards import growing, spaces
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
    kind = use.leaf.checker.ruleset.kinds[item.name] if item is not None and item.sort == "component" else None
    if item is None or kind is None or not (kind.shape or kind.laid_on):
        raise build.mismatch(value, "a network", _HOW)
    return build.convert(use.leaf.checker.ruleset, value, list_of(item.present, 0))


def _is_fixed(use: Use, value: ir.Expr, place: Type) -> bool:
    """Whether the value lists spaces whose neighbours never change, which the kernel searches by itself."""
    return _behind(value) is None and not growing.laid_on(use.leaf.checker.ruleset, place)


def _network(use: Use, value: ir.Expr) -> tuple[ir.Expr, Type]:
    """The value as a network, and the type of its places."""
    if (network := _behind(value)) is not None:
        return value, network.leads.type.element
    listed, at = _spaces(use, value), value.position
    space, step = ir.Local("space", listed.type.element), ir.Local("next", listed.type.element)
    beside = spaces.beside_it(use, build.var(space, at))
    stops = build.const(list_of(space.type, 0), (), at)
    return ir.Network(
        listed.type, at, listed.secrecy, space, listed, beside, step, build.number(1, at), stops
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
    is_one = isinstance(starts, ir.Op) and starts.operation is Operation.LIST and len(starts.args) == 1
    if is_one and _is_fixed(use, through, place):
        return use.op(_all_of(use, place), steps, *ir.children(starts), _spaces(use, through))
    return build.op(Operation.IN_REACH, _all_of(use, place), use.at, steps, starts, network)


def groups(use: Use) -> ir.Expr:
    value = use.value(0)
    network, place = _network(use, value)
    if _is_fixed(use, value, place):
        return use.op(list_of(INT, value.type.bound), _spaces(use, value))
    return build.op(Operation.REGION_SIZES, list_of(INT, _all_of(use, place).bound), use.at, network)


def longest_trail(use: Use) -> ir.Expr:
    return use.op(INT, _network(use, use.value(0))[0])
