"""What a ruleset declares: plain data, without its rules. Views and front ends draw on this."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from tablerules.language import geometry
from tablerules.language.types import Type
from tablerules.source.diagnostics import Diagnostic
from tablerules.source.tree import Position, Scalar

AUDIENCES = ("everyone", "owner", "nobody")
RULED = ("team", "rule")  # the audiences that are worked out in play. There is also "others"

RECKONING = ""  # in the place of a phase's name: the last phases, if they only work out the result

NEGATIVE = "negative amount"  # the kind of rule line that counts the times when an amount fell below nothing

SettingValue = int | bool | str
EITHER = "\0either"
"""Given for a yes-or-no setting, it leaves it open: the rules read a store named EITHER + the setting's name."""


@dataclass(eq=False)
class Setting:
    name: str
    text: str
    value: SettingValue
    default: SettingValue
    choices: tuple[SettingValue, ...]
    minimum: int | None
    maximum: int | None
    position: Position
    formerly: SettingValue | None = None  # its value in records from before it was added


@dataclass(eq=False)
class Resource:
    name: str
    text: str
    plural: str
    position: Position
    supply: int | None = None  # the greatest, if it depends on the number of players
    supply_by_players: dict[int, int] = field(default_factory=dict)  # empty if it does not
    screened: bool = False  # each player sees only their own


@dataclass(eq=False)
class Item:
    """One component. Copies share `original`, the number of the first of them."""

    number: int
    kind: str
    name: str
    original: int
    position: Position
    id: str = ""
    label: str = ""
    own_label: str = ""  # the label, numbered if another of its kind has the same
    text: str = ""
    shown: dict[str, str] = field(default_factory=dict)  # its fields with constant values, in words
    place: tuple[int, int] | None = None  # on a board: (row, column), (q, r) or (y, x), by the board's shape
    neighbours: tuple[int, ...] = ()
    points: tuple[tuple[int, int], ...] = ()  # of a square, hex, edge or corner: its corners, as geometry.py has them
    whole: int = 0  # the component that it is a part of
    directions: tuple[int, ...] = ()  # the bearings in its first field that lists directions
    ends: tuple[int, ...] = ()  # of an edge of a graph: the spaces that it joins
    absent_with: frozenset[int] = frozenset()  # the numbers of players with which this copy stays in the box
    mentions: tuple[int, ...] = ()  # the components that its fields name


@dataclass(eq=False)
class Kind:
    name: str
    text: str
    position: Position
    items: list[Item] = field(default_factory=list)
    shape: str = ""  # of a board: grid, hex, row or graph; or the corners or edges of another
    of: str = ""  # the kind whose corners or edges these are
    plural: str = ""
    has_state: bool = False
    laid_on: str = ""  # the shape of the boards that grow as its components are laid: grid or hex

    @property
    def different(self) -> list[Item]:
        """The first copy of each item."""
        return [item for item in self.items if item.number == item.original]


@dataclass(eq=False)
class Store:
    """A zone or a variable: one, or one for each player and each value of `per`."""

    name: str
    text: str
    type: Type
    position: Position
    per_player: bool = False
    per: Type | None = None
    on_component: bool = False  # declared under the `state` of the kind that `per` names
    seen_by: str = "everyone"
    top_seen_by: str = "everyone"
    count_seen_by: str = "everyone"
    in_slots: bool = False  # everyone can follow the places of its components
    refill_from: list[Store] = field(default_factory=list)
    internal: bool = False  # the checker's own book-keeping, in no view
    counts_passes: bool = False  # for `once_per`: it holds the number of a turn or of a pass of a phase
    register: str = ""  # the kernel's name for its address, if the kernel keeps it

    @property
    def is_zone(self) -> bool:
        return self.type.sort == "zone"

    @property
    def is_hidden(self) -> bool:
        return self.seen_by != "everyone"

    @property
    def is_ruled(self) -> bool:
        return any(audience in RULED for audience in (self.seen_by, self.top_seen_by, self.count_seen_by))

    @property
    def is_loose(self) -> bool:
        """Whether some see into this zone, and may take components from places that the rest can't follow."""
        return self.seen_by not in ("everyone", "nobody") and not self.in_slots

    @property
    def is_secret(self) -> bool:
        """Whether this is a variable that someone can't see."""
        return not self.is_zone and self.seen_by != "everyone"


@dataclass(eq=False)
class Phase:
    """Phases are numbered from 1 in written order, so those inside this one are `number + 1` to `last`."""

    name: str
    text: str
    number: int
    position: Position
    last: int = 0
    depth: int = 0
    repeats: bool = False
    is_round: bool = False
    is_titled: bool = False  # it has a `text` of its own, which the log shows
    hides_turns: bool = False  # a `together` whose number of questions hangs on the answers


@dataclass(eq=False)
class Action:
    name: str
    text: str
    tags: tuple[str, ...]
    position: Position


# What `display` says about the table. Its expressions are known here only by number.


@dataclass(eq=False)
class Formula:
    """An expression of `me`, and of the items of the `for`s around it."""

    number: int
    type: Type
    position: Position
    uses_me: bool
    stores: frozenset[Store]  # all that it may read
    resource: int = 0  # if it is the count of one


Words = tuple[str | Formula, ...]


@dataclass(eq=False)
class Entry:
    """An area, a part of one, or a card's face."""

    text: Words | None = None
    corner: Words = ()
    notes: list[Words] = field(default_factory=list)
    show: list[Entry | Formula | Store | Kind] = field(default_factory=list)
    each: Formula | None = None  # the list of its `for`
    when: Formula | None = None
    marked: Formula | None = None
    faded: Formula | None = None
    look: str = ""
    sorted_by: tuple[str, ...] = ()
    picks: tuple[str, ...] = ()  # its `picks`, and the `ending` of each of its `ends`
    picks_when: Formula | None = None
    columns: int = 0
    width: int = 0
    picture: Words = ()
    picture_source: Scalar | None = None  # as written, since the path is relative to that file


@dataclass(eq=False)
class Display:
    table: dict[str, Entry] = field(default_factory=dict)
    each_player: dict[str, Entry] = field(default_factory=dict)
    faces: dict[str, Entry] = field(default_factory=dict)  # by kind
    regions: tuple[str, ...] = ()
    shortcuts: tuple[str, ...] = ()
    placed: set[Store] = field(default_factory=set)  # named in an area, on a face or in `hide`
    hidden: set[Store] = field(default_factory=set)  # named in `hide`
    placed_resources: set[tuple[Store, int]] = field(default_factory=set)  # of a player's, or of the supply
    reasons: dict[str, Words] = field(default_factory=dict)  # by a refusal's own words, or by one of `judging`
    shortages: dict[Position, Words] = field(default_factory=dict)  # by a `choose`: why it has too few options
    # By the name in a `choose`: its `from`, and why a component is not in that.
    left_out: dict[Position, tuple[Position, Words]] = field(default_factory=dict)
    judging: tuple[str, ...] = ()  # `out_if`, then each of `rank_by`, as written


def ending(name: str) -> str:
    """The name by which an area answers "done" or "no" to a run of this action or pick."""
    return f"end of {name}"


@dataclass(eq=False)
class Ruleset:
    name: str = ""
    text: str = ""
    min_players: int = 1
    max_players: int = 1
    refusals: dict[int, Diagnostic] = field(default_factory=dict)  # why a game for so many players can't be set up
    round_cap: int = 0
    training_games: int | None = None
    plays_for_points: bool = False  # whether players try for points, and not for the win
    staples: frozenset[str] = frozenset()  # the components, kinds and actions that an audit lists apart
    stand_in: tuple[str, ...] = ()
    settings: dict[str, Setting] = field(default_factory=dict)
    enums: dict[str, list[str]] = field(default_factory=dict)  # values are numbered from 1
    resources: list[Resource] = field(default_factory=list)
    kinds: dict[str, Kind] = field(default_factory=dict)
    items: list[Item] = field(default_factory=list)  # numbered from 1
    stores: list[Store] = field(default_factory=list)
    hidden_kinds: set[str] = field(default_factory=set)  # those that some hidden zone holds
    told_kinds: list[str] = field(default_factory=list)  # those of which a component can be known in part
    told_words: int = 0  # for one seat's marks on one such component
    phases: list[Phase] = field(default_factory=list)
    actions: dict[str, Action] = field(default_factory=dict)
    texts: list[str] = field(default_factory=lambda: [""])  # the values of `text` fields
    categories: list[str] = field(default_factory=list)
    team: Type | None = None  # of `scoring.team`, if players win in teams
    team_condition: str = ""  # if that is a condition with a name, such as `is_spy`
    rivals: dict[str, list[str]] = field(default_factory=dict)
    measures: dict[str, Type] = field(default_factory=dict)
    ratios: set[str] = field(default_factory=set)  # the measures that have two formulas: a dividend and a divisor
    groups: dict[str, Type] = field(default_factory=dict)
    invariants: dict[str, Position] = field(default_factory=dict)
    colours: dict[str, str] = field(default_factory=dict)
    icons: dict[str, Scalar] = field(default_factory=dict)  # as written, since a path is relative to its file
    labels: dict[str, str] = field(default_factory=dict)
    display: Display = field(default_factory=Display)

    def can_be_hidden(self, type: Type) -> bool:
        """Whether this is a kind of component, or a list of one, that some hidden zone holds."""
        item = type.item or type
        return item.sort == "component" and item.name in self.hidden_kinds

    def item(self, number: int) -> Item:
        return self.items[number - 1]

    def values(self, type: Type) -> range:
        """Every value of an enum, a component kind or Player."""
        if type.sort == "component":
            items = self.kinds[type.name].items
            return range(items[0].number, items[-1].number + 1) if items else range(1, 1)
        return range(1, 1 + (self.max_players if type.sort == "player" else len(self.enums[type.name])))

    def bearings(self, type: Type) -> list[int] | None:
        """If the type is an enum of directions, each value's eighths of a turn from north."""
        return geometry.bearings(self.enums[type.name]) if type.sort == "enum" else None

    def words_for(self, name: str) -> str:
        """A name as players read it."""
        return self.labels.get(name) or name.replace("_", " ")

    def noun(self, kind: str) -> str:
        """What one component of the kind is called. A board's `text` names the whole board."""
        return (not self.kinds[kind].shape and self.kinds[kind].text) or re.sub(r"(?<=[a-z])(?=[A-Z])", " ", kind)

    def nouns(self, kind: str) -> str:
        """What several are called."""
        return self.kinds[kind].plural or re.sub(r"(?<=[^aeiouAEIOU])y$", "ie", self.noun(kind).removesuffix("s")) + "s"

    def amount_words(self, counts: tuple[int, ...]) -> str:
        pairs = zip(self.resources, counts, strict=True)
        return " + ".join(f"{n} {kind.text if n == 1 else kind.plural}" for kind, n in pairs if n) or "nothing"
