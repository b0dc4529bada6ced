"""Draws what lies on the table: cards, dice, heaps of resources, and the players' pieces.

Each is one word of a phrase from play/. It is lit, and can be clicked, if clicks.py finds a move that is about it.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from markupsafe import Markup

from tablerules.language.model import Item
from tablerules.language.words import capital
from tablerules.play.table import ON_TOP, colour_of, drawing_in
from tablerules.play.words import Face, Phrase, Word
from tablerules.web.markup import Content, classes, joined, tag, tint
from tablerules.web.screen import Scene
from tablerules.web.table.clicks import Clicks, Thing
from tablerules.web.table.lettering import Lettering, stock_icon
from tablerules.web.table.pictures import picture
from tablerules.web.table.pointer import Pointer

Size = Literal["card", "chip"]

_BLANK = ("", "nothing", "none", "no", "0")
_LONG_LINE = 26
_SHORT_TITLE = 2  # A card with a title no longer than this is drawn like a playing card.


@dataclass
class _Drawn:
    """A word, with what follows it in its phrase if it is a component."""

    word: Word
    copies: list[Markup] = field(default_factory=list)
    state: list[Markup] = field(default_factory=list)
    state_words: str = ""


class Pieces:
    def __init__(self, scene: Scene, pointer: Pointer, lettering: Lettering) -> None:
        self.scene, self.pointer, self.lettering = scene, pointer, lettering
        self.ruleset = scene.ruleset
        self.clicks = Clicks(scene, pointer)
        self._faces: dict[int, list[Face | None]] = {}  # What the copies of each component show, as drawn so far.
        self._usual: dict[str, set[tuple[str, str]]] = {}

    def clickable(
        self, name: str, thing: Thing, *content: Content, style: str = "", face: Face | None = None
    ) -> Markup:
        """An element that is lit if a move is about the thing. A component that is not lit shows close up instead."""
        clicks, item = self.clicks, thing.item
        target, tooltip, look = clicks.target(thing), [], None
        reasons = clicks.reasons(item) if item and clicks.is_near and not target.moves else []
        if item is not None:
            tooltip = [item.label, *(face.notes if face else [item.text, *self._printed(item)])]
            style = ";".join(filter(None, (tint(colour_of(self.ruleset, item)), style)))
            look = self.look(item, face)
        tooltip += clicks.hints(target) or [f"Not now: {reason}" for reason in reasons]
        is_picked = clicks.is_near and clicks.takes_pick(clicks.face(item.number) if item else thing.value, thing.picks)
        return tag(
            classes(name, picked=is_picked, selected=target.is_selected, offered=bool(target.moves)),
            content,
            style=style or None,
            title=self.lettering.plain("\n".join(filter(None, tooltip))) or None,
            data_act=target.act or look,
            data_look=look if target.moves else None,
            tabindex=0 if target.moves else None,
        )

    def look(self, item: Item, face: Face | None) -> str:
        """The words that show it close up. They count its faces in the order drawn, and so never tell copies apart."""
        faces = self._faces.setdefault(number := self.clicks.face(item.number), [])
        if face not in faces:
            faces.append(face)
        return f"look {number} {faces.index(face)}"

    # Phrases

    def phrase(self, words: Phrase, size: Size = "chip", title: str = "") -> Markup:
        """A card does not repeat the `title` that it lies under. On a drawn pile, it is plain which card is on top."""
        shown = [word for word in words if size == "chip" or word.text != ON_TOP]
        return joined(self._runs(iter(shown), size, title)[0])

    def _runs(self, words: Iterator[Word], size: Size, title: str = "") -> tuple[list[Markup], str]:
        """What lies between the gaps stays on one line. It reads to the end, or to the end of a component's state.

        Gives the lines, and their plain text.
        """
        runs: list[list[_Drawn]] = [[]]
        for word in words:
            if word.role == "close":
                break
            if word.role == "gap":
                runs.append([])
            elif word.role == "open":
                runs[-1][-1].state, runs[-1][-1].state_words = self._runs(words, "chip")
            elif word.role == "copies":
                if word.is_changed:
                    runs[-1][-1].word = runs[-1][-1].word._replace(is_changed=True)
                runs[-1][-1].copies.append(tag("span.copies", word.text.replace("x", "\N{MULTIPLICATION SIGN}")))
            else:
                runs[-1].append(_Drawn(word))
        drawn = [
            tag(
                ".run",
                (self._component(one, size, title) if one.word.item else self._word(one.word, size) for one in run),
            )
            for run in runs
        ]
        return drawn, "; ".join("".join(one.word.text for one in run) for run in runs)

    def _component(self, drawn: _Drawn, size: Size, title: str) -> Markup:
        """One that a variable only names is drawn small, unless it has a text."""
        word, item, face = drawn.word, self.ruleset.item(drawn.word.item), drawn.word.face
        thing = Thing(item, word.zone, value=word.means, picks=word.picks, actions=face.picks if face else ())
        icon = self.lettering.icons.of_item(item)
        state = tag(".state", drawn.state) if drawn.state else None
        is_card = size == "card" and (word.role == "card" or (face is None and bool(item.text)))
        shown = face or Face(word.text)
        content: list[Content] = [self.head(shown, drawn.copies, first=None if is_card else self.lettering.icon(icon))]
        name = classes(".card" if is_card else ".chip", faced=face is not None, changed=word.is_changed)
        if is_card:
            fields = [] if face else [(key, words) for key, words in self.news(item) if words != title]
            lines = [] if face else [item.label, item.text, *(key + words for key, words in fields)]
            drawing = picture(self.ruleset, self.lettering, item)
            printed = self.small_print(face or Face(notes=(item.text,) if item.text else ()))
            content += [drawing or self.lettering.icon(icon, "span.icon.emblem"), printed, self._fields(fields)]
            is_wordy = any(len(line) > _LONG_LINE for line in lines)
            name = classes(name, wordy=is_wordy, indexed=0 < len(shown.title) <= _SHORT_TITLE)
        if face and drawn.state_words:
            face = replace(face, notes=(*face.notes, drawn.state_words))
        return self.clickable(name + emphasis(shown), thing, content, state, face=face)

    def _word(self, word: Word, size: Size) -> Markup:
        lettering = self.lettering
        if word.seat or word.role == "mark":
            return self._pawn(word)
        if word.faint and not word.role:
            return tag("span.faint", lettering.illustrated(word.text))
        value, (count, _, rest) = word.means or word.text, word.text.partition(" ")
        icon = lettering.icons.named(value) or lettering.icons.named(word.store)
        pictured = lettering.icon(icon and replace(icon, words=""))
        content: Content = [
            pictured,
            tag("span.noun", lettering.line(word.text) if icon else lettering.illustrated(word.text)),
        ]
        name = classes("span.token" if tint(word.colour) or icon else "span.value", pictured=icon is not None)
        if word.role == "amount":
            name = classes("span.heap", none=word.faint, pictured=icon is not None)
            content = [tag("b", count), " ", pictured, tag("span.noun", rest)]
        elif word.role == "unseen":
            name, content = (
                classes("span.back", large=size == "card"),
                [tag("b", count), " ", tag("span", lettering.illustrated(rest))],
            )
        elif word.role == "die":
            name, content = "span.die", word.text
        name = classes(name, changed=word.is_changed)
        if word.role == "die" and self.clicks.is_near and self.clicks.takes_pick(value, word.picks):
            return tag(f"{name}.picked", content)  # Unlike a heap, it can't be picked a second time.
        if word.under:
            return tag(name, content, title=word.under)
        drawn = self.clickable(name, Thing(value=value, picks=word.picks), content, style=tint(word.colour) or "")
        return tag("span", drawn, title=word.text) if icon else drawn

    def _pawn(self, word: Word) -> Markup:
        """On a board, a player is a piece. Elsewhere the piece has their name beside it."""
        text = word.text.rstrip(": ")
        is_plain = bool(word.store) and text == f"Seat {word.seat}"
        name = classes(f"span.pawn.seat-{word.seat}", changed=word.is_changed, alone=is_plain)
        words = self.lettering.plain(text)
        return tag(name, self.piece(word.seat, [word]), None if is_plain else tag("span", words), title=words)

    def piece(self, seat: int, words: Sequence[Word]) -> Markup:
        """A piece in a seat's colour. Its shape is the icon of the last variable that has one, or a pawn or a disc."""
        icons = [icon for word in words if (icon := self.lettering.icons.named(word.store))]
        if not icons and words[0].store and words[0].role != "mark":
            return tag(f"span.piece.disc.seat-{seat}", self.lettering.names.get(seat, "")[:1])
        icon = replace(icons[-1], words="") if icons else stock_icon("chess-pawn")
        return self.lettering.icon(icon, f"span.piece.seat-{seat}")

    # Faces

    def head(self, face: Face, *more: Content, first: Markup | None = None) -> Markup | None:
        corner = tag("span.corner", self.lettering.illustrated(face.corner)) if face.corner else None
        title = self.lettering.line(face.title) if "{" not in face.title else self.lettering.illustrated(face.title)
        return tag(".name", corner, first, title, more) if title or corner or first or any(more) else None

    def small_print(self, face: Face) -> list[Markup]:
        address = self.lettering.picture_address(face.picture) if face.picture else None
        image = [Markup('<img class="art" alt="" src="{}">').format(address)] if address else []
        return [*image, *(tag(".text", self.lettering.illustrated(note)) for note in face.notes)]

    def close_up(self) -> tuple[Item, Markup] | None:
        """All that is printed on the component that the player is looking at, if that is on the table."""
        number, index = (*self.pointer.looking_at, 0, 0)[:2]
        if index >= len(self._faces.get(number, ())):
            return None
        item, face = self.ruleset.item(number), self._faces[number][index] or Face()
        copies = sum(other.original == item.original for other in self.ruleset.kinds[item.kind].items)
        fields = [(self.ruleset.words_for(name), words) for name, words in item.shown.items() if words]
        text = () if item.text in " ".join(face.notes) else (item.text,)
        icon = self.lettering.icon(self.lettering.icons.of_item(item), "span.icon.emblem")
        return item, tag(
            ".card.close-up",
            self.head(replace(face, title=item.label)),
            tag(".faint", f"{item.kind}, {copies} copies" if copies > 1 else item.kind),
            picture(self.ruleset, self.lettering, item) or icon,
            self.small_print(replace(face, notes=(*face.notes, *text))),
            None if face.notes else self._fields(fields),
            style=tint(colour_of(self.ruleset, item)),
        )

    def news(self, item: Item) -> list[tuple[str, str]]:
        """The fields worth their room on the table: those that neither its own words nor most of its kind give."""
        if item.kind not in self._usual:
            items = self.ruleset.kinds[item.kind].items
            counts = Counter(pair for each in items for pair in self._telling(each) if not pair[1].isdecimal())
            self._usual[item.kind] = {pair for pair, count in counts.items() if 2 * count > len(items) > 1}
        label, text = item.label.casefold(), item.text.casefold()

        def is_said(name: str, words: str) -> bool:
            if words.removeprefix("-").isdecimal():
                return words.removeprefix("-") in re.findall(r"\b\d+\b", label) or f"{name} {words}" in text
            return re.search(rf"(?<!\w){re.escape(words.casefold())}(?!\w)", f"{label} {text}") is not None

        return [pair for pair in self._telling(item) if pair not in self._usual[item.kind] and not is_said(*pair)]

    def _telling(self, item: Item) -> list[tuple[str, str]]:
        """The fields that say something, less a space's place on its board."""
        place = ("row", "column", "q", "r", "x", "y", "links") if item.place else ()
        shown = [(name, words) for name, words in item.shown.items() if not drawing_in(self.ruleset, words)]
        return [
            (self.ruleset.words_for(name), words) for name, words in shown if words not in _BLANK and name not in place
        ]

    def _printed(self, item: Item) -> list[str]:
        return [f"{capital(name)}: {words}" for name, words in self._telling(item)]

    def _fields(self, fields: list[tuple[str, str]]) -> Markup | None:
        lines = [
            tag(".field", tag("span.faint", name), " ", self.lettering.illustrated(words)) for name, words in fields
        ]
        return tag(".fields", lines) if lines else None


def emphasis(face: Face) -> str:
    return classes("", stands_out=face.marked, faded=face.faded)
