"""Enums, resources, types, zones and variables."""

from __future__ import annotations

import re

from tablerules.language import build, ir
from tablerules.language.check import audiences, expressions, names, nodes, quantities, statements
from tablerules.language.check.boards import growing, shapes
from tablerules.language.check.context import Checker, Scope, new_me
from tablerules.language.check.operators import COST
from tablerules.language.limits import MAX_LIST, MAX_RESOURCES
from tablerules.language.mistakes import AlreadyReported, Mistake
from tablerules.language.model import AUDIENCES, Resource, Store
from tablerules.language.syntax import NAME
from tablerules.language.types import (
    AMOUNT,
    AUDIENCE,
    BOOL,
    INT,
    PLACE,
    PLAYER,
    RESOURCE,
    TEXT,
    UNKNOWN,
    Type,
    list_of,
)
from tablerules.source.diagnostics import suggest
from tablerules.source.tree import Node, Position, Scalar

_TYPE = re.compile(r"\s*(?:list\s+of\s+(?:([0-9]{1,9})\s+)?)?(optional\s+)?(.*?)\s*", re.S)
_SIMPLE = {"int": INT, "bool": BOOL, "Player": PLAYER, "amount": AMOUNT, "cost": COST, "text": TEXT}
_KNOWN_AS = {"number": "int", "integer": "int", "boolean": "bool", "string": "text", "str": "text", "player": "Player"}


def enums(checker: Checker, section: Node | None, at: Position) -> None:
    checker.ruleset.enums.update(Audience=list(AUDIENCES), Resource=[])
    checker.declared["Resource"] = at
    for number, name in enumerate(AUDIENCES, 1):
        checker.add_value(name, AUDIENCE, number, at)
    for key, node in nodes.pairs(section):
        if not type_name(checker, key):
            continue
        values = checker.ruleset.enums[key.text] = []
        if len(nodes.scalars(node)) > MAX_LIST:
            raise Mistake(key.position, "too-large", f"`{key.text}` has more than {MAX_LIST:,} values", "use `int`")
        for value in nodes.scalars(node):
            if any(twin.type.name == key.text for twin in checker.values.get(value.text, ())):
                checker.report.error(value.position, "duplicate-name", f"`{value.text}` is listed twice", "remove one")
            else:
                values.append(value.text)
                checker.add_value(value.text, Type("enum", key.text), len(values), value.position)


def type_name(checker: Checker, key: Scalar) -> bool:
    """Claims the name of an enum or a kind."""
    if key.text in (*_SIMPLE, "Resource", "Audience", "steps"):
        checker.report.error(key.position, "bad-name", f"`{key.text}` is a built-in type", "pick another name")
        return False
    return checker.declare(key.text, key.position)


def resources(checker: Checker, section: Node | None) -> None:
    ruleset, declared = checker.ruleset, nodes.pairs(section)
    if len(declared) > MAX_RESOURCES:
        message = f"there are more than {MAX_RESOURCES} resources"
        checker.report.error(declared[MAX_RESOURCES][0].position, "too-large", message, "use components for some")
    for number, (key, node) in enumerate(declared[:MAX_RESOURCES], 1):
        checker.valid_name(key.text, key.position)
        text = nodes.text(nodes.get(node, "text")) or key.text.replace("_", " ")
        plural = nodes.text(nodes.get(node, "plural")) or text
        ruleset.resources.append(Resource(key.text, text, plural, key.position))
        ruleset.enums["Resource"].append(key.text)
        checker.add_value(key.text, RESOURCE, number, key.position)
    for number, (key, node) in enumerate(declared[:MAX_RESOURCES], 1):
        alias = nodes.text(nodes.get(node, "plural"))
        if NAME.fullmatch(alias) and not names.value_named(checker, alias, RESOURCE, key.position):
            checker.add_value(alias, RESOURCE, number, key.position)
        checker.used.discard(("Resource", number))


def within(checker: Checker, value: int | None, low: int, high: int, at: Position) -> int | None:
    if value is not None and not low <= value <= high:
        code = "too-large" if value > high else "bad-value"
        checker.report.error(at, code, f"this can't be {value}", f"write a number from {low} to {high:,}")
        return None
    return value


def read_type(checker: Checker, node: Node | None) -> Type:
    with checker.recovering():
        if not isinstance(node, Scalar):
            raise AlreadyReported
        parts = _TYPE.fullmatch(node.text)
        assert parts is not None
        name, at = parts[3], node.at(parts.start(3), len(parts[3]))
        type = _SIMPLE.get(name) or names.type_named(checker, name)
        if type is None and name in ("shape", "place"):  # a ruleset's own enum or kind may have either name
            type = PLACE if name == "place" else shapes.shape_type(checker.ruleset)
        if type is None:
            known = [*_SIMPLE, *checker.ruleset.enums, *checker.ruleset.kinds]
            help = suggest(_KNOWN_AS.get(name, name), known, "write `int`, `bool`, `Player`, an enum or a kind")
            raise Mistake(at, "unknown-type", f"there is no type `{name}`", help)
        if type == RESOURCE and not checker.ruleset.resources:
            raise Mistake(at, "unknown-type", "this game has no resources", "declare some under `resources`")
        is_list = node.text.split()[0] == "list"
        if type.is_block and (parts[2] or is_list):
            help = "an amount holds any number of resources, and may be `nothing`"
            raise Mistake(node.position, "wrong-type", f"{type.phrase} can't be optional or in a list", help)
        type = type.maybe if parts[2] else type
        if not is_list:
            return type
        length = within(checker, int(parts[1]), 1, MAX_LIST, node.position) if parts[1] else None
        return list_of(type, length or checker.room_for(type))
    return UNKNOWN


def stores(checker: Checker, section: Node | None, into: dict[str, Store], per_player: bool, kind: str = "") -> None:
    """Declares the zones and variables of the table, of each player, or of each component of a kind."""
    taken: dict[str, Position] = {}
    if per_player:
        taken = {name: named.position for name, named in checker.definitions.items()}
        taken.update({resource.name: resource.position for resource in checker.ruleset.resources})
    elif kind:
        taken = {name: field.position for name, field in checker.fields[kind].items()}
    for key, node in nodes.pairs(section):
        if checker.declare(key.text, key.position, taken if per_player or kind else None):
            text = nodes.text(nodes.get(node, "text")) or checker.ruleset.words_for(key.text)
            store = into[key.text] = Store(key.text, text, UNKNOWN, key.position, per_player)
            checker.store_nodes[store] = node
            checker.ruleset.stores.append(store)
            with checker.recovering():
                _shape(checker, store, node, kind)


def _shape(checker: Checker, store: Store, node: Node, kind: str) -> None:
    if kind:
        store.per, store.on_component = Type("component", kind), True
    if (per := nodes.get(node, "per")) is not None:
        store.per = read_type(checker, per)
        if store.per.sort not in ("enum", "component", "player", "unknown") or store.per.optional or kind:
            store.per = UNKNOWN
            help = "`per` takes an enum, a kind or `Player`, under `table` or `each_player`"
            raise Mistake(per.position, "wrong-type", f"there can't be one per `{nodes.text(per)}` here", help)
    store.seen_by = audiences.declared(checker, store, node, "seen_by", "everyone")
    if (holds := nodes.get(node, "holds")) is None:
        store.type = read_type(checker, node if isinstance(node, Scalar) else nodes.get(node, "type"))
        return
    item = read_type(checker, holds)
    build.known(build.const(item, 0, holds.position))
    if item.sort != "component" or item.optional:
        help = f"for a list of values, write `type: list of {nodes.text(holds)}`"
        raise Mistake(holds.position, "wrong-type", f"a zone holds components, not {item.phrase}", help)
    capacity = len(checker.ruleset.kinds[item.name].items)
    if (limit := nodes.get(node, "capacity")) is not None:
        given = within(checker, expressions.constant(checker, limit, INT), 0, MAX_LIST, limit.position)
        capacity = capacity if given is None else min(given, capacity)
    store.type = Type("zone", item=item, bound=capacity)
    if store.seen_by != "everyone":
        checker.ruleset.hidden_kinds.add(item.name)
    store.in_slots = nodes.flag(slots) if (slots := nodes.get(node, "slots")) else store.seen_by == "others"
    store.top_seen_by = audiences.declared(checker, store, node, "top_seen_by", store.seen_by)
    store.count_seen_by = audiences.declared(checker, store, node, "count_seen_by", "everyone")
    if (board := nodes.get(node, "board")) is not None:
        growing.declare_board(checker, store, board)


def refills(checker: Checker) -> None:
    """Resolves each zone's `refill_from`: zones beside it, with the same `per` or none, or zones of the table."""
    for store, node in checker.store_nodes.items():
        beside = checker.player_stores if store.per_player else {}
        if store.on_component and store.per is not None:
            beside = checker.state.get(store.per.name, {})
        for name in nodes.scalars(nodes.get(node, "refill_from")):
            other = beside.get(name.text.removeprefix("me.")) or checker.table.get(name.text)
            if other is None:
                help = suggest(name.text, [*beside, *checker.table], "name a zone")
                checker.report.error(name.position, "unknown-name", f"nothing is called `{name.text}`", help)
            elif UNKNOWN in (other.type, store.type):
                pass
            elif store.type.name or other.type.name:
                checker.report.add(growing.needs_a_place(name.position).diagnostic)
            elif other is store or not other.type.same_sort(store.type) or other.per not in (None, store.per):
                help = f"name another {store.type}, with the same `per` or none"
                checker.report.error(name.position, "wrong-type", f"`{name.text}` can't refill `{store.name}`", help)
            else:
                store.refill_from.append(other)
                checker.used.add(other)


def preparation(checker: Checker, resources: Node | None, at: Position) -> ir.Procedure:
    """The steps that fit the game to its number of players, and give resources and variables their `start`."""
    result = quantities.put_away_spare_copies(checker, at) + quantities.prepare_resources(checker, resources)
    for store, node in checker.store_nodes.items():
        if (start := nodes.get(node, "start")) is not None and UNKNOWN not in (store.type, store.per):
            with checker.recovering():
                result.append(_start(checker, store, start))
    return ir.Procedure([new_me(at).local], result)


def _start(checker: Checker, store: Store, start: Node) -> ir.Step:
    at = start.position
    me = new_me(at) if store.per_player else None
    this = ir.Local("this", store.per) if store.per else None
    scope = Scope(me).with_local(this, at) if this else Scope(me)
    value = expressions.expression(checker, start, scope, store.type)
    step = statements.assign(checker, build.read(store, at, me, build.var(this, at) if this else None), value, at)
    if this is not None:
        step = ir.For(at, this, build.every(checker.ruleset, this.type, at), [step])
    return step if me is None else ir.For(at, me.local, build.players(checker.ruleset, at), [step])
