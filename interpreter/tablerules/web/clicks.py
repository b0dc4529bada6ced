"""Which options a click on something answers, and which things have been picked so far."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from tablerules.language.model import Item
from tablerules.web.screen import Scene


class Clicks:
    """Options are given by their numbers."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.ruleset = scene.ruleset
        self.offers: dict[int, list[int]] = {}  # By `face`.
        self.reasons: dict[int, list[str]] = {}
        self._zones = {store.name for store in self.ruleset.stores if store.is_zone}
        self._faces: dict[tuple[str, str], int] = {}
        for item in self.ruleset.items:
            self._faces.setdefault((item.kind, item.label), item.number)
        for index, (_, concern) in enumerate(scene.options):
            if concern.item:
                self.offers.setdefault(self.face(concern.item), []).append(index)
        for refusal in scene.refusals:
            if refusal.subject:
                self.reasons.setdefault(self.face(refusal.subject), []).append(refusal.reason.replace("`", ""))
        self._picked = Counter(self.face(one.item) if one.item else one.value for one in scene.picked)

    def face(self, number: int) -> int:
        """One number for all the copies that a player can't tell apart."""
        item = self.ruleset.item(number)
        kind = self.ruleset.kinds[item.kind]
        return number if kind.has_state or kind.shape else self._faces[item.kind, item.label]

    def on_item(self, item: Item, lies_in: Iterable[str] = ()) -> list[int]:
        """A space also answers a pick that is named as one of its fields, such as `column`.

        A copy does not answer an option about one in another zone than it `lies_in`.
        """
        fields = item.shown.items() if item.place else ()
        alike = [index for name, words in fields for index in self.on_value([name], words)]
        zones, own = self._zones.intersection(lies_in), self.offers.get(self.face(item.number), [])
        return [index for index in own if not zones or self.scene.options[index][1].zone in ("", *zones)] or alike

    def on_value(self, picks: Iterable[str], value: str) -> list[int]:
        """With no value, the options that are about nothing in particular."""
        concerns = enumerate(concern for _, concern in self.scene.options)
        return [index for index, one in concerns if one.value == value and not one.names.isdisjoint(picks)]

    def on_seat(self, seat: int) -> list[int]:
        return [index for index, (_, concern) in enumerate(self.scene.options) if concern.seat == seat]

    def alike(self, index: int) -> list[int]:
        """The options about the same value as this one."""
        values = [concern.value for _, concern in self.scene.options]
        return [n for n, value in enumerate(values) if values[index : index + 1] == [value]]

    def choice(self, index: int) -> str:
        return f"choose {index} {self.scene.ticket}"

    def act(self, offers: list[int]) -> str | None:
        """Takes the only option, or lists them if there are several."""
        return None if not offers else self.choice(offers[0]) if len(offers) == 1 else f"narrow {offers[0] + 1}"

    def hints(self, offers: list[int]) -> list[str]:
        return [f"Click: {self.scene.options[index][0].label}" for index in offers]

    def takes_pick(self, what: int | str, picks: Iterable[str] = ()) -> bool:
        """Whether this component or value is one of those picked. Of several alike, only as many are as were picked."""
        names = {name for one in self.scene.picked if one.value == what for name in one.names}
        if not self._picked[what] or (isinstance(what, str) and names.isdisjoint(picks)):
            return False
        self._picked[what] -= 1
        return True
