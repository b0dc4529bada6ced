"""Who sees a zone or variable, who knows a secret, and where the cards lie that a rule has hold of."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import replace

from tablerules.language import ir
from tablerules.language.model import RULED, Store
from tablerules.language.secrecy.known import (
    ANYONE,
    PUBLIC,
    UNCHECKED,
    Home,
    Key,
    Keys,
    Known,
    Moment,
    Origin,
    Secret,
    Secrets,
)
from tablerules.language.types import Aspect, Pointing, Type, with_article

Bound = dict[ir.Local, Known]
"""The parameters of the definition being worked out, and the items of the queries around this point."""

WHERE = "where"


class Seeing(ABC):
    def __init__(self, checked: ir.CheckedRules) -> None:
        self.checked = checked
        self.ruleset = checked.ruleset
        self.found = checked.findings
        self.keys = Keys()
        self.now = Moment()
        self.deciding: Secrets = PUBLIC  # the secrets that decide whether this point is reached
        self.aside: frozenset[Key] | None = None  # inside a `seen_by` step: who is told
        self.stirs: Counter[Store] = Counter()  # how often cards may have left it unseen
        self.dealt: set[str] = set()  # the kinds of which a named card may lie in any of several hidden zones
        self.is_mixed = False  # whether chance or a player may have had a hand in where anything lies
        self.met = 0  # goes up whenever a secret is read
        self.applied: dict[tuple[ir.Function, tuple[Known, ...]], Known] = {}
        self._sighting: set[Store] = set()

    @abstractmethod
    def of(self, expr: ir.Expr, bound: Bound) -> Known: ...

    # ---- Who knows

    def knowers(self, secret: Secret) -> frozenset[Key]:
        """What is shown under a condition does not make the condition known: the other branch shows nothing."""
        shown = () if secret in self.deciding else (self.now.shown.get(key, ()) for key in secret.about)
        return secret.seen_by.union(*shown)

    def unknown_to(self, secrets: Secrets, viewers: frozenset[Key]) -> Secrets:
        """Those that some of the viewers may not know."""
        return frozenset(s for s in secrets if not all(self.keys.covers(self.knowers(s), one) for one in viewers))

    def hidden(self, secrets: Secrets) -> Secrets:
        return self.unknown_to(secrets, frozenset({ANYONE})) if secrets else secrets

    def knows(self, viewer: Key, secrets: Secrets) -> bool:
        return not self.unknown_to(secrets, frozenset({viewer}))

    def note_readers(self, expr: ir.Expr, known: Known) -> None:
        if not (known.value or known.named or expr.secrecy):
            return
        left = self.hidden(known.value)
        players = tuple(
            local
            for local, held in self.now.locals.items()
            if local.type.sort == "player" and self.knows(held.key, left)
        )
        seats = frozenset(seat for key, seat in self.keys.seats.items() if self.knows(key, left))
        singling = {secret.origin for secret in self.hidden(known.slot | known.size)}
        pointing = Pointing.SIFTED if singling - {Origin.PICKED} else Pointing(bool(singling))
        told = bool(self.aside) and not self.unknown_to(left, self.aside or frozenset())
        named = known.named and (not left or pointing is Pointing.SIFTED)
        inferred = any(secret.origin in UNCHECKED for secret in left)
        readers, noted = ir.Readers(not left, players, seats, told, pointing, named, inferred), self.found.readers
        noted[expr] = _common(noted[expr], readers) if expr in noted else readers

    def audience(self, home: Home, aspect: Aspect = Aspect.CONTENTS) -> tuple[frozenset[Key], frozenset[Key]]:
        """Who is sure to see this side of a zone or variable, and who at most."""
        store, owner = home.store, home.owner
        audience = (store.seen_by, store.top_seen_by, store.count_seen_by)[aspect]
        if audience in RULED:
            if store in self._sighting:  # the rule reads the very thing
                return frozenset(), frozenset({self.keys.players})
            self._sighting.add(store)
            rule, applied, self.applied = self.checked.sights[store, aspect], self.applied, {}
            seers = self.of(rule.body, {rule.params[0]: Known(owner or ANYONE)})
            self._sighting.remove(store)
            self.applied = applied
            return seers.members | {seers.key}, seers.everybody
        key = self.keys.others(owner) if audience == "others" and owner else owner
        keys = frozenset({ANYONE} if audience == "everyone" else () if audience == "nobody" or not key else {key})
        return keys, keys

    def is_open(self, home: Home | None) -> bool:
        return home is not None and home.store.seen_by == "everyone"

    def version(self, store: Store) -> Key:
        return self.now.versions.get(store, ANYONE)

    def every_place(self, store: Store) -> Key:
        """To show this key is to show all players' zones or variables of that name."""
        return self.keys.of(store, self.version(store))

    def contents(self, home: Home) -> Key:
        return self.keys.of(home, self.version(home.store))

    def side(self, home: Home, aspect: Aspect = Aspect.CONTENTS, key: Key | None = None) -> Secrets:
        """The secret, if any, that lies in a variable or in this side of a zone."""
        seen_by = self.audience(home)[0] | (self.audience(home, aspect)[0] if aspect else frozenset())
        if ANYONE in seen_by:
            return PUBLIC
        self.met += 1
        origin = Origin.DECLARED if self.is_mixed or not home.store.is_zone else Origin.UNMIXED
        about = frozenset({self.contents(home), self.every_place(home.store), *([key] if key else [])})
        return frozenset({Secret(f"`{home.store.name}`", seen_by, origin, about)})

    # ---- Where cards lie

    def can_be_hidden(self, type: Type) -> bool:
        item = type.item or type
        return item.sort == "component" and item.name in self.ruleset.hidden_kinds

    def lying_in(self, known: Known, home: Home | None) -> Known:
        return replace(known, home=home, stirs=self.stirs[home.store] if home else 0)

    def lost(self, known: Known, type: Type, origin: Origin) -> Known:
        """For cards that may have gone anywhere."""
        kind = (type.item or type).name
        if kind not in self.dealt:
            return replace(known, home=None)
        secret = Secret(f"{WHERE} {with_article(kind)} lies", frozenset(), origin, frozenset({known.key}))
        return replace(known, home=None, zone=known.zone | {secret})

    def followed(self, known: Known, type: Type) -> Known:
        """Cards that a rule took hold of earlier, as they may lie now."""
        if known.key in self.now.lies:
            home, stirs = self.now.lies[known.key]
            known = replace(known, home=home, stirs=stirs, zone=PUBLIC)
        if known.home is not None and known.stirs != self.stirs[known.home.store]:
            return self.lost(known, type, Origin.UNSURE if self.is_open(known.home) else Origin.INFERRED)
        return known


def _common(one: ir.Readers, other: ir.Readers) -> ir.Readers:
    first, second = (other, other) if one.everyone else (one, one) if other.everyone else (one, other)
    return ir.Readers(
        one.everyone and other.everyone,
        tuple(player for player in first.players if player in second.players),
        first.seats & second.seats,
        first.told and second.told,
        max(one.pointing, other.pointing),
        one.named and other.named,
        one.inferred or other.inferred,
    )
