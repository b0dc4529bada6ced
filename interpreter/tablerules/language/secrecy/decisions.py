"""The taint of a decision: what its options depend on, what being asked depends on, and who knows the answer."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext
from typing import NamedTuple

from tablerules.language import ir
from tablerules.language.model import Ruleset
from tablerules.language.operations import Operation
from tablerules.language.secrecy.effects import Effects
from tablerules.language.secrecy.expressions import Evaluator
from tablerules.language.secrecy.keys import ANYONE, EVERYONE, Key
from tablerules.language.secrecy.leaks import Leaks
from tablerules.language.secrecy.paths import Path, State
from tablerules.language.secrecy.sources import is_face_up
from tablerules.language.secrecy.taint import PUBLIC, Origin, Secrets, Taint
from tablerules.source.immutable import replace
from tablerules.source.tree import Position

Walk = Callable[[list[ir.Step]], None]


class _Options(NamedTuple):
    """Those of one offer."""

    item: Taint
    some: Secrets  # what decides whether there is one
    many: Secrets  # what decides how many there are


class Decisions:
    def __init__(self, ruleset: Ruleset, path: Path, values: Evaluator, effects: Effects, leaks: Leaks) -> None:
        self._ruleset, self._path, self._values, self._effects, self._leaks = ruleset, path, values, effects, leaks
        self._skippable: dict[ir.Local, Position] = {}  # picks whose question is not always asked
        self._menus: dict[ir.Decide, ir.Decide] = {}  # each with the decision that it is a part of
        self.asked = 0  # how many questions the walk has passed

    def _ask(self, at: Position, secrets: Secrets, is_lone: bool = False) -> None:
        if self._leaks.question(at, secrets, is_lone):
            self._ruleset.phases[self._path.phase - 1].hides_turns = True

    def required(self, test: ir.Expr, secrets: Secrets) -> None:
        """The look-ahead may rule out all but one option by this test, and an `auto` question is then skipped."""
        for local in self._skippable.keys() & self._values.reads.of([test]) if secrets else ():
            self._ask(self._skippable[local], secrets)

    def decide(self, step: ir.Decide, walk: Walk) -> None:
        path, player, names = self._path, self._values.at_step(step.player), set(self._path.now.locals)
        listed = [self._options(step, offer, player.key) for offer in step.offers]
        always = not step.silent and any(not (offer.guards or offer.source or offer.menu) for offer in step.offers)
        some = PUBLIC if always else PUBLIC.union(*(each.some for each in listed))
        answer = PUBLIC if step.silent else self._question(step, player, listed, some)
        start, outer, failures = path.now, path.failures, PUBLIC
        while True:  # A silent decision is taken only if its steps can't fail, so they depend on their own failures.
            path.failures, how, ends = PUBLIC, some | failures if step.silent else answer, list[State]()
            for offer, options in zip(step.offers, listed, strict=True):
                path.now, path.reached = start.copy(), True
                self._take(step, offer, options.item, player.key, how, walk)
                ends += path.ends()
            settled = {s.words for s in path.failures} <= {s.words for s in failures | path.control}
            failures |= path.failures
            if settled or not step.silent:
                break
        path.now, path.reached, path.failures = start.copy(), True, outer
        if step.otherwise is None:
            if not step.sure:
                path.fail(path.hidden(some))
            path.failures |= failures
        else:
            with path.under(some | failures):
                walk(step.otherwise)
            ends += path.ends()
        if _may_be_skipped(step) and failures - path.control - answer:
            path.now = start
            self._ask(step.position, failures - answer)
            self._leaks.settle()
        path.join(ends)
        path.now.locals = {local: taint for local, taint in path.now.locals.items() if local in names}

    def _options(self, step: ir.Decide, offer: ir.Offer, chooser: Key) -> _Options:
        path, item, some, many, tests = self._path, Taint(ANYONE), PUBLIC, PUBLIC, []
        if offer.source is not None and offer.local is not None:
            source, kind = self._values.at_step(offer.source), offer.source.type.element
            item, some = source.item(path.keys), source.size
            for guard in offer.guards:
                for other in self._values.compared(guard.condition, Operation.AND, offer.local, {}):
                    path.keys.set_apart(item.key, other)
            path.now.locals[offer.local] = item.tagged()
            # Which items are listed may be a secret, but the one that is picked can be followed by its place.
            self._values.readers.local(offer.local, replace(item.tagged(), slot=PUBLIC))
            blind = kind.sort == "component" and not path.knows(chooser, source.value)
            items = self._ruleset.kinds[kind.name].items if kind.sort == "component" else []
            repeats = not offer.source.type.unique or any(each.number != each.original for each in items)
            many = source.value if repeats and not blind else PUBLIC
            tests.append((offer.source, source.size | source.slot if blind else source.value))
        for guard in offer.guards:
            test = self._values.at_step(guard.condition)
            tests.append((guard.condition, test.value))
            some |= test.value
            if item.named and any(card == item.key and not is_face_up(place) for card, place in test.implies):
                item = replace(item, named=False, value=test.value)  # It is as good as picked from that hidden zone.
        for written, secrets in tests if not step.silent and path.told is None and not path.openly else ():
            if path.kept_from(chooser, secrets):
                self._leaks.options(written.position)
                with path.asking(chooser):
                    if written is offer.source and _is_of_components(written) and path.kept_from(chooser, secrets):
                        self._values.readers.found.unnamed.add(offer)
        if offer.local is not None:
            del path.now.locals[offer.local]
        return _Options(item, some, some | many)

    def _question(self, step: ir.Decide, player: Taint, listed: list[_Options], some: Secrets) -> Secrets:
        """Puts the question, and gives the secret in its answer."""
        path, sources, answer = self._path, self._values.sources, PUBLIC
        sources.is_mixed = True
        by_list = any(offer.local and offer.local.secret_by_list for offer in step.offers[:1])
        is_secret = step.secret and (not by_list or bool(path.hidden(listed[0].item.value)))
        self._values.readers.answer(step, is_secret)
        is_secret |= step in self._menus and self._menus[step].secret
        if is_secret or path.chooser is not None or path.told is not None:
            origin = Origin.DECLARED if path.told is None else Origin.INFERRED
            answer = sources.unheard("a secret answer", player.key, origin)
        self._words(step.prompt, player.key)
        if step not in self._menus:
            many = PUBLIC.union(*(each.many for each in listed))
            skipping = many if step.auto else PUBLIC if step.otherwise is None else some
            self._ask(step.position, player.value | skipping, step.auto)
        if not (step.auto and step.sure and step.unlogged):  # The way to pay is a part of the step that pays.
            self.asked += 1
            self._leaks.settle()
        return answer

    def _take(self, step: ir.Decide, offer: ir.Offer, item: Taint, chooser: Key, how: Secrets, walk: Walk) -> None:
        """Walks one offer. The secrets `how` decide which option is taken."""
        if offer.menu:
            self._menus[ir.menu_of(offer)] = step
        if offer.local is not None:  # The label goes only to those who hear the answer, so that does not taint it.
            self._effects.bind(offer.local, self._picked(offer.local, item, chooser, PUBLIC))
            self._values.readers.pick(offer, offer.local.type, item, chooser, how)
        self._words([*offer.label, *filter(None, (offer.subject, offer.price))], chooser)
        if offer.local is not None:
            self._effects.bind(offer.local, item := self._picked(offer.local, item, chooser, how))
        if offer.shows and not how:
            self._effects.show(item, EVERYONE)
        with self._path.under(how if len(step.offers) > 1 or step.silent else PUBLIC):
            for guard in offer.guards:
                self._values.sources.assume(self._values.at_step(guard.condition))
            walk(offer.steps)
        for setting in offer.steps if _may_be_skipped(step) else ():
            if isinstance(setting, ir.Set) and isinstance(setting.target, ir.Var):
                self._skippable[setting.target.local] = step.position

    def _words(self, text: ir.Template, chooser: Key) -> None:
        """Only components are worded as for the one who is asked, since the keys of other values are in records."""
        for piece in text:
            with self._path.asking(chooser) if _is_of_components(piece) else nullcontext():
                self._effects.text([piece])

    def _picked(self, local: ir.Local, item: Taint, chooser: Key, answer: Secrets) -> Taint:
        """The item that was taken. The chooser knows it, unless it is a card picked blind."""
        path, mine = self._path, frozenset({chooser})
        if local.type.sort == "component" and not path.knows(chooser, item.value):
            return item.tainted_by(answer)
        slot = value = frozenset(secret._replace(seen_by=secret.seen_by | mine) for secret in path.hidden(item.value))
        if not value or not self._ruleset.can_be_hidden(local.type) or item.named:
            return replace(item, value=value, slot=value).tainted_by(answer)
        by_place = all(secret.origin is Origin.PICKED for secret in path.hidden(item.slot))
        if not is_face_up(item.place) and (item.place or by_place):
            slot = frozenset({next(iter(value))._replace(seen_by=mine, origin=Origin.PICKED, about=frozenset())})
        among_zones = PUBLIC if item.place else answer  # Some may lie face up, so even where it lies tells the answer.
        return replace(item, value=value | slot | among_zones, slot=slot | among_zones, zone=item.zone | among_zones)


def _is_of_components(piece: str | ir.Expr) -> bool:
    return isinstance(piece, ir.Expr) and (piece.type.item or piece.type).sort == "component"


def _may_be_skipped(step: ir.Decide) -> bool:
    return not step.silent and (step.auto or step.otherwise is not None)
