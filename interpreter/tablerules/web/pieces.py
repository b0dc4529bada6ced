"""Draws what lies on the table: cards, dice, heaps and pawns. A component that is on offer can be clicked."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal

from markupsafe import Markup

from tablerules.language.model import Item
from tablerules.play.table import ON_TOP, Phrase, Word, colour_of, drawing_in, heading
from tablerules.web.markup import joined, tag, tint
from tablerules.web.screen import Scene
from tablerules.web.sketches import picture

Size = Literal["card", "chip"]

_BLANK = ("", "nothing", "none", "no", "0")
_LONG_LINE = 26


class Pieces:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.ruleset = scene.ruleset
        self.offers: dict[int, list[int]] = {}  # By `face`: the numbers of the options about it.
        self.reasons: dict[int, list[str]] = {}
        self._faces: dict[tuple[str, str], int] = {}
        self._usual: dict[str, set[tuple[str, str]]] = {}
        for item in self.ruleset.items:
            self._faces.setdefault((item.kind, item.label), item.number)
        for index, (_, subject) in enumerate(scene.options):
            if subject:
                self.offers.setdefault(self.face(subject), []).append(index)
        for refusal in scene.refusals:
            if refusal.subject:
                self.reasons.setdefault(self.face(refusal.subject), []).append(refusal.reason.replace("`", ""))

    def face(self, number: int) -> int:
        """One number for all the copies that a player can't tell apart."""
        item = self.ruleset.item(number)
        kind = self.ruleset.kinds[item.kind]
        return number if kind.has_state or kind.shape else self._faces[item.kind, item.label]

    def clickable(self, name: str, item: Item, *content: Markup | None, style: str = "", live: bool = True) -> Markup:
        """A click takes the one option about `item`; if there are more, or none, it shows the item close up."""
        face = self.face(item.number)
        offers = self.offers.get(face, []) if live else []
        reasons = list(dict.fromkeys(self.reasons.get(face, []))) if live and not offers else []
        hints = [f"Click: {self.scene.options[index][0].label}" for index in offers] or [
            f"Not now: {reason}" for reason in reasons
        ]
        return tag(
            f"{name}.{'offered' if offers else 'refused' if reasons else ''}",
            content,
            style=";".join(filter(None, (tint(colour_of(self.ruleset, item)), style))) or None,
            title="\n".join([item.label, *filter(None, [item.text]), *self._printed(item), *hints]),
            data_act=self.choice(offers[0]) if len(offers) == 1 else f"look {face}",
        )

    def choice(self, index: int) -> str:
        return f"choose {index} {self.scene.ticket}"

    def phrase(self, words: Phrase, size: Size = "chip", title: str = "") -> Markup:
        """A card does not repeat the `title` that it lies under. On a drawn pile, it is plain which card is on top."""
        return joined(self._runs((word for word in words if size == "chip" or word.text != ON_TOP), size, title))

    def _runs(self, words: Iterator[Word], size: Size, title: str = "") -> list[Markup]:
        """What lies between the gaps stays on one line. Reads to the end, or to the end of a component's state."""
        runs: list[list[tuple[Word, list[Markup], list[Markup]]]] = [[]]  # Each word with its copies and its state.
        for word in words:
            if word.role == "close":
                break
            if word.role == "gap":
                runs.append([])
            elif word.role == "open":
                runs[-1][-1][2].extend(self._runs(words, "chip"))
            elif word.role == "copies":
                runs[-1][-1][1].append(tag("span.copies", word.text.replace("x", "\N{MULTIPLICATION SIGN}")))
            else:
                runs[-1].append((word, [], []))
        size_of_backs: Size = size if len(runs) == 1 else "chip"
        return [
            tag(
                ".run",
                (self._component(*one, size, title) if one[0].item else _word(one[0], size_of_backs) for one in run),
            )
            for run in runs
        ]

    def _component(self, word: Word, copies: list[Markup], state: list[Markup], size: Size, title: str) -> Markup:
        """One that a variable only names is drawn small, unless it has a text."""
        item = self.ruleset.item(word.item)
        name, held = tag(".name", word.text, copies), tag(".state", state) if state else None
        if size == "chip" or not (word.role == "card" or item.text):
            return self.clickable(".chip", item, name, held)
        fields = [(key, words) for key, words in self.news(item) if words != title]
        wordy = max([len(item.label), len(item.text), *(len(key + words) for key, words in fields)]) > _LONG_LINE
        text = tag(".text", item.text) if item.text else None
        content = name, picture(self.ruleset, item), text, self._fields(fields), held
        return self.clickable(f".card.{'wordy' if wordy else ''}", item, *content)

    def news(self, item: Item) -> list[tuple[str, str]]:
        """The fields worth their room on the table: not said in its label or text, nor by most of its kind."""
        if item.kind not in self._usual:
            items = self.ruleset.kinds[item.kind].items
            counts = Counter(pair for each in items for pair in self.fields(each) if not pair[1].isdecimal())
            self._usual[item.kind] = {pair for pair, count in counts.items() if 2 * count > len(items) > 1}
        label, text = item.label.casefold(), item.text.casefold()

        def is_said(name: str, words: str) -> bool:
            if words.removeprefix("-").isdecimal():
                return words.removeprefix("-") in re.findall(r"\b\d+\b", label) or f"{name} {words}" in text
            return re.search(rf"(?<!\w){re.escape(words.casefold())}(?!\w)", f"{label} {text}") is not None

        return [pair for pair in self.fields(item) if pair not in self._usual[item.kind] and not is_said(*pair)]

    def close_up(self, item: Item) -> Markup:
        """All that is printed on a component."""
        copies = sum(other.original == item.original for other in self.ruleset.kinds[item.kind].items)
        return tag(
            ".card.close-up",
            tag("button.shut", "\N{MULTIPLICATION SIGN}", data_act="look 0", aria_label="Close"),
            tag(".name", item.label),
            tag(".faint", f"{item.kind}, {copies} copies" if copies > 1 else item.kind),
            picture(self.ruleset, item),
            tag(".text", item.text) if item.text else None,
            self._fields([(self.ruleset.words_for(name), words) for name, words in item.shown.items() if words]),
            style=tint(colour_of(self.ruleset, item)),
        )

    def fields(self, item: Item) -> list[tuple[str, str]]:
        """Those that say something, less a space's place on its board."""
        place = ("row", "column", "q", "r", "x", "y", "links") if item.place else ()
        shown = [(name, words) for name, words in item.shown.items() if not drawing_in(self.ruleset, words)]
        return [
            (self.ruleset.words_for(name), words) for name, words in shown if words not in _BLANK and name not in place
        ]

    def _printed(self, item: Item) -> list[str]:
        return [f"{heading(name)}: {words}" for name, words in self.fields(item)]

    def _fields(self, fields: list[tuple[str, str]]) -> Markup:
        return tag(".fields", ([tag("span.field", tag("span.faint", name), " ", words), " "] for name, words in fields))


def _word(word: Word, size: Size) -> Markup:
    count, _, rest = word.text.partition(" ")
    if word.role == "die":
        return tag("span.die", word.text)
    if word.role == "amount":
        return tag("span.heap", tag("b", count), " ", rest, style=tint(word.colour))
    if word.role == "unseen":
        return tag(f"span.back.{'large' if size == 'card' else ''}", tag("b", count), " ", rest)
    if word.seat or word.role == "mark":
        return pawn(word.seat, word.text.rstrip(": "))
    if word.faint:
        return tag("span.faint", word.text)
    return tag(f"span.{'token' if tint(word.colour) else 'value'}", word.text, style=tint(word.colour))


def pawn(seat: int, text: str = "") -> Markup:
    return tag(f"span.pawn.seat-{seat}", text or f"Seat {seat}")
