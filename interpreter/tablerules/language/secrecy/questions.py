"""Decisions: whether being asked gives a secret away, whether the options do, and who knows the answer."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass, field, replace

from tablerules.language import ir
from tablerules.language.operations import Operation
from tablerules.language.secrecy.changes import EVERYONE
from tablerules.language.secrecy.known import ANYONE, PUBLIC, Known, Leak, Moment, Origin, Secrets
from tablerules.language.secrecy.ways import Ways
from tablerules.source.diagnostics import Report
from tablerules.source.tree import Position

_ASK_ANYWAY = "ask in any case (no `auto` or `otherwise`), hide it under `seen_by: me` with `do`, or add `openly: true`"
_ASK_AS_OFTEN = "ask a fixed number of questions (`exactly`, or `repeat` with `may`), or `reveal` how many in `then`"


@dataclass
class Together:
    phase: int
    counted: list[Position] = field(default_factory=list)  # questions that are asked or not by a secret answer
    published: bool = False  # whether anything that others see hangs on its answers


class Questions(Ways):
    def __init__(self, checked: ir.CheckedRules, report: Report) -> None:
        super().__init__(checked, report)
        self.skippable: dict[ir.Local, Position] = {}  # picks whose question is not always asked
        self.togethers: list[Together] = []
        self._menus: dict[ir.Decide, ir.Decide] = {}  # each with the decision that it is a part of
        self.secret_answers: dict[ir.Decide, bool] = {}
        self.asked = 0

    @abstractmethod
    def steps(self, steps: list[ir.Step]) -> None: ...

    def close_together(self) -> None:
        if self.togethers:
            self.togethers[-1].published = self.published
        self.published = False

    def judge_togethers(self) -> None:
        self.close_together()
        for together in self.togethers:
            if together.counted and together.phase:
                self.ruleset.phases[together.phase - 1].hides_turns = True
            if together.counted and not together.published:
                message = "those who wait can count these questions, and so tell something of the secret answers"
                self.report.warning(together.counted[0], "secret-leak", message, _ASK_AS_OFTEN)

    def ask(self, at: Position, secrets: Secrets, is_lone: bool = False) -> None:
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
        self.warn((Leak(at, told, EVERYONE, "who is asked next", _ASK_ANYWAY),))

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
            test = self.at_step(guard.condition)
            tests.append((guard.condition, test.value))
            some |= test.value
            if item.named and any(card == item.key and not self.is_open(home) for card, home in test.implies):
                item = replace(item, named=False, value=test.value)  # As good as picked from that hidden zone.
        for written, secrets in tests if not step.silent and self.aside is None and not self.openly else ():
            unknown = self.unknown_to(secrets, frozenset({player.key}))
            if any(secret.origin not in (Origin.UNSURE, Origin.UNMIXED) for secret in unknown):
                message = "these options depend on something that the chooser can't see, and so give it away"
                self.report.warning(
                    written.position, "hidden-dependency", message, "`reveal` it first, or test it later"
                )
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

    def decide(self, step: ir.Decide) -> None:
        player, names = self.at_step(step.player), dict(self.now.locals)
        listed = [self._options(step, offer, player) for offer in step.offers]
        some, many = (PUBLIC.union(*(each[side] for each in listed)) for side in (1, 2))  # type: ignore[arg-type]
        if any(not (offer.guards or offer.source or offer.menu) for offer in step.offers) and not step.silent:
            some = PUBLIC
        answer = PUBLIC
        if not step.silent:
            self.is_mixed = True
            by_list = any(offer.local and offer.local.secret_by_list for offer in step.offers[:1])
            is_secret = step.secret and (not by_list or bool(self.hidden(listed[0][0].value)))
            self.secret_answers[step] = is_secret or self.secret_answers.get(step, False)
            is_secret |= step in self._menus and self._menus[step].secret
            if is_secret or self.chooser is not None or self.aside is not None:
                origin = Origin.DECLARED if self.aside is None else Origin.INFERRED
                answer = self.chance("a secret answer", player.key, origin)
            self.words(step.prompt)
            if step not in self._menus:
                skipping = many if step.auto else PUBLIC if step.otherwise is None else some
                self.ask(step.position, player.value | skipping, step.auto)
            if not (step.auto and step.sure and step.unlogged):  # A payment's way is part of the step that pays.
                self.asked += 1
                self.judge()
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
                self.fail(self.hidden(some))
            self.failures |= failures
        else:
            with self.under(some | failures):
                self.steps(step.otherwise)
            ends += self.ends()
        if not step.silent and (step.auto or step.otherwise is not None) and failures - self.deciding - answer:
            self.now = start
            self.ask(step.position, failures - answer)
            self.judge()
        self.join(ends)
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
            with self.under(how if len(step.offers) > 1 or step.silent else PUBLIC):
                for guard in offer.guards:
                    self.assume(self.at_step(guard.condition))
                self.steps(offer.steps)
            if (step.auto or step.otherwise is not None) and not step.silent:
                for setting in offer.steps:
                    if isinstance(setting, ir.Set) and isinstance(setting.target, ir.Var):
                        self.skippable[setting.target.local] = step.position
            ends += self.ends()
        return ends
