"""Walks the steps in the order of play, and warns wherever what others see hangs on a secret.

A step that others notice is a *leak* if it hangs on a secret: by its own values, or by the conditions that lead to it.
Leaks are judged at the next decision, so a card may be paid for just before it is laid face up. A procedure is walked
anew at each call, unless it has been found to meet no secret.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from tablerules.language import build, ir
from tablerules.language.model import Store
from tablerules.language.operations import Mutation, Operation
from tablerules.language.secrecy import lessons
from tablerules.language.secrecy.changes import EVERYONE, SHOW_IT
from tablerules.language.secrecy.known import ANYONE, PUBLIC, Home, Known, Moment, Origin
from tablerules.language.secrecy.questions import Questions, Together
from tablerules.language.types import Secrecy
from tablerules.source.diagnostics import Report
from tablerules.source.tree import Position

_PATIENCE = 30_000  # steps; after so many, a procedure is walked only for arguments of a new sort


def follow_secrets(checked: ir.CheckedRules, rules: int, report: Report) -> None:
    """Fills in `checked.findings`. The first `rules` steps of the flow are the ruleset's, and the rest scenarios'."""
    walker = _Walker(checked, report)
    if checked.preparation is not None:
        walker.steps(checked.preparation.steps)
    walker.steps(checked.flow[:1])
    walker.start_play(checked.flow[1:])
    walker.steps(checked.flow[1:rules])
    walker.finish()
    walker.report = Report()
    walker.steps(checked.flow[rules:])
    for decision, is_secret in walker.secret_answers.items():
        decision.secret = is_secret
    for local, level in walker.picks.items():
        local.secrecy = level
    lessons.make_room(checked, report)


def _only_jumped_ahead_to(flow: list[ir.Step]) -> set[ir.Label]:
    passed, ahead, others = set[ir.Label](), set[ir.Label](), set[ir.Label]()
    for step in ir.walk(flow, set()):
        if isinstance(step, ir.Label):
            passed.add(step)
        elif isinstance(step, ir.Jump) and step.label is not None:
            (ahead if step.how == "goto" and step.label not in passed else others).add(step.label)
    return ahead - others


class _Walker(Questions):
    def __init__(self, checked: ir.CheckedRules, report: Report) -> None:
        super().__init__(checked, report)
        self.passed: set[ir.Label] = set()
        self.calls: list[tuple[ir.Procedure, Hashable]] = []
        self.phase = self.walked = 0
        self._plain: dict[Hashable, tuple[bool, list[Store]]] = {}  # whether it asks, and what it stirs
        self._sorts: set[Hashable] = set()
        self._writes: dict[ir.Procedure | ir.Step, frozenset[Store]] = {}
        self._at_start, self._in_play = Moment(), frozenset[Store]()
        self._ahead = _only_jumped_ahead_to(checked.flow) | set(checked.phase_entries.values())

    def start_play(self, flow: list[ir.Step]) -> None:
        self._at_start, self._in_play = self.now.copy(), self._written(flow)
        self.reached = self.is_mixed = True
        for kind in self.ruleset.hidden_kinds:
            hidden = [store for store in self.zones_of(kind) if store.is_hidden]
            if len(hidden) > 1 or any(store.per_player or store.per for store in hidden):
                self.dealt.add(kind)

    def finish(self) -> None:
        self.judge()
        self.judge_togethers()
        for store, at in self.named_marks:
            if store in self.marked_unseen:
                message = f"`{store.name}` is changed on hidden cards, and this tells which, wherever they lie"
                self.report.warning(at, "secret-leak", message, "read it only of cards that are taken from a zone")

    def _written(self, steps: list[ir.Step]) -> frozenset[Store]:
        found: set[Store] = set()
        for step in steps:
            key = step.procedure if isinstance(step, ir.Call) else step
            if key not in self._writes:
                self._writes[key] = frozenset()
                inside = [step.procedure.steps] if isinstance(step, ir.Call) else ir.branches(step)
                self._writes[key] = frozenset(self._written_by(step)).union(*map(self._written, inside))
            found |= self._writes[key]
        return frozenset(found)

    def _written_by(self, step: ir.Step) -> list[Store]:
        targets = [ir.root_of(step.target)] if isinstance(step, ir.Set | ir.Roll) else []
        if isinstance(step, ir.Effect) and step.mutation is not Mutation.REVEAL:
            targets = step.args[:2] if step.mutation is Mutation.TRANSFER else []
            if zones := [arg.type.element.name for arg in step.args if arg.type.sort == "zone"]:
                return self.zones_of(zones[0])
        return [target.store for target in targets if isinstance(target, ir.Read)]

    def steps(self, steps: list[ir.Step]) -> None:
        names, aside = set(self.now.locals), self.aside
        for step in steps:
            if isinstance(step, ir.Label):
                self._label(step)
            elif self.reached and not isinstance(step, ir.Mark):
                self.walked += 1
                openly, self.openly = self.openly, self.openly or step in self.checked.open_steps
                self._step(step)
                self.openly = openly
        if len(names) != len(self.now.locals):
            self.now.locals = {local: known for local, known in self.now.locals.items() if local in names}
        self.aside = aside

    def _step(self, step: ir.Step) -> None:
        match step:
            case ir.Let():
                self.let(step)
                if isinstance(step.value, ir.Op) and step.value.operation is Operation.NEXT_CHOOSER:
                    self.chooser = self.now.locals[step.local].key
            case ir.Set():
                self.assign(step, self.at_step(step.value))
            case ir.Roll():
                self.roll(step)
            case ir.Effect():
                self._effect(step)
            case ir.Say():
                self.words(step.text)
                self.tell(step.position)
            case ir.Require():
                self._require(step)
            case ir.If():
                self._if(step)
            case ir.For() | ir.While():
                self._loop(step)
            case ir.Call():
                self._call(step)
            case ir.Decide():
                self.decide(step)
            case ir.Guarded():
                self._guarded(step)
            case ir.Jump():
                self._jump(step)
            case _:
                for branch in ir.branches(step):
                    self.steps(branch)
                if isinstance(step, ir.Turn):
                    self.arrive(_END_OF_TURN)

    def _effect(self, step: ir.Effect) -> None:
        if step.mutation is Mutation.ENTER_PHASE:
            self.phase = build.scalar(step.args[0]) or 0
        elif step.mutation is Mutation.ALL_CHOOSE:
            self.close_together()
            self.togethers.append(Together(self.phase))
        elif step.mutation is Mutation.HAS_CHOSEN:
            self.chooser = None
        if step.mutation is Mutation.TELL_ONLY:
            told = self.at_step(step.args[0])
            self.aside = told.everybody if told.key != ANYONE and not told.empty else frozenset()
        elif step.mutation is not Mutation.TELL_AS_BEFORE:
            self.effect(step)

    def _label(self, label: ir.Label) -> None:
        self.passed.add(label)
        if label in self.waiting:
            self.arrive(label)
        if label.used and label not in self._ahead:
            # Play may come here from anywhere.
            self.judge()
            self.now = replace(self._at_start.copy(), revealed=self.now.revealed, lies={})
            self.reached = True
            for store in self._in_play:
                self.write(store)

    def _jump(self, step: ir.Jump) -> None:
        if step.how == "return" and self.calls:
            self.escape(self.calls[-1][0], self.deciding)
        elif step.how == "end_turn":
            self.notice(step.position, PUBLIC, "the end of the turn", SHOW_IT)
            self.escape(_END_OF_TURN, PUBLIC)
        elif step.label is not None and step.label in self._ahead:
            self.escape(step.label, self.deciding)
        else:
            self.notice(step.position, PUBLIC, "the course of play", SHOW_IT)
            if step.label in self.passed:
                self.now.leaks += tuple(leak for on, leak in self.changed_unseen.items() if on in self.now.revealed)
            self.judge()
        self.reached = step.how == "halt"  # Only scenarios halt, and they may start anywhere.

    def _require(self, step: ir.Require) -> None:
        test = self.at_step(step.guard.condition)
        secrets = self.hidden(PUBLIC if self.openly else test.value) | self.deciding
        self.fail(secrets)
        self.assume(test)
        for local in self.skippable.keys() & self.reads.of([step.guard.condition]) if secrets else ():
            self.ask(self.skippable[local], secrets)

    def _guarded(self, step: ir.Guarded) -> None:
        outer, self.handler = self.handler, step
        self.steps(step.steps)
        ends, secrets, self.handler = self.ends(), self.escapes.get(step, PUBLIC), outer
        self.join([way.copy() for way in self.waiting.pop(step, []) or [self.now]])
        with self.under(secrets):
            self.steps(step.otherwise)
        self.waiting[step] = ends
        self.arrive(step)

    def _if(self, step: ir.If) -> None:
        if (settled := build.scalar(step.condition)) is not None:  # by a setting
            self.steps(step.then if settled else step.otherwise)
            return
        test, other = self.at_step(step.condition), self.now.copy()
        with self.under(test.value):
            self.assume(test)
            self.steps(step.then)
        ends, self.now, self.reached = self.ends(), other, True
        with self.under(test.value):
            self.steps(step.otherwise)
        self.join(ends + self.ends())

    def _secret_locals(self) -> set[Hashable]:
        held = {(local, secret.words) for local, known in self.now.locals.items() for secret in known.value}
        return {*held, *(secret.words for secret in self.deciding)}

    def _loop(self, step: ir.For | ir.While) -> None:
        """Walks the steps until no name gains a secret from the pass before."""
        source = self.at_step(step.source) if isinstance(step, ir.For) else None
        if isinstance(step, ir.For) and source and any(s.origin is Origin.INFERRED for s in self.hidden(source.value)):
            step.source.secrecy = Secrecy.HIDDEN  # so that the loop's copy of it is kept from bots
        test = step.condition if isinstance(step, ir.While) else None
        together = isinstance(test, ir.Op) and test.operation is Operation.SOME_CHOOSING
        written, met = self._written(step.steps), set[Hashable]()
        # A seat's part of such a loop is taken to change no other seat's secrets.
        round_the_table = isinstance(step, ir.For) and step.local.name == "me"
        on_show = {store: self.now.shown.get(self.every_place(store)) for store in written if round_the_table}
        while True:
            met |= self._secret_locals()
            for store in written:
                self.write(store)
            for local, known in self.now.locals.items():
                if local.mutable:
                    self.now.locals[local] = replace(known, key=self.keys.fresh(), complete=False)
            before, asked, item = self.now.copy(), self.asked, Known(ANYONE)
            with self.under(source.size if source else self.at_step(test).value if test else PUBLIC):
                if isinstance(step, ir.For) and source:
                    self.bind(step.local, item := self.item_of(source, self.keys.fresh()))
                for store, viewers in on_show.items():
                    if viewers and store.is_secret:
                        self.now.show(self.contents(Home(store, item.key, None)), viewers)
                self.steps(step.steps)
                if self.asked != asked and self.reached and not (source and source.key == self.keys.players):
                    self.judge()
            last = self.ends()
            self.join([before, *last])
            if source and last and not self.hidden(source.size):
                self._shown_in_each(source, item, last[0])
            if together or self._secret_locals() <= met:
                return

    def _shown_in_each(self, source: Known, item: Known, last: Moment) -> None:
        """What one pass has shown of its item, or to it, the whole loop has shown of all the items, or to them."""
        for key, viewers in last.shown.items():
            if item.key in viewers:
                self.now.show(key, frozenset({source.key}))
            if source.complete and source.members:
                self.now.show(key, viewers)
        if ANYONE in last.shown.get(item.key, ()):
            self.now.show(source.key, EVERYONE)
        for store in self.ruleset.stores if last.shown and source.key in self.keys.whole_table else ():
            version = last.versions.get(store, ANYONE)
            if store.is_hidden and (seen := last.shown.get(self.keys.of(Home(store, item.key, None), version))):
                self.now.show(self.every_place(store), seen - {item.key})

    def _call(self, step: ir.Call) -> None:
        callee, args = step.procedure, [self.at_step(arg) for arg in step.args]
        me = args[0].key if args else ANYONE
        secret = bool(self.deciding or any(self.hidden(arg.value) for arg in args))
        sides = [(bool(self.hidden(arg.value)), self.knows(me, arg.value), bool(arg.zone), arg.named) for arg in args]
        homes = [arg.home and arg.home.store for arg in args]
        sort = (
            callee,
            bool(self.deciding),
            self.aside is None,
            self.chooser is None,
            self.is_mixed,
            len(self.dealt),
            *sides,
            *homes,
        )
        again = (callee, sort) in self.calls or (self.walked > _PATIENCE and sort in self._sorts)
        if again or (sort in self._plain and not secret and self.handler is None):
            asks, stirred = self._plain.get(sort, (False, []))
            if asks:
                self.asked += 1
                self.judge()
            self.stirs.update(stirred)
            for store in self._written([step]):
                self.write(store)
            return
        self._sorts.add(sort)
        met, asked, stirs, outer = self.met, self.asked, self.stirs.copy(), self.now.locals
        returns, escapes = self.waiting.pop(callee, []), self.escapes.pop(callee, PUBLIC)
        self.calls.append((callee, sort))
        with self.under(escapes), self._frame(outer):
            for param, arg in zip(callee.params, args, strict=True):
                self.bind(param, arg)
            self.steps(callee.steps)
            self.arrive(callee)
        self.calls.pop()
        if returns:  # It has called itself.
            self.waiting[callee], self.escapes[callee] = returns, escapes
            self.update()
        if met == self.met and not secret and self.reached:
            self._plain[sort] = asked != self.asked, list(self.stirs - stirs)

    @contextmanager
    def _frame(self, outer: dict[ir.Local, Known]) -> Iterator[None]:
        """A procedure has names of its own. A jump out of it lands among its caller's."""
        counts = {exit: len(ways) for exit, ways in self.waiting.items()}
        self.now.locals = {}
        yield
        self.now.locals = outer
        for exit, ways in self.waiting.items():
            for way in ways[counts.get(exit, 0) :]:
                way.locals = dict(outer)


_END_OF_TURN = ir.Label(Position(""))
