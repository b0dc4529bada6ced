"""Decides who may read each value, and which names a bot must guess. The compiler gets this as `Findings`.

The walk may pass one expression many times, as it does in a procedure. Only those who know the value on every pass are
its readers. The kernel adds others who turn out to know it in play (compiler/lowering/readers.py).
"""

from __future__ import annotations

from tablerules.language import ir
from tablerules.language.checked_rules import CheckedRules, Readers
from tablerules.language.model import Store
from tablerules.language.secrecy.keys import ANYONE, Key
from tablerules.language.secrecy.paths import Path
from tablerules.language.secrecy.sources import Sources
from tablerules.language.secrecy.taint import PUBLIC, Origin, Secrets, Taint, any_from
from tablerules.language.types import Pointing, Secrecy, Type

_UNCHECKED = (Origin.INFERRED, Origin.UNSURE)  # The checker knows nothing of these.


class Readership:
    def __init__(self, checked: CheckedRules, path: Path, sources: Sources) -> None:
        self.found, self._ruleset, self._path, self._sources = checked.findings, checked.ruleset, path, sources
        self._picks: dict[ir.Local, Secrecy] = {}
        self._answers: dict[ir.Decide, bool] = {}

    def finish(self) -> None:
        """Picks and answers may turn out to be less secret than the checker thought."""
        for decision, is_secret in self._answers.items():
            decision.secret = is_secret
        for local, level in self._picks.items():
            local.secrecy = level

    def answer(self, decision: ir.Decide, is_secret: bool) -> None:
        self._answers[decision] = is_secret or self._answers.get(decision, False)

    def pick(self, offer: ir.Offer, type: Type, item: Taint, chooser: Key, answer: Secrets) -> None:
        """Notes if the item may be picked blind from a hand, which must then be mixed."""
        if not self._ruleset.can_be_hidden(type) or item.named or self._path.knows(chooser, item.value):
            return
        if any(zone.is_loose for zone in ([item.place.store] if item.place else self._sources.zones_of(type.name))):
            in_the_open = not (self._path.hidden(item.slot | answer) or self._path.control)
            self.found.blind[offer] = in_the_open and self.found.blind.get(offer, True)

    def value(self, expr: ir.Expr, taint: Taint) -> None:
        """Notes who is sure to know this value here."""
        if not (taint.value or taint.named or expr.secrecy):
            return
        path, left = self._path, self._path.hidden(taint.value)
        held = path.now.locals.items()
        players = tuple(local for local, who in held if local.type.sort == "player" and path.knows(who.key, left))
        seats = frozenset(seat for key, seat in path.keys.seats.items() if path.knows(key, left))
        told = bool(path.told and not path.unknown_to(left, path.told))
        singling = {secret.origin for secret in path.hidden(taint.slot | taint.size)}
        pointing = Pointing.SIFTED if singling - {Origin.PICKED} else Pointing.PICKED if singling else Pointing.OPENLY
        if left and not self._ruleset.can_be_hidden(expr.type):  # Everyone knows a town, but not that it is this one.
            pointing = Pointing.SIFTED
        named = taint.named and (not left or pointing is Pointing.SIFTED)
        readers = Readers(not left, players, seats, told, pointing, named, any_from(left, *_UNCHECKED))
        noted = self.found.readers
        noted[expr] = _common(noted[expr], readers) if expr in noted else readers

    def local(self, local: ir.Local, taint: Taint) -> None:
        """Makes the name as secret as the value that it has just been given."""
        left = self._path.hidden(taint.value)
        if local.filled_later and not local.mutable and not self._ruleset.can_be_hidden(local.type):
            self._picks[local] = max(self._picks.get(local, Secrecy.PUBLIC), self._level(left))
        if not (left and (local.kept or any_from(left, *_UNCHECKED))) or local.name == "me":
            return
        self.blur(local, local.type, taint)
        if not local.secrecy:
            self.found.inferred.add(local)
        if local in self.found.inferred or any_from(left, Origin.INFERRED):
            local.secrecy = max(local.secrecy, self._level(left))

    def pause(self, step: ir.Decide | ir.Call) -> None:
        """Notes the names that are no secret while play waits at this step, so that a bot does not guess them."""
        known = {local for local, taint in self._path.now.locals.items() if not self._path.hidden(taint.value)}
        self.found.known[step] = known & self.found.known.get(step, known)

    def blur(self, holder: ir.Local | Store, type: Type, taint: Taint) -> None:
        """Notes if a bot's guess may not keep how many items the value has, or which places its cards came from."""
        kept = taint.size | taint.slot if self._ruleset.can_be_hidden(type) else taint.size if type.item else PUBLIC
        if any(secret.origin is not Origin.PICKED for secret in self._path.hidden(kept)):
            self.found.blurred.add(holder)

    def _level(self, secrets: Secrets) -> Secrecy:
        if not secrets:
            return Secrecy.PUBLIC
        me = next((held.key for other, held in reversed(self._path.now.locals.items()) if other.name == "me"), ANYONE)
        return Secrecy.MINE if self._path.knows(me, secrets) else Secrecy.HIDDEN


def _common(one: Readers, other: Readers) -> Readers:
    first, second = (other, other) if one.everyone else (one, one) if other.everyone else (one, other)
    players = tuple(player for player in first.players if player in second.players)
    seats, told, pointing = first.seats & second.seats, first.told and second.told, max(one.pointing, other.pointing)
    named, inferred = one.named and other.named, one.inferred or other.inferred
    return Readers(one.everyone and other.everyone, players, seats, told, pointing, named, inferred)
