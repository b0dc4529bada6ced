"""Warns of steps that can fail where the look-ahead can no longer test them, so that a game could be left stuck.

The look-ahead stops at chance, at what its player can't see (stops.py), and at another player's decision. This pass is
an abstract interpretation that follows every path of a turn on from such a stop, and warns at each `require` or `pay`.
A step is let off if an `otherwise` would catch its failure, if it belongs to an option that the player can do without,
if it is tested early (early_tests.py), or if a condition since the stop has tested all that it depends on.
"""

from __future__ import annotations

from collections import defaultdict
from typing import Literal

from tablerules.language import build, ir
from tablerules.language.check import names
from tablerules.language.check.context import Checker
from tablerules.language.check.decisions import TOO_FEW
from tablerules.language.early_tests import EarlyTests
from tablerules.language.model import Store
from tablerules.language.operations import Mutation
from tablerules.language.reads import Reads, Variable, operands, tests_of
from tablerules.language.stops import Stops, is_me
from tablerules.language.types import Aspect, Secrecy
from tablerules.source.immutable import immutable, replace
from tablerules.source.tree import Position

_CHANCE = "the chance step"
_SECRET = "the secret"
_MOST_VISITS = 12  # to one procedure, each by a path of a different kind


@immutable()
class _Stop:
    cause: str
    position: Position


_ANY_STOP = _Stop("", Position(""))  # To a procedure, one stop is like another.


@immutable()
class _Path:
    """What may have happened in the turn so far."""

    stop: _Stop | None = None
    tested: frozenset[Variable] = frozenset()  # what the conditions since the stop have read
    asked: Literal["nobody", "me", "another"] = "nobody"  # who made the last decision
    caught: bool = False  # an `otherwise` would take over
    laid: bool = False  # something has been laid face down
    picked: frozenset[ir.Local] | None = None  # if a decision has come since then: what the last one picked

    def stopped(self, cause: str, position: Position) -> _Path:
        """Reading one more secret changes nothing, so the tests made so far still hold."""
        return replace(self, stop=_Stop(cause, position), tested=self.tested if cause == _SECRET else frozenset())

    def or_any(self, ends: list[_Path]) -> _Path:
        """Where branches meet again: the worst of this path and of the ways that it went on."""
        if all(end is self for end in ends):
            return self
        asked = next((end.asked for end in ends if end.asked != self.asked), self.asked)
        stop = next((end.stop for end in ends if end.stop and end.stop != self.stop), None)
        picked = next((end.picked for end in ends if end.picked not in (None, self.picked)), self.picked)
        path = replace(self, asked=asked, laid=any(end.laid for end in (self, *ends)), picked=picked)
        return path.stopped(stop.cause, stop.position) if stop else path


class LateFailures:
    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        self._reads = Reads()
        self._visits: dict[tuple[ir.Procedure, bool], dict[_Path, _Path]] = defaultdict(dict)
        self._lets: dict[ir.Local, set[Variable]] = {}  # what each was worked out from
        self._passes: dict[tuple[ir.Step, _Path], _Path] = {}
        self._secrets = Stops(checker.checked)
        self._early = EarlyTests(checker.checked.flow, self._reads).before
        self._tested_early: dict[ir.Step, _Stop | None] = {}  # for each test that is made early, the stop before that
        self._warned: set[Position] = set()

    def check(self) -> None:
        for attempt in ir.walk(self._checker.checked.flow):
            if isinstance(attempt, ir.Attempt):
                self._follow(attempt.steps, _Path())

    def _follow(self, steps: list[ir.Step], path: _Path) -> _Path:
        for index, step in enumerate(steps):
            if isinstance(step, ir.Jump) and step.how not in ("return", "goto"):
                return _Path()
            if isinstance(step, ir.Let) and step.local.name == "me":
                return self._as_another(steps[index + 1 :], path)
            if isinstance(step, ir.Mark):
                continue
            if step in self._early:
                self._tested_early.update(dict.fromkeys(self._early[step], path.stop))
            self._secrets.met(step)
            cause = self._stops(step, path)
            if cause == _CHANCE or (cause and path.asked != "nobody"):
                path = path.stopped(cause, step.position)
            elif isinstance(step, ir.Require) and step in self._tested_early:
                self._require(step, replace(path, stop=self._tested_early[step]))
                continue
            path = self._step(step, path)
        return path

    def _as_another(self, steps: list[ir.Step], path: _Path) -> _Path:
        end = self._follow(steps, path if path.asked == "nobody" else replace(path, asked="another"))
        return replace(end, asked=path.asked if end.asked != "me" and end.stop == path.stop else "another")

    def _stops(self, step: ir.Step, path: _Path) -> str:
        """Why a look-ahead may go no further than this very step, if it may not."""
        match step:
            case ir.Roll() | ir.Effect(mutation=Mutation.SHUFFLE):
                return _CHANCE
            case ir.Effect(mutation=Mutation.DRAW, args=[_, source, _, at_random]):
                refills = isinstance(source, ir.Read) and source.store.refill_from
                if refills or source.type.sight[Aspect.CONTENTS] == Secrecy.HIDDEN or build.scalar(at_random):
                    return _CHANCE
            case ir.Effect(mutation=Mutation.MOVE, args=[what, _, _]) if self._may_lie_unseen(what, path):
                return _SECRET
        is_trigger = isinstance(step, ir.If) and any(isinstance(one, ir.Call) and one.for_anyone for one in step.then)
        return _SECRET if self._secrets.reads_secret(step, is_trigger or path.asked == "another") else ""

    def _may_lie_unseen(self, what: ir.Expr, path: _Path) -> bool:
        """A component that a name or a variable gives may lie anywhere; so may one that was picked a while ago."""
        if self._secrets.may_lie_anywhere(what):
            return True
        is_stale = path.picked is not None and not self._inputs([what]) <= path.picked
        return is_stale and names.local_behind(what) is not None

    def _step(self, step: ir.Step, path: _Path) -> _Path:
        match step:
            case ir.Let():
                self._lets[step.local] = self._inputs([step.value])
            case ir.Effect(mutation=Mutation.MOVE) if step.args[1].type.sight[Aspect.CONTENTS] == Secrecy.HIDDEN:
                return replace(path, laid=True)
            case ir.Require():
                self._require(step, path)
            case ir.If():
                inside = self._testing(path, [step.condition])
                leaves = any(isinstance(inner, ir.Jump) for inner in (*step.then, *step.otherwise))
                return (inside if leaves else path).or_any([self._follow(each, inside) for each in ir.branches(step)])
            case ir.For() | ir.While():
                return self._pass(step, self._pass(step, path))
            case ir.Guarded(passes_on=True):
                return self._follow(step.steps, path)
            case ir.Guarded():
                end = replace(self._follow(step.steps, replace(path, caught=True)), caught=path.caught)
                return end.or_any([self._follow(step.otherwise, end)])
            case ir.Call():
                return self._call(step, path)
            case ir.Decide():
                return self._decide(step, path)
            case _:
                for branch in ir.branches(step):
                    path = self._follow(branch, path)
        return path

    def _pass(self, loop: ir.For | ir.While, path: _Path) -> _Path:
        if (loop, path) not in self._passes:
            is_tested = isinstance(loop, ir.While) or (isinstance(loop.source, ir.Each) and loop.source.where)
            inside = self._testing(path, operands(loop)) if is_tested else path
            end = self._follow(loop.steps, inside)
            self._passes[loop, path] = end if _is_run_of_picks(loop) else path.or_any([end])
        return self._passes[loop, path]

    def _inputs(self, values: list[ir.Expr]) -> set[Variable]:
        """The zones, variables and locals that the values hang on."""
        found: set[Variable] = set()
        for each in self._reads.of(values):
            if isinstance(each, Store):
                found.add(each)
            elif isinstance(each, ir.Local) and each.name != "me":
                found |= self._lets.get(each, {each}) | ({each} if each.mutable or each.filled_later else set())
        return found

    def _testing(self, path: _Path, conditions: list[ir.Expr]) -> _Path:
        return replace(path, tested=path.tested | self._inputs(conditions)) if path.stop else path

    def _require(self, step: ir.Require, path: _Path) -> None:
        condition, stop, at = step.guard.condition, path.stop, step.position
        if stop is None or path.caught or step.sure or build.scalar(condition) == 1 or at in self._warned:
            return
        if (path.asked == "nobody" and not step.written) or (path.tested and self._inputs([condition]) <= path.tested):
            return
        if step.guard.reason == TOO_FEW:  # As for a single pick, a fixed number or a share is taken to be there.
            have, wanted = (self._inputs([side]) for side in ir.children(condition))
            if wanted <= have:
                return
        self._warned.add(at)
        help = "test it with an `if`, or put it in a `try` with an `otherwise`"
        if stop.position == at:
            message = "this can fail on something that the player can't see, when it is too late"
            if step.pays:
                help = "have that player `lose` it, which takes what there is; or put it in a `try` with an `otherwise`"
        else:
            where = f"on line {stop.position.line}" if stop.position.file == at.file else f"at {stop.position}"
            message = f"this can fail after {stop.cause} {where}, when it is too late"
            help = "move it before that step, test it with an `if`, or put both in a `try` with an `otherwise`"
        self._checker.report.warning(at, "late-failure", message, help)

    def _call(self, step: ir.Call, path: _Path) -> _Path:
        for_another = step.for_anyone or not (is_me(step.args[0]) or isinstance(step.args[0], ir.Const))
        callee, visits = step.procedure, self._visits[step.procedure, for_another]
        self._lets.update({param: self._inputs([arg]) for param, arg in zip(callee.params, step.args, strict=True)})
        kind = replace(path, stop=_ANY_STOP) if path.stop else path
        if kind not in visits and len(visits) < _MOST_VISITS:
            visits[kind] = replace(path, stop=None)
            end = (self._as_another if for_another else self._follow)(callee.steps, path)
            visits[kind] = replace(end, stop=None if end.stop == path.stop else end.stop)
        end = visits.get(kind, path)
        return path if end == path else path.or_any([end])

    def _decide(self, step: ir.Decide, path: _Path) -> _Path:
        """The options are tried afresh, which is of use only if one of them is sure to be left."""
        if not step.silent:
            path = path.stopped("another player's decision", step.position) if path.asked == "another" else path
            path = replace(path, asked="me", picked=_picked_by(step) if path.laid else None)
        is_safe = step.sure or step.otherwise is not None or any(map(_is_way_out, step.offers))
        afresh = replace(path, stop=None, tested=frozenset())
        ends = [
            self._follow(offer.steps, afresh if is_safe else self._testing(path, tests_of(offer)))
            for offer in step.offers
        ]
        path = path.or_any([*ends, self._follow(step.otherwise or [], path)])
        if path.stop and _is_narrowed(step):
            path = self._testing(path, tests_of(step.offers[0]))
            return replace(path, tested=path.tested | _picked_by(step))
        return path


def _is_run_of_picks(loop: ir.For | ir.While) -> bool:
    return any(isinstance(step, ir.Decide) and step.picks for step in loop.steps)


def _is_narrowed(decision: ir.Decide) -> bool:
    """Whether this is a `choose` whose writer has seen to what can be picked, or whose player may stop picking."""
    if not decision.offers or decision.offers[0].key or decision.offers[0].source is None:
        return False
    offer, is_part = decision.offers[0], decision.picks is not None and decision.picks.chosen.type.sort == "amount"
    return is_part or bool(offer.guards) or isinstance(offer.source, ir.Each | ir.Apply) or decision.offers[-1].declines


def _picked_by(decision: ir.Decide) -> frozenset[ir.Local]:
    kept = (step.target for offer in decision.offers for step in offer.steps[:1] if isinstance(step, ir.Set))
    locals = [target.local for target in kept if isinstance(target, ir.Var)]
    locals += [offer.local for offer in decision.offers if offer.local]
    return frozenset([*locals, *([decision.picks.chosen] if decision.picks else [])])


def _is_way_out(offer: ir.Offer) -> bool:
    if offer.menu:
        return any(map(_is_way_out, ir.menu_of(offer).offers))
    if offer.guards or offer.source:
        return False
    return not any(isinstance(step, ir.Require) and not step.sure for step in ir.walk(offer.steps, set()))
