"""Warns of amounts that would be less than nothing.

An amount never goes below 0, so `-1 * gold` is nothing and `2 gold - 1 wood` is 2 gold. That is right for a discount
on a price, but not for a designer who means to take something away. What can't be seen here is counted in play, under
the kind NEGATIVE, and `playtest` reports it.
"""

from __future__ import annotations

from tablerules.language import build, ir, screens
from tablerules.language.check.context import Checker
from tablerules.language.model import NEGATIVE
from tablerules.language.operations import Operation
from tablerules.language.syntax import Syntax
from tablerules.source.tree import Position


def check_product(checker: Checker, node: Syntax, left: ir.Expr, right: ir.Expr, at: Position) -> None:
    """A field of `this` may well be tested before it is used, so that is left to `playtest`."""
    count, written = (right, node.parts[1]) if build.is_amount(left.type) else (left, node.parts[0])
    if (times := build.scalar(count)) is not None and times < 0 and _is_of_settings(checker, written):
        message = f"this is {times} times an amount, which is nothing"
        checker.report.warning(at, "negative-amount", message, "take some away with `lose` or `pay`")


def check_difference(checker: Checker, node: Syntax, left: ir.Expr, right: ir.Expr, at: Position) -> None:
    """Only where both sides name their resources: `card.price - 1 wood` is a discount, which may not apply."""
    ruleset = checker.ruleset
    if not (_names_its_resources(checker, node.parts[0]) and _names_its_resources(checker, node.parts[1])):
        return
    present = screens.resources_in(ruleset, left)
    dropped = [resource for resource in screens.resources_in(ruleset, right) if resource not in present]
    if left.type.sort == right.type.sort == "amount" and (has := build.block(left)) and (less := build.block(right)):
        is_plain = all(_is_of_settings(checker, part) for part in node.parts)
        dropped = [each for each, a, b in zip(ruleset.resources, has, less, strict=True) if b > a and is_plain]
    if dropped:
        message = f"this takes off more {dropped[0].plural} than the amount has, and the rest is dropped"
        help = f"an amount can't be negative: take the {dropped[0].plural} with `pay` or `lose`, in a step of its own"
        checker.report.warning(at, "negative-amount", message, help)


def watch_gain(amount: ir.Expr) -> list[ir.Step]:
    """For `gain reward - 1 wood`: steps that count the times when the reward has no wood to take off."""
    at = amount.position
    match amount:
        case ir.Op(operation=Operation.AMOUNT_MINUS, args=[whole, ir.Const() as less]):
            if whole.type.bound == 1 and not whole.secrecy:
                return [ir.If(at, build.test(Operation.COVERS, at, whole, less), [], [ir.Mark(at, NEGATIVE, "")])]
    return []


def _names_its_resources(checker: Checker, node: Syntax) -> bool:
    if node.kind == "name":
        return any(value.type.name == "Resource" for value in checker.values.get(node.text, ()))
    if node.kind == "quantity" or node.words == ("*",):
        return any(_names_its_resources(checker, part) for part in node.parts)
    is_sum = node.kind == "group" or node.words in (("+",), ("-",))
    return is_sum and all(_names_its_resources(checker, part) for part in node.parts)


def _is_of_settings(checker: Checker, node: Syntax) -> bool:
    """Whether it is written with nothing but numbers, settings and resources."""
    if node.kind == "name":
        return node.text in checker.constants or _names_its_resources(checker, node)
    return all(_is_of_settings(checker, part) for part in node.parts)
