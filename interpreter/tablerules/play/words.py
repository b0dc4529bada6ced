"""The smallest things on a table: a word, with all that a screen may want to know about it, and a card's face.

The terminal prints a phrase as a line of text. The browser reads each word's `role`, and draws a card, a die or a pawn.
"""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple


@dataclass(frozen=True)
class Face:
    """What `display` prints on a component, or at the head of an area."""

    title: str = ""
    corner: str = ""
    notes: tuple[str, ...] = ()
    picture: Path | None = None
    marked: bool = False
    faded: bool = False
    picks: tuple[str, ...] = ()  # The actions and picks that a click on it answers now.


class Word(NamedTuple):
    text: str
    colour: str = ""  # From the ruleset's `display`.
    seat: int = 0  # The player whom it stands for.
    faint: bool = False
    item: int = 0  # The component that it names. Of copies that nothing tells apart, it is the first.
    # For a screen that draws more than words. A component's state comes after it, between an "open" and a "close".
    role: Literal["", "card", "mark", "gap", "die", "amount", "unseen", "copies", "open", "close"] = ""
    face: Face | None = None
    means: str = ""  # The value that it stands for, in an option's words, if that is not its text.
    under: str = ""  # For a count that stands for a pile: the cards known to be in it.
    picks: tuple[str, ...] = ()  # The actions and picks that a click on it may answer.
    zone: int = 0  # For a component: the address of the zone in which this very copy lies.
    store: str = ""  # On a board: the name of the variable that puts it there.
    is_changed: bool = False  # It is new since the viewer's last move.


Phrase = list[Word]
