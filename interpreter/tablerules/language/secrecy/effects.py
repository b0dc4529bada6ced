"""What the steps that change the state do to taint: what each one stores, what it shows, and who would notice it."""

from __future__ import annotations

from tablerules.language import build, ir, screens
from tablerules.language.checked_rules import CheckedRules
from tablerules.language.model import Store
from tablerules.language.operations import Mutation, Operation, Trait
from tablerules.language.reads import local_of
from tablerules.language.secrecy import lessons
from tablerules.language.secrecy.expressions import Evaluator
from tablerules.language.secrecy.keys import ANYONE, EVERYONE, NOBODY, Key, Place, Viewers
from tablerules.language.secrecy.leaks import Leaks
from tablerules.language.secrecy.paths import Path
from tablerules.language.secrecy.sources import is_face_up
from tablerules.language.secrecy.taint import PUBLIC, Origin, Secrets, Taint, merge, secrets_in
from tablerules.language.types import Aspect
from tablerules.source.immutable import replace
from tablerules.source.tree import Position

_UNSEEN = (Mutation.BACK_IN_PHASE, Mutation.ADJUST_SUPPLY, Mutation.LOSE_TRACK, Mutation.SWAP_OWN)


class Effects:
    def __init__(self, checked: CheckedRules, path: Path, values: Evaluator, leaks: Leaks) -> None:
        self._checked, self._path, self._values, self._leaks = checked, path, values, leaks
        self._of, self._sources, self._readers = values.at_step, values.sources, values.readers
        self._found = checked.findings
        self._bound_under: dict[ir.Local, Secrets] = {}  # the control taint where each name was made
        self._formulas: dict[Key, tuple[ir.Expr, dict[Store, Key]]] = {}  # of `let`s, with the versions that they read

    # ---- Names and variables

    def bind(self, local: ir.Local, taint: Taint) -> None:
        self._bound_under[local] = self._path.control
        self._hold(local, taint)

    def _hold(self, local: ir.Local, taint: Taint) -> None:
        self._path.now.locals[local] = taint = taint.tagged()
        self._readers.local(local, taint)

    def let(self, step: ir.Let) -> None:
        taint = self._of(step.value)
        self.bind(step.local, Taint(taint.key) if step.local.announced else taint)
        if step.local.announced:
            self.show(taint, EVERYONE)
        elif taint.value and not step.local.mutable:
            self._readers.value(step.value, taint)
            self._formulas[taint.key] = step.value, dict(self._path.now.versions)

    def assign(self, step: ir.Set | ir.Roll, taint: Taint) -> None:
        target, indexes = step.target, PUBLIC
        while isinstance(target, ir.Op):
            indexes |= secrets_in(map(self._of, target.args[1:]))
            target = target.args[0]
        if isinstance(target, ir.Var):
            if target is not step.target:
                taint = merge(self._path.keys.fresh(), (self._of(target), taint)).tainted_by(indexes)
            self._change_local(target.local, taint)
        elif isinstance(target, ir.Read):
            size = taint.size if target is step.target else self._of(target).size
            self._change_store(step.position, target, replace(taint.tainted_by(indexes), size=size))

    def _change_local(self, local: ir.Local, taint: Taint) -> None:
        """A name that is changed under a secret condition takes on that secret."""
        under = self._path.control - self._bound_under.get(local, PUBLIC)
        if under and local.mutable:
            self._found.blurred.add(local)
        if under and local.kept and not local.filled_later:
            under = frozenset(s._replace(origin=Origin.INFERRED) if s.origin is Origin.DECLARED else s for s in under)
        self._hold(local, replace(taint, key=self._path.keys.fresh()).tainted_by(under) if under else taint)

    def _change_store(self, at: Position, read: ir.Read, taint: Taint) -> None:
        path, store, (place, address) = self._path, read.store, self._values.place_of(read, {})
        path.write(store)
        under = path.hidden(path.control | address)
        if store.internal and not store.register:
            if store.per_player and store.per is None and path.chooser is not None:
                self._values.carried[store] = path.chooser, taint
            elif under:
                self._found.blurred.add(store)
            return
        secrets = taint.value | address
        if store.on_component and read.index and not path.hidden((card := self._of(read.index)).slot):
            secrets -= card.value  # A card's state shows only to those who know the card.
        if store.on_component and path.hidden(address):
            self._leaks.marked_unseen.add(store)
        what = "whose turn it is" if store.register else f"`{store.name}`"
        self._leaks.step(at, secrets, what, self._sources.audience(place)[1])
        if store.is_secret:
            self._readers.blur(store, store.type, taint)
            self._leaks.secret_variable(at, store, taint.value, under)
            if under:
                self._found.blurred.add(store)
            elif store.type.sort == "list" and not path.hidden(taint.size):  # Anyone can tell how long it now is.
                path.now.show(path.keys.of(Operation.COUNT, self._sources.key(place)), EVERYONE)

    def roll(self, step: ir.Roll) -> None:
        path, sources = self._path, self._sources
        faces, player, sources.is_mixed = self._of(step.faces), self._of(step.player), True
        if step.faces.type.sort == "amount":  # Pieces that are taken at random are as open as where they go.
            taken = sources.secret("what is taken at random", frozenset({player.key}), Origin.UNSURE)
            self.assign(step, Taint(path.keys.fresh(), taken))
            return
        times = self._of(step.times).value if step.times else PUBLIC
        taint = replace(faces, complete=False).item(path.keys).tainted_by(times | faces.size)
        to_a_name, of_cards = (
            isinstance(ir.root_of(step.target), ir.Var),
            self._checked.ruleset.can_be_hidden(step.faces.type),
        )
        if to_a_name and (path.chooser is not None or path.told is not None):
            taint = taint.tainted_by(sources.unheard("a secret roll", player.key, Origin.INFERRED))
        elif to_a_name and of_cards:
            taint = replace(taint, value=frozenset(s._replace(origin=Origin.INFERRED) for s in taint.value))
        logged = PUBLIC if not to_a_name else taint.slot if of_cards else taint.value
        self._leaks.line(step.position, player.value | logged)
        self.assign(step, taint)

    def text(self, text: ir.Template) -> None:
        for piece in text:
            if isinstance(piece, ir.Expr):
                self._readers.value(piece, self._of(piece))

    def effect(self, step: ir.Effect) -> None:
        match step.mutation:
            case Mutation.MOVE:
                self._move(step)
            case Mutation.DRAW:
                self._draw(step)
            case Mutation.SHUFFLE:
                self._sources.is_mixed = True
                zone = self._of(step.args[0])
                self._leaks.step(step.position, zone.value, "this shuffle", self._noticers(zone))
                self._stir(step.args[0], zone.place, False)
            case Mutation.REVEAL | Mutation.POINT_OUT:
                self._reveal(step)
            case Mutation.TRANSFER:
                self._transfer(step)
            case Mutation.TELL_ONLY:
                told = self._of(step.args[0])
                self._path.told = told.everybody if told.key != ANYONE and not told.empty else NOBODY
            case Mutation.HAS_CHOSEN:
                self._path.chooser = None
            case mutation if mutation.has(Trait.LOCAL):
                self._change_list(step)
            case mutation if mutation not in (*_UNSEEN, Mutation.TELL_AS_BEFORE):
                if mutation is Mutation.ENTER_PHASE:
                    self._path.phase = build.scalar(step.args[0]) or 0
                elif mutation is Mutation.ALL_CHOOSE:
                    self._leaks.settle_together()
                self._leaks.step(step.position, secrets_in(map(self._of, step.args)), "the course of play")

    def _change_list(self, step: ir.Effect) -> None:
        (whole, item), key = map(self._of, step.args), self._path.keys.fresh()
        assert isinstance(step.args[0], ir.Var)
        if step.mutation is Mutation.APPEND:
            taint = replace(merge(key, (whole, item)), empty=False)
        else:
            taint = replace(whole, key=key, complete=False, members=NOBODY).tainted_by(item.slot)
        self._change_local(step.args[0].local, replace(taint, size=whole.size))

    def _transfer(self, step: ir.Effect) -> None:
        checked, amount = self._checked, self._of(step.args[2]).value
        purses = [self._values.place_of(read, {}) for read in step.args[:2] if isinstance(read, ir.Read)]
        if self._path.hidden(amount):
            self._found.veiled.add(step)
        self._leaks.line(step.position, PUBLIC.union(*(address for _, address in purses)))
        for place, address in purses:
            self._path.write(place.store)
            seers = self._sources.audience(place)[1]
            if place.store is checked.supply:
                seers = EVERYONE if screens.any_limited(checked.ruleset, step.args[2]) else NOBODY
            elif place.store is checked.holdings and screens.all_screened(checked.ruleset, step.args[2]):
                seers = NOBODY  # Its owner learns what has changed, as of a card that is handed over.
            self._leaks.step(step.position, amount | address, "what changes hands here", seers)

    # ---- Moving cards

    def _noticers(self, *zones: Taint) -> Viewers:
        """Who would notice cards being handled there. Under `seen_by`, it is only those who see something of them."""
        if self._path.told is None or any(zone.place is None for zone in zones):
            return EVERYONE
        seers = [self._sources.audience(zone.place, aspect)[1] for zone in zones if zone.place for aspect in Aspect]
        return NOBODY.union(*seers) - self._path.told

    def _stir(self, zone: ir.Expr, place: Place | None, unseen: bool) -> None:
        for store in [place.store] if place else self._sources.zones_of((zone.type.item or zone.type).name):
            self._path.write(store)
            self._sources.stirs[store] += unseen

    def _move(self, step: ir.Effect) -> None:
        path, sources, (what, zone, to_bottom) = self._path, self._sources, step.args
        cards, several = self._of(what), what.type.sort == "list"
        on_a_visible_top = not several and not zone.type.sight[Aspect.TOP] and build.scalar(to_bottom) == 0
        face_up = on_a_visible_top or not zone.type.sight[Aspect.CONTENTS]
        if cards.named or path.hidden(cards.slot):
            self._found.sought.add(step)
        if path.chooser is not None and (cards.place is None or cards.place.owner != path.chooser):
            help = "in `together`, move only what is taken straight from one of `me`'s zones; or move it in `then`"
            self._leaks.report.error(what.position, "not-secret", "this may lie outside `me`'s own zones", help)
        if face_up:
            self.show(cards, EVERYONE)
        target = self._of(zone)
        secrets = target.value
        if not face_up:
            whole_kind = build.block(what) == tuple(self._checked.ruleset.values(zone.type.element))
            secrets |= (PUBLIC if whole_kind else cards.zone) | (cards.size if several else PUBLIC)
            if cards.place is None or is_face_up(cards.place):
                secrets |= frozenset(secret for secret in cards.slot if secret.origin is not Origin.PICKED)
            if cards.value:
                sources.dealt.add(zone.type.element.name)
        self._leaks.step(step.position, secrets, "this move", self._noticers(cards, target))
        knew_the_rest = cards.place and path.now.shown.get(sources.key(cards.place))
        self._stir(what, cards.place, several and not face_up and not cards.slot)
        self._stir(zone, target.place, False)
        if face_up and cards.place and knew_the_rest and cards.place != target.place:
            path.now.show(sources.key(cards.place), knew_the_rest)
        path.now.lies[cards.key] = target.place, sources.stirs_of(target.place)

    def _draw(self, step: ir.Effect) -> None:
        self._sources.is_mixed |= bool(build.scalar(step.args[3]))
        count, source, target = map(self._of, step.args[:3])
        secrets, face_down = secrets_in((count, source, target)), bool(step.args[2].type.sight[Aspect.CONTENTS])
        self._leaks.step(step.position, secrets, "this draw", self._noticers(source, target))
        self._stir(step.args[1], source.place, face_down)
        self._stir(step.args[2], target.place, False)
        self._path.write(*(source.place.store.refill_from if source.place else ()))
        if face_down:
            self._sources.dealt.add(step.args[1].type.element.name)

    # ---- Showing

    def show(self, taint: Taint, viewers: Viewers, variable: Store | None = None) -> None:
        self._leaks.shown(taint.value, viewers, variable)
        if taint.value or taint.zone:
            self._sources.met += 1
            self._path.now.show(taint.key, viewers)

    def _reveal(self, step: ir.Effect) -> None:
        told, what, (taint, shower, *to) = self._path.told, step.args[0], map(self._of, step.args)
        self._leaks.line(step.position, secrets_in((shower, *to)))
        viewers = to[0].members | {to[0].key} if to else EVERYONE if told is None else told | {shower.key}
        if step.mutation is Mutation.REVEAL:
            self._readers.value(what, taint)
            lesson = lessons.lesson(self._formula(what, taint), self._is_open) if taint.value else None
            if lesson and self._checked.ruleset.can_be_hidden(lesson.local.type):
                self._found.lessons[step] = lesson
        variable = what if isinstance(what, ir.Read) and what.store.is_secret else None
        if variable is not None and (which := self._values.place_of(variable, {})[1]):  # Views then show whose it is.
            self._leaks.step(
                step.position, which, f"which `{variable.store.name}` is shown", viewers - (told or NOBODY)
            )
        self.show(taint, viewers, variable.store if variable else None)
        if step.mutation is Mutation.POINT_OUT:
            self._point_out(step, what)

    def _point_out(self, step: ir.Effect, test: ir.Expr) -> None:
        assert isinstance(test, ir.Each) and test.value is not None
        self._found.lessons[step] = test
        if not lessons.is_printed(test.value, test.local, self._is_open):
            message = "this must hang only on what is printed on the card, and on values that everyone knows"
            help = f"compare a field with such a value, as in `{test.local.name}.colour == red`; `reveal` a secret one"
            self._leaks.report.error(test.value.position, "not-printed", message, help)

    def _is_open(self, part: ir.Expr) -> bool:
        return not self._path.unknown_to(self._of(part).value, self._path.told or EVERYONE)

    def _formula(self, what: ir.Expr, taint: Taint) -> ir.Expr:
        """What a `let` was worked out from, if that would still give the same value; or else the expression itself."""
        now, (formula, versions) = self._path.now, self._formulas.get(taint.key, (what, None))
        if not local_of(what) or versions != now.versions:
            return what
        locals = [each for each in self._values.reads.of([formula]) if isinstance(each, ir.Local)]
        return formula if all(one in now.locals and not one.mutable for one in locals) else what
