"""Says what each option of a decision is about, so that a screen can let that thing be clicked.

An option such as "Buy Apple" concerns a component, "Tell Seat 2 a colour" a player, and "Pass" nothing in particular.
Each also goes by some names, by which a ruleset's `display` can give it a place on the table.
"""

from __future__ import annotations

from contextlib import suppress
from typing import Literal, NamedTuple

from tablerules.compiler.program import Program, Wording
from tablerules.engine.displaying import Displayer, Withheld
from tablerules.engine.game import Game
from tablerules.engine.host import header
from tablerules.engine.journal import Note, Reader
from tablerules.kernel import journal, memory
from tablerules.language.model import Ruleset, ending
from tablerules.language.types import PLACE, SHAPE, Type, list_of

Sort = Literal["", "place", "shape", "direction"]


class Concern(NamedTuple):
    """It holds only what the deciding seat knows."""

    names: frozenset[str]  # Those in `Wording.names`. For "done" or "no", the `ending` of each name that it declines.
    value: str = ""  # In words. It is empty if the option is about nothing in particular.
    item: int = 0  # The component, if it is one.
    seat: int = 0  # The player, if it is one.
    zone: int = 0  # The address of the zone in which the component lies, if it lies in one.
    sort: Sort = ""  # For a value that says where something is laid, or which way round.
    pick: str = ""  # What the rules call the value, such as `card` in `choose: card`.


def concerns(game: Game, displayer: Displayer) -> list[Concern]:
    """One for each option. The displayer is the deciding seat's."""
    program, found = game._host.program, []
    reader = Reader(program, displayer.seat)
    with game._host.holding(game._state):
        for block, value in game._listed() if game.player else ():
            wording = program.wordings[block]
            concern = Concern(_names(program, wording))
            if wording.has_subject:
                note = game._notes(block, value)[0]
                if reader.sees(note) and note.value != memory.NONE:
                    is_plain = note.tag not in (journal.A_LIST, journal.AN_AMOUNT, journal.A_PLACE)
                    type = reader._type(note) if is_plain else Type("amount")
                    concern = _about(displayer, wording, type, note.value, _in_words(reader, note))
            found.append(concern)
    return found


def picks_so_far(game: Game, displayer: Displayer) -> list[Concern]:
    """In a run of picks from a list, those that the deciding seat has made."""
    wording = game._host.program.wordings.get(header(game._state, memory.ASKING)) if game.player else None
    if wording is None or wording.picked is None:
        return []
    function, type = wording.picked
    with suppress(Withheld):
        values = displayer.run(function, list_of(type, 0))[1:]
        picks = [_about(displayer, wording, type, value, displayer.value_words(type, value)) for value in values]
        return [pick if pick.item and displayer.knows(pick.item) else pick._replace(item=0) for pick in picks]
    return []


class Offer(NamedTuple):
    """What is known of an option before any game starts."""

    names: frozenset[str]
    kind: str  # If it is about a component, that component's kind.
    has_subject: bool


def offers_by_question(program: Program) -> dict[int, list[Offer]]:
    """The ways in which each question in the rules can be answered."""
    groups: dict[int, list[Offer]] = {}
    for block, wording in program.wordings.items():
        if block != wording.question:
            offer = Offer(_names(program, wording), wording.kind, wording.has_subject)
            groups.setdefault(wording.question, []).append(offer)
    return groups


def questions_now(game: Game) -> set[int]:
    """The question that is being put. Options that several questions share are filed under the first, so that too."""
    wordings = game._host.program.wordings
    return {header(game._state, memory.ASKING), *(wordings[block].question for block, _ in game._listed())}


def _names(program: Program, wording: Wording) -> frozenset[str]:
    if wording.key not in ("done", "no"):
        return frozenset(wording.names)
    declined = (other for other in program.wordings.values() if other.question == wording.question)
    return frozenset(ending(name) for other in declined for name in other.names)


def _in_words(reader: Reader, note: Note) -> str:
    """A single unit of a resource is about that resource, as in a run of picks from a heap."""
    counts = [part.value for part in note.parts]
    if note.tag == journal.AN_AMOUNT and sum(counts) == 1:
        return reader.ruleset.resources[counts.index(1)].text
    return reader.words(note)


def _about(displayer: Displayer, wording: Wording, type: Type, value: int, words: str) -> Concern:
    item = value if type.sort == "component" and value != memory.NONE else 0
    seat = value if type.sort == "player" and value != memory.NONE else 0
    pick = next(iter(wording.names[1:] if wording.key else wording.names), "")
    sort = _sort_of(displayer.ruleset, type)
    return Concern(frozenset(wording.names), words, item, seat, displayer.zone_of(item), sort, pick)


def _sort_of(ruleset: Ruleset, type: Type) -> Sort:
    if type.name == PLACE.name and type.sort == PLACE.sort:
        return "place"
    if type.name == SHAPE.name:
        return "shape"
    return "direction" if ruleset.bearings(type) else ""
