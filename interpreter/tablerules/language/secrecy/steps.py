"""Walks the steps in the order of play. This is where the analysis starts.

Branches are walked one after the other and then joined. A loop is walked until no name gains a secret. A procedure is
walked anew at each call, unless it has been found to meet no secret. At a label that play can jump back to, all that
play may have changed is forgotten, so the flow as a whole needs only one pass.
"""

from __future__ import annotations

from collections.abc import Hashable

from tablerules.language import build, ir
from tablerules.language.checked_rules import CheckedRules
from tablerules.language.model import Store
from tablerules.language.operations import Operation
from tablerules.language.reads import Zones, writes
from tablerules.language.secrecy import lessons
from tablerules.language.secrecy.decisions import Decisions
from tablerules.language.secrecy.effects import Effects
from tablerules.language.secrecy.expressions import Evaluator
from tablerules.language.secrecy.keys import ANYONE, EVERYONE, Place
from tablerules.language.secrecy.leaks import Leaks
from tablerules.language.secrecy.paths import Path, State
from tablerules.language.secrecy.taint import PUBLIC, Origin, Taint, any_from
from tablerules.language.types import Secrecy
from tablerules.source.diagnostics import Report
from tablerules.source.immutable import replace
from tablerules.source.tree import Position

_PATIENCE = 30_000  # After so many steps, a procedure is walked only for arguments of a new sort.
_END_OF_TURN = ir.Label(Position(""))


def follow_secrets(checked: CheckedRules, rules: int, report: Report) -> None:
    """Fills in `checked.findings`. The first `rules` steps of the flow are the ruleset's, and the rest scenarios'."""
    walker = _Walker(checked, report)
    walker.steps(checked.preparation.steps if checked.preparation else [])
    walker.steps(checked.flow[:1])
    walker.start_play(checked.flow[1:])
    walker.steps(checked.flow[1:rules])
    walker.leaks.finish(walker.values.reads_by_name)
    walker.leaks.report = Report()  # A scenario may show what it likes.
    walker.steps(checked.flow[rules:])
    walker.values.readers.finish()
    lessons.make_room(checked, report)


def _only_jumped_ahead_to(flow: list[ir.Step]) -> set[ir.Label]:
    passed, ahead, others = set[ir.Label](), set[ir.Label](), set[ir.Label]()
    for step in ir.walk(flow, set()):
        if isinstance(step, ir.Label):
            passed.add(step)
        elif isinstance(step, ir.Jump) and step.label is not None:
            (ahead if step.how == "goto" and step.label not in passed else others).add(step.label)
    return ahead - others


class _Walker:
    def __init__(self, checked: CheckedRules, report: Report) -> None:
        self._checked, self._path = checked, Path()
        self.values, self.leaks = Evaluator(checked, self._path), Leaks(self._path, report)
        self._effects = Effects(checked, self._path, self.values, self.leaks)
        self._decisions = Decisions(checked.ruleset, self._path, self.values, self._effects, self.leaks)
        self._of, self._sources = self.values.at_step, self.values.sources
        self._ahead = _only_jumped_ahead_to(checked.flow) | set(checked.phase_entries.values())
        self._passed: set[ir.Label] = set()
        self._at_start, self._in_play = State(), set[Store]()  # as `setup` ends, and what play may change
        self._writes: dict[ir.Procedure | ir.Step, set[Store]] = {}
        self._calls: list[tuple[ir.Procedure, Hashable]] = []  # those that are open, each with the sort of its call
        self._sorts: set[Hashable] = set()  # of all the calls that have been walked
        self._plain: dict[Hashable, tuple[bool, list[Store]]] = {}  # those with no secret: whether they ask, and stirs
        self._walked = 0

    def start_play(self, flow: list[ir.Step]) -> None:
        self._at_start, self._in_play = self._path.now.copy(), self._written(flow)
        self._path.reached = self._sources.is_mixed = True
        for kind in self._checked.ruleset.hidden_kinds:
            hidden = [store for store in self._sources.zones_of(kind) if store.is_hidden]
            if len(hidden) > 1 or any(store.per_player or store.per for store in hidden):
                self._sources.dealt.add(kind)

    def _written(self, steps: list[ir.Step]) -> set[Store]:
        """The stores that these steps may change, with the steps inside them and the procedures that they call."""
        found: set[Store] = set()
        for step in steps:
            key = step.procedure if isinstance(step, ir.Call) else step
            if key not in self._writes:
                self._writes[key], own = set(), writes(step)
                zones = [self._sources.zones_of(each.kind) for each in own if isinstance(each, Zones)]
                inside = map(self._written, [step.procedure.steps] if isinstance(step, ir.Call) else ir.branches(step))
                self._writes[key] = {each for each in own if isinstance(each, Store)}.union(*zones, *inside)
            found |= self._writes[key]
        return found

    def steps(self, steps: list[ir.Step]) -> None:
        path, names, told = self._path, set(self._path.now.locals), self._path.told
        for step in steps:
            if isinstance(step, ir.Label):
                self._label(step)
            elif path.reached and not isinstance(step, ir.Mark):
                self._walked += 1
                openly, path.openly = path.openly, path.openly or step in self._checked.open_steps
                self._step(step)
                path.openly = openly
        if len(names) != len(path.now.locals):
            path.now.locals = {local: taint for local, taint in path.now.locals.items() if local in names}
        path.told = told

    def _step(self, step: ir.Step) -> None:
        match step:
            case ir.Let():
                self._effects.let(step)
                if isinstance(step.value, ir.Op) and step.value.operation is Operation.NEXT_CHOOSER:
                    self._path.chooser = self._path.now.locals[step.local].key
            case ir.Set():
                self._effects.assign(step, self._of(step.value))
            case ir.Roll():
                self._effects.roll(step)
            case ir.Effect():
                self._effects.effect(step)
            case ir.Say():
                self._effects.text(step.text)
                self.leaks.line(step.position)
            case ir.Require():
                test = self._of(step.guard.condition)
                self._path.fail(secrets := self._path.unmeant(test.value) | self._path.control)
                self._sources.assume(test)
                self._decisions.required(step.guard.condition, secrets)
            case ir.If():
                self._if(step)
            case ir.For() | ir.While():
                self._loop(step)
            case ir.Call():
                self.values.readers.pause(step)
                self._call(step)
            case ir.Decide():
                self.values.readers.pause(step)
                self._decisions.decide(step, self.steps)
            case ir.Guarded():
                self._guarded(step)
            case ir.Jump():
                self._jump(step)
            case ir.Group() | ir.Attempt() | ir.Turn():
                self.steps(step.steps)
                if isinstance(step, ir.Turn):
                    self._path.arrive(_END_OF_TURN)

    def _label(self, label: ir.Label) -> None:
        path = self._path
        self._passed.add(label)
        if label in path.waiting:
            path.arrive(label)
        if label.used and label not in self._ahead:  # Play may come here from anywhere.
            self.leaks.settle()
            path.now, path.reached = replace(self._at_start.copy(), revealed=path.now.revealed, lies={}), True
            path.write(*self._in_play)

    def _jump(self, step: ir.Jump) -> None:
        path = self._path
        if step.how == "return" and self._calls:
            path.escape(self._calls[-1][0], path.control)
        elif step.how == "end_turn":
            self.leaks.step(step.position, PUBLIC, "the end of the turn")
            path.escape(_END_OF_TURN, PUBLIC)
        elif step.label is not None and step.label in self._ahead:
            path.escape(step.label, path.control)
        else:
            self.leaks.step(step.position, PUBLIC, "the course of play")
            if step.label in self._passed:
                self.leaks.jump_back()
            self.leaks.settle()
        path.reached = step.how == "halt"  # Only scenarios halt, and they may start anywhere.

    def _guarded(self, step: ir.Guarded) -> None:
        path = self._path
        outer, path.handler = path.handler, step
        self.steps(step.steps)
        ends, secrets, path.handler = path.ends(), path.escapes.get(step, PUBLIC), outer
        path.join([failed.copy() for failed in path.waiting.pop(step, []) or [path.now]])
        with path.under(secrets):
            self.steps(step.otherwise)
        path.waiting[step] = ends
        path.arrive(step)

    def _if(self, step: ir.If) -> None:
        if (by_a_setting := build.scalar(step.condition)) is not None:
            self.steps(step.then if by_a_setting else step.otherwise)
            return
        if isinstance(step.condition, ir.Op) and step.condition.operation is Operation.STARTS_LATER:
            self.steps(step.otherwise)  # A scenario may skip some turns, but is to be worded as the real game is.
            return
        path, test, before = self._path, self._of(step.condition), self._path.now.copy()
        with path.under(test.value):
            self._sources.assume(test)
            self.steps(step.then)
        ends, path.now, path.reached = path.ends(), before, True
        with path.under(test.value):
            self.steps(step.otherwise)
        path.join(ends + path.ends())

    def _secrets_held(self) -> set[Hashable]:
        held = {(local, secret.words) for local, taint in self._path.now.locals.items() for secret in taint.value}
        return {*held, *(secret.words for secret in self._path.control)}

    def _loop(self, step: ir.For | ir.While) -> None:
        path, keys, written, met = self._path, self._path.keys, self._written(step.steps), set[Hashable]()
        source, test = (self._of(step.source), None) if isinstance(step, ir.For) else (None, step.condition)
        if isinstance(step, ir.For) and source and any_from(path.hidden(source.value), Origin.INFERRED):
            step.source.secrecy = Secrecy.HIDDEN  # This keeps the loop's copy of it from bots.
        # In a loop round the table, one seat's part is taken to change no other seat's secrets.
        round_the_table = isinstance(step, ir.For) and step.local.name == "me"
        on_show = {store: path.now.shown.get(self._sources.key(store)) for store in written if round_the_table}
        while True:
            met |= self._secrets_held()
            path.write(*written)
            for local, taint in path.now.locals.items():
                if local.mutable:
                    path.now.locals[local] = replace(taint, key=keys.fresh(), complete=False)
            before, asked, item = path.now.copy(), self._decisions.asked, Taint(ANYONE)
            with path.under(source.size if source else self._of(test).value if test else PUBLIC):
                if isinstance(step, ir.For) and source:
                    self._effects.bind(step.local, item := source.item(keys))
                for store, viewers in on_show.items():
                    if viewers and store.is_secret:
                        path.now.show(self._sources.key(Place(store, item.key)), viewers)
                self.steps(step.steps)
                if self._decisions.asked != asked and path.reached and not (source and source.key == keys.players):
                    self.leaks.settle()
            last = path.ends()
            path.join([before, *last])
            if source and last and not path.hidden(source.size):
                self._shown_in_each(source, item, last[0])
            if (isinstance(test, ir.Op) and test.operation is Operation.SOME_CHOOSING) or self._secrets_held() <= met:
                return

    def _shown_in_each(self, source: Taint, item: Taint, last: State) -> None:
        """What one pass has shown of its item, or to it, the whole loop has shown of all the items, or to them."""
        now, keys = self._path.now, self._path.keys
        for key, viewers in last.shown.items():
            if item.key in viewers:
                now.show(key, frozenset({source.key}))
            if source.complete and source.members:
                now.show(key, viewers)
        if ANYONE in last.shown.get(item.key, ()):
            now.show(source.key, EVERYONE)
        for store in self._checked.ruleset.stores if last.shown and source.key in keys.whole_table else ():
            version = last.versions.get(store, ANYONE)
            if store.is_hidden and (seen := last.shown.get(keys.of(Place(store, item.key), version))):
                now.show(self._sources.key(store), seen - {item.key})

    def _call(self, step: ir.Call) -> None:
        path, sources, args = self._path, self._sources, [self._of(arg) for arg in step.args]
        secret = bool(path.control or any(path.hidden(arg.value) for arg in args))
        sides = [(bool(path.hidden(a.value)), path.knows(args[0].key, a.value), bool(a.zone), a.named) for a in args]
        setting = bool(path.control), path.told is None, path.chooser is None, sources.is_mixed, len(sources.dealt)
        sort = (step.procedure, *setting, *sides, *(arg.place and arg.place.store for arg in args))
        again = (step.procedure, sort) in self._calls or (self._walked > _PATIENCE and sort in self._sorts)
        if again or (sort in self._plain and not secret and path.handler is None):
            asks, stirred = self._plain.get(sort, (False, []))
            if asks:
                self._decisions.asked += 1
                self.leaks.settle()
            sources.stirs.update(stirred)
            path.write(*self._written([step]))
            return
        met, asked, stirs = sources.met, self._decisions.asked, sources.stirs.copy()
        self._sorts.add(sort)
        self._calls.append((step.procedure, sort))
        self._procedure(step.procedure, args)
        self._calls.pop()
        if met == sources.met and not secret and path.reached:
            self._plain[sort] = asked != self._decisions.asked, list(sources.stirs - stirs)

    def _procedure(self, callee: ir.Procedure, args: list[Taint]) -> None:
        path = self._path
        returns, escapes = path.waiting.pop(callee, []), path.escapes.pop(callee, PUBLIC)
        outer, waited = path.now.locals, {exit: len(jumps) for exit, jumps in path.waiting.items()}
        with path.under(escapes):
            path.now.locals = {}
            for param, arg in zip(callee.params, args, strict=True):
                self._effects.bind(param, arg)
            self.steps(callee.steps)
            path.arrive(callee)
            path.now.locals = outer
        for exit, jumps in path.waiting.items():
            for jump in jumps[waited.get(exit, 0) :]:  # A jump out of the procedure lands among its caller's names.
                jump.locals = dict(outer)
        if returns:  # It has called itself, and the outer call is still open.
            path.waiting[callee], path.escapes[callee] = returns, escapes
            path.update_control()
