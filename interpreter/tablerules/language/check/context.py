"""What the checker knows while it works: the declared names, and the names in reach of one rule."""

from __future__ import annotations

import re
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from tablerules.language import ir
from tablerules.language.checked_rules import CheckedRules
from tablerules.language.limits import DEFAULT_LIST, MAX_DOUBLINGS
from tablerules.language.mistakes import AlreadyReported, Mistake
from tablerules.language.model import Item, Phase, Ruleset, Store
from tablerules.language.syntax import KEYWORDS, NAME, Syntax
from tablerules.language.types import AMOUNT, INT, NONE, PLAYER, Secrecy, Type, seen_from_outside
from tablerules.source.diagnostics import Report
from tablerules.source.immutable import immutable, replace
from tablerules.source.tree import Mapping, Node, Position, Scalar

Leaf = TypeVar("Leaf", contravariant=True)  # expressions.Leaf, which is built on this module

RESERVED = KEYWORDS | {"me", "this", "true", "false", "none"}
_SIGNATURE = re.compile(r"\s*([^(]*?)\s*(?:\((.*)\))?\s*", re.S)


@dataclass(eq=False)
class Named:
    """A declaration such as `fits(card): ...`. Its body is checked when it is used, for the types that it is given."""

    name: str
    params: list[str]
    position: Position
    body: Node | None
    used: bool = False


@dataclass(eq=False)
class Field(Named):
    """A component field; `body` is its default. `type` is None for a `steps` field."""

    kind: str = ""
    type: Type | None = None
    cells: dict[int, Node] = field(default_factory=dict)  # by the item's `original`
    constants: dict[int, ir.Const] = field(default_factory=dict)  # by a cell's `id`: its value, if it is no expression


@dataclass(eq=False)
class Ability:
    """A trigger or modifier, of every player or of one item and its copies."""

    name: str
    node: Mapping
    params: list[str]
    item: Item | None
    used: bool = False


@immutable()
class Scope:
    me: ir.Var | None = None
    names: dict[str, ir.Expr] = field(default_factory=dict)
    changed: frozenset[str] = frozenset()  # the names that a step of this rule sets
    exit: ir.Label | None = None  # where `stop` goes, in a phase's own steps
    folding: bool = False  # definitions are worked out in place, to get constants
    broken: bool = False  # an earlier step was unreadable, and may have bound any name
    secret: bool = False  # these are the steps of a `together`
    doubled: int = 0  # how many of the steps around these write them out twice

    def doubling(self, position: Position) -> Scope:
        if self.doubled >= MAX_DOUBLINGS:
            message = f"more than {MAX_DOUBLINGS} of `any_of` and `try` lie one inside another"
            raise Mistake(position, "too-large", message, "move a part into a procedure")
        return replace(self, doubled=self.doubled + 1)

    def secrecy_for(self, local: ir.Local, secrecy: Secrecy) -> Secrecy:
        """Converts between how `me` and the local's keeper see a value."""
        return secrecy if local.keeper is (self.me and self.me.local) else outside(secrecy)

    def bind(self, name: str, value: ir.Expr) -> Scope:
        return replace(self, names={**self.names, name: value})

    def with_local(self, local: ir.Local, position: Position) -> Scope:
        if not local.name:  # its name could not be read
            return replace(self, broken=True)
        return self.bind(local.name, ir.Var(local.type, position, local.secrecy, local))

    def acting_as(self, me: ir.Var) -> Scope:
        """The scope with another `me`, to whom the old one's secrets are hidden."""
        names = {
            name: replace(value, type=seen_from_outside(value.type), secrecy=outside(value.secrecy))
            for name, value in self.names.items()
        }
        return replace(self, me=me, names=names)

    def need_me(self, position: Position, what: str = "this") -> ir.Var:
        if self.me is None:
            help = "put it under `turns`, `each_player` or `as`, or name a player: `p.name`"
            raise Mistake(position, "no-player", f"{what} needs a `me`, and there is none here", help)
        self.me.local.used = True
        return ir.Var(self.me.type, position, self.me.secrecy, self.me.local)

    def me_or_none(self, position: Position) -> ir.Expr:
        return self.me or ir.Const(PLAYER.maybe, position, Secrecy.PUBLIC, NONE)

    def is_me(self, player: ir.Expr) -> bool:
        return isinstance(player, ir.Var) and self.me is not None and player.local is self.me.local


def outside(secrecy: Secrecy) -> Secrecy:
    return Secrecy.HIDDEN if secrecy else secrecy


def new_me(position: Position) -> ir.Var:
    return ir.Var(PLAYER, position, Secrecy.PUBLIC, ir.Local("me", PLAYER))


@dataclass
class _Recovery:
    """Nearly every leaf is checked inside one, and a generator would cost several times as much."""

    report: Report

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if isinstance(error, Mistake):
            self.report.add(error.diagnostic)
        return isinstance(error, AlreadyReported)


@dataclass
class Passing:
    """A phase's `until_all`."""

    action: Scalar  # or a tag
    has_passed: Store
    is_taken: bool = False  # whether any rule offers or performs it


class Observer(Protocol[Leaf]):
    """Is told what the checker finds as it goes, so that an editor can know what each word means."""

    def leaf(self, leaf: Leaf) -> None:
        """An expression or a one-line step is about to be parsed."""

    def value(self, leaf: Leaf, node: Syntax, value: ir.Expr) -> None:
        """A part of a leaf has been checked without a mistake."""

    def literal(self, scalar: Scalar, value: ir.Const) -> None:
        """A whole leaf is the name of an enum value, a resource or an item."""


@dataclass
class TurnOrder:
    """A phase's `turns`, if it has no `skip_if`."""

    written: Scalar
    seats: ir.Expr
    me: ir.Local
    steps: list[ir.Step]
    starts_with_a_test: bool  # the turn's first step is an `if`


class Checker:
    def __init__(self, report: Report, start: Position, for_scenarios: bool) -> None:
        self.report, self._recovery = report, _Recovery(report)
        self.for_scenarios = for_scenarios
        self.observer: Observer[Any] | None = None
        self.ruleset = Ruleset()
        self.holdings = self.add_store("resources", AMOUNT, start, per_player=True)
        self.supply = self.add_store("supply", AMOUNT, start)
        self.round = Store("round", "", INT, start, internal=True, register="ROUND")
        self.active = Store("active", "", PLAYER.maybe, start, internal=True, register="ACTIVE")
        self.checked = CheckedRules(self.ruleset, self.holdings, self.supply)

        self.declared: dict[str, Position] = {}  # the names that an expression can start with, but for values
        self.used: set[object] = set()  # settings, stores and resources that a rule has named
        self.constants: dict[str, ir.Expr] = {}  # the settings
        self.values: dict[str, list[ir.Const]] = {}  # enum values, resources and item ids; several may share a name
        self.items_by_name: dict[str, list[Item]] = {}
        self.table: dict[str, Store] = {}
        self.player_stores: dict[str, Store] = {}
        self.state: dict[str, dict[str, Store]] = {}
        self.fields: dict[str, dict[str, Field]] = {}
        self.kind_nodes: dict[str, Node] = {}
        self.rows: dict[int, Mapping] = {}  # each item as written, by its `original`
        self.constant_fields: dict[int, Scope] = {}
        self.store_nodes: dict[Store, Node] = {}
        self.definitions: dict[str, Named] = {}
        self.procedures: dict[str, Named] = {}
        self.actions: dict[str, Named] = {}
        self.tags: dict[str, list[Named]] = {}
        self.triggers: dict[str, list[Ability]] = {}  # by event
        self.modifiers: dict[str, list[Ability]] = {}  # by definition
        self.phases: dict[str, Phase] = {}
        self.categories: list[tuple[Scalar, Node]] = []
        self.jumps: dict[tuple[str, str], ir.Label] = {}  # ("end" or "restart", phase)
        self.on_pass: dict[str, list[ir.Step]] = {"turn": []}  # book-keeping when a turn or a phase's pass begins
        self.choices: dict[Position, list[Scalar]] = {}  # each `choose`'s conditions and its `from`, as written
        self.picks: list[tuple[Scalar, Scalar]] = []  # each `choose`'s name and its `from`
        self.passing: dict[Phase, Passing] = {}  # the phases that have `until_all`
        self.turn_orders: list[TurnOrder] = []
        self.secret_blocks = self.checked.secret_blocks

        self.instances: dict[Hashable, Any] = {}
        self.open: list[tuple[Hashable, str]] = []  # the instances being checked, outermost first
        self.cells = self.range_numbers = self.rechecks = 0  # counted against their limits
        self.names_copies = False  # whether some rule so far has named an item that has copies
        self.quiet = False  # checking a rule that nothing uses, with arguments of unknown type

    def recovering(self) -> _Recovery:
        """Reports a mistake in the block and goes on after it."""
        return self._recovery

    def add_store(self, name: str, type: Type, position: Position, per_player: bool = False) -> Store:
        store = Store(name, name, type, position, per_player, internal=True)
        self.ruleset.stores.append(store)
        return store

    def add_value(self, name: str, type: Type, value: int, position: Position) -> None:
        self.values.setdefault(name, []).append(ir.Const(type, position, Secrecy.PUBLIC, value))

    def valid_name(self, name: str, position: Position) -> bool:
        if name in RESERVED:
            self.report.error(position, "bad-name", f"`{name}` is a word of the language", "pick another name")
        elif not NAME.fullmatch(name):
            fixed = re.sub(r"\W+", "_", name).strip("_")
            help = f"write `{fixed}`" if NAME.fullmatch(fixed) else "start with a letter; use letters, digits and `_`"
            self.report.error(position, "bad-name", f"`{name}` can't be used as a name", help)
        else:
            return True
        return False

    def declare(self, name: str, position: Position, taken: dict[str, Position] | None = None) -> bool:
        """Claims a name among `taken`, by default the names that expressions start with."""
        taken = self.declared if taken is None else taken
        if name in taken:
            message = f"`{name}` is already declared at {taken[name].file}:{taken[name].line}"
            self.report.error(position, "duplicate-name", message, "rename one of them")
            return False
        taken[name] = position
        self.valid_name(name, position)
        return True

    def signature(self, key: Scalar) -> tuple[str, list[str]]:
        """Splits `name(a, b)`."""
        parts = _SIGNATURE.fullmatch(key.text)
        if parts is None:
            return key.text, []
        params = [param.strip() for param in (parts[2] or "").split(",") if param.strip()]
        taken: dict[str, Position] = {}
        for param in params:
            self.declare(param, key.at(key.text.rindex(param), len(param)), taken)
        return parts[1], params

    def room_for(self, item: Type) -> int:
        """How long a list may grow when its declaration does not say."""
        if item.sort in ("enum", "component"):
            return max(DEFAULT_LIST, len(self.ruleset.values(item)))
        return max(DEFAULT_LIST, len(self.ruleset.items)) if item.sort == "none" else DEFAULT_LIST
