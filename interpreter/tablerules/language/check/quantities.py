"""How many there are of a resource or an item, which may depend on the number of players.

The game is laid out for the greatest quantity. Its preparation then lowers each supply, and takes away the copies that
a game for this many players leaves in the box.
"""

from __future__ import annotations

from tablerules.language import build, ir
from tablerules.language.by_players import evaluate, player_count, player_counts
from tablerules.language.check import audiences, expressions, nodes
from tablerules.language.check.context import Checker, Scope, new_me
from tablerules.language.model import Resource
from tablerules.language.operations import Mutation, Operation
from tablerules.language.types import INT, NONE, RESOURCE, UNKNOWN, Type, list_of
from tablerules.source.diagnostics import Diagnostic
from tablerules.source.tree import Node, Position

_MOST = 10**9


def by_players(checker: Checker, node: Node, type: Type) -> dict[int, int]:
    """The quantity for each number of players. Empty after an error."""
    value = expressions.typed(checker, node, Scope(folding=True), type)
    quantities: dict[int, int] = {}
    for players in player_counts(checker.ruleset) if value.type != UNKNOWN else ():
        quantity = value.value if isinstance(value, ir.Const) else evaluate(value, players, {})
        when = "" if isinstance(value, ir.Const) else f" with {_players(players)}"
        if not isinstance(quantity, int):
            message = f"this must be known before play{when if quantities else ''}"
            checker.report.error(node.position, "not-constant", message, "use numbers, settings and `count(players)`")
            return {}
        if quantity != NONE and not 0 <= quantity <= _MOST:
            code, help = "too-large" if quantity > 0 else "bad-value", f"write a number from 0 to {_MOST:,}"
            checker.report.error(node.position, code, f"this can't be {quantity}{when}", help)
            return {}
        quantities[players] = quantity
    return quantities


def supplies(checker: Checker, section: Node | None) -> None:
    for resource, (_, node) in zip(checker.ruleset.resources, nodes.pairs(section), strict=False):
        resource.screened = audiences.is_screened(checker, nodes.get(node, "seen_by"))
        if (limit := nodes.get(node, "supply")) is None:
            continue
        quantities = by_players(checker, limit, INT.maybe)
        different = {*quantities.values()}
        if NONE not in different and different:
            resource.supply, resource.supply_by_players = max(different), quantities if len(different) > 1 else {}
        elif len(different) > 1:
            message = "a supply can't be unlimited for only some numbers of players"
            checker.report.error(limit.position, "bad-value", message, "write a large number in place of `none`")


def prepare_resources(checker: Checker, section: Node | None) -> list[ir.Step]:
    """The steps that size each supply, and give each player their `start` from it."""
    ruleset, steps = checker.ruleset, list[ir.Step]()
    for number, (resource, (_, node)) in enumerate(zip(ruleset.resources, nodes.pairs(section), strict=False), 1):
        at = resource.position
        which = build.const(RESOURCE, number, at)
        if resource.supply_by_players:
            cases: dict[int, ir.Expr] = {key: build.number(n, at) for key, n in resource.supply_by_players.items()}
            players = player_count(checker.ruleset, at)
            heap = build.op(Operation.PART, INT, at, build.read(checker.supply, at), which)
            steps.append(ir.Set(at, heap, ir.Switch(INT, at, players.secrecy, players, cases)))
        if (start := nodes.get(node, "start")) is not None:
            me, at = new_me(at), start.position
            count = expressions.typed(checker, start, Scope(me), INT)
            _check_start(checker, resource, count, me.local, at)
            purses = build.read(checker.supply, at), build.read(checker.holdings, at, me)
            amount = build.amount_of(ruleset, count, which, at)
            gain = ir.Effect(at, Mutation.TRANSFER, [*purses, amount, build.truth(False, at)])
            steps.append(ir.For(at, me.local, build.players(ruleset, at), [gain]))
    return steps


def _check_start(checker: Checker, resource: Resource, count: ir.Expr, me: ir.Local, at: Position) -> None:
    """A game in which the last seats would start with less than the rules say is refused."""
    for players in player_counts(checker.ruleset):
        starts = [evaluate(count, players, {me: seat}) or 0 for seat in range(1, players + 1)]
        if min(starts) < 0:
            message = f"a player can't start with {min(starts)} {resource.plural}, and would have none"
            checker.report.warning(at, "negative-amount", message, "keep a debt in a variable of type `int`")
        needed = sum(max(start, 0) for start in starts)
        supply = resource.supply_by_players.get(players, resource.supply)
        if supply is not None and needed > supply:
            message = f"a game for {_players(players)} needs {needed} {resource.plural} to start, "
            message += f"but the supply has {supply}"
            help = "raise the `supply`, or lower the `start` or the number of players; "
            help += "if later seats are meant to get less, use `gain` in `setup`"
            checker.ruleset.refusals.setdefault(players, Diagnostic(at, "error", "short-start", message, help))
            checker.report.warning(at, "short-start", f"{message}, so it is refused", help)


def put_away_spare_copies(checker: Checker, at: Position) -> list[ir.Step]:
    steps: list[ir.Step] = []
    for kind in checker.ruleset.kinds.values():
        for players in sorted({players for item in kind.items for players in item.absent_with}):
            spare = tuple(item.number for item in kind.items if players in item.absent_with)
            copy = ir.Local("copy", Type("component", kind.name))
            copies = build.const(list_of(copy.type, len(spare), unique=True), spare, at)
            put_away = ir.For(at, copy, copies, [ir.Effect(at, Mutation.PUT_AWAY, [build.var(copy, at)])])
            is_for_so_many = build.test(
                Operation.EQUAL, at, player_count(checker.ruleset, at), build.number(players, at)
            )
            steps.append(ir.If(at, is_for_so_many, [put_away], []))
    return steps


def _players(count: int) -> str:
    return "1 player" if count == 1 else f"{count} players"
