"""The static types. Lists and costs carry the most that they can hold, so that the compiler can lay them out."""

from __future__ import annotations

from enum import IntEnum
from typing import Literal

from tablerules.source.immutable import immutable, replace

NONE = -(2**31)  # how `none` is stored, whatever the type; no number may take this value

Sort = Literal["int", "bool", "text", "player", "enum", "component", "zone", "list", "amount", "none", "unknown"]


class Secrecy(IntEnum):
    """Who may know a value, as far as the checker can tell."""

    PUBLIC = 0
    MINE = 1  # `me` may
    HIDDEN = 2


class Aspect(IntEnum):
    """What can be seen of a zone."""

    CONTENTS = 0
    TOP = 1
    COUNT = 2


class Pointing(IntEnum):
    """How a rule has singled out some cards, which decides who else may be told their names."""

    OPENLY = 0  # by their places, like the top of the deck: whoever knows them
    PICKED = 1  # by a player, from among hidden ones: whoever can see them now
    SIFTED = 2  # by a secret: nobody


@immutable()
class Type:
    sort: Sort
    name: str = ""  # of an enum or a component kind; of a zone that is a board, its shape
    optional: bool = False
    item: Type | None = None  # of a list or zone
    bound: int = 0  # the most items of a list or zone, or alternatives of an amount
    unique: bool = False  # a list that never repeats an item
    sight: tuple[Secrecy, Secrecy, Secrecy] = (Secrecy.PUBLIC,) * 3  # of a zone, by Aspect

    @property
    def element(self) -> Type:
        assert self.item is not None
        return self.item

    @property
    def is_block(self) -> bool:
        """Whether a value takes several words, and so is passed by address and copied when kept."""
        return self.sort in ("list", "amount")

    @property
    def present(self) -> Type:
        return replace(self, optional=False) if self.optional and self.sort != "none" else self

    @property
    def maybe(self) -> Type:
        return replace(self, optional=True)

    def same_sort(self, other: Type) -> bool:
        if self.item is not None and other.item is not None:
            return self.sort == other.sort and self.item.same_sort(other.item)
        return (self.sort, self.name) == (other.sort, other.name)

    def __str__(self) -> str:
        if self.sort == "list":
            return "list" if self.element.sort == "none" else f"list of {self.element}"
        if self.sort == "zone":
            return f"zone of {self.element}"
        if self.sort == "amount":
            return "amount" if self.bound == 1 else "cost"
        return self.name or {"player": "Player", "int": "number", "bool": "condition"}.get(self.sort, self.sort)

    @property
    def phrase(self) -> str:
        """The type with its article, for messages."""
        return "`none`" if self.sort == "none" else with_article(str(self))


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


INT = Type("int")
BOOL = Type("bool")
TEXT = Type("text")
PLAYER = Type("player")
RESOURCE = Type("enum", "Resource")
AUDIENCE = Type("enum", "Audience")
SHAPE = Type("enum", "drawn shape")  # its values are the drawings in the ruleset, every way round
PLACE = Type("int", "place")  # on a board that grows; geometry.py has the numbering
AMOUNT = Type("amount", bound=1)
NOTHING = Type("none", optional=True)  # of `none`, and of the items of `[]`
UNKNOWN = Type("unknown")  # of whatever is already reported as wrong
NETWORK = "network"  # the name of the list that a network is, so that it is never taken for plain spaces


def list_of(item: Type, bound: int, unique: bool = False) -> Type:
    return Type("list", item=item, bound=bound, unique=unique)


def join(left: Type, right: Type) -> Type | None:
    """The type that holds values of both, if there is one."""
    if left == right:
        return left
    if "none" in (left.sort, right.sort):
        other = right if left.sort == "none" else left
        return None if other.is_block else other.maybe
    bound = max(left.bound, right.bound)
    if left.sort == right.sort == "list":
        if left.bound == 0 or right.bound == 0:
            return left if right.bound == 0 else right
        item = join(left.element, right.element)
        return item and list_of(item, bound, left.unique and right.unique)
    if not left.same_sort(right):
        return None
    contents, top, count = map(max, left.sight, right.sight)
    return replace(left, optional=left.optional or right.optional, bound=bound, sight=(contents, top, count))


def seen_from_outside(type: Type) -> Type:
    """The type as another player has it: what was `me`'s secret is now hidden."""
    if type.sort == "list":
        return replace(type, item=seen_from_outside(type.element))
    if Secrecy.MINE not in type.sight:
        return type
    contents, top, count = (Secrecy.HIDDEN if level else level for level in type.sight)
    return replace(type, sight=(contents, top, count))
