"""What the options of a decision are about, so that a screen can let that be clicked."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from tablerules.engine.displaying import Displayer, Withheld
from tablerules.engine.game import Game
from tablerules.engine.host import header
from tablerules.engine.journal import Reader, decode
from tablerules.kernel import journal, memory
from tablerules.language.types import Type, list_of


class Concern(NamedTuple):
    """It holds only what the deciding seat knows."""

    names: frozenset[str]  # see `Wording.names`
    value: str = ""  # in words; empty if the option is about nothing in particular
    item: int = 0  # the component, if it is one
    seat: int = 0  # the player, if it is one
    zone: str = ""  # of `names`, the zone in which the component lies, if any


def concerns(game: Game, displayer: Displayer) -> list[Concern]:
    """One for each option. The displayer is the deciding seat's."""
    program, found = game._host.program, []
    reader = Reader(program, displayer.seat)
    with game._host.holding(game._state) as host:
        for block, value in game._listed() if game.player else ():
            wording = program.wordings[block]
            found.append(Concern(frozenset(wording.names)))
            if wording.has_subject:
                host.call("describe", block, value)
                note = decode(program.ruleset, host.log())[0].parts[0]
                if reader.sees(note) and note.value != memory.NONE:
                    item, seat = (note.value * (note.tag == tag) for tag in (journal.A_COMPONENT, journal.A_SEAT))
                    zone = _zone_among(displayer, item, wording.names)
                    found[-1] = Concern(found[-1].names, reader.words(note), item, seat, zone)
    return found


def _zone_among(displayer: Displayer, item: int, names: tuple[str, ...]) -> str:
    if not item or not displayer.knows(item):
        return ""
    program = displayer.program
    place = program.places.get(displayer.memory[program.constants["LOCATIONS"] + item])
    return place.store.name if place and place.store.name in names else ""


def picks_so_far(game: Game, displayer: Displayer) -> list[Concern]:
    """In a run of picks from a list, those that the deciding seat has made."""
    wording = game._host.program.wordings.get(header(game._state, memory.ASKING)) if game.player else None
    if wording is not None and wording.picked is not None:
        function, type = wording.picked
        with suppress(Withheld):
            return [
                _picked(displayer, type, value, wording.names)
                for value in displayer.run(function, list_of(type, 0))[1:]
            ]
    return []


def _picked(displayer: Displayer, type: Type, value: int, names: tuple[str, ...]) -> Concern:
    is_known = type.sort == "component" and value != memory.NONE and displayer.knows(value)
    return Concern(frozenset(names), displayer.value_words(type, value), value * is_known)
