"""What showing a value teaches of a card: `reveal top(deck).colour` rules out every item of another colour.

The value is rewritten as a formula of the card alone, which the compiled rules then try on every item of its kind.
"""

from __future__ import annotations

from collections.abc import Callable

from tablerules.language import build, ir
from tablerules.language.checked_rules import CheckedRules
from tablerules.language.limits import MAX_TOLD_COMPONENTS, MAX_TOLD_ITEMS
from tablerules.language.operations import Operation, Trait
from tablerules.language.types import list_of, with_article
from tablerules.source.diagnostics import Report
from tablerules.source.immutable import replace

TOLD_BITS = 31  # marks to a word
_MAY_FAIL = (Operation.PRESENT, Operation.ITEM, Operation.SEAT, Operation.DIVIDE, Operation.REMAINDER)
_OF_THE_STATE = (Operation.OWNER, Operation.HOLDER, Operation.IN_ZONE, Operation.ZONE_OF)


def lesson(shown: ir.Expr, is_open: Callable[[ir.Expr], bool]) -> ir.Each | None:
    """The value as a formula for each of some cards, if it hangs on nothing else that `is_open` denies."""
    while isinstance(shown, ir.Counted):
        shown = shown.value
    if isinstance(shown, ir.Each):
        if shown.where or shown.flat or not shown.value or shown.local.type.sort != "component":
            return None
        return shown if not shown.local.type.optional and is_printed(shown.value, shown.local, is_open) else None
    cards = _cards_in(shown, is_open)
    if not cards or shown.type.is_block or not all(_same(card, cards[0]) for card in cards):
        return None
    at, local = shown.position, ir.Local("card", cards[0].type)
    value = _with(shown, cards, build.var(local, at))
    if cards[0].type.optional or not is_printed(value, local, is_open):
        return None
    source = build.op(Operation.LIST, list_of(local.type, 1), at, cards[0])
    return ir.Each(list_of(value.type, 1), at, shown.secrecy, local, source, None, value)


def is_printed(value: ir.Expr, card: ir.Local, is_open: Callable[[ir.Expr], bool]) -> bool:
    """Whether it hangs only on what is printed on the card and on open values, and can be worked out for any card."""
    if not _mentions(value, card):
        return is_open(value)
    if isinstance(value, ir.Apply):
        given = zip(value.function.params, value.args, strict=True)
        params = [param for param, arg in given if _mentions(arg, card)]
        if not all(is_printed(value.function.body, param, lambda part: not part.secrecy) for param in params):
            return False
    elif isinstance(value, ir.Op):
        by_a_constant = value.operation in _MAY_FAIL[-2:] and build.scalar(value.args[1])
        by_item = value.operation.has(Trait.WRAPS) or value.operation in (Operation.ALIKE, Operation.MATCHES)
        by_item |= any(isinstance(arg, ir.Const) for arg in value.args)
        tells_copies_apart = not by_item and any(arg.type.sort == "component" for arg in value.args)
        may_fail = value.operation in _MAY_FAIL and not by_a_constant
        if tells_copies_apart or may_fail or value.operation in _OF_THE_STATE:
            return False
    elif isinstance(value, ir.Read):  # `count(piles[card.colour])` is open; a card's own state is not
        if value.store.is_hidden or value.store.on_component:
            return False
    elif not isinstance(value, ir.Var | ir.Switch | ir.Counted):
        return False
    return all(is_printed(child, card, is_open) for child in ir.children(value))


def make_room(checked: CheckedRules, report: Report) -> None:
    """Notes the kinds that can be known in part. Of one that is too large, nothing is kept."""
    ruleset, found = checked.ruleset, checked.findings.lessons
    for step, each in list(found.items()):
        kind = ruleset.kinds[each.local.type.name]
        if len(kind.different) > MAX_TOLD_ITEMS or len(ruleset.items) > MAX_TOLD_COMPONENTS:
            del found[step]
            message = f"views and bots won't keep what this tells of {with_article(kind.name)}"
            help = f"have at most {MAX_TOLD_ITEMS} different ones, and {MAX_TOLD_COMPONENTS:,} components in all"
            report.warning(step.position, "too-large", message, help)
        elif kind.name not in ruleset.told_kinds:
            ruleset.told_kinds.append(kind.name)
            ruleset.told_words = max(ruleset.told_words, -(-len(kind.different) // TOLD_BITS))


def _mentions(value: ir.Expr, card: ir.Local) -> bool:
    return value.local is card if isinstance(value, ir.Var) else any(_mentions(one, card) for one in ir.children(value))


def _cards_in(value: ir.Expr, is_open: Callable[[ir.Expr], bool]) -> list[ir.Expr]:
    if value.type.sort == "component" and not is_open(value):
        return [value]
    inside = value.args if isinstance(value, ir.Op | ir.Apply) else []
    return [card for part in inside for card in _cards_in(part, is_open)]


def _same(left: ir.Expr, right: ir.Expr) -> bool:
    if isinstance(left, ir.Const) and isinstance(right, ir.Const):
        return left.value == right.value
    names, parts = ("__class__", "operation", "local", "store", "function"), (ir.children(left), ir.children(right))
    alike = all(getattr(left, name, None) == getattr(right, name, None) for name in names)
    return alike and len(parts[0]) == len(parts[1]) and all(map(_same, *parts))


def _with(value: ir.Expr, cards: list[ir.Expr], card: ir.Expr) -> ir.Expr:
    if value in cards:
        return card
    if isinstance(value, ir.Op | ir.Apply) and not ir.has(value, Trait.WRAPS):
        return replace(value, args=[_with(arg, cards, card) for arg in value.args])
    return value
