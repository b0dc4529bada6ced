"""Walks the steps in the order of play, and warns wherever what others see hangs on a secret.

A step that others notice is a *leak* if it hangs on a secret: by its own values, or by the conditions that lead to it.
Leaks are judged at the next decision, so a card may be paid for just before it is laid face up. A procedure is walked
anew at each call, unless it has been found to meet no secret.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from tablerules.language import build, ir
from tablerules.language.model import Store
from tablerules.language.operations import Mutation, Operation
from tablerules.language.secrecy import lessons
from tablerules.language.secrecy.changes import EVERYONE, SHOW_IT, Changes
from tablerules.language.secrecy.known import ANYONE, HARMLESS, PUBLIC, Home, Known, Leak, Moment, Origin, Secrets
from tablerules.source.diagnostics import Report
from tablerules.source.tree import Position

_PATIENCE = 30_000  # steps; after so many, a procedure is walked only for arguments of a new sort
_ASK_ANYWAY = "ask in any case (no `auto` or `otherwise`), hide it under `seen_by: me` with `do`, or add `openly: true`"
_ASK_AS_OFTEN = "ask a fixed number of questions (`exactly`, or `repeat` with `may`), or `reveal` how many in `then`"

Exit = ir.Label | ir.Procedure | ir.Guarded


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
    lessons.make_room(checked, report)


def _only_jumped_ahead_to(flow: list[ir.Step]) -> set[ir.Label]:
    passed, ahead, others = set[ir.Label](), set[ir.Label](), set[ir.Label]()
    for step in ir.walk(flow, set()):
        if isinstance(step, ir.Label):
            passed.add(step)
        elif isinstance(step, ir.Jump) and step.label is not None:
            (ahead if step.how == "goto" and step.label not in passed else others).add(step.label)
    return ahead - others


@dataclass
class _Together:
    phase: int
    counted: list[Position] = field(default_factory=list)  # questions that are asked or not by a secret answer
    published: bool = False  # whether anything that others see hangs on its answers


class _Walker(Changes):
    def __init__(self, checked: ir.CheckedRules, report: Report) -> None:
        super().__init__(checked, report)
        self.reached = True
        self.conditions: Secrets = PUBLIC  # of the steps around this one
        self.escapes: dict[Exit, Secrets] = {}  # what has decided whether to jump ahead to there
        self.waiting: dict[Exit, list[Moment]] = {}
        self.passed: set[ir.Label] = set()
        self.calls: list[tuple[ir.Procedure, Hashable]] = []
        self.handler: ir.Guarded | None = None
        self.failures: Secrets = PUBLIC  # what has decided whether a step fails
        self.skippable: dict[ir.Local, Position] = {}  # picks whose question is not always asked
        self.togethers: list[_Together] = []
        self.phase = self.asked = self.walked = 0
        self._plain: dict[Hashable, tuple[bool, list[Store]]] = {}  # whether it asks, and what it stirs
        self._menus: dict[ir.Decide, ir.Decide] = {}  # each with the decision that it is a part of
        self._sorts: set[Hashable] = set()
        self._writes: dict[ir.Procedure | ir.Step, frozenset[Store]] = {}
        self._warned: set[Hashable] = set()
        self._at_start, self._in_play = Moment(), frozenset[Store]()
        self._ahead = _only_jumped_ahead_to(checked.flow) | set(checked.phase_entries.values())

    def start_play(self, flow: list[ir.Step]) -> None:
        self._at_start, self._in_play = self.now.copy(), self._written(flow)
        self.reached = self.is_mixed = True
        for kind in self.ruleset.hidden_kinds:
            hidden = [store for store in self.zones_of(kind) if store.is_hidden]
            if len(hidden) > 1 or any(store.per_player or store.per for store in hidden):
                self.dealt.add(kind)

    def _close_together(self) -> None:
        if self.togethers:
            self.togethers[-1].published = self.published
        self.published = False

    def finish(self) -> None:
        self._judge()
        self._close_together()
        for store, at in self.named_marks:
            if store in self.marked_unseen:
                message = f"`{store.name}` is changed on hidden cards, and this tells which, wherever they lie"
                self.report.warning(at, "secret-leak", message, "read it only of cards that are taken from a zone")
        for together in self.togethers:
            if together.counted and together.phase:
                self.ruleset.phases[together.phase - 1].hides_turns = True
            if together.counted and not together.published:
                message = "those who wait can count these questions, and so tell something of the secret answers"
                self.report.warning(together.counted[0], "secret-leak", message, _ASK_AS_OFTEN)

    def _judge(self) -> None:
        """The game pauses or jumps here, so it is too late to show the secrets behind the leaks so far."""
        if self.chooser is None:  # What a seat does in a `together` is not seen before its end.
            self._warn(self.now.leaks)
            self.now.leaks = ()

    def _warn(self, leaks: tuple[Leak, ...]) -> None:
        for leak in leaks:
            secrets = self.unknown_to(leak.secrets, leak.noticed_by)
            told = sorted({secret.words for secret in secrets if secret.origin not in HARMLESS})
            causes = {leak.at, *(secret for secret in secrets if secret.words in told)}
            if told and leak.at not in self._warned and not causes - {leak.at} <= self._warned:
                message = f"{leak.what} hangs on {told[0]}, and so gives it away to those who can't see it"
                self.report.warning(leak.at, "secret-leak", message, leak.help)
            self._warned |= causes if told else set()

    def _update(self) -> None:
        self.deciding = self.conditions.union(*self.escapes.values())

    @contextmanager
    def _under(self, secrets: Secrets) -> Iterator[None]:
        outer, self.conditions = self.conditions, self.conditions | self.hidden(PUBLIC if self.openly else secrets)
        self._update()
        yield
        self._settle()
        self.conditions = outer
        self._update()

    def _settle(self) -> None:
        """Drops the secrets that have been shown on this way, before it joins another on which they may not be."""
        leaks = (leak._replace(secrets=self.unknown_to(leak.secrets, leak.noticed_by)) for leak in self.now.leaks)
        self.now.leaks = tuple(leak for leak in leaks if leak.secrets)

    def _join(self, ways: list[Moment]) -> None:
        """Goes on from wherever these ways have ended."""
        self.reached = bool(ways)
        self.now = ways[0] if ways else self.now
        for way in ways[1:]:
            self.now = self.now.joined(way, self.keys)

    def _ends(self) -> list[Moment]:
        return [self.now] if self.reached else []

    def _arrive(self, exit: Exit) -> None:
        self._join(self._ends() + self.waiting.pop(exit, []))
        if self.escapes.pop(exit, None):
            self._update()

    def _escape(self, exit: Exit, secrets: Secrets) -> None:
        self._settle()
        self.waiting.setdefault(exit, []).append(self.now.copy())
        if secrets:
            self.escapes[exit] = self.escapes.get(exit, PUBLIC) | secrets
            self._update()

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
                self._decide(step)
            case ir.Guarded():
                self._guarded(step)
            case ir.Jump():
                self._jump(step)
            case _:
                for branch in ir.branches(step):
                    self.steps(branch)
                if isinstance(step, ir.Turn):
                    self._arrive(_END_OF_TURN)

    def _effect(self, step: ir.Effect) -> None:
        if step.mutation is Mutation.ENTER_PHASE:
            self.phase = build.scalar(step.args[0]) or 0
        elif step.mutation is Mutation.ALL_CHOOSE:
            self._close_together()
            self.togethers.append(_Together(self.phase))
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
            self._arrive(label)
        if label.used and label not in self._ahead:
            # Play may come here from anywhere.
            self._judge()
            self.now = replace(self._at_start.copy(), revealed=self.now.revealed, lies={})
            self.reached = True
            for store in self._in_play:
                self.write(store)

    def _jump(self, step: ir.Jump) -> None:
        if step.how == "return" and self.calls:
            self._escape(self.calls[-1][0], self.deciding)
        elif step.how == "end_turn":
            self.notice(step.position, PUBLIC, "the end of the turn", SHOW_IT)
            self._escape(_END_OF_TURN, PUBLIC)
        elif step.label is not None and step.label in self._ahead:
            self._escape(step.label, self.deciding)
        else:
            self.notice(step.position, PUBLIC, "the course of play", SHOW_IT)
            if step.label in self.passed:
                self.now.leaks += tuple(leak for on, leak in self.changed_unseen.items() if on in self.now.revealed)
            self._judge()
        self.reached = step.how == "halt"  # Only scenarios halt, and they may start anywhere.

    def _require(self, step: ir.Require) -> None:
        test = self.at_step(step.guard.condition)
        secrets = self.hidden(PUBLIC if self.openly else test.value) | self.deciding
        self._fail(secrets)
        self._assume(test)
        for local in self.skippable.keys() & self.reads.of([step.guard.condition]) if secrets else ():
            self._ask(self.skippable[local], secrets)

    def _fail(self, secrets: Secrets) -> None:
        self.failures |= secrets
        if self.handler is not None:
            self._escape(self.handler, secrets)

    def _assume(self, test: Known) -> None:
        for card, home in test.implies:
            if home is not None or card not in self.now.lies:
                self.now.lies[card] = home, self.stirs[home.store] if home else 0

    def _guarded(self, step: ir.Guarded) -> None:
        outer, self.handler = self.handler, step
        self.steps(step.steps)
        ends, secrets, self.handler = self._ends(), self.escapes.get(step, PUBLIC), outer
        self._join([way.copy() for way in self.waiting.pop(step, []) or [self.now]])
        with self._under(secrets):
            self.steps(step.otherwise)
        self.waiting[step] = ends
        self._arrive(step)

    def _if(self, step: ir.If) -> None:
        test, other = self.at_step(step.condition), self.now.copy()
        with self._under(test.value):
            self._assume(test)
            self.steps(step.then)
        ends, self.now, self.reached = self._ends(), other, True
        with self._under(test.value):
            self.steps(step.otherwise)
        self._join(ends + self._ends())

    def _secret_locals(self) -> set[Hashable]:
        held = {(local, secret.words) for local, known in self.now.locals.items() for secret in known.value}
        return {*held, *(secret.words for secret in self.deciding)}

    def _loop(self, step: ir.For | ir.While) -> None:
        """Walks the steps until no name gains a secret from the pass before."""
        source = self.at_step(step.source) if isinstance(step, ir.For) else None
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
            with self._under(source.size if source else self.at_step(test).value if test else PUBLIC):
                if isinstance(step, ir.For) and source:
                    self.bind(step.local, item := self.item_of(source, self.keys.fresh()))
                for store, viewers in on_show.items():
                    if viewers and store.is_secret:
                        self.now.show(self.contents(Home(store, item.key, None)), viewers)
                self.steps(step.steps)
                if self.asked != asked and self.reached and not (source and source.key == self.keys.players):
                    self._judge()
            last = self._ends()
            self._join([before, *last])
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
                self._judge()
            self.stirs.update(stirred)
            for store in self._written([step]):
                self.write(store)
            return
        self._sorts.add(sort)
        met, asked, stirs, outer = self.met, self.asked, self.stirs.copy(), self.now.locals
        returns, escapes = self.waiting.pop(callee, []), self.escapes.pop(callee, PUBLIC)
        self.calls.append((callee, sort))
        with self._under(escapes), self._frame(outer):
            for param, arg in zip(callee.params, args, strict=True):
                self.bind(param, arg)
            self.steps(callee.steps)
            self._arrive(callee)
        self.calls.pop()
        if returns:  # It has called itself.
            self.waiting[callee], self.escapes[callee] = returns, escapes
            self._update()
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

    # ---- Decisions

    def _ask(self, at: Position, secrets: Secrets, is_lone: bool = False) -> None:
        """Whether this question is asked, and of whom, hangs on these secrets. `is_lone`: only on how many options."""
        if self.aside is not None:
            return
        if self.chooser is None:
            self.notice(at, secrets, "who is asked next", _ASK_ANYWAY)
            return
        secrets = self.hidden(PUBLIC if self.openly else secrets)
        if (is_lone and secrets) or any(secret.origin is Origin.FREE for secret in secrets | self.deciding):
            self.togethers[-1].counted.append(at)
        told = self.deciding if is_lone else secrets | self.deciding
        self._warn((Leak(at, told, EVERYONE, "who is asked next", _ASK_ANYWAY),))

    def _options(self, step: ir.Decide, offer: ir.Offer, player: Known) -> tuple[Known, Secrets, Secrets]:
        """The offer's item; what decides whether it has an option; and what decides how many it has."""
        item, some, many, tests = Known(ANYONE), PUBLIC, PUBLIC, []
        if offer.source is not None and offer.local is not None:
            source, kind = self.at_step(offer.source), offer.source.type.element
            item, some = self.item_of(source, self.keys.fresh()), source.size
            for guard in offer.guards:
                for other in self.compared(guard.condition, Operation.AND, offer.local, {}):
                    self.keys.set_apart(item.key, other)
            self.bind(offer.local, item)
            blind = kind.sort == "component" and not self.knows(player.key, source.value)
            items = self.ruleset.kinds[kind.name].items if kind.sort == "component" else []
            repeats = not offer.source.type.unique or any(each.number != each.original for each in items)
            many = source.value if repeats and not blind else PUBLIC
            tests.append((offer.source, source.size | source.slot if blind else source.value))
        for guard in offer.guards:
            tests.append((guard.condition, self.at_step(guard.condition).value))
            some |= tests[-1][1]
        for test, secrets in tests if not step.silent and self.aside is None and not self.openly else ():
            unknown = self.unknown_to(secrets, frozenset({player.key}))
            if any(secret.origin not in (Origin.UNSURE, Origin.UNMIXED) for secret in unknown):
                message = "these options depend on something that the chooser can't see, and so give it away"
                self.report.warning(test.position, "hidden-dependency", message, "`reveal` it first, or test it later")
        if offer.local is not None:
            del self.now.locals[offer.local]
        return item, some, some | many

    def _picked(self, local: ir.Local, item: Known, player: Known, answer: Secrets) -> Known:
        """The item that was taken. The chooser knows it, unless it is a card picked blind."""
        mine = frozenset({player.key})
        if local.type.sort == "component" and not self.knows(player.key, item.value):
            return item.hanging_on(answer)
        value = frozenset(secret._replace(seen_by=secret.seen_by | mine) for secret in self.hidden(item.value))
        if not value or not self.can_be_hidden(local.type) or item.named:
            return replace(item, value=value, slot=value).hanging_on(answer)
        slot = frozenset({next(iter(value))._replace(seen_by=mine, origin=Origin.PICKED, about=frozenset())})
        if self.is_open(item.home):
            slot = value
        return replace(item, value=value | slot, slot=slot, zone=item.zone if item.home else item.zone | answer)

    def _decide(self, step: ir.Decide) -> None:
        player, names = self.at_step(step.player), dict(self.now.locals)
        listed = [self._options(step, offer, player) for offer in step.offers]
        some, many = (PUBLIC.union(*(each[side] for each in listed)) for side in (1, 2))  # type: ignore[arg-type]
        if any(not (offer.guards or offer.source or offer.menu) for offer in step.offers) and not step.silent:
            some = PUBLIC
        answer = PUBLIC
        if not step.silent:
            self.is_mixed = True
            if (
                step.secret
                or (step in self._menus and self._menus[step].secret)
                or self.chooser is not None
                or self.aside is not None
            ):
                origin = Origin.DECLARED if self.aside is None else Origin.INFERRED
                answer = self.chance("a secret answer", player.key, origin)
            self.words(step.prompt)
            if step not in self._menus:
                skipping = many if step.auto else PUBLIC if step.otherwise is None else some
                self._ask(step.position, player.value | skipping, step.auto)
            if not (step.auto and step.sure and step.unlogged):  # A payment's way is part of the step that pays.
                self.asked += 1
                self._judge()
        start, outer, failures = self.now, self.failures, PUBLIC
        while True:
            self.failures = PUBLIC
            ends = self._offers(step, listed, player, start, answer | (some | failures if step.silent else PUBLIC))
            settled = {s.words for s in self.failures} <= {s.words for s in failures | self.deciding}
            failures |= self.failures
            if settled or not step.silent:
                break
        self.now, self.reached, self.failures = start.copy(), True, outer
        if step.otherwise is None:
            if not step.sure:
                self._fail(self.hidden(some))
            self.failures |= failures
        else:
            with self._under(some | failures):
                self.steps(step.otherwise)
            ends += self._ends()
        if not step.silent and (step.auto or step.otherwise is not None) and failures - self.deciding - answer:
            self.now = start
            self._ask(step.position, failures - answer)
            self._judge()
        self._join(ends)
        self.now.locals = {local: known for local, known in self.now.locals.items() if local in names}

    def _offers(
        self, step: ir.Decide, listed: list[tuple[Known, Secrets, Secrets]], player: Known, start: Moment, how: Secrets
    ) -> list[Moment]:
        """`how`: what decides which option is taken."""
        ends = []
        for offer, (item, _, _) in zip(step.offers, listed, strict=True):
            self.now, self.reached = start.copy(), True
            if offer.menu:
                self._menus[ir.menu_of(offer)] = step
            if offer.local is not None:
                self.bind(offer.local, self._picked(offer.local, item, player, PUBLIC))
            self.words([*offer.label, *(part for part in (offer.subject, offer.price) if part)])
            if offer.local is not None:  # Its words go only to those who hear the answer.
                self.bind(offer.local, item := self._picked(offer.local, item, player, how))
            if offer.shows and not how:
                self._show(item, EVERYONE)
            with self._under(how if len(step.offers) > 1 or step.silent else PUBLIC):
                for guard in offer.guards:
                    self._assume(self.at_step(guard.condition))
                self.steps(offer.steps)
            if (step.auto or step.otherwise is not None) and not step.silent:
                for setting in offer.steps:
                    if isinstance(setting, ir.Set) and isinstance(setting.target, ir.Var):
                        self.skippable[setting.target.local] = step.position
            ends += self._ends()
        return ends


_END_OF_TURN = ir.Label(Position(""))
