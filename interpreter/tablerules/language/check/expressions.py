"""Checks an expression: resolves its names, works out its type, and gives its form in the core.

The syntax tree is walked from the top, with one handler for each kind of node. Types are worked out from the bottom up,
but the type that a place wants is passed down as a hint. That is how `red` can mean a Colour in one place and a Team in
another.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from tablerules.language import build, ir
from tablerules.language.check import functions, icons, names, operators, queries
from tablerules.language.check.context import Checker, Scope
from tablerules.language.limits import MAX_INT
from tablerules.language.mistakes import AlreadyReported, Mistake
from tablerules.language.operations import Operation
from tablerules.language.syntax import NAME, Syntax, parse
from tablerules.language.types import BOOL, NOTHING, UNKNOWN, Type, list_of
from tablerules.source.tree import Mapping, Node, Position, Scalar, Sequence

_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")


@dataclass
class Leaf:
    """One scalar being checked, in one scope."""

    checker: Checker
    scalar: Scalar
    scope: Scope
    # In a text: the components named so far whose being known decides who may read it. Otherwise None.
    mentions: list[ir.Expr] | None = None
    is_step: bool = False

    def __post_init__(self) -> None:
        if self.checker.observer:
            self.checker.observer.leaf(self)

    def at(self, node: Syntax) -> Position:
        return self.scalar.at(node.start, node.end - node.start)

    def source(self, node: Syntax) -> str:
        return " ".join(self.scalar.text[node.start : node.end].split())

    def within(self, scope: Scope) -> Leaf:
        return Leaf(self.checker, self.scalar, scope, self.mentions)

    def check(self, node: Syntax, hint: Type | None = None) -> ir.Expr:
        """Never raises: a mistake is reported and gives a value of unknown type. `hint` settles what a name means."""
        try:
            value = _handlers()[node.kind](self, node, hint)
            if self.checker.observer:
                self.checker.observer.value(self, node, value)
            return value
        except Mistake as mistake:
            self.checker.report.add(mistake.diagnostic)
        except AlreadyReported:
            pass
        return build.unknown(self.at(node))

    def expect(self, node: Syntax, wanted: Type) -> ir.Expr:
        return self.convert(self.check(node, wanted), wanted)

    def convert(self, value: ir.Expr, wanted: Type) -> ir.Expr:
        return converted(self.checker, value, wanted)

    def listed(self, node: Syntax, hint: Type | None = None) -> ir.Expr:
        with self.checker.recovering():
            return build.as_list(self.check(node, hint))
        return build.unknown(self.at(node))


def converted(checker: Checker, value: ir.Expr, wanted: Type) -> ir.Expr:
    with checker.recovering():
        return build.convert(checker.ruleset, value, wanted)
    return build.unknown(value.position)


def expression(checker: Checker, node: Node, scope: Scope, hint: Type | None = None) -> ir.Expr:
    """Checks a leaf, or a YAML list of leaves. Never raises."""
    with checker.recovering():
        if isinstance(node, Scalar):
            if hint is not None and (literal := names.literal(checker, node, hint, scope)):
                return literal
            if node.text in checker.items_by_name and not NAME.fullmatch(node.text) and not node.text.isdigit():
                whole = Syntax("quoted", 0, len(node.text), text=node.text)  # YAML has taken its quotes off
                return Leaf(checker, node, scope).check(whole, hint)
            return Leaf(checker, node, scope).check(parse(node, "expression"), hint)
        if isinstance(node, Sequence):
            items = [expression(checker, item, scope, hint and hint.item) for item in node.items]
            return make_list(checker, items, node.position)
        if isinstance(node, Mapping):
            help = "write it on one line, such as `2 gold + 1 wood`; quote it if it holds `: `"
            raise Mistake(node.position, "syntax", "an expression is needed here, not keys and values", help)
    return build.unknown(node.position)


def typed(checker: Checker, node: Node, scope: Scope, wanted: Type) -> ir.Expr:
    return converted(checker, expression(checker, node, scope, wanted), wanted)


def as_list(checker: Checker, value: ir.Expr) -> ir.Expr:
    with checker.recovering():
        return build.as_list(value)
    return build.unknown(value.position)


def condition(checker: Checker, node: Node, scope: Scope) -> ir.Expr:
    """One condition, or a list of them that must all hold."""
    items = node.items if isinstance(node, Sequence) else [node]
    return build.all_of([typed(checker, item, scope, BOOL) for item in items], node.position)


def constant(checker: Checker, node: Node, wanted: Type) -> int | None:
    """The value of an expression that may use only settings, or None after an error."""
    value = typed(checker, node, Scope(folding=True), wanted)
    if value.type == UNKNOWN:
        return None
    if build.scalar(value) is None:
        checker.report.error(
            node.position, "not-constant", "this must be known before play", "use numbers and settings"
        )
    return build.scalar(value)


def part_of(whole: Scalar, start: int, end: int) -> Scalar:
    """A stretch of a scalar, as a scalar that still knows its place."""
    breaks = tuple((offset - start, line, column) for offset, line, column in whole.breaks if offset > start)
    return Scalar(whole.text[start:end], whole.at(start, end - start), breaks)


def template(checker: Checker, node: Node | None, scope: Scope, *, with_icons: bool = False) -> ir.Template:
    """A text with `{expressions}` in it. Doubled braces stand for themselves, and so does the name of an icon."""
    if not isinstance(node, Scalar):
        return []
    pieces: ir.Template = []
    done = 0
    for found in _PLACEHOLDER.finditer(node.text):
        pieces.append(node.text[done : found.start()])
        done = found.end()
        with checker.recovering():
            if with_icons and icons.is_symbol(checker, (found[1] or "").strip(), scope):
                pieces.append(f"{{{found[1].strip()}}}")
            elif with_icons and found[1] is not None:
                with icons.offering_a_symbol(checker, found[1]):
                    pieces.append(_placeholder(checker, part_of(node, *found.span(1)), scope))
            elif found[1] is not None:
                pieces.append(_placeholder(checker, part_of(node, *found.span(1)), scope))
            elif len(found[0]) == 2:
                pieces.append(found[0][0])
            else:
                help = f"write `{found[0] * 2}` for the brace itself"
                raise Mistake(node.at(found.start()), "syntax", "this brace has no partner", help)
    return [piece for piece in (*pieces, node.text[done:].rstrip()) if piece != ""]


def _placeholder(checker: Checker, scalar: Scalar, scope: Scope) -> ir.Expr:
    mentions: list[ir.Expr] = []
    value = Leaf(checker, scalar, scope, mentions).check(parse(scalar, "expression"))
    return ir.Op(value.type, value.position, value.secrecy, Operation.ABOUT, [value, *mentions]) if mentions else value


def make_list(checker: Checker, items: list[ir.Expr], at: Position) -> ir.Expr:
    if not items:
        return build.const(list_of(NOTHING, 0, unique=True), (), at)
    type, items = build.unify(checker.ruleset, items)
    if type.is_block:
        help = "join lists with `+`; for a table of amounts, write a definition with `by` and `table`"
        raise Mistake(items[0].position, "wrong-type", f"a list can't hold {type.phrase}", help)
    values = tuple(value for item in items if (value := build.scalar(item)) is not None)
    if len(values) == len(items):
        return build.named(build.const(list_of(type, len(values), len(set(values)) == len(values)), values, at), *items)
    return build.op(Operation.LIST, list_of(type, len(items), len(items) == 1), at, *items)


def _number(leaf: Leaf, node: Syntax, hint: Type | None) -> ir.Expr:
    if hint is not None and hint.sort in ("component", "enum"):
        named = names.value_named(leaf.checker, node.text, hint, leaf.at(node))
        if named is not None:
            return named
    if int(node.text) > MAX_INT:
        raise Mistake(leaf.at(node), "too-large", "this number is too large", f"the largest is {MAX_INT}")
    return build.number(int(node.text), leaf.at(node))


def _list(leaf: Leaf, node: Syntax, hint: Type | None) -> ir.Expr:
    return make_list(leaf.checker, [leaf.check(part, hint and hint.item) for part in node.parts], leaf.at(node))


def _conditional(leaf: Leaf, node: Syntax, hint: Type | None) -> ir.Expr:
    test = leaf.expect(node.parts[0], BOOL)
    then, otherwise = operators.pair(leaf, node.parts[1], node.parts[2], hint)
    build.known(test)
    return build.either(leaf.checker.ruleset, test, then, otherwise, leaf.at(node))


Handler = Callable[[Leaf, Syntax, Type | None], ir.Expr]
_HANDLERS: dict[str, Handler] = {}


def _handlers() -> dict[str, Handler]:
    """Filled on first use, because these modules and this one import each other."""
    if not _HANDLERS:
        _HANDLERS.update(
            number=_number,
            list=_list,
            conditional=_conditional,
            group=lambda leaf, node, hint: leaf.check(node.parts[0], hint),
            name=names.name,
            quoted=names.quoted,
            member=names.member,
            index=names.index,
            call=functions.call,
            any=functions.any_,
            query=queries.query,
            binary=operators.binary,
            negation=operators.negation,
            minus=operators.minus,
            membership=operators.membership,
            span=operators.span,
            fallback=operators.fallback,
            quantity=operators.quantity,
            any_of=operators.any_of,
        )
    return _HANDLERS
