"""A person at a drawn table, without a browser: they read its HTML, and send the words that a click would."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

import tablerules
from tablerules.play.match import Match
from tablerules.web.screen import Screen
from tablerules.web.table import Pointer, draw_table


@dataclass
class Element:
    attributes: dict
    parent: "Element | None" = field(repr=False)
    text: str = ""

    @property
    def classes(self):
        return set(self.attributes.get("class", "").split())

    @property
    def act(self):
        return self.attributes.get("data-act")

    def matches(self, selector):
        """Classes as in CSS, with a space for "somewhere inside": `.mine .card.offered`."""
        *outer, own = selector.split()
        if not self.classes >= set(own.split(".")[1:]):
            return False
        parent = self.parent
        while outer and parent is not None and not parent.matches(" ".join(outer)):
            parent = parent.parent
        return not outer or parent is not None


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.elements, self.open = [], []

    def handle_starttag(self, tag, attributes):
        self.elements.append(Element(dict(attributes), self.open[-1] if self.open else None))
        if tag != "img":
            self.open.append(self.elements[-1])

    def handle_endtag(self, tag):
        self.open.pop()

    def handle_data(self, data):
        for element in self.open:
            element.text += data.replace("\N{ZERO WIDTH SPACE}", "")


class Sitter:
    def __init__(self, screen):
        self.screen, self.pointer = screen, Pointer()

    @classmethod
    def at(cls, rules, players=2, seed=1, others="random"):
        """In seat 1 of a new game, once it is that seat's turn. `rules` may be the name of a shipped game."""
        rules = tablerules.load(rules) if isinstance(rules, str) else rules
        sitter = cls(Screen(Match.begin(rules, ["human", *[others] * (players - 1)], seed)))
        sitter.wait()
        return sitter

    @property
    def html(self):
        return "".join(draw_table(self.screen.scene(), self.pointer, picture_address=str, source_name=str))

    @property
    def moves_made(self):
        return [move.key for move in self.screen.match.record.moves if move.seat == self.screen.seat]

    def find(self, selector, text=""):
        parser = _Parser()
        parser.feed(self.html)
        return [element for element in parser.elements if element.matches(selector) and text in element.text]

    def texts(self, selector):
        return [element.text for element in self.find(selector)]

    def click(self, selector, text="", index=0):
        self.pointer.click(self.screen, self.find(selector, text)[index].act)

    def wait(self):
        while self.screen.waits_for_bot:
            self.screen.match.move_bot()

    def play_until(self, is_there):
        """Makes the last move on offer, which is often "done", until the test holds of the options' keys."""
        while not is_there(keys := [option.key for option in self.screen.match.game.options()]):
            self.screen.choose(self.screen.ticket, len(keys) - 1)
            self.wait()
