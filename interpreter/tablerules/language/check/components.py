"""Component kinds: their items, fields, labels and starting places."""

from __future__ import annotations

from collections import Counter

from tablerules.language import build, ir
from tablerules.language.check import abilities, declarations, expressions, fields, names, nodes, quantities
from tablerules.language.check.boards import boards, growing, parts, routes, shapes
from tablerules.language.check.context import Checker, Field, Scope
from tablerules.language.limits import MAX_CELLS, MAX_COMPONENTS, MAX_FIELDS
from tablerules.language.mistakes import Mistake
from tablerules.language.model import Item, Kind
from tablerules.language.operations import Operation
from tablerules.language.types import INT, NONE, SHAPE, Type
from tablerules.language.words import in_words
from tablerules.source.diagnostics import suggest
from tablerules.source.file_names import is_yaml
from tablerules.source.tree import Mapping, Node, Scalar

_ITEM_KEYS = ("id", "name", "text", "count", "starts_in", "triggers", "modifiers")


def declare_items(checker: Checker, section: Node | None) -> None:
    """Numbers every component. This comes first, since types and zones depend on how many there are."""
    for key, node in sorted(nodes.pairs(section), key=lambda pair: _is_derived(pair[1])):
        if not declarations.type_name(checker, key):
            continue
        kind = checker.ruleset.kinds[key.text] = Kind(key.text, nodes.text(nodes.get(node, "text")), key.position)
        kind.shape = nodes.text(nodes.get(nodes.get(node, "board"), "shape"))
        kind.plural = nodes.text(nodes.get(node, "plural"))
        kind.has_state = bool(nodes.pairs(nodes.get(node, "state")))
        checker.kind_nodes[key.text], checker.fields[key.text], checker.state[key.text] = node, {}, {}
        rows = [row for row in nodes.one_or_many(nodes.get(node, "items")) if isinstance(row, Mapping)]
        with checker.recovering():
            board, part_of = nodes.get(node, "board"), nodes.get(node, "part_of")
            rows = rows if board is None else boards.spaces(checker, kind, board, rows)
            copies = (
                [(row, 0) for row in rows] if part_of is None else parts.for_each_copy(checker, kind, part_of, rows)
            )
            for row, whole in copies:
                _add(checker, kind, row, whole)
        if not kind.items and not checker.report.failed:
            checker.report.error(key.position, "bad-value", f"`{key.text}` has no items", "list some under `items`")
        if (total := nodes.get(node, "total")) is not None:
            _compare_total(checker, kind, total)


def _is_derived(node: Node) -> bool:
    """Whether the kind's items depend on another kind's."""
    return nodes.get(node, "board", "of") is not None or nodes.get(node, "part_of") is not None


def _add(checker: Checker, kind: Kind, row: Mapping, whole: int) -> None:
    ruleset, written = checker.ruleset, row.get("count")
    counts = {} if written is None else quantities.by_players(checker, written, INT)
    count = max(counts.values(), default=1)
    if kind.shape and min(counts.values(), default=1) < count:
        message, help = "a board has the same spaces for any number of players", "close some with a variable in `state`"
        raise Mistake((written or row).position, "not-constant", message, help)
    if len(ruleset.items) + count > MAX_COMPONENTS:
        at = (written or row).position
        raise Mistake(at, "too-large", f"there are more than {MAX_COMPONENTS:,} components", "use resources for heaps")
    id, first = nodes.text(row.get("id")), len(ruleset.items) + 1
    is_route = bool(kind.of) and "ends" in row.entries  # which is called after those
    name = nodes.text(row.get("name")) or (ruleset.labels.get(id, "") if is_route else id and ruleset.words_for(id))
    for number in range(first, first + count):
        item = Item(number, kind.name, name, first, row.position, id, whole=whole)
        if counts or whole:
            absent = frozenset(players for players, copies in counts.items() if number - first >= copies)
            item.absent_with = (absent | ruleset.item(whole).absent_with) if whole else absent
        ruleset.items.append(item)
        kind.items.append(item)
    if not count:
        return
    checker.rows[first] = row
    if name:
        checker.items_by_name.setdefault(name, []).append(ruleset.item(first))
    if id:
        at, type = row.entries["id"].position, Type("component", kind.name)
        if twin := next((value for value in checker.values.get(id, ()) if value.type == type), None):
            message = f"`{id}` is already declared at {twin.position.file}:{twin.position.line}"
            checker.report.error(at, "duplicate-name", message, "rename one of them, or use `count`")
        else:
            checker.add_value(id, type, first, at)


def _compare_total(checker: Checker, kind: Kind, total: Node) -> None:
    declared = expressions.constant(checker, total, INT)
    if declared is not None and declared != len(kind.items) and not checker.report.failed:
        message = f"`{kind.name}` should have {declared} items, but has {len(kind.items)}"
        checker.report.warning(total.position, "count-mismatch", message, "check the items, or change `total`")


def declare_fields(checker: Checker, kind: Kind) -> None:
    node, of_kind = checker.kind_nodes[kind.name], checker.fields[kind.name]
    declared = nodes.pairs(nodes.get(node, "fields"))
    checker.cells += len(declared) * len(kind.different)
    if len(declared) > MAX_FIELDS or checker.cells > MAX_CELLS:
        help = f"keep to {MAX_FIELDS} fields a kind, and {MAX_CELLS:,} for all items together"
        raise Mistake(kind.position, "too-large", f"`{kind.name}` has too many fields", help)
    for key, spec in declared:
        name, params = checker.signature(key)
        written = nodes.get(spec, "type") or spec
        type = None if nodes.text(written) == "steps" else declarations.read_type(checker, written)
        if name in ("count", "starts_in", "triggers", "modifiers"):
            checker.report.error(
                key.position, "bad-name", f"an item's `{name}` has its own meaning", "pick another name"
            )
        elif checker.declare(name, key.position, {name: field.position for name, field in of_kind.items()}):
            of_kind[name] = Field(name, params, key.position, nodes.get(spec, "default"), kind=kind.name, type=type)
    for name, type in boards.fields_of(checker, kind).items():
        of_kind.setdefault(name, Field(name, [], kind.position, None, kind=kind.name, type=type))
    for item in kind.different:
        _fill_cells(checker, item, of_kind)
    for field in of_kind.values():
        if field.type is not None and field.type.same_sort(SHAPE):
            shapes.read_drawings(checker, field)
    if (part_of := nodes.get(node, "part_of")) is not None:
        parts.name_wholes(checker, kind, part_of)
    for name in ("name", "text"):
        cells = {item.number: cell for item in kind.different if (cell := checker.rows[item.number].get(name))}
        of_kind.setdefault(name, Field(name, [], kind.position, None, kind=kind.name, type=Type("text"), cells=cells))


def _fill_cells(checker: Checker, item: Item, of_kind: dict[str, Field]) -> None:
    row = checker.rows[item.number]
    misspelt = False
    for key, cell in row.pairs():
        name = checker.signature(key)[0]
        if name in of_kind:
            if not isinstance(cell, Scalar) or cell.text.strip():
                of_kind[name].cells[item.number] = cell
        elif name not in _ITEM_KEYS:
            misspelt = True
            help = suggest(name, [*of_kind, *_ITEM_KEYS], f"add it to the `fields` of `{item.kind}`")
            checker.report.error(key.position, "unknown-field", f"`{item.kind}` has no field `{name}`", help)
    for field in of_kind.values():
        if item.number not in field.cells and field.body is None and fields.is_required(field.type) and not misspelt:
            message = f"this {item.kind} has no `{field.name}`"
            help = "give it one, or give the field a `default`"
            if row.keys.keys() <= {"name", "id"} and not is_yaml(row.position.file):
                help += "; if the row is a heading or a remark, start it with `# `"
            checker.report.error(row.position, "missing-field", message, help)


def declare_abilities(checker: Checker, kind: Kind) -> None:
    for item in kind.different:
        for section in ("triggers", "modifiers"):
            for node in nodes.one_or_many(checker.rows[item.number].get(section)):
                abilities.declare(checker, section, nodes.text(nodes.get(node, "name")) or item.name, node, item)


def describe(checker: Checker, kind: Kind) -> None:
    """Checks each item's fields that take no arguments, and works out its words and where it starts."""
    ruleset, node = checker.ruleset, checker.kind_nodes[kind.name]
    parts_named: Counter[int] = Counter()
    unnamed = {item: _constants(checker, item) for item in kind.different if item.ends and not item.name}
    route_names = routes.default_names(ruleset, unnamed)
    for index, item in enumerate(kind.different, 1):
        known, name = unnamed.get(item) or _constants(checker, item), route_names.get(item, item.name)
        known["name"] = names.text_value(checker, name, item.position)
        scope = Scope(None, known, folding=True)
        label = _constant_text(checker, nodes.get(node, "label"), scope) or name
        if item.whole and not label:
            parts_named[item.whole] += 1
            label = f"{ruleset.item(item.whole).label}, part {parts_named[item.whole]}"
        label = label or f"{kind.name} {index}"
        text = _constant_text(checker, checker.rows[item.number].get("text"), scope, with_icons=True)
        checker.constant_fields[item.number] = scope
        if not item.name:
            checker.items_by_name.setdefault(label, []).append(item)
        for number in range(item.number, len(ruleset.items) + 1):
            copy = ruleset.item(number)
            if copy.original != item.number:
                break
            copy.name, copy.label, copy.text = copy.name or label, label, text


def _constants(checker: Checker, item: Item) -> dict[str, ir.Expr]:
    known: dict[str, ir.Expr] = {"this": build.const(Type("component", item.kind), item.number, item.position)}
    for field in checker.fields[item.kind].values():
        if field.type is not None and not field.params:
            with checker.recovering():
                value = fields.cell_function(checker, field, item, [], field.position).body
                if isinstance(value, ir.Const):
                    known[field.name] = value
    return known


def finish(checker: Checker, kind: Kind) -> None:
    """What needs every item's label: fields in words, and starting places."""
    ruleset = checker.ruleset
    alike: Counter[str] = Counter()
    for item in kind.items:
        alike[item.label] += 1
        item.own_label = item.label if alike[item.label] == 1 else f"{item.label} ({alike[item.label]})"
        scope = checker.constant_fields[item.original]
        for name, value in scope.names.items():
            is_shown = name not in ("this", "name", "text") and value.type.sort != "unknown"
            if is_shown and isinstance(value, ir.Const) and value.value not in (NONE, ()):
                item.shown[name] = in_words(ruleset, value.type, value.value)
                if (value.type.item or value.type).sort == "component":
                    item.mentions += value.value if isinstance(value.value, tuple) else (value.value,)
                if not item.directions and (ways := ruleset.bearings(value.type.item or value.type)):
                    named = build.block(value) or (build.scalar(value) or NONE,)
                    item.directions = tuple(ways[way - 1] for way in named if way != NONE)
        own = checker.rows[item.original].get("starts_in")
        start = own if nodes.text(own) else nodes.get(checker.kind_nodes[kind.name], "starts_in")
        if start is not None and item.number == item.original:
            with checker.recovering():
                _start(checker, item, start, Scope(None, {"this": scope.names["this"]}, folding=True))
        elif item.original in checker.checked.starting_places:
            checker.checked.starting_places[item.number] = checker.checked.starting_places[item.original]


def _constant_text(checker: Checker, node: Node | None, scope: Scope, *, with_icons: bool = False) -> str:
    words = []
    for piece in expressions.template(checker, node, scope, with_icons=with_icons):
        if isinstance(piece, str):
            words.append(piece)
        elif not isinstance(piece, ir.Const):
            help = "an item's words may use its constant fields and settings"
            checker.report.error(piece.position, "not-constant", "this must be known before play", help)
        elif piece.type.sort != "unknown":
            words.append(in_words(checker.ruleset, piece.type, piece.value))
    return " ".join("".join(words).split())


def _start(checker: Checker, item: Item, node: Node, scope: Scope) -> None:
    if nodes.text(node).startswith("me."):
        help = "start them in a zone of the table, and deal them in `setup`"
        raise Mistake(node.position, "no-player", "components can't start with each player", help)
    zone = expressions.expression(checker, node, scope)
    while isinstance(zone, ir.Op) and zone.operation is Operation.SAME:
        zone = zone.args[0]
    if build.scalar(zone) == NONE:
        return
    zone = build.convert(checker.ruleset, zone, Type("zone", item=Type("component", item.kind), optional=True))
    if zone.type.name:
        raise growing.needs_a_place(node.position)
    if not isinstance(zone, ir.Read) or not all(
        part is None or isinstance(part, ir.Const) for part in (zone.owner, zone.index)
    ):
        help = "name a zone of the table, and deal from it in `setup`"
        raise Mistake(node.position, "not-constant", "this must be known before play", help)
    checker.checked.starting_places[item.number] = zone
