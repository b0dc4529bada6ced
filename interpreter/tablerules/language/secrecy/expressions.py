"""Works out the taint of an expression.

By default a value carries all the secrets of its operands. The special cases here are those that are more exact: the
count of a hidden hand is public, and `owner(card) == me` is known to `me`. A definition is followed into its body,
unless it reads nothing secret.
"""

from __future__ import annotations

from functools import cache

from tablerules.language import ir, screens
from tablerules.language.checked_rules import CheckedRules
from tablerules.language.model import Store
from tablerules.language.operations import Operation, Trait
from tablerules.language.reads import Reads
from tablerules.language.secrecy.keys import ANYONE, NOBODY, Key, Place
from tablerules.language.secrecy.paths import Path
from tablerules.language.secrecy.readers import Readership
from tablerules.language.secrecy.sources import WHERE, Sources, is_face_up
from tablerules.language.secrecy.taint import PUBLIC, Origin, Secret, Secrets, Taint, merge, secrets_in
from tablerules.language.types import NONE, Aspect
from tablerules.source.immutable import replace
from tablerules.source.tree import Position

Bound = dict[ir.Local, Taint]  # the parameters of the definition being worked out, and the items of enclosing queries

_WHEREABOUTS = (Operation.OWNER, Operation.HOLDER)
_SOME_ITEMS = (Operation.FIRST, Operation.LAST, Operation.ITEM, Operation.TAKE, Operation.REVERSED)


class Evaluator:
    def __init__(self, checked: CheckedRules, path: Path) -> None:
        self._checked, self._path, self._keys = checked, path, path.keys
        self._can_be_hidden = checked.ruleset.can_be_hidden
        self.sources = Sources(checked, path, self._seers)
        self.readers = Readership(checked, path, self.sources)
        self.reads = Reads()
        self.carried: dict[Store, tuple[Key, Taint]] = {}  # what a `together` keeps for `then`, with its chooser
        self.reads_by_name: list[tuple[Store, Position]] = []  # reads of a card's state, wherever it may lie
        self._applied: dict[tuple[ir.Function, tuple[Taint, ...]], Taint] = {}  # within the present step
        self._inputs, self._is_public_body = cache(self._plain_inputs), cache(self._is_plainly_public)

    def at_step(self, expr: ir.Expr) -> Taint:
        """The taint of one of a step's own expressions."""
        if expr.type.sort in ("int", "amount", "bool") and self._is_plainly_public(expr):  # Most values are.
            return Taint(self._keys.fresh())
        self._applied.clear()
        return self.of(expr, {})

    def _seers(self, rule: ir.Function, owner: Key) -> Taint:
        applied, self._applied = self._applied, {}
        seers, self._applied = self.of(rule.body, {rule.params[0]: Taint(owner)}), applied
        return seers

    def _is_plainly_public(self, expr: ir.Expr) -> bool:
        """Whether it reads no secret, and says nothing of where a card lies that could be hidden."""
        if expr.secrecy:
            return False
        if isinstance(expr, ir.Var):
            return not (taint := self._path.now.locals.get(expr.local)) or not taint.value
        return not self._may_tell(expr) and all(map(self._is_plainly_public, ir.children(expr)))

    def _may_tell(self, expr: ir.Expr) -> bool:
        """Whether this very node may read a secret that the checker does not know of."""
        if isinstance(expr, ir.Op) and expr.operation is Operation.IN_ZONE:
            return self._can_be_hidden(expr.args[1].type)
        if isinstance(expr, ir.Read):
            if (store := expr.store) is self._checked.holdings:
                return screens.any_screened(self._checked.ruleset)
            return store.on_component and not store.is_zone and self._can_be_hidden(store.per or store.type)
        if isinstance(expr, ir.Op):
            return expr.operation in _WHEREABOUTS and bool(self._hands(expr))
        return isinstance(expr, ir.Apply) and not self._is_public_body(expr.function.body)

    def of(self, expr: ir.Expr, bound: Bound) -> Taint:
        match expr:
            case ir.Const():
                taint = self._constant(expr)
            case ir.Var():
                return self._local(expr, bound)
            case ir.Counted():
                return self.of(expr.value, bound)
            case ir.Op():
                taint = self._operation(expr, bound)
            case ir.Read():
                taint = self._read(expr, bound)
            case ir.Apply():
                taint = self._apply(expr, bound)
            case ir.Each() | ir.Ranked():
                taint = self._query(expr, bound)
            case _:
                parts = [self.of(child, bound) for child in ir.children(expr)]
                taint = self._from_all(expr, self._keys.of(expr, *(part.key for part in parts)), parts)
        return taint.tagged() if taint.value and taint.key in self._path.now.shown else taint

    def _constant(self, expr: ir.Const) -> Taint:
        type, value = expr.type, expr.value
        if type.sort == "player" and isinstance(value, int) and value > 0:
            return Taint(self._keys.seat(value))
        taint = Taint(self._keys.of(type.sort, type.name, value), empty=value in ((), NONE))
        if isinstance(value, tuple) and type.item is not None and type.item.sort == "player":
            return replace(taint, members=frozenset(self._keys.seat(seat) for seat in value if seat > 0), complete=True)
        if taint.empty or not self._can_be_hidden(type):
            return taint
        return self.sources.followed(self.sources.lost(replace(taint, named=True), type, Origin.INFERRED), type)

    def _local(self, expr: ir.Var, bound: Bound) -> Taint:
        taint = bound.get(expr.local) or self._path.now.locals.get(expr.local) or Taint(self._keys.fresh())
        if self._can_be_hidden(expr.type):
            taint = self.sources.followed(taint, expr.type)
        if (taint.value or expr.secrecy) and expr.local not in bound:
            self.sources.met += 1
            self.readers.value(expr, taint)
        return taint

    def place_of(self, read: ir.Read, bound: Bound) -> tuple[Place, Secrets]:
        """Which zone or variable this is, and what that depends on."""
        owner, index = (part and self.of(part, bound) for part in (read.owner, read.index))
        if index and read.store.on_component and index.named and self._path.hidden(index.zone):
            self.reads_by_name.append((read.store, read.position))
        secrets = (owner.value if owner else PUBLIC) | (index.value if index else PUBLIC)
        return Place(read.store, owner.key if owner else None, index.key if index else None), secrets

    def _read(self, read: ir.Read, bound: Bound) -> Taint:
        store, (place, address) = read.store, self.place_of(read, bound)
        if store.is_zone:
            return Taint(self._keys.of(place), address, place=place)
        key = self.sources.key(place)
        if store in self.carried:
            return self._carried(key, place.owner, *self.carried[store])
        secrets = address | (self.sources.screened(place, None) if store.internal else self.sources.stored(place))
        size = address if ANYONE in self._path.now.shown.get(self._keys.of(Operation.COUNT, key), ()) else secrets
        taint = Taint(key, secrets, size, secrets, secrets)
        return self.sources.lost(taint, store.type, Origin.UNSURE) if self._can_be_hidden(store.type) else taint

    def _carried(self, key: Key, owner: Key | None, chooser: Key, taint: Taint) -> Taint:
        """A name of `together`, as the same player has it in `then`."""
        path, mine = self._path, frozenset({owner or ANYONE})
        value, size, slot, zone = (
            frozenset(Secret(s.words, mine if path.knows(chooser, frozenset({s})) else NOBODY, s.origin) for s in side)
            for side in map(path.hidden, taint.sides)
        )
        place = taint.place._replace(owner=owner) if taint.place and taint.place.owner == chooser else taint.place
        return Taint(key, value, size, slot, zone, place, self.sources.stirs_of(place), taint.named).tagged()

    def _apply(self, expr: ir.Apply, bound: Bound) -> Taint:
        function, args = expr.function, tuple(self.of(arg, bound) for arg in expr.args)
        if (stores := self._inputs(function)) is not None:
            secrets = secrets_in(args)
            key = self._keys.of(function, *(arg.key for arg in args), *map(self.sources.key, stores))
            return Taint(key, secrets, secrets, secrets)
        if (function, args) not in self._applied:
            self._applied[function, args] = self.of(function.body, dict(zip(function.params, args, strict=True)))
        return self._applied[function, args]

    def _plain_inputs(self, function: ir.Function) -> tuple[Store, ...] | None:
        """The stores that it reads; or None if it must be looked into, for its secrets or for what it gives."""
        gives, types = function.body.type, [function.body.type, *(param.type for param in function.params)]
        has_facts = (gives.item or gives).sort == "player" or self._can_be_hidden(gives)
        has_zones = any("zone" in (type.sort, (type.item or type).sort) for type in types)
        if has_facts or has_zones or not self._is_plainly_public(function.body):
            return None
        return tuple(each for each in self.reads.of([function.body]) if isinstance(each, Store))

    def compared(self, test: ir.Expr, joiner: Operation, local: ir.Local, bound: Bound) -> list[Key]:
        """Whom `local` equals in one side of an `or`, or else differs from in one side of an `and`."""
        if local.type.sort != "player":
            return []
        if parts := _operands(test, joiner):
            return [key for part in parts for key in self.compared(part, joiner, local, bound)]
        equalities = _operands(test, Operation.NOT) if joiner is Operation.AND else [test]
        sides = [side for each in equalities for side in _operands(each, Operation.EQUAL)]
        others = [side for side in sides if not (isinstance(side, ir.Var) and side.local is local)]
        return [self.of(others[0], bound).key] if len(others) == 1 else []

    def _query(self, expr: ir.Each | ir.Ranked, bound: Bound) -> Taint:
        source = self.of(expr.source, bound)
        item = source.item(self._keys, self._keys.of("item", source.key, len(bound)))
        inner = {**bound, expr.local: item}
        if isinstance(expr, ir.Ranked):
            by = self.of(expr.key, inner)
            taint = replace(source, key=self._keys.of(expr.keep, source.key, by.key), complete=False)
            size = source.size | by.value if expr.keep in ("most", "least") else source.size
            return replace(taint.tainted_by(by.value), size=size, members=NOBODY)
        where, members, groups = Taint(ANYONE), set[Key](), {source.key, *source.groups}
        if expr.where is not None:
            apart = self.compared(expr.where, Operation.AND, expr.local, inner)
            groups |= set(map(self._keys.others, apart))
            if apart:
                item = replace(source, groups=frozenset(groups)).item(self._keys, self._keys.of(item.key, *apart))
                inner[expr.local] = item
            where = self.of(expr.where, inner)
            if source.key == self._keys.players:
                members = set(self.compared(expr.where, Operation.OR, expr.local, inner))
        value = item if expr.value is None else self.of(expr.value, inner)
        key, size = self._keys.of("each", item.key, where.key, value.key), source.size | where.value
        if expr.value is None:
            taint = replace(item, key=key, members=frozenset(members), groups=frozenset(groups))
        else:  # Its items lie in one zone only if that does not depend on the item.
            place = value.place if value.place and item.key not in value.place[1:] else None
            inner_size = value.size if expr.flat else PUBLIC
            taint = Taint(key, value.value, inner_size, value.slot, value.zone, place, value.stirs, value.named)
        return taint.tainted_by(size)

    def _from_all(self, expr: ir.Expr, key: Key, parts: list[Taint]) -> Taint:
        secrets = secrets_in(parts)
        taint = Taint(key, secrets, secrets, secrets, secrets)
        return self.sources.lost(taint, expr.type, Origin.UNSURE) if self._can_be_hidden(expr.type) else taint

    def _operation(self, op: ir.Op, bound: Bound) -> Taint:
        operation = op.operation
        if operation.has(Trait.WRAPS) or operation in (Operation.PRESENT, Operation.ABOUT):
            value, *_ = (self.of(arg, bound) for arg in op.args)
            return value
        heap = op.args[0] if operation in (Operation.PART, Operation.COVERS) else None
        if isinstance(heap, ir.Read) and heap.store is self._checked.holdings:
            (place, address), which = self.place_of(heap, bound), self.of(op.args[1], bound)
            secrets = address | which.value | self.sources.screened(place, op.args[1])
            return Taint(self._keys.of(operation, self.sources.key(place), which.key), secrets)
        args = [self.of(arg, bound) for arg in op.args]
        if (aspect := operation.signature.looks_at) is not None:
            return self._look(op, aspect, args)
        if operation is Operation.ZONE_OF:
            return Taint(self._keys.fresh(), args[0].zone, place=args[0].place)
        is_pure = args or operation is Operation.PLAYERS  # The others without operands read the state.
        key = self._keys.of(operation, *(arg.key for arg in args)) if is_pure else self._keys.fresh()
        if operation in _WHEREABOUTS:
            return self._whereabouts(op, key, args[0])
        if operation in (Operation.COUNT, Operation.ANY):
            return Taint(key, args[0].size)
        if operation in (Operation.AND, Operation.EQUAL):
            return self._condition(op, key, args)
        if operation in (Operation.AFTER, Operation.BEFORE) and self._checked.ruleset.min_players > 1:
            self._keys.set_apart(key, args[0].key)
        elif operation is Operation.OTHERS:
            self._keys.others(args[0].key)
        elif operation is Operation.CLOCKWISE:
            self._keys.whole_table.add(key)
        return self._rearranged(op, key, args) or self._from_all(op, key, args)

    def _rearranged(self, op: ir.Op, key: Key, args: list[Taint]) -> Taint | None:
        """For an operation whose value is made of its operands' own items."""
        operation = op.operation
        if operation in _SOME_ITEMS:
            whole, *rest = reversed(args) if operation is Operation.TAKE else args
            taint = replace(whole.item(self._keys, key), key=key, size=whole.size)
            return taint.tainted_by(secrets_in(rest))
        if operation is Operation.IF:
            both = args[1].members & args[2].members
            return replace(merge(key, args[1:]), members=both).tainted_by(args[0].value)
        if operation is Operation.OTHERWISE:
            return merge(key, args).tainted_by(args[0].size)
        if operation is Operation.JOIN:
            members, complete = args[0].members | args[1].members, args[0].complete and args[1].complete
            return replace(merge(key, args), members=members, complete=complete)
        if operation is Operation.LIST:
            members = frozenset(arg.key for arg in args if op.type.element.sort == "player")
            size = PUBLIC.union(*(arg.size for arg in args)) if self._can_be_hidden(op.type) else PUBLIC
            return replace(merge(key, args), size=size, members=members, complete=bool(members), empty=False)
        if operation in (Operation.WITHOUT, Operation.DISTINCT):
            return replace(args[0].item(self._keys, key), key=key).tainted_by(secrets_in(args))
        return None

    def _look(self, op: ir.Op, aspect: Aspect, args: list[Taint]) -> Taint:
        """For an operation that looks at the contents, the top or the count of a zone."""
        zone, place = args[0], args[0].place
        whole = self.sources.key(place) if place else self._keys.fresh()
        only = aspect is Aspect.TOP and op.args[0].type.bound == 1
        key = whole if only or op.operation is Operation.CONTENTS else self._keys.of(op.operation, whole, args[-1].key)
        if place is not None:
            faces, count = self.sources.stored(place, aspect, key), self.sources.stored(place, Aspect.COUNT, key)
        else:  # one of several zones
            unknown = frozenset({Secret("a hidden zone", NOBODY, Origin.DECLARED, frozenset({key}))})
            faces, count = (unknown if op.args[0].type.sight[side] else PUBLIC for side in (aspect, Aspect.COUNT))
        if op.operation is Operation.IN_ZONE:
            card = args[1]
            lies = faces if card.zone or card.place is None else PUBLIC
            face = card.value if card.place is None else card.slot
            return Taint(key, zone.value | face | lies, implies=((card.key, place),))
        which = zone.value
        return Taint(key, faces | count | which, count | which, which, which, place, self.sources.stirs_of(place))

    def _hands(self, op: ir.Op) -> list[Store]:
        """The hidden zones that `owner` or `holder` could name. One of the table's is nobody's, whichever it is."""
        zones = [store for store in self.sources.zones_of(op.args[0].type.name) if store.is_hidden]
        return [store for store in zones if (store.per_player if op.operation is Operation.OWNER else store.per)]

    def _whereabouts(self, op: ir.Op, key: Key, card: Taint) -> Taint:
        key = self._keys.of(key, *map(self.sources.key, self.sources.zones_of(op.args[0].type.name)))
        if card.place is not None and card.place.owner and op.operation is Operation.OWNER and not card.zone:
            return Taint(card.place.owner)
        secrets = (card.zone if self._hands(op) else PUBLIC) | (PUBLIC if card.place else card.slot)
        self.sources.met += bool(secrets)
        return Taint(key, secrets, secrets, implies=((card.key, None),))

    def _condition(self, op: ir.Op, key: Key, args: list[Taint]) -> Taint:
        left, right = args
        if op.operation is Operation.AND:
            # Whose a card is, is plain to see if the other side holds only where it lies face up.
            in_sight = {card for card, place in right.implies if is_face_up(place)}
            asks_owner = any(_operands(side, Operation.OWNER) for side in _operands(op.args[0], Operation.EQUAL))
            moot = asks_owner and len(left.implies) == 1 and left.implies[0][0] in in_sight
            return Taint(key, right.value if moot else left.value | right.value, implies=left.implies + right.implies)
        for side, whose, player in zip(op.args, args, reversed(args), strict=True):
            if isinstance(side, ir.Op) and side.operation is Operation.OWNER and whose.implies:
                seers = [self.sources.audience(Place(store, player.key))[0] for store in self._hands(side)]
                seen_by = frozenset.intersection(*seers) if seers else NOBODY
                mine = (s._replace(seen_by=seen_by) if s.words.startswith(WHERE) else s for s in whose.value)
                return Taint(key, frozenset(mine) | player.value, implies=whose.implies)
        return Taint(key, left.value | right.value)


def _operands(expr: ir.Expr, operation: Operation) -> list[ir.Expr]:
    return expr.args if isinstance(expr, ir.Op) and expr.operation is operation else []
