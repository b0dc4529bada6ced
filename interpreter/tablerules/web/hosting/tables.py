"""One hosted game: what each page may be told, and what each page may do.

A page is only ever sent what its own seat's view gives, and only once the move that led to it is on disk. Nothing
here touches the network, and everything runs on the server's one thread, so a move is made and saved as a single step.
"""

from __future__ import annotations

import hashlib
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from tablerules.engine.game import Option
from tablerules.engine.records.record import Move, Note
from tablerules.play.match import Match
from tablerules.source.diagnostics import Diagnostic, RulesetError
from tablerules.source.pictures import MEDIA_TYPES
from tablerules.source.provider import DISK
from tablerules.web.hosting import limits
from tablerules.web.screen import Screen
from tablerules.web.table import Pointer, draw_table

_MOVES_TO_NOTE = 12  # How many of a seat's latest moves its page offers to leave a note on.
_UNSAVED = "The host's computer can't save the game just now. Play goes on as soon as it can."
_FAULT = "The rules ran into a fault, and nothing was changed. The host has been told."


class Refusal(Exception):
    """Says to the player why nothing was done."""


@dataclass(eq=False)
class Seat:
    screen: Screen
    pages: set[Page] = field(default_factory=set)
    pictures: dict[str, Path] = field(default_factory=dict)  # Those that this seat has been shown, by their names.
    sent: deque[float] = field(default_factory=lambda: deque(maxlen=limits.MESSAGES))  # When its latest messages came.


@dataclass(eq=False)
class Page:
    """One browser tab. `wake` is called when it may have something new to show."""

    seat: int
    wake: Callable[[], None]
    pointer: Pointer = field(default_factory=Pointer)


class Table:
    """`tell_host` gets what the players must not read, such as a fault that names a card."""

    def __init__(self, number: int, match: Match, tell_host: Callable[[int, str | Diagnostic], None]) -> None:
        self.number, self.match, self._tell_host = number, match, tell_host
        self.seats = {seat: Seat(Screen(match, seat=seat)) for seat in match.humans}
        self.is_stuck = False  # A bot's move ran into a fault in the rules.
        self._told: set[str | Diagnostic] = set()
        self._picture_names: dict[Path, str] = {}

    def join(self, seat: int, wake: Callable[[], None]) -> Page:
        if len(self.seats[seat].pages) >= limits.PAGES_A_SEAT:
            raise Refusal(f"This seat is already open on {limits.PAGES_A_SEAT} pages. Close one of them.")
        self.seats[seat].pages.add(page := Page(seat, wake))
        return page

    def leave(self, page: Page) -> None:
        self.seats[page.seat].pages.discard(page)

    @property
    def is_saved(self) -> bool:
        return self.match.write_error is None

    @property
    def waits_for_bot(self) -> bool:
        return self.match.waits_for_bot and self.is_saved and not self.is_stuck

    # What a page is told

    def shown_on(self, page: Page) -> dict[str, object]:
        """The parts of the page, by name. While a move is not yet saved, the page keeps the table that it has."""
        if not self.is_saved:
            return {"status": _UNSAVED}
        seat = self.seats[page.seat]
        scene = seat.screen.scene()
        for fault in (*scene.faults, *scene.imagined, *scene.layout.faults):
            self.report(fault)
        told = replace(scene, faults=[], imagined=[], layout=replace(scene.layout, faults=[]))
        panes = draw_table(told, page.pointer, picture_address=lambda path: self._picture(seat, path), source_name=None)
        own = self._moves_of(page.seat)
        return {
            "felt": str(panes.felt),
            "seats": str(panes.seats),
            "decision": str(panes.decision),
            "log": str(panes.log),
            "ticket": self.match.ticket if self._decides(page.seat) else "",
            "turn": "Game over" if self.match.game.over else "Your move" if self._decides(page.seat) else "Waiting",
            "moves": [(place, move.label) for place, (_, move) in enumerate(own)][: -_MOVES_TO_NOTE - 1 : -1],
            "status": _FAULT if scene.faults or self.is_stuck else "",
        }

    def _decides(self, seat: int) -> bool:
        return self.match.game.player == seat and not self.match.waits_for_bot

    def _moves_of(self, seat: int) -> list[tuple[int, Move]]:
        """With their numbers in the record. Those stay here, since they tell how often others have moved in secret."""
        return [(number, move) for number, move in enumerate(self.match.record.moves, 1) if move.seat == seat]

    def _picture(self, seat: Seat, path: Path) -> str:
        """A picture goes by a hash of its content, since the name of its file could name a card."""
        if path not in self._picture_names:
            self._picture_names[path] = hashlib.sha256(DISK.read(path)).hexdigest()
        seat.pictures[self._picture_names[path]] = path
        return f"pictures/{self._picture_names[path]}"

    def picture(self, seat: int, name: str) -> tuple[bytes, str] | None:
        """Its content and its media type, if this seat has been shown it."""
        path = self.seats[seat].pictures.get(name)
        return None if path is None else (DISK.read(path), MEDIA_TYPES[path.suffix.lower()])

    # What a page may do

    def count_message(self, page: Page) -> None:
        sent, now = self.seats[page.seat].sent, time.monotonic()
        if len(sent) == limits.MESSAGES and now - sent[0] < limits.SECONDS:
            raise Refusal(f"That was more than {limits.MESSAGES} clicks in {limits.SECONDS} seconds. Wait a moment.")
        sent.append(now)

    def click(self, page: Page, ticket: str, act: str) -> None:
        """`ticket` is the one that the page had when it was clicked. A page whose seat does not decide has none."""
        if not self.is_saved:
            raise Refusal(_UNSAVED)
        if ticket and (ticket != self.match.ticket or not self._decides(page.seat)):
            raise Refusal("That click was made on an earlier position, so it did nothing.")
        entries = self.match.record.entries
        if sum(isinstance(entry, Move) and entry.error is not None for entry in entries) >= limits.FAULTS:
            raise Refusal(f"This game has stopped, since {limits.FAULTS} moves ran into a fault in the rules.")
        before = len(entries)
        page.pointer.click(self.seats[page.seat].screen, act)
        if len(entries) > before:
            self._changed()
        page.wake()

    def add_note(self, page: Page, text: str, own_move: int | None) -> None:
        """`own_move` is a place among the seat's own moves, from 0. None means the latest move, whoever made it."""
        record, own = self.match.record, self._moves_of(page.seat)
        text = text.strip()
        if not text:
            raise Refusal("The note is empty.")
        if len(text) > limits.NOTE_CHARACTERS:
            raise Refusal(f"A note can have {limits.NOTE_CHARACTERS:,} characters, and this one has {len(text):,}.")
        if sum(note.seat == page.seat for note in record.notes) >= limits.NOTES_A_SEAT:
            raise Refusal(f"You have left {limits.NOTES_A_SEAT} notes on this game, which is the most that it keeps.")
        if own_move is not None and not 0 <= own_move < len(own):
            raise Refusal("You have made no such move.")
        if not self.is_saved:
            raise Refusal(_UNSAVED)
        record.add(Note(page.seat, len(record.moves) if own_move is None else own[own_move][0], text))
        self.save()
        if not self.is_saved:
            raise Refusal("The note can't be saved just now. It is kept, and will be saved as soon as it can.")

    # What the server does

    def move_bot(self, ticket: str, option: Option) -> None:
        """`ticket` is that of the decision that the bot thought about."""
        if ticket != self.match.ticket:
            return
        try:
            self.match.choose(option)
        except RulesetError as error:
            self.stop(error)
        self._changed()

    def stop(self, error: RulesetError) -> None:
        self.is_stuck = True
        self.report(error.diagnostics[0])
        self._changed()

    def save(self) -> None:
        was_saved = self.is_saved
        self.match.flush()
        if self.is_saved != was_saved:
            self._changed()

    def report(self, news: str | Diagnostic) -> None:
        """Tells the host, once."""
        if news not in self._told:
            self._told.add(news)
            self._tell_host(self.number, news)

    def _changed(self) -> None:
        if self.match.write_error is not None:
            self.report(f"its record can't be saved ({self.match.write_error.strerror}), so play waits")
        elif self.match.game.over:
            self.report("the game is over")
        for seat in self.seats.values():
            for page in seat.pages:
                page.wake()
