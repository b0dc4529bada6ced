"""Reads components' fields. Constant values become a table, and formulas become a choice by item."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from tablerules.language import build, ir
from tablerules.language.check import expressions, instances, names, nodes
from tablerules.language.check.context import Checker, Field, Scope
from tablerules.language.mistakes import AlreadyReported, Mistake
from tablerules.language.model import Item
from tablerules.language.operations import Operation
from tablerules.language.syntax import Syntax
from tablerules.language.types import BOOL, TEXT, Type
from tablerules.source.immutable import replace
from tablerules.source.tree import Node, Position, Scalar, Sequence

if TYPE_CHECKING:
    from tablerules.language.check.expressions import Leaf

_NO_NAMES = Scope()


def cell_of(field: Field, item: Item) -> Node | None:
    return field.cells.get(item.original, field.body)


def item_of(checker: Checker, component: ir.Expr) -> Item | None:
    """The item, if the checker can tell which it is."""
    number = build.scalar(
        component.args[0] if isinstance(component, ir.Op) and component.operation is Operation.SAME else component
    )
    if number is not None and number > 0:
        return checker.ruleset.item(number)
    return component.local.item if isinstance(component, ir.Var) else None


def cell_function(checker: Checker, field: Field, item: Item, params: list[ir.Local], at: Position) -> ir.Function:
    """One item's value of the field, as a function of `this` and the field's parameters."""
    node, type = cell_of(field, item), field.type
    assert type is not None
    if (data := _plain_data(checker, field, type, item, node)) is not None:
        return ir.Function([], data)

    def body(scope: Scope) -> ir.Expr:
        assert node is not None
        value = (_list_cell if type.sort == "list" else expressions.typed)(checker, node, scope, type)
        return instances.counted(value, "ability", f"{field.name} of {item.name}", node.position)

    first = checker.ruleset.item(item.original)
    this = ir.Local("this", Type("component", first.kind), item=first)
    return instances.function(checker, (field, first), field.name, [this, *params], at, body)


def _plain_data(checker: Checker, field: Field, type: Type, item: Item, node: Node | None) -> ir.Expr | None:
    """The value of a cell that holds no formula, as most don't."""
    if node is None:
        return build.empty_value(checker.ruleset, type, item.position)
    if id(node) in field.constants:
        return field.constants[id(node)]
    if type == TEXT:
        return names.text_value(checker, nodes.text(node), node.position)
    if isinstance(node, Scalar) and type.sort in ("int", "bool", "enum") and node.text not in ("this", *field.params):
        value = names.literal(checker, node, type, _NO_NAMES)
        return value and expressions.converted(checker, value, type)
    return None


def _list_cell(checker: Checker, node: Node, scope: Scope, type: Type) -> ir.Expr:
    """A list, also as a spreadsheet's cell has it: `a, b` or just `a`, without brackets."""
    if isinstance(node, Scalar) and re.search(r"[,;]", node.text) and not re.search(r"[\[('\"]", node.text):
        parts = re.finditer(r"[^,;\s](?:[^,;]*[^,;\s])?", node.text)
        node = Sequence([expressions.part_of(node, *part.span()) for part in parts], node.position)
    single = names.literal(checker, node, type.element, scope) if isinstance(node, Scalar) else None
    value = single or expressions.expression(checker, node, scope, type)
    if value.type.same_sort(type.element):
        value = expressions.make_list(checker, [value], node.position)
    return expressions.converted(checker, value, type)


def read(
    checker: Checker, scope: Scope, field: Field, component: ir.Expr, args: list[ir.Expr], at: Position
) -> ir.Expr:
    field.used = True
    type = field.type
    if type is None:
        raise Mistake(at, "wrong-type", f"`{field.name}` holds steps, and gives no value", "write it as a step")
    instances.check_arity(field.name, field.params, args, at)
    params = instances.parameters(checker, field.params, args, foreign=False, kept=False)
    if (item := item_of(checker, component)) is not None:
        callee = cell_function(checker, field, item, params, at)
        value = instances.apply(scope, callee, field.name, None, [component, *args], at)
        # Each item's value has the field's type, whichever item a rule happens to name.
        return replace(value, type=value.type.maybe) if type.optional else value

    def body(inner: Scope) -> ir.Expr:
        this, *rest = inner.names.values()
        cases = {}
        for each in checker.ruleset.kinds[field.kind].items:
            with checker.recovering():
                callee = cell_function(checker, field, each, params, at)
                cases[each.number] = instances.apply(inner, callee, field.name, None, [this, *rest], at)
        if not cases or len(cases) < len(checker.ruleset.kinds[field.kind].items):
            return build.unknown(at)
        held = type
        if type.is_block:
            unique = all(case.type.unique for case in cases.values())
            held = replace(type, bound=max(case.type.bound for case in cases.values()), unique=unique)
        return ir.Switch(held, field.position, build.secrecy_of(*cases.values()), this, cases)

    reader = instances.function(checker, field, field.name, [ir.Local("this", component.type), *params], at, body)
    return instances.apply(scope, reader, field.name, None, [component, *args], at)


def left_out(leaf: Leaf, node: Syntax) -> ir.Expr | None:
    """For `empty(component.field)` on a field of steps: whether the item has none."""
    checker = leaf.checker
    word = node.parts[1].text if node.kind == "member" else ""
    if not any(word in of_kind and of_kind[word].type is None for of_kind in checker.fields.values()):
        return None
    component = build.present(leaf.check(node.parts[0]))
    if component.type.sort == "unknown":
        raise AlreadyReported
    field = checker.fields[component.type.name].get(word) if component.type.sort == "component" else None
    if field is None or field.type is not None:
        return None
    at = leaf.at(node)
    items = checker.ruleset.kinds[field.kind].items
    cases: dict[int, ir.Expr] = {
        item.number: build.truth(not nodes.one_or_many(cell_of(field, item)), at) for item in items
    }
    return ir.Switch(BOOL, at, component.secrecy, component, cases)


def is_required(type: Type | None) -> bool:
    """Whether every item must give a field of this type, when it has no default."""
    return type is not None and not (type.optional or type.is_block or type.sort in ("text", "unknown"))
