"""Decides what a click on each thing on the table does.

A thing is lit if some move is about it. A click on it then does one of three things. If the move lays a tile or a
shape, it shows that on its place. If the rules could ever offer a choice of moves for such a thing, it lists them, even
when only one is open now, so that the same click never makes a move in one position and asks in another. Otherwise it
makes the move.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from tablerules.engine.concerns import Offer
from tablerules.language.model import Item
from tablerules.play.moves import Move
from tablerules.web.screen import Scene
from tablerules.web.table.pointer import Pointer


@dataclass(frozen=True)
class Thing:
    """All that something on the table stands for."""

    item: Item | None = None
    zone: int = 0  # The address of the zone in which this copy of the item lies.
    is_space: bool = False  # It is a place for things, of which each player may have their own.
    value: str = ""  # A value, in an option's words.
    picks: tuple[str, ...] = ()  # The picks that its value, or a field of its item, may answer.
    actions: tuple[str, ...] = ()  # The options about nothing in particular that it answers.
    player: int = 0
    place: str = ""  # An open place on a board that grows.


@dataclass(frozen=True)
class Target:
    """The moves that a click on a thing leads to, by their numbers, and the words that the click sends."""

    moves: tuple[int, ...] = ()
    act: str | None = None
    is_selected: bool = False


class Clicks:
    def __init__(self, scene: Scene, pointer: Pointer) -> None:
        self.scene, self.pointer, self.ruleset = scene, pointer, scene.ruleset
        self.moves = scene.moves
        self.seat = 0  # Whose section is being drawn.
        self.placed: set[str] = set()  # The keys of the options that some thing drawn so far leads to.
        tried = self.moves[pointer.trying] if pointer.trying is not None and pointer.trying < len(self.moves) else None
        self.trying = tried if tried is not None and tried.spot else None
        self._zones = {store.name for store in self.ruleset.stores if store.is_zone}
        self._faces: dict[tuple[str, str], int] = {}
        for item in self.ruleset.items:
            self._faces.setdefault((item.kind, item.label), item.number)
        self._aimed_at = next((pick.seat for pick in scene.picked if pick.seat), 0)
        self._picked = Counter(self.face(pick.item) if pick.item else pick.value for pick in scene.picked)

    @property
    def is_near(self) -> bool:
        """Whether what is being drawn is the table's, or the viewer's own."""
        return self.seat in (0, self.scene.view["seat"])

    def face(self, number: int) -> int:
        """One number for all the copies that a player can't tell apart."""
        item = self.ruleset.item(number)
        kind = self.ruleset.kinds[item.kind]
        return number if kind.has_state or kind.shape else self._faces[item.kind, item.label]

    def target(self, thing: Thing) -> Target:
        found = tuple(number for number, move in enumerate(self.moves) if self._is_about(move, thing))
        self.placed.update(self.moves[number].options[0].key for number in found)
        if laying := [number for number in found if self.moves[number].spot]:
            return self._laying(laying)
        if not found:
            return Target()
        if len(found) == 1 and len(self.moves[found[0]].options) == 1 and not self._may_have_a_choice(thing):
            return Target(found, self.choice(found[0]))
        return Target(found, f"ask {','.join(map(str, found))} {self.scene.ticket}", found == self.pointer.menu)

    def choice(self, number: int) -> str:
        return f"choose {number} {self.scene.ticket}"

    def ways_round(self) -> list[int]:
        """The moves that lay the tile that is being tried on the same place."""
        spot = self.trying.spot if self.trying else None
        return [number for number, move in enumerate(self.moves) if move.spot and move.spot == spot]

    def turning(self) -> str:
        """The words that show the tile that is being tried the next way round."""
        ways = self.ways_round()
        return f"try {ways[(ways.index(self.pointer.trying or 0) + 1) % len(ways)]} {self.scene.ticket}"

    def _laying(self, ways: list[int]) -> Target:
        """A click on the tile turns it. A click on another place moves it there, the same way round if that fits."""
        if self.trying and self.pointer.trying in ways:
            return Target(tuple(ways), self.turning(), is_selected=True)
        alike = (number for number in ways if self.trying and self.moves[number].way_round == self.trying.way_round)
        return Target(tuple(ways), f"try {next(alike, ways[0])} {self.scene.ticket}")

    def _is_about(self, move: Move, thing: Thing) -> bool:
        concern = move.spot or move.concerns[-1]
        if thing.player:
            return concern.seat == thing.player
        if thing.place:
            return concern.sort == "place" and concern.value == thing.place and self.is_near
        aimed_at = move.seat or self._aimed_at
        is_in_reach = self.seat == aimed_at or (self.is_near and not (move.seat and len(move.options) > 1))
        if thing.item and concern.item and self.face(concern.item) == self.face(thing.item.number):
            is_this_copy = concern.zone == thing.zone or not (concern.zone and thing.zone)
            return is_in_reach if thing.is_space else is_this_copy
        if move.spot or not is_in_reach:
            return False
        if not concern.value:
            return not concern.names.isdisjoint(thing.actions)
        if concern.value == thing.value and not concern.names.isdisjoint(thing.picks):
            return True
        # A hole answers `choose: column` by its field of that name. So does a card, where an area's `picks` says so.
        if thing.item is None or (aimed_at and self.seat not in (0, aimed_at) and not thing.item.place):
            return False
        fields = concern.names if thing.item.place else concern.names.intersection(thing.picks)
        return any(thing.item.shown.get(name) == concern.value for name in fields)

    def _may_have_a_choice(self, thing: Thing) -> bool:
        """For a component, any question in the rules counts. A value means something new at each question."""
        questions = self.scene.offers.values() if thing.item else [self.scene.offers_now]
        return any(sum(self._may_be_about(offer, thing) for offer in offers) > 1 for offers in questions)

    def _may_be_about(self, offer: Offer, thing: Thing) -> bool:
        if offer.kind:
            place, zones = self.scene.program.places.get(thing.zone), self._zones & offer.names
            is_elsewhere = place is not None and bool(zones) and place.store.name not in zones
            return thing.item is not None and thing.item.kind == offer.kind and not is_elsewhere
        if not offer.names.isdisjoint(self.ruleset.display.shortcuts):
            return not thing.is_space if thing.item else bool(thing.picks)
        if thing.item and not thing.is_space and not offer.has_subject:
            return False  # Its face answers this action only where the ruleset says so, in place of the other moves.
        return not offer.names.isdisjoint(thing.picks if offer.has_subject else thing.actions)

    def hints(self, target: Target) -> list[str]:
        if target.moves and self.moves[target.moves[0]].spot:
            return ["Click to turn it" if target.is_selected else "Click to see it here"]
        return [f"Click: {self.moves[number].label}" for number in target.moves]

    def reasons(self, item: Item) -> list[str]:
        """Why the moves that would be about this component are not open."""
        face = self.face(item.number)
        about = (refusal for refusal in self.scene.refusals if refusal.subject and self.face(refusal.subject) == face)
        return list(dict.fromkeys(refusal.reason.replace("`", "") for refusal in about))

    def takes_pick(self, what: int | str, picks: tuple[str, ...] = ()) -> bool:
        """Whether this component or value is one of those picked. Of several alike, only as many are as were picked."""
        names = {name for pick in self.scene.picked if pick.value == what for name in pick.names}
        if not self._picked[what] or (isinstance(what, str) and names.isdisjoint(picks)):
            return False
        self._picked[what] -= 1
        return True
