"""Draws what lies on the table: cards, dice, heaps and pawns. A component that is on offer can be clicked."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from markupsafe import Markup

from tablerules.language.model import Item
from tablerules.play.table import ON_TOP, Face, Phrase, Word, colour_of, drawing_in, heading
from tablerules.web.clicks import Clicks
from tablerules.web.markup import Content, joined, tag, tint
from tablerules.web.pictures import address_of
from tablerules.web.screen import Scene
from tablerules.web.sketches import picture

Size = Literal["card", "chip"]

_BLANK = ("", "nothing", "none", "no", "0")
_LONG_LINE = 26
_SEAT = re.compile(r"\b([Ss]eat (?:1[0-2]|[1-9]))\b")


class Pieces:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.ruleset = scene.ruleset
        self.clicks = Clicks(scene)
        self.live = True  # Whether what is being drawn is the table's or the deciding player's own.
        self._usual: dict[str, set[tuple[str, str]]] = {}

    def clickable(
        self,
        name: str,
        item: Item,
        *content: Content,
        style: str = "",
        live: bool = True,
        lies_in: tuple[str, ...] = (),
    ) -> Markup:
        """A click takes the one option about `item`; if there are more, or none, it shows the item close up."""
        clicks, face = self.clicks, self.clicks.face(item.number)
        offers = clicks.on_item(item, lies_in) if live else []
        reasons = list(dict.fromkeys(clicks.reasons.get(face, []))) if live and not offers else []
        hints = clicks.hints(offers) or [f"Not now: {reason}" for reason in reasons]
        picked = live and clicks.takes_pick(face)
        own = self.scene.layout.faces.get(item.number)
        printed = own.notes if own else [*filter(None, [item.text]), *self._printed(item)]
        return tag(
            f"{name}.{'picked' * picked}.{'offered' if offers else 'refused' if reasons else ''}",
            content,
            style=";".join(filter(None, (tint(colour_of(self.ruleset, item)), style))) or None,
            title="\n".join([item.label, *printed, *hints]),
            data_act=clicks.choice(offers[0]) if len(offers) == 1 else f"look {face}",
        )

    def answering(self, name: str, offers: list[int], *content: Content, style: str | None = None) -> Markup:
        """Something other than a component, which is lit if it stands for any of these options."""
        hints, act = "\n".join(self.clicks.hints(offers)), self.clicks.act(offers)
        return tag(f"{name}.{'offered' * bool(offers)}", content, style=style, title=hints or None, data_act=act)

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
                (
                    self._component(*one, size, title) if one[0].item else self._word(one[0], size_of_backs)
                    for one in run
                ),
            )
            for run in runs
        ]

    def _component(self, word: Word, copies: list[Markup], state: list[Markup], size: Size, title: str) -> Markup:
        """One that a variable only names is drawn small, unless it has a text."""
        item = self.ruleset.item(word.item)
        name, held = tag(".name", word.text, copies), tag(".state", state) if state else None
        if word.face is not None:
            is_card = size == "card" and word.role == "card"
            body = [picture(self.ruleset, item), *small_print(word.face)] if is_card else []
            classes = f".{'card' if is_card else 'chip'}.faced{emphasis(word.face)}"
            return self.clickable(classes, item, head(word.face, copies), body, held, lies_in=word.picks)
        if size == "chip" or not (word.role == "card" or item.text):
            return self.clickable(".chip", item, name, held, lies_in=word.picks)
        fields = [(key, words) for key, words in self.news(item) if words != title]
        wordy = max([len(item.label), len(item.text), *(len(key + words) for key, words in fields)]) > _LONG_LINE
        text = tag(".text", item.text) if item.text else None
        content = name, picture(self.ruleset, item), text, self._fields(fields), held
        return self.clickable(f".card.{'wordy' if wordy else ''}", item, *content, lies_in=word.picks)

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
        face = self.scene.layout.faces.get(item.number)
        fields = [(self.ruleset.words_for(name), words) for name, words in item.shown.items() if words]
        printed = small_print(face) if face and (face.notes or face.picture) else []
        return tag(
            ".card.close-up",
            tag("button.shut", "\N{MULTIPLICATION SIGN}", data_act="look 0", aria_label="Close"),
            head(replace(face or Face(), title=item.label)),
            tag(".faint", f"{item.kind}, {copies} copies" if copies > 1 else item.kind),
            picture(self.ruleset, item),
            printed,
            tag(".text", item.text) if item.text and not (face and item.text in " ".join(face.notes)) else None,
            None if face and face.notes else self._fields(fields),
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

    def _word(self, word: Word, size: Size) -> Markup:
        if word.seat or word.role == "mark":
            return pawn(word.seat, word.text.rstrip(": "))
        if word.faint and not word.role:
            return tag("span.faint", word.text)
        count, _, rest = word.text.partition(" ")
        name = {
            "die": "die",
            "amount": f"heap.{'none' * word.faint}",
            "unseen": f"back.{'large' * (size == 'card')}",
        }.get(word.role, "token" if tint(word.colour) else "value")
        content = [tag("b", count), " ", rest] if word.role in ("amount", "unseen") else word.text
        value, picks = word.means or word.text, word.picks if self.live else ()
        if self.clicks.takes_pick(value, picks):
            return tag(f"span.{name}.picked", content, style=tint(word.colour))
        if word.under:
            return tag(f"span.{name}", content, title=word.under)
        return self.answering(f"span.{name}", self.clicks.on_value(picks, value), content, style=tint(word.colour))


def head(face: Face, *more: Content) -> Markup | None:
    corner = tag("span.corner", face.corner) if face.corner else None
    return tag(".name", corner, with_seats(face.title), more) if face.title or corner or any(more) else None


def small_print(face: Face) -> list[Markup]:
    address = address_of(face.picture) if face.picture else None
    image = [Markup('<img class="art" alt="" src="{}">').format(address)] if address else []
    return [*image, *(tag(".text", with_seats(note.replace("/", "/\N{ZERO WIDTH SPACE}"))) for note in face.notes)]


def emphasis(face: Face) -> str:
    return ".stands-out" * face.marked + ".faded" * face.faded


def with_seats(line: str) -> Markup:
    """Each seat that it names is in that seat's colour."""
    return joined(tag(f"b.seat-{part.split()[1]}", part) if n % 2 else part for n, part in enumerate(_SEAT.split(line)))


def pawn(seat: int, text: str = "") -> Markup:
    return tag(f"span.pawn.seat-{seat}", text or f"Seat {seat}")
