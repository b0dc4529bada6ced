"""Queries: `x in list where ...`, `value for x in list`, and `by`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from tablerules.language import build, ir
from tablerules.language.check import item_names
from tablerules.language.limits import MAX_LIST
from tablerules.language.mistakes import Mistake
from tablerules.language.operations import Operation
from tablerules.language.syntax import Syntax
from tablerules.language.types import BOOL, INT, UNKNOWN, Type, list_of
from tablerules.source.immutable import replace

if TYPE_CHECKING:
    from tablerules.language.check.expressions import Leaf

Keep = Literal["most", "least"] | None


@dataclass
class Walk:
    """`name in source`, with its `where` and `by`."""

    name: Syntax
    source: Syntax
    clauses: list[Syntax]


def names_its_item(node: Syntax) -> bool:
    """Whether this is `item in list`, with any `where` and `by`."""
    head, *clauses = node.parts if node.kind == "query" else (node,)
    is_walk = head.kind == "membership" and head.parts[0].kind == "name" and "not" not in head.words
    return is_walk and not (clauses and clauses[0].kind == "for_clause")


def _walks(leaf: Leaf, node: Syntax) -> tuple[Syntax | None, list[Walk]]:
    """The query's value, unless that is the item itself, and its walks from the outermost."""
    head, *clauses = node.parts if node.kind == "query" else (node,)
    value, walks = None, []
    if clauses and clauses[0].kind == "for_clause":
        value = head
    elif names_its_item(node):
        walks.append(Walk(head.parts[0], head.parts[1], []))
    else:
        help = "write `item in list where ...` or `value for item in list`"
        raise Mistake(leaf.at(head), "syntax", "this does not name the item to look at", help)
    for clause in clauses:
        if clause.kind == "for_clause":
            walks.append(Walk(clause.parts[0], clause.parts[1], []))
        else:
            walks[-1].clauses.append(clause)
    if value is None and len(walks) > 1:
        raise Mistake(leaf.at(head), "syntax", "this does not say what to list", "write `b for a in list for b in ...`")
    return value, walks


def _walk(leaf: Leaf, walk: Walk, keep: Keep) -> tuple[ir.Local, ir.Expr, ir.Expr | None, Leaf]:
    """The item's local, what it runs over, the condition still to apply, and the leaf in which the item is known."""
    source = leaf.listed(walk.source)
    leaf.checker.valid_name(walk.name.text, leaf.at(walk.name))
    local = ir.Local(walk.name.text, source.type.item or UNKNOWN, source.secrecy)
    local.by_place = build.by_place(leaf.checker.ruleset, source)
    local.by_name = item_names.is_name(leaf.checker, source)
    inner = leaf.within(leaf.scope.with_local(local, leaf.at(walk.name)))
    where: ir.Expr | None = None
    for clause in walk.clauses:
        if clause.kind == "where_clause":
            test = inner.expect(clause.parts[0], BOOL)
            where = test if where is None else build.test(Operation.AND, test.position, where, test)
            continue
        key = inner.check(clause.parts[0])
        key = build.present(key) if key.type.sort in ("enum", "bool") else inner.convert(key, INT)
        order: Literal["ascending", "descending"] = "descending" if "descending" in clause.words else "ascending"
        source, where = build.each(local, source, where), None
        source = ir.Ranked(
            source.type, source.position, build.secrecy_of(source, key), local, source, key, keep or order
        )
    return local, source, where, inner


def query(leaf: Leaf, node: Syntax, hint: Type | None, keep: Keep = None, of_amounts: bool = False) -> ir.Expr:
    value, walks = _walks(leaf, node)
    if keep and not any(clause.kind == "by_clause" for clause in walks[-1].clauses):
        raise Mistake(leaf.at(node), "syntax", f"`{keep}` needs a key", f"write `{keep}(p in players by p.gold)`")
    result = _nest(leaf, value, walks, hint and hint.item, keep)
    if result.type.element.is_block and not (of_amounts and result.type.element.sort == "amount"):
        help = "to list the items of lists, write `b for a in list for b in ...`; amounts can be added with `sum`"
        raise Mistake(leaf.at(node), "wrong-type", f"a list can't hold {result.type.element.phrase}", help)
    return replace(result, position=leaf.at(node))


def _nest(leaf: Leaf, value: Syntax | None, walks: list[Walk], hint: Type | None, keep: Keep) -> ir.Expr:
    local, source, where, inner = _walk(leaf, walks[0], keep if len(walks) == 1 else None)
    if len(walks) == 1:
        item = None if value is None else inner.check(value, hint)
        build.known(source, where or source, item or source)
        return build.each(local, source, where, item)
    rest = _nest(inner, value, walks[1:], hint, keep)
    build.known(source, where or source)
    type = list_of(rest.type.element, min(source.type.bound * rest.type.bound, MAX_LIST))
    return ir.Each(type, source.position, build.secrecy_of(source, where, rest), local, source, where, rest, flat=True)


def binding(leaf: Leaf, node: Syntax) -> tuple[ir.Local, ir.Expr, ir.Expr | None]:
    """For a `for:` key: a local for the item, the list, and a condition on the item that is still to apply."""
    value, walks = _walks(leaf, node)
    if value is not None:
        help = "write `item in (value for x in list)`"
        raise Mistake(leaf.at(node), "syntax", "this does not name the item to look at", help)
    local, source, where, _ = _walk(leaf, walks[0], None)
    return local, source, where
