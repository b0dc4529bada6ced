"""The operators, for each of the types that they work on."""

from __future__ import annotations

from math import comb
from typing import TYPE_CHECKING

from tablerules.language import build, ir
from tablerules.language.check import item_names, names, negative_amounts
from tablerules.language.limits import DEFAULT_WAYS, MAX_INT, MAX_LIST, MAX_RANGE_NUMBERS, MAX_WAYS
from tablerules.language.mistakes import Mistake
from tablerules.language.model import Ruleset
from tablerules.language.operations import SIGNS, Operation
from tablerules.language.syntax import Syntax
from tablerules.language.types import AMOUNT, BOOL, INT, NONE, PLACE, RESOURCE, Type, join, list_of
from tablerules.source.immutable import replace
from tablerules.source.tree import Position

if TYPE_CHECKING:
    from tablerules.language.check.context import Checker
    from tablerules.language.check.expressions import Leaf

COST = replace(AMOUNT, bound=DEFAULT_WAYS)
_OF_AMOUNTS = {"+": Operation.AMOUNT_PLUS, "-": Operation.AMOUNT_MINUS, "or": Operation.AMOUNT_OR}


def pair(leaf: Leaf, left: Syntax, right: Syntax, hint: Type | None = None) -> tuple[ir.Expr, ir.Expr]:
    """Checks two operands, letting the one that is not a bare value say what the other means."""
    if names.is_value(leaf, left) and not names.is_value(leaf, right):
        second = leaf.check(right, hint)
        return leaf.check(left, _hint_from(second, hint)), second
    first = leaf.check(left, hint)
    return first, leaf.check(right, _hint_from(first, hint))


def _hint_from(value: ir.Expr, hint: Type | None) -> Type | None:
    return hint if value.type.sort in ("none", "unknown") else value.type


def binary(leaf: Leaf, node: Syntax, hint: Type | None) -> ir.Expr:
    sign, at, ruleset = node.words[0], leaf.at(node), leaf.checker.ruleset
    if hint and hint.same_sort(PLACE) and (named := names.value_named(leaf.checker, leaf.source(node), hint, at)):
        return named  # such as `r-1c2`
    of_amounts = hint if hint and hint.is_block and sign in ("+", "-", "or", "*") else None
    left, right = pair(leaf, node.parts[0], node.parts[1], of_amounts)
    build.known(left, right)
    amounts = build.is_amount(left.type) or build.is_amount(right.type)
    if sign in ("==", "!="):
        same = _equal(leaf, left, right, at)
        return same if sign == "==" else build.test(Operation.NOT, at, same)
    if amounts and sign in ("+", "-", "or", "*"):
        if sign in ("*", "-") and not leaf.checker.quiet:
            check = negative_amounts.check_product if sign == "*" else negative_amounts.check_difference
            check(leaf.checker, node, left, right, at)
        return combine(ruleset, sign, left, right, at)
    if sign in ("and", "or"):
        left, right = leaf.convert(left, BOOL), leaf.convert(right, BOOL)
        build.known(left, right)
        return build.test(SIGNS[sign], at, left, right)
    if sign in ("+", "-") and left.type.item is not None:
        return lists(ruleset, sign, left, right, at)
    if sign in ("<=", ">=") and "amount" in (left.type.sort, right.type.sort):
        have, want = (left, right) if sign == ">=" else (right, left)
        return build.test(
            Operation.COVERS, at, build.convert(ruleset, have, AMOUNT), build.convert(ruleset, want, COST)
        )
    ordered = sign in ("<", "<=", ">", ">=")
    wanted = left.type.present if ordered and left.type.sort == "enum" else INT
    left, right = leaf.convert(left, wanted), leaf.convert(right, wanted)
    build.known(left, right)
    return build.op(SIGNS[sign], BOOL if ordered else INT, at, left, right)


def _equal(leaf: Leaf, left: ir.Expr, right: ir.Expr, at: Position) -> ir.Expr:
    ruleset = leaf.checker.ruleset
    if left.type.sort == "zone" and right.type.sort == "zone":
        return build.test(Operation.EQUAL, at, left, right)
    try:
        type, (left, right) = build.unify(ruleset, [left, right])
    except Mistake:
        message = f"{left.type.phrase} can never equal {right.type.phrase}"
        help = "compare its `count(...)`, or use `empty(...)`" if left.type.item else "compare values of one type"
        raise Mistake(at, "wrong-type", message, help) from None
    if type.is_block:
        return build.test(Operation.SAME_AMOUNT if type.sort == "amount" else Operation.SAME_LIST, at, left, right)
    if type.sort == "component" and (names_copies(ruleset, left) or names_copies(ruleset, right)):
        numbers = [build.scalar(value) or NONE for value in (left, right)]
        if NONE not in numbers:
            return build.truth(len({ruleset.item(number).original for number in numbers}) == 1, at)
        return build.test(Operation.ALIKE, at, left, right)
    if item_names.is_name(leaf.checker, left) or item_names.is_name(leaf.checker, right):
        return build.test(Operation.MATCHES, at, left, right)
    return build.test(Operation.EQUAL, at, left, right)


def names_copies(ruleset: Ruleset, value: ir.Expr) -> bool:
    """Whether this is a name for an item with copies, which stands for any of them."""
    number = build.scalar(value)
    return number is not None and 0 < number < len(ruleset.items) and ruleset.item(number + 1).original == number


def just_this(ruleset: Ruleset, value: ir.Const) -> ir.Expr:
    """The value, kept from being taken for an item's name, which would mean any of its copies."""
    if value.type.sort == "component" and names_copies(ruleset, value):
        return build.op(Operation.SAME, value.type, value.position, value)
    return value


def combine(ruleset: Ruleset, sign: str, left: ir.Expr, right: ir.Expr, at: Position) -> ir.Expr:
    """Arithmetic on amounts and costs."""
    if sign == "*":
        count, amount = (right, left) if build.is_amount(left.type) else (left, right)
        count = build.convert(ruleset, count, INT)
        if amount.type.sort == "enum":
            return build.amount_of(ruleset, count, build.present(amount), at)
        return build.op(Operation.AMOUNT_TIMES, amount.type, at, count, amount)
    left, right = build.convert(ruleset, left, COST), build.convert(ruleset, right, COST)
    first, second = build.block(left), build.block(right)
    ways = left.type.bound + right.type.bound if sign == "or" else left.type.bound * right.type.bound
    type = replace(AMOUNT, bound=min(ways, MAX_WAYS))
    if first is not None and second is not None and sign != "or":
        counts = tuple(a + b if sign == "+" else max(a - b, 0) for a, b in zip(first, second, strict=True))
        if max(counts, default=0) <= MAX_INT:
            return build.const(type, counts, at)
    return build.op(_OF_AMOUNTS[sign], type, at, left, right)


def lists(ruleset: Ruleset, sign: str, left: ir.Expr, right: ir.Expr, at: Position) -> ir.Expr:
    left = build.as_list(left)
    if right.type.item is None:
        raise build.mismatch(right, "a list", "put one item in brackets: `[item]`")
    type, (left, right) = build.unify(ruleset, [left, build.as_list(right)])
    if sign == "-":
        return build.op(Operation.WITHOUT, left.type, at, left, right)
    type = list_of(type.element, min(left.type.bound + right.type.bound, MAX_LIST))
    first, second = build.block(left), build.block(right)
    if first is not None and second is not None and len(first + second) <= MAX_LIST:
        type = replace(type, unique=len(set(first + second)) == len(first + second))
        return build.named(build.const(type, first + second, at), left, right)
    return build.op(Operation.JOIN, type, at, left, right)


def negation(leaf: Leaf, node: Syntax, hint: Type | None) -> ir.Expr:
    value = leaf.expect(node.parts[0], BOOL)
    build.known(value)
    return build.test(Operation.NOT, leaf.at(node), value)


def minus(leaf: Leaf, node: Syntax, hint: Type | None) -> ir.Expr:
    at = leaf.at(node)
    if hint is not None and (named := names.value_named(leaf.checker, leaf.source(node), hint, at)):
        return named
    value = leaf.expect(node.parts[0], INT)
    build.known(value)
    return build.op(Operation.NEGATE, INT, at, value)


def span(leaf: Leaf, node: Syntax, hint: Type | None) -> ir.Expr:
    low, high = (leaf.expect(part, INT) for part in node.parts)
    build.known(low, high)
    first, last = build.scalar(low), build.scalar(high)
    if first is not None and last is not None and 0 <= last - first < MAX_LIST:
        leaf.checker.range_numbers += last - first + 1
        if leaf.checker.range_numbers > MAX_RANGE_NUMBERS:
            message = f"the ranges in these rules hold more than {MAX_RANGE_NUMBERS:,} numbers in all"
            raise Mistake(leaf.at(node), "too-large", message, "use smaller ranges")
    return build.span(low, high, leaf.at(node))


def membership(leaf: Leaf, node: Syntax, hint: Type | None) -> ir.Expr:
    left, right = node.parts
    if names.is_value(leaf, left):
        whole = leaf.check(right)
        item = leaf.check(left, whole.type.item)
    else:
        item = leaf.check(left)
        whole = leaf.check(right, list_of(item.type, 0))
    found = contains(leaf.checker, whole, item, leaf.at(node))
    return build.test(Operation.NOT, leaf.at(node), found) if "not" in node.words else found


def contains(checker: Checker, whole: ir.Expr, item: ir.Expr, at: Position) -> ir.Expr:
    build.known(whole, item)
    ruleset, items = checker.ruleset, build.as_list(whole)
    if item.type.is_block or join(items.type.element, item.type) is None:
        raise build.mismatch(item, items.type.element.phrase)
    if item.type.sort == "component" and names_copies(ruleset, item):
        return _any_that(Operation.ALIKE, items, item, at)
    if not isinstance(items, ir.Const) and (item_names.is_name(checker, items) or item_names.is_name(checker, item)):
        return _any_that(Operation.MATCHES, items, item, at)
    if whole.type.sort == "zone":
        return build.look(Operation.IN_ZONE, BOOL, whole, item)
    values, value = build.block(items), build.scalar(item)
    if values is not None and item.type.sort == "component":
        named = set(values)
        copies = tuple(each.number for each in ruleset.kinds[item.type.name].items if each.original in named)
        values = (*values, *(number for number in copies if number not in named))
        items = build.const(replace(items.type, bound=len(values)), values, at)
    if values is not None and value is not None:
        return build.const(BOOL, int(value in values), at, items, item)
    return build.test(Operation.CONTAINS, at, items, item)


def _any_that(comparison: Operation, items: ir.Expr, item: ir.Expr, at: Position) -> ir.Expr:
    local = ir.Local("item", items.type.element)
    return build.test(
        Operation.ANY, at, build.each(local, items, build.test(comparison, at, build.var(local, at), item))
    )


def fallback(leaf: Leaf, node: Syntax, hint: Type | None) -> ir.Expr:
    type, (value, other) = build.unify(leaf.checker.ruleset, list(pair(leaf, node.parts[0], node.parts[1], hint)))
    if type.is_block:
        raise build.mismatch(value, "something that can be `none`", "write `if empty(a) then b else a`")
    type = replace(type, optional=other.type.optional)
    if isinstance(value, ir.Const):
        return (
            build.op(Operation.SAME, type, leaf.at(node), other) if value.value == NONE else replace(value, type=type)
        )
    return build.op(Operation.OTHERWISE, type, leaf.at(node), value, other)


def quantity(leaf: Leaf, node: Syntax, hint: Type | None) -> ir.Expr:
    count, resource = leaf.expect(node.parts[0], INT), leaf.expect(node.parts[1], RESOURCE)
    build.known(count, resource)
    return build.amount_of(leaf.checker.ruleset, count, resource, leaf.at(node))


def any_of(leaf: Leaf, node: Syntax, hint: Type | None) -> ir.Expr:
    count, kinds = leaf.expect(node.parts[0], INT), leaf.expect(node.parts[1], list_of(RESOURCE, 0))
    build.known(count, kinds)
    n, k = build.scalar(count), min(kinds.type.bound, len(leaf.checker.ruleset.resources))
    ways = DEFAULT_WAYS if n is None or n > MAX_WAYS else comb(max(n, 0) + max(k, 1) - 1, max(n, 0))
    return build.op(
        Operation.AMOUNT_ANY, replace(AMOUNT, bound=max(2, min(ways, MAX_WAYS))), leaf.at(node), count, kinds
    )
