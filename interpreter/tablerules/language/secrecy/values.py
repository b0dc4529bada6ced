"""Works out what an expression hangs on."""

from __future__ import annotations

from dataclasses import replace

from tablerules.language import build, ir, screens
from tablerules.language.model import Store
from tablerules.language.operations import Operation, Trait
from tablerules.language.reads import Reads
from tablerules.language.secrecy.known import (
    ANYONE,
    PUBLIC,
    Home,
    Key,
    Known,
    Origin,
    Secret,
    Secrets,
    mixed,
)
from tablerules.language.secrecy.seeing import WHERE, Bound, Seeing
from tablerules.language.types import NONE, Aspect
from tablerules.source.tree import Position

_WHEREABOUTS = (Operation.OWNER, Operation.HOLDER)
_ONE_ITEM = (Operation.FIRST, Operation.LAST, Operation.ITEM)
_SOME_ITEMS = (Operation.TAKE, Operation.REVERSED)


class Values(Seeing):
    def __init__(self, checked: ir.CheckedRules) -> None:
        super().__init__(checked)
        self.carried: dict[Store, Known] = {}  # what `together` keeps for `then`
        self.named_marks: list[tuple[Store, Position]] = []  # reads of a card's state, wherever it may lie
        self.reads = Reads()
        self._inputs: dict[ir.Function, tuple[Store, ...] | None] = {}
        self._hidden_zones = [store for store in self.ruleset.stores if store.is_zone and store.is_hidden]
        self._open_functions: dict[ir.Function, bool] = {}

    def at_step(self, expr: ir.Expr) -> Known:
        """One of a step's own expressions."""
        if expr.type.sort in ("int", "amount", "bool") and self._is_plainly_public(expr):  # a short cut for most
            return Known(self.keys.fresh())
        self.applied.clear()
        return self.of(expr, {})

    def _is_plainly_public(self, expr: ir.Expr) -> bool:
        """Whether it reads no secret, and says nothing of where a card lies that could be hidden."""
        if expr.secrecy:
            return False
        if isinstance(expr, ir.Var):
            return not (known := self.now.locals.get(expr.local)) or not known.value
        if isinstance(expr, ir.Op):
            if expr.operation is Operation.IN_ZONE and self.can_be_hidden(expr.args[1].type):
                return False
            if expr.operation in _WHEREABOUTS and self._hands(expr):
                return False
        elif isinstance(expr, ir.Read):
            store = expr.store
            if store is self.checked.holdings and screens.any_screened(self.ruleset):
                return False
            if store.on_component and store.per and self.can_be_hidden(store.per) and not store.is_zone:
                return False
        elif isinstance(expr, ir.Apply):
            if expr.function not in self._open_functions:
                self._open_functions[expr.function] = self._is_plainly_public(expr.function.body)
            if not self._open_functions[expr.function]:
                return False
        return all(map(self._is_plainly_public, ir.children(expr)))

    def of(self, expr: ir.Expr, bound: Bound) -> Known:
        match expr:
            case ir.Const():
                known = self._constant(expr)
            case ir.Var():
                return self._local(expr, bound)
            case ir.Counted():
                return self.of(expr.value, bound)
            case ir.Op():
                known = self._operation(expr, bound)
            case ir.Read():
                known = self._read(expr, bound)
            case ir.Apply():
                known = self._apply(expr, bound)
            case ir.Each() | ir.Ranked():
                known = self._query(expr, bound)
            case _:
                known = self._from_parts(expr, bound)
        return known.tagged() if known.value and known.key in self.now.shown else known

    def _constant(self, expr: ir.Const) -> Known:
        type, value = expr.type, expr.value
        if type.sort == "player" and isinstance(value, int) and value > 0:
            return Known(self.keys.seat(value))
        known = Known(self.keys.of(type.sort, type.name, value), empty=value in ((), NONE))
        if isinstance(value, tuple) and type.item is not None and type.item.sort == "player":
            return replace(known, members=frozenset(self.keys.seat(seat) for seat in value if seat > 0), complete=True)
        if known.empty or not self.can_be_hidden(type):
            return known
        return self.followed(self.lost(replace(known, named=True), type, Origin.INFERRED), type)

    def _local(self, expr: ir.Var, bound: Bound) -> Known:
        known = bound.get(expr.local) or self.now.locals.get(expr.local) or Known(self.keys.fresh())
        if self.can_be_hidden(expr.type):
            known = self.followed(known, expr.type)
        if (known.value or expr.secrecy) and expr.local not in bound:
            self.met += 1
            self.note_readers(expr, known)
        return known

    def home_of(self, read: ir.Read, bound: Bound) -> tuple[Home, Secrets]:
        """Which zone or variable this is, and what that hangs on."""
        owner, index = (part and self.of(part, bound) for part in (read.owner, read.index))
        if index and read.store.on_component and index.named and self.hidden(index.zone):
            self.named_marks.append((read.store, read.position))
        secrets = (owner.value if owner else PUBLIC) | (index.value if index else PUBLIC)
        return Home(read.store, owner.key if owner else None, index.key if index else None), secrets

    def _read(self, read: ir.Read, bound: Bound) -> Known:
        store, (home, address) = read.store, self.home_of(read, bound)
        if store.is_zone:
            return Known(self.keys.of(home), address, home=home)
        key = self.contents(home)
        if store in self.carried:
            return self._carried(self.carried[store], key, home)
        secrets = address | (self.screened(home, None) if store.internal else self.side(home))
        size = address if ANYONE in self.now.shown.get(self.keys.of(Operation.COUNT, key), ()) else secrets
        known = Known(key, secrets, size, secrets, secrets)
        return self.lost(known, store.type, Origin.UNSURE) if self.can_be_hidden(store.type) else known

    def _carried(self, known: Known, key: Key, home: Home) -> Known:
        """A name of `together`, as the same player has it in `then`."""
        (chooser,) = known.members

        def mine(side: Secrets) -> Secrets:
            knows = {True: frozenset({home.owner or ANYONE}), False: frozenset[Key]()}
            return frozenset(Secret(s.words, knows[self.knows(chooser, frozenset({s}))], s.origin) for s in side)

        lies = known.home._replace(owner=home.owner) if known.home and known.home.owner == chooser else known.home
        sides = (mine(self.hidden(side)) for side in (known.value, known.size, known.slot, known.zone))
        value, size, slot, zone = sides
        return self.lying_in(Known(key, value, size, slot, zone, named=known.named), lies).tagged()

    def screened(self, home: Home, cost: ir.Expr | None) -> Secrets:
        """The secret in what a player has of the resources that this constant names, or else of any."""
        if home.store is not self.checked.holdings or not home.owner or not screens.any_screened(self.ruleset, cost):
            return PUBLIC
        self.met += 1
        about = frozenset({self.contents(home), self.every_place(home.store)})
        return frozenset({Secret("the resources behind a screen", frozenset({home.owner}), Origin.INFERRED, about)})

    def _apply(self, expr: ir.Apply, bound: Bound) -> Known:
        function, args = expr.function, tuple(self.of(arg, bound) for arg in expr.args)
        if function not in self._inputs:
            self._inputs[function] = self._plain_inputs(function)
        if (stores := self._inputs[function]) is not None:
            secrets = PUBLIC.union(*(arg.value for arg in args))
            key = self.keys.of(function, *(arg.key for arg in args), *map(self.version, stores))
            return Known(key, secrets, secrets, secrets)
        if (function, args) not in self.applied:
            self.applied[function, args] = self.of(function.body, dict(zip(function.params, args, strict=True)))
        return self.applied[function, args]

    def _plain_inputs(self, function: ir.Function) -> tuple[Store, ...] | None:
        """The stores that it reads; or None if it must be looked into, for its secrets or for what it gives."""
        gives, types = function.body.type, [function.body.type, *(param.type for param in function.params)]
        if (gives.item or gives).sort == "player" or self.can_be_hidden(gives):
            return None
        if any("zone" in (type.sort, (type.item or type).sort) for type in types):
            return None
        if not self._is_plainly_public(function.body):
            return None
        return tuple(each for each in self.reads.of([function.body]) if isinstance(each, Store))

    def item_of(self, source: Known, key: Key) -> Known:
        """Any one item of a list."""
        if source.complete and len(source.members) == 1:
            (key,) = source.members
        self.keys.groups[key] |= {source.key, *source.groups}
        for other in self.keys.left_out_by(source.key, *source.groups):
            self.keys.set_apart(key, other)
        return Known(key, source.value, PUBLIC, source.slot, source.zone, source.home, source.stirs, source.named)

    def compared(self, test: ir.Expr, joiner: Operation, local: ir.Local, bound: Bound) -> list[Key]:
        """Whom `local` equals in one side of an `or`, or else differs from in one side of an `and`."""
        if not isinstance(test, ir.Op) or local.type.sort != "player":
            return []
        if test.operation is joiner:
            return [key for part in test.args for key in self.compared(part, joiner, local, bound)]
        if joiner is Operation.AND:
            test = test.args[0] if test.operation is Operation.NOT else build.unknown(test.position)
        if not isinstance(test, ir.Op) or test.operation is not Operation.EQUAL:
            return []
        others = [arg for arg in test.args if not (isinstance(arg, ir.Var) and arg.local is local)]
        return [self.of(others[0], bound).key] if len(others) == 1 else []

    def _query(self, expr: ir.Each | ir.Ranked, bound: Bound) -> Known:
        source = self.of(expr.source, bound)
        item = self.item_of(source, self.keys.of("item", source.key, len(bound)))
        inner = {**bound, expr.local: item}
        if isinstance(expr, ir.Ranked):
            by = self.of(expr.key, inner)
            known = replace(source, key=self.keys.of(expr.keep, source.key, by.key), complete=False)
            size = source.size | by.value if expr.keep in ("most", "least") else source.size
            return replace(known.hanging_on(by.value), size=size, members=frozenset())
        where, members, groups = Known(ANYONE), set[Key](), {source.key, *source.groups}
        if expr.where is not None:
            apart = self.compared(expr.where, Operation.AND, expr.local, inner)
            groups |= set(map(self.keys.others, apart))
            if apart:
                item = self.item_of(replace(source, groups=frozenset(groups)), self.keys.of(item.key, *apart))
                inner[expr.local] = item
            where = self.of(expr.where, inner)
            if source.key == self.keys.players:
                members = set(self.compared(expr.where, Operation.OR, expr.local, inner))
        value = item if expr.value is None else self.of(expr.value, inner)
        key, size = self.keys.of("each", item.key, where.key, value.key), source.size | where.value
        if expr.value is None:
            known = replace(item, key=key, members=frozenset(members), groups=frozenset(groups))
        else:  # Its items lie in one zone only if that does not depend on the item.
            home = value.home if value.home and item.key not in value.home[1:] else None
            known = replace(value, key=key, size=value.size if expr.flat else PUBLIC, home=home)
            known = replace(known, members=frozenset(), complete=False, groups=frozenset(), implies=(), empty=False)
        return known.hanging_on(size)

    def _from_parts(self, expr: ir.Expr, bound: Bound) -> Known:
        """A table, a network, or any other that hangs on all of its parts."""
        parts = [self.of(child, bound) for child in ir.children(expr)]
        return self._hanging_on_all(expr, self.keys.of(expr, *(part.key for part in parts)), parts)

    def _hanging_on_all(self, expr: ir.Expr, key: Key, parts: list[Known]) -> Known:
        secrets = PUBLIC.union(*(part.value for part in parts))
        known = Known(key, secrets, secrets, secrets, secrets)
        return self.lost(known, expr.type, Origin.UNSURE) if self.can_be_hidden(expr.type) else known

    def _operation(self, op: ir.Op, bound: Bound) -> Known:
        operation = op.operation
        if operation.has(Trait.WRAPS) or operation in (Operation.PRESENT, Operation.ABOUT):
            value, *_ = (self.of(arg, bound) for arg in op.args)
            return value
        heap = op.args[0] if operation in (Operation.PART, Operation.COVERS) else None
        if isinstance(heap, ir.Read) and heap.store is self.checked.holdings:
            (home, address), which = self.home_of(heap, bound), self.of(op.args[1], bound)
            secrets = address | which.value | self.screened(home, op.args[1])
            return Known(self.keys.of(operation, self.contents(home), which.key), secrets)
        args = [self.of(arg, bound) for arg in op.args]
        if (aspect := operation.signature.looks_at) is not None:
            return self._look(op, aspect, args)
        if operation is Operation.ZONE_OF:
            return Known(self.keys.fresh(), args[0].zone, home=args[0].home)
        if operation is Operation.PLAYERS:
            return Known(self.keys.players)
        key = self.keys.of(operation, *(arg.key for arg in args)) if args else self.keys.fresh()
        if operation in _WHEREABOUTS:
            return self._whereabouts(op, key, args[0])
        if operation in (Operation.COUNT, Operation.ANY):
            return Known(key, args[0].size)
        if operation in (Operation.AND, Operation.EQUAL):
            return self._condition(op, key, args)
        if operation in (Operation.AFTER, Operation.BEFORE) and self.ruleset.min_players > 1:
            self.keys.set_apart(key, args[0].key)
        if operation is Operation.OTHERS:
            self.keys.others(args[0].key)
        if operation is Operation.CLOCKWISE:
            self.keys.whole_table.add(key)
        return self._rearranged(op, key, args) or self._hanging_on_all(op, key, args)

    def _rearranged(self, op: ir.Op, key: Key, args: list[Known]) -> Known | None:
        """For an operation whose value is made of its operands' own items."""
        operation = op.operation
        if operation in _ONE_ITEM or operation in _SOME_ITEMS:
            whole, *rest = reversed(args) if operation is Operation.TAKE else args
            known = replace(self.item_of(whole, key), key=key, size=whole.size)
            return known.hanging_on(PUBLIC.union(*(part.value for part in rest)))
        if operation is Operation.IF:
            both = args[1].members & args[2].members
            return replace(mixed(key, args[1:]), members=both).hanging_on(args[0].value)
        if operation is Operation.OTHERWISE:
            return mixed(key, args).hanging_on(args[0].size)
        if operation is Operation.JOIN:
            members, complete = args[0].members | args[1].members, args[0].complete and args[1].complete
            return replace(mixed(key, args), members=members, complete=complete)
        if operation is Operation.LIST:
            members = frozenset(arg.key for arg in args if op.type.element.sort == "player")
            size = PUBLIC.union(*(arg.size for arg in args)) if self.can_be_hidden(op.type) else PUBLIC
            return replace(mixed(key, args), size=size, members=members, complete=bool(members), empty=False)
        if operation in (Operation.WITHOUT, Operation.DISTINCT):
            return replace(self.item_of(args[0], key), key=key).hanging_on(PUBLIC.union(*(arg.value for arg in args)))
        return None

    def _look(self, op: ir.Op, aspect: Aspect, args: list[Known]) -> Known:
        zone, home = args[0], args[0].home
        whole = self.contents(home) if home else self.keys.fresh()
        only = aspect is Aspect.TOP and op.args[0].type.bound == 1
        key = whole if only or op.operation is Operation.CONTENTS else self.keys.of(op.operation, whole, args[-1].key)
        if home is not None:
            faces, count = self.side(home, aspect, key), self.side(home, Aspect.COUNT, key)
        else:  # one of several zones
            unknown = frozenset({Secret("a hidden zone", frozenset(), Origin.DECLARED, frozenset({key}))})
            faces, count = (unknown if op.args[0].type.sight[side] else PUBLIC for side in (aspect, Aspect.COUNT))
        if op.operation is Operation.IN_ZONE:
            card = args[1]
            lies = faces if card.zone or card.home is None else PUBLIC
            face = card.value if card.home is None else card.slot
            return Known(key, zone.value | face | lies, implies=((card.key, home),))
        known = Known(key, faces | count, count, zone=zone.value)
        return replace(self.lying_in(known.hanging_on(zone.value), home), zone=zone.value)

    def _hands(self, op: ir.Op) -> list[Store]:
        """The hidden zones that `owner` or `holder` could name. One of the table's is nobody's, whichever it is."""
        zones = [store for store in self._hidden_zones if store.type.element.same_sort(op.args[0].type)]
        return [store for store in zones if (store.per_player if op.operation is Operation.OWNER else store.per)]

    def _whereabouts(self, op: ir.Op, key: Key, card: Known) -> Known:
        kind = op.args[0].type
        zones = [store for store in self.ruleset.stores if store.is_zone and store.type.element.same_sort(kind)]
        key = self.keys.of(key, *map(self.version, zones))
        if card.home is not None and card.home.owner and op.operation is Operation.OWNER and not card.zone:
            return Known(card.home.owner)
        secrets = (card.zone if self._hands(op) else PUBLIC) | (PUBLIC if card.home else card.slot)
        self.met += bool(secrets)
        return Known(key, secrets, secrets, implies=((card.key, None),))

    def _condition(self, op: ir.Op, key: Key, args: list[Known]) -> Known:
        left, right = args
        if op.operation is Operation.AND:
            # Whose a card is, is plain to see if the other side holds only where it lies face up.
            in_sight = {card for card, home in right.implies if self.is_open(home)}
            moot = len(left.implies) == 1 and left.implies[0][0] in in_sight and _asks_owner(op.args[0])
            return Known(key, right.value if moot else left.value | right.value, implies=left.implies + right.implies)
        for side, whose, player in zip(op.args, args, reversed(args), strict=True):
            if isinstance(side, ir.Op) and side.operation is Operation.OWNER and whose.implies:
                seers = [self.audience(Home(store, player.key, None))[0] for store in self._hands(side)]
                seen_by = frozenset.intersection(*seers) if seers else frozenset()
                mine = (s._replace(seen_by=seen_by) if s.words.startswith(WHERE) else s for s in whose.value)
                return Known(key, frozenset(mine) | player.value, implies=whose.implies)
        return Known(key, left.value | right.value)


def _asks_owner(test: ir.Expr) -> bool:
    sides = test.args if isinstance(test, ir.Op) and test.operation is Operation.EQUAL else []
    return any(isinstance(side, ir.Op) and side.operation is Operation.OWNER for side in sides)
