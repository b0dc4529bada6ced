"""Rewrites phases, turns and rounds as one flat list of steps, with labels and jumps.

Each phase becomes a loop: its `when` and `while` tests, its content, its `until` test, and a jump back. `end PHASE` and
`restart PHASE` jump to labels in that loop. So the compiler and the kernel need not know how phases nest or repeat.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from tablerules.language import build, ir
from tablerules.language.check import abilities, expressions, names, nodes, passing, steps, together
from tablerules.language.check.context import Checker, Scope, TurnOrder, new_me
from tablerules.language.model import RECKONING, Phase
from tablerules.language.operations import Mutation, Operation
from tablerules.language.types import BOOL, INT, PLAYER, list_of
from tablerules.source.immutable import replace
from tablerules.source.tree import Mapping, Node, Position, Scalar

_REPEATS = ("while", "until", "repeat", "until_all")


def declare(checker: Checker, section: Node | None, depth: int = 0) -> None:
    """Numbers the phases, so that any rule can name one."""
    ruleset = checker.ruleset
    for key, node in nodes.pairs(section):
        if key.text in ("turn", "game"):
            checker.report.error(key.position, "bad-name", f"`end {key.text}` has its own meaning", "pick another name")
        taken = {key.text: checker.phases[key.text].position} if key.text in checker.phases else {}
        checker.declare(key.text, key.position, taken)
        text = nodes.text(nodes.get(node, "text")) or ruleset.words_for(key.text).capitalize()
        phase = checker.phases[key.text] = Phase(key.text, text, len(ruleset.phases) + 1, key.position, depth=depth)
        phase.repeats = any(nodes.get(node, key) is not None for key in _REPEATS)
        phase.is_round = depth == 0 and phase.repeats
        phase.is_titled = nodes.get(node, "text") is not None
        ruleset.phases.append(phase)
        checker.on_pass[key.text] = []
        if isinstance(action := nodes.get(node, "until_all"), Scalar):
            passing.declare(checker, phase, action)
        checker.jumps.update({(how, key.text): ir.Label(key.position) for how in ("end", "restart")})
        declare(checker, nodes.get(node, "phases"), depth + 1)
        phase.last = len(ruleset.phases)


def whole_game(checker: Checker, tree: Mapping) -> list[ir.Step]:
    at = tree.position
    result = [_own_steps(checker, tree.get("setup"), Scope(), (tree.get("setup") or tree).position)]
    if checker.for_scenarios:
        result.append(ir.Jump(at, "halt"))
    phases = list(_each_phase(checker, tree.get("phases"), True))
    passing.check_taken(checker)
    played = len(phases)
    while played and _only_reckons(phases[played - 1]):
        played -= 1
    if 0 < played < len(phases):
        label = checker.checked.phase_entries[RECKONING] = ir.Label(at, used=True)
        phases.insert(played, [label])
    return [*result, *chain(*phases), ir.Jump(at, "end_game")]


def _only_reckons(phase: list[ir.Step]) -> bool:
    """Whether it can be run at any time, to see what the game would come to: it asks nothing, and can't fail."""
    return not any(
        isinstance(step, ir.Decide | ir.Require) or (isinstance(step, ir.Effect) and step.mutation is Mutation.CAP_GAME)
        for step in ir.walk(phase, set())
    )


def _own_steps(checker: Checker, node: Node | None, scope: Scope, at: Position, look_ahead: bool = True) -> ir.Step:
    return ir.Attempt(at, stoppable(checker, node, scope, at), look_ahead)


def stoppable(checker: Checker, node: Node | None, scope: Scope, at: Position) -> list[ir.Step]:
    """Steps of the flow itself, which `stop` leaves."""
    exit = ir.Label(at)
    return [ir.Group(at, steps.body(checker, node, replace(scope, exit=exit))), exit]


def _goto(label: ir.Label) -> ir.Step:
    label.used = True
    return ir.Jump(label.position, "goto", label)


def _each_phase(checker: Checker, section: Node | None, look_ahead: bool) -> Iterator[list[ir.Step]]:
    for key, node in nodes.pairs(section):
        if isinstance(node, Mapping):
            own = nodes.text(node.get("look_ahead")).lower()
            yield _phase(checker, checker.phases[key.text], node, own == "true" if own else look_ahead)


def _phase(checker: Checker, phase: Phase, node: Mapping, look_ahead: bool) -> list[ir.Step]:
    at = phase.position
    entry, again, done = ir.Label(at, checker.for_scenarios), ir.Label(at), ir.Label(at)
    checker.checked.phase_entries[phase.name] = entry
    tests = {
        key: expressions.condition(checker, test, Scope())
        for key in ("when", "while", "until")
        if (test := node.get(key))
    }
    nobody = Scope().me_or_none(at)
    here = ir.Effect(at, Mutation.ENTER_PHASE, [build.number(phase.number, at)])
    ending = abilities.announce(checker, f"end of {phase.name}", nobody, [], at)
    back = ir.Effect(at, Mutation.BACK_IN_PHASE, here.args)  # so that `during` is right in this phase's own conditions
    starting_over: list[ir.Step] = []
    if ending:  # Once a pass, even if one of its triggers ends the phase.
        has_ended = build.read(checker.add_store("ended", BOOL, at), at)
        starting_over = [ir.Set(at, has_ended, build.truth(False, at))]
        once = [back, ir.Set(at, has_ended, build.truth(True, at)), ir.Attempt(at, ending, look_ahead)]
        ending = [ir.If(at, has_ended, [], once)]

    result: list[ir.Step] = [entry]
    if "when" in tests:
        result += [back, ir.If(at, tests["when"], [], [_goto(done)])]
    result += [*passing.on_entry(checker, phase), again]
    if "while" in tests:
        result += [back, ir.If(at, tests["while"], [], [_goto(done)])]
    result.append(checker.jumps["restart", phase.name])
    if checker.for_scenarios:
        result.append(
            ir.If(at, build.test(Operation.STOPS_AT, at, build.number(phase.number, at)), [ir.Jump(at, "halt")], [])
        )
    if phase.is_round:
        result += _next_round(checker, at)
    result += [here, *starting_over, ir.Mark(at, "phase", phase.name), ir.Group(at, checker.on_pass[phase.name])]
    if starting := abilities.announce(checker, f"start of {phase.name}", nobody, [], at):
        result.append(ir.Attempt(at, starting, look_ahead))
    result += _content(checker, phase, node, look_ahead) + ending
    if "until" in tests:
        result += [back, ir.If(at, tests["until"], [], [_goto(again)])]
    elif any(key in node.entries for key in _REPEATS):
        result.append(_goto(again))
    if ending:
        result.append(_goto(done))
    return [*result, checker.jumps["end", phase.name], *ending, done]


def _next_round(checker: Checker, at: Position) -> list[ir.Step]:
    now = build.read(checker.round, at)
    capped = build.test(Operation.AT_LEAST, at, now, build.number(checker.ruleset.round_cap, at))
    return [
        ir.If(at, capped, [ir.Effect(at, Mutation.CAP_GAME, []), ir.Jump(at, "end_game")], []),
        ir.Set(at, now, build.op(Operation.ADD, INT, at, now, build.number(1, at))),
    ]


def _content(checker: Checker, phase: Phase, node: Mapping, look_ahead: bool) -> list[ir.Step]:
    at = phase.position
    if "phases" in node.entries:
        return list(chain(*_each_phase(checker, node.get("phases"), look_ahead)))
    if "together" in node.entries:
        return _together(checker, phase, node, look_ahead)
    me = new_me(at)
    if (order := node.get("turns")) is not None:
        seats = expressions.typed(checker, order, Scope(), list_of(PLAYER, 0))
        turn = _turn(checker, phase, node, me, look_ahead)
        if isinstance(order, Scalar) and "skip_if" not in node.entries:
            tests_first = any(nodes.get(first, "if") for first in nodes.one_or_many(node.get("do"))[:1])
            checker.turn_orders.append(TurnOrder(order, seats, me.local, turn, tests_first))
        if phase not in checker.passing:
            return _each_seat(checker, me, seats, turn)

        def test() -> list[ir.Step]:
            return passing.after_turn(checker, phase, expressions.typed(checker, order, Scope(), list_of(PLAYER, 0)))

        return _each_seat(checker, me, seats, turn + test()) + test()  # The second is for a pass without a turn.
    if "each_player" in node.entries:
        own = _own_steps(checker, node.get("each_player"), Scope(me), at, look_ahead)
        return _each_seat(checker, me, build.players(checker.ruleset, at), [own])
    return [_own_steps(checker, node.get("do"), Scope(), at, look_ahead)]


def _each_seat(checker: Checker, me: ir.Var, seats: ir.Expr, each: list[ir.Step]) -> list[ir.Step]:
    at, active = me.position, build.read(checker.active, me.position)
    each = [ir.Set(at, active, me), *each]
    if checker.for_scenarios:
        each = [ir.If(at, build.test(Operation.STARTS_LATER, at, me), [], each)]
    return [ir.For(at, me.local, seats, each), ir.Set(at, active, Scope().me_or_none(at))]


def _turn(checker: Checker, phase: Phase, node: Mapping, me: ir.Var, look_ahead: bool) -> list[ir.Step]:
    at = phase.position
    own = ir.Turn(at, stoppable(checker, node.get("do"), Scope(me), at))
    turn: list[ir.Step] = [ir.Group(at, checker.on_pass["turn"]), ir.Attempt(at, [own], look_ahead)]
    turn = passing.on_turn(checker, phase, me, skipped=False) + turn
    if (skip := node.get("skip_if")) is not None:
        skipped = passing.on_turn(checker, phase, me, skipped=True)
        return [ir.If(at, expressions.condition(checker, skip, Scope(me)), skipped, turn)]
    return turn


def _together(checker: Checker, phase: Phase, node: Mapping, look_ahead: bool) -> list[ir.Step]:
    """The players take their secret steps one after another; what each has named is kept for their `then`."""
    at = phase.position
    me, later = new_me(at), new_me(at)
    secret, scope = steps.open_body(checker, node.get("together"), Scope(me, secret=True, exit=ir.Label(at)))
    checker.secret_blocks.append(list(secret))
    changed = together.check(checker, secret)
    for store in changed:
        checker.checked.set_aside.setdefault(store, []).append(phase)
    in_view = build.truth(any(store.is_zone or store.seen_by not in ("owner", "nobody") for store in changed), at)
    recalled: list[ir.Step] = []
    afterwards = Scope(later, broken=scope.broken)
    for name, value in scope.names.items():
        var = names.local_behind(value)
        if var is None or var.local.type.sort == "unknown":
            afterwards = afterwards.bind(name, value)
            continue
        if var.local.type.sort == "zone":
            help = "choose an enum value, and keep one zone `per` value"
            checker.report.error(at, "wrong-type", f"`together` can't pass the zone `{name}` on to `then`", help)
        store = checker.add_store(name, var.local.type, at, per_player=True)
        var = replace(var, secrecy=max(var.secrecy, var.local.secrecy))
        store.seen_by = ("everyone", "owner", "nobody")[var.secrecy]
        secret.append(ir.Set(at, build.read(store, at, me), build.var(var.local, at)))
        local = ir.Local(name, store.type, var.secrecy, kept=True, by_place=var.local.by_place)
        local.by_name = var.local.by_name
        recalled.append(ir.Let(at, local, build.read(store, at, later)))
        afterwards = afterwards.with_local(local, at)
    active = build.read(checker.active, at)
    one_seat = [
        ir.Let(at, me.local, build.op(Operation.NEXT_CHOOSER, PLAYER, at)),
        ir.Set(at, active, me),
        ir.Attempt(at, secret, look_ahead),
        *([ir.Effect(at, Mutation.SWAP_OWN, [me])] if changed else []),
        ir.Effect(at, Mutation.HAS_CHOSEN, [me]),
    ]
    then = ir.Attempt(at, recalled + stoppable(checker, node.get("then"), afterwards, at), look_ahead)
    return [
        ir.Effect(at, Mutation.ALL_CHOOSE, []),
        *([ir.Effect(at, Mutation.SET_ASIDE, [in_view])] if changed else []),
        ir.While(at, build.test(Operation.SOME_CHOOSING, at), one_seat),
        *([ir.Effect(at, Mutation.BRING_BACK, [])] if changed else []),
        *_each_seat(checker, later, build.players(checker.ruleset, at), [then]),
    ]
