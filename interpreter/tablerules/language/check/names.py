"""Resolves a name, `a.b` and `a[b]`.

A bare name is looked up in this order: the rule's own parameters and `let`s; what the ruleset declares; enum values,
resources and ids; the built-in names; and last the names of items. Where a name is both a declaration and a value, the
type that its place wants decides.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain
from typing import TYPE_CHECKING

from tablerules.language import build, geometry, ir
from tablerules.language.by_players import in_play
from tablerules.language.check import definitions, fields, functions, item_names, nodes, operators, unknown_names
from tablerules.language.check.boards import growing
from tablerules.language.check.context import Checker, Scope
from tablerules.language.limits import MAX_INT
from tablerules.language.mistakes import AlreadyReported, Mistake
from tablerules.language.model import Store
from tablerules.language.operations import Operation
from tablerules.language.syntax import Syntax
from tablerules.language.types import (
    INT,
    NONE,
    NOTHING,
    PLACE,
    PLAYER,
    RESOURCE,
    SHAPE,
    TEXT,
    Secrecy,
    Type,
    with_article,
)
from tablerules.source.diagnostics import suggest
from tablerules.source.immutable import replace
from tablerules.source.tree import Position, Scalar

if TYPE_CHECKING:
    from tablerules.language.check.expressions import Leaf

BUILT_IN = ("me", "true", "false", "none", "nothing", "players", "active", "round", "supply")


def value_named(checker: Checker, text: str, hint: Type, at: Position) -> ir.Const | None:
    """The enum value, resource or item of the hinted type that goes by this id or name."""
    wanted = RESOURCE if hint.sort == "amount" else hint
    for value in checker.values.get(text, ()):
        if value.type.same_sort(wanted):
            return _use(checker, text, value, at)
    if wanted.same_sort(SHAPE) and text in checker.ruleset.enums[SHAPE.name]:
        return build.const(SHAPE, checker.ruleset.enums[SHAPE.name].index(text) + 1, at)
    if wanted.same_sort(PLACE) and (place := geometry.PLACE_NAME.fullmatch(text)):
        return growing.constant_place(int(place[1]), int(place[2]), at)
    found = {item.original for item in checker.items_by_name.get(text, ()) if item.kind == wanted.name}
    if len(found) > 1:
        help = "give each an `id`, and use that"
        raise Mistake(at, "ambiguous-name", f"several {wanted.name} items are called `{text}`", help)
    return item_names.written(checker, build.const(wanted.present, found.pop(), at)) if found else None


def _use(checker: Checker, text: str, value: ir.Const, at: Position) -> ir.Const:
    checker.used.add((value.type.name, value.value))
    return item_names.written(checker, build.const(value.type, value.value, at))


def literal(checker: Checker, node: Scalar, hint: Type, scope: Scope) -> ir.Const | None:
    """A whole leaf that is a value as typed, though it might not parse: `no`, `Apollo 11`, `TRUE`, `2.0`."""
    text = node.text.strip()
    if text in scope.names:
        return None
    if hint.name and hint.item is None and text not in checker.table and text not in checker.definitions:
        value = value_named(checker, text, hint, node.position)
        if value and checker.observer:
            checker.observer.literal(node, value)
        return value
    if hint.sort == "bool" and text.lower() in ("true", "false"):
        return build.truth(text.lower() == "true", node.position)
    number = nodes.whole_number(node) if hint.same_sort(INT) else None
    return None if number is None or abs(number) > MAX_INT else build.number(number, node.position)


def is_value(leaf: Leaf, node: Syntax) -> bool:
    """Whether the node is a bare value, whose meaning may depend on what it is compared with."""
    if node.kind == "list":
        return all(is_value(leaf, part) for part in node.parts)
    if node.kind != "name":
        return node.kind in ("number", "quoted")
    return node.text in leaf.checker.values and node.text not in leaf.scope.names


def name(leaf: Leaf, node: Syntax, hint: Type | None) -> ir.Expr:
    checker, text, at = leaf.checker, node.text, leaf.at(node)
    if text in leaf.scope.names:
        return _local(leaf, leaf.scope.names[text], at)
    value = value_named(checker, text, hint, at) if hint and text in checker.values else None
    declared = (
        _declared(leaf, text, at) if text in checker.declared and not (value and _needs_more(leaf, text)) else None
    )
    if declared is not None and (value is None or declared.type.same_sort(value.type)):
        return declared
    if value is not None:
        return value
    if text in checker.values and text not in ("me", "true", "false", "none"):
        return _only(leaf, text, checker.values[text], at)
    if text == "total":
        return definitions.total(checker, leaf.scope, leaf.scope.need_me(at, "`total`"), at)
    if text in BUILT_IN:
        return _built_in(leaf, text, at)
    if hint is not None and (item := value_named(checker, text, hint, at)):
        return item
    if text in checker.items_by_name:
        return item_named(checker, text, at)
    if text.lower() in ("true", "false"):
        return build.truth(text.lower() == "true", at)
    if leaf.scope.broken:
        raise AlreadyReported
    as_a_call = functions.FUNCTIONS[text].form(text) if text in functions.FUNCTIONS else ""
    help = unknown_names.help_for(checker, text, hint, leaf.scope.names, as_a_call)
    raise Mistake(at, "unknown-name", f"nothing is called `{text}`", help)


def _needs_more(leaf: Leaf, text: str) -> bool:
    """Whether the declared name can't stand alone here, so that a value of the same name must be meant."""
    checker = leaf.checker
    if text in checker.definitions:
        return bool(checker.definitions[text].params) or any(name == text for _, name in checker.open)
    return text in checker.table and checker.table[text].per is not None


def _local(leaf: Leaf, value: ir.Expr, at: Position) -> ir.Expr:
    if not isinstance(value, ir.Var):
        return value
    local = value.local
    local.used = True
    value = ir.Var(local.type if local.mutable else value.type, at, value.secrecy, local)
    if local.mutable:
        value.secrecy = max(value.secrecy, leaf.scope.secrecy_for(local, local.secrecy))
    is_card = value.type.sort == "component" and build.by_place(leaf.checker.ruleset, value)
    if value.secrecy and leaf.mentions is not None and is_card:
        value.secrecy = Secrecy.PUBLIC
        if local.kept:
            leaf.mentions.append(value)
        else:
            value.secrecy = local.secrecy
    elif value.secrecy and local.kept:
        return ir.Op(value.type, at, value.secrecy, Operation.RECALL, [value, leaf.scope.me_or_none(at)])
    return value


def local_behind(value: ir.Expr) -> ir.Var | None:
    """The local that this value simply names, if it does."""
    inner = value.args[0] if isinstance(value, ir.Op) and value.operation is Operation.RECALL else value
    return inner if isinstance(inner, ir.Var) else None


def _declared(leaf: Leaf, text: str, at: Position) -> ir.Expr | None:
    checker = leaf.checker
    if text in checker.constants:
        checker.used.add(text)
        return replace(checker.constants[text], position=at)
    if text in checker.table:
        return store_value(leaf, checker.table[text], None, None, at)
    if text in checker.definitions:
        return definitions.use(checker, leaf.scope, checker.definitions[text], None, [], at)
    type = type_named(checker, text)
    return in_play(checker.ruleset, type, at) if type else None


def type_named(checker: Checker, text: str) -> Type | None:
    if text in checker.ruleset.kinds:
        return Type("component", text)
    if text in checker.ruleset.enums:
        checker.used.add(text)
        return Type("enum", text)
    return None


def _only(leaf: Leaf, text: str, values: list[ir.Const], at: Position) -> ir.Expr:
    values = [value for value in values if value.type.name != "Audience"] or values
    if len(values) > 1:
        options = " or ".join(f"`{value.type.name}.{text}`" for value in values)
        raise Mistake(at, "ambiguous-name", f"`{text}` could mean more than one thing", f"write {options}")
    return _use(leaf.checker, text, values[0], at)


def _built_in(leaf: Leaf, text: str, at: Position) -> ir.Expr:
    checker = leaf.checker
    match text:
        case "me":
            return leaf.scope.need_me(at)
        case "true" | "false":
            return build.truth(text == "true", at)
        case "none":
            return build.const(NOTHING, NONE, at)
        case "nothing":
            return build.nothing(checker.ruleset, at)
        case "players":
            return build.players(checker.ruleset, at)
    return build.read({"active": checker.active, "round": checker.round, "supply": checker.supply}[text], at)


def quoted(leaf: Leaf, node: Syntax, hint: Type | None) -> ir.Expr:
    checker, at = leaf.checker, leaf.at(node)
    if hint is not None and (value := value_named(checker, node.text, hint, at)):
        return value
    if (leaf.mentions is not None and (hint is None or hint == TEXT)) or hint == TEXT:
        return text_value(checker, node.text, at)
    if node.text not in checker.items_by_name:
        if node.text in checker.values:
            return _only(leaf, node.text, checker.values[node.text], at)
        help = suggest(node.text, checker.items_by_name, "quotes name a component")
        raise Mistake(at, "unknown-name", f"no component is called '{node.text}'", help)
    return item_named(checker, node.text, at)


def item_named(checker: Checker, name: str, at: Position) -> ir.Const:
    items = checker.items_by_name[name]
    if len({item.original for item in items}) > 1:
        help = "give each an `id`, and use that"
        raise Mistake(at, "ambiguous-name", f"several components are called '{name}'", help)
    return item_names.written(checker, build.const(Type("component", items[0].kind), items[0].original, at))


def text_value(checker: Checker, text: str, at: Position) -> ir.Const:
    texts = checker.ruleset.texts
    number = checker.instances.setdefault(("text", text), len(texts) if text else 0)
    if number == len(texts):
        texts.append(text)
    return build.const(TEXT, number, at)


def store_value(leaf: Leaf, store: Store, owner: ir.Expr | None, index: ir.Expr | None, at: Position) -> ir.Expr:
    if store.per is not None and index is None:
        help = f"say which: `{store.name}[...]`"
        raise Mistake(at, "wrong-type", f"there is one `{store.name}` for each {store.per}", help)
    leaf.checker.used.add(store)
    build.known(build.const(store.type, 0, at))
    mine = owner is not None and leaf.scope.is_me(owner)

    def level(audience: str) -> Secrecy:
        if audience == "everyone":
            return Secrecy.PUBLIC
        return Secrecy.MINE if audience in ("owner", "team") and mine else Secrecy.HIDDEN

    secrecy, type = build.secrecy_of(owner, index), store.type
    if store.is_zone:
        type = replace(type, sight=(level(store.seen_by), level(store.top_seen_by), level(store.count_seen_by)))
    else:
        secrecy = max(secrecy, level(store.seen_by))
    return ir.Read(type, at, secrecy, store, owner, index)


def member(leaf: Leaf, node: Syntax, hint: Type | None) -> ir.Expr:
    base, word = node.parts
    if base.kind == "name" and base.text not in leaf.scope.names and (type := type_named(leaf.checker, base.text)):
        value = value_named(leaf.checker, word.text, type, leaf.at(node))
        if value is None:
            known = [key for key, values in leaf.checker.values.items() if any(v.type == type for v in values)]
            help = suggest(word.text, known, f"see the declaration of `{base.text}`")
            raise Mistake(leaf.at(word), "unknown-name", f"no {base.text} is called `{word.text}`", help)
        return value
    return part(leaf, node, leaf.check(base), None)


def part(leaf: Leaf, node: Syntax, base: ir.Expr, args: list[ir.Expr] | None) -> ir.Expr:
    """`base.word`, or with arguments `base.word(args)`."""
    build.known(base)
    checker, word, at = leaf.checker, node.parts[1], leaf.at(node)
    base, text = build.present(base), word.text
    resource = value_named(checker, text, RESOURCE, at) if base.type.sort in ("player", "amount") else None
    known: Iterable[str] = ()
    if base.type.sort == "player":
        if text in checker.definitions and text not in checker.player_stores and resource is None:
            return definitions.use(checker, leaf.scope, checker.definitions[text], base, args or [], at)
        built_in = ("seat", "resources", "total")
        known = chain(built_in, checker.player_stores, checker.ruleset.enums["Resource"], checker.definitions)
    elif base.type.sort == "component":
        if text in checker.fields[base.type.name]:
            return fields.read(checker, leaf.scope, checker.fields[base.type.name][text], base, args or [], at)
        known = [*checker.fields[base.type.name], *checker.state[base.type.name]]
    elif base.type == PLACE:
        known = ("row", "column")
    elif base.type.sort == "amount":
        known = checker.ruleset.enums["Resource"]
    value = _plain_part(leaf, base, text, resource, at)
    if value is None:
        other = "take one item: `top(...)`, `first(...)` or `last(...)`" if base.type.item else "check its declaration"
        if base.type.item and text in checker.fields.get(base.type.item.name, ()):
            other = f"write `x.{text} for x in {leaf.source(node.parts[0])}`, or take one item with `top` or `first`"
        elif base.type.item and text in ("length", "len", "size"):
            other = f"write `count({leaf.source(node.parts[0])})`"
        elif text in functions.FUNCTIONS:
            other = f"it is a function: write `{text}({leaf.source(node.parts[0])})`"
        message = f"{with_article(str(base.type))} has no field `{text}`"
        raise Mistake(leaf.at(word), "unknown-field", message, suggest(text, known, other))
    if args is not None:
        raise Mistake(leaf.at(word), "wrong-arguments", f"`{text}` takes no arguments", "leave out the brackets")
    return value


def _plain_part(leaf: Leaf, base: ir.Expr, text: str, resource: ir.Expr | None, at: Position) -> ir.Expr | None:
    checker = leaf.checker
    if base.type.sort == "component" and text in checker.state[base.type.name]:
        return store_value(leaf, checker.state[base.type.name][text], None, base, at)
    if base.type == PLACE:
        return growing.coordinate(base, text, at)
    if base.type.sort == "amount":
        return resource and _count_of(base, resource, at)
    if base.type.sort != "player":
        return None
    if text in checker.player_stores:
        return store_value(leaf, checker.player_stores[text], base, None, at)
    if resource is not None or text == "resources":
        holdings = replace(build.read(checker.holdings, at, base), secrecy=base.secrecy)
        return holdings if resource is None else _count_of(holdings, resource, at)
    if text == "total":
        return definitions.total(checker, leaf.scope, base, at)
    return build.op(Operation.SAME, INT, at, base) if text == "seat" else None


def _count_of(amount: ir.Expr, resource: ir.Expr, at: Position) -> ir.Expr:
    counts, which = build.block(amount), build.scalar(resource)
    if counts is not None and which is not None:
        return build.number(counts[which - 1], at)
    return build.op(Operation.PART, INT, at, amount, resource)


def index(leaf: Leaf, node: Syntax, hint: Type | None) -> ir.Expr:
    checker, (base, key), at = leaf.checker, node.parts, leaf.at(node)
    if base.kind == "name" and base.text not in leaf.scope.names and base.text in checker.table:
        store = checker.table[base.text]
        if store.per is not None:
            return _indexed(leaf, store, None, key, at)
    if base.kind == "member" and (own := checker.player_stores.get(base.parts[1].text)) and own.per is not None:
        owner = leaf.check(base.parts[0])
        if owner.type.sort != "component":
            return _indexed(leaf, own, leaf.convert(owner, PLAYER), key, at)
    whole = leaf.check(base)
    if whole.type.sort == "zone" and whole.type.name:
        return growing.component_at(checker, whole, leaf.expect(key, PLACE), at)
    place = (
        leaf.expect(key, RESOURCE if whole.type.sort == "amount" else INT) if whole.type.sort != "unknown" else whole
    )
    build.known(whole, place)
    if whole.type.sort == "amount":
        return _count_of(whole, place, at)
    whole = build.as_list(whole)
    items, number = build.block(whole), build.scalar(place)
    if number is not None and number < 1 and key.kind in ("number", "minus"):
        help = "items count from 1; `last(...)` gives the last"
        raise Mistake(place.position, "bad-index", f"no list has an item {number}", help)
    if items is not None and number is not None and 1 <= number <= len(items):
        item = build.named(build.const(whole.type.element, items[number - 1], at), whole)
        return operators.just_this(checker.ruleset, item)
    return build.op(Operation.ITEM, whole.type.element, at, whole, place)


def _indexed(leaf: Leaf, store: Store, owner: ir.Expr | None, key: Syntax, at: Position) -> ir.Expr:
    assert store.per is not None
    leaf.checker.used.add(store)
    which = leaf.expect(key, store.per)
    build.known(which, owner or which)
    return store_value(leaf, store, owner, which, at)
