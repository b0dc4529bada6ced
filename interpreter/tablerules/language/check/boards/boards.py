"""Boards: the spaces that a board's shape gives it, and which of them lie side by side."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from string import ascii_lowercase

from tablerules.language import build, geometry, ir
from tablerules.language.check import declarations, expressions, fields, nodes
from tablerules.language.check.context import Checker
from tablerules.language.geometry import Pair
from tablerules.language.limits import MAX_COMPONENTS
from tablerules.language.mistakes import AlreadyReported, Mistake
from tablerules.language.model import Item, Kind
from tablerules.language.syntax import NAME
from tablerules.language.types import INT, NONE, Type, list_of
from tablerules.source.diagnostics import suggest
from tablerules.source.tree import Mapping, Node, Position, Scalar

_COORDINATES = {"grid": ("row", "column"), "hex": ("q", "r"), "graph": ("y", "x")}
_FARTHEST = 200  # from the origin, in either coordinate
_WIDEST = len(ascii_lowercase) // 2 - 1  # the radius of a hex board, whose rows are lettered


def fields_of(checker: Checker, kind: Kind) -> dict[str, Type]:
    """The fields that the board's shape gives its spaces."""
    if kind.shape == "graph":
        return {"x": INT.maybe, "y": INT.maybe, "links": list_of(Type("component", kind.name), len(kind.items))}
    if _is_on_a_graph(checker, kind):
        return {"ends": list_of(Type("component", kind.of), 2)}
    return dict.fromkeys(_COORDINATES.get(kind.shape, ()), INT)


def _is_on_a_graph(checker: Checker, kind: Kind) -> bool:
    return bool(kind.of) and checker.ruleset.kinds[kind.of].shape == "graph"


def spaces(checker: Checker, kind: Kind, board: Node, listed: list[Mapping]) -> list[Mapping]:
    """The spaces that the shape lays out, with what the listed items say about them; or else just those items."""
    for key, shapes in (("of", ("corners", "edges")), ("radius", ("hex",))):
        if (stray := nodes.get(board, key)) is not None and kind.shape not in shapes:
            message = f"a `{kind.shape}` board has no `{key}`"
            raise Mistake(stray.position, "bad-value", message, f"remove it, or write `shape: {shapes[0]}`")
    if kind.shape in ("corners", "edges"):
        of = nodes.get(board, "of")
        if of is None:
            raise AlreadyReported
        kind.of = _base(checker, kind, of).name
        return listed if _is_on_a_graph(checker, kind) else _rim_spaces(checker, kind, board.position, listed)
    if kind.shape == "grid":
        rows, columns = (_size(checker, board, key, 1, _FARTHEST) for key in ("rows", "columns"))
        if rows * columns > MAX_COMPONENTS:
            raise Mistake(
                board.position, "too-large", f"this has more than {MAX_COMPONENTS:,} spaces", "make it smaller"
            )
        ids = {(r, c): f"r{r}c{c}" for r in range(1, rows + 1) for c in range(1, columns + 1)}
        help = f"give it a `row` up to {rows} and a `column` up to {columns} that no other item has"
    elif kind.shape == "hex" and nodes.get(board, "radius") is not None:
        ids = _hexagon(_size(checker, board, "radius", 0, _WIDEST))
        help = "give it the `id` of a space, or its `q` and `r`, that no other item has"
    else:
        return listed
    first, second = _COORDINATES[kind.shape]
    made: dict[Hashable, Mapping] = {
        (a, b): _space(board.position, {"id": id, first: str(a), second: str(b)}) for (a, b), id in ids.items()
    }
    by_id = {id: place for place, id in ids.items() if kind.shape == "hex"}
    places = (
        tuple(nodes.whole_number(item.get(key)) for key in (first, second))
        if first in item.entries
        else by_id.get(nodes.text(item.get("id")))
        for item in listed
    )
    return _added_to(checker, made, ((item, place, help) for item, place in zip(listed, places, strict=True)))


def _size(checker: Checker, board: Node, key: str, low: int, high: int) -> int:
    node = nodes.get(board, key)
    if node is None:
        raise AlreadyReported
    size = declarations.within(checker, expressions.constant(checker, node, INT), low, high, node.position)
    if size is None:
        raise AlreadyReported
    return size


def _hexagon(radius: int) -> dict[Pair, str]:
    """Rows are lettered from the top, and their spaces numbered from the left."""
    return {
        (q, r): f"{ascii_lowercase[r + radius]}{number}"
        for r in range(-radius, radius + 1)
        for number, q in enumerate(range(max(-radius, -radius - r), min(radius, radius - r) + 1), 1)
    }


def _space(at: Position, values: dict[str, str]) -> Mapping:
    return Mapping(
        at, {key: Scalar(value, at) for key, value in values.items()}, {key: Scalar(key, at) for key in values}
    )


def _added_to(
    checker: Checker, made: dict[Hashable, Mapping], listed: Iterable[tuple[Mapping, Hashable, str]]
) -> list[Mapping]:
    """Each listed item comes with the space that it is about, and help in case there is none."""
    seen = set()
    for item, place, help in listed:
        if place not in made or place in seen:
            checker.report.error(item.position, "bad-value", "this item is not a space of its own on the board", help)
            continue
        seen.add(place)
        made[place].position = item.position
        made[place].entries.update(item.entries)
        made[place].keys.update(item.keys)
    return list(made.values())


# ---- Corners and edges


def _base(checker: Checker, kind: Kind, written: Node) -> Kind:
    shapes = ("hex", "grid", *(("graph",) if kind.shape == "edges" else ()))
    fitting = {name: other for name, other in checker.ruleset.kinds.items() if other.shape in shapes}
    if (name := nodes.text(written)) not in fitting:
        help = suggest(name, fitting, f"name a kind whose `board` has the shape {' or '.join(shapes)}")
        raise Mistake(written.position, "bad-value", f"`{name}` is not a board that has {kind.shape}", help)
    return fitting[name]


def _rim(checker: Checker, kind: Kind) -> dict[str, tuple[Pair, ...]]:
    """The points of each corner or edge, under every name that it has: one for each space that it touches."""
    base = checker.ruleset.kinds[kind.of]
    named: dict[str, tuple[Pair, ...]] = {}
    for number, space in enumerate(base.items, 1):
        row = checker.rows[space.original]
        place = [row.get(key) for key in _COORDINATES[base.shape]]
        a, b = (None if cell is None else expressions.constant(checker, cell, INT) for cell in place)
        if a is None or b is None:
            raise Mistake(row.position, "missing-field", "this space has no place on its board", "give it `q` and `r`")
        stem = space.id or re.sub(r"\W+", "_", nodes.text(row.get("name")).lower())
        stem = stem if NAME.fullmatch(stem) else f"{base.name.lower()}{stem or number}"
        stem += str(number) if f"{stem}_ne" in named or f"{stem}_e" in named else ""
        named |= {f"{stem}_{side}": points for side, points in geometry.rim(base.shape, (a, b), kind.shape).items()}
    return named


def _rim_spaces(checker: Checker, kind: Kind, at: Position, listed: list[Mapping]) -> list[Mapping]:
    """Each goes by its first name, unless a listed item gives it another of its names."""
    named = _rim(checker, kind)
    made: dict[Hashable, Mapping] = {}
    for name, points in named.items():
        made.setdefault(points, _space(at, {"id": name}))
    help = f"give it the `id` of one of the {kind.shape}, such as `{next(iter(named), '')}`, that no other item has"
    ids = [nodes.text(item.get("id")) for item in listed]
    helps = [help if name in named else suggest(name, named, help) for name in ids]
    return _added_to(checker, made, zip(listed, map(named.get, ids), helps, strict=True))


# ---- Neighbours


def connect(checker: Checker, kind: Kind) -> None:
    """Gives each space its place and its neighbours."""
    if not kind.items:
        return
    if kind.of:
        _connect_rim(checker, kind)
        return
    by_place: dict[Pair, Item] = {}
    for index, item in enumerate(kind.items, 1):
        with checker.recovering():
            item.place = (1, index) if kind.shape == "row" else _place(checker, kind, item)
            if item.place is not None and by_place.setdefault(item.place, item) is not item:
                raise Mistake(item.position, "bad-value", "another space is in the same place", "move one of them")
    if kind.shape == "graph":
        links: list[Pair] = []
        for item in kind.items:
            with checker.recovering():
                links += [(item.number, other) for other in build.block(_constant(checker, item, "links")) or ()]
        _link(checker, links)
        return
    axes = geometry.AXES[kind.shape][: 2 if kind.shape == "grid" else None]
    for (a, b), item in by_place.items():
        beside = (by_place.get((a + da * sign, b + db * sign)) for da, db in axes for sign in (1, -1))
        item.neighbours = tuple(sorted(other.number for other in beside if other is not None))
        item.points = () if kind.shape == "row" else geometry.outline(kind.shape, (a, b))


def _connect_rim(checker: Checker, kind: Kind) -> None:
    """Corners are neighbours along an edge, and edges at a corner. An edge of a graph also links its two ends."""
    meeting: dict[Hashable, list[int]] = defaultdict(list)
    named = {} if _is_on_a_graph(checker, kind) else _rim(checker, kind)
    for item in kind.items:
        with checker.recovering():
            if not named:
                item.ends = _ends(checker, item)
                _link(checker, [(item.ends[0], item.ends[1])])
            item.points = named.get(item.id, ())
            for point in (*item.ends, *item.points):
                meeting[point].append(item.number)
    if kind.shape == "edges":
        for met in meeting.values():
            for number in met:
                item = checker.ruleset.item(number)
                item.neighbours = tuple(sorted({*item.neighbours, *met} - {number}))
        return
    for space in checker.ruleset.kinds[kind.of].items:
        around = [meeting[point] for point in space.points]
        _link(checker, ((a[0], b[0]) for a, b in zip(around, around[1:] + around[:1], strict=True) if a and b))


def _ends(checker: Checker, item: Item) -> tuple[int, ...]:
    ends = build.block(_constant(checker, item, "ends")) or ()
    if len(ends) != 2 or ends[0] == ends[1]:
        at = (checker.rows[item.original].get("ends") or item).position
        raise Mistake(at, "bad-value", "an edge joins two different spaces", "give it `ends: [one, other]`")
    return ends


def _link(checker: Checker, pairs: Iterable[Pair]) -> None:
    beside: dict[int, set[int]] = defaultdict(set)
    for one, other in pairs:
        beside[one].add(other)
        beside[other].add(one)
    for number, others in beside.items():
        item = checker.ruleset.item(number)
        item.neighbours = tuple(sorted(others.union(item.neighbours) - {number}))


def _constant(checker: Checker, item: Item, name: str) -> ir.Expr:
    field = checker.fields[item.kind][name]
    value = (
        None
        if field.type is None or field.params
        else fields.cell_function(checker, field, item, [], field.position).body
    )
    if not isinstance(value, ir.Const):
        raise Mistake(item.position, "not-constant", f"this space's `{name}` must be known before play", "use a number")
    build.known(value)
    return value


def _place(checker: Checker, kind: Kind, item: Item) -> Pair | None:
    a, b = (build.scalar(_constant(checker, item, name)) for name in _COORDINATES[kind.shape])
    if a is None or b is None or NONE in (a, b):
        return None
    if kind.shape != "graph" and max(abs(a), abs(b)) > _FARTHEST:
        raise Mistake(item.position, "too-large", "this space is too far out", f"keep within {_FARTHEST} of 0")
    return a, b
