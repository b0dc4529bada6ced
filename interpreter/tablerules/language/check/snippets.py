"""The expressions and steps of scenarios, which are checked and compiled along with the rules."""

from __future__ import annotations

import hashlib
from collections.abc import Callable

from tablerules.language import build, ir
from tablerules.language.check import expressions, flow, statements
from tablerules.language.check.boards import growing
from tablerules.language.check.context import Checker, Scope, new_me
from tablerules.language.checked_rules import Snippet
from tablerules.language.mistakes import Mistake
from tablerules.language.operations import Mutation, Operation
from tablerules.language.syntax import parse
from tablerules.language.types import INT, list_of
from tablerules.source.immutable import replace
from tablerules.source.tree import Node, Scalar


class Snippets:
    """Collects the pieces. Each method gives the handle by which a PositionEditor knows its piece."""

    def __init__(self) -> None:
        self._pieces: list[Callable[[Checker], Snippet]] = []
        self._hash = hashlib.sha256()

    @property
    def digest(self) -> str:
        """A hash of the pieces and their positions."""
        return self._hash.hexdigest()

    def expression(self, node: Scalar) -> int:
        return self._add(lambda checker: _expression(checker, node), "expression", node)

    def expected(self, expression: int, node: Node) -> int:
        """A value of the same type as an earlier expression."""
        return self._add(
            lambda checker: _expected(checker, checker.checked.snippets[expression], node), expression, node
        )

    def assignment(self, place: Scalar, value: Node) -> int:
        return self._add(lambda checker: _assignment(checker, place, value), place, value)

    def steps(self, node: Node) -> int:
        return self._add(lambda checker: _steps(checker, node), "steps", node)

    def _add(self, piece: Callable[[Checker], Snippet], *written: object) -> int:
        self._hash.update(repr(written).encode("utf-8", "surrogatepass"))
        self._pieces.append(piece)
        return len(self._pieces) - 1

    def check(self, checker: Checker) -> None:
        for piece in self._pieces:
            snippet = Snippet()
            with checker.recovering():
                snippet = piece(checker)
            checker.checked.snippets.append(snippet)


def _expression(checker: Checker, node: Scalar) -> Snippet:
    me = new_me(node.position)
    value = expressions.expression(checker, node, Scope(me))
    snippet = Snippet(ir.Function([me.local], build.as_list(value) if value.type.sort == "zone" else value))
    if isinstance(value, ir.Read) and value.store.is_secret:
        snippet.place = ir.Function([me.local], ir.Op(INT, node.position, value.secrecy, Operation.ADDRESS, [value]))
    return snippet


def _expected(checker: Checker, actual: Snippet, node: Node) -> Snippet:
    me = new_me(node.position)
    type = actual.value.body.type if actual.value else build.unknown(node.position).type
    type = replace(type, item=type.element.maybe) if type.sort == "list" else type if type.is_block else type.maybe
    value = expressions.expression(checker, node, Scope(me), type)
    if type.sort == "list" and value.type.same_sort(type.element):
        value = expressions.make_list(checker, [value], node.position)
    return Snippet(ir.Function([me.local], build.convert(checker.ruleset, value, type)))


def _assignment(checker: Checker, place: Scalar, node: Node) -> Snippet:
    me, at = new_me(place.position), place.position
    leaf, syntax = expressions.Leaf(checker, place, Scope(me)), parse(place, "expression")
    target = leaf.check(syntax)
    build.known(target)
    zone, spot = growing.destination(target)
    if spot is not None:
        item = expressions.expression(checker, node, Scope(me), target.type)
        return _entry(checker, me, [growing.lay_a_copy(checker, item, zone, spot, at)])
    if target.type.sort == "zone" and target.type.name:
        help = f"give each place its component: `{place.text}[r0c1]: ...`"
        raise Mistake(at, "wrong-type", "each component on this board has a place of its own", help)
    if target.type.sort == "zone":
        cards = _expected(checker, Snippet(ir.Function([], build.as_list(target))), node).value
        assert cards is not None
        cards.body = build.convert(checker.ruleset, cards.body, list_of(target.type.element, 0))
        return Snippet(cards, ir.Function([me.local], build.present(target)))
    whole = target.args[0] if isinstance(target, ir.Op) and target.operation is Operation.PART else target
    if not (isinstance(whole, ir.Read) and whole.store.internal):
        target = statements.changeable(leaf, target, syntax)
    steps = [statements.assign(checker, target, expressions.expression(checker, node, Scope(me), target.type), at)]
    if isinstance(whole, ir.Read) and whole.store is checker.holdings:
        back, out = (ir.Effect(at, Mutation.ADJUST_SUPPLY, [whole, build.number(sign, at)]) for sign in (1, -1))
        steps = [back, *steps, out]
    return _entry(checker, me, steps)


def _steps(checker: Checker, node: Node) -> Snippet:
    me, at = new_me(node.position), node.position
    turn = ir.Turn(at, flow.stoppable(checker, node, Scope(me), at))
    return _entry(checker, me, [ir.Set(at, build.read(checker.active, at), me), ir.Attempt(at, [turn])])


def _entry(checker: Checker, me: ir.Var, steps: list[ir.Step]) -> Snippet:
    at, entry = me.position, ir.Label(me.position, used=True)
    own = ir.Group(at, [ir.Let(at, me.local, build.op(Operation.SCENARIO_SEAT, me.type, at)), *steps])
    checker.checked.flow += [entry, own, ir.Jump(at, "halt")]
    return Snippet(entry=entry)
