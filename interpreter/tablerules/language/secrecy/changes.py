"""The steps that change the state or write to the log: who would notice each, and what it shows."""

from __future__ import annotations

from dataclasses import replace

from tablerules.language import build, ir, screens
from tablerules.language.model import Store
from tablerules.language.operations import Mutation, Operation, Trait
from tablerules.language.secrecy import lessons
from tablerules.language.secrecy.known import (
    ANYONE,
    PUBLIC,
    UNCHECKED,
    Home,
    Key,
    Known,
    Leak,
    Origin,
    Secret,
    Secrets,
    mixed,
)
from tablerules.language.secrecy.values import Values
from tablerules.language.types import Aspect, Secrecy, Type
from tablerules.source.diagnostics import Report
from tablerules.source.tree import Position

EVERYONE = frozenset({ANYONE})
SHOW_IT = "keep the outcome in a secret variable; or, if it is meant to be known, `reveal` it or add `openly: true`"
SAY_IT_ASIDE = "to hide it, put the condition and its steps under `seen_by: me` with `do`; or `reveal` it first"
_UNSEEN = (Mutation.HAS_CHOSEN, Mutation.BACK_IN_PHASE, Mutation.ADJUST_SUPPLY, Mutation.LOSE_TRACK, Mutation.SWAP_OWN)


class Changes(Values):
    def __init__(self, checked: ir.CheckedRules, report: Report) -> None:
        super().__init__(checked)
        self.report = report
        self.chooser: Key | None = None  # inside `together`
        self.published = False  # whether others have come to see anything of the last `together`'s answers
        self.openly = False
        self.answers_in: set[Store] = set()  # the variables that keep those answers
        self.picks: dict[ir.Local, Secrecy] = {}  # how secret each is, which may be less than the checker thought
        self.declared_under: dict[ir.Local, Secrets] = {}
        self.formulas: dict[Key, tuple[ir.Expr, dict[Store, Key]]] = {}  # of `let`s, with the versions that they read
        self.marked_unseen: set[Store] = set()  # components' state that is changed on hidden ones
        self.changed_unseen: dict[Store, Leak] = {}  # secret variables that are changed under a secret condition

    def notice(self, at: Position, secrets: Secrets, what: str, help: str, by: frozenset[Key] = EVERYONE) -> None:
        """The step has a lasting effect that hangs on these secrets, and on whether it is reached."""
        if secrets := self.unknown_to(self.deciding if self.openly else secrets | self.deciding, by):
            self.published |= any(secret.origin is Origin.FREE for secret in secrets)
            self.now.leaks += (Leak(at, secrets, by, what, help),)

    def tell(self, at: Position, secrets: Secrets = PUBLIC) -> None:
        """The step writes to the log, which in `together` and under `seen_by` others are not told."""
        if self.aside is None and self.chooser is None:
            self.notice(at, secrets, "this step's line in the log", SAY_IT_ASIDE)

    def write(self, store: Store) -> None:
        self.now.versions[store] = self.keys.fresh()

    def zones_of(self, kind: str) -> list[Store]:
        return [store for store in self.ruleset.stores if store.is_zone and store.type.element.name == kind]

    # ---- Locals and variables

    def bind(self, local: ir.Local, known: Known) -> None:
        self.declared_under[local] = self.deciding
        self.hold(local, known)

    def hold(self, local: ir.Local, known: Known) -> None:
        self.now.locals[local] = known = known.tagged()
        left = self.hidden(known.value)
        if local.filled_later and not local.mutable and not self.can_be_hidden(local.type):
            self.picks[local] = max(self.picks.get(local, Secrecy.PUBLIC), self._level(left))
        if not (left and (local.kept or any(secret.origin in UNCHECKED for secret in left))) or local.name == "me":
            return
        if self._is_blurred(local.type, known):
            self.found.blurred.add(local)
        if local in self.found.inferred or not local.secrecy:
            self.found.inferred.add(local)
        elif not any(secret.origin is Origin.INFERRED for secret in left):
            return
        local.secrecy = max(local.secrecy, self._level(left))

    def _level(self, secrets: Secrets) -> Secrecy:
        if not secrets:
            return Secrecy.PUBLIC
        me = next((held.key for other, held in reversed(self.now.locals.items()) if other.name == "me"), ANYONE)
        return Secrecy.MINE if self.knows(me, secrets) else Secrecy.HIDDEN

    def _is_blurred(self, type: Type, known: Known) -> bool:
        """Whether a sample may not keep how many items it has, or from which places its cards came."""
        kept = known.size | known.slot if self.can_be_hidden(type) else known.size if type.item else PUBLIC
        return any(secret.origin is not Origin.PICKED for secret in self.hidden(kept))

    def let(self, step: ir.Let) -> None:
        known = self.at_step(step.value)
        self.bind(step.local, Known(known.key) if step.local.announced else known)
        if step.local.announced:
            self._show(known, EVERYONE)
            return
        if known.value and not step.local.mutable:
            self.note_readers(step.value, known)
            self.formulas[known.key] = step.value, dict(self.now.versions)

    def assign(self, step: ir.Set | ir.Roll, known: Known) -> None:
        target, parts = step.target, PUBLIC
        while isinstance(target, ir.Op):
            parts |= PUBLIC.union(*(self.at_step(arg).value for arg in target.args[1:]))
            target = target.args[0]
        if isinstance(target, ir.Var):
            if target is not step.target:
                known = mixed(self.keys.fresh(), (self.at_step(target), known)).hanging_on(parts)
            self._change_local(target.local, known)
        elif isinstance(target, ir.Read):
            size = known.size if target is step.target else self.at_step(target).size
            self._change_store(step.position, target, replace(known.hanging_on(parts), size=size))

    def _change_local(self, local: ir.Local, known: Known) -> None:
        under = self.deciding - self.declared_under.get(local, PUBLIC)
        if under and local.mutable:
            self.found.blurred.add(local)
        if under and local.kept and not local.filled_later:
            under = frozenset(s._replace(origin=Origin.INFERRED) if s.origin is Origin.DECLARED else s for s in under)
        self.hold(local, replace(known, key=self.keys.fresh()).hanging_on(under) if under else known)

    def _change_store(self, at: Position, read: ir.Read, known: Known) -> None:
        store, (home, address) = read.store, self.home_of(read, {})
        self.write(store)
        if store.internal and not store.register:
            if store.per_player and store.per is None and self.chooser is not None:
                self.carried[store] = replace(known, members=frozenset({self.chooser}))
            elif self.hidden(address | self.deciding):
                self.found.blurred.add(store)
            return
        secrets = known.value | address
        if store.on_component and read.index and not self.hidden((card := self.at_step(read.index)).slot):
            secrets -= card.value  # It shows only to those who know the card.
        if store.on_component and self.hidden(address):
            self.marked_unseen.add(store)
        what = "whose turn it is" if store.register else f"`{store.name}`"
        self.notice(at, secrets, what, SHOW_IT, self.audience(home)[1])
        if not store.is_secret:
            return
        if any(secret.origin is Origin.FREE for secret in known.value | self.deciding):
            self.answers_in.add(store)
        if self._is_blurred(store.type, known):
            self.found.blurred.add(store)
        if under := self.hidden(self.deciding | address):
            self.found.blurred.add(store)
            help = "set it whatever the condition, as in `set x = if condition then 1 else x`"
            self.changed_unseen[store] = Leak(at, under, EVERYONE, f"whether `{store.name}` is still on show", help)
            if store in self.now.revealed:
                self.now.leaks += (self.changed_unseen[store],)
        else:
            self.now.revealed -= {store}
            if store.type.sort == "list" and not self.hidden(known.size):  # Anyone can tell how long it now is.
                self.now.show(self.keys.of(Operation.COUNT, self.contents(home)), EVERYONE)

    def chance(self, words: str, player: Key, origin: Origin = Origin.DECLARED) -> Secrets:
        """The secret in a roll or an answer, where others are not told of it."""
        self.met += 1
        if self.chooser is not None:
            return frozenset({Secret(words, frozenset({player}), Origin.FREE)})
        return frozenset({Secret(words, frozenset({player}).union(self.aside or ()), origin)})

    def roll(self, step: ir.Roll) -> None:
        faces, player, self.is_mixed = self.at_step(step.faces), self.at_step(step.player), True
        if step.faces.type.sort == "amount":  # Pieces that are taken at random are as open as where they go.
            taken = Secret("what is taken at random", frozenset({player.key}), Origin.UNSURE)
            self.met += 1
            self.assign(step, Known(self.keys.fresh(), frozenset({taken})))
            return
        times = self.at_step(step.times).value if step.times else PUBLIC
        known = self.item_of(replace(faces, complete=False), self.keys.fresh()).hanging_on(times | faces.size)
        to_a_name = isinstance(ir.root_of(step.target), ir.Var)
        if to_a_name and (self.chooser is not None or self.aside is not None):
            known = known.hanging_on(self.chance("a secret roll", player.key, Origin.INFERRED))
        elif to_a_name and self.can_be_hidden(step.faces.type):
            known = replace(known, value=frozenset(s._replace(origin=Origin.INFERRED) for s in known.value))
        logged = known.slot if self.can_be_hidden(step.faces.type) else known.value
        self.tell(step.position, player.value | (logged if to_a_name else PUBLIC))
        self.assign(step, known)

    def words(self, text: ir.Template) -> None:
        for piece in text:
            if isinstance(piece, ir.Expr):
                self.note_readers(piece, self.at_step(piece))

    # ---- Effects

    def effect(self, step: ir.Effect) -> None:
        mutation = step.mutation
        self.is_mixed |= mutation is Mutation.SHUFFLE or (
            mutation is Mutation.DRAW and bool(build.scalar(step.args[3]))
        )
        if mutation is Mutation.MOVE:
            self._move(step)
        elif mutation is Mutation.DRAW:
            self._draw(step)
        elif mutation is Mutation.SHUFFLE:
            zone = self.at_step(step.args[0])
            self.notice(step.position, zone.value, "this shuffle", SHOW_IT, self._noticers(zone))
            self._stir(step.args[0], zone.home, False)
        elif mutation is Mutation.REVEAL:
            self._reveal(step)
        elif mutation is Mutation.POINT_OUT:
            self._point_out(step)
        elif mutation is Mutation.TRANSFER:
            self._transfer(step)
        elif mutation.has(Trait.LOCAL):
            self._change_list(step)
        elif mutation not in _UNSEEN:
            secrets = PUBLIC.union(*(self.at_step(arg).value for arg in step.args))
            self.notice(step.position, secrets, "the course of play", SHOW_IT)

    def _change_list(self, step: ir.Effect) -> None:
        whole, *rest = (self.at_step(arg) for arg in step.args)
        assert isinstance(step.args[0], ir.Var)
        if step.mutation is Mutation.APPEND:
            known = replace(mixed(self.keys.fresh(), (whole, *rest)), size=whole.size, empty=False)
        else:
            known = replace(whole, key=self.keys.fresh(), complete=False, members=frozenset())
            known = replace(known.hanging_on(PUBLIC.union(*(part.slot for part in rest))), size=whole.size)
        self._change_local(step.args[0].local, known)

    def _noticers(self, *zones: Known) -> frozenset[Key]:
        """Who would notice cards being handled there. Under `seen_by`, only those who see how many there are."""
        if self.aside is None or any(zone.home is None for zone in zones):
            return EVERYONE
        sides = [self.audience(zone.home, side)[1] for zone in zones if zone.home for side in Aspect]
        return frozenset().union(*sides) - self.aside

    def _stir(self, zone: ir.Expr, home: Home | None, unseen: bool) -> None:
        for store in [home.store] if home else self.zones_of((zone.type.item or zone.type).name):
            self.write(store)
            self.stirs[store] += unseen

    def _move(self, step: ir.Effect) -> None:
        what, zone = step.args[:2]
        cards, several = self.at_step(what), what.type.sort == "list"
        face_up = not zone.type.sight[Aspect.CONTENTS] or (not several and not zone.type.sight[Aspect.TOP])
        face_up &= not zone.type.sight[Aspect.CONTENTS] or build.scalar(step.args[2]) == 0
        if cards.named or self.hidden(cards.slot):
            self.found.sought.add(step)
        if self.chooser is not None and (cards.home is None or cards.home.owner != self.chooser):
            help = "in `together`, move only what is taken straight from one of `me`'s zones; or move it in `then`"
            self.report.error(what.position, "not-secret", "this may lie outside `me`'s own zones", help)
        if face_up:
            self._show(cards, EVERYONE)
        target = self.at_step(zone)
        secrets = target.value
        if not face_up:
            whole_kind = build.block(what) == tuple(self.ruleset.values(zone.type.element))
            secrets |= (PUBLIC if whole_kind else cards.zone) | (cards.size if several else PUBLIC)
            if cards.home is None or self.is_open(cards.home):
                secrets |= frozenset(secret for secret in cards.slot if secret.origin is not Origin.PICKED)
            if cards.value:
                self.dealt.add(zone.type.element.name)
        self.notice(step.position, secrets, "this move", SHOW_IT, self._noticers(cards, target))
        before = cards.home and self.now.shown.get(self.contents(cards.home))
        self._stir(what, cards.home, several and not face_up and not cards.slot)
        self._stir(zone, target.home, False)
        if face_up and cards.home and before and cards.home != target.home:
            self.now.show(self.contents(cards.home), before)
        self.now.lies[cards.key] = target.home, self.stirs[target.home.store] if target.home else 0

    def _draw(self, step: ir.Effect) -> None:
        count, source, target = (self.at_step(arg) for arg in step.args[:3])
        secrets, face_down = count.value | source.value | target.value, bool(step.args[2].type.sight[Aspect.CONTENTS])
        self.notice(step.position, secrets, "this draw", SHOW_IT, self._noticers(source, target))
        self._stir(step.args[1], source.home, face_down)
        self._stir(step.args[2], target.home, False)
        for store in source.home.store.refill_from if source.home else ():
            self.write(store)
        if face_down:
            self.dealt.add(step.args[1].type.element.name)

    def _show(self, known: Known, viewers: frozenset[Key]) -> None:
        if known.value or known.zone:
            self.met += 1
            self.published |= viewers == EVERYONE and any(secret.origin is Origin.FREE for secret in known.value)
            self.now.show(known.key, viewers)

    def _viewers(self, step: ir.Effect, shower: Known, to: list[Known]) -> frozenset[Key]:
        self.tell(step.position, shower.value.union(*(viewer.value for viewer in to)))
        if to:
            return to[0].members | {to[0].key}
        return EVERYONE if self.aside is None else self.aside | {shower.key}

    def _point_out(self, step: ir.Effect) -> None:
        test = step.args[0]
        assert isinstance(test, ir.Each) and test.value is not None
        known, shower, *to = (self.at_step(arg) for arg in step.args)
        self._show(known, self._viewers(step, shower, to))
        self.found.lessons[step] = test
        if not lessons.is_printed(test.value, test.local, self._is_open):
            message = "this must hang only on what is printed on the card, and on values that everyone knows"
            help = f"compare a field with such a value, as in `{test.local.name}.colour == red`; `reveal` a secret one"
            self.report.error(test.value.position, "not-printed", message, help)

    def _is_open(self, part: ir.Expr) -> bool:
        return not self.unknown_to(self.at_step(part).value, self.aside or EVERYONE)

    def _reveal(self, step: ir.Effect) -> None:
        what = step.args[0]
        known, shower, *to = (self.at_step(arg) for arg in step.args)
        viewers = self._viewers(step, shower, to)
        self.note_readers(what, known)
        if known.value and (lesson := self._lesson(what, known)):
            self.found.lessons[step] = lesson
        if isinstance(what, ir.Read) and what.store.is_secret:
            self.now.revealed |= {what.store}
            self.published |= what.store in self.answers_in and viewers == EVERYONE
        self._show(known, viewers)

    def _lesson(self, what: ir.Expr, known: Known) -> ir.Each | None:
        named = what.args[0] if isinstance(what, ir.Op) and what.operation is Operation.RECALL else what
        if isinstance(named, ir.Var) and known.key in self.formulas:
            formula, versions = self.formulas[known.key]
            locals = [each for each in self.reads.of([formula]) if isinstance(each, ir.Local)]
            if versions == self.now.versions and all(one in self.now.locals and not one.mutable for one in locals):
                what = formula
        lesson = lessons.lesson(what, self._is_open)
        return lesson if lesson and self.can_be_hidden(lesson.local.type) else None

    def _transfer(self, step: ir.Effect) -> None:
        amount = self.at_step(step.args[2]).value
        purses = [(read, *self.home_of(read, {})) for read in step.args[:2] if isinstance(read, ir.Read)]
        if self.hidden(amount):
            self.found.veiled.add(step)
        self.tell(step.position, PUBLIC.union(*(address for _, _, address in purses)))
        for read, home, address in purses:
            self.write(read.store)
            seers = self.audience(home)[1]
            if read.store is self.checked.supply:
                seers = EVERYONE if screens.any_limited(self.ruleset, step.args[2]) else frozenset()
            elif read.store is self.checked.holdings and screens.all_screened(self.ruleset, step.args[2]):
                seers = frozenset()  # Its owner learns what has changed, as of a card that is handed over.
            self.notice(step.position, amount | address, "what changes hands here", SHOW_IT, seers)
