"""Keeps what one browser page is doing at the table, and carries out its clicks.

A click arrives as a few words. Those that lead to a move end with the ticket of the decision that the page was showing,
and do nothing if the game has gone on since.

    choose 3 TICKET    makes move 3           try 3 TICKET    shows the tile of move 3 on its place
    ask 3,4 TICKET     lists moves 3 and 4    sit 0 TICKET    takes the screen, when people share one
    look 17 0          shows a card close up  shut            closes the list, the tile or the close-up
"""

from __future__ import annotations

from dataclasses import dataclass

from tablerules.web.screen import Screen


@dataclass
class Pointer:
    ticket: str = ""  # Of the decision that the rest is about.
    menu: tuple[int, ...] = ()  # The moves that are listed beside what was clicked.
    trying: int | None = None  # The move whose tile or shape is shown on its place.
    looking_at: tuple[int, ...] = ()  # A component, and which of the faces that its copies show on the table.

    def on(self, ticket: str) -> Pointer:
        """Forgets whatever was open for another decision."""
        if ticket != self.ticket:
            self.ticket = ticket
            self._shut()
        return self

    def click(self, screen: Screen, act: str) -> None:
        """Words that mean nothing are ignored."""
        verb, *words = act.split(" ")
        numbers = _numbers(words if verb == "look" else "".join(words[:1]).split(","))
        if verb in ("look", "shut"):
            was_open = self.looking_at == numbers
            self._shut()
            self.looking_at = () if was_open else numbers
        elif numbers and words[1:] == [screen.ticket]:
            self.on(screen.ticket)._shut()
            if verb == "ask":
                self.menu = numbers
            elif verb == "try":
                self.trying = numbers[0]
            elif verb == "choose":
                screen.choose(words[1], numbers[0])
            elif verb == "sit":
                screen.take_seat(words[1])

    def _shut(self) -> None:
        self.menu, self.trying, self.looking_at = (), None, ()


def _numbers(words: list[str]) -> tuple[int, ...]:
    is_clean = all(word.isascii() and word.isdecimal() and len(word) < 9 for word in words)
    return tuple(map(int, words)) if is_clean else ()
