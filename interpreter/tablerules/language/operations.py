"""The vocabulary of the core: all that an `ir.Op` can work out, and all that an `ir.Effect` can change.

Each is declared here once, with its operands, its meaning and its traits. Other code asks for traits, and keeps no list
of its own. compiler/lowering/operations.py and compiler/lowering/effects.py have one lowering for each, and a test
holds them to that. An operation is taken to read nothing but its operands, unless its traits say otherwise.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, Flag, auto

from tablerules.language.types import Aspect


class Trait(Flag):
    NONE = 0
    WRAPS = auto()  # its value is its first operand's
    SHARES = auto()  # a list or amount that it gives may lie where an operand does, and so change with it
    COUNTS = auto()  # a list that is walked by counting, and need not be written down
    CHANCE = auto()  # it may use random numbers
    IGNORES_ORDER = auto()  # the order of its lists and zones makes no difference
    CARRIES_ORDER = auto()  # it shows in the order of the list that it gives, and in nothing else
    LOCAL = auto()  # it changes nothing but a local
    LOCATES = auto()  # it reads in which zone its first operand lies
    READS_PHASE = auto()  # it reads which phase play is in
    OPAQUE = auto()  # it reads more of the game than its operands and the traits above say, so it is never cached


class State(Enum):
    """The parts of a game that the interpreter keeps by itself, outside any zone or variable."""

    PHASE = auto()
    KNOWLEDGE = auto()  # who knows what, and who is told
    ANYTHING = auto()


@dataclass(frozen=True, eq=False)
class Signature:
    operands: tuple[str, ...]
    words: str
    traits: Trait = Trait.NONE
    more: bool = False  # any number of operands may follow these
    fold: Callable[..., int] | None = None  # works it out for constants
    looks_at: Aspect | None = None  # what it shows of the zone that is its first operand
    writes: tuple[int, ...] | State = State.ANYTHING  # of a mutation: the operands that it changes, counted from 0

    def accepts(self, count: int) -> bool:
        return count >= len(self.operands) if self.more else count == len(self.operands)


class Declared(Enum):
    _value_: Signature

    @property
    def signature(self) -> Signature:
        return self._value_

    def has(self, trait: Trait) -> bool:
        return trait in self._value_.traits


_OF_PLACES = Trait.IGNORES_ORDER | Trait.OPAQUE


class Operation(Declared):
    # Numbers and conditions
    ADD = Signature(("a", "b"), "a + b", fold=operator.add)
    SUBTRACT = Signature(("a", "b"), "a - b", fold=operator.sub)
    MULTIPLY = Signature(("a", "b"), "a * b", fold=operator.mul)
    DIVIDE = Signature(("a", "b"), "a / b, rounded down", fold=operator.floordiv)
    REMAINDER = Signature(("a", "b"), "what a / b leaves over", fold=operator.mod)
    NEGATE = Signature(("a",), "-a", fold=operator.neg)
    ABS = Signature(("a",), "a without its sign", fold=abs)
    MIN = Signature(("a", "b"), "the lesser", fold=min)
    MAX = Signature(("a", "b"), "the greater", fold=max)
    EQUAL = Signature(("a", "b"), "a == b, for values of one word", Trait.IGNORES_ORDER, fold=operator.eq)
    UNEQUAL = Signature(("a", "b"), "a != b, for values of one word", Trait.IGNORES_ORDER, fold=operator.ne)
    LESS = Signature(("a", "b"), "a < b", fold=operator.lt)
    AT_MOST = Signature(("a", "b"), "a <= b", fold=operator.le)
    GREATER = Signature(("a", "b"), "a > b", fold=operator.gt)
    AT_LEAST = Signature(("a", "b"), "a >= b", fold=operator.ge)
    NOT = Signature(("a",), "whether a fails", fold=operator.not_)
    AND = Signature(("a", "b"), "whether both hold; b is read only if a holds")
    OR = Signature(("a", "b"), "whether either holds; b is read only if a fails")

    # Choosing and wrapping
    IF = Signature(("condition", "then", "otherwise"), "one of two values", Trait.SHARES)
    CASES = Signature(("default",), "the value after the first condition to hold, or the last", Trait.SHARES, more=True)
    OTHERWISE = Signature(("value", "fallback"), "the value, or the fallback if it is none")
    PRESENT = Signature(("value",), "the value, or a fault if it is none")
    SAME = Signature(("value",), "the value, kept from being folded", Trait.WRAPS | Trait.SHARES)
    ABOUT = Signature(("value",), "a text's value, then the components that it tells of", Trait.SHARES, more=True)
    RECALL = Signature(("local", "me"), "a local that holds a secret", Trait.WRAPS | Trait.SHARES | Trait.OPAQUE)

    # Lists
    LIST = Signature((), "a list of the operands", Trait.CARRIES_ORDER, more=True)
    SPAN = Signature(("low", "high"), "the numbers from low to high", Trait.COUNTS)
    ITEM = Signature(("list", "place"), "the item at a place, counted from 1")
    FIRST = Signature(("list",), "the first item, or none")
    LAST = Signature(("list",), "the last item, or none")
    COUNT = Signature(("list",), "how many items there are", Trait.IGNORES_ORDER)
    ANY = Signature(("list",), "whether there is an item", Trait.IGNORES_ORDER)
    CONTAINS = Signature(("list", "item"), "whether the item is in the list", Trait.IGNORES_ORDER)
    POSITION = Signature(("list", "item"), "where the item first is, or none")
    SAME_LIST = Signature(("a", "b"), "whether two lists have the same items in the same order")
    SUM = Signature(("numbers",), "their sum", Trait.IGNORES_ORDER)
    LIST_MIN = Signature(("numbers",), "the least, or none", Trait.IGNORES_ORDER)
    LIST_MAX = Signature(("numbers",), "the greatest, or none", Trait.IGNORES_ORDER)
    JOIN = Signature(("a", "b"), "one list after the other", Trait.CARRIES_ORDER)
    WITHOUT = Signature(("a", "b"), "a, less one item for each of b's", Trait.CARRIES_ORDER)
    TAKE = Signature(("count", "list"), "the first so many items")
    REVERSED = Signature(("list",), "the items from last to first", Trait.CARRIES_ORDER)
    DISTINCT = Signature(("list",), "each item once", Trait.CARRIES_ORDER)
    FIRST_COPIES = Signature(("components",), "the first copy of each item", Trait.CARRIES_ORDER)
    SETS = Signature(("list",), "the sizes of the sets of different items that it makes", Trait.IGNORES_ORDER)
    BATCHES = Signature(("number", "size"), "the number, cut into parts of at most that size")

    # Amounts and costs
    AMOUNT_OF = Signature(("count", "resource"), "so many of one resource")
    AMOUNT_PLUS = Signature(("a", "b"), "both together")
    AMOUNT_MINUS = Signature(("a", "b"), "a less b, with no part below nothing")
    AMOUNT_TIMES = Signature(("count", "cost"), "the cost so many times")
    AMOUNT_OR = Signature(("a", "b"), "a cost that either meets")
    AMOUNT_ANY = Signature(("count", "resources"), "a cost that any so many of these meet", Trait.IGNORES_ORDER)
    AMOUNT_SUM = Signature(("costs",), "all together", Trait.IGNORES_ORDER)
    AMOUNT_COUNT = Signature(("cost",), "the fewest pieces that meet it")
    SAME_AMOUNT = Signature(("a", "b"), "whether they are equal")
    PART = Signature(("amount", "resource"), "how many of the resource it has")
    KINDS = Signature(("amount",), "the resources that it has some of")
    COVERS = Signature(("amount", "cost"), "whether the amount can pay the cost")
    WAYS = Signature(("cost",), "how many alternatives it has")
    WAY = Signature(("cost", "number"), "one alternative, counted from 1")
    MOVED = Signature((), "what the last transfer moved", Trait.SHARES | Trait.OPAQUE)

    # Seats
    PLAYERS = Signature((), "every seat, in order", Trait.COUNTS)
    CLOCKWISE = Signature(("player",), "every seat, from this one on", Trait.COUNTS)
    OTHERS = Signature(("player",), "every other seat, from the next one on", Trait.COUNTS)
    SEAT = Signature(("number",), "that seat, or a fault if there is none")
    AFTER = Signature(("player",), "the next seat")
    BEFORE = Signature(("player",), "the seat before")

    # Zones and components
    CONTENTS = Signature(("zone",), "its components, from the bottom up", Trait.SHARES, looks_at=Aspect.CONTENTS)
    IN_ZONE = Signature(
        ("zone", "component"), "whether the component lies there", Trait.IGNORES_ORDER, looks_at=Aspect.CONTENTS
    )
    ZONE_TOP = Signature(("zone",), "its top component, or none", looks_at=Aspect.TOP)
    ZONE_COUNT = Signature(("zone",), "how many components lie there", Trait.IGNORES_ORDER, looks_at=Aspect.COUNT)
    DRAWABLE = Signature(
        ("zone",), "how many can be drawn, with its refills", Trait.IGNORES_ORDER | Trait.OPAQUE, looks_at=Aspect.COUNT
    )
    ALIKE = Signature(("a", "b"), "whether two components are copies of one item")
    MATCHES = Signature(("a", "b"), "the same, where one holds an item's name (check/item_names.py)")
    OWNER = Signature(("component",), "the player in whose zone it lies, or none", Trait.LOCATES)
    HOLDER = Signature(("component",), "the component on which it lies, or none", Trait.LOCATES)

    # Boards
    AT = Signature(("row", "column"), "the space there, or none")
    NEIGHBOURS = Signature(("space",), "the spaces next to it")
    GROUPS = Signature(("spaces",), "the sizes of their connected groups", Trait.IGNORES_ORDER)
    WITHIN = Signature(("steps", "space", "spaces"), "those that so many steps through them reach", Trait.CARRIES_ORDER)
    LONGEST_LINE = Signature(
        ("space", "spaces"), "the length of their longest straight line through the space", Trait.IGNORES_ORDER
    )
    LOOK_UP = Signature(("table", "index"), "a constant list's item, counted from 0, which is sure to be there")
    LINE = Signature(("table", "space"), "the spaces that a table of next spaces leads through, from this one on")
    COVERED = Signature(("grid", "squares", "space"), "the space under each of a shape's squares, or none")
    PLACEMENTS = Signature(
        ("grid", "squares", "spaces"), "those from which a shape lies wholly on them", Trait.CARRIES_ORDER
    )

    # Boards that grow. `places` is a read of the first component's place, and the others' follow it
    PLACE = Signature(("row", "column"), "that place, or a fault if it is too far out")
    ZONE_OF = Signature(("component",), "the zone that it lies in", Trait.LOCATES | Trait.OPAQUE)
    LAID_AT = Signature(("zone", "place", "places"), "the component that lies there, or none", _OF_PLACES)
    VACANT = Signature(("zone", "place", "places"), "the place, or a fault if a component lies there", _OF_PLACES)
    OPEN_PLACES = Signature(
        ("zone", "steps", "places"), "the empty places a step from a component, or else the middle", _OF_PLACES
    )

    # Networks. The last operand is an `ir.Network`, or definitions that come down to one
    JOINED = Signature(
        ("starts", "goals", "network"), "whether a way leads from one of its places to a goal", Trait.IGNORES_ORDER
    )
    DISTANCE = Signature(
        ("starts", "goals", "network"), "the length of the shortest way to a goal, or none", Trait.IGNORES_ORDER
    )
    REGION = Signature(
        ("starts", "network"), "those of its places, and all that they lead to, nearest first", Trait.CARRIES_ORDER
    )
    IN_REACH = Signature(
        ("length", "starts", "network"), "the other places that are no farther, nearest first", Trait.CARRIES_ORDER
    )
    REGION_SIZES = Signature(
        ("network",), "how many places each connected group has, largest first", Trait.IGNORES_ORDER
    )
    LONGEST_TRAIL = Signature(
        ("network",), "the length of the longest way that uses no link twice", Trait.IGNORES_ORDER
    )

    # The flow of play, and scenarios
    DURING = Signature(("first", "last"), "whether play is in one of these phases", Trait.READS_PHASE)
    NEXT_CHOOSER = Signature((), "the next seat to choose in a `together`", Trait.OPAQUE)
    SOME_CHOOSING = Signature((), "whether a seat has yet to choose in a `together`", Trait.OPAQUE)
    NOT_TOLD = Signature((), "the set of seats that are not told of the present steps", Trait.OPAQUE)
    STOPS_AT = Signature(("phase",), "whether a scenario stops as this phase starts", Trait.OPAQUE)
    STARTS_LATER = Signature(("player",), "whether a scenario starts after this player's turn", Trait.OPAQUE)
    SCENARIO_SEAT = Signature((), "the seat that a scenario's steps are for", Trait.OPAQUE)
    ADDRESS = Signature(("read",), "where a zone or variable lies in memory", Trait.OPAQUE)


class Mutation(Declared):
    MOVE = Signature(("components", "zone", "to_bottom"), "moves one component, or a list of them", writes=(1,))
    DRAW = Signature(
        ("count", "source", "target", "at_random"), "moves so many, refilling the source", Trait.CHANCE, writes=(1, 2)
    )
    PUT_AWAY = Signature(("component",), "takes it out of its zone before play, and puts it in none")
    SHUFFLE = Signature(("zone",), "shuffles it", Trait.IGNORES_ORDER | Trait.CHANCE, writes=(0,))
    REVEAL = Signature(
        ("value", "shower"),
        "shows it to everyone, or to the players who follow",
        Trait.IGNORES_ORDER,
        more=True,
        writes=State.KNOWLEDGE,
    )
    POINT_OUT = Signature(
        ("whether_each_fits", "shower"),
        "shows a query's value for each card, likewise",
        more=True,
        writes=State.KNOWLEDGE,
    )
    TELL_ONLY = Signature(("players",), "starts steps that the others are not told of", writes=State.KNOWLEDGE)
    LOSE_TRACK = Signature(
        ("component",), "those not told forget where the hidden ones of its kind lie", writes=State.KNOWLEDGE
    )
    TELL_AS_BEFORE = Signature(("not_told",), "ends such steps", writes=State.KNOWLEDGE)
    TRANSFER = Signature(("source", "target", "amount", "paying"), "moves resources between two heaps", writes=(0, 1))
    ADJUST_SUPPLY = Signature(("amount", "sign"), "keeps the supply right when a scenario sets a heap")
    APPEND = Signature(("list", "item"), "adds it to a local list", Trait.IGNORES_ORDER | Trait.LOCAL, writes=(0,))
    TAKE_OUT = Signature(
        ("list", "item"), "takes it out of a local list", Trait.IGNORES_ORDER | Trait.LOCAL, writes=(0,)
    )
    ENTER_PHASE = Signature(("phase",), "starts a phase", writes=State.PHASE)
    BACK_IN_PHASE = Signature(("phase",), "returns to a phase from one inside it", writes=State.PHASE)
    CAP_GAME = Signature((), "marks the game as stopped by its cap on rounds")
    ALL_CHOOSE = Signature((), "starts a `together`")
    HAS_CHOSEN = Signature(("player",), "ends a seat's part of a `together`")
    SET_ASIDE = Signature(("any_in_view",), "keeps a spare of all that a `together` may change")
    SWAP_OWN = Signature(("player",), "hides a seat's results from the seats that have yet to choose")
    BRING_BACK = Signature((), "shows every seat's results")


SIGNS = {
    "+": Operation.ADD,
    "-": Operation.SUBTRACT,
    "*": Operation.MULTIPLY,
    "/": Operation.DIVIDE,
    "%": Operation.REMAINDER,
    "==": Operation.EQUAL,
    "!=": Operation.UNEQUAL,
    "<": Operation.LESS,
    "<=": Operation.AT_MOST,
    ">": Operation.GREATER,
    ">=": Operation.AT_LEAST,
    "and": Operation.AND,
    "or": Operation.OR,
}
"""The operators on numbers and conditions, as rules write them."""
