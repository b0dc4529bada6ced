"""Where taint starts: hidden zones, secret variables, screens, unheard answers, and cards that may lie anywhere.

A rule can keep hold of a card that then leaves its zone unseen. To notice that, each zone counts its *stirs*: the
steps that may have taken cards from it. A card whose zone has been stirred since the rule took hold of it is lost.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from tablerules.language import ir, screens
from tablerules.language.checked_rules import CheckedRules
from tablerules.language.model import RULED, Store
from tablerules.language.secrecy.keys import ANYONE, NOBODY, Key, Place, Viewers
from tablerules.language.secrecy.paths import Path
from tablerules.language.secrecy.taint import PUBLIC, Origin, Secret, Secrets, Taint
from tablerules.language.types import Aspect, Type, with_article
from tablerules.source.immutable import replace

WHERE = "where"


class Sources:
    def __init__(self, checked: CheckedRules, path: Path, seers: Callable[[ir.Function, Key], Taint]) -> None:
        self._checked, self._path, self._keys = checked, path, path.keys
        self._seers = seers  # works out a rule of sight for an owner
        self._sighting: set[Store] = set()  # those whose rules are being worked out
        self._zones: dict[str, list[Store]] = {}  # by the kind that they hold
        for store in checked.ruleset.stores:
            if store.is_zone:
                self._zones.setdefault(store.type.element.name, []).append(store)
        self.stirs: Counter[Store] = Counter()
        self.dealt: set[str] = set()  # the kinds of which a named card may lie in any of several hidden zones
        self.is_mixed = False  # whether chance or a player may have had a hand in where anything lies
        self.met = 0  # It goes up whenever a secret is met, so the walk can tell that a procedure meets none.

    def audience(self, place: Place, aspect: Aspect = Aspect.CONTENTS) -> tuple[Viewers, Viewers]:
        """Who is sure to see this aspect of a zone or variable, and who at most."""
        store, owner = place.store, place.owner
        audience = (store.seen_by, store.top_seen_by, store.count_seen_by)[aspect]
        if audience in RULED:
            if store in self._sighting:  # The rule reads the very thing that it is about.
                return NOBODY, frozenset({self._keys.players})
            self._sighting.add(store)
            seers = self._seers(self._checked.sights[store, aspect], owner or ANYONE)
            self._sighting.remove(store)
            return seers.members | {seers.key}, seers.everybody
        key = self._keys.others(owner) if audience == "others" and owner else owner
        keys = frozenset({ANYONE} if audience == "everyone" else () if audience == "nobody" or not key else {key})
        return keys, keys

    def key(self, what: Place | Store) -> Key:
        """The key of what a place holds now. A store stands for all of its places."""
        return self._keys.of(what, self._path.now.versions.get(what if isinstance(what, Store) else what.store, ANYONE))

    def stored(self, place: Place, aspect: Aspect = Aspect.CONTENTS, *about: Key) -> Secrets:
        """The secret, if any, in a variable or in this aspect of a zone."""
        seen_by = self.audience(place)[0] | (self.audience(place, aspect)[0] if aspect else NOBODY)
        if ANYONE in seen_by:
            return PUBLIC
        origin = Origin.DECLARED if self.is_mixed or not place.store.is_zone else Origin.UNMIXED
        return self.secret(f"`{place.store.name}`", seen_by, origin, self.key(place), self.key(place.store), *about)

    def screened(self, place: Place, cost: ir.Expr | None) -> Secrets:
        """The secret in what a player has of the resources that this constant names, or else of any."""
        store, checked = place.store, self._checked
        if store is not checked.holdings or not place.owner or not screens.any_screened(checked.ruleset, cost):
            return PUBLIC
        about = self.key(place), self.key(store)
        return self.secret("the resources behind a screen", frozenset({place.owner}), Origin.INFERRED, *about)

    def unheard(self, words: str, player: Key, origin: Origin) -> Secrets:
        """The secret in a roll or an answer that others are not told of."""
        if self._path.chooser is not None:
            return self.secret(words, frozenset({player}), Origin.FREE)
        return self.secret(words, frozenset({player, *(self._path.told or ())}), origin)

    def secret(self, words: str, seen_by: Viewers, origin: Origin, *about: Key) -> Secrets:
        self.met += 1
        return frozenset({Secret(words, seen_by, origin, frozenset(about))})

    # ---- Where cards lie

    def zones_of(self, kind: str) -> list[Store]:
        return self._zones.get(kind, [])

    def stirs_of(self, place: Place | None) -> int:
        return self.stirs[place.store] if place else 0

    def assume(self, test: Taint) -> None:
        """Notes where cards lie, given that the condition holds."""
        for card, place in test.implies:
            if place is not None or card not in self._path.now.lies:
                self._path.now.lies[card] = place, self.stirs_of(place)

    def lost(self, cards: Taint, type: Type, origin: Origin) -> Taint:
        """For cards that may have gone anywhere."""
        kind = (type.item or type).name
        secret = Secret(f"{WHERE} {with_article(kind)} lies", NOBODY, origin, frozenset({cards.key}))
        return replace(cards, place=None, zone=cards.zone | {secret} if kind in self.dealt else cards.zone)

    def followed(self, cards: Taint, type: Type) -> Taint:
        """Cards that a rule took hold of earlier, as they may lie now."""
        if cards.key in self._path.now.lies:
            place, stirs = self._path.now.lies[cards.key]
            cards = replace(cards, place=place, stirs=stirs, zone=PUBLIC)
        if cards.place is not None and cards.stirs != self.stirs_of(cards.place):
            return self.lost(cards, type, Origin.UNSURE if is_face_up(cards.place) else Origin.INFERRED)
        return cards


def is_face_up(place: Place | None) -> bool:
    return place is not None and not place.store.is_hidden
