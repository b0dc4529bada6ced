"""A compiled ruleset: its code, its tables, and the words for what the code knows only by number."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tablerules.language.model import Ruleset, Store
from tablerules.language.types import Type
from tablerules.source.diagnostics import Diagnostic
from tablerules.source.provider import DISK, Provider
from tablerules.source.tree import Position

ACTION = "action"  # in the place of a kind of component, among the things that players pick

Pieces = tuple[str | None, ...]
"""A text. Each None is filled from the log."""

BEGINS, USES, BOUND, CHANGED = "begins", "uses", "bound", "changed"
"""Further kinds of RuleLine, in rules loaded with `tracing`: a step begins, reads a `let`, and has bound or changed."""


class RuleLine(NamedTuple):
    """A place in the rules. One with a `kind` is a coverage point; for others, `text` says why it refuses a move."""

    position: Position
    kind: str = ""
    text: str = ""


class Wording(NamedTuple):
    """The words for an option or a question. The log gives its subject first, then the pieces, then its price."""

    key: str
    pieces: Pieces
    has_subject: bool = False
    has_price: bool = False
    kind: str = ""  # if an option's value is a component, its kind
    name: str = ""  # if it is a plain number, what the rules call it
    question: int = 0  # the block of the question that it answers
    position: Position = Position("")
    names: tuple[str, ...] = ()  # its action, the name of its pick, and the stores that it picks from
    unpaid: str = ""  # the function that gives the cost for which it is refused
    picked: tuple[str, Type] | None = None  # of a question in a run of picks: the function that lists those made

    @property
    def sketch(self) -> str:
        """The words, with dots for what the log fills in."""
        return " ".join("".join(piece if piece is not None else "..." for piece in self.pieces).split())

    @property
    def action(self) -> str:
        """The action that an option takes, if any. A `may` has no name, so it goes by its words. Declining is none."""
        if self.key == "yes":
            return self.sketch
        return "" if self.key in ("done", "no") else self.key


@dataclass(frozen=True, slots=True)
class Place:
    """One zone or variable. `seat` and `index` are 0 where it has none."""

    store: Store
    seat: int
    index: int
    address: int


class Held(NamedTuple):
    """A local that lies in a frame of the stack while the game waits."""

    offset: int
    name: str
    type: Type
    is_secret: bool


class CompiledSnippet(NamedTuple):
    type: Type | None  # of its value
    value: int | None  # formulas, by number
    place: int | None
    entry: int | None  # a block
    rule_line: int


class CompiledPreference(NamedTuple):
    number: int  # among those of all the strategies, in which each one's `otherwise` comes first
    word: str
    position: Position


class CompiledStrategy(NamedTuple):
    number: int  # from 1
    text: str
    otherwise: str  # the name of the bot that decides what is left
    preferences: tuple[CompiledPreference, ...]  # those under `prefer`

    @property
    def number_of_otherwise(self) -> int:
        """As a preference, which is followed whenever the lists leave a choice."""
        return self.number - 1


@dataclass(eq=False)
class Program:
    ruleset: Ruleset
    code: str = ""
    screen_code: str = ""  # more functions, which only a screen calls
    displayed: list[str] = field(default_factory=list)  # their names, by the number of a Formula of the display
    words: int = 0  # the size of a machine's memory
    tables: bytes = b""
    constants: dict[str, int] = field(default_factory=dict)  # those that kernel/rules.py declares, and TABLES
    places: dict[int, Place] = field(default_factory=dict)  # by address
    idle_stores: set[Store] = field(default_factory=set)  # variables that make no difference to a game
    starting_places: dict[int, int] = field(default_factory=dict)  # by component
    rule_lines: list[RuleLine] = field(default_factory=list)
    switched_off: set[tuple[Position, str]] = field(default_factory=set)  # by settings; only where uses are counted
    texts: list[Pieces] = field(default_factory=list)  # of `say`
    wordings: dict[int, Wording] = field(default_factory=dict)  # by block
    has_secret_choices: bool = False  # whether a seat can decide unseen, as in a `together`
    held: dict[int, list[Held]] = field(default_factory=dict)  # by the block of a question or of a return
    option_types: dict[int, Type] = field(default_factory=dict)  # by block, for options that have a value
    phase_entries: dict[str, int] = field(default_factory=dict)  # blocks; only in rules compiled with snippets
    snippets: list[CompiledSnippet] = field(default_factory=list)
    measures: list[int] = field(default_factory=list)  # formulas, in the order of the ruleset's
    groups: list[int] = field(default_factory=list)
    strategies: dict[str, CompiledStrategy] = field(default_factory=dict)
    preference_count: int = 0
    card_tests: list[tuple[str, str]] = field(default_factory=list)  # the kind and the name of each of CARD_TESTS

    # Where it came from
    path: Path = Path()
    variant_paths: tuple[Path, ...] = ()
    provider: Provider = DISK
    files: dict[str, str] = field(default_factory=dict)  # each file read, with its hash
    overrides: dict[str, int | bool | str] = field(default_factory=dict)  # the settings that the caller gave
    digest: str = ""
    warnings: tuple[Diagnostic, ...] = ()
