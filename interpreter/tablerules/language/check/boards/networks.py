"""Networks: definitions that say how places are linked. connection.py has the questions that rules ask of them."""

from __future__ import annotations

from tablerules.language import build, ir
from tablerules.language.check import expressions, nodes, queries
from tablerules.language.check.context import Checker, Scope
from tablerules.language.mistakes import AlreadyReported, Mistake
from tablerules.language.syntax import Syntax, parse
from tablerules.language.types import INT, NETWORK, Type, list_of
from tablerules.source.immutable import replace
from tablerules.source.tree import Mapping, Node, Scalar


def is_network(node: Mapping) -> bool:
    return not {"links", "from", "length", "stops_at"}.isdisjoint(node.entries)


def network(checker: Checker, node: Mapping, scope: Scope) -> ir.Network:
    if stray := next((node.keys[key] for key in ("value", "table") if key in node.keys), None):
        message = f"`{stray.text}` can't stand beside the keys of a network"
        raise Mistake(stray.position, "wrong-shape", message, "make it a definition of its own")
    of_links = "links" in node.entries
    written, leading = node.get("links" if of_links else "from"), node.get("ends" if of_links else "to")
    if not isinstance(written, Scalar) or leading is None:
        raise AlreadyReported
    local, source, inner = _walked(checker, written, parse(written, "expression"), scope)
    step = None
    if of_links:
        leads = _places(checker, expressions.expression(checker, leading, inner), None)
    else:
        source, step = _places(checker, source, None), ir.Local("", local.type.present)
        if isinstance(leading, Scalar) and queries.names_its_item(syntax := parse(leading, "expression")):
            step, leads, inner = _walked(checker, leading, syntax, inner)
        else:
            leads = expressions.expression(checker, leading, inner, source.type)
        leads = _places(checker, leads, source.type.element)
    length, stops = _length(checker, node.get("length"), inner, node), _stops(checker, node, scope, leads.type.element)
    secrecy = build.secrecy_of(source, leads, length, stops)
    return ir.Network(
        replace(source.type, name=NETWORK), node.position, secrecy, local, source, leads, step, length, stops
    )


def _walked(checker: Checker, node: Scalar, syntax: Syntax, scope: Scope) -> tuple[ir.Local, ir.Expr, Scope]:
    """For `item in list where ...`: the item, the narrowed list, and the scope that knows the item."""
    local, source, where = queries.binding(expressions.Leaf(checker, node, scope), syntax)
    build.known(source, where or source)
    return local, build.each(local, source, where), scope.with_local(local, node.position)


def _places(checker: Checker, value: ir.Expr, place: Type | None) -> ir.Expr:
    """A list of places, in which `none` leads nowhere. A lone place stands for a list of one."""
    build.known(value)
    items = expressions.make_list(checker, [value], value.position) if value.type.item is None else build.as_list(value)
    have = items.type.element
    if place is None and have.sort not in ("component", "enum", "player"):
        help = "places are components, values of an enum, or players"
        raise Mistake(value.position, "wrong-type", f"{have.phrase} can't be a place in a network", help)
    if place is not None and not have.same_sort(place) and build.block(items) != ():
        raise build.mismatch(value, list_of(place, 0).phrase)
    return build.convert(checker.ruleset, build.without_none(items), list_of(place or have.present, 0))


def _length(checker: Checker, written: Node | None, scope: Scope, node: Mapping) -> ir.Expr:
    length = build.number(1, node.position) if written is None else expressions.typed(checker, written, scope, INT)
    build.known(length)
    if (build.scalar(length) or 0) < 0:
        raise Mistake(
            length.position, "bad-value", f"a link's length can't be {nodes.text(written)}", "write 0 or more"
        )
    return length


def _stops(checker: Checker, node: Mapping, scope: Scope, place: Type) -> ir.Expr:
    if (written := node.get("stops_at")) is None:
        return build.const(list_of(place, 0), (), node.position)
    return _places(checker, expressions.expression(checker, written, scope, list_of(place, 0)), place)
